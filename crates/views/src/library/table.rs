//! Every skill against every harness.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, Skill};

use super::arrangement::{Arrangement, Column, Line, lines};
use crate::levels::{self, Levels};
use crate::namesakes::{self, SkillName};
use crate::{FindingCounts, Grade};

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
    /// What tells it from the others of its name, if there are any.
    pub qualifier: Option<String>,
    /// In the order of [`Harness::REAL`].
    pub cells: [Cell; Harness::REAL.len()],
    /// In the harness that the table was made for.
    pub levels: Levels,
    pub findings: FindingCounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub grade: Grade,
    /// Of its entry.
    pub tokens: Tokens,
}

/// The levels are those of `harness`.
pub fn table(analysis: &Analysis, harness: Harness) -> Table {
    let linter = lint::linter(analysis, lint::config(analysis));
    let row = |(skill, SkillName { qualifier, .. }): (&Skill, _)| Row {
        skill: skill.clone(),
        qualifier,
        cells: Harness::REAL.map(|harness| cell(analysis, harness, skill)),
        levels: levels::levels(analysis, harness, skill, &analysis.tree(skill)),
        findings: FindingCounts::of(&linter.skill(skill)),
    };
    let basis = |harness| analysis.meter(harness).basis;
    let rows = analysis.skills().iter().zip(namesakes::of_skills(analysis.skills().iter())).map(row).collect();
    Table { rows, basis: basis(harness), bases: Harness::REAL.map(basis) }
}

fn cell(analysis: &Analysis, harness: Harness, skill: &Skill) -> Cell {
    Cell { grade: Grade::of(analysis, harness, &skill.path), tokens: levels::entry_tokens(analysis, harness, skill) }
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
        self.findings.errors + self.findings.warnings > 0 || self.cells.iter().any(|cell| cell.grade.falls_short())
    }

    /// Greater for a row that is worse or larger in `column`.
    fn weight(&self, column: Column) -> impl Ord + use<> {
        let findings = (column == Column::Findings).then_some(self.findings);
        let cell = if let Column::Outcome(harness) = column { self.cell(harness) } else { None };
        (findings, cell.map(|cell| cell.grade), self.tokens(column).unwrap_or_default())
    }
}
