//! Two texts line against line, with some context, and the words that differ marked.

use serde::{Deserialize, Serialize};
use skillpeek_source::diff::{Hunk, hunks};

const CONTEXT: usize = 2;
const MOST_LINES: usize = 1_000;
/// Of a longer stretch of one line, only the ends are shown.
const PIECE_CHARACTERS: usize = 1_200;
/// Longer lines are not compared word by word.
const MARKED_BYTES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextDiff {
    pub added: usize,
    pub removed: usize,
    pub lines: Vec<Line>,
    /// How many more lines there were to show.
    pub cut: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub kind: Kind,
    /// From 1: in the old text if it is removed, and otherwise in the new.
    pub number: usize,
    /// Its text without the line feed. A piece is marked if the line that it is set against lacks it.
    pub pieces: Vec<(String, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Same,
    Removed,
    Added,
    /// Stands for lines that are the same.
    Gap,
}

pub fn compare(old: &str, new: &str) -> TextDiff {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let hunks = hunks(&old, &new);
    // A kind, a line's index, and the line that it replaces or is replaced by.
    let mut rows: Vec<(Kind, usize, Option<&str>)> = Vec::new();
    let mut shown = 0;
    for (at, Hunk { before, after }) in hunks.iter().enumerate() {
        let [before, after] = [before, after].map(Clone::clone);
        let start = after.start.saturating_sub(CONTEXT).max(shown);
        rows.extend((at > 0 && start > shown).then_some((Kind::Gap, shown, None)));
        rows.extend((start..after.start).map(|line| (Kind::Same, line, None)));
        let (removed, added) = (&old[before.clone()], &new[after.clone()]);
        rows.extend(before.enumerate().map(|(nth, line)| (Kind::Removed, line, added.get(nth).copied())));
        rows.extend(after.clone().enumerate().map(|(nth, line)| (Kind::Added, line, removed.get(nth).copied())));
        shown = (after.end + CONTEXT).min(hunks.get(at + 1).map_or(new.len(), |next| next.after.start));
        rows.extend((after.end..shown).map(|line| (Kind::Same, line, None)));
    }
    let count = |kind| rows.iter().filter(|row| row.0 == kind).count();
    let line = |&(kind, at, other): &(Kind, usize, Option<&str>)| {
        let pieces = match kind {
            Kind::Gap => Vec::new(),
            Kind::Removed => pieces(old[at], other),
            Kind::Same | Kind::Added => pieces(new[at], other),
        };
        Line { kind, number: at + 1, pieces }
    };
    TextDiff {
        added: count(Kind::Added),
        removed: count(Kind::Removed),
        lines: rows.iter().take(MOST_LINES).map(line).collect(),
        cut: rows.len().saturating_sub(MOST_LINES),
    }
}

fn pieces(line: &str, other: Option<&str>) -> Vec<(String, bool)> {
    let Some(other) = other.filter(|other| line.len().max(other.len()) <= MARKED_BYTES) else {
        return vec![piece(line, false)];
    };
    let (own, mut pieces, mut done) = (words(line), Vec::new(), 0);
    for Hunk { before, .. } in hunks(&own, &words(other)) {
        let (start, end) = (before.start, before.end);
        pieces.extend([piece(&own[done..start].concat(), false), piece(&own[start..end].concat(), true)]);
        done = end;
    }
    pieces.push(piece(&own[done..].concat(), false));
    pieces.retain(|(text, _)| !text.is_empty());
    // Lines that share little but spaces are two different lines, and marks would only be noise.
    let shared: usize = pieces.iter().filter(|(_, marked)| !marked).map(|(text, _)| text.replace(' ', "").len()).sum();
    if 3 * shared < line.trim().len().min(other.trim().len()) { vec![piece(line, false)] } else { pieces }
}

/// Runs of letters and digits, and each other character by itself.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split_inclusive(|it: char| !it.is_alphanumeric());
    let parts = parts.flat_map(|part| {
        <[&str; 2]>::from(part.split_at(part.trim_end_matches(|it: char| !it.is_alphanumeric()).len()))
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// A difference that cannot be seen is spelled out.
fn piece(text: &str, marked: bool) -> (String, bool) {
    let text = text.replace('\n', "").replace('\r', if marked { "‹CR›" } else { "" }).replace('\u{feff}', "‹BOM›");
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(PIECE_CHARACTERS / 2), starts.nth_back(PIECE_CHARACTERS / 2)) {
        (Some(head), Some(tail)) => (format!("{} … {}", &text[..head], &text[tail..]), marked),
        _ => (text, marked),
    }
}
