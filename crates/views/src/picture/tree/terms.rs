//! What a picture is asked for, and what its parts stand for.

use std::collections::BTreeSet;

use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;

use crate::picture::svg::Theme;

/// A file's size suits a slide.
const SAVED_WIDTH: i32 = 1_200;
const SAVED_HEIGHT: i32 = 480;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The most that it may take, in pixels.
    pub width: i32,
    /// How high the cards may grow to show their sizes. Many rows take more.
    pub height: i32,
    /// A few rows and no key, to stand beside other things.
    pub is_small: bool,
    pub theme: Theme,
    /// It is outlined, and a section shows its subsections.
    pub picked: Option<Target>,
    pub unfolded: BTreeSet<Group>,
}

impl Options {
    pub fn to_save(theme: Theme) -> Self {
        Self {
            width: SAVED_WIDTH,
            height: SAVED_HEIGHT,
            is_small: false,
            theme,
            picked: None,
            unfolded: BTreeSet::new(),
        }
    }
}

/// What a part of the picture stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Entry,
    /// The harness's own words round the body.
    Wrapper,
    Section(usize),
    /// By its whole path.
    File(String),
    /// The characters that make a reference, in the file at this path.
    Source(String, Span),
    Folded(Group),
}

/// Rows that are folded together when there are many.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// Those directly inside this section, or at the top.
    Sections(Option<usize>),
    /// What this section leads to.
    FromSection(usize),
    /// What the sections of a folded group lead to.
    FromSections(Option<usize>),
    FromFile(String),
    Unreached,
}

/// A part that can be pointed at. In the page's theme its index is its `data-spot`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub target: Target,
    pub about: Sentence,
    /// The author's sentence that makes a reference.
    pub quote: Option<String>,
}
