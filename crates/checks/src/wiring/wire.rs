//! What each command, subagent or skill names, and whether Claude Code can get there.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_harness::{Cause, Fields, Harness, Placement, Tools, claude_code_fields, is_claude_code_command};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::words::lists;
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, t};

use super::context::NameContext;
use super::name_use::{Meaning, NameForm, NameUse, name_uses};
use crate::Analysis;
use crate::registry::{Node, NodeKind, short_name};

const MANUAL_ONLY: &str = "disable-model-invocation";
/// In one file, this many unknown words are compared with every name.
const MOST_GUESSES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EdgeKind {
    /// The body hands a task to a subagent, which has a context window of its own.
    Delegates,
    /// A subagent's `skills` puts the whole body into its window at the start.
    Preloads,
    /// The body asks for a skill or a command, which lands in the same window unless it forks.
    Invokes,
    /// With `context: fork`, the body becomes the task of this subagent.
    Forks,
    /// The body only names it.
    Mentions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    Missing,
    /// With Claude Code's reason.
    NotLoaded(Sentence),
    ManualOnly,
    PathScoped,
    NoSkillTool,
    /// It is switched off or made manual-only in [`skillpeek_harness::Settings`].
    TriedOut,
}

impl Fault {
    /// Words that can follow the target's name and a colon.
    pub fn message(&self) -> Sentence {
        match self {
            Self::Missing => t!("nothing in this folder has that name"),
            Self::NotLoaded(reason) => t!("it is not loaded, since {reason}", reason),
            Self::ManualOnly => t!("it is manual-only"),
            Self::PathScoped => t!("its `paths` keep it out until a matching file is read"),
            Self::NoSkillTool => t!("this subagent does not have the `Skill` tool"),
            Self::TriedOut => t!("it is switched off or manual-only in the budget"),
        }
    }
}

/// One place where a file names another.
pub(crate) struct Wire {
    /// `None` if nothing answers to `name`.
    pub to: Option<usize>,
    pub wanted: NodeKind,
    pub name: String,
    pub kind: EdgeKind,
    pub span: Span,
    pub fault: Option<Fault>,
    /// It is written as a field or a call, not guessed from a sentence.
    pub is_explicit: bool,
}

/// What the registry's item `from` names, each by the strongest way in which it does. With `only_explicit`, nothing
/// is guessed from sentences.
pub(crate) fn wires(analysis: &Analysis, from: usize, only_explicit: bool) -> Vec<Wire> {
    let item = &analysis.registry().items[from];
    let Some(file) = item.node.path.as_ref().and_then(|path| analysis.folder.files.get(path)) else {
        return Vec::new();
    };
    let mut found: Vec<Wire> = fork(analysis, from, file).into_iter().chain(preloads(analysis, from, file)).collect();
    let mut known: FxHashMap<_, _> = found.iter().enumerate().map(|(place, wire)| (target(wire), place)).collect();
    let (uses, mut guesses) = (name_uses(file, only_explicit), 0..MOST_GUESSES);
    let in_body = uses.iter().filter_map(|used| in_body(analysis, from, file, used, &mut guesses));
    for wire in in_body.filter(|wire| wire.is_explicit || !only_explicit) {
        let place = *known.entry(target(&wire)).or_insert(found.len());
        let strength = |wire: &Wire| (wire.kind != EdgeKind::Mentions, wire.is_explicit);
        match found.get_mut(place) {
            None => found.push(wire),
            Some(earlier) if strength(&wire) > strength(earlier) => *earlier = wire,
            Some(_) => {}
        }
    }
    found
}

/// What it leads to, or else the name that nothing answers to.
fn target(wire: &Wire) -> Result<usize, String> {
    wire.to.ok_or_else(|| wire.name.clone())
}

/// The fields of an item as Claude Code has them, if its author wrote `key`. Most files are spared the reading.
pub(crate) fn fields_with(analysis: &Analysis, index: usize, key: &str) -> Option<Value> {
    let path = analysis.registry().items[index].node.path.as_ref()?;
    let file = analysis.folder.files.get(path)?;
    Frontmatter::of(file).field(key)?;
    claude_code_fields(file).ok()
}

