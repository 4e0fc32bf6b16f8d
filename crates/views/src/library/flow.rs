//! The graph laid out for reading: one tree for each starting point, with a box round each context window.
//!
//! A node stands in every flow that reaches it, so no lines cross and a marketplace reads as easily as a project.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::wiring::{Edge, EdgeKind, Fault, Graph, Node, NodeKind};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Caller, Harness, subagents};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::Arrangement;

/// What lies further from the start than this begins a flow of its own.
const DEPTH: usize = 3;
/// So does what would take a flow past this many nodes.
const MOST_NODES: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flows {
    /// The start of each.
    pub shown: Vec<FlowNode>,
    /// How many match the filter.
    pub total: usize,
    /// The skills, commands and subagents that name no other and that none names, as far as they match the filter.
    pub unconnected: Vec<Node>,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowNode {
    pub node: Node,
    /// Its name, without the plugin's where that is the flow's own, and with the `/` of a command.
    pub label: String,
    /// What leads to it. `None` at the start.
    pub edge: Option<FlowEdge>,
    /// Of the text that it brings into the window. `None` if it brings none of the folder's.
    pub tokens: Option<Tokens>,
    /// It and the nodes below it are in a new context window, from which only an answer comes back.
    pub opens_window: bool,
    pub children: Vec<FlowNode>,
    /// What it only names.
    pub mentions: Vec<FlowNode>,
    /// The edges from it that are not drawn here.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlowEdge {
    pub kind: EdgeKind,
    /// Such as `preloads`.
    pub label: Sentence,
    /// Where it is written.
    pub path: String,
    pub span: Span,
    pub fault: Option<Fault>,
}

/// The first `most` flows that lead to something that `arrangement` admits: by plugin, commands first.
pub fn flows(analysis: &Analysis, arrangement: &Arrangement, most: usize) -> Flows {
    let mut graph = skillpeek_checks::wiring::graph(analysis);
    graph.edges.retain(|edge| !arrangement.calls_only || edge.kind != EdgeKind::Mentions);
    let layout = Layout { analysis, graph: &graph };
    let wanted = layout.leading_to(arrangement);
    let starts: Vec<usize> = layout.starts().into_iter().filter(|&start| wanted[start]).collect();
    let mut is_lone: Vec<bool> = graph.nodes.iter().map(|node| node.path.is_some()).collect();
    graph.edges.iter().for_each(|edge| (is_lone[edge.from], is_lone[edge.to]) = (false, false));
    let flow = |&start: &usize| layout.subtree(start, None, start, &layout.unfolded(start));
    Flows {
        shown: starts.iter().take(most).map(flow).collect(),
        total: starts.len(),
        basis: analysis.meter(Harness::ClaudeCode).basis,
        unconnected: (0..is_lone.len())
            .filter(|&at| is_lone[at] && wanted[at])
            .map(|at| graph.nodes[at].clone())
            .collect(),
    }
}

/// What a skill, a command or a subagent brings into Claude Code's context when it is used.
pub(super) fn body_tokens(analysis: &Analysis, node: &Node, is_preloaded: bool) -> Option<Tokens> {
    let (path, harness) = (node.path.as_ref()?, Harness::ClaudeCode);
    let (meter, file) = (analysis.meter(harness), analysis.folder.files.get(path)?);
    let sent = |by| match analysis.skill(path) {
        Some(skill) if is_preloaded => subagents::preloaded(analysis, skill),
        _ if node.kind == NodeKind::Subagent => None,
        _ => Some(analysis.activation_with(harness, path, by, "")).filter(|sent| !sent.refused).map(|sent| sent.parts),
    };
    let body = || meter.text(&file.text().unwrap_or_default()[Markdown::of(file).start..]);
    Some(sent(Caller::Model).or_else(|| sent(Caller::User)).map_or_else(body, |parts| meter.parts(&parts)))
}

struct Layout<'a> {
    analysis: &'a Analysis<'a>,
    graph: &'a Graph,
}

