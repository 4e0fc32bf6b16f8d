//! Skill folders as archives, links, drafts and GitHub imports, and what may travel in them. Nothing here does any I/O.
//!
//! `docs/formats.md` describes each format.

pub mod archive;
pub mod draft;
pub mod github;
pub mod intake;
pub mod link;
pub mod share;
mod state;
mod symlinks;

pub use state::ViewState;