fn fork(analysis: &Analysis, from: usize, file: &File) -> Option<Wire> {
    let registry = analysis.registry();
    let item = Some(&registry.items[from]).filter(|item| item.node.kind != NodeKind::Subagent)?;
    let name = Fields(&fields_with(analysis, from, "context")?).forks_into()?;
    let frontmatter = Frontmatter::of(file);
    let field = frontmatter.field("agent").or(frontmatter.field("context"))?;
    // Here Claude Code takes only the whole name.
    let is_exact = |&to: &usize| !item.is_installed || registry.items[to].node.name == name;
    let to = registry.find(NodeKind::Subagent, &name, from).filter(is_exact);
    Some(wire(analysis, from, to, NodeKind::Subagent, &name, EdgeKind::Forks, name_in(file, &field.value_span, &name)))
}

fn preloads(analysis: &Analysis, from: usize, file: &File) -> Vec<Wire> {
    let registry = analysis.registry();
    let mut rest = Frontmatter::of(file).field("skills").map(|field| field.value_span.clone()).unwrap_or_default();
    let mut wires = Vec::new();
    for name in registry.items[from].entry.iter().flat_map(|entry| &entry.preloads) {
        let (to, span) = (registry.find(NodeKind::Skill, name, from), name_in(file, &rest, name));
        rest.start = span.end;
        if to.is_some() || !registry.is_foreign(name) {
            wires.push(wire(analysis, from, to, NodeKind::Skill, name, EdgeKind::Preloads, span));
        }
    }
    wires
}

fn in_body(analysis: &Analysis, from: usize, file: &File, used: &NameUse, guesses: &mut Range<usize>) -> Option<Wire> {
    let text = file.text()?;
    let (registry, name) = (analysis.registry(), &text[used.span.clone()]);
    let find = |kind| registry.find(kind, name, from);
    let (mut wanted, to) = match used.form {
        NameForm::AgentCall => (NodeKind::Subagent, registry.find_subagent_type(name, from)),
        NameForm::Agent => (NodeKind::Subagent, find(NodeKind::Subagent)),
        NameForm::Bare => (NodeKind::Skill, find(NodeKind::Skill).or_else(|| find(NodeKind::Subagent))),
        NameForm::Slash => (NodeKind::Command, find(NodeKind::Skill)),
        NameForm::Skill | NameForm::SkillCall => (NodeKind::Skill, find(NodeKind::Skill)),
    };
    let is_call = used.form.is_call();
    let target = to.map(|to| &registry.items[to].node);
    let is_told = || {
        let context = NameContext::of(&used.span, text, &Markdown::of(file));
        context.says_to_start(is_call) && (is_call || !context.is_aside())
    };
    let is_meant = match to {
        // One plain word beside "agent" or "skill" is too often just a word.
        Some(to) if !is_call && used.form != NameForm::Slash && !name.contains(['-', ':']) => {
            to != from && registry.shares_home(from, to) && (registry.items[to].node.path.is_some() || is_told())
        }
        // `/help` is Claude Code's own, whatever a plugin calls `kit:help`.
        Some(to) if used.form == NameForm::Slash && is_claude_code_command(name) => {
            to != from && registry.items[to].node.name == name
        }
        Some(to) => to != from,
        None if used.meaning == Meaning::Open || !is_unknown(analysis, from, name) => false,
        None if used.meaning == Meaning::Sure && sees_siblings(analysis, from) => true,
        None => {
            guesses.next()?;
            let kinds = if used.form == NameForm::Bare { &[wanted, NodeKind::Subagent][..] } else { &[wanted] };
            let is_own = |meant: usize| meant != from && registry.items[meant].node.path.is_some();
            wanted = *kinds.iter().find(|kind| registry.near_match(**kind, name, from).is_some_and(is_own))?;
            true
        }
    };
    if !is_meant {
        return None;
    }
    let kind = match target.map_or(wanted, |node| node.kind) {
        _ if !is_told() => EdgeKind::Mentions,
        NodeKind::Subagent => EdgeKind::Delegates,
        NodeKind::Skill | NodeKind::Command => EdgeKind::Invokes,
    };
    let wire = Wire {
        is_explicit: used.is_explicit() || to.is_none(),
        ..wire(analysis, from, to, wanted, name, kind, used.span.clone())
    };
    // "Run /deploy" may be meant for the user, who can start what the model cannot.
    let is_for_user = used.form == NameForm::Slash && to.is_some() && wire.fault.is_some();
    Some(if is_for_user { Wire { kind: EdgeKind::Mentions, fault: None, ..wire } } else { wire })
}

/// A skill that is dropped without its project may have siblings that we do not see.
fn sees_siblings(analysis: &Analysis, from: usize) -> bool {
    let node = &analysis.registry().items[from].node;
    node.kind != NodeKind::Skill || node.plugin.is_some() || analysis.placement() == Placement::Project
}

