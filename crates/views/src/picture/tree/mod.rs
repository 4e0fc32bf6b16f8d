//! The disclosure tree from left to right: the entry, the main file by section, and the files that each leads to.
//!
//! `choose` folds the tree down to the rows that there is room for, `card` gives each its words, `layout` places them, and
//! `draw` writes the SVG.

mod card;
mod choose;
mod draw;
mod layout;
mod terms;

pub use terms::{Group, Options, Spot, Target};

use super::svg::Picture;
use crate::disclosure::Disclosure;

/// The spots are in reading order: each section, then what it leads to.
pub fn draw(disclosure: &Disclosure, options: &Options) -> (Picture, Vec<Spot>) {
    let rows = choose::rows(disclosure, options);
    draw::picture(disclosure, options, &layout::place(disclosure, options, &rows))
}
