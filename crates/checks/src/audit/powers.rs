//! What a skill may do: its commands, hooks, tools and scripts.

use skillpeek_harness::{Harness, MarkKind, Settings, Skill};
use skillpeek_source::format::{byte_size, in_words, plural};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{inside, join};
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, Folder};

use super::Sighting;
use crate::Analysis;
use crate::tree::is_script;

/// Where a plugin declares hooks.
const PLUGIN_HOOK_FILES: [&str; 2] = ["hooks/hooks.json", ".claude-plugin/plugin.json"];

/// Asks each harness about the skill installed alone: a name clash or a setting here hides nothing.
pub(super) fn commands(analysis: &Analysis, file: &File) -> Vec<Sighting> {
    const PATH: &str = "SKILL.md";
    let text = file.text().unwrap_or_default();
    if !text.contains("!`") && !text.contains("`!") {
        return Vec::new();
    }
    let folder = Folder { name: "skill".to_owned(), files: [(PATH.to_owned(), file.clone())].into() };
    let settings = Settings::default();
    let alone = Analysis::new(&folder, &settings, analysis.tokenizers);
    let mut runs: Vec<(Span, Harness)> = Vec::new();
    for harness in Harness::REAL {
        let hazards = alone.hazards(harness, PATH).into_iter().filter(|hazard| hazard.kind == MarkKind::WouldRun);
        runs.extend(hazards.map(|hazard| (hazard.source, harness)));
    }
    runs.sort_by_key(|(span, _)| span.start);
    runs.dedup();
    let sighting = |runs: &[(Span, Harness)]| {
        let command = text[runs[0].0.clone()].trim().trim_start_matches(['!', '`']).trim_end_matches('`');
        Sighting::new(runs[0].0.clone(), command, format!("in {}", in_words(runs.iter().map(|run| run.1.title()))))
    };
    runs.chunk_by(|one, other| one.0 == other.0).map(sighting).collect()
}

pub(super) fn hooks(file: &File) -> Vec<Sighting> {
    let (text, frontmatter) = (file.text().unwrap_or_default(), Frontmatter::of(file));
    let Some(field) = frontmatter.field("hooks").filter(|field| !field.value_span.is_empty()) else {
        return Vec::new();
    };
    let found = handlers(&field.value, text, field.span(), "");
    // What is not in the documented form is shown as it was typed.
    if found.is_empty() && !field.text.trim_matches(['{', '}', '[', ']', ' ']).is_empty() {
        return vec![Sighting::new(field.span(), &field.text, "")];
    }
    found
}

/// The files in which the skill's plugin may declare hooks. Installing the plugin brings them too.
pub(super) fn plugin_files<'a>(analysis: &Analysis<'a>, skill: &Skill) -> Vec<(&'a String, &'a File)> {
    let plugins = analysis.contents.plugins.iter().filter(|plugin| inside(&plugin.dir, &skill.path).is_some());
    let paths = plugins.flat_map(|plugin| PLUGIN_HOOK_FILES.map(|path| join(&plugin.dir, path)));
    paths.filter_map(|path| analysis.folder.files.get_key_value(&path)).collect()
}

pub(super) fn plugin_hooks(file: &File) -> Vec<Sighting> {
    let text = file.text().unwrap_or_default();
    let json = serde_json::from_str(text.trim_start_matches('\u{feff}')).map(from_json).unwrap_or_default();
    let origin = ", from the skill's plugin";
    match json.get("hooks") {
        Some(events @ Value::Map(_)) => handlers(events.get("hooks").unwrap_or(events), text, 0..text.len(), origin),
        Some(Value::Text(path)) if !path.ends_with(PLUGIN_HOOK_FILES[0]) => {
            vec![Sighting::new(locate(text, path, &mut (0..text.len())), path, format!("a file of hooks{origin}"))]
        }
        _ => Vec::new(),
    }
}

