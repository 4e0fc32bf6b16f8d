//! The text round a reference: its line, its sentence, and the passage that holds them.

use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Content, Markdown, content};
use skillpeek_source::words::{self, sentence_end};

/// How far a sentence may run on each side of a reference.
const REACH: usize = 300;

/// An option, a path or a name with a hyphen is one word.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    words::split_keeping(text, &['-', '_', '/'])
}

/// The line that holds `span`, or as much of a long one as is near.
pub(super) fn line(text: &str, span: &Span) -> Span {
    let start = text.ceil_char_boundary(span.start.saturating_sub(REACH));
    let end = text.floor_char_boundary(span.end + REACH);
    text[start..span.start].rfind('\n').map_or(start, |at| start + at + 1)
        ..text[span.end..end].find('\n').map_or(end, |at| span.end + at)
}

/// Whether a line carries on the one before it, as in a wrapped paragraph.
fn carries_on(before: &str, line: &str) -> bool {
    let stands_alone = |text: &str| {
        text.is_empty()
            || text.starts_with(['#', '|', '<'])
            || ["```", "~~~", "---"].iter().any(|mark| text.starts_with(mark))
    };
    let Content { text, starts_item } = content(line.trim_ascii_end());
    !starts_item
        && !stands_alone(text)
        && !text.starts_with("**")
        && !stands_alone(content(before.trim_ascii_end()).text)
}

/// The list item, table row or paragraph that holds `span`, as far as it is near.
pub(super) fn passage(text: &str, span: &Span) -> Span {
    let own = line(text, span);
    let (mut first, mut last) = (own.clone(), own);
    while span.start - first.start < REACH && text[..first.start].ends_with('\n') {
        let before = line(text, &(first.start - 1..first.start - 1));
        if !carries_on(&text[before.clone()], &text[first.clone()]) {
            break;
        }
        first = before;
    }
    while last.end - span.end < REACH && text[last.end..].starts_with('\n') {
        let after = line(text, &(last.end + 1..last.end + 1));
        if !carries_on(&text[last.clone()], &text[after.clone()]) {
            break;
        }
        last = after;
    }
    first.start..last.end
}

/// Where the sentence ends, if `at` is at its stop. The dot after a number is taken for that of a list item.
fn stop_at(text: &str, at: usize) -> Option<usize> {
    let before_digits = || text[..at].chars().rfind(|letter| !letter.is_ascii_digit());
    let is_number = || before_digits().is_none_or(|before| " (\n".contains(before));
    sentence_end(text, at).filter(|_| !text.as_bytes()[at].is_ascii() || !is_number())
}

/// The sentence that holds `span`. A table row is one sentence.
pub(super) fn sentence_span(text: &str, span: &Span) -> Span {
    let passage = passage(text, span);
    if text[passage.clone()].trim_ascii_start().starts_with('|') {
        return passage;
    }
    let start =
        (passage.start..span.start).rev().find_map(|at| stop_at(text, at)).unwrap_or(passage.start).min(span.start);
    start..(span.end..passage.end).find_map(|at| stop_at(text, at)).unwrap_or(passage.end)
}

/// The line of prose or the heading that comes just before `at`.
pub(super) fn lead_in(text: &str, at: usize) -> Span {
    let near = text.ceil_char_boundary(at.saturating_sub(REACH));
    let end = near + text[near..at].trim_ascii_end().trim_end_matches('.').len();
    if end == near { at..at } else { sentence_span(text, &(end..end)) }
}

/// What tells the model when to follow a reference, on one line. For a command, that includes what leads into it.
pub(super) fn sentence(text: &str, span: &Span, markdown: Option<&Markdown>) -> String {
    let parts = match markdown.filter(|markdown| span.start >= markdown.start) {
        Some(markdown) if let Some(fence) = markdown.fence_at(span.start) => {
            let lead_in = lead_in(text, fence.span.start);
            let is_prose = lead_in.start >= markdown.start && markdown.fence_at(lead_in.start).is_none();
            [if is_prose { lead_in } else { 0..0 }, line(text, span)]
        }
        Some(_) => [0..0, sentence_span(text, span)],
        None => [0..0, line(text, span)],
    };
    let mut sentence = String::with_capacity(parts[0].len() + parts[1].len() + 1);
    for part in parts {
        let part = content(&text[part]).text.trim_start_matches('#');
        for word in part.trim_matches(['|', ' ', '\r']).split_ascii_whitespace() {
            sentence.push_str(if sentence.is_empty() { "" } else { " " });
            sentence.push_str(word);
        }
    }
    sentence
}
