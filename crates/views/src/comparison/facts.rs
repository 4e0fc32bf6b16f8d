//! What a comparison finds. The command line prints most of it as JSON, so a field may be added but never renamed.

use serde::Serialize;
use skillpeek_checks::audit::{Fact, Section};
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_checks::routing::Rewording;
use skillpeek_harness::meter::Basis;
use skillpeek_harness::{Cause, Harness, Outcome};
use skillpeek_source::sentence::Sentence;

use crate::levels::Levels;

/// Keys are masked in all of it.
#[derive(Debug)]
pub struct Comparison {
    /// In order of path, with the commands and subagents among them. One for which nothing changed is left out.
    pub skills: Vec<SkillChange>,
    /// Only the new ones, the most severe first, and without their fixes.
    pub findings: Vec<Finding>,
    /// How many errors and warnings are gone, and how many were there before and still are.
    pub mended: usize,
    pub remaining: usize,
    /// What the audit lists and did not, and the reverse.
    pub runs: Vec<Run>,
    pub stopped: Vec<Run>,
    /// The two sides are not checked alike, so findings may come and go with no edit to a skill.
    pub has_new_config: bool,
    /// The names of the skills that are still there, and are now excluded or passed over.
    pub unchecked: Vec<String>,
    pub set_up: Sentence,
    /// Only if the old folder was taken for something else.
    pub old_set_up: Option<Sentence>,
}

impl Comparison {
    /// There is a new error, or a verdict or a trigger test got worse.
    pub fn is_worse(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
            || self.skills.iter().any(|skill| skill.arrives_worse() || skill.tests_worse())
    }
}

#[derive(Debug, Serialize)]
pub struct SkillChange {
    /// Its main file, or where that was if it is removed.
    pub path: String,
    pub name: String,
    pub change: Change,
    /// Its old path, if it moved.
    pub from: Option<String>,
    /// Those of its own that were added, edited or removed, from its folder.
    pub files: Vec<String>,
    pub verdicts: Vec<VerdictChange>,
    pub entries: Vec<EntryChange>,
    /// What the author's description no longer says, if that changed.
    pub description: Option<Rewording>,
    pub tokens: Vec<TokenChange>,
    pub tests: Vec<TestChange>,
    /// Why its tests, which could be read or were not there, cannot be read now.
    pub tests_fault: Option<Sentence>,
}

impl SkillChange {
    pub fn arrives_worse(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.trend == Trend::Worse)
    }

    pub fn tests_worse(&self) -> bool {
        self.tests_fault.is_some() || self.tests.iter().any(|test| test.trend == Trend::Worse)
    }

    pub fn is_gutted(&self) -> bool {
        self.description.as_ref().is_some_and(|description| description.is_gutted)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Added,
    Removed,
    /// It may have been edited too.
    Moved,
    Changed,
    /// Its files are the same, and a change elsewhere reaches it.
    Affected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trend {
    Worse,
    Better,
    /// As its author chose, or with nothing to measure it against.
    Neutral,
}

#[derive(Debug, Serialize)]
pub struct VerdictChange {
    pub harness: Harness,
    pub before: Option<Outcome>,
    pub after: Outcome,
    pub trend: Trend,
    /// Why it is not listed whole.
    pub reason: Option<Sentence>,
    #[serde(skip)]
    pub cause: Option<Cause>,
}

#[derive(Debug, Serialize)]
pub struct EntryChange {
    pub harness: Harness,
    pub before: Option<String>,
    pub after: Option<String>,
    /// More than its location differs.
    #[serde(skip)]
    pub is_reworded: bool,
}

#[derive(Debug, Serialize)]
pub struct TokenChange {
    pub harness: Harness,
    pub before: Option<Levels>,
    pub after: Option<Levels>,
    #[serde(flatten)]
    pub basis: Basis,
}

/// A request that is new, is gone, or goes another way.
#[derive(Debug, Serialize)]
pub struct TestChange {
    pub query: String,
    pub should_trigger: bool,
    /// Whether it went as expected in the old catalog, even if it is new. `None` for a new skill.
    pub passed_before: Option<bool>,
    /// `None` if it was taken out.
    pub passed: Option<bool>,
    pub trend: Trend,
    /// Why it goes as it now does.
    pub why: Option<Sentence>,
}

/// A fact of the audit.
#[derive(Debug)]
pub struct Run {
    /// The main file of the skill that it lies in.
    pub skill: Option<String>,
    pub section: Section,
    pub fact: Fact,
}
