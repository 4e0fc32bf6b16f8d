//! Zip archives, which is also what a `.skill` file is.

mod read;
mod write;

pub use read::{backslashes, is_archive, read, read_with};
pub use write::{top_folder, write, write_contents};

use skillpeek_source::limits::OverLimit;
use skillpeek_source::t;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    #[error("{}", t!("this is not a zip archive; unpack it and open the folder"))]
    NotZip,
    #[error("{}", t!("this archive is cut short or damaged; download it again"))]
    Damaged,
    #[error("{}", t!("this archive holds no files"))]
    Empty,
    #[error("{}", t!("{path} is damaged in this archive; download it again", path = .0))]
    DamagedFile(String),
    #[error("{}", t!("{path} is protected by a password; unpack the archive and open the folder", path = .0))]
    Encrypted(String),
    #[error("{}", t!("{path} is compressed with {method}, which Skillpeek cannot read; unpack the archive and open the folder", path = .path, method = .method))]
    Method { path: String, method: String },
    /// Holds the bytes of the name.
    #[error("{}", t!(
        "the name “{name}” in this archive is not UTF-8, and the archive does not say which code page it is in",
        name = String::from_utf8_lossy(.0),
    ))]
    CodePage(Vec<u8>),
    #[error("{}", t!("this archive is refused: “{path}” would unpack outside its folder", path = .0))]
    Unsafe(String),
    #[error("{}", t!("this archive is refused: it holds two different entries named {path}, and unpackers disagree on which wins", path = .0))]
    Duplicate(String),
    #[error("{}", t!("{path} cannot go into the archive: only its name and size are known", path = .0))]
    Unread(String),
    #[error("{}", t!("“{path}” cannot go into the archive under that name; rename it", path = .0))]
    Name(String),
    #[error(transparent)]
    Limit(#[from] OverLimit),
}
