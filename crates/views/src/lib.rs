//! What the page and the command line show: tables, budgets, the timeline, exercises, previews and reports.
//!
//! ```
//! use skillpeek_checks::Analysis;
//! use skillpeek_harness::{Harness, Outcome, Settings};
//! use skillpeek_source::Folder;
//! use skillpeek_views::library;
//!
//! let folder = Folder::new("kit", [("tides/SKILL.md", "---\nname: tides\ndescription: Use for tides.\n---\n")]);
//! let settings = Settings::default();
//! let table = library::table(&Analysis::new(&folder, &settings, |_| None), Harness::ClaudeCode);
//! assert_eq!(table.rows[0].cells[0].grade.outcome, Outcome::Whole);
//! ```

pub mod comparison;
pub mod diagnosis;
pub mod diff;
pub mod disclosure;
mod finding_counts;
mod grade;
pub mod learn;
pub mod levels;
pub mod library;
mod namesakes;
pub mod overview;
pub mod picture;
pub mod preview;
pub mod report;
pub mod slimming;

pub use finding_counts::FindingCounts;
pub use grade::{Grade, Tone};
