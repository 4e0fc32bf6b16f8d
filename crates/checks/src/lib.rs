//! What can be found out about an installed folder: its references, its wiring, what it can run, which skill a request
//! finds, and lint on top of them all.
//!
//! ```
//! use skillpeek_checks::{Analysis, lint};
//! use skillpeek_harness::Settings;
//! use skillpeek_source::Folder;
//!
//! let folder = Folder::new("tides", [("SKILL.md", "---\nname: tides\ndescription: Use when: asked about tides\n---\n")]);
//! let settings = Settings::default();
//! let analysis = Analysis::new(&folder, &settings, |_| None);
//! assert_eq!(lint::in_skill(&analysis, &analysis.skills()[0])[0].rule, "invalid-yaml");
//! assert!(lint::fix_all(&analysis, None).text("SKILL.md").unwrap().contains(r#""Use when: asked about tides""#));
//! ```

mod analysis;
pub mod audit;
pub mod editor;
pub mod lint;
mod registry;
pub mod routing;
pub mod tree;
pub mod wiring;

pub use analysis::Analysis;
