//! A folder that is edited both here and on its disk.
//!
//! [`Work::opened`](crate::work::Work::opened) holds each file as the disk last had it, so what differs from that is unsaved,
//! and a draft needs nothing more to go on after a reload. A clash is no state: it is found again each time.
//!
//! ```
//! use skillpeek_exchange::live::{self, Save};
//! use skillpeek_exchange::{ViewState, work::Work};
//! use skillpeek_source::Folder;
//!
//! let tides = |text| Folder::new("tides", [("SKILL.md", text)]);
//! let mut work = Work { opened: tides("Ebb\nFlow\n"), folder: tides("Low\nFlow\n"), ..Work::default() };
//! live::follow(&mut work, &tides("Ebb\nHigh\n"), &mut ViewState::default());
//! assert_eq!(work.folder, tides("Low\nHigh\n"));
//! assert!(matches!(live::unsaved(&work.opened, &work.folder, &work.history)[..], [Save::Write { .. }]));
//! ```

mod following;
mod moves;
mod saving;

pub use following::{Followed, follow, may_be_midway, settle, wanted};
pub use saving::{Hold, Save, Stage, unsaved};

pub use crate::history::merge::{Keep, Versions as Clash};
