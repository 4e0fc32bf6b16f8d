//! Tells a heap of keywords from a description. A ranking by words rewards the heap, though a model does not.

use super::clauses::quotations;
use super::terms::{readable, words};

/// Prose seldom goes this many words without an "of", a "when" or an "and".
const LONGEST_PLAIN_RUN: usize = 8;

/// Whether most of `description` is bare keywords. Quoted phrases are examples of what a user says, and do not count.
pub fn is_stuffed(description: &str) -> bool {
    let mut unquoted = readable(description).to_owned();
    for span in quotations(readable(description)).into_iter().rev() {
        unquoted.replace_range(span, "");
    }
    let mut words = words(&unquoted);
    words.retain(|word| !word.unspaced);
    let heaped: usize = words.split(|word| word.is_stop).map(<[_]>::len).filter(|&run| run > LONGEST_PLAIN_RUN).sum();
    heaped * 4 > words.len() * 3
}
