//! How commands, subagents and skills lead to one another in Claude Code.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;

use super::wire::{EdgeKind, Fault, Wire, wires};
use crate::Analysis;
use crate::registry::Node;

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