impl Layout<'_> {
    fn edges(&self, from: usize) -> &[Edge] {
        let edges = &self.graph.edges;
        &edges[edges.partition_point(|edge| edge.from < from)..edges.partition_point(|edge| edge.from <= from)]
    }

    /// Every command that leads anywhere, and as few other nodes as it takes for each edge to be drawn.
    fn starts(&self) -> Vec<usize> {
        let nodes = &self.graph.nodes;
        let mut is_called = vec![false; nodes.len()];
        self.graph.edges.iter().filter(|edge| unfolds(edge)).for_each(|edge| is_called[edge.to] = true);
        let (mut starts, mut is_drawn) = (Vec::new(), vec![false; nodes.len()]);
        let passes: [&dyn Fn(usize) -> bool; 3] =
            [&|node| nodes[node].kind == NodeKind::Command, &|node| !is_called[node], &|_| true];
        for (pass, may_start) in passes.into_iter().enumerate() {
            for start in (0..nodes.len()).filter(|&node| may_start(node) && !self.edges(node).is_empty()) {
                if pass > 0 && is_drawn[start] {
                    continue;
                }
                is_drawn[start] = true;
                // A preloaded skill is drawn without its fork, which still needs a place.
                let whole = self
                    .unfolded(start)
                    .into_iter()
                    .filter(|edge| edge.kind != EdgeKind::Preloads || !self.forks(edge.to));
                whole.for_each(|edge| is_drawn[edge.to] = true);
                starts.push(start);
            }
        }
        starts.sort_by_cached_key(|&start| {
            let Node { kind, name, plugin, .. } = &nodes[start];
            let only_mentions = self.edges(start).iter().all(|edge| edge.kind == EdgeKind::Mentions);
            let is_elsewhere = !self.analysis.registry().items[start].is_installed;
            (plugin, is_elsewhere, only_mentions, kind, name)
        });
        starts
    }

    /// For each node, whether `arrangement` admits it or something that its flow shows.
    fn leading_to(&self, arrangement: &Arrangement) -> Vec<bool> {
        let admits = |(index, node): (usize, &Node)| {
            let is_troubled = self.edges(index).iter().any(|edge| edge.fault.is_some());
            arrangement.admits(&[&node.name, node.plugin.as_deref().unwrap_or_default()], is_troubled)
        };
        let matching: Vec<bool> = self.graph.nodes.iter().enumerate().map(admits).collect();
        let mut wanted = matching.clone();
        for _ in 0..DEPTH {
            let before = wanted.clone();
            for edge in &self.graph.edges {
                wanted[edge.from] |= matching[edge.to] || (before[edge.to] && self.continues(edge));
            }
        }
        wanted
    }

    /// A command has a flow of its own, so it is not unfolded in another's.
    fn continues(&self, edge: &Edge) -> bool {
        unfolds(edge) && self.graph.nodes[edge.to].kind != NodeKind::Command
    }

    fn forks(&self, node: usize) -> bool {
        self.edges(node).first().is_some_and(|edge| edge.kind == EdgeKind::Forks)
    }

    /// The edges beyond which the flow from `start` goes on. Each node is unfolded once, as near the start as it can be.
    fn unfolded(&self, start: usize) -> Vec<&Edge> {
        let (mut unfolded, mut seen) = (Vec::new(), FxHashSet::from_iter([start]));
        let (mut level, mut size) = (vec![start], self.edges(start).len());
        for _ in 1..DEPTH {
            for edge in std::mem::take(&mut level).into_iter().flat_map(|node| self.edges(node)) {
                let more = self.edges(edge.to).len();
                if more > 0 && size + more <= MOST_NODES && self.continues(edge) && seen.insert(edge.to) {
                    size += more;
                    unfolded.push(edge);
                    level.push(edge.to);
                }
            }
        }
        unfolded
    }

    fn subtree(&self, node: usize, by: Option<&Edge>, start: usize, unfolded: &[&Edge]) -> FlowNode {
        let edges = self.edges(node);
        let mut drawn = FlowNode { left_out: edges.len().saturating_sub(MOST_NODES), ..self.leaf(node, by, start) };
        // A preloaded skill is plain text in its subagent's window, whatever its `context` says.
        let is_preloaded = by.is_some_and(|edge| edge.kind == EdgeKind::Preloads);
        for edge in edges.iter().take(MOST_NODES).filter(|edge| !(is_preloaded && edge.kind == EdgeKind::Forks)) {
            match edge.kind {
                EdgeKind::Mentions => drawn.mentions.push(self.leaf(edge.to, Some(edge), start)),
                _ if unfolded.contains(&edge) => {
                    drawn.children.push(self.subtree(edge.to, Some(edge), start, unfolded))
                }
                _ => drawn.children.push(self.leaf(edge.to, Some(edge), start)),
            }
        }
        drawn
    }

    fn leaf(&self, index: usize, by: Option<&Edge>, start: usize) -> FlowNode {
        let (nodes, edges) = (&self.graph.nodes, self.edges(index));
        let (node, kind, arrives) = (&nodes[index], by.map(|edge| edge.kind), by.is_none_or(unfolds));
        let is_called = arrives && matches!(kind, None | Some(EdgeKind::Invokes | EdgeKind::Delegates));
        let forks = is_called && self.forks(index);
        let edge = by.map(|edge| FlowEdge {
            kind: edge.kind,
            label: match edge.kind {
                EdgeKind::Invokes if forks => t!("forks"),
                EdgeKind::Invokes => t!("invokes"),
                EdgeKind::Delegates => t!("delegates"),
                EdgeKind::Preloads => t!("preloads"),
                EdgeKind::Forks => t!("runs as"),
                EdgeKind::Mentions => t!("mentions"),
            },
            path: nodes[edge.from].path.clone().unwrap_or_default(),
            span: edge.span.clone(),
            fault: edge.fault.clone(),
        });
        let own = nodes[start].plugin.as_ref().and_then(|plugin| node.name.strip_prefix(plugin)?.strip_prefix(':'));
        FlowNode {
            node: node.clone(),
            label: Node { name: own.unwrap_or(&node.name).into(), ..node.clone() }.label(),
            edge,
            tokens: arrives.then(|| body_tokens(self.analysis, node, kind == Some(EdgeKind::Preloads))).flatten(),
            opens_window: forks || (is_called && node.kind == NodeKind::Subagent),
            children: Vec::new(),
            mentions: Vec::new(),
            left_out: if arrives { edges.len() } else { 0 },
        }
    }
}

/// Whether the edge brings its target's text into a context.
fn unfolds(edge: &Edge) -> bool {
    edge.kind != EdgeKind::Mentions && edge.fault.is_none()
}
