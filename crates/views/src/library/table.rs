//! Every skill against every harness.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, Outcome, Skill};

use super::arrangement::{Arrangement, Column, Line, lines};
use crate::FindingCounts;
use crate::levels::{self, Levels};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// In order of path.
    pub rows: Vec<Row>,
    /// Of the levels.
    pub basis: Basis,
    /// Of the cells.
    pub bases: [Basis; Harness::REAL.len()],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub skill: Skill,
    /// In the order of [`Harness::REAL`].
    pub cells: [Cell; Harness::REAL.len()],
    /// In the harness that the table was made for.
    pub levels: Levels,
    pub findings: FindingCounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub outcome: Outcome,
    /// Of its entry.
    pub tokens: Tokens,
    /// The outcome is not what the author asked for. Hiding a manual-only skill is, and so is Codex's names-only mode.
    pub loses: bool,
}

/// The levels are those of `harness`.
pub fn table(analysis: &Analysis, harness: Harness) -> Table {
    let linter = lint::linter(analysis, lint::config(analysis));
    let row = |skill: &Skill| Row {
        skill: skill.clone(),
        cells: Harness::REAL.map(|harness| cell(analysis, harness, skill)),
        levels: levels::levels(analysis, harness, skill, &analysis.tree(skill)),
        findings: FindingCounts::of(&linter.skill(skill)),
    };
    let basis = |harness| analysis.meter(harness).basis;
    Table { rows: analysis.skills().iter().map(row).collect(), basis: basis(harness), bases: Harness::REAL.map(basis) }
}

fn cell(analysis: &Analysis, harness: Harness, skill: &Skill) -> Cell {
    let verdict = analysis.catalog(harness).verdicts.get(&skill.path);
    Cell {
        outcome: verdict.map_or(Outcome::NotFound, |verdict| verdict.outcome),
        tokens: levels::entry_tokens(analysis, harness, skill),
        loses: verdict.is_none_or(|verdict| verdict.loss().is_some()),
    }
}

impl Table {
    pub fn has_plugins(&self) -> bool {
        self.rows.iter().any(|row| row.skill.plugin != self.rows[0].skill.plugin)
    }

    pub fn arrange(&self, arrangement: &Arrangement) -> Vec<Line> {
        let by_plugin = !arrangement.flat && self.has_plugins();
        let is_shown = |(_, row): &(usize, &Row)| {
            let Skill { name, plugin, dir, path } = &row.skill;
            let texts = [name, plugin.as_deref().unwrap_or_default(), dir.as_ref().unwrap_or(path)];
            arrangement.admits(&texts, row.is_troubled())
        };
        let mut shown: Vec<_> = self.rows.iter().enumerate().filter(is_shown).collect();
        shown.sort_by_cached_key(|(_, row)| {
            let plugin = row.skill.plugin.as_deref().filter(|_| by_plugin).unwrap_or_default();
            (Reverse(row.weight(arrangement.sort)), plugin.to_lowercase(), row.skill.name.to_lowercase())
        });
        if arrangement.reversed {
            shown.reverse();
        }
        lines(shown.iter().map(|(index, row)| (*index, row.skill.plugin.as_deref())).collect(), by_plugin)
    }

    /// The sum of one column over some rows.
    pub fn total(&self, rows: &[usize], column: Column) -> Tokens {
        rows.iter().map(|&row| self.rows.get(row)?.tokens(column)).sum()
    }
}

impl Row {
    /// The figure in `column`; 0 in a column that has none.
    pub fn tokens(&self, column: Column) -> Tokens {
        match column {
            Column::Outcome(harness) => self.cell(harness)?.tokens,
            Column::Always => self.levels.always,
            Column::OnActivation => self.levels.on_activation,
            Column::OnDemand => self.levels.on_demand,
            Column::Name | Column::Findings => Some(0),
        }
    }

    fn cell(&self, harness: Harness) -> Option<&Cell> {
        self.cells.get(Harness::REAL.iter().position(|&real| real == harness)?)
    }

    fn is_troubled(&self) -> bool {
        self.findings.errors + self.findings.warnings > 0 || self.cells.iter().any(|cell| cell.loses)
    }

    /// Greater for a row that is worse or larger in `column`.
    fn weight(&self, column: Column) -> impl Ord + use<> {
        let findings = (column == Column::Findings).then_some(self.findings);
        let cell = if let Column::Outcome(harness) = column { self.cell(harness) } else { None };
        (findings, cell.map(|cell| (cell.loses, cell.outcome)), self.tokens(column).unwrap_or_default())
    }
}
