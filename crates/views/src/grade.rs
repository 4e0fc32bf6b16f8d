//! An outcome held against what the author meant, which decides its colour everywhere.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Cause, Harness, Outcome};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    /// The author's intent holds.
    Good,
    /// It was chosen, or the author can do nothing about it.
    Neutral,
    /// The author can mend it, and the skill arrives all the same.
    Warn,
    Bad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Grade {
    pub tone: Tone,
    pub outcome: Outcome,
    /// It is meant to be manual-only, and the model is offered it.
    pub is_still_listed: bool,
}

impl Grade {
    /// Of the skill or command at `path`.
    pub fn of(analysis: &Analysis, harness: Harness, path: &str) -> Self {
        let Some(verdict) = analysis.catalog(harness).verdicts.get(path) else { return Self::plain(Outcome::NotFound) };
        // Each harness knows only its own way to ask for it.
        let is_asked = |harness: &Harness| {
            let verdict = analysis.catalog(*harness).verdicts.get(path);
            verdict.is_some_and(|it| it.has(Cause::ManualOnly) || it.has(Cause::ManualOnlyIgnored))
        };
        let is_still_listed = verdict.entry.is_some() && Harness::REAL.iter().any(is_asked);
        let tone = match verdict.outcome {
            _ if is_still_listed && harness.profile().manual_only.is_some() => Tone::Warn,
            _ if is_still_listed => Tone::Neutral,
            Outcome::Hidden if verdict.has(Cause::ManualOnly) => Tone::Good,
            Outcome::Whole => Tone::Good,
            _ if verdict.loss().is_none() => Tone::Neutral,
            outcome => Self::plain(outcome).tone,
        };
        Self { tone, outcome: verdict.outcome, is_still_listed }
    }

    /// For something that is meant to be listed whole.
    pub fn plain(outcome: Outcome) -> Self {
        let tone = match outcome {
            Outcome::Whole => Tone::Good,
            Outcome::Altered | Outcome::Cut | Outcome::NameOnly => Tone::Warn,
            Outcome::Hidden | Outcome::Deferred | Outcome::Unknown => Tone::Neutral,
            Outcome::Dropped | Outcome::NotFound => Tone::Bad,
        };
        Self { tone, outcome, is_still_listed: false }
    }

    /// Whether the author has something to mend.
    pub fn falls_short(self) -> bool {
        self.tone >= Tone::Warn
    }

    /// Listed whole, as it is meant to be.
    pub fn is_whole(self) -> bool {
        self == Self::plain(Outcome::Whole)
    }

    pub fn label(self) -> Phrase {
        if self.is_still_listed { Phrase("still listed") } else { self.outcome.label() }
    }
}

/// The outcome of a manual-only skill that `harness` lists, with the reason.
pub(crate) fn still_listed(harness: Harness) -> Sentence {
    match harness.profile().manual_only {
        Some(how) => t!("still listed: {harness} needs {how}", harness, how),
        None => t!("still listed: {harness} has no manual-only", harness),
    }
}
