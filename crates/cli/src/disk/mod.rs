//! A `PATH` on disk as a [`Folder`], and changes to that folder back on disk.

mod base;
mod context;
mod git;
mod home;
mod input;
mod session;
mod surroundings;
mod walk;
mod write;

pub use context::{Named, below, path_in};
pub use home::Home;
pub use input::{Input, InputKind, Purpose};
pub use write::{Rewrite, can_make, replace};
