//! A Markdown file's frontmatter as its author meant it, even where it is not valid YAML.
//!
//! No harness reads a file this way. It is what their readings are held against, and what a fix starts from.

pub mod mistake;
mod scan;

pub use mistake::{Mistake, MistakeKind};
pub use scan::{lines, next_line};

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::scan::key_of;
use crate::lines::Span;
use crate::yaml::{self, Pair, Value};
use crate::{File, PerFile, js};

/// A fence further down than this many lines is a rule in the text.
const LINES_BEFORE_FENCE: usize = 12;
/// The fields that hold sentences, in which ` #` is more likely text than a comment.
const PROSE_KEYS: [&str; 2] = ["description", "when_to_use"];

/// Spans point into [`File::text`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frontmatter {
    /// The opening fence, without its line end. `None` if the file has no frontmatter.
    pub open: Option<Span>,
    /// The closing fence. `None` if it is missing; the fields are then taken to end at a blank line or a heading.
    pub close: Option<Span>,
    /// What stands before the opening fence, other than a BOM.
    pub before: Span,
    /// The lines between the fences, with the last one's line end.
    pub yaml: Span,
    pub body: Span,
    /// The top-level fields in order, repeated keys included.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub key_span: Span,
    /// The value as typed, with its quotes or its `|`, and without `comment`. Empty if there is none.
    pub value_span: Span,
    /// A `#` and the rest of its line, after an unquoted value.
    pub comment: Option<Span>,
    /// As YAML 1.2 reads the field alone; the same as `text` if it cannot.
    pub value: Value,
    /// The words meant: a scalar's text, or what was typed, its lines joined. In a description it includes `comment`.
    pub text: String,
    /// Why the field is not the YAML that was meant.
    pub mistake: Option<Mistake>,
}

impl Field {
    /// From the key to the end of the value and its comment.
    pub fn span(&self) -> Span {
        self.key_span.start..self.comment.as_ref().unwrap_or(&self.value_span).end
    }
}

impl Frontmatter {
    pub fn of(file: &File) -> Arc<Self> {
        static READ: PerFile<Frontmatter> = PerFile(|file, ()| Frontmatter::read(file.text().unwrap_or_default()));
        READ.of(file)
    }

    /// The last field with exactly this key.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().rfind(|field| field.key == key)
    }

    /// The field that was meant as `key`, whatever its letter case, and with `_` for `-` or neither.
    pub fn meant(&self, key: &str) -> Option<&Field> {
        fn letters(key: &str) -> impl Iterator<Item = u8> {
            key.bytes().filter(|b| !b"-_ ".contains(b)).map(|b| b.to_ascii_lowercase())
        }
        self.field(key).or_else(|| self.fields.iter().rfind(|field| letters(&field.key).eq(letters(key))))
    }

    /// The words meant for `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.meant(key).map(|field| field.text.as_str())
    }

    pub fn read(text: &str) -> Self {
        let start = text.len() - text.trim_start_matches('\u{feff}').len();
        let Some(open) = opening_fence(text, start) else {
            return Self { before: start..start, yaml: start..start, body: start..text.len(), ..Self::default() };
        };
        let first = next_line(text, open.end);
        let close = closing_fence(text, first).or_else(|| mistyped_fence(text, first));
        let end = close.as_ref().map_or_else(|| end_of_unclosed(text, first), |close| close.start);
        let body = close.as_ref().map_or(end, |close| next_line(text, close.end))..text.len();
        let mut fields = fields(text, first..end);
        mark_repeats(&mut fields);
        Self { before: start..open.start, open: Some(open), close, yaml: first..end, body, fields }
    }
}

fn mark_repeats(fields: &mut [Field]) {
    let mut seen = FxHashSet::default();
    for field in fields {
        if !seen.insert(field.key.clone()) {
            field.mistake.get_or_insert(Mistake { kind: MistakeKind::RepeatedKey, span: field.key_span.clone() });
        }
    }
}

