//! Telling a comment from a `#` that is part of a sentence.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_source::words::lists;

/// Where the first `#` that may start a comment stands in the unquoted value of `key`.
pub fn comment_start(key: &str, typed: &str) -> Option<usize> {
    possible_comments(key, typed).next()
}

/// Where to close the quotes round a value: before what reads as a comment, if anything does.
/// `was_valid` says that every harness has taken it for one so far.
pub(super) fn end_of_words(key: &str, typed: &str, was_valid: bool) -> usize {
    let last_line = typed.rfind('\n').unwrap_or(0);
    let reads_as_comment = |&at: &usize| {
        let is_set_off = typed[..at - 1].ends_with(['.', '!', '?', ' ', '"', '\'']);
        at > last_line && (!is_prose(key) || is_set_off || was_valid && typed[at..].starts_with("# "))
    };
    typed[..possible_comments(key, typed).find(reads_as_comment).unwrap_or(typed.len())].trim_end().len()
}

fn is_prose(key: &str) -> bool {
    fields::meant(FileRole::Skill, key).is_some_and(|field| field.is_prose)
}

/// All but the plain cases in prose: `issue #12`, `posts in #billing`.
fn possible_comments<'a>(key: &str, typed: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_prose = is_prose(key);
    let is_in_sentence = |at: usize| {
        let before = typed[..at - 1].rsplit([' ', '\t', '\n']).next().unwrap_or_default();
        let is_number = typed[at + 1..].trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit());
        lists::DANGLING.has(before) || is_number && before.ends_with(|c: char| c.is_alphanumeric() || c == ',')
    };
    let hashes = typed.match_indices('#').map(|(at, _)| at).filter(|&at| typed[..at].ends_with([' ', '\t']));
    hashes.filter(move |&at| !(is_prose && is_in_sentence(at)))
}
