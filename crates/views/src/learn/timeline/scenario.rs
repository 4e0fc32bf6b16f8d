//! The steps of the story, the kinds of block in it, and what the user can change.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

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

    pub fn title(self) -> Sentence {
        match self {
            Self::Start => t!("Start"),
            Self::Request => t!("Request"),
            Self::FirstPick => t!("First pick"),
            Self::RightPick => t!("Second pick"),
            Self::Reference => t!("Reference"),
            Self::Script => t!("Script"),
            Self::Subagent => t!("Subagent"),
            Self::Turns => t!("Turns"),
            Self::Compaction => t!("Compaction"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    System,
    Bundled,
    Catalog,
    MoreSkills,
    Subagents,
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
    pub kind: BlockKind,
    pub label: Phrase,
    pub tokens: usize,
}

/// Round figures for a short coding session. None was measured.
pub const ASSUMPTIONS: [Assumption; 9] = [
    Assumption { kind: BlockKind::System, label: Phrase("System prompt"), tokens: 5_000 },
    Assumption { kind: BlockKind::Request, label: Phrase("Request"), tokens: 50 },
    Assumption { kind: BlockKind::NearMiss, label: Phrase("A near miss"), tokens: 1_800 },
    Assumption { kind: BlockKind::FalseStart, label: Phrase("False start"), tokens: 1_500 },
    Assumption { kind: BlockKind::Output, label: Phrase("Script output"), tokens: 300 },
    Assumption { kind: BlockKind::Work, label: Phrase("Subagent's work"), tokens: 9_000 },
    Assumption { kind: BlockKind::Report, label: Phrase("Report"), tokens: 2_500 },
    Assumption { kind: BlockKind::Turns, label: Phrase("Later turns"), tokens: 24_000 },
    Assumption { kind: BlockKind::Summary, label: Phrase("Summary"), tokens: 1_500 },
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
    sizes: Vec<(BlockKind, usize)>,
}

impl Scenario {
    pub const MOST_SKILLS: usize = 500;
    pub const MOST_TOKENS: usize = 1_000_000;

    pub fn size(&self, kind: BlockKind) -> usize {
        let chosen = self.sizes.iter().find(|(other, _)| *other == kind).map(|(_, tokens)| *tokens);
        chosen.or(Assumption::of(kind).map(|assumed| assumed.tokens)).unwrap_or(0).min(Self::MOST_TOKENS)
    }

    /// `None` goes back to the default.
    pub fn set_size(&mut self, kind: BlockKind, tokens: Option<usize>) {
        self.sizes.retain(|(other, _)| *other != kind);
        self.sizes.extend(tokens.map(|tokens| (kind, tokens)));
    }
}

impl Assumption {
    pub(super) fn of(kind: BlockKind) -> Option<&'static Self> {
        ASSUMPTIONS.iter().find(|assumed| assumed.kind == kind)
    }
}
