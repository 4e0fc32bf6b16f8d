//! What a whole catalog costs in each harness, and whether it fits.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Budget, Cause, Harness, Outcome, Reason};
use skillpeek_source::format::{in_words, thousands};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CatalogCost {
    pub harness: Harness,
    pub budget: Option<Budget>,
    pub always_on: Vec<AlwaysOn>,
    pub basis: Basis,
    /// How many of the folder's entries are sent.
    pub listed: usize,
    /// None of them has a description, as in Codex by default.
    pub names_only: bool,
    /// How many the budget cuts short, leaves with a name alone, and leaves out.
    pub losers: [usize; 3],
}

/// One thing that is in every request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlwaysOn {
    pub label: String,
    /// It is a file of the folder, and `label` is its path.
    pub is_file: bool,
    pub tokens: Tokens,
}

impl CatalogCost {
    pub fn total(&self) -> Tokens {
        self.always_on.iter().map(|part| part.tokens).sum()
    }

    pub fn overflows(&self) -> bool {
        self.losers != [0; 3]
    }

    /// Such as `12 lose their descriptions`.
    pub fn summary(&self) -> String {
        const FATES: [[&str; 2]; 3] = [
            ["is cut short", "are cut short"],
            ["loses its description", "lose their descriptions"],
            ["vanishes", "vanish"],
        ];
        let fate = |(&count, words): (&usize, [&str; 2])| {
            (count > 0).then(|| format!("{} {}", thousands(count), words[usize::from(count > 1)]))
        };
        match self.listed {
            _ if self.overflows() => in_words(self.losers.iter().zip(FATES).filter_map(fate)),
            0 => "nothing is listed".into(),
            listed if self.names_only => format!("{} listed, by name only", thousands(listed)),
            listed => format!("{} listed", thousands(listed)),
        }
    }

    /// In the budget's unit: the bundled skills, what fits of the folder's, the room left, and what is over the limit.
    pub fn amounts(&self) -> Option<[usize; 4]> {
        let &Budget { limit, wanted, bundled, .. } = self.budget.as_ref()?;
        let (bundled, fitting) = (bundled.min(limit).min(wanted), wanted.min(limit));
        Some([bundled, fitting - bundled, limit - fitting, wanted - fitting])
    }
}

pub fn catalog_cost(analysis: &Analysis, harness: Harness) -> CatalogCost {
    let (catalog, meter) = (analysis.catalog(harness), analysis.meter(harness));
    let part = |label: &str, is_file, tokens| AlwaysOn { label: label.into(), is_file, tokens };
    let mut always_on = vec![part("Catalog", false, meter.parts(&analysis.catalog_parts(harness)))];
    if harness == Harness::ClaudeCode {
        always_on.push(part("Subagents", false, meter.parts(&analysis.subagent_parts())));
    }
    let files = analysis.instruction_files(harness).into_iter();
    always_on.extend(files.map(|path| part(path, true, analysis.instruction_tokens(harness, path))));
    let count = |outcome| {
        let loses = |reason: &Reason| reason.cause == Cause::Budget && reason.outcome == outcome;
        catalog.verdicts.values().filter(|verdict| verdict.reasons.iter().any(loses)).count()
    };
    CatalogCost {
        harness,
        budget: catalog.budget.clone(),
        always_on,
        basis: meter.basis,
        listed: catalog.entries.len(),
        names_only: catalog.entries.iter().all(|entry| entry.description.is_empty()),
        losers: [Outcome::Cut, Outcome::NameOnly, Outcome::Dropped].map(count),
    }
}