/// Whether `name` is neither made up, nor that of something else here or elsewhere.
fn is_unknown(analysis: &Analysis, from: usize, name: &str) -> bool {
    let registry = analysis.registry();
    let mut parts = short_name(name).split(['-', '_']);
    let is_placeholder = parts.clone().all(|part| lists::NAME_PLACEHOLDERS.has(part))
        || lists::NAME_PLACEHOLDER_OPENINGS.has_any(parts.next())
        || !name.starts_with(char::is_lowercase);
    let is_other_kind =
        [NodeKind::Skill, NodeKind::Subagent].into_iter().any(|kind| registry.find(kind, name, from).is_some());
    !is_placeholder && !is_other_kind && !registry.is_foreign(name)
}

fn wire(
    analysis: &Analysis,
    from: usize,
    to: Option<usize>,
    wanted: NodeKind,
    name: &str,
    kind: EdgeKind,
    span: Span,
) -> Wire {
    let fault = to.map_or(Some(Fault::Missing), |to| fault(analysis, from, to, kind));
    Wire { to, wanted, name: name.into(), kind, span, fault, is_explicit: true }
}

fn fault(analysis: &Analysis, from: usize, to: usize, kind: EdgeKind) -> Option<Fault> {
    let (source, target) = (&analysis.registry().items[from], &analysis.registry().items[to]);
    let path = target.node.path.as_ref().filter(|_| kind != EdgeKind::Mentions)?;
    if let Some(reason) = target.skipped.as_ref().filter(|_| source.skipped.is_none()) {
        return Some(Fault::NotLoaded(reason.message.clone()));
    } else if target.node.kind == NodeKind::Subagent {
        return analysis.settings.switched_off.contains(path).then_some(Fault::TriedOut);
    }
    let reasons = analysis.catalog(Harness::ClaudeCode).verdicts.get(path).map_or(&[][..], |verdict| &verdict.reasons);
    let is_flagged = fields_with(analysis, to, MANUAL_ONLY).is_some_and(|fields| Fields(&fields).is_true(MANUAL_ONLY));
    if is_flagged && !analysis.settings.switched_on.contains(path) {
        Some(Fault::ManualOnly)
    } else if kind == EdgeKind::Preloads && reasons.iter().any(|reason| reason.cause == Cause::PathScoped) {
        Some(Fault::PathScoped)
    } else if kind == EdgeKind::Invokes && source.entry.as_ref().is_some_and(|entry| !has_skill_tool(&entry.tools)) {
        Some(Fault::NoSkillTool)
    } else {
        (analysis.settings.switched_off.contains(path) || analysis.settings.manual_only.contains(path))
            .then_some(Fault::TriedOut)
    }
}

fn has_skill_tool(tools: &Tools) -> bool {
    match tools {
        Tools::AllExcept(denied) => !denied.iter().any(|tool| tool == "Skill"),
        Tools::Only(allowed) => allowed.iter().any(|tool| tool == "Skill" || tool.starts_with("Skill(")),
    }
}

/// Where `name` stands near the start of `within`. If it was typed with escapes, an empty span at that start.
pub(crate) fn name_in(file: &File, within: &Span, name: &str) -> Span {
    const REACH: usize = 1_000;
    let rest = file.text().and_then(|text| text.get(within.clone())).unwrap_or_default();
    let found = rest[..rest.floor_char_boundary(REACH)].find(name);
    found.map_or(within.start..within.start, |at| within.start + at..within.start + at + name.len())
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// Skills, commands and subagents, then built-in subagents, then the names that nothing answers to.
    pub nodes: Vec<Node>,
    /// In order of `from`: first what its frontmatter names, then what its body does.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    /// The name, in the file of `from`.
    pub span: Span,
    /// Why it does not work.
    pub fault: Option<Fault>,
}

pub fn graph(analysis: &Analysis) -> Graph {
    let items = &analysis.registry().items;
    let mut graph = Graph { nodes: items.iter().map(|item| item.node.clone()).collect(), edges: Vec::new() };
    let mut missing = FxHashMap::default();
    for from in 0..items.len() {
        for Wire { to, wanted, name, kind, span, fault, .. } in wires(analysis, from, false) {
            let to = to.unwrap_or_else(|| {
                *missing.entry((wanted, name.clone())).or_insert_with(|| {
                    graph.nodes.push(Node { kind: wanted, name, path: None, plugin: None });
                    graph.nodes.len() - 1
                })
            });
            graph.edges.push(Edge { from, to, kind, span, fault });
        }
    }
    graph
}
