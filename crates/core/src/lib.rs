//! A folder in, a report out. Nothing here touches a disk, a network or a clock.
//!
//! Start at [`Analysis`]: it pairs a [`Folder`] with [`Settings`], and every result is one of its methods.

pub mod absent;
mod analysis;
pub mod audit;
pub mod change;
pub mod code_page;
pub mod dependencies;
pub mod fields;
mod file;
mod folder;
pub mod harness;
pub mod learn;
mod levels;
pub mod library;
pub mod limits;
pub mod lint;
pub mod meter;
pub mod preview;
pub mod routing;
mod settings;
pub mod text;
pub mod tree;

pub use analysis::Analysis;
pub use file::File;
pub use folder::Folder;
pub use harness::{Harness, Placement, Skill};
pub use levels::Levels;
pub use settings::Settings;
pub use skillpeek_tokens::{Tokenizer, TokenizerId};
