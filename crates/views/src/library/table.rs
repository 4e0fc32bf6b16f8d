//! Every skill against every harness.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Severity};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, Outcome, Skill, sorted};

use super::arrangement::{Arrangement, Column, Line, lines};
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
    /// How many errors, warnings and hints.
    pub findings: [usize; 3],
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
    let row = |skill: &Skill| {
        let found = linter.skill(skill);
        let count = |severity| found.iter().filter(|finding| finding.severity == severity).count();
        Row {
            skill: skill.clone(),
            cells: Harness::REAL.map(|harness| cell(analysis, harness, skill)),
            levels: levels::levels(analysis, harness, skill, &analysis.tree(skill)),
            findings: [Severity::Error, Severity::Warning, Severity::Hint].map(count),
        }
    };
    let basis = |harness| analysis.meter(harness).basis;
    Table { rows: analysis.skills().iter().map(row).collect(), basis: basis(harness), bases: Harness::REAL.map(basis) }
}

fn cell(analysis: &Analysis, harness: Harness, skill: &Skill) -> Cell {
    let verdict = analysis.catalog(harness).verdicts.get(&skill.path);
    Cell {
        outcome: verdict.map_or(Outcome::NotFound, |verdict| verdict.outcome),
        tokens: levels::entry_tokens(analysis, harness, skill),
        loses: verdict.is_none_or(|verdict| super::budget_rows::loss(verdict).is_some()),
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
        let key = |(_, row): &(usize, &Row)| {
            let group = row.skill.plugin.as_deref().filter(|_| by_plugin).unwrap_or_default();
            let heaviest_first = row.weight(arrangement.sort).into_iter().flat_map(|part| (!part).to_be_bytes());
            heaviest_first.chain(format!("{group}\0{}", row.skill.name).to_lowercase().into_bytes()).collect()
        };
        let mut shown = sorted(self.rows.iter().enumerate().filter(is_shown).collect(), &key);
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
            Column::Outcome(harness) => self.cells.get(harness as usize)?.tokens,
            Column::Always => self.levels.always,
            Column::OnActivation => self.levels.on_activation,
            Column::OnDemand => self.levels.on_demand,
            Column::Name | Column::Findings => Some(0),
        }
    }

    fn is_troubled(&self) -> bool {
        self.findings[..2] != [0, 0] || self.cells.iter().any(|cell| cell.loses)
    }

    fn weight(&self, column: Column) -> [usize; 3] {
        let tokens = self.tokens(column).unwrap_or_default();
        match column {
            Column::Findings => self.findings,
            Column::Outcome(harness) => self
                .cells
                .get(harness as usize)
                .map_or([0; 3], |cell| [cell.loses.into(), cell.outcome as usize, tokens]),
            _ => [0, 0, tokens],
        }
    }
}
