//! Skill folders as archives, links, drafts, GitHub imports and reports. Nothing here does any I/O.
//!
//! `docs/formats.md` describes each format.

pub mod archive;
pub mod draft;
pub mod github;
pub mod intake;
pub mod link;
mod printable;
pub mod report;
pub mod share;
mod state;
mod symlinks;

pub use printable::{printable, steers};
pub use state::ViewState;
