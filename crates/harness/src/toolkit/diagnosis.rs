//! Puts a harness's failure in the author's terms, so that one mistake has one cause and one place in every harness.

use skillpeek_source::frontmatter::{self, Field, MistakeKind, mistake};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;
use skillpeek_source::yaml::Value;
use skillpeek_source::{js, t};

use super::{Input, quote};
use crate::{Cause, Outcome, Reason};

impl Input<'_> {
    /// The file is not UTF-8, if so.
    fn bad_encoding(&self) -> Option<Reason> {
        if self.is_utf16() {
            let span = 0..self.typed().ceil_char_boundary(1);
            return Some(Reason::dropped(Cause::Encoding, t!("the file is saved as UTF-16, not UTF-8"), Some(span)));
        }
        let bytes = self.file.bytes()?;
        if self.text.as_bytes() == bytes {
            return None;
        }
        let at = str::from_utf8(bytes).err()?.valid_up_to();
        let span = self.file.text().map(|text| at..text.ceil_char_boundary(at + 1));
        Some(Reason::dropped(Cause::Encoding, t!("the file holds bytes that are not UTF-8"), span))
    }

    /// For a harness that takes only UTF-8 with no BOM.
    pub fn is_plain_utf8(&self) -> Result<(), Reason> {
        let message = t!("the file starts with a byte order mark, which hides the opening `---`");
        let bom = (self.start() > 0).then(|| Reason::dropped(Cause::Bom, message, Some(0..self.start())));
        self.bad_encoding().or(bom).map_or(Ok(()), Err)
    }

    /// Why a harness finds no frontmatter.
    pub fn no_frontmatter(&self) -> Reason {
        let (author, text) = (&self.author, self.typed());
        if let Some(reason) = self.bad_encoding().filter(|_| self.is_utf16() || self.file.text().is_none()) {
            return reason;
        }
        let is_odd = |fence: &Span| text[fence.clone()].trim_end_matches([' ', '\t']) != "---";
        let (cause, message, span) = match (&author.open, &author.close) {
            (None, _) if text.starts_with("---\r") => {
                (Cause::NoFrontmatter, t!("the lines end in a bare CR, which hides the frontmatter"), 0..3)
            }
            (None, _) => {
                let first = frontmatter::lines(text, author.body.clone()).next();
                (Cause::NoFrontmatter, t!("the file has no frontmatter"), first.unwrap_or(0..0))
            }
            _ if !js::trim(&text[author.before.clone()]).is_empty() => {
                (Cause::TextBeforeFrontmatter, t!("text stands before the opening `---`"), author.before.clone())
            }
            _ if !author.before.is_empty() => (
                Cause::TextBeforeFrontmatter,
                t!("a blank line stands before the opening `---`"),
                author.before.clone(),
            ),
            (Some(open), _) if is_odd(open) => {
                (Cause::NoFrontmatter, t!("the opening line is not exactly `---`"), open.clone())
            }
            (Some(open), None) => {
                (Cause::UnclosedFrontmatter, t!("the frontmatter has no closing `---`"), open.clone())
            }
            (_, Some(close)) if is_odd(close) => {
                (Cause::UnclosedFrontmatter, t!("the closing line is not exactly `---`"), close.clone())
            }
            (Some(open), Some(close)) => (Cause::NoFrontmatter, t!("the frontmatter is empty"), open.start..close.end),
        };
        Reason::dropped(cause, message, Some(span))
    }

    /// The harness's YAML, which spans `yaml`, ends before the author's does.
    pub fn early_fence(&self, yaml: &Span) -> Option<Reason> {
        let at = yaml.end + self.typed().get(yaml.end..self.author.yaml.end)?.find("---")?;
        Some(Reason::dropped(Cause::EarlyFence, t!("a `---` inside the frontmatter ends it early"), Some(at..at + 3)))
    }

    /// Why the harness's parser gave up on `yaml` in its `line`, counted from 0.
    pub fn bad_yaml(&self, yaml: &Span, line: usize) -> Reason {
        let (author, text) = (&self.author, self.typed());
        let is_odd = |fence: &Span| text[fence.clone()].trim_end() != "---";
        if [&author.open, &author.close].iter().any(|fence| fence.as_ref().is_none_or(is_odd)) {
            return self.no_frontmatter();
        }
        let lines = frontmatter::lines(&self.text, yaml.clone());
        let line = lines.take(line + 1).last().filter(|line| text.get(line.clone()).is_some()).unwrap_or(0..0);
        let reached = || author.fields.iter().rev().filter(|field| field.key_span.start <= line.end);
        let has_mistake = |field: &&Field| field.mistake.is_some();
        if let Some(field) = reached().next().filter(has_mistake) {
            return self.mistake(field);
        }
        let mistaken = reached().find(has_mistake).or_else(|| author.fields.iter().find(has_mistake));
        match (self.early_fence(yaml), mistaken.or_else(|| reached().next())) {
            (Some(reason), _) => reason,
            (None, Some(field)) => self.mistake(field),
            (None, None) => Reason::dropped(Cause::Yaml, t!("the frontmatter is not a YAML map"), Some(line)),
        }
    }

    fn mistake(&self, field: &Field) -> Reason {
        let find = || mistake::find(self.typed(), field.key_span.clone(), field.value_span.clone());
        let mistake = field.mistake.clone().unwrap_or_else(find);
        Reason::dropped(Cause::Yaml, mistake.message(self.typed(), &field.key), Some(mistake.span))
    }

    /// Why the harness, having read `yaml`, holds `value` for `key` and not the text that it wants.
    pub fn not_text(&self, yaml: &Span, key: &str, value: Option<&Value>) -> Reason {
        let cause = if key == "name" { Cause::NameMissing } else { Cause::DescriptionMissing };
        let Some(field) = self.author.meant(key) else {
            return Reason::dropped(cause, t!("the frontmatter has no `{key}`", key), self.author.open.clone());
        };
        let is_blank = value.is_none_or(|value| *value == Value::Null || value.as_str().is_some());
        match (self.early_fence(yaml).filter(|_| yaml.end < field.span().end), value) {
            (Some(reason), _) => reason,
            _ if field.mistake.as_ref().is_some_and(|mistake| mistake.kind != MistakeKind::RepeatedKey) => {
                self.mistake(field)
            }
            (_, None) if field.key != key => {
                let message = t!("`{typed}` is not `{key}`", typed = field.key, key);
                Reason::dropped(cause, message, Some(field.key_span.clone()))
            }
            (_, None) => self.bad_yaml(yaml, 0),
            _ if is_blank && field.comment.is_some() && !field.text.is_empty() => self.comment(field),
            _ if is_blank => Reason::dropped(cause, t!("`{key}` is empty", key), Some(field.span())),
            (_, Some(value)) => self.wrong_type(key, value, Phrase("text")),
        }
    }

    pub fn wrong_type(&self, key: &str, value: &Value, wanted: Phrase) -> Reason {
        let message = t!("`{key}` is {kind}, not {wanted}", key, kind = value.kind(), wanted);
        Reason::dropped(Cause::FieldType, message, self.value_span(key))
    }

    fn comment(&self, field: &Field) -> Reason {
        let lost = quote(&self.typed()[field.comment.clone().unwrap_or_default()]);
        let message = t!("the `#` in the unquoted `{key}` starts a comment, so {lost} is lost", key = field.key, lost);
        Reason::new(Cause::Comment, Outcome::Cut, message, field.comment.clone())
    }

    /// How the words that the harness `read` for `key` differ from those meant, if they do.
    pub fn loss(&self, key: &str, read: &str, trouble: Option<Reason>) -> Option<Reason> {
        let field = self.author.meant(key);
        let meant = field.map_or("", |field| &field.text);
        let same = |a: &str, b: &str| a == b || a.split_whitespace().eq(b.split_whitespace());
        if same(meant, read) && (!read.trim().is_empty() || trouble.is_none()) {
            let is_garbled = !self.is_utf16() && read.contains(char::REPLACEMENT_CHARACTER);
            return Some(Reason { outcome: Outcome::Altered, ..is_garbled.then(|| self.bad_encoding())?? });
        }
        let (mut meant_chars, is_shown) = (meant.chars().filter(|c| !c.is_whitespace()), |c: &char| !c.is_whitespace());
        let is_start = !read.is_empty() && read.chars().filter(is_shown).all(|c| meant_chars.next() == Some(c));
        let reason = match field {
            Some(field) if field.comment.is_some() && same(&field.value.to_js_string(), read) => self.comment(field),
            _ if trouble.is_some() => trouble?,
            Some(field) if field.mistake.is_some() => self.mistake(field),
            Some(field) if field.value.as_str().is_none() => self.wrong_type(key, &field.value, Phrase("text")),
            _ => {
                let message = t!("`{key}` is read as {text}", key, text = quote(read));
                Reason::dropped(Cause::Yaml, message, self.value_span(key))
            }
        };
        Some(Reason { outcome: if is_start { Outcome::Cut } else { Outcome::Altered }, ..reason })
    }
}
