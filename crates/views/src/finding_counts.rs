//! How many findings there are of each severity.

use serde::{Deserialize, Serialize};
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

/// Ordered by the errors first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FindingCounts {
    pub errors: usize,
    pub warnings: usize,
    pub hints: usize,
}

impl FindingCounts {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut counts = Self::default();
        for finding in findings {
            match finding.severity {
                Severity::Error => counts.errors += 1,
                Severity::Warning => counts.warnings += 1,
                Severity::Hint => counts.hints += 1,
            }
        }
        counts
    }

    pub fn get(self, severity: Severity) -> usize {
        match severity {
            Severity::Error => self.errors,
            Severity::Warning => self.warnings,
            Severity::Hint => self.hints,
        }
    }

    /// Such as `2 errors`.
    pub fn label(self, severity: Severity) -> Sentence {
        Self::words(severity, self.get(severity))
    }

    pub fn words(severity: Severity, count: usize) -> Sentence {
        match severity {
            Severity::Error => t!(count => "{count} error" | "{count} errors"),
            Severity::Warning => t!(count => "{count} warning" | "{count} warnings"),
            Severity::Hint => t!(count => "{count} hint" | "{count} hints"),
        }
    }
}
