//! The context timeline, and exercises whose goals are checked by the same analysis as everything else.

mod check;
mod checker;
mod exercise;
mod goals;
mod language;
mod progress;
mod text_check;
pub mod timeline;

pub use checker::FailedCheck;
pub use exercise::{Choice, Course, Exercise, Goal, Plan};
pub use language::{Bilingual, Language};
pub use progress::Progress;

use skillpeek_checks::Analysis;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::preview;

/// An exercise's Markdown, rendered as a skill's own is.
pub fn html(markdown: &str) -> String {
    const PATH: &str = "text.md";
    let folder = Folder::new("", [(PATH, markdown)]);
    preview::preview(&Analysis::new(&folder, &Settings::default(), |_| None), PATH).unwrap_or_default()
}
