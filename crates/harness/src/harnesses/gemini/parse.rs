//! YAML first; if that gives no text for both fields, a scanner reads them from the lines as typed.

use std::borrow::Cow;

use crate::prelude::*;

/// Alone among the harnesses, it takes a BOM's word for the encoding.
pub fn decoded<'a>(input: &'a Input) -> Input<'a> {
    let text = if input.is_utf16() && input.typed().starts_with('\u{feff}') { input.typed() } else { &input.text };
    Input { file: input.file, text: Cow::Borrowed(text), author: input.author.clone() }
}

pub fn parse(input: &Input, reading: &mut Reading) -> Result<(), Reason> {
    let input = &decoded(input);
    let (span, body) = split(input).ok_or_else(|| input.no_frontmatter())?;
    let text = &input.text[span.clone()];
    let parsed = yaml::parse(text, Dialect::JsYaml4);
    let field = |key| parsed.as_ref().ok()?.get(key).and_then(Value::as_str).map(String::from);
    let mut trouble = None;
    let (name, description) = match field("name").zip(field("description")) {
        Some(both) => both,
        None => {
            let (name, description) = scan(text);
            let name = name.ok_or_else(|| input.not_text(&span, "name", None))?;
            let description = description.ok_or_else(|| input.not_text(&span, "description", None))?;
            trouble = parsed.as_ref().err().map(|error| input.bad_yaml(&span, error.line(text)));
            (name, description)
        }
    };
    if description.trim().is_empty() {
        trouble = Some(input.not_text(&span, "description", Some(&Value::Null)));
    }
    reading.name = Some(name.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"));
    let mut traced = reading.describe(input, &description, trouble);
    let (mut gaps, mut from) = (Vec::new(), 0);
    while let Some(start) = description[from..].find("\n\n\n").map(|at| from + at) {
        from = description.len() - description[start..].trim_start_matches('\n').len();
        gaps.push(Rewrite::new(start..from, "\n\n", MarkKind::Joined, t!("Several blank lines become one.")));
    }
    traced.rewrite(gaps);
    reading.show(traced, &[]);
    reading.ignore_manual_only(input);
    reading.body = body;
    Ok(())
}

/// The YAML, which has at least one line and lacks its last line end, and the trimmed body.
fn split(input: &Input) -> Option<(Span, Span)> {
    let text = &*input.text;
    let start = input.start() + if text[input.start()..].starts_with('\u{feff}') { input.start() } else { 0 };
    let (yaml, body) = input.fenced(start, |line| line.trim_end_matches([' ', '\t']) == "---")?;
    Some((yaml, js::trimmed(text, body..text.len())))
}

/// The last `name` and the last `description`, at any indent and in any case.
fn scan(yaml: &str) -> (Option<String>, Option<String>) {
    let (mut name, mut description) = (None, None);
    let mut lines = yaml.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(value) = value_of(line, "name") {
            name = Some(unquoted(value));
        } else if let Some(first) = value_of(line, "description") {
            let goes_on = |next: &&str| {
                let content = &next[indent(next)..];
                let is_known = value_of(next, "name").or(value_of(next, "description")).is_some();
                let is_key = key_of(next).is_some() && indent(next) <= indent(line);
                !(content.is_empty() || content.starts_with('#') || is_known || is_key)
            };
            let is_header = matches!(first, "|" | ">" | "|+" | "|-" | ">+" | ">-");
            let mut pieces = vec![if is_header { "" } else { first }];
            pieces.extend(std::iter::from_fn(|| lines.next_if(goes_on)).map(js::trim));
            pieces.retain(|piece| !piece.is_empty());
            description = Some(unquoted(&pieces.join(" ")));
        }
    }
    (name, description)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once(':')?.0.trim_matches([' ', '\t']);
    (!key.is_empty() && key.chars().all(|c| js::is_word(c) || c == '-')).then_some(key)
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    key_of(line).filter(|found| found.eq_ignore_ascii_case(key))?;
    Some(js::trim(line.split_once(':')?.1))
}

fn unquoted(value: &str) -> String {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value).into()
}
