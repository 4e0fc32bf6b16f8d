//! Counting with the right tokenizer, which may not have loaded yet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::{Hole, Phrase, Sentence};
use skillpeek_source::{File, PerFile, limits, t};

use crate::{Marked, Part, Prose, Tokenizer, TokenizerId};

/// Hands over a tokenizer if it is at hand. It is asked only when a count is needed, so the page can load on demand.
pub type Tokenizers = fn(TokenizerId) -> Option<&'static Tokenizer>;

/// `None` until the vocabulary has loaded. Options sum as they should: one missing count leaves the total missing.
pub type Tokens = Option<usize>;

/// Gemini's tokens for each hundred of o200k's on English skills, going by the Gemma vocabulary.
const GEMINI_PER_HUNDRED: u64 = 107;

/// What a count rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    pub tokenizer: TokenizerId,
    /// The model's own tokenizer is not available, so the count is scaled from another and shown with `≈`.
    pub estimate: bool,
}

impl Basis {
    pub fn label(self) -> Phrase {
        if self.estimate {
            Phrase("an estimate: o200k × 1.07, the ratio of Gemma's vocabulary on English skills")
        } else {
            Phrase(self.tokenizer.label())
        }
    }

    /// `1,210`, `≈1,295` for an estimate, or `…` while it is not known.
    pub fn format(self, tokens: Tokens) -> Sentence {
        match tokens {
            Some(tokens) if self.estimate => t!("≈{tokens}", tokens),
            Some(tokens) => tokens.fill(),
            None => Sentence::verbatim("…"),
        }
    }

    pub fn of_prose(self, Prose { size, .. }: &Prose) -> usize {
        self.scaled(match self.tokenizer {
            TokenizerId::O200k => size.o200k,
            TokenizerId::Claude => size.claude,
            TokenizerId::Claude3 => size.claude_3,
        })
    }

    fn scaled(self, count: usize) -> usize {
        if self.estimate { ((count as u64 * GEMINI_PER_HUNDRED + 50) / 100) as usize } else { count }
    }
}

#[derive(Clone, Copy)]
pub struct Meter {
    pub basis: Basis,
    tokenizers: Tokenizers,
}

/// A tokenizer as the key of what is counted once for each file.
#[derive(Clone, Copy)]
pub struct Loaded(pub &'static Tokenizer);

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Meter {
    /// With no tokenizer named, it estimates.
    pub fn new(tokenizer: Option<TokenizerId>, tokenizers: Tokenizers) -> Self {
        let basis = Basis { tokenizer: tokenizer.unwrap_or(TokenizerId::O200k), estimate: tokenizer.is_none() };
        Self { basis, tokenizers }
    }

    pub fn text(&self, text: &str) -> Tokens {
        Some(self.basis.scaled(self.tokenizer()?.count(text)))
    }

    /// Counted once per file. A binary file counts as 0: show its size instead.
    pub fn file(&self, file: &File) -> Tokens {
        static COUNT: PerFile<usize, Loaded> =
            PerFile(|file, Loaded(tokenizer)| tokenizer.count(file.text().unwrap_or_default()));
        if file.text().is_none() {
            return Some(0);
        }
        Some(self.basis.scaled(*COUNT.with(file, Loaded(self.tokenizer()?))))
    }

    /// From counts that were made elsewhere.
    pub fn counted(&self, counts: &BTreeMap<TokenizerId, u32>) -> Tokens {
        // No text file has more tokens than bytes, and counts get added up.
        let count = u64::from(*counts.get(&self.basis.tokenizer)?).min(limits::TEXT_FILE_BYTES);
        Some(self.basis.scaled(count as usize))
    }

    pub fn parts(&self, parts: &[Part]) -> Tokens {
        let count = |part: &Part| match part {
            Part::Text(Marked { text, .. }) | Part::Varies { text, .. } => self.text(text),
            Part::Prose(prose) => Some(self.basis.of_prose(prose)),
        };
        parts.iter().map(count).sum()
    }

    /// Where each token ends. An estimate has no boundaries.
    pub fn boundaries(&self, text: &str) -> Option<Vec<usize>> {
        if self.basis.estimate { None } else { Some(self.tokenizer()?.boundaries(text)) }
    }

    fn tokenizer(&self) -> Option<&'static Tokenizer> {
        (self.tokenizers)(self.basis.tokenizer)
    }
}
