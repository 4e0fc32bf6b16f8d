//! How many skills arrive in each harness, and the others by cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use skillpeek_checks::lint::Finding;
use skillpeek_checks::{Analysis, audit};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Cause, Harness, Outcome, Reason, Verdict};
use skillpeek_source::order::OrderBy;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::causes;
use crate::namesakes::SkillName;
use crate::{Grade, Tone, library};

/// What becomes of the skills in one harness. The six counts add up to all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub harness: Harness,
    /// With all that the harness sends of any skill.
    pub listed: usize,
    pub in_part: usize,
    pub lost: usize,
    /// Manual-only, and hidden as they should be.
    pub manual_only: usize,
    /// Manual-only, and offered to the model all the same.
    pub still_listed: usize,
    /// Held back by a setting, kept for a package, listed through a copy, or not known.
    pub aside: usize,
    /// It sends no descriptions at all, as Codex by default.
    pub names_only: bool,
    /// Of the folder's entries. Where plugins are judged apart, of the fullest's.
    pub always: Tokens,
    pub basis: Basis,
    pub judges_plugins_apart: bool,
}

/// The skills that lose something for one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub cause: Cause,
    pub title: Sentence,
    /// The worst first.
    pub effects: Vec<Effect>,
    /// Each with a harness in which it fares worst.
    pub skills: Vec<(SkillName, Harness)>,
    /// By how much each catalog is over, or else what a harness says of the first skill.
    pub detail: Sentence,
}

/// Harnesses that do the same to as many skills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub grade: Grade,
    pub skills: usize,
    pub harnesses: Vec<Harness>,
}

impl Loss {
    /// Such as `dropped in pi`, with how many unless every effect hits them all.
    pub fn words(&self, Effect { grade, skills, harnesses }: &Effect) -> Sentence {
        let (outcome, harnesses) = (grade.label(), Sentence::list(harnesses));
        match self.effects.iter().all(|effect| effect.skills == self.skills.len()) {
            true => t!("{outcome} in {harnesses}", outcome, harnesses),
            false => t!("{skills} {outcome} in {harnesses}", skills, outcome, harnesses),
        }
    }
}

/// One skill that does not arrive whole in one harness, or of which that is not known.
struct Hit<'a> {
    skill: usize,
    harness: Harness,
    reason: &'a Reason,
}

pub(super) struct Fates<'a> {
    analysis: &'a Analysis<'a>,
    harnesses: &'a [Harness],
    skills: &'a [SkillName],
    /// By skill, then by harness.
    hits: Vec<Hit<'a>>,
}

impl<'a> Fates<'a> {
    /// `findings` are those of each of `skills`.
    pub fn of(
        analysis: &'a Analysis,
        harnesses: &'a [Harness],
        skills: &'a [SkillName],
        findings: &[Vec<Finding>],
    ) -> Self {
        let mut fates = Self { analysis, harnesses, skills, hits: Vec::new() };
        let mut loaded = FxHashSet::default();
        for &harness in harnesses {
            let is_loaded = |skill: &&SkillName| fates.verdict(harness, skill).is_some_and(|it| it.name.is_some());
            loaded.extend(skills.iter().filter(is_loaded).map(|skill| (harness, skill.name.as_str())));
        }
        for (at, skill) in skills.iter().enumerate() {
            // Lint knows a clash from a copy that is kept for another harness.
            let clashes = findings[at].iter().any(|finding| finding.rule == "name-clash");
            for &harness in harnesses {
                let Some(verdict) = fates.verdict(harness, skill) else { continue };
                let unknown = verdict.main_reason().filter(|reason| reason.outcome == Outcome::Unknown);
                let Some(reason) = verdict.loss().or(unknown) else { continue };
                let may_be_copy = match reason.cause {
                    Cause::NameClash | Cause::FolderClash => !clashes,
                    cause => cause == Cause::OutsideRoots,
                };
                if !(may_be_copy && loaded.contains(&(harness, skill.name.as_str()))) {
                    fates.hits.push(Hit { skill: at, harness, reason });
                }
            }
        }
        fates
    }

