//! `gray-matter` over `js-yaml` 3, and OpenCode's repair of values that hold a colon.

use skillpeek_source::js;
use skillpeek_source::lines::Span;
use skillpeek_source::yaml::{self, Dialect, Value};

use crate::Reason;
use crate::reading::{Reading, Source};

pub fn parse(source: &Source, reading: &mut Reading) -> Result<(), Reason> {
    let (span, body) = split(source).ok_or_else(|| source.no_frontmatter())?;
    let text = &source.text[span.clone()];
    let fields = yaml::parse(text, Dialect::JsYaml3).or_else(|error| {
        let (repaired, origins) = repair(source, text).ok_or_else(|| source.bad_yaml(&span, error.line(text)))?;
        let refusal =
            |error: yaml::Error| source.bad_yaml(&span, origins.get(error.line(&repaired)).map_or(0, |line| *line));
        yaml::parse(&repaired, Dialect::JsYaml3).map_err(refusal)
    })?;
    let name = fields.get("name");
    reading.name = Some(name.and_then(Value::as_str).ok_or_else(|| source.not_text(&span, "name", name))?.into());
    match fields.get("description") {
        Some(Value::Text(description)) => {
            let trouble =
                description.trim().is_empty().then(|| source.not_text(&span, "description", Some(&Value::Null)));
            let draft = reading.describe(source, description, trouble.or_else(|| source.early_fence(&span)));
            reading.show(draft, &[]);
        }
        // It loads and can be called, but is not listed.
        None => reading.reasons.push(source.not_text(&span, "description", None)),
        other => return Err(source.not_text(&span, "description", other)),
    }
    reading.ignore_manual_only(source);
    reading.body = body;
    Ok(())
}

/// The YAML and the body. With no closing fence, all of the file is YAML.
fn split(source: &Source) -> Option<(Span, Span)> {
    let text = &*source.text;
    let rest = text[source.start()..].strip_prefix("---").filter(|rest| !rest.starts_with('-'))?;
    let language = rest.lines().next().unwrap_or_default();
    if !matches!(js::trim(language).to_ascii_lowercase().as_str(), "" | "yaml" | "yml") {
        return None;
    }
    let start = text.len() - rest.len() + language.len();
    let Some(end) = text[start..].find("\n---").map(|at| start + at) else {
        return Some((start..text.len(), text.len()..text.len()));
    };
    let body = &text[end + 4..];
    let body = body.strip_prefix('\r').unwrap_or(body);
    Some((start..end, text.len() - body.strip_prefix('\n').unwrap_or(body).len()..text.len()))
}

/// The YAML with each unquoted value that holds a colon made a block, and the line that each new line came from.
fn repair(source: &Source, yaml: &str) -> Option<(String, Vec<usize>)> {
    let is_plainly_fenced = ["---\n", "---\r\n"].iter().any(|fence| source.text.starts_with(fence));
    if !is_plainly_fenced || !source.text.contains("\n---") {
        return None;
    }
    let (mut lines, mut origins) = (Vec::new(), Vec::new());
    for (index, line) in yaml.split('\n').enumerate() {
        let line = line.strip_suffix('\r').unwrap_or(line);
        let pair = line.split_once(':').map(|(key, value)| (key.trim_end_matches(js::is_space), js::trim(value)));
        let is_key = |key: &str| key.starts_with(|c: char| !c.is_ascii_digit()) && key.chars().all(js::is_word);
        match pair.filter(|(key, value)| is_key(key) && value.contains(':') && !value.starts_with(['"', '\''])) {
            Some((key, value)) if !line.contains(js::is_line_end) => {
                lines.extend([format!("{key}: |-"), format!("  {value}")])
            }
            _ => lines.push(line.into()),
        }
        origins.resize(lines.len(), index);
    }
    Some((lines.join("\n"), origins))
}
