//! The word matcher.
//!
//! `aho-corasick` would add 21 to 35 KB to the page's compressed download, and would still leave the edges of words to us.

use std::iter::successors;
use std::sync::OnceLock;

use super::letters::{is_spaced_letter, is_unspaced, runs_on};
use crate::lines::Span;

/// Words and phrases in lower case. Each matches whole words, and a final `*` stands for any ending.
///
/// Letter case counts, so text should come from [`fold`](super::fold).
pub struct List {
    /// One a line.
    entries: &'static str,
    sorted: OnceLock<Sorted>,
    openings: OnceLock<Box<Openings>>,
}

struct Sorted {
    entries: Vec<&'static str>,
    /// The entries in a script without spaces.
    unspaced: Vec<&'static str>,
}

impl List {
    pub(super) const fn new(entries: &'static str) -> Self {
        Self { entries, sorted: OnceLock::new(), openings: OnceLock::new() }
    }

    pub fn entries(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.entries.lines()
    }

    /// Whether `word` is in the list. Without spaces a "word" is a whole clause, and need only hold an entry.
    pub fn has(&self, word: &str) -> bool {
        let fits = |entry: &str| entry.strip_suffix('*').map_or(word == entry, |start| word.starts_with(start));
        self.starting_like(word).any(fits)
            || !word.is_ascii() && self.sorted().unspaced.iter().any(|entry| word.contains(entry))
    }

    pub fn has_any<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> bool {
        words.into_iter().any(|word| self.has(word))
    }

    /// Each place in `text` where an entry stands, in order.
    pub fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> {
        let openings = self.openings.get_or_init(|| Box::new(Openings::of(self)));
        let likely = successors(openings.next(text, 0), move |at| openings.next(text, at + 1));
        likely.filter_map(|at| {
            let (_, rest) = text.split_at_checked(at).filter(|(before, rest)| !runs_on(before, rest))?;
            Some(at..at + self.length_at_start(rest)?)
        })
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    /// Whether `text` starts with an entry.
    pub fn opens(&self, text: &str) -> bool {
        self.length_at_start(text).is_some()
    }

    fn length_at_start(&self, text: &str) -> Option<usize> {
        self.starting_like(text).find_map(|entry| match entry.strip_suffix('*') {
            Some(start) => Some(text.len() - text.strip_prefix(start)?.trim_start_matches(is_spaced_letter).len()),
            None => (!runs_on(entry, text.strip_prefix(entry)?)).then_some(entry.len()),
        })
    }

    /// The entries with the same first byte as `text`.
    fn starting_like(&self, text: &str) -> impl Iterator<Item = &'static str> {
        let (entries, first) = (&self.sorted().entries, text.bytes().next());
        let start = entries.partition_point(|entry| entry.bytes().next() < first);
        entries[start..].iter().copied().take_while(move |entry| entry.bytes().next() == first)
    }

    fn sorted(&self) -> &Sorted {
        self.sorted.get_or_init(|| {
            let mut entries: Vec<&str> = self.entries().collect();
            entries.sort_unstable();
            Sorted { entries, unspaced: self.entries().filter(|entry| entry.starts_with(is_unspaced)).collect() }
        })
    }
}

/// A hash set of the entries' first few bytes, so that most of a long text costs one look-up a byte.
struct Openings {
    /// Keeps as many of four bytes as the shortest entry has.
    mask: u32,
    is_used: [bool; 1 << Self::BITS],
}

impl Openings {
    const BITS: u32 = 12;

    fn of(list: &List) -> Self {
        let length = list.entries().map(|entry| entry.trim_end_matches('*').len()).fold(4, usize::min);
        let mut openings = Self { mask: u32::MAX >> (32 - 8 * length), is_used: [false; _] };
        for entry in list.entries() {
            let mut opening = [0; 4];
            opening[..length].copy_from_slice(&entry.as_bytes()[..length]);
            openings.is_used[openings.slot(opening)] = true;
        }
        openings
    }

    fn slot(&self, opening: [u8; 4]) -> usize {
        ((u32::from_le_bytes(opening) & self.mask).wrapping_mul(0x9E37_79B1) >> (32 - Self::BITS)) as usize
    }

    /// The first place at or after `from` where an entry may start. The last few bytes are too short to tell.
    fn next(&self, text: &str, from: usize) -> Option<usize> {
        let rest = text.as_bytes().get(from..).filter(|rest| !rest.is_empty())?;
        let found = rest.array_windows().position(|four| self.is_used[self.slot(*four)]);
        Some(from + found.unwrap_or(rest.len().saturating_sub(3)))
    }
}
