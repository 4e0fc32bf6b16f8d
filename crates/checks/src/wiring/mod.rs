//! How Claude Code's commands, subagents and skills name and lead to one another.
//!
//! `name_use` finds the names in one body, `context` reads their sentences, the [`Registry`] says who answers to them,
//! and `wire` whether each link works.

mod context;
mod name_use;
mod wire;

pub use wire::{Edge, EdgeKind, Fault, Graph, graph};
pub(crate) use wire::{Wire, fields_with, name_in, wires};

pub use crate::registry::{Item, Node, NodeKind, Registry, short_name};