fn is_fence(line: &str) -> bool {
    let line = js::trim(line);
    line.starts_with("---") && matches!(line.trim_start_matches('-'), "" | "yaml")
}

fn opening_fence(text: &str, start: usize) -> Option<Span> {
    let fence = lines(text, start..text.len()).take(LINES_BEFORE_FENCE).find(|line| is_fence(&text[line.clone()]))?;
    let names_a_skill = || {
        let key = |line: Span| key_of(&text[line]).map(str::to_ascii_lowercase);
        let mut keys = lines(text, next_line(text, fence.end)..text.len()).map_while(key);
        keys.any(|key| key == "name" || key == "description")
    };
    (js::trim(&text[start..fence.start]).is_empty() || names_a_skill()).then_some(fence)
}

fn closing_fence(text: &str, first: usize) -> Option<Span> {
    let mut indented = None;
    let mut after_blank = false;
    for span in lines(text, first..text.len()) {
        let line = &text[span.clone()];
        if is_fence(line) && line.starts_with('-') {
            return Some(span);
        } else if is_fence(line) {
            indented.get_or_insert(span);
        } else if after_blank && line.starts_with(|c: char| c.is_alphabetic() || c == '`') && key_of(line).is_none() {
            // A paragraph: any fence below it is a rule in the body, unless the YAML up to there is sound.
            let fence = lines(text, span.start..text.len()).find(|line| text[line.clone()].trim_end() == "---");
            let has_heading = |fence: &Span| text[first..fence.start].contains("\n#");
            return fence.filter(|fence| !has_heading(fence)).or(indented);
        }
        after_blank = line.trim().is_empty();
    }
    indented
}

/// `--`, a long dash or `...`, straight after the fields.
fn mistyped_fence(text: &str, first: usize) -> Option<Span> {
    let mut block = lines(text, first..text.len()).take_while(|line| !text[line.clone()].trim().is_empty());
    block.find(|line| text[line.clone()].trim_end().chars().all(|c| "-–—.".contains(c)))
}

/// At a blank line or a heading. A `#` line with a field straight after it is a comment.
fn end_of_unclosed(text: &str, first: usize) -> usize {
    let mut heading = None;
    for span in lines(text, first..text.len()) {
        let line = &text[span.clone()];
        if line.starts_with('#') {
            heading.get_or_insert(span.start);
        } else if line.trim().is_empty()
            || heading.is_some() && !key_of(line).is_some_and(|key| key.starts_with(char::is_lowercase))
        {
            return heading.unwrap_or(span.start);
        } else {
            heading = None;
        }
    }
    heading.unwrap_or(text.len())
}

fn fields(text: &str, yaml: Span) -> Vec<Field> {
    let whole = yaml::pairs(&text[yaml.clone()]).unwrap_or_default();
    let starts: Vec<usize> = if whole.is_empty() {
        let starts = lines(text, yaml.clone()).filter(|line| key_of(&text[line.clone()]).is_some());
        starts.map(|line| line.start).collect()
    } else {
        whole.iter().map(|pair| yaml.start + pair.key.start).collect()
    };
    let ends = starts.iter().skip(1).copied().chain([yaml.end]);
    let mut whole = whole.into_iter();
    let field = |(&start, end): (&usize, usize)| {
        let chunk = start..end.max(start);
        let alone = || {
            let mut pairs = yaml::pairs(&text[chunk.clone()]).ok()?;
            pairs.pop().filter(|_| pairs.is_empty()).map(|pair| (pair, start))
        };
        field(text, chunk.clone(), whole.next().map(|pair| (pair, yaml.start)).or_else(alone))
    };
    starts.iter().zip(ends).map(field).collect()
}

