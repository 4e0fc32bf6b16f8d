//! The steps of the story, the kinds of block in it, and what the user can change.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Start,
    Request,
    FirstPick,
    #[default]
    RightPick,
    Reference,
    Script,
    Subagent,
    Turns,
    Compaction,
}

impl Step {
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::Request,
        Self::FirstPick,
        Self::RightPick,
        Self::Reference,
        Self::Script,
        Self::Subagent,
        Self::Turns,
        Self::Compaction,
    ];

    pub fn title(self) -> &'static str {
        ["Start", "Request", "First pick", "Second pick", "Reference", "Script", "Subagent", "Turns", "Compaction"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    System,
    Catalog,
    MoreSkills,
    Instructions,
    Summary,
    Request,
    NearMiss,
    FalseStart,
    Body,
    Reference,
    Output,
    Work,
    Report,
    Turns,
}

/// A size that we cannot know.
pub struct Assumption {
    pub kind: Kind,
    pub label: &'static str,
    pub tokens: usize,
}

/// Round figures for a short coding session. None was measured.
pub const ASSUMPTIONS: [Assumption; 9] = [
    Assumption { kind: Kind::System, label: "System prompt", tokens: 5_000 },
    Assumption { kind: Kind::Request, label: "Request", tokens: 50 },
    Assumption { kind: Kind::NearMiss, label: "A near miss", tokens: 1_800 },
    Assumption { kind: Kind::FalseStart, label: "False start", tokens: 1_500 },
    Assumption { kind: Kind::Output, label: "Script output", tokens: 300 },
    Assumption { kind: Kind::Work, label: "Subagent's work", tokens: 9_000 },
    Assumption { kind: Kind::Report, label: "Report", tokens: 2_500 },
    Assumption { kind: Kind::Turns, label: "Later turns", tokens: 24_000 },
    Assumption { kind: Kind::Summary, label: "Summary", tokens: 1_500 },
];

/// Links and drafts store this, so a field may be added but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenario {
    /// Skills of a typical size, imagined beside the folder's own.
    pub more_skills: usize,
    /// The path of the skill that is picked by mistake, if not the one with the closest description.
    pub near_miss: Option<String>,
    /// The subagent hands its report over as a file, and not as text.
    pub by_file: bool,
    sizes: Vec<(Kind, usize)>,
}

impl Scenario {
    pub const MOST_SKILLS: usize = 500;
    pub const MOST_TOKENS: usize = 1_000_000;

    pub fn size(&self, kind: Kind) -> usize {
        let chosen = self.sizes.iter().find(|(other, _)| *other == kind).map(|(_, tokens)| *tokens);
        chosen.or(Assumption::of(kind).map(|assumed| assumed.tokens)).unwrap_or(0).min(Self::MOST_TOKENS)
    }

    /// `None` goes back to the default.
    pub fn set_size(&mut self, kind: Kind, tokens: Option<usize>) {
        self.sizes.retain(|(other, _)| *other != kind);
        self.sizes.extend(tokens.map(|tokens| (kind, tokens)));
    }
}

impl Assumption {
    pub(super) fn of(kind: Kind) -> Option<&'static Self> {
        ASSUMPTIONS.iter().find(|assumed| assumed.kind == kind)
    }
}