    fn verdict(&self, harness: Harness, skill: &SkillName) -> Option<&'a Verdict> {
        self.analysis.catalog(harness).verdicts.get(&skill.path)
    }

    pub fn headline(&self) -> Sentence {
        // A project that is laid out for one harness would otherwise lose every skill, which hides what goes wrong there.
        let looks_elsewhere = |harness: &&Harness| {
            let is_outside = |hit: &&Hit| hit.harness == **harness && hit.reason.cause == Cause::OutsideRoots;
            self.hits.iter().filter(is_outside).count() == self.skills.len()
        };
        let strangers = Vec::from_iter(self.harnesses.iter().filter(looks_elsewhere));
        let skills_that = |is_hit: fn(&Hit) -> bool| {
            let hits = self.hits.iter().filter(|hit| is_hit(hit) && !strangers.contains(&&hit.harness));
            FxHashSet::from_iter(hits.map(|hit| hit.skill)).len()
        };
        let (lost, all) = (skills_that(|hit| hit.reason.outcome != Outcome::Unknown), self.skills.len());
        let none_in = t!("No skill reaches {harnesses}.", harnesses = Sentence::choice(strangers.iter().copied()));
        let rest = match (lost, skills_that(|_| true), strangers.is_empty()) {
            _ if all == 0 => return t!("There is no skill to follow into the harnesses."),
            _ if self.harnesses.is_empty() => return t!("No harness is chosen."),
            _ if strangers.len() == self.harnesses.len() => return none_in,
            (0, 0, true) => t!("No skill loses anything on its way to a harness."),
            (0, 0, false) => t!("In the others, none loses anything."),
            (0, unknown, _) => {
                t!(unknown => "We cannot tell whether {count} skill arrives." | "We cannot tell whether {count} skills arrive.")
            }
            (_, _, true) => t!(lost =>
                "{count} of {all} skills does not arrive whole everywhere." | "{count} of {all} skills do not arrive whole everywhere.",
                all
            ),
            (_, _, false) => t!(lost =>
                "In the others, {count} of {all} does not always arrive whole." | "In the others, {count} of {all} do not always arrive whole.",
                all
            ),
        };
        if strangers.is_empty() { rest } else { Sentence::paragraph([none_in, rest]) }
    }

    pub fn arrivals(&self) -> Vec<Arrival> {
        let arrival = |&harness: &Harness| {
            let hits = |wanted: fn(Outcome) -> bool| {
                self.hits.iter().filter(|hit| hit.harness == harness && wanted(hit.reason.outcome)).count()
            };
            let (in_part, lost) = (hits(|it| it <= Outcome::NameOnly), hits(|it| it >= Outcome::Dropped));
            let verdicts = || self.skills.iter().filter_map(|skill| self.verdict(harness, skill));
            let is_unharmed = |skill: &&SkillName| self.verdict(harness, skill).is_some_and(|it| it.loss().is_none());
            let grades = Vec::from_iter(
                self.skills.iter().filter(is_unharmed).map(|skill| Grade::of(self.analysis, harness, &skill.path)),
            );
            let count = |wanted: fn(&Grade) -> bool| grades.iter().filter(|grade| wanted(grade)).count();
            let listed = count(|it| it.outcome <= Outcome::NameOnly && !it.is_still_listed);
            let still_listed = count(|it| it.outcome <= Outcome::NameOnly && it.is_still_listed);
            let manual_only = count(|it| it.outcome == Outcome::Hidden && it.tone == Tone::Good);
            Arrival {
                harness,
                listed,
                in_part,
                lost,
                manual_only,
                still_listed,
                aside: self.skills.len() - listed - in_part - lost - manual_only - still_listed,
                names_only: verdicts().any(Verdict::is_harness_default),
                always: library::entry_tokens(self.analysis, harness),
                basis: self.analysis.meter(harness).basis,
                judges_plugins_apart: self.analysis.sessions(harness).len() > 1,
            }
        };
        self.harnesses.iter().map(arrival).collect()
    }

    pub fn losses(&self) -> Vec<Loss> {
        let mut by_cause = BTreeMap::<Cause, Vec<&Hit>>::new();
        for hit in &self.hits {
            let cause = if hit.reason.cause == Cause::FolderClash { Cause::NameClash } else { hit.reason.cause };
            by_cause.entry(cause).or_default().push(hit);
        }
        let mut losses = Vec::from_iter(by_cause.into_iter().map(|(cause, hits)| self.loss(cause, &hits)));
        losses.order_by(|loss| (!loss.effects[0].grade.falls_short(), Reverse(loss.skills.len())));
        losses
    }

    fn loss(&self, cause: Cause, hits: &[&Hit]) -> Loss {
        let by_skill = hits.chunk_by(|one, next| one.skill == next.skill);
        let worst = Vec::from_iter(by_skill.filter_map(|hits| hits.iter().rev().max_by_key(|hit| hit.reason.outcome)));
        let mut counts = BTreeMap::<_, usize>::new();
        hits.iter().for_each(|hit| *counts.entry((Reverse(hit.reason.outcome), hit.harness)).or_default() += 1);
        let mut effects = Vec::<Effect>::new();
        for ((Reverse(outcome), harness), skills) in counts {
            match effects.iter_mut().find(|effect| effect.grade.outcome == outcome && effect.skills == skills) {
                Some(effect) => effect.harnesses.push(harness),
                None => effects.push(Effect { grade: Grade::plain(outcome), skills, harnesses: vec![harness] }),
            }
        }
        let detail = if cause == Cause::Budget {
            let harnesses = self.harnesses.iter().filter(|harness| hits.iter().any(|hit| hit.harness == **harness));
            Sentence::paragraph(harnesses.filter_map(|&harness| library::excess(self.analysis, harness, None)))
        } else {
            let (Hit { harness, reason, .. }, SkillName { name, path, .. }) = (worst[0], &self.skills[worst[0].skill]);
            let why = audit::masked_quote(self.analysis.folder.files.get(path), &reason.message.to_string());
            match cause {
                Cause::Manifest => t!("The plugin of `{name}`, in {harness}: {why}.", name, harness, why),
                _ => t!("`{name}` in {harness}: {why}.", name, harness, why),
            }
        };
        let skills = worst.iter().map(|hit| (self.skills[hit.skill].clone(), hit.harness)).collect();
        Loss { cause, title: causes::title(cause), effects, skills, detail }
    }
}
