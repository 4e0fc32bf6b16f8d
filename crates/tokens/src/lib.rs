//! Token counts for o200k and Claude's tokenizers.
//!
//! With the feature `bundled` the vocabularies are built in. Without it, [`Tokenizer::load`] reads one.
//!
//! ```
//! use skillpeek_tokens::{Tokenizer, TokenizerId};
//!
//! let tokenizer = Tokenizer::bundled(TokenizerId::O200k);
//! assert_eq!(tokenizer.count("Hello world"), 2);
//! assert_eq!(tokenizer.boundaries("Hello world"), [5, 11]);
//! ```

mod chunks;
mod claude;
mod o200k;
mod vocabulary;

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use vocabulary::Vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum TokenizerId {
    #[serde(rename = "o200k")]
    O200k,
    #[serde(rename = "claude")]
    Claude,
    #[serde(rename = "claude-3")]
    Claude3,
}

impl TokenizerId {
    pub const ALL: [Self; 3] = [Self::O200k, Self::Claude, Self::Claude3];

    /// Also the stem of its vocabulary file, `vocab/<id>.bin`.
    pub fn id(self) -> &'static str {
        match self {
            Self::O200k => "o200k",
            Self::Claude => "claude",
            Self::Claude3 => "claude-3",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::O200k => "o200k",
            Self::Claude => "Claude, Opus 4.7 and later (unofficial)",
            Self::Claude3 => "Claude, up to Opus 4.6 (unofficial)",
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the vocabulary is damaged")]
pub struct DamagedVocabulary;

/// One of the files that the build script made for each tokenizer, in the order of [`TokenizerId::ALL`].
#[cfg(feature = "bundled")]
macro_rules! built {
    ($extension:literal) => {
        [
            include_bytes!(concat!(env!("OUT_DIR"), "/o200k.", $extension)),
            include_bytes!(concat!(env!("OUT_DIR"), "/claude.", $extension)),
            include_bytes!(concat!(env!("OUT_DIR"), "/claude-3.", $extension)),
        ]
    };
}

pub struct Tokenizer {
    id: TokenizerId,
    vocabulary: Vocabulary,
    /// As many as there have been threads counting at once.
    #[expect(clippy::vec_box, reason = "one is moved out and back for every count")]
    idle: Mutex<Vec<Box<Workspace>>>,
}

#[derive(Default)]
struct Workspace {
    cache: chunks::Cache,
    merger: o200k::Merger,
    memory: claude::Memory,
}

impl Tokenizer {
    /// Reads a vocabulary file as the site serves it.
    pub fn load(id: TokenizerId, packed: &[u8]) -> Result<Self, DamagedVocabulary> {
        Vocabulary::unpack(id.id(), packed).map(|vocabulary| Self::new(id, vocabulary)).ok_or(DamagedVocabulary)
    }

    /// Ready at once: its tables were laid out when the crate was built.
    #[cfg(feature = "bundled")]
    pub fn bundled(id: TokenizerId) -> &'static Self {
        static IMAGES: [&[u8]; 3] = built!("tables");
        static TOKENIZERS: std::sync::LazyLock<[Tokenizer; 3]> = std::sync::LazyLock::new(|| {
            TokenizerId::ALL.map(|id| {
                Tokenizer::new(id, Vocabulary::from_image(IMAGES[id as usize]).expect("the build script wrote it"))
            })
        });
        &TOKENIZERS[id as usize]
    }

    /// The vocabulary file that the site serves and [`Tokenizer::load`] reads.
    #[cfg(feature = "bundled")]
    pub fn packed(id: TokenizerId) -> &'static [u8] {
        static FILES: [&[u8]; 3] = built!("bin");
        FILES[id as usize]
    }

    fn new(id: TokenizerId, vocabulary: Vocabulary) -> Self {
        Self { id, vocabulary, idle: Mutex::default() }
    }

    /// The tokens in `text`, without a message's frame. Special tokens such as `<|endoftext|>` are plain text.
    pub fn count(&self, text: &str) -> usize {
        if text.is_empty() {
            return 0;
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut workspace = spare.unwrap_or_default();
        let Workspace { cache, merger, memory } = &mut *workspace;
        let count = match self.id {
            TokenizerId::O200k => o200k::count(&self.vocabulary, cache, merger, text),
            TokenizerId::Claude | TokenizerId::Claude3 => claude::count(&self.vocabulary, cache, memory, text),
        };
        idle().push(workspace);
        count
    }

    /// The byte offset at which each token ends, rounded up to a character boundary.
    ///
    /// There is one for each token counted, and the last is the text's length. An offset repeats where a character
    /// takes several tokens or a token has no characters. Claude's are one of the ways to reach its count.
    pub fn boundaries(&self, text: &str) -> Vec<usize> {
        match self.id {
            _ if text.is_empty() => Vec::new(),
            TokenizerId::O200k => o200k::boundaries(&self.vocabulary, text),
            TokenizerId::Claude | TokenizerId::Claude3 => claude::boundaries(&self.vocabulary, text),
        }
    }
}
