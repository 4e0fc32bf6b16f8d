//! The ways in: drop, pick, a live folder, paste, a link, GitHub, and our own examples. Each ends in a document for `Workspace::load`.

mod builtin;
mod dropped;
pub mod exercises;
mod github;
pub mod home;
mod joining;
mod links;
mod listeners;
pub mod live;
mod local;
mod pasted;
mod skill_check;
mod tracked;
mod zip;

pub use builtin::FIRST_EXAMPLE;
pub use github::{ImportStep, StillWanted, fetch_file, follow_arrivals};
pub use joining::{beside_open_file, read_then};
pub use links::{ReadLink, fetch_content, follow_link, open_builtin};
pub use listeners::{FILE_INPUT, FOLDER_INPUT, Inputs};
pub use local::ChooseFiles;
pub use pasted::{ReadAddress, open_github, open_text};
pub use skill_check::FindAnySkill;
pub use zip::{Unzip, UnzipInCodePage};
