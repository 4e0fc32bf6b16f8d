//! Claude Code's commands and subagents: what each adds to every request, and what it brings when it is used.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding};
use skillpeek_checks::wiring::{Item, Node, NodeKind};
use skillpeek_harness::Harness;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_source::yaml::Value;

use super::Arrangement;
use super::flow::body_tokens;

/// A longer value is cut: the file is one click away.
const VALUE_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definitions {
    pub shown: Vec<Definition>,
    /// How many match the filter.
    pub total: usize,
    pub basis: Basis,
}

/// A command or a subagent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub node: Node,
    /// The exact entry, or why there is none.
    pub entry: Result<String, Sentence>,
    pub always: Tokens,
    pub when_used: Tokens,
    /// Its frontmatter, but for what the entry shows.
    pub fields: Vec<ShownField>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownField {
    pub key: String,
    /// As it was meant, and cut if it is long.
    pub value: String,
}

/// The first `most` commands and subagents that `arrangement` admits, by plugin.
pub fn definitions(analysis: &Analysis, arrangement: &Arrangement, most: usize) -> Definitions {
    let meter = analysis.meter(Harness::ClaudeCode);
    let mut findings = FxHashMap::<String, Vec<Finding>>::default();
    for finding in lint::in_folder(analysis) {
        findings.entry(finding.path.clone()).or_default().push(finding);
    }
    let is_shown = |Item { node, .. }: &&Item| {
        let Some(path) = node.path.as_ref().filter(|_| node.kind != NodeKind::Skill) else { return false };
        arrangement.admits(&[&node.name, path], findings.contains_key(path))
    };
    let mut items: Vec<&Item> = analysis.registry().items.iter().filter(is_shown).collect();
    items.sort_by_key(|&Item { node, is_installed, .. }| (!is_installed, &node.plugin, node.kind, &node.name));
    let definition = |item: &&Item| {
        let path = item.node.path.as_ref()?;
        let entry = entry_of(analysis, item, path);
        let frontmatter = Frontmatter::of(analysis.folder.files.get(path)?);
        let fields = frontmatter.fields.iter().filter(|field| entry.is_err() || field.key != "description");
        Some(Definition {
            node: item.node.clone(),
            always: entry.as_ref().map_or(Some(0), |text| meter.text(text)),
            when_used: body_tokens(analysis, &item.node, false)?,
            fields: fields.map(shown).collect(),
            findings: findings.remove(path).unwrap_or_default(),
            entry,
        })
    };
    Definitions {
        shown: items.iter().take(most).filter_map(definition).collect(),
        total: items.len(),
        basis: meter.basis,
    }
}

fn entry_of(analysis: &Analysis, item: &Item, path: &str) -> Result<String, Sentence> {
    let catalog = analysis.catalog(Harness::ClaudeCode);
    let verdict = catalog.verdicts.get(path);
    let listed = verdict.and_then(|verdict| Some(&catalog.entries[verdict.entry?].text));
    let why = item.skipped.as_ref().or_else(|| verdict?.reasons.first());
    match listed.or(item.entry.as_ref().map(|entry| &entry.text)) {
        _ if !item.is_installed => {
            Err(t!("it belongs to a project or a plugin that is not installed with this folder"))
        }
        Some(text) => Ok(text.clone()),
        None => Err(why.map(|reason| reason.message.clone()).unwrap_or_default()),
    }
}

fn shown(field: &Field) -> ShownField {
    let mut value = match &field.value {
        // A list that takes several lines in the file reads better on one with commas.
        Value::List(items) if field.text.starts_with('-') && items.iter().all(|item| item.as_str().is_some()) => {
            items.iter().map(Value::to_js_string).collect::<Vec<_>>().join(", ")
        }
        _ => field.text.clone(),
    };
    if value.len() > VALUE_BYTES {
        value.replace_range(value.floor_char_boundary(VALUE_BYTES).., "…");
    }
    ShownField { key: field.key.clone(), value }
}
