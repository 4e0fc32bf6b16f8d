//! Why a file goes or stays.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Skill,
    Command,
    Subagent,
    /// A manifest, or a file of hooks or servers.
    Plugin,
    NamedByPlugin,
    Config,
    Added,
    Edited,
    /// What the results need to know of the files that stay.
    Note,

    Environment,
    Credentials,
    Ignored,
    Settings,
    Dependency,
    /// A hidden folder at a skill's top that the skill does not name: an editor's, or a version control's.
    ToolFolder,
    LinkToStaying,
    /// It lies beside a `SKILL.md` that has no folder to itself.
    Unreached,
    /// No harness reads it.
    Unread,

    // These stay, but for a line in the note.
    OnlyTokens,
    OnlyPatterns,
    OnlyName,
}

impl Reason {
    pub fn goes(self) -> bool {
        self <= Self::Note
    }

    /// A few words that fit after the name of a file or a folder.
    pub fn label(self) -> &'static str {
        match self {
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Subagent => "subagent",
            Self::Plugin => "plugin",
            Self::NamedByPlugin => "named by the plugin",
            Self::Config => "lint settings",
            Self::Added => "added by you",
            Self::Edited => "edited by you",
            Self::Note => "names and counts for the results",
            Self::Environment => "environment settings",
            Self::Credentials => "keys or credentials",
            Self::Ignored => "ignored by git",
            Self::Settings => "personal settings",
            Self::Dependency => "dependency or cache",
            Self::ToolFolder => "a tool's hidden folder",
            Self::LinkToStaying => "links to what stays",
            Self::Unreached => "not reached from SKILL.md",
            Self::Unread => "no part of a skill",
            Self::OnlyTokens => "only name and token count go",
            Self::OnlyPatterns => "only patterns about skills go",
            Self::OnlyName => "only the name goes",
        }
    }
}
