//! How Claude Code's commands, subagents and skills name and lead to one another.
//!
//! `name_use` finds the names in one body, the [`Registry`] says who answers to them, and `wire` whether each link works.

mod context;
mod graph;
mod name_use;
mod wire;

pub use graph::{Edge, Graph, graph};
pub use wire::{EdgeKind, Fault};
pub(crate) use wire::{Wire, fields_with, wires};

pub use crate::registry::{Item, Node, NodeKind, Registry, short_name};
