//! Moving a section of the main file into a file of its own, and folding a file back in. `transfer` makes the links follow.

mod fold_in;
mod labels;
mod move_out;
mod transfer;

pub use fold_in::fold_in;
pub use move_out::{SectionMove, move_out};

use skillpeek_source::change::Change;
use skillpeek_source::sentence::Sentence;

/// The changes, or why there can be none.
pub type Slimming = Result<Vec<Change>, Sentence>;
