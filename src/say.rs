//! The page's own words. All of them go through [`t!`](skillpeek_source::t), and so can be translated.

use std::fmt::Display;

use skillpeek_source::sentence::{Phrase, Sentence};

/// [`t!`](skillpeek_source::t) as a `String`, which a view can draw.
macro_rules! say {
    ($english:literal) => { $crate::say::label($english) };
    ($($sentence:tt)+) => { String::from(skillpeek_source::t!($($sentence)+)) };
}
pub(crate) use say;

pub fn label(english: &'static str) -> String {
    Phrase(english).into()
}

/// An error, which displays as a clause, as a sentence of its own.
pub fn explain(error: impl Display) -> Sentence {
    Sentence::verbatim(error.to_string()).on_its_own()
}
