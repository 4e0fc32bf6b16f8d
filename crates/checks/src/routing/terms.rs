//! Turns text into the terms that requests and descriptions are matched by.

use skillpeek_source::lines::Span;
use skillpeek_source::words::{is_spaced_letter, is_unspaced, lists};

use super::lexicon::{LEXICON, TermKey, stem};

/// What an everyday word, a number or a lone letter counts for.
const SLIGHT: f32 = 0.4;
const ROOT_LETTERS: usize = 5;

/// The part of a description or a request that is read: ten times what the most generous capped harness sends.
pub(super) fn readable(text: &str) -> &str {
    &text[..text.floor_char_boundary(16_000)]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TermKind {
    /// A word without its ending, or two Chinese characters.
    Stem,
    /// Two neighbours written as one, so that `sign up` meets `signup`.
    Compound,
    /// The start of a long word, so that `config` meets `configuration`.
    Root,
    /// One Chinese character.
    Character,
    /// A meaning that several words share.
    Meaning,
    /// A meaning of which the word is only a kind or a sign.
    Narrower,
    /// Two words with only stop words between them, in either order.
    Phrase,
}

#[derive(Clone)]
pub(super) struct Term {
    pub key: TermKey,
    pub kind: TermKind,
    pub span: Span,
    /// The stem that this term is a reading of. The readings of one word are rivals: only the best counts.
    pub word: TermKey,
    /// Below 1 for an everyday word or a number.
    pub weight: f32,
}

pub(super) struct Word {
    pub span: Span,
    pub folded: String,
    pub is_stop: bool,
    /// A character of a script that is written without spaces.
    pub unspaced: bool,
}

pub(super) fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut end = 0;
    while let Some((skipped, first)) = text[end..].char_indices().find(|(_, c)| c.is_alphanumeric()) {
        let mut start = end + skipped;
        let unspaced = is_unspaced(first);
        end = start + if unspaced { first.len_utf8() } else { word_length(&text[start..]) };
        for part in identifier_parts(&text[start..end]) {
            let folded = normalised(part);
            words.push(Word { span: start..start + part.len(), is_stop: LEXICON.is_stop(&folded), folded, unspaced });
            start += part.len();
        }
    }
    words
}

/// `OrderForm` is two words. `GitHub` has too short a part to be, and `JavaScript` is known as one.
fn identifier_parts(word: &str) -> Vec<&str> {
    const SHORTEST_PART: usize = 4;
    let (mut parts, mut start, mut run) = (Vec::new(), 0, 0);
    for (at, c) in word.char_indices() {
        if c.is_uppercase() && run >= SHORTEST_PART - 1 && word[at..].chars().nth(SHORTEST_PART - 1).is_some() {
            parts.push(&word[start..at]);
            start = at;
        }
        run = if c.is_lowercase() { run + 1 } else { 0 };
    }
    parts.push(&word[start..]);
    if parts.len() > 1 && !LEXICON.senses(TermKey::of(&stem(&normalised(word)))).is_empty() {
        vec![word]
    } else {
        parts
    }
}

/// `C#` and `C++` are words, and so are `A/B` and `M&A`.
fn word_length(text: &str) -> usize {
    let letters = |text: &str| text.find(|c| !is_spaced_letter(c)).unwrap_or(text.len());
    match (letters(text), text.as_bytes()) {
        (1, [_, b'+', b'+', ..]) => 3,
        (1, [b'c' | b'C' | b'f' | b'F', b'#', ..]) => 2,
        (1, [_, b'/' | b'&', ..]) if letters(&text[2..]) == 1 => 3,
        (length, _) => length,
    }
}

/// Lower case, with the spellings that people use interchangeably made one.
fn normalised(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let plain = |c| match c {
        'ё' => 'е',
        'ａ'..='ｚ' | '０'..='９' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    };
    word.chars().flat_map(char::to_lowercase).map(plain).collect()
}

/// The terms of `text`, in the order of the words that they end on.
pub(super) fn terms(text: &str) -> Vec<Term> {
    let words = words(readable(text));
    let mut terms = Vec::with_capacity(words.len() * 4);
    let mut phrase_start: Option<Term> = None;
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| &words[at]);
        let gap = before.map_or("", |before| &text[before.span.end..word.span.start]);
        if word.unspaced || gap.contains(|c: char| !c.is_whitespace() && !matches!(c, '-' | '_' | '/' | '\'' | '’')) {
            phrase_start = None;
        }
        let stem = if word.is_stop { word.folded.as_str().into() } else { stem(&word.folded) };
        let own = Term::of_word(word, &stem);
        let joined = before.filter(|before| can_join(before, gap, word)).map(|before| {
            let (key, span) = (TermKey::of(&before.folded).then(&stem), before.span.start..word.span.end);
            if word.unspaced {
                Term::new(key, TermKind::Stem, span)
            } else {
                Term { word: own.key, ..Term::new(key, TermKind::Compound, span) }
            }
        });
        joined.into_iter().for_each(|joined| push_with_meanings(&mut terms, joined));
        if word.is_stop {
            continue;
        }
        push_with_meanings(&mut terms, own.clone());
        if !word.unspaced {
            terms.extend(own.root(&stem));
            terms.extend(phrase_start.replace(own.clone()).map(|start| start.phrase_with(&own)));
        }
    }
    terms
}

/// Whether two neighbours could be one word.
fn can_join(first: &Word, gap: &str, second: &Word) -> bool {
    let both_tell = !first.is_stop && (!second.is_stop || lists::PARTICLES.has(&second.folded));
    match (first.unspaced, second.unspaced, gap) {
        (true, true, "") | (false, false, "" | " " | "_" | "." | "/") => both_tell,
        (false, false, "-") => true,
        _ => false,
    }
}

impl Term {
    fn new(key: TermKey, kind: TermKind, span: Span) -> Self {
        Self { key, kind, span, word: key, weight: if LEXICON.is_common(key) { SLIGHT } else { 1. } }
    }

    fn of_word(word: &Word, stem: &str) -> Self {
        let kind = if word.unspaced { TermKind::Character } else { TermKind::Stem };
        let term = Self::new(TermKey::of(stem), kind, word.span.clone());
        let is_slight = word.folded.len() == 1 || word.folded.bytes().all(|byte| byte.is_ascii_digit());
        if is_slight { Self { weight: SLIGHT, ..term } } else { term }
    }

    fn root(&self, stem: &str) -> Option<Self> {
        let (at, last) = stem.char_indices().nth(ROOT_LETTERS - 1)?;
        Some(Self { key: TermKey::of(&stem[..at + last.len_utf8()]).then("…"), kind: TermKind::Root, ..self.clone() })
    }

    fn phrase_with(&self, next: &Self) -> Self {
        let key = TermKey(self.key.0.wrapping_add(next.key.0));
        let weight = self.weight.midpoint(next.weight);
        Self { key, kind: TermKind::Phrase, span: self.span.start..next.span.end, word: key, weight }
    }
}

fn push_with_meanings(terms: &mut Vec<Term>, term: Term) {
    terms.push(term.clone());
    for sense in LEXICON.senses(term.key) {
        let kind = if sense.narrower { TermKind::Narrower } else { TermKind::Meaning };
        terms.push(Term { key: sense.meaning, kind, ..term.clone() });
    }
}
