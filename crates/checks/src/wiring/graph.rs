//! How commands, subagents and skills lead to one another in Claude Code.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_harness::{Cause, Fields, Harness, Placement, Tools, claude_code_fields};
use skillpeek_source::File;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::words::lists;
use skillpeek_source::yaml::Value;

use super::context::NameContext;
use super::directory::short;
use super::mention::{Form, Mention, mentions};
use crate::Analysis;

const MANUAL_ONLY: &str = "disable-model-invocation";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// Skills, commands and subagents, then built-in subagents, then the names that nothing answers to.
    pub nodes: Vec<Node>,
    /// In order of `from`: first what its frontmatter names, then what its body does.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NodeKind {
    Command,
    Subagent,
    Skill,
}

impl NodeKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Subagent => "subagent",
            Self::Skill => "skill",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// As Claude Code has it, with its plugin's.
    pub name: String,
    /// `None` if it is built in or missing.
    pub path: Option<String>,
    pub plugin: Option<String>,
}

impl Node {
    /// Its name, with the `/` of a command.
    pub fn label(&self) -> String {
        [if self.kind == NodeKind::Command { "/" } else { "" }, &self.name].concat()
    }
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
    NotLoaded(String),
    ManualOnly,
    PathScoped,
    NoSkillTool,
    /// It is switched off or made manual-only in [`skillpeek_harness::Settings`].
    TriedOut,
}

