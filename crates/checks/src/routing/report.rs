//! The whole test of one skill: every request tried, and a model's answers scored.

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Harness, Outcome};
use skillpeek_source::format::plural;

use super::terms::readable;
use super::{Answer, Match, Request, Trial};
use crate::Analysis;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub path: String,
    /// What the catalog calls the skill; `None` if it is not there.
    pub name: Option<String>,
    /// As much of the description as is ranked. The spans of the skill's matches point into it.
    pub description: String,
    /// Why that is not what the author wrote, as a sentence.
    pub loss: Option<String>,
    /// How many other entries it competes with.
    pub rivals: usize,
    /// One for each request; `None` for a blank one.
    pub tried: Vec<Option<Tried>>,
    /// How many requests went where they should, as a sentence. Empty if there are none.
    pub tally: String,
    /// The same for the model's reply. Empty if there is none.
    pub blind_tally: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub trial: Trial,
    pub answer: Option<Answer>,
}

/// Tries `requests` on the skill at `path`. `reply` is a model's answer to the blind prompt, or empty.
pub fn routing(analysis: &Analysis, harness: Option<Harness>, path: &str, requests: &[Request], reply: &str) -> Report {
    let router = crate::routing::router(analysis, harness);
    let tried = |(request, answer): (&Request, _)| {
        (!request.is_blank()).then(|| Tried { trial: router.trial(path, request), answer })
    };
    let tried: Vec<_> = requests.iter().zip(router.blind_answers(path, requests, reply)).map(tried).collect();
    let (tally, blind_tally) = tallies(&tried);
    let listing = router.listing(path);
    Report {
        path: path.to_owned(),
        name: listing.map(|listing| listing.name.clone()),
        description: listing.map(|listing| readable(&listing.description).to_owned()).unwrap_or_default(),
        loss: harness.and_then(|harness| loss(analysis, harness, path)),
        rivals: router.listings.len() - usize::from(listing.is_some()),
        tried,
        tally,
        blind_tally: if reply.trim().is_empty() { String::new() } else { blind_tally },
    }
}

fn loss(analysis: &Analysis, harness: Harness, path: &str) -> Option<String> {
    let verdict = analysis.catalog(harness).verdicts.get(path)?;
    let does = match verdict.outcome {
        Outcome::Whole => return None,
        Outcome::Altered => "alters this description",
        Outcome::Cut => "cuts this description",
        Outcome::NameOnly => "sends only this skill's name",
        Outcome::Hidden | Outcome::Dropped | Outcome::NotFound => "does not list this skill",
    };
    let why = verdict.reasons.first().map(|reason| format!(": {}", reason.message)).unwrap_or_default();
    Some(format!("{} {does}{why}.", harness.title()))
}

impl Report {
    /// The description in runs, each with the match that request number `at` has there, if any.
    pub fn highlighted(&self, at: usize) -> Vec<(&str, Option<&Match>)> {
        let hits = self.tried.get(at).into_iter().flatten().flat_map(|tried| &tried.trial.hits);
        let mut cover = vec![None; self.description.len()];
        for found in hits.filter(|hit| hit.path == self.path).flat_map(|hit| &hit.matches) {
            found.spans.iter().for_each(|span| cover[span.clone()].fill(Some(found)));
        }
        let mut rest = self.description.as_str();
        let run = |run: &[Option<_>]| {
            let text;
            (text, rest) = rest.split_at(run.len());
            (text, run[0])
        };
        cover.chunk_by(|a, b| a.map(|found| found.excluded) == b.map(|found| found.excluded)).map(run).collect()
    }
}

fn tallies(tried: &[Option<Tried>]) -> (String, String) {
    let count = |counts: fn(&Tried) -> bool| tried.iter().flatten().filter(|tried| counts(tried)).count();
    let (all, answered) = (count(|_| true), count(|tried| tried.answer.is_some()));
    let right = count(|tried| tried.answer.as_ref().is_some_and(|answer| answer.passed));
    let own = format!("{} of {all} as expected", count(|tried| tried.trial.passed));
    let blind = match all - answered {
        _ if answered == 0 => "No answer to these requests could be read. Paste the model's whole reply.".to_owned(),
        0 => format!("The model chose as expected for {right} of {all}."),
        left => {
            format!("The model chose as expected for {right} of {answered}; {} had no answer.", plural(left, "request"))
        }
    };
    (if all == 0 { String::new() } else { own }, blind)
}