/// `parsed` is the field's pair if it is valid YAML, and the offset that the pair's own offsets count from.
fn field(text: &str, chunk: Span, parsed: Option<(Pair, usize)>) -> Field {
    let key_len = match &parsed {
        Some((pair, _)) => pair.key.len().min(chunk.len()),
        None => key_of(&text[chunk.clone()]).map_or(0, str::len),
    };
    let key_span = chunk.start..chunk.start + key_len;
    let key = text[key_span.clone()].trim_matches(['"', '\'']).to_owned();
    let typed = typed_value(text, key_span.end..chunk.end);
    let is_prose = PROSE_KEYS.iter().any(|prose| key.eq_ignore_ascii_case(prose));
    let is_tagged_prose = is_prose && text[typed.clone()].starts_with('!') && !text[typed.clone()].starts_with("!!");
    let Some((pair, base)) = parsed.filter(|_| !is_tagged_prose) else {
        let mistake = Some(mistake::find(text, key_span.clone(), typed.clone()));
        let words = as_typed(&text[typed.clone()]);
        let value = Value::Text(words.clone());
        return Field { key, key_span, value_span: typed, comment: None, value, text: words, mistake };
    };
    let (mut value_span, mut comment) = (typed.clone(), None);
    let is_block = text[typed.clone()].starts_with(['|', '>']);
    let words = match pair.scalar {
        Some((words, _)) if is_block => {
            let last = lines(text, typed.start..chunk.end).filter(|line| text[line.clone()].starts_with(' ')).last();
            value_span.end = typed.end.max(last.map_or(0, |line| line.start + text[line].trim_end().len()));
            value_span.end = value_span.start + text[value_span.clone()].trim_end().len();
            words
        }
        Some((words, end)) => {
            value_span.end = (base + end).clamp(typed.start, typed.end);
            let rest = js::trimmed(text, value_span.end..next_line(text, value_span.end).min(chunk.end));
            let is_quoted = text[typed.clone()].starts_with(['"', '\'']);
            comment = (!is_quoted && text[rest.clone()].starts_with('#')).then_some(rest);
            let words = if value_span.is_empty() { String::new() } else { words };
            match &comment {
                Some(comment) if is_prose => words + &text[value_span.end..comment.end],
                _ => words,
            }
        }
        None => pair.value.as_str().map_or_else(|| as_typed(&text[typed]), String::from),
    };
    Field { key, key_span, value_span, comment, value: pair.value, text: words, mistake: None }
}

/// What follows the colon, less the blank and comment lines at its end.
fn typed_value(text: &str, after_key: Span) -> Span {
    let rest = text[after_key.clone()].trim_start_matches([' ', '\t']);
    let start = after_key.end - rest.strip_prefix([':', '：']).unwrap_or(rest).trim_start_matches([' ', '\t']).len();
    let holds_value = |line: &Span| {
        let content = text[line.clone()].trim_start();
        !content.is_empty() && (line.start == start || !content.starts_with('#'))
    };
    let mut held = lines(text, start..after_key.end).filter(holds_value);
    let Some(first) = held.next() else { return start..start };
    let span = first.start..held.last().unwrap_or(first).end;
    let value = text[span.clone()].trim_start_matches([' ', '\t']);
    span.end - value.len()..span.end - value.len() + value.trim_end_matches([' ', '\t']).len()
}

/// The lines joined, without a block's header or the quotes round the whole.
fn as_typed(value: &str) -> String {
    let mut lines: Vec<&str> = value.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if lines.first().is_some_and(|line| matches!(line.trim_end_matches(['+', '-']), "|" | ">")) {
        lines.remove(0);
    }
    let joined = lines.join(" ");
    for quote in ['"', '\''] {
        let Some(inner) = joined.strip_prefix(quote) else { continue };
        // In `"Deploy" or "ship"` the first quote closes early, so the outer ones belong to the words.
        let closes_early = |inner: &str| {
            let first = inner.find(quote).map(|at| (&inner[..at], &inner[at + 1..]));
            first.is_some_and(|(before, after)| !before.ends_with([' ', '\\', '(']) && after.starts_with([' ', ',']))
        };
        match inner.strip_suffix(quote) {
            Some(inner) if !closes_early(inner) => return inner.replace("\\\"", "\""),
            None if !inner.contains(quote) => return inner.into(),
            _ => {}
        }
    }
    joined
}
