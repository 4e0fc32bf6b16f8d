//! Replays what the real harnesses sent, as `tests/oracle/record.py` recorded it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use skillpeek_harness::{Caller, Harness, Part, Placement, Settings, subagents};
use skillpeek_source::Folder;

use crate::analyse;

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Once(String),
    Repeated(String, usize),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(Vec<Line>),
    Hex(String),
}

#[derive(Deserialize)]
struct Recording {
    version: String,
    /// The bytes and tokens of each piece of the harness's own prose.
    prose: Vec<[usize; 4]>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    case: String,
    placement: String,
    context_window: Option<u32>,
    #[serde(default)]
    descriptions: bool,
    skill: Option<String>,
    by: Caller,
    #[serde(default)]
    arguments: String,
    sent: Vec<Line>,
    subagents: Option<Vec<Line>>,
}

fn load<T: DeserializeOwned>(name: &str) -> T {
    let path = format!("{}/../../tests/recordings/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn text(lines: &[Line]) -> String {
    let expanded = lines.iter().flat_map(|line| match line {
        Line::Once(line) => vec![line.as_str()],
        Line::Repeated(line, count) => vec![line.as_str(); *count],
    });
    expanded.collect::<Vec<_>>().join("\n")
}

/// Every recorded folder, by the name of its case.
pub fn cases() -> BTreeMap<String, Folder> {
    let bytes = |content: Content| match content {
        Content::Text(lines) => text(&lines).into_bytes(),
        Content::Hex(hex) => {
            (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
        }
    };
    let cases: BTreeMap<String, BTreeMap<String, Content>> = load("cases");
    let folder =
        |files: BTreeMap<_, _>| Folder::new("case", files.into_iter().map(|(path, content)| (path, bytes(content))));
    cases.into_iter().map(|(name, files)| (name, folder(files))).collect()
}

/// The first place at which `parts` do not make up `sent`. What varies matches the shortest text that lets the rest match.
fn difference(parts: &[Part], sent: &str, prose: &[[usize; 4]]) -> Option<String> {
    let mut certain = vec![String::new()];
    for part in parts {
        match part {
            Part::Text(marked) => certain.last_mut()?.push_str(&marked.text),
            Part::Varies { .. } => certain.push(String::new()),
            Part::Prose(piece) => {
                let skillpeek_harness::Size { bytes, o200k, claude, claude_3 } = piece.size;
                let is_estimate = piece.label.to_string().starts_with("The start of");
                if !is_estimate && !prose.contains(&[bytes, o200k, claude, claude_3]) {
                    return Some(format!("{piece:?} is not among the recorded sizes"));
                }
                certain.last_mut()?.push_str(&format!("⟦{bytes} bytes⟧"));
            }
        }
    }
    let (mut rest, last) = (sent, certain.len() - 1);
    for (index, piece) in certain.iter().enumerate() {
        let start = match index {
            0 => Some(0),
            _ if index == last => rest.strip_suffix(piece.as_str()).map(str::len),
            _ => rest.find(piece.as_str()),
        };
        match start.and_then(|start| rest[start..].strip_prefix(piece.as_str())) {
            Some(after) => rest = after,
            None => {
                let lines = piece.split('\n').zip(rest.split('\n').chain([""])).find(|(ours, theirs)| ours != theirs);
                return Some(format!("predicted and recorded: {lines:#?}"));
            }
        }
    }
    (!rest.is_empty()).then(|| format!("not predicted: {rest:?}"))
}

fn replay(harness: Harness) {
    let (cases, recording): (_, Recording) = (cases(), load(harness.id()));
    assert_eq!(harness.profile().version, recording.version);
    let mut differences = Vec::new();
    for run in &recording.runs {
        let placement = match run.placement.as_str() {
            "root" => Placement::Root,
            "project" => Placement::Project,
            _ => Placement::Collection,
        };
        let settings = Settings {
            placement: Some(placement),
            windows: run.context_window.map(|window| (harness, window)).into_iter().collect(),
            codex_descriptions: run.descriptions,
            arguments: run.arguments.clone(),
            ..Settings::default()
        };
        let installation = analyse(&cases[&run.case], &settings);
        let parts = match &run.skill {
            Some(name) => installation
                .activation(harness, installation.skill(&format!("{name}/SKILL.md")).unwrap(), run.by)
                .sent(),
            None => installation.catalog_parts(harness),
        };
        let subagents = run.subagents.iter().map(|sent| (subagents::list_parts(&installation), sent));
        for (parts, sent) in subagents.chain([(parts, &run.sent)]) {
            let difference = difference(&parts, &text(sent), &recording.prose);
            differences.extend(difference.map(|difference| format!("{} by {:?}: {difference:.600}", run.case, run.by)));
        }
    }
    assert!(recording.runs.len() > 20 && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn every_harness_sends_what_was_recorded() {
    std::thread::scope(|scope| {
        for harness in Harness::REAL {
            std::thread::Builder::new().name(harness.id().into()).spawn_scoped(scope, move || replay(harness)).unwrap();
        }
    });
}
