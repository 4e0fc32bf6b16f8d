//! Zip archives, which is also what a `.skill` file is.

mod names;
mod read;
mod write;

pub use read::{read, read_with};
use skillpeek_source::limits::OverLimit;
use skillpeek_source::paths::extension;
pub use write::{top_folder, write};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    #[error("this is not a zip archive; unpack it and open the folder")]
    NotZip,
    #[error("this archive is cut short or damaged; download it again")]
    Damaged,
    #[error("this archive holds no files")]
    Empty,
    #[error("{0} is damaged in this archive; download it again")]
    DamagedFile(String),
    #[error("{0} is protected by a password; unpack the archive and open the folder")]
    Encrypted(String),
    #[error("{path} is compressed with {method}, which Skillpeek cannot read; unpack the archive and open the folder")]
    Method { path: String, method: String },
    /// Holds the bytes of the name.
    #[error("the name “{}” in this archive is not UTF-8, and the archive does not say which code page it is in", String::from_utf8_lossy(.0))]
    CodePage(Vec<u8>),
    #[error("this archive is refused: “{0}” would unpack outside its folder")]
    Unsafe(String),
    #[error("this archive is refused: it holds two different entries named {0}, and unpackers disagree on which wins")]
    Duplicate(String),
    #[error("{0} cannot go into the archive: only its name and size are known")]
    Unread(String),
    #[error("“{0}” cannot go into the archive under that name; rename it")]
    Name(String),
    #[error(transparent)]
    Limit(#[from] OverLimit),
}

/// Whether a file of this name is meant as an archive.
pub fn is_archive(name: &str) -> bool {
    matches!(extension(name).as_str(), "zip" | "skill")
}
