//! Who gets what of one harness's catalog.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skillpeek_checks::wiring::{NodeKind, short_name};
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Cause, Harness, Outcome, Settings, Verdict};
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;

use super::Switch;
use super::arrangement::{Arrangement, Line, lines};
use crate::grade::{self, Grade};
use crate::namesakes::qualifiers;

/// The skills, commands and subagents that want a place in every request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BudgetRows {
    /// The longest description first, and subagents last. No switch changes the order, so rows stay put while the catalog refits.
    pub rows: Vec<BudgetRow>,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BudgetRow {
    pub kind: NodeKind,
    pub path: String,
    pub name: String,
    /// What tells it from the others of its name, if there are any.
    pub qualifier: Option<String>,
    pub plugin: Option<String>,
    /// Of the description, as it would be sent if there were room.
    pub characters: usize,
    /// Of the entry, as it is sent.
    pub tokens: Tokens,
    pub grade: Grade,
    pub loss: Option<Loss>,
    /// What becomes of it, in a few words.
    pub status: Sentence,
    pub switch: Switch,
    /// As its files have it.
    pub written: Switch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    ToBudget,
    /// More room would not help.
    Otherwise,
}

impl BudgetRow {
    /// Tries it out as `switch`. Choosing what its files say ends the trial.
    pub fn choose(&self, switch: Switch, settings: &mut Settings) {
        Switch::set(Some(switch).filter(|_| switch != self.written), settings, &self.path);
    }

    /// A subagent cannot be manual-only.
    pub fn allows(&self, switch: Switch) -> bool {
        self.kind != NodeKind::Subagent || switch != Switch::ManualOnly
    }
}

impl BudgetRows {
    pub fn has_plugins(&self) -> bool {
        self.rows.iter().any(|row| row.plugin != self.rows[0].plugin)
    }

    /// Those that more room would help.
    pub fn short_of_room(&self) -> impl Iterator<Item = &BudgetRow> {
        self.rows.iter().filter(|row| row.loss == Some(Loss::ToBudget))
    }

    /// Among the troubled, a row that has been switched stays, so that it can be switched back.
    pub fn arrange(&self, arrangement: &Arrangement) -> Vec<Line> {
        let is_shown = |(_, row): &(usize, &BudgetRow)| {
            let is_troubled = row.grade.falls_short() || row.switch != row.written;
            arrangement.admits(&[&row.name, row.plugin.as_deref().unwrap_or_default()], is_troubled)
        };
        let rows = self.rows.iter().enumerate().filter(is_shown).map(|(index, row)| (index, row.plugin.as_deref()));
        lines(rows.collect(), !arrangement.flat && self.has_plugins())
    }
}

pub fn budget_rows(analysis: &Analysis, harness: Harness) -> BudgetRows {
    let skills = analysis.skills().iter().filter_map(|skill| {
        catalog_row(analysis, harness, NodeKind::Skill, &skill.path, skill.name.clone(), &skill.plugin)
    });
    let commands = analysis.contents.commands.iter().filter_map(|command| {
        catalog_row(analysis, harness, NodeKind::Command, &command.path, format!("/{}", command.name), &command.plugin)
    });
    let mut rows: Vec<BudgetRow> = skills.chain(commands).collect();
    if harness.profile().has_subagents {
        rows.extend(subagent_rows(analysis));
    }
    rows.sort_by_key(|row| (row.kind == NodeKind::Subagent, Reverse(row.characters)));
    let qualifiers = qualifiers(rows.iter().map(|row| (row.name.as_str(), row.plugin.as_deref(), row.path.as_str())));
    rows.iter_mut().zip(qualifiers).for_each(|(row, qualifier)| row.qualifier = qualifier);
    BudgetRows { rows, basis: analysis.meter(harness).basis }
}

fn catalog_row(
    analysis: &Analysis,
    harness: Harness,
    kind: NodeKind,
    path: &str,
    name: String,
    plugin: &Option<String>,
) -> Option<BudgetRow> {
    let catalog = analysis.catalog(harness);
    let verdict = catalog.verdicts.get(path)?;
    let entry = verdict.entry.map(|entry| &catalog.entries[entry]);
    let characters = analysis.description(harness, path).map_or(0, |text| text.chars().count());
    let written = if lint::is_manual_only(analysis, path) { Switch::ManualOnly } else { Switch::On };
    let (grade, switch) =
        (Grade::of(analysis, harness, path), Switch::tried(analysis.settings, path).unwrap_or(written));
    let (outcome, loss) = (grade.outcome, loss(verdict));
    let status = match (loss, outcome, entry) {
        (Some(Loss::ToBudget), Outcome::Cut, Some(entry)) => {
            let kept = entry.description.chars().count();
            t!(characters => "keeps {kept} of {count} character" | "keeps {kept} of {count} characters", kept)
        }
        (Some(Loss::ToBudget), Outcome::NameOnly, _) => t!("loses its description"),
        (Some(Loss::ToBudget), ..) => t!("vanishes from the catalog"),
        _ if loss.is_some() || verdict.has(Cause::SwitchedOff) && verdict.caused_at().is_some() => {
            t!("{outcome}: {reason}", outcome = outcome.label(), reason = verdict.reasons.first()?.message)
        }
        _ if grade.is_still_listed => grade::still_listed(harness),
        _ => outcome.label().fill(),
    };
    let tokens = entry.map_or(Some(0), |entry| analysis.meter(harness).text(&entry.text));
    let (path, plugin) = (path.to_owned(), plugin.clone());
    Some(BudgetRow {
        kind,
        path,
        name,
        qualifier: None,
        plugin,
        characters,
        tokens,
        grade,
        loss,
        status,
        switch,
        written,
    })
}

/// They have a list of their own, which has no limit.
fn subagent_rows(analysis: &Analysis) -> impl Iterator<Item = BudgetRow> {
    analysis.registry().items.iter().filter(|item| item.is_installed).filter_map(|item| {
        let (entry, path) = (item.entry.as_ref()?, item.node.path.clone()?);
        let switch = Switch::tried(analysis.settings, &path).unwrap_or(Switch::On);
        let hidden = Outcome::Hidden.label();
        let (outcome, status, sent) = match (switch, &item.switched_off) {
            (Switch::Off, _) => (Outcome::Hidden, hidden.fill(), ""),
            (_, Some(off)) => (Outcome::Hidden, t!("{outcome}: {reason}", outcome = hidden, reason = off.message), ""),
            _ => (Outcome::Whole, t!("a subagent, outside the limit"), entry.text.as_str()),
        };
        Some(BudgetRow {
            kind: NodeKind::Subagent,
            path,
            name: short_name(&entry.name).into(),
            plugin: item.node.plugin.clone(),
            characters: entry.description.chars().count(),
            tokens: analysis.meter(Harness::ClaudeCode).text(sent),
            qualifier: None,
            grade: Grade::plain(outcome),
            written: Switch::On,
            loss: None,
            status,
            switch,
        })
    })
}

fn loss(verdict: &Verdict) -> Option<Loss> {
    verdict.loss().map(|reason| if reason.cause == Cause::Budget { Loss::ToBudget } else { Loss::Otherwise })
}
