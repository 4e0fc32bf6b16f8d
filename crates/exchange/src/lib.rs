//! Skill folders as archives, links, drafts and GitHub imports, and what may travel in them.
//!
//! | Way | Module |
//! |---|---|
//! | in, from a disk or a browser | [`intake`] says which files to read |
//! | in, from GitHub | [`github`] says what to request, and reads the replies |
//! | in and out | [`archive`], [`link`] and [`draft`], whose formats are in `docs/formats.md` |
//! | kept, between visits | a draft holds the [`work`]: the folder, what it was at first, and its [`history`] |
//! | in and out, while it stays on a disk | [`live`] follows its changes, and says what to write back |
//! | out, as changes | a [`patch`] for git |
//! | out, to someone else | [`share`] says which files go |
//!
//! Nothing here does any I/O, so the page and the command line run the same code.
//!
//! ```
//! use skillpeek_checks::Analysis;
//! use skillpeek_exchange::{archive, share};
//! use skillpeek_harness::Settings;
//! use skillpeek_source::Folder;
//!
//! let skill = "---\nname: tides\ndescription: Reads tide tables.\n---\n";
//! let folder = Folder::new("tides", [("SKILL.md", skill), (".env", "PORT=Dover")]);
//! let settings = Settings::default();
//! let analysis = Analysis::new(&folder, &settings, |_| None);
//!
//! let plan = share::plan(&analysis, &Default::default(), &Default::default());
//! let zip = archive::write(&plan.apply(&folder))?;
//!
//! let received = archive::read(&zip, "tides.zip")?;
//! assert_eq!(received, Folder::new("tides", [("SKILL.md", skill)]));
//! # Ok::<(), archive::ArchiveError>(())
//! ```

pub mod archive;
pub mod draft;
mod flags;
pub mod github;
pub mod history;
pub mod intake;
pub mod link;
pub mod live;
pub mod patch;
pub mod session;
pub mod share;
mod state;
pub mod symlinks;
pub mod work;

pub use state::ViewState;