fn from_json(json: serde_json::Value) -> Value {
    match json {
        serde_json::Value::String(text) => Value::Text(text),
        serde_json::Value::Array(items) => Value::List(items.into_iter().map(from_json).collect()),
        serde_json::Value::Object(pairs) => {
            Value::Map(pairs.into_iter().map(|(key, value)| (key, from_json(value))).collect())
        }
        _ => Value::Null,
    }
}

fn items(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { std::slice::from_ref(value) }
}

/// `{ Event: [{ matcher, hooks: [{ command }] }] }`, where a handler may have a `url` or a `prompt` instead.
fn handlers(events: &Value, text: &str, within: Span, origin: &str) -> Vec<Sighting> {
    let Value::Map(events) = events else { return Vec::new() };
    let mut found = Vec::new();
    for (event, groups) in events {
        let mut rest = within.clone();
        locate(text, event, &mut rest);
        for group in items(groups) {
            let matcher = group.get("matcher").and_then(Value::as_str).filter(|matcher| !matcher.is_empty());
            let note =
                format!("on {event}{}{origin}", matcher.map_or(String::new(), |matcher| format!(" for {matcher}")));
            for handler in items(group.get("hooks").unwrap_or(group)) {
                let action =
                    ["command", "url", "prompt", "tool"].iter().find_map(|key| handler.get(key)).unwrap_or(handler);
                let Some(action) = action.as_str() else { continue };
                let arguments = handler.get("args").map_or(&[][..], items).iter().filter_map(Value::as_str);
                let whole: Vec<&str> = [action].into_iter().chain(arguments).collect();
                found.push(Sighting::new(locate(text, action, &mut rest), whole.join(" "), &note));
            }
        }
    }
    found
}

/// Where `value` was typed near the start of `rest`, which then moves past it. Quoting may leave only a part as it is.
fn locate(text: &str, value: &str, rest: &mut Span) -> Span {
    let part = value.split(['"', '\'', '\\', '\n']).max_by_key(|part| part.len()).unwrap_or(value);
    let near = &text[rest.start..text.floor_char_boundary(rest.end.min(rest.start + 20_000))];
    let found = [value, part]
        .into_iter()
        .find_map(|typed| near.find(typed).map(|at| rest.start + at..rest.start + at + typed.len()));
    let span = found.unwrap_or(rest.start..rest.start);
    rest.start = span.end;
    span
}

/// Commas and spaces part the tools, except between brackets.
pub(super) fn tools(file: &File) -> Vec<Sighting> {
    let (text, frontmatter) = (file.text().unwrap_or_default(), Frontmatter::of(file));
    let Some(field) = frontmatter.field("allowed-tools") else { return Vec::new() };
    let (mut found, mut rest) = (Vec::new(), field.value_span.clone());
    for list in items(&field.value).iter().filter_map(Value::as_str) {
        let mut depth = 0usize;
        let parts = |letter: char| {
            depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
            depth == 0 && (letter == ',' || letter.is_whitespace())
        };
        for tool in list.split(parts).filter(|tool| !tool.is_empty()) {
            let note =
                if matches!(tool, "Bash" | "Bash(*)" | "PowerShell" | "shell") { "any shell command" } else { "" };
            found.push(Sighting::new(locate(text, tool, &mut rest), tool, note));
        }
    }
    found
}

pub(super) fn own_path<'a>(skill: &Skill, path: &'a str) -> &'a str {
    skill.dir.as_ref().and_then(|dir| inside(dir, path)).unwrap_or(path)
}

pub(super) fn script(skill: &Skill, path: &str, file: &File) -> Option<Sighting> {
    let path = Some(own_path(skill, path)).filter(|path| is_script(path, file))?;
    let size =
        file.text().map_or_else(|| byte_size(file.size()).to_string(), |text| plural(text.lines().count(), "line"));
    Some(Sighting::new(0..0, path, size))
}