impl Fault {
    /// Words that can follow the target's name and a colon.
    pub fn message(&self) -> String {
        match self {
            Self::Missing => "nothing in this folder has that name".into(),
            Self::NotLoaded(reason) => format!("it is not loaded, since {reason}"),
            Self::ManualOnly => "it is manual-only".into(),
            Self::PathScoped => "its `paths` keep it out until a matching file is read".into(),
            Self::NoSkillTool => "this subagent does not have the `Skill` tool".into(),
            Self::TriedOut => "it is switched off or manual-only in the budget".into(),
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

pub fn graph(analysis: &Analysis) -> Graph {
    let items = &analysis.directory().items;
    let mut graph = Graph { nodes: items.iter().map(|item| item.node.clone()).collect(), edges: Vec::new() };
    let mut missing = FxHashMap::<String, usize>::default();
    for from in 0..items.len() {
        for Wire { to, wanted, name, kind, span, fault, .. } in wires(analysis, from, false) {
            let to = to.unwrap_or_else(|| {
                *missing.entry(format!("{} {name}", wanted.label())).or_insert_with(|| {
                    graph.nodes.push(Node { kind: wanted, name, path: None, plugin: None });
                    graph.nodes.len() - 1
                })
            });
            graph.edges.push(Edge { from, to, kind, span, fault });
        }
    }
    graph
}

/// What the directory's item `from` names, each by the strongest way in which it does. With `only_explicit`, nothing
/// is guessed from sentences.
pub(crate) fn wires(analysis: &Analysis, from: usize, only_explicit: bool) -> Vec<Wire> {
    let item = &analysis.directory().items[from];
    let Some(file) = item.node.path.as_ref().and_then(|path| analysis.folder.files.get(path)) else {
        return Vec::new();
    };
    let mut found: Vec<Wire> = fork(analysis, from, file).into_iter().chain(preloads(analysis, from, file)).collect();
    let mut known: FxHashMap<String, usize> =
        found.iter().enumerate().map(|(place, wire)| (identity(wire), place)).collect();
    for wire in mentions(file, only_explicit).iter().filter_map(|mention| mentioned(analysis, from, file, mention)) {
        let place = *known.entry(identity(&wire)).or_insert(found.len());
        let strength = |wire: &Wire| (wire.kind != EdgeKind::Mentions, wire.is_explicit);
        match found.get_mut(place) {
            None => found.push(wire),
            Some(earlier) if strength(&wire) > strength(earlier) => *earlier = wire,
            Some(_) => {}
        }
    }
    found
}

fn identity(wire: &Wire) -> String {
    wire.to.map_or_else(|| format!("?{}", wire.name), |to| to.to_string())
}

/// The fields of an item as Claude Code has them, if its author wrote `key`. Most files are spared the reading.
pub(crate) fn fields_with(analysis: &Analysis, index: usize, key: &str) -> Option<Value> {
    let path = analysis.directory().items[index].node.path.as_ref()?;
    let file = analysis.folder.files.get(path)?;
    Frontmatter::of(file).field(key)?;
    claude_code_fields(file).ok()
}

fn fork(analysis: &Analysis, from: usize, file: &File) -> Option<Wire> {
    let directory = analysis.directory();
    let item = Some(&directory.items[from]).filter(|item| item.node.kind != NodeKind::Subagent)?;
    let name = Fields(&fields_with(analysis, from, "context")?).forks_into()?;
    let frontmatter = Frontmatter::of(file);
    let field = frontmatter.field("agent").or(frontmatter.field("context"))?;
    // Here Claude Code takes only the whole name.
    let is_exact = |&to: &usize| !item.is_installed || directory.items[to].node.name == name;
    let to = directory.find(NodeKind::Subagent, &name, from).filter(is_exact);
    Some(wire(analysis, from, to, NodeKind::Subagent, &name, EdgeKind::Forks, name_in(file, &field.value_span, &name)))
}

fn preloads(analysis: &Analysis, from: usize, file: &File) -> Vec<Wire> {
    let directory = analysis.directory();
    let mut rest = Frontmatter::of(file).field("skills").map(|field| field.value_span.clone()).unwrap_or_default();
    let mut wires = Vec::new();
    for name in directory.items[from].entry.iter().flat_map(|entry| &entry.preloads) {
        let (to, span) = (directory.find(NodeKind::Skill, name, from), name_in(file, &rest, name));
        rest.start = span.end;
        if to.is_some() || !directory.is_foreign(name) {
            wires.push(wire(analysis, from, to, NodeKind::Skill, name, EdgeKind::Preloads, span));
        }
    }
    wires
}

fn mentioned(analysis: &Analysis, from: usize, file: &File, mention: &Mention) -> Option<Wire> {
    let text = file.text()?;
    let (directory, name) = (analysis.directory(), &text[mention.span.clone()]);
    let find = |kind| directory.find(kind, name, from);
    let (wanted, to) = match mention.form {
        Form::AgentCall => (NodeKind::Subagent, directory.find_subagent_type(name, from)),
        Form::Agent => (NodeKind::Subagent, find(NodeKind::Subagent)),
        Form::Bare => (NodeKind::Skill, find(NodeKind::Skill).or_else(|| find(NodeKind::Subagent))),
        Form::Slash => (NodeKind::Command, find(NodeKind::Skill)),
        Form::Skill | Form::SkillCall => (NodeKind::Skill, find(NodeKind::Skill)),
    };
    let is_call = mention.form.is_call();
    let target = to.map(|to| &directory.items[to].node);
    let is_told = || {
        let context = NameContext::of(&mention.span, text, &Markdown::of(file));
        context.says_to_start(is_call) && (is_call || !context.is_aside())
    };
    let is_meant = match to {
        // One plain word beside "agent" or "skill" is too often just a word.
        Some(to) if !is_call && mention.form != Form::Slash && !name.contains(['-', ':']) => {
            to != from && directory.shares_home(from, to) && (directory.items[to].node.path.is_some() || is_told())
        }
        Some(to) => to != from,
        None => mention.sure && may_dangle(analysis, from, name),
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
        is_explicit: mention.is_explicit(),
        ..wire(analysis, from, to, wanted, name, kind, mention.span.clone())
    };
    // "Run /deploy" may be meant for the user, who can start what the model cannot.
    let is_for_user = mention.form == Form::Slash && to.is_some() && wire.fault.is_some();
    Some(if is_for_user { Wire { kind: EdgeKind::Mentions, fault: None, ..wire } } else { wire })
}

/// Whether the folder would hold `name` if it existed. A skill dropped without its project may have unseen siblings.
fn may_dangle(analysis: &Analysis, from: usize, name: &str) -> bool {
    let (directory, node) = (analysis.directory(), &analysis.directory().items[from].node);
    let is_whole = node.kind != NodeKind::Skill || node.plugin.is_some() || analysis.placement() == Placement::Project;
    let mut parts = short(name).split(['-', '_']);
    let is_placeholder = parts.clone().all(|part| lists::NAME_PLACEHOLDERS.has(part))
        || lists::NAME_PLACEHOLDER_OPENINGS.has_any(parts.next())
        || !name.starts_with(char::is_lowercase);
    let is_other_kind =
        [NodeKind::Skill, NodeKind::Subagent].into_iter().any(|kind| directory.find(kind, name, from).is_some());
    is_whole && !is_placeholder && !is_other_kind && !directory.is_foreign(name)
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
    let (source, target) = (&analysis.directory().items[from], &analysis.directory().items[to]);
    let path = target.node.path.as_ref().filter(|_| kind != EdgeKind::Mentions)?;
    if let Some(reason) = target.skipped.as_ref().filter(|_| source.skipped.is_none()) {
        return Some(Fault::NotLoaded(reason.message.to_string()));
    } else if target.node.kind == NodeKind::Subagent {
        return analysis.settings.switched_off.contains(path).then_some(Fault::TriedOut);
    }
    let reasons = analysis.catalog(Harness::ClaudeCode).verdicts.get(path).map_or(&[][..], |verdict| &verdict.reasons);
    if fields_with(analysis, to, MANUAL_ONLY).is_some_and(|fields| Fields(&fields).is_true(MANUAL_ONLY)) {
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
fn name_in(file: &File, within: &Span, name: &str) -> Span {
    const REACH: usize = 1_000;
    let rest = file.text().and_then(|text| text.get(within.clone())).unwrap_or_default();
    let found = rest[..rest.floor_char_boundary(REACH)].find(name);
    found.map_or(within.start..within.start, |at| within.start + at..within.start + at + name.len())
}
