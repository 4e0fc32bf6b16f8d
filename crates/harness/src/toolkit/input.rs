//! A file as a harness gets it, beside what its author meant.

use std::borrow::Cow;
use std::sync::Arc;

use skillpeek_source::File;
use skillpeek_source::frontmatter::{Frontmatter, lines, next_line};
use skillpeek_source::lines::Span;

use super::TracedText;

pub struct Input<'a> {
    pub file: &'a File,
    /// The bytes read as UTF-8, with U+FFFD for those that are not.
    pub text: Cow<'a, str>,
    pub author: Arc<Frontmatter>,
}

impl<'a> Input<'a> {
    pub fn of(file: &'a File) -> Self {
        let bytes = file.bytes().unwrap_or_default();
        let text = file.text().filter(|_| !file.is_utf16()).map_or_else(|| String::from_utf8_lossy(bytes), Cow::from);
        Self { file, text, author: Frontmatter::of(file) }
    }

    pub fn is_utf16(&self) -> bool {
        self.file.is_utf16()
    }

    /// The text that the author sees.
    pub fn typed(&self) -> &'a str {
        self.file.text().unwrap_or_default()
    }

    /// Where the text starts, after one BOM.
    pub fn start(&self) -> usize {
        if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
    }

    /// The lines between a fence at `start` and the next, without the last line end, and where the body starts. The first
    /// of those lines is never taken for a fence.
    pub fn fenced(&self, start: usize, is_fence: fn(&str) -> bool) -> Option<(Span, usize)> {
        let mut lines = lines(&self.text, start..self.text.len());
        lines.next().filter(|line| is_fence(&self.text[line.clone()]))?;
        let mut yaml = lines.next()?;
        for line in lines {
            if is_fence(&self.text[line.clone()]) {
                return Some((yaml, next_line(&self.text, line.end)));
            }
            yaml.end = line.end;
        }
        None
    }

    /// A part of [`Input::text`], to be rewritten.
    pub fn traced(&self, span: Span) -> TracedText<'a> {
        let is_typed = matches!(self.text, Cow::Borrowed(_)) && self.file.text().is_some();
        TracedText::new(&self.text[span.clone()], is_typed.then(|| (self.typed(), span)))
    }

    /// What the harness read for the field `key`, to be rewritten.
    pub fn traced_field(&self, key: &str, text: &str) -> TracedText<'a> {
        let field = self.author.meant(key);
        TracedText::new(text, field.map(|field| (self.typed(), field.value_span.start..field.span().end)))
    }

    pub fn value_span(&self, key: &str) -> Option<Span> {
        let field = self.author.meant(key)?;
        Some(if field.value_span.is_empty() { field.key_span.clone() } else { field.value_span.clone() })
    }
}
