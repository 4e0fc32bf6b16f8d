//! Text on its way from the author's file to the model, with each change marked and traced back to what was typed.

use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::{Mark, MarkKind, Marked};

/// How many characters of a lost text a reason quotes.
const QUOTED: usize = 60;
/// How far a word is sought beyond the last one, when a value is matched to its YAML.
const WORD_REACH: usize = 200;

pub struct Rewrite {
    pub range: Span,
    pub text: String,
    /// `None` for a change that is not worth showing.
    pub mark: Option<(MarkKind, Sentence)>,
}

impl Rewrite {
    pub fn new(range: Span, text: impl Into<String>, kind: MarkKind, reason: Sentence) -> Self {
        Self { range, text: text.into(), mark: Some((kind, reason)) }
    }

    pub fn silent(range: Span, text: &str) -> Self {
        Self { range, text: text.into(), mark: None }
    }
}

/// A stretch that was changed: where it was, and where it is now.
struct Moved {
    before: Span,
    after: Span,
}

/// What one pass changed, in order.
#[derive(Default)]
struct Pass(Vec<Moved>);

impl Pass {
    fn forwards(&self, span: &Span) -> Span {
        self.carry(span, |moved| (&moved.before, &moved.after))
    }

    fn backwards(&self, span: &Span) -> Span {
        self.carry(span, |moved| (&moved.after, &moved.before))
    }

    /// Carries a span from the first of `sides` to the second. It grows to hold any change that it cuts into.
    fn carry(&self, span: &Span, sides: fn(&Moved) -> (&Span, &Span)) -> Span {
        let carry = |at: usize, is_end: bool| {
            let reached = self.0.partition_point(|moved| sides(moved).0.start < at + usize::from(!is_end));
            let Some((here, there)) = self.0[..reached].last().map(sides) else { return at };
            match at.checked_sub(here.end) {
                Some(beyond) => there.end + beyond,
                None if is_end => there.end,
                None => there.start,
            }
        };
        let start = carry(span.start, false);
        start..carry(span.end, true).max(start)
    }
}

pub struct TracedText<'a> {
    pub marked: Marked,
    /// The author's file and the part of it that the text came from, if that is known.
    origin: Option<(&'a str, Span)>,
    passes: Vec<Pass>,
}

