//! The frontmatter, read straight into a struct.

use serde::Deserialize;
use skillpeek_source::yaml::serde::read;

use crate::prelude::*;

/// Both in characters.
pub const NAME_LIMIT: usize = 64;
const DESCRIPTION_LIMIT: usize = 1_024;

#[derive(Deserialize)]
struct Fields {
    name: Option<String>,
    description: Option<String>,
    #[serde(default, rename = "metadata")]
    _metadata: Metadata,
}

#[derive(Default, Deserialize)]
struct Metadata {
    #[serde(rename = "short-description")]
    _short_description: Option<String>,
}

pub fn parse(input: &Input, reading: &mut Reading) -> Result<(), Reason> {
    input.is_plain_utf8()?;
    let span = split(input).ok_or_else(|| input.no_frontmatter())?;
    let text = input.text[span.clone()].replace("\r\n", "\n");
    let fields: Fields = read(&text).or_else(|_| {
        let repaired = repair(&text);
        read(&repaired).map_err(|error| refusal(input, &span, &repaired, error))
    })?;
    let name = fields.name.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > NAME_LIMIT {
        let message = t!("the name is over 64 characters long");
        return Err(Reason::dropped(Cause::NameInvalid, message, input.value_span("name")));
    }
    reading.name = (!name.is_empty()).then_some(name);
    let Some(description) = fields.description.as_deref().map(str::trim).filter(|text| !text.is_empty()) else {
        return Err(input.not_text(&span, "description", input.author.field("description").map(|_| &Value::Null)));
    };
    let mut traced = reading.describe(input, description, input.early_fence(&span));
    traced.rewrite(joins(description));
    if traced.text().chars().count() > DESCRIPTION_LIMIT {
        let at = traced.text().char_indices().nth(DESCRIPTION_LIMIT - 3).map_or(0, |(at, _)| at);
        reading.cap(&mut traced, at, "...", DESCRIPTION_LIMIT);
    }
    reading.show(traced, &[]);
    let why_not = t!(
        "it ignores `disable-model-invocation`, and wants `allow_implicit_invocation: false` in `agents/openai.yaml`"
    );
    reading.manual_only(input, false, why_not);
    Ok(())
}

/// The lines up to the next that trims to `---`, even one inside a block.
fn split(input: &Input) -> Option<Span> {
    let is_fence = |line: &str| line.trim() == "---";
    let (yaml, _) = input.fenced(0, is_fence)?;
    (!input.text[yaml.clone()].lines().next().is_some_and(is_fence)).then_some(yaml)
}

/// Tells a field of the wrong shape from bad syntax.
fn refusal(input: &Input, span: &Span, text: &str, error: yaml::Error) -> Reason {
    let fields = yaml::serde::parse(text).unwrap_or_default();
    let is_nested = |value: &&Value| matches!(value, Value::List(_) | Value::Map(_));
    for key in ["name", "description"] {
        if let Some(value) = fields.get(key).filter(is_nested) {
            return input.not_text(span, key, Some(value));
        }
    }
    match fields.get("metadata") {
        Some(map @ Value::Map(_)) if map.get("short-description").filter(is_nested).is_some() => {
            let message = t!("`metadata.short-description` is not text");
            Reason::dropped(Cause::FieldType, message, input.value_span("metadata"))
        }
        Some(Value::Map(_)) | None => input.bad_yaml(span, error.line(text)),
        Some(other) => input.wrong_type("metadata", other, Phrase("a map")),
    }
}

/// Single-quotes each value that holds a colon and a space, or starts like a list or a map and is none.
fn repair(yaml: &str) -> String {
    let mut block_indent = None;
    let mut repair_line = |line: &str| {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if block_indent.is_some_and(|block| line.trim().is_empty() || indent > block) {
            return None;
        }
        block_indent = None;
        let (key, rest) = line.split_once(':')?;
        if key.trim().is_empty() || rest.starts_with(|c: char| !c.is_whitespace()) {
            return None;
        }
        let typed = rest.trim_start();
        let starts_comment = |&(at, _): &(usize, &str)| at == 0 || typed[..at].ends_with(char::is_whitespace);
        let value = typed[..typed.match_indices('#').find(starts_comment).map_or(typed.len(), |(at, _)| at)].trim_end();
        if value.starts_with(['|', '>']) {
            block_indent = Some(indent);
        }
        let has_colon = value.match_indices(':').any(|(at, _)| value[at + 1..].starts_with(char::is_whitespace));
        let is_broken = || value.starts_with(['[', '{', '@', '`']) && yaml::serde::parse(value).is_err();
        let needs_quotes = !value.starts_with(['|', '>', '"', '\'']) && (has_colon || is_broken());
        let (gap, comment) = (&rest[..rest.len() - typed.len()], &typed[value.len()..]);
        needs_quotes.then(|| format!("{key}:{gap}'{}'{comment}", value.replace('\'', "''")))
    };
    yaml.split('\n').map(|line| repair_line(line).unwrap_or_else(|| line.into())).collect::<Vec<_>>().join("\n")
}

/// Each run of white space becomes one space.
fn joins(text: &str) -> Vec<Rewrite> {
    let (mut joins, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(char::is_whitespace).map(|found| at + found) {
        at = text.len() - text[start..].trim_start().len();
        if &text[start..at] != " " {
            let reason = t!("Line ends and runs of white space become one space.");
            joins.push(Rewrite::new(start..at, " ", MarkKind::Joined, reason));
        }
    }
    joins
}
