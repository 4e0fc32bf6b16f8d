//! What a whole catalog costs in each harness, and whether it fits.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Budget, Cause, Harness, Outcome, Reason, Session, instructions, subagents};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CatalogCost {
    pub harness: Harness,
    /// Where plugins are judged apart, the fullest, which all of this is about.
    pub plugin: Option<String>,
    pub budget: Option<Budget>,
    pub always_on: Vec<AlwaysOn>,
    /// The part of the catalog that the folder's entries take.
    pub entries: Tokens,
    pub basis: Basis,
    /// How many of the folder's entries are sent.
    pub listed: usize,
    /// None of them has a description, as in Codex by default.
    pub names_only: bool,
    pub overflow: Overflow,
}

/// One thing that is in every request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AlwaysOn {
    pub label: Sentence,
    /// If it is a file of the folder.
    pub path: Option<String>,
    pub tokens: Tokens,
}

/// How many entries suffer for lack of room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overflow {
    pub cut: usize,
    pub name_only: usize,
    pub dropped: usize,
}

/// How a budget is spent, in its own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BudgetShares {
    /// Taken by the harness's own skills.
    pub bundled: usize,
    /// Taken by what fits of the folder's.
    pub own: usize,
    pub free: usize,
    /// Wanted beyond the limit.
    pub over: usize,
}

impl CatalogCost {
    pub fn total(&self) -> Tokens {
        self.always_on.iter().map(|part| part.tokens).sum()
    }

    /// More is wanted than there is room for, whoever loses by that.
    pub fn overflows(&self) -> bool {
        self.shares().is_some_and(|shares| shares.over > 0)
    }

    /// Such as `12 lose their descriptions`.
    pub fn summary(&self) -> Sentence {
        match self.listed {
            _ if self.overflow != Overflow::default() => self.overflow.summary(),
            listed if self.overflows() => {
                t!(listed => "{count} listed, and bundled skills give way" | "{count} listed, and bundled skills give way")
            }
            0 => t!("nothing is listed"),
            listed if self.names_only => t!(listed => "{count} listed, by name only" | "{count} listed, by name only"),
            listed => t!(listed => "{count} listed" | "{count} listed"),
        }
    }

    /// `None` if there is no limit.
    pub fn shares(&self) -> Option<BudgetShares> {
        let &Budget { limit, wanted, bundled, .. } = self.budget.as_ref()?;
        let fitting = wanted.min(limit);
        let bundled = bundled.min(fitting);
        Some(BudgetShares { bundled, own: fitting - bundled, free: limit - fitting, over: wanted - fitting })
    }
}

impl Overflow {
    fn summary(self) -> Sentence {
        let Self { cut, name_only, dropped } = self;
        let clauses = [
            (cut > 0).then(|| t!(cut => "{count} is cut short" | "{count} are cut short")),
            (name_only > 0)
                .then(|| t!(name_only => "{count} loses its description" | "{count} lose their descriptions")),
            (dropped > 0).then(|| t!(dropped => "{count} vanishes" | "{count} vanish")),
        ];
        Sentence::list(clauses.into_iter().flatten())
    }
}

/// By how much the catalog that holds the file at `path`, or else the fullest, is over its limit, if it is.
pub fn excess(analysis: &Analysis, harness: Harness, path: Option<&str>) -> Option<Sentence> {
    let Budget { limit, wanted, unit, .. } = analysis.session(harness, path).catalog.budget.as_ref()?;
    let over = wanted.checked_sub(*limit).filter(|&over| over > 0)?;
    Some(t!("{harness}'s catalog is {over} {unit} over its limit of {limit}.", harness, over, unit, limit))
}

/// Of the folder's entries. Where plugins are judged apart, of the fullest's.
pub(crate) fn entry_tokens(analysis: &Analysis, harness: Harness) -> Tokens {
    let meter = analysis.meter(harness);
    analysis.session(harness, None).catalog.entries.iter().map(|entry| meter.text(&entry.text)).sum()
}

pub fn catalog_cost(analysis: &Analysis, harness: Harness) -> CatalogCost {
    let (Session { plugin, catalog, .. }, meter) = (analysis.session(harness, None), analysis.meter(harness));
    let part = |label, tokens| AlwaysOn { label, path: None, tokens };
    let mut always_on = vec![part(t!("Catalog"), meter.parts(&analysis.catalog_parts(harness)))];
    if harness.profile().has_subagents {
        always_on.push(part(t!("Subagents"), meter.parts(&subagents::list_parts(analysis))));
    }
    always_on.extend(instructions::files(analysis, harness).into_iter().map(|path| AlwaysOn {
        label: Sentence::verbatim(path),
        path: Some(path.into()),
        tokens: instructions::tokens(analysis, harness, path),
    }));
    let count = |outcome| {
        let loses = |reason: &Reason| reason.cause == Cause::Budget && reason.outcome == outcome;
        catalog.verdicts.values().filter(|verdict| verdict.reasons.iter().any(loses)).count()
    };
    CatalogCost {
        harness,
        plugin: plugin.clone(),
        budget: catalog.budget.clone(),
        always_on,
        entries: entry_tokens(analysis, harness),
        basis: meter.basis,
        listed: catalog.entries.len(),
        names_only: catalog.entries.iter().all(|entry| entry.description.is_empty()),
        overflow: Overflow {
            cut: count(Outcome::Cut),
            name_only: count(Outcome::NameOnly),
            dropped: count(Outcome::Dropped),
        },
    }
}
