//! A command, a subagent or a skill, as Claude Code knows it.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::Phrase;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum NodeKind {
    Command,
    Subagent,
    Skill,
}

impl NodeKind {
    pub fn label(self) -> Phrase {
        match self {
            Self::Command => Phrase("command"),
            Self::Subagent => Phrase("subagent"),
            Self::Skill => Phrase("skill"),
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
