//! The tables behind a tokenizer, and the file that carries them. The build script shares this module.
//!
//! A vocabulary file is a length and a zlib stream of that many bytes. They hold four sections: the tokenizer's name,
//! the character table, and the rows of two pair tables.

mod chars;
pub mod claude;
pub mod o200k;
mod pairs;
mod sections;

use std::borrow::Cow;

pub use chars::CharTable;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
pub use pairs::PairTable;
use sections::sections;

/// Raised whenever the layout or the meaning of a table changes, so that a cached older file is refused.
const FORMAT: u8 = 2;
const MAX_INFLATED_BYTES: usize = 4 << 20;

pub struct Vocabulary {
    pub chars: CharTable,
    /// o200k's merges, or the edges of Claude's trie.
    pub tokens: PairTable,
    /// What Claude needs to know of Unicode beyond a character's kind.
    pub spelling: PairTable,
}

impl Vocabulary {
    pub fn unpack(name: &str, packed: &[u8]) -> Option<Self> {
        let file = inflate(packed)?;
        let [title, chars, tokens, spelling] = sections(&file)?;
        if title != self::title(name) {
            return None;
        }
        Some(Self {
            chars: CharTable(Cow::Owned(chars.to_vec())),
            tokens: PairTable::from_columns(tokens)?,
            spelling: PairTable::from_columns(spelling)?,
        })
    }

    /// Borrows the tables as the build script laid them out.
    #[cfg(feature = "bundled")]
    pub fn from_image(image: &'static [u8]) -> Option<Self> {
        let [chars, tokens, spelling] = sections(image)?.map(Cow::Borrowed);
        Some(Self { chars: CharTable(chars), tokens: PairTable(tokens), spelling: PairTable(spelling) })
    }
}

pub fn title(name: &str) -> Vec<u8> {
    [name.as_bytes(), &[FORMAT]].concat()
}

/// Into a buffer of the right size, since touching fresh memory is much of what loading costs.
fn inflate(packed: &[u8]) -> Option<Vec<u8>> {
    let (length, stream) = packed.split_first_chunk()?;
    let length = Some(u32::from_le_bytes(*length) as usize).filter(|&length| length <= MAX_INFLATED_BYTES)?;
    let (mut file, is_zlib, ignore_checksum) = (vec![0; length], true, false);
    let written = decompress_slice_iter_to_slice(&mut file, [stream].into_iter(), is_zlib, ignore_checksum);
    (written == Ok(length)).then_some(file)
}
