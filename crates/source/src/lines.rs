//! Places in text. Offsets are bytes everywhere; only this module knows lines and UTF-16.

use serde::{Deserialize, Serialize};

/// Byte offsets into [`crate::File::text`].
pub type Span = std::ops::Range<usize>;

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// Whether the two overlap or touch.
    pub fn meets(&self, other: &Self) -> bool {
        self.span.start <= other.span.end && other.span.start <= self.span.end
    }
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Where each line of a text starts.
#[derive(Debug)]
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect())
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset)
    }

    /// The line that holds `offset`, without its line end.
    pub fn around(&self, text: &str, offset: usize) -> Span {
        let line = self.line(offset);
        let (start, end) = (self.0[line - 1], self.0.get(line).copied().unwrap_or(text.len()));
        start..start + text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line(offset);
        Position { line, column: text[self.0[line - 1]..text.floor_char_boundary(offset)].chars().count() + 1 }
    }
}

/// Translates to and from a browser editor's offsets: UTF-16 units, with CRLF counted as one.
#[derive(Debug)]
pub struct EditorOffsets(Vec<(usize, usize)>);

impl EditorOffsets {
    /// Characters between known points, which bounds the cost of a look-up even on one huge line.
    const STRIDE: usize = 256;

    pub fn of(text: &str) -> Self {
        Self(Self::walk(text, (0, 0)).step_by(Self::STRIDE).collect())
    }

    pub fn to_editor(&self, text: &str, byte: usize) -> usize {
        self.first(text, |(bytes, _)| bytes >= byte).1
    }

    pub fn to_bytes(&self, text: &str, unit: usize) -> usize {
        self.first(text, |(_, units)| units >= unit).0
    }

    /// The first place that `reached` accepts, or the end.
    fn first(&self, text: &str, reached: impl Fn((usize, usize)) -> bool) -> (usize, usize) {
        let mut found = self.0[self.0.partition_point(|&place| !reached(place)).saturating_sub(1)];
        for place in Self::walk(text, found) {
            found = place;
            if reached(place) {
                break;
            }
        }
        found
    }

    /// Each place where a cursor can stand, as bytes and units.
    fn walk(text: &str, from: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        std::iter::successors(Some(from), |&(bytes, units)| {
            let rest = &text[bytes..];
            let next = rest.chars().next()?;
            Some((bytes + next.len_utf8() + usize::from(rest.starts_with("\r\n")), units + next.len_utf16()))
        })
    }
}

/// The line end that an edit to `text` should use.
pub fn line_end(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}
