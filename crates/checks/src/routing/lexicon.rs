//! What is known about words apart from any catalog: which say nothing, which say little, and which mean the same.

use std::borrow::Cow;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::words::lists;

/// Stands for a piece of text. The hash is FNV-1a, which is the same on every platform and can be continued.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TermKey(pub i64);

impl TermKey {
    pub fn of(text: &str) -> Self {
        Self(0xCBF2_9CE4_8422_2325_u64.cast_signed()).then(text)
    }

    /// The key of this text with `more` written straight after it.
    pub fn then(self, more: &str) -> Self {
        Self(more.bytes().fold(self.0, |hash, byte| (hash ^ i64::from(byte)).wrapping_mul(0x100_0000_01B3)))
    }

    /// Where the kinds and signs of this meaning are filed, apart from the words that stand for it.
    pub fn narrower(self) -> Self {
        self.then("<")
    }
}

/// A word's part in a line of [`lists::MEANINGS`].
#[derive(Clone, Copy)]
pub(super) struct Sense {
    pub meaning: TermKey,
    /// The word is only a kind or a sign of that meaning, as `postgres` is of `database`.
    pub narrower: bool,
}

#[derive(Default)]
pub(super) struct Lexicon {
    stop: FxHashSet<TermKey>,
    common: FxHashSet<TermKey>,
    senses: FxHashMap<TermKey, Vec<Sense>>,
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::read);

impl Lexicon {
    fn read() -> Self {
        let stemmed = |entry: &str| {
            let (first, last) = entry.split_once('-').unwrap_or(("", entry));
            TermKey::of(first).then(&stem(last))
        };
        let mut lexicon = Self::default();
        lexicon.stop.extend(lists::STOP_WORDS.entries().map(TermKey::of));
        lexicon.common.extend(lists::EVERYDAY_WORDS.entries().map(stemmed));
        for (name, line) in lists::MEANINGS.entries().filter_map(|line| line.split_once('=')) {
            // The mark keeps a meaning apart from the word that it is named after.
            let meaning = TermKey::of(name.trim()).then("=");
            for (part, entries) in line.split(':').enumerate() {
                for entry in entries.split_whitespace() {
                    let senses = lexicon.senses.entry(stemmed(entry)).or_default();
                    if senses.last().is_none_or(|last| last.meaning != meaning) {
                        senses.push(Sense { meaning, narrower: part > 0 });
                    }
                }
            }
        }
        lexicon
    }

    pub fn is_stop(&self, word: &str) -> bool {
        self.stop.contains(&TermKey::of(word))
    }

    pub fn is_common(&self, stem: TermKey) -> bool {
        self.common.contains(&stem)
    }

    pub fn senses(&self, stem: TermKey) -> &[Sense] {
        self.senses.get(&stem).map_or(&[], Vec::as_slice)
    }
}

/// `word` is in lower case.
pub(super) fn stem(word: &str) -> Cow<'_, str> {
    const LONGEST_WORD_BYTES: usize = 60;
    // Each algorithm is named in a call of its own, so that the other sixteen are not linked.
    match word.chars().next_back() {
        _ if word.len() > LONGEST_WORD_BYTES => word.into(),
        Some('a'..='z') => {
            let mut stem = Stemmer::create(Algorithm::English).stem(word).into_owned();
            // Snowball knows the endings of `optimize` but not those of `optimise`.
            if stem.len() > 6 && stem.ends_with("is") {
                stem = Stemmer::create(Algorithm::English).stem(&format!("{}ize", &stem[..stem.len() - 2])).into();
            }
            stem.into()
        }
        Some('а'..='я') => {
            let stem = Stemmer::create(Algorithm::Russian).stem(word);
            // Snowball keeps the vowel that `список` has and `списка` lacks.
            let short =
                stem.strip_suffix("ок").filter(|start| start.chars().count() > 2).map(|start| format!("{start}к"));
            short.map_or(stem, Cow::Owned)
        }
        _ => word.into(),
    }
}
