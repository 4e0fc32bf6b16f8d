//! Zip archives, which is also what a `.skill` file is.

mod error;
mod names;
mod read;
mod write;

pub use error::ArchiveError;
pub use read::{is_archive, read, read_with};
pub use write::{top_folder, write};