impl<'a> TracedText<'a> {
    pub fn new(text: &str, origin: Option<(&'a str, Span)>) -> Self {
        Self { marked: Marked::plain(text), origin, passes: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.marked.text
    }

    /// Applies rewrites that are in order. One that starts inside the one before is passed over, as a harness's own
    /// scan would. A marked one replaces the marks that it touches.
    pub fn rewrite(&mut self, rewrites: Vec<Rewrite>) {
        if rewrites.is_empty() {
            return;
        }
        self.trace();
        let old = std::mem::take(&mut self.marked);
        let (mut pass, mut done, mut added) = (Pass::default(), 0, Vec::new());
        for Rewrite { range, text, mark } in rewrites {
            if range.start < done {
                continue;
            }
            self.marked.text.push_str(&old.text[done..range.start]);
            let new = self.marked.text.len()..self.marked.text.len() + text.len();
            self.marked.text.push_str(&text);
            if let Some((kind, reason)) = mark {
                added.push((range.clone(), Mark { range: new.clone(), kind, reason, source: self.source(&range) }));
            }
            done = range.end;
            pass.0.push(Moved { before: range, after: new });
        }
        self.marked.text.push_str(&old.text[done..]);
        let mut added = added.into_iter().peekable();
        let mut covered = 0;
        for mut mark in old.marks {
            while let Some((range, new)) = added.next_if(|(range, _)| range.start < mark.range.end) {
                covered = range.end;
                self.marked.marks.push(new);
            }
            if mark.range.start >= covered {
                mark.range = pass.forwards(&mark.range);
                self.marked.marks.push(mark);
            }
        }
        self.marked.marks.extend(added.map(|(_, mark)| mark));
        self.passes.push(pass);
    }

    /// Puts `ending` in place of everything from `at` on.
    pub fn cut(&mut self, at: usize, ending: &str, why: Sentence) {
        let reason = with_loss(why, &self.text()[at..]);
        self.rewrite(vec![Rewrite::new(at..self.text().len(), ending, MarkKind::Cut, reason)]);
    }

    /// Replaces each character of `table` with its entity.
    pub fn escape(&mut self, table: &[(u8, &str)]) {
        let escapes =
            self.text().bytes().enumerate().filter(|(_, byte)| b"&<>\"'".contains(byte)).filter_map(|(at, byte)| {
                let (_, entity) = table.iter().find(|(other, _)| *other == byte)?;
                let reason = t!("`{character}` is sent as `{entity}`.", character = byte as char, entity);
                Some(Rewrite::new(at..at + 1, *entity, MarkKind::Escaped, reason))
            });
        self.rewrite(escapes.collect());
    }

    /// Turns CRLF into LF.
    pub fn unix_line_ends(&mut self) {
        self.rewrite(self.text().match_indices("\r\n").map(|(at, _)| Rewrite::silent(at..at + 1, "")).collect());
    }

    /// Where the author typed what now stands at `range`.
    pub fn source_of(&mut self, range: Span) -> Option<Span> {
        self.trace();
        self.source(&range)
    }

    /// Matches the text to its origin, which is put off because most texts never change.
    fn trace(&mut self) {
        if self.passes.is_empty() {
            self.passes
                .push(self.origin.as_ref().map(|(file, span)| align(file, span, self.text())).unwrap_or_default());
        }
    }

    fn source(&self, range: &Span) -> Option<Span> {
        let (file, within) = self.origin.as_ref()?;
        let span = self.passes.iter().rev().fold(range.clone(), |span, pass| pass.backwards(&span));
        let inside = |at: usize| file.floor_char_boundary(at.clamp(within.start, within.end));
        Some(inside(span.start)..inside(span.end))
    }
}

/// The pass that YAML made: quotes, indents and escapes lie between the words that `text` shares with `span`.
fn align(file: &str, span: &Span, text: &str) -> Pass {
    let typed = &file[span.clone()];
    if let Some(at) =
        typed.starts_with(text).then_some(0).or_else(|| memchr::memmem::find(typed.as_bytes(), text.as_bytes()))
    {
        return Pass(vec![Moved { before: 0..span.start + at, after: 0..0 }]);
    }
    let (mut changes, mut read, mut written, mut at) = (Vec::new(), 0, 0, 0);
    for piece in text.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        let from = read.max(span.start);
        let reach = file.floor_char_boundary(span.end.min(from + word.len() + WORD_REACH));
        if let Some(found) = file[from..reach].find(word).filter(|_| !word.is_empty()) {
            changes.push(Moved { before: read..from + found, after: written..at });
            (read, written) = (from + found + word.len(), at + word.len());
        }
        at += piece.len();
    }
    changes.push(Moved { before: read..span.end, after: written..text.len() });
    Pass(changes)
}

/// `text` with each character of `table` replaced by its entity.
pub fn escaped(text: &str, table: &[(u8, &str)]) -> String {
    let mut traced = TracedText::new(text, None);
    traced.escape(table);
    traced.marked.text
}

/// The five characters that XML escapes, with the entity that this harness uses for `'`.
pub const fn xml(apostrophe: &'static str) -> [(u8, &'static str); 5] {
    [(b'&', "&amp;"), (b'<', "&lt;"), (b'>', "&gt;"), (b'"', "&quot;"), (b'\'', apostrophe)]
}

/// The start of `text`, on one line and in quotes.
pub fn quote(text: &str) -> String {
    let text = text.trim();
    let end = text.char_indices().nth(QUOTED).map_or(text.len(), |(at, _)| at);
    let start = text[..end].split_whitespace().collect::<Vec<_>>().join(" ");
    format!("“{start}{}”", if end < text.len() { "…" } else { "" })
}

/// The clause `why` as a sentence, and then the start of what was `lost`.
pub fn with_loss(why: Sentence, lost: &str) -> Sentence {
    Sentence::paragraph([why.on_its_own(), t!("Lost: {text}", text = quote(lost))])
}
