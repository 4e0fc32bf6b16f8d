//! How Claude Code's commands, subagents and skills name and lead to one another.

mod context;
mod directory;
mod graph;
mod mention;

pub use directory::{Directory, Item, short};
pub use graph::{Edge, EdgeKind, Fault, Graph, Node, NodeKind, graph};
pub(crate) use graph::{Wire, fields_with, wires};
