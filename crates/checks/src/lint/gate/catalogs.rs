//! Whether anything in the folder arrives worse after some changes, and which of them are to be dropped for it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{Catalog, Cause, Entry, Harness, Outcome, Verdict, subagents};
use skillpeek_source::change::Change;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{inside, parent};

use super::{Doubt, Proposal, Purpose};
use crate::Analysis;
use crate::lint::fixes::FLAG;

/// How one file fares in one harness.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    verdict: &'a Verdict,
    entry: Option<&'a Entry>,
}

impl<'a> Arrival<'a> {
    fn of(catalog: &'a Catalog, path: &str) -> Option<Self> {
        let verdict = catalog.verdicts.get(path)?;
        Some(Self { verdict, entry: verdict.entry.map(|at| &catalog.entries[at]) })
    }

    /// What the harness does to every skill would mask what it does to this one.
    fn outcome(self) -> Outcome {
        let own = self.verdict.reasons.iter().filter(|reason| reason.cause != Cause::NamesOnlyMode);
        own.map(|reason| reason.outcome).max().unwrap_or(Outcome::Whole)
    }

    fn is_worse_than(self, old: Self) -> bool {
        let is_hidden_on_purpose = self.outcome() == Outcome::Hidden && self.verdict.has(Cause::ManualOnly);
        let is_shorter = [self, old].iter().all(|it| it.outcome() == Outcome::Cut) && self.letters() < old.letters();
        let varies = |arrival: Self| arrival.entry.is_some_and(|entry| entry.varies);
        // A skill that its manifests kept out has nothing to lose.
        let was_out =
            [Cause::Manifest, Cause::LeftOut, Cause::NotInstalled].into_iter().any(|cause| old.verdict.has(cause));
        !is_hidden_on_purpose && !was_out && self.outcome() > old.outcome()
            || is_shorter
            || varies(self) && old.entry.is_some() && !varies(old)
    }

    fn cost(self) -> usize {
        self.entry.map_or(0, |entry| entry.cost)
    }

    fn letters(self) -> usize {
        self.entry.map_or(0, |entry| entry.description.chars().filter(|c| c.is_alphanumeric()).count())
    }
}

/// The proposals to drop, by their place, with the reason. Empty only if nothing is worse.
///
/// Which to drop is a guess that saves trials; the proof is the trial that finds nothing. A full catalog counts only in the
/// `budgeted` harnesses.
pub(super) fn doubts(
    before: &Analysis,
    after: &Analysis,
    proposals: &[Proposal],
    purpose: Purpose,
    budgeted: &[Harness],
) -> Vec<(usize, Doubt)> {
    let mut authors: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (at, proposal) in proposals.iter().enumerate() {
        // Codex's policy file is about the skill that holds it.
        let path = proposal[0].path();
        let holder = before.skill_holding(path).filter(|_| !is_markdown(path));
        authors.entry(holder.map_or(path, |skill| &skill.path)).or_default().push(at);
    }
    let moves: FxHashMap<&str, &str> =
        proposals.iter().copied().flatten().map(|change| (change.path(), change.destination())).collect();
    let mut doubts: Vec<Option<Doubt>> = vec![None; proposals.len()];
    for harness in Harness::REAL {
        let (old, new) = (before.catalog(harness), after.catalog(harness));
        let was = |change: &Change| Arrival::of(old, change.path());
        let is = |change: &Change| Arrival::of(new, change.destination());
        let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (at, proposal) in proposals.iter().enumerate() {
            let name = is(&proposal[0]).and_then(|it| it.verdict.name.as_deref());
            by_name.entry(name.unwrap_or_default()).or_default().push(at);
        }
        let (mut crowded_out, mut unexplained) = (None, None);
        for (path, was) in old.verdicts.keys().filter_map(|path| Some((path, Arrival::of(old, path)?))) {
            let is = Arrival::of(new, moves.get(path.as_str()).copied().unwrap_or(path));
            let own = authors.get(path.as_str());
            let doubt = match is {
                Some(is) if is_offered(harness, was, is, own.is_some().then_some(purpose)) => Doubt::Offered(harness),
                Some(is) if !is.is_worse_than(was) => continue,
                Some(is) if is.verdict.has(Cause::Budget) => {
                    crowded_out.get_or_insert_with(|| Doubt::CrowdedOut { harness, path: path.clone() });
                    continue;
                }
                None if was.outcome() == Outcome::NotFound => continue,
                _ => Doubt::Worse {
                    harness,
                    path: path.clone(),
                    outcome: is.map_or(Outcome::NotFound, |is| is.verdict.outcome),
                },
            };
            match own.or_else(|| by_name.get(was.verdict.name.as_deref()?)) {
                Some(suspects) => suspects.iter().for_each(|&at| _ = doubts[at].get_or_insert_with(|| doubt.clone())),
                None => _ = unexplained.get_or_insert((path, doubt)),
            }
        }
        if let Some(doubt) = crowded_out.filter(|_| budgeted.contains(&harness)) {
            let cost = |arrival: Option<Arrival>| arrival.map_or(0, Arrival::cost);
            suspect(&mut doubts, proposals, &doubt, |change| cost(is(change)) > cost(was(change)));
        }
        if let Some((path, doubt)) = unexplained {
            suspect(&mut doubts, proposals, &doubt, |change| inside(parent(change.destination()), path).is_some());
        }
    }
    let listed = |analysis: &Analysis| -> BTreeSet<String> {
        subagents::all(analysis).into_iter().filter(|it| it.entry.is_ok()).map(|it| it.file.path).collect()
    };
    if let Some(path) = listed(before).difference(&listed(after)).next() {
        let doubt = Doubt::Worse { harness: Harness::ClaudeCode, path: path.clone(), outcome: Outcome::Dropped };
        suspect(&mut doubts, proposals, &doubt, |change| change.path() == path);
    }
    doubts.into_iter().enumerate().filter_map(|(at, doubt)| Some((at, doubt?))).collect()
}

/// Whether a harness that can hide the skill would offer it against its author's wish, other than as it did before.
fn is_offered(harness: Harness, was: Arrival, is: Arrival, purpose: Option<Purpose>) -> bool {
    let reads_flag = || fields::find(FileRole::Skill, FLAG).is_some_and(|flag| flag.readers().contains(&harness));
    is.verdict.model_can_invoke
        && match purpose {
            Some(Purpose::MakeManualOnly) => harness.profile().manual_only.is_some(),
            Some(Purpose::StopManualOnly) => false,
            _ if was.verdict.has(Cause::ManualOnly) => true,
            _ => !was.verdict.model_can_invoke && is.verdict.has(Cause::ManualOnlyIgnored) && reads_flag(),
        }
}

/// Doubts the suspects. With none, and no other proposal to drop first, it doubts them all.
fn suspect(doubts: &mut [Option<Doubt>], proposals: &[Proposal], doubt: &Doubt, is_suspect: impl Fn(&Change) -> bool) {
    let is_blind = !proposals.iter().any(|proposal| is_suspect(&proposal[0])) && doubts.iter().all(Option::is_none);
    for (known, _) in doubts.iter_mut().zip(proposals).filter(|(_, proposal)| is_blind || is_suspect(&proposal[0])) {
        known.get_or_insert_with(|| doubt.clone());
    }
}
