//! Whether all that the author wrote stays what it was: each field's value, each comment, and the body.

use std::collections::BTreeSet;
use std::sync::Arc;

use skillpeek_harness::UNNAMED;
use skillpeek_harness::fields::{self, FileRole, Shape};
use skillpeek_harness::known_files;
use skillpeek_source::change::Edit;
use skillpeek_source::frontmatter::{Field, Frontmatter, lines};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::{File, words};

use super::{Doubt, Purpose, Rewrite, readings};
use crate::lint::fixes::{
    FLAG, comment_start, edit, flag, has_lone_returns, is_code_fence, is_indented_field, is_valid_name, label,
    pairs_its_fences, without_margin,
};

/// A Markdown file, as its author meant it.
struct Written<'a> {
    file: &'a File,
    text: &'a str,
    front: Arc<Frontmatter>,
    role: FileRole,
}

impl<'a> Written<'a> {
    fn new(file: &'a File, role: FileRole) -> Self {
        Self { file, text: file.text().unwrap_or_default(), front: Frontmatter::of(file), role }
    }

    /// With as much of what YAML takes for a comment as is plainly part of the sentence.
    fn value_span(&self, field: &Field) -> Span {
        if field.comment.is_none() || field.value_span.is_empty() {
            return field.value_span.clone();
        }
        let (start, end) = (field.value_span.start, field.span().end);
        start..comment_start(&field.key, &self.text[start..end]).map_or(end, |at| start + at)
    }

    /// The key that was meant, and the value without the marks that only spell it.
    fn meaning(&self, field: &'a Field) -> (&'a str, String) {
        let known = fields::meant(self.role, &field.key);
        let value: String =
            self.text[self.value_span(field)].chars().filter(|c| !c.is_whitespace() && !"\"'\\".contains(*c)).collect();
        let value = match (known.map(|known| known.shape), flag(&value)) {
            (Some(Shape::Flag), Some(flag)) => flag.to_string(),
            // What a tool's name in other letters would allow is for the check on permissions.
            (Some(Shape::List), _) => value.to_lowercase(),
            _ => value,
        };
        (known.map_or(field.key.as_str(), |known| known.key), value)
    }

    /// The words between the fields.
    fn comments(&self) -> Vec<&'a str> {
        let (mut at, mut found) = (self.front.yaml.start, Vec::new());
        for field in &self.front.fields {
            found.extend(words::split(self.text.get(at..field.key_span.start).unwrap_or_default()));
            at = self.value_span(field).end;
        }
        found.extend(words::split(self.text.get(at..self.front.yaml.end).unwrap_or_default()));
        found
    }

    fn before(&self) -> &'a str {
        &self.text[self.front.before.clone()]
    }

    fn body(&self) -> &'a str {
        &self.text[self.front.body.clone()]
    }

    /// All that is not frontmatter. The letter case of a link's target is no part of what it says.
    fn prose(&self) -> String {
        let mut text = self.text.to_owned();
        for link in Markdown::of(self.file).links.iter().rev().filter(|link| link.target.start >= self.front.body.start)
        {
            text.replace_range(link.target.clone(), &self.text[link.target.clone()].to_lowercase());
        }
        [self.before(), "\n", &text[self.front.body.start..]].concat()
    }
}

pub(super) fn check_markdown(rewrite: &Rewrite) -> Result<(), Doubt> {
    let as_meant = as_meant(rewrite)?;
    let old = Written::new(as_meant.as_ref().unwrap_or(rewrite.old), rewrite.role);
    let new = Written::new(rewrite.new, rewrite.role);
    if old.front.open.is_none() && new.front.open.is_some() && rewrite.purpose == Purpose::Mend {
        return recovered(&old, &new, rewrite.name);
    }
    let is_closed = |it: &Written| it.front.close.as_ref().is_some_and(|close| it.text[close.clone()].trim() == "---");
    if old.front.open.is_some() && !is_closed(&old) && is_closed(&new) {
        readings::ends_clearly(&new.text[new.front.yaml.clone()], new.body(), new.role)?;
        new.front.fields.iter().try_for_each(|field| readings::holds_one_value(new.text, field, new.role))?;
    }
    same_fields(&old, &new, rewrite)?;
    if old.comments() != new.comments() {
        let commented = old.front.fields.iter().find(|field| old.text[field.span()].contains('#'));
        return Err(commented.map_or(Doubt::Words, |field| Doubt::Hash(field.key.clone())));
    }
    same_prose(&old, &new)
}

/// The old file, if its line ends or an indent hide fields from any reader of YAML.
fn as_meant(rewrite: &Rewrite) -> Result<Option<File>, Doubt> {
    let text = rewrite.old.text().ok_or(Doubt::Words)?;
    if has_lone_returns(text) {
        return Ok(Some(File::new(text.replace('\r', "\n"))));
    }
    if let Some(bare) = without_margin(text).filter(|_| rewrite.new.text().and_then(without_margin).is_none()) {
        return Ok(Some(File::new(bare)));
    }
    let (old, new) = (Frontmatter::of(rewrite.old), Frontmatter::of(rewrite.new));
    let is_plain = |field: &&Field| {
        let value = text[field.key_span.end..field.value_span.end].trim_start_matches([':', ' ']);
        field.mistake.is_some() && !value.starts_with(['|', '>', '"', '\'', '\r', '\n'])
    };
    let further = old.fields.iter().filter(is_plain).flat_map(|field| lines(text, field.span()).skip(1));
    let is_freed = |line: &Span| {
        is_indented_field(&text[line.clone()], rewrite.role)
            && label(&text[line.clone()]).is_some_and(|key| new.field(key).is_some())
    };
    let margins: Vec<Edit> =
        further.filter(is_freed).map(|line| edit(line.start..line.end - text[line].trim_start().len(), "")).collect();
    Ok(rewrite.old.edited(&margins).filter(|_| !margins.is_empty()))
}

