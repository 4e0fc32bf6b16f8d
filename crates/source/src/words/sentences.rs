//! Where sentences end. What else breaks them up, such as a line end or a table's bar, depends on where they stand.

use super::letters::{fold, is_spaced_letter};
use super::lists;
use crate::lines::Span;

/// In bytes.
const LONGEST_ABBREVIATION: usize = 16;

/// Where the sentence ends, if its stop is at `at`.
pub fn sentence_end(text: &str, at: usize) -> Option<usize> {
    match text.as_bytes().get(at)? {
        b'.' | b'!' | b'?' => {
            let after = text[at + 1..].trim_start_matches(['"', '\'', '”', '’', ')']);
            (after.starts_with(char::is_whitespace) && !ends_in_abbreviation(&text[..at]))
                .then_some(text.len() - after.len())
        }
        0xE3.. => text[at..].strip_prefix(['。', '！', '？']).map(|after| text.len() - after.len()),
        _ => None,
    }
}

/// The ends of the sentences whose stops lie `within`.
pub fn sentence_ends(text: &str, within: Span) -> impl DoubleEndedIterator<Item = usize> {
    within.filter_map(|at| sentence_end(text, at))
}

fn ends_in_abbreviation(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_ABBREVIATION))..];
    let word = near.rsplit(|letter| !is_spaced_letter(letter) && letter != '.').next().unwrap_or(near);
    lists::ABBREVIATIONS.has(&fold(word))
}
