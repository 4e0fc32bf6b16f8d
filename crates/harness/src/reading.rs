//! What one harness makes of one file, wherever that file lies.

use std::borrow::Cow;
use std::sync::Arc;

use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::yaml::{self, Value};
use skillpeek_source::{File, limits, t};

use crate::draft::{Draft, Rewrite};
use crate::{Cause, MarkKind, Marked, Outcome, Reason};

const MANUAL_ONLY: &str = "disable-model-invocation";

pub type Parse = fn(&Source, &mut Reading) -> Result<(), Reason>;

/// A file as a harness gets it, beside what its author meant.
pub struct Source<'a> {
    pub file: &'a File,
    /// The bytes read as UTF-8, with U+FFFD for those that are not.
    pub text: Cow<'a, str>,
    pub author: Arc<Frontmatter>,
}

impl<'a> Source<'a> {
    pub fn of(file: &'a File) -> Self {
        let bytes = file.bytes().unwrap_or_default();
        let text = file.text().filter(|_| !is_utf16(bytes)).map_or_else(|| String::from_utf8_lossy(bytes), Cow::from);
        Self { file, text, author: Frontmatter::of(file) }
    }

    pub fn is_utf16(&self) -> bool {
        is_utf16(self.file.bytes().unwrap_or_default())
    }

    /// The text that the author sees.
    pub fn typed(&self) -> &'a str {
        self.file.text().unwrap_or_default()
    }

    /// Where the text starts, after one BOM.
    pub fn start(&self) -> usize {
        if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
    }

    /// A part of [`Source::text`], to be rewritten.
    pub fn draft(&self, span: Span) -> Draft<'a> {
        let is_typed = matches!(self.text, Cow::Borrowed(_)) && self.file.text().is_some();
        Draft::new(&self.text[span.clone()], is_typed.then(|| (self.typed(), span)))
    }

    /// What the harness read for the field `key`, to be rewritten.
    pub fn draft_of(&self, key: &str, text: &str) -> Draft<'a> {
        let field = self.author.meant(key);
        Draft::new(text, field.map(|field| (self.typed(), field.value_span.start..field.span().end)))
    }

    pub fn value_span(&self, key: &str) -> Option<Span> {
        let field = self.author.meant(key)?;
        Some(if field.value_span.is_empty() { field.key_span.clone() } else { field.value_span.clone() })
    }
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

#[derive(Default)]
pub struct Reading {
    pub loads: bool,
    /// The name that the file gives itself.
    pub name: Option<String>,
    /// As much as the harness ever sends, without escapes.
    pub description: String,
    /// The same as it stands in an entry.
    pub shown: Marked,
    /// In [`Source::text`].
    pub body: Span,
    /// The frontmatter, for a harness that acts on more of it later.
    pub fields: Value,
    pub reasons: Vec<Reason>,
}

impl Reading {
    pub fn of(source: &Source, parse: Parse) -> Self {
        let mut reading = Self::default();
        let result = match source.file.bytes() {
            Some(_) => parse(source, &mut reading),
            None if source.file.size() > limits::TEXT_FILE_BYTES => {
                Err(Reason::dropped(Cause::FileTooLarge, t!("the file is too large for Skillpeek to read"), None))
            }
            None => Err(Reason::dropped(Cause::FileTooLarge, t!("the file could not be read"), None)),
        };
        match result {
            Ok(()) => Self { loads: true, ..reading },
            Err(reason) => Self { reasons: vec![Reason { outcome: Outcome::Dropped, ..reason }], ..Self::default() },
        }
    }

    /// Starts on the description that the harness read, noting how it falls short of what the author meant.
    /// `trouble` is what went wrong on the way to it, if the harness knows.
    pub fn describe<'a>(&mut self, source: &Source<'a>, read: &str, trouble: Option<Reason>) -> Draft<'a> {
        self.field(source, "description", read, trouble)
    }

    pub fn field<'a>(&mut self, source: &Source<'a>, key: &str, read: &str, trouble: Option<Reason>) -> Draft<'a> {
        let mut draft = source.draft_of(key, read);
        let Some(reason) = source.loss(key, read, trouble) else { return draft };
        let why = reason.message.clone().on_its_own();
        let rewrites = match reason.outcome {
            Outcome::Cut => vec![Rewrite::new(read.len()..read.len(), "", MarkKind::Lost, why)],
            _ if reason.cause == Cause::Encoding => {
                let mark =
                    |(at, c): (usize, &str)| Rewrite::new(at..at + c.len(), c, MarkKind::Substituted, why.clone());
                read.match_indices(char::REPLACEMENT_CHARACTER).map(mark).collect()
            }
            _ => vec![Rewrite::new(0..read.len(), read, MarkKind::Substituted, why)],
        };
        draft.rewrite(rewrites);
        draft.marked.marks.iter_mut().for_each(|mark| mark.source.clone_from(&reason.span));
        self.reasons.push(reason);
        draft
    }

    /// Ends the work on the description.
    pub fn show(&mut self, mut draft: Draft, escapes: &[(u8, &str)]) {
        self.description = draft.text().into();
        draft.escape(escapes);
        self.shown = draft.marked;
    }

    /// Cuts an overlong description at `at`.
    pub fn cap(&mut self, draft: &mut Draft, at: usize, ending: &str, limit: usize) {
        let message = t!("the description is cut at {limit} characters", limit);
        draft.cut(at, ending, message.clone());
        let span = draft.marked.marks.last().and_then(|mark| mark.source.clone());
        self.reasons.push(Reason::new(Cause::DescriptionTooLong, Outcome::Cut, message, span));
    }

    /// For a harness that reads the manual-only flag: notes that it `is_hidden`, or `why_not` if its author meant it to be.
    pub fn manual_only(&mut self, source: &Source, is_hidden: bool, why_not: Sentence) {
        let field = source.author.meant(MANUAL_ONLY);
        if is_hidden {
            let message = t!("`disable-model-invocation` makes it manual-only");
            self.reasons.push(Reason::new(Cause::ManualOnly, Outcome::Hidden, message, field.map(Field::span)));
        } else if let Some(Field { key, .. }) = field.filter(|field| field.key != MANUAL_ONLY) {
            self.still_offered(source, t!("it does not take `{key}` for `disable-model-invocation`", key));
        } else {
            self.still_offered(source, why_not);
        }
    }

    /// For a harness that has no such flag.
    pub fn ignore_manual_only(&mut self, source: &Source) {
        self.still_offered(
            source,
            t!("it ignores `disable-model-invocation`, so the model is still offered the skill"),
        );
    }

    fn still_offered(&mut self, source: &Source, why: Sentence) {
        if let Some(field) = source.author.meant(MANUAL_ONLY).filter(|field| yaml::means_true(field.text.trim())) {
            self.reasons.push(Reason::new(Cause::ManualOnlyIgnored, Outcome::Whole, why, Some(field.span())));
        }
    }
}
