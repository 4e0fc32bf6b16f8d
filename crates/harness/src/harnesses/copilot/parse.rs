//! `serde_yaml` with no repair. Any fault in a field that it knows drops the whole skill.

use std::sync::Arc;

use skillpeek_source::frontmatter::{lines, next_line};

use crate::prelude::*;

/// In UTF-16 code units.
const DESCRIPTION_LIMIT: usize = 1_024;
const NAME_LIMIT: usize = 64;

pub fn parse(input: &Input, reading: &mut Reading) -> Result<(), Reason> {
    let (yaml, body) = split(input).ok_or_else(|| input.no_frontmatter())?;
    read(input, reading, yaml, body)?;
    let invalid =
        |fault: NameFault| Reason::dropped(Cause::NameInvalid, fault.of_field.into(), input.value_span("name"));
    reading.name = match reading.fields.get("name") {
        Some(Value::Text(typed)) => Some(name(typed).map_err(invalid)?),
        Some(other) => return Err(input.not_text(&input.author.yaml, "name", Some(other))),
        None => None,
    };
    Ok(())
}

/// A command needs no frontmatter.
pub fn command(file: &File) -> Arc<Reading> {
    fn parse(input: &Input, reading: &mut Reading) -> Result<(), Reason> {
        let (yaml, body) = split(input).unwrap_or((0..0, input.start()..input.text.len()));
        read(input, reading, yaml, body)
    }
    static COMMAND: PerFile<Reading> = PerFile(|file, ()| Reading::of(file, parse));
    COMMAND.of(file)
}

/// The YAML without its last line end, and the body from its first line that is not blank.
fn split(input: &Input) -> Option<(Span, Span)> {
    let text = &*input.text;
    let is_fence = |line: &Span| text[line.clone()].trim_end_matches([' ', '\t']) == "---";
    let mut lines = lines(text, input.start()..text.len());
    let start = next_line(text, lines.next().filter(is_fence)?.end);
    let end = lines.by_ref().take_while(|line| !is_fence(line)).last().map_or(start, |line| line.end);
    let fence = if end == start && text[start..].starts_with("---") { start } else { next_line(text, end) };
    text[fence..].starts_with("---").then_some(())?;
    let body = lines.find(|line| !text[line.clone()].trim().is_empty());
    Some((start..end, body.map_or(text.len(), |line| line.start)..text.len()))
}

fn read(input: &Input, reading: &mut Reading, span: Span, body: Span) -> Result<(), Reason> {
    let text = input.text[span.clone()].replace("\r\n", "\n");
    let fields = yaml::serde::parse(&text).map_err(|error| input.bad_yaml(&span, error.line(&text)))?;
    let traced = match fields.get("description") {
        Some(Value::Text(text)) if js::length(text) > DESCRIPTION_LIMIT => {
            let message =
                t!("the description has {length} characters, over the limit of 1,024", length = js::length(text));
            let excess = js::prefix(text, DESCRIPTION_LIMIT).len()..text.len();
            let over = input.traced_field("description", text).source_of(excess);
            return Err(Reason::dropped(Cause::DescriptionTooLong, message, over));
        }
        Some(Value::Text(text)) => {
            let trouble = text.trim().is_empty().then(|| input.not_text(&span, "description", Some(&Value::Null)));
            reading.describe(input, text, trouble)
        }
        None => {
            let trouble =
                if span.is_empty() { input.no_frontmatter() } else { input.not_text(&span, "description", None) };
            reading.describe(input, &first_lines(&input.text[body.clone()]), Some(trouble))
        }
        other => return Err(input.not_text(&span, "description", other)),
    };
    reading.show(traced, &xml("&apos;"));
    check_types(input, &fields)?;
    let is_manual = fields.get("disable-model-invocation") == Some(&Value::Bool(true));
    reading.manual_only(input, is_manual, t!("it does not read `disable-model-invocation` here"));
    (reading.fields, reading.body) = (fields, body);
    Ok(())
}

fn check_types(input: &Input, fields: &Value) -> Result<(), Reason> {
    let check = |key: &str, wanted: Phrase, fits: fn(&Value) -> bool| {
        fields.get(key).filter(|value| !fits(value)).map_or(Ok(()), |value| Err(input.wrong_type(key, value, wanted)))
    };
    for key in ["disable-model-invocation", "user-invocable"] {
        if let Some(value) = fields.get(key).filter(|value| !matches!(value, Value::Bool(_))) {
            return Err(Reason::not_a_flag(key, value, input.value_span(key)));
        }
    }
    check("argument-hint", Phrase("text"), |value| matches!(value, Value::Text(_) | Value::Null))?;
    check("allowed-tools", Phrase("text or a list of texts"), |value| match value {
        Value::List(tools) => tools.iter().all(|tool| tool.as_str().is_some()),
        _ => value.as_str().is_some(),
    })
}

/// What stands in for a missing description.
fn first_lines(body: &str) -> String {
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    js::prefix(&lines.take(3).collect::<Vec<_>>().join(" "), DESCRIPTION_LIMIT).into()
}

/// What is wrong with a name, said of the `name` field, and of the folder's or file's name that stands in for one.
pub struct NameFault {
    of_field: Phrase,
    pub of_stand_in: Phrase,
}

/// The name in its final form, or what is wrong with it.
pub fn name(typed: &str) -> Result<String, NameFault> {
    let name = typed.trim();
    if name.is_empty() {
        Err(NameFault { of_field: Phrase("the name is empty"), of_stand_in: Phrase("it is empty") })
    } else if js::length(name) > NAME_LIMIT {
        Err(NameFault {
            of_field: Phrase("the name is over 64 characters long"),
            of_stand_in: Phrase("it is over 64 characters long"),
        })
    } else if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        Err(NameFault {
            of_field: Phrase("the name does not start with an ASCII letter or digit"),
            of_stand_in: Phrase("it does not start with an ASCII letter or digit"),
        })
    } else if !name.chars().all(|c| c.is_ascii_alphanumeric() || "_.: -".contains(c)) {
        Err(NameFault {
            of_field: Phrase("the name has other characters than ASCII letters, digits, spaces and `_ . : -`"),
            of_stand_in: Phrase("it has other characters than ASCII letters, digits, spaces and `_ . : -`"),
        })
    } else {
        Ok(name.split_whitespace().collect::<Vec<_>>().join("-"))
    }
}
