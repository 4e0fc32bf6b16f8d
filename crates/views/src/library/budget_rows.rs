//! Who gets what of one harness's catalog.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::wiring::{NodeKind, short};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Cause, Harness, Outcome, Verdict, sorted};
use skillpeek_source::format::{plural, thousands};

use super::Choice;
use super::arrangement::{Arrangement, Line, lines};

/// The skills, commands and subagents that want a place in every request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BudgetRows {
    /// The longest description first, and subagents last. No choice changes the order, so rows stay put while the catalog refits.
    pub rows: Vec<BudgetRow>,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BudgetRow {
    pub kind: NodeKind,
    pub path: String,
    pub name: String,
    pub plugin: Option<String>,
    /// Of the description, as it would be sent if there were room.
    pub characters: usize,
    /// Of the entry, as it is sent.
    pub tokens: Tokens,
    pub outcome: Outcome,
    pub loss: Option<Loss>,
    /// What becomes of it, in a few words.
    pub fate: String,
    pub choice: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    ToBudget,
    /// More room would not help.
    Otherwise,
}

impl BudgetRow {
    /// A subagent cannot be manual-only.
    pub fn allows(&self, choice: Choice) -> bool {
        self.kind != NodeKind::Subagent || choice != Choice::ManualOnly
    }
}

impl BudgetRows {
    pub fn has_plugins(&self) -> bool {
        self.rows.iter().any(|row| row.plugin != self.rows[0].plugin)
    }

    /// Those that more room would help.
    pub fn losers(&self) -> impl Iterator<Item = &BudgetRow> {
        self.rows.iter().filter(|row| row.loss == Some(Loss::ToBudget))
    }

    /// Among the troubled, a row that has been switched stays, so that it can be switched back.
    pub fn arrange(&self, arrangement: &Arrangement) -> Vec<Line> {
        let is_shown = |(_, row): &(usize, &BudgetRow)| {
            let is_troubled = row.loss.is_some() || row.choice != Choice::On;
            arrangement.admits(&[&row.name, row.plugin.as_deref().unwrap_or_default()], is_troubled)
        };
        let rows = self.rows.iter().enumerate().filter(is_shown).map(|(index, row)| (index, row.plugin.as_deref()));
        lines(rows.collect(), !arrangement.flat && self.has_plugins())
    }
}

pub fn budget_rows(analysis: &Analysis, harness: Harness) -> BudgetRows {
    let skills = analysis.skills().iter().map(|it| (NodeKind::Skill, &it.path, it.name.clone(), &it.plugin));
    let commands =
        analysis.commands().iter().map(|it| (NodeKind::Command, &it.path, format!("/{}", it.name), &it.plugin));
    let claim =
        |(kind, path, name, plugin): (_, &String, _, _)| catalog_claim(analysis, harness, kind, path, name, plugin);
    let mut rows: Vec<BudgetRow> = skills.chain(commands).filter_map(claim).collect();
    if harness == Harness::ClaudeCode {
        rows.extend(subagent_claims(analysis));
    }
    let longest_first = |claim: &BudgetRow| {
        [&[u8::from(claim.kind == NodeKind::Subagent)][..], &(!claim.characters).to_be_bytes()].concat()
    };
    BudgetRows { rows: sorted(rows, &longest_first), basis: analysis.meter(harness).basis }
}

fn catalog_claim(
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
    let (outcome, loss, choice) = (verdict.outcome, loss(verdict), Choice::of(analysis.settings, path));
    let fate = match (loss, outcome, entry) {
        (Some(Loss::ToBudget), Outcome::Cut, Some(entry)) => {
            format!("keeps {} of {}", thousands(entry.description.chars().count()), plural(characters, "character"))
        }
        (Some(Loss::ToBudget), Outcome::NameOnly, _) => "loses its description".into(),
        (Some(Loss::ToBudget), ..) => "vanishes from the catalog".into(),
        (Some(Loss::Otherwise), ..) => format!("{}: {}", outcome.label(), verdict.reasons.first()?.message),
        (None, _, Some(_)) if choice == Choice::ManualOnly => {
            format!("still listed: {} has no manual-only", harness.title())
        }
        (None, ..) => outcome.label().into(),
    };
    let tokens = entry.map_or(Some(0), |entry| analysis.meter(harness).text(&entry.text));
    Some(BudgetRow {
        kind,
        path: path.into(),
        name,
        plugin: plugin.clone(),
        characters,
        tokens,
        outcome,
        loss,
        fate,
        choice,
    })
}

/// They have a list of their own, which has no limit.
fn subagent_claims(analysis: &Analysis) -> impl Iterator<Item = BudgetRow> {
    analysis.directory().items.iter().filter(|item| item.is_installed).filter_map(|item| {
        let (entry, path) = (item.entry.as_ref()?, item.node.path.clone()?);
        let choice = Choice::of(analysis.settings, &path);
        let (outcome, fate, sent) = match choice {
            Choice::Off => (Outcome::Hidden, "hidden", ""),
            _ => (Outcome::Whole, "a subagent, outside the limit", entry.text.as_str()),
        };
        Some(BudgetRow {
            kind: NodeKind::Subagent,
            path,
            name: short(&entry.name).into(),
            plugin: item.node.plugin.clone(),
            characters: entry.description.chars().count(),
            tokens: analysis.meter(Harness::ClaudeCode).text(sent),
            outcome,
            loss: None,
            fate: fate.into(),
            choice,
        })
    })
}

/// `None` if the model gets what the author meant it to, as far as the harness ever sends that.
pub(super) fn loss(verdict: &Verdict) -> Option<Loss> {
    let reason =
        verdict.reasons.first().filter(|reason| !matches!(reason.outcome, Outcome::Whole | Outcome::Hidden))?;
    match reason.cause {
        Cause::NamesOnlyMode => None,
        Cause::Budget => Some(Loss::ToBudget),
        _ => Some(Loss::Otherwise),
    }
}
