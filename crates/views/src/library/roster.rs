//! Claude Code's commands and subagents: what each adds to every request, and what it brings when it is used.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding};
use skillpeek_checks::wiring::{Item, Node, NodeKind};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, sorted};
use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::yaml::Value;

use super::Arrangement;

/// A longer value is cut: the file is one click away.
const VALUE_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub shown: Vec<Member>,
    /// How many match the filter.
    pub total: usize,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub node: Node,
    /// The exact entry, or why there is none.
    pub entry: Result<String, String>,
    pub always: Tokens,
    pub when_used: Tokens,
    /// Each key of its frontmatter but those that the entry shows, and the value as meant.
    pub fields: Vec<(String, String)>,
    pub findings: Vec<Finding>,
}

/// The first `most` commands and subagents that `arrangement` admits, by plugin.
pub fn roster(analysis: &Analysis, arrangement: &Arrangement, most: usize) -> Roster {
    let meter = analysis.meter(Harness::ClaudeCode);
    let mut findings = FxHashMap::<String, Vec<Finding>>::default();
    for finding in lint::in_folder(analysis) {
        findings.entry(finding.path.clone()).or_default().push(finding);
    }
    let is_shown = |Item { node, .. }: &&Item| {
        let Some(path) = node.path.as_ref().filter(|_| node.kind != NodeKind::Skill) else { return false };
        arrangement.admits(&[&node.name, path], findings.contains_key(path))
    };
    let key = |item: &&Item| {
        let plugin = item.node.plugin.as_deref().unwrap_or_default();
        [&[u8::from(!item.is_installed)], plugin.as_bytes(), &[0, item.node.kind as u8], item.node.name.as_bytes()]
            .concat()
    };
    let items = sorted(analysis.directory().items.iter().filter(is_shown).collect(), &key);
    let member = |item: &&Item| {
        let path = item.node.path.as_ref()?;
        let entry = entry_of(analysis, item, path);
        let frontmatter = Frontmatter::of(analysis.folder.files.get(path)?);
        let fields = frontmatter.fields.iter().filter(|field| entry.is_err() || field.key != "description");
        let brief = |text: &str| match text.floor_char_boundary(VALUE_BYTES) {
            end if end < text.len() => format!("{}…", &text[..end]),
            _ => text.into(),
        };
        Some(Member {
            node: item.node.clone(),
            always: entry.as_ref().map_or(Some(0), |text| meter.text(text)),
            when_used: crate::library::flow::body_tokens(analysis, &item.node, false)?,
            fields: fields.map(|field| (field.key.clone(), brief(&value(field)))).collect(),
            findings: findings.remove(path).unwrap_or_default(),
            entry,
        })
    };
    Roster { shown: items.iter().take(most).filter_map(member).collect(), total: items.len(), basis: meter.basis }
}

fn entry_of(analysis: &Analysis, item: &Item, path: &str) -> Result<String, String> {
    let catalog = analysis.catalog(Harness::ClaudeCode);
    let verdict = catalog.verdicts.get(path);
    let listed = verdict.and_then(|verdict| Some(&catalog.entries[verdict.entry?].text));
    let why = item.skipped.as_ref().or_else(|| verdict?.reasons.first());
    match listed.or(item.entry.as_ref().map(|entry| &entry.text)) {
        _ if !item.is_installed => {
            Err("it belongs to a project or a plugin that is not installed with this folder".into())
        }
        Some(text) => Ok(text.clone()),
        None => Err(why.map(|reason| reason.message.clone()).unwrap_or_default()),
    }
}

/// A list that takes several lines in the file reads better on one with commas.
fn value(field: &Field) -> String {
    match &field.value {
        Value::List(items) if field.text.starts_with('-') && items.iter().all(|item| item.as_str().is_some()) => {
            items.iter().map(Value::to_js_string).collect::<Vec<_>>().join(", ")
        }
        _ => field.text.clone(),
    }
}
