//! What the harnesses that fill `$1` and `$ARGUMENTS` into a body have in common.

use skillpeek_source::lines::Span;
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

use super::{Rewrite, TracedText};
use crate::MarkKind;

/// Later placeholders are filled in without a mark, which takes a hundred times the room of `$1`.
const MOST_MARKED: usize = 10_000;

pub const BECOMES_ALL: Phrase = Phrase("`$ARGUMENTS` becomes the arguments as typed.");

/// How many digits `text` starts with.
pub fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The `N`, if `text` starts with `ARGUMENTS[N]`.
pub fn index(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("ARGUMENTS[")?;
    let (number, after) = rest.split_at(digits(rest));
    (!number.is_empty() && after.starts_with(']')).then_some(number)
}

pub fn becomes_word(typed: &str, number: &str) -> Sentence {
    t!("`{typed}` becomes word {number} of the arguments, counted from 0.", typed, number)
}

/// The rewrite of a placeholder that has `earlier` ones before it.
pub fn filled(earlier: usize, range: Span, text: String, reason: Sentence) -> Rewrite {
    Rewrite { range, text, mark: (earlier < MOST_MARKED).then_some((MarkKind::Substituted, reason)) }
}

/// Adds arguments that the body has no place for.
pub fn append(body: &mut TracedText, arguments: &str) {
    let end = body.text().len();
    let reason = t!("The body has no placeholder, so the arguments are added at its end.");
    body.rewrite(vec![Rewrite::new(end..end, format!("\n\nARGUMENTS: {arguments}"), MarkKind::Substituted, reason)]);
}