fn same_fields(old: &Written, new: &Written, rewrite: &Rewrite) -> Result<(), Doubt> {
    let typed: BTreeSet<&str> = new.front.fields.iter().map(|field| &new.text[field.span()]).collect();
    let [mut was, mut is] =
        [old, new].map(|it| it.front.fields.iter().map(|field| it.meaning(field)).collect::<BTreeSet<_>>());
    if rewrite.purpose != Purpose::Mend {
        [&mut was, &mut is].into_iter().for_each(|fields| fields.retain(|(key, _)| *key != FLAG));
    }
    for field in old.front.fields.iter().filter(|field| !typed.contains(&old.text[field.span()])) {
        let (key, _) = old.meaning(field);
        if key == FLAG && rewrite.purpose == Purpose::StopManualOnly {
            continue;
        }
        if was.range((key, String::new())..).take_while(|(other, _)| *other == key).nth(1).is_some() {
            return Err(Doubt::Twice(key.to_owned()));
        }
        let mended = new.front.field(key).or_else(|| new.front.field(&field.key));
        readings::has_one_reading(old.text, field, mended.ok_or_else(|| Doubt::Field(key.to_owned()))?, old.role)?;
    }
    // The specification says what a missing name is.
    if was.iter().all(|(key, value)| *key != "name" || value.is_empty()) {
        let is_supplied =
            |(key, value): &(&str, String)| *key == "name" && (value.is_empty() || rewrite.name == Some(value));
        [&mut was, &mut is].into_iter().for_each(|fields| fields.retain(|field| !is_supplied(field)));
    }
    let mistakes = |it: &Written| it.front.fields.iter().filter(|field| field.mistake.is_some()).count();
    match was.symmetric_difference(&is).next() {
        Some((key, value)) if value.contains('#') => Err(Doubt::Hash((*key).to_owned())),
        Some((key, _)) => Err(Doubt::Field((*key).to_owned())),
        None if mistakes(new) > mistakes(old) => Err(Doubt::Unproven),
        None => Ok(()),
    }
}

fn same_prose(old: &Written, new: &Written) -> Result<(), Doubt> {
    if (old.before(), old.body()) == (new.before(), new.body()) {
        return Ok(());
    }
    let is_unwrapped = is_code_fence(old.before()) && new.before().is_empty();
    if is_unwrapped && !pairs_its_fences(new.body()) {
        return Err(Doubt::CodeFences);
    } else if !is_unwrapped && old.before() != new.before() {
        old.before().lines().try_for_each(|line| readings::is_no_field(line, old.role))?;
    }
    let said = |it: &Written| -> Vec<String> {
        let prose = it.prose();
        let lines = prose.lines().filter(|line| !(line.trim().is_empty() || is_unwrapped && is_code_fence(line)));
        lines.map(|line| line.trim().to_owned()).collect()
    };
    if said(old) == said(new) { Ok(()) } else { Err(Doubt::Words) }
}

/// Nothing marked the lines as frontmatter, so they must be this skill's by their name, and end where they plainly do.
fn recovered(old: &Written, new: &Written, name: Option<&str>) -> Result<(), Doubt> {
    let taken = old.body().strip_suffix(new.body().trim_start()).ok_or(Doubt::Words)?;
    let yaml = &new.text[new.front.yaml.clone()];
    let [was, is] = [taken, yaml].map(|text| {
        let mut words: Vec<String> = words::split(text).map(str::to_lowercase).collect();
        words.sort_unstable();
        words
    });
    if was != is {
        return Err(Doubt::Words);
    }
    // A pasted skill has no folder to go by.
    let is_own = |field: &Field| name.is_some_and(|name| name == field.text || name == UNNAMED);
    if !new.front.field("name").is_some_and(|field| is_own(field) && is_valid_name(&field.text)) {
        return Err(Doubt::Line(taken.trim().lines().next().unwrap_or_default().to_owned()));
    }
    new.front.fields.iter().try_for_each(|field| readings::holds_one_value(new.text, field, new.role))?;
    readings::ends_clearly(yaml, new.body(), new.role)
}

/// For a skill's companion, the one kind of file other than Markdown that is ever changed unasked.
pub(super) fn check_policy(rewrite: &Rewrite) -> Result<(), Doubt> {
    let is_asked_for = |word: &&str| {
        rewrite.purpose != Purpose::Mend
            && known_files::companions().any(|it| it.table == *word || words::split(it.key).any(|own| own == *word))
    };
    let [was, is] = [rewrite.old, rewrite.new].map(|file| -> Vec<String> {
        let kept = words::split(file.text().unwrap_or_default()).filter(|word| !is_asked_for(word));
        let said = |word: &str| match (flag(word), rewrite.purpose) {
            (Some(flag), Purpose::Mend) => Some(flag.to_string()),
            (Some(_), _) => None,
            (None, _) => Some(word.to_owned()),
        };
        kept.filter_map(said).collect()
    });
    if was == is { Ok(()) } else { Err(Doubt::Words) }
}
