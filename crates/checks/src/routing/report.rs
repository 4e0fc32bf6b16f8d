//! The whole test of one skill: every request tried, and a model's answers scored.

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Harness, Installation, Outcome};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::terms::readable;
use super::{Answer, Match, Request, Stamp, Trial, router};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub path: String,
    /// What the catalog calls the skill; `None` if it is not there.
    pub name: Option<String>,
    /// As much of the description as is ranked. The spans of the skill's matches point into it.
    pub description: String,
    /// Why that is not what the author wrote.
    pub loss: Option<Sentence>,
    /// How many other entries it competes with.
    pub rivals: usize,
    /// One for each request; `None` for a blank one.
    pub tried: Vec<Option<Tried>>,
    /// How many requests went where they should. Empty if there are none.
    pub tally: Sentence,
    /// The same for the model's reply. Empty if there is none.
    pub blind_tally: Sentence,
    /// The model answered another prompt than today's.
    pub is_stale: bool,
}

/// A model's answer to the blind prompt, or no text.
#[derive(Clone, Copy, Default)]
pub struct Reply<'a> {
    pub text: &'a str,
    /// Of that prompt, if it is known.
    pub stamp: Option<Stamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tried {
    pub trial: Trial,
    pub answer: Option<Answer>,
}

/// Tries `requests` on the skill at `path`.
pub fn report(
    installation: &Installation,
    harness: Option<Harness>,
    path: &str,
    requests: &[Request],
    reply: Reply,
) -> Report {
    let router = router(installation, harness);
    let tried = |(request, answer): (&Request, _)| {
        (!request.is_blank()).then(|| Tried { trial: router.trial(path, request), answer })
    };
    let tried: Vec<_> = requests.iter().zip(router.blind_answers(path, requests, reply.text)).map(tried).collect();
    let (tally, blind_tally) = tallies(&tried);
    let is_scored = tried.iter().flatten().any(|tried| tried.answer.is_some());
    let is_stale = is_scored && reply.stamp.is_some_and(|stamp| router.is_stale(stamp, requests, reply.text));
    let age = match reply.stamp {
        _ if is_stale => t!("This score is stale: the prompt has changed since the model answered. Ask again."),
        None if is_scored => t!("It may be stale: the reply was stored without its catalog."),
        _ => Sentence::default(),
    };
    let blind_tally = Sentence::paragraph([blind_tally, age]);
    let candidate = router.candidate(path);
    Report {
        path: path.to_owned(),
        name: candidate.map(|candidate| candidate.name.clone()),
        description: candidate.map(|candidate| readable(&candidate.description).to_owned()).unwrap_or_default(),
        loss: harness.and_then(|harness| loss(installation, harness, path)),
        rivals: router.candidates.len() - usize::from(candidate.is_some()),
        tried,
        tally,
        blind_tally: if reply.text.trim().is_empty() { Sentence::default() } else { blind_tally },
        is_stale,
    }
}

/// Why `harness` does not send the skill at `path` as its author described it.
pub fn loss(installation: &Installation, harness: Harness, path: &str) -> Option<Sentence> {
    let verdict = installation.catalog(harness).verdicts.get(path)?;
    let loss = match verdict.outcome {
        Outcome::Whole => return None,
        Outcome::Altered => t!("{harness} alters this description", harness),
        Outcome::Cut => t!("{harness} cuts this description", harness),
        Outcome::NameOnly => t!("{harness} sends only this skill's name", harness),
        Outcome::Unknown => t!("{harness} may not list this skill", harness),
        Outcome::Hidden | Outcome::Deferred | Outcome::Dropped | Outcome::NotFound => {
            t!("{harness} does not list this skill", harness)
        }
    };
    Some(match verdict.reasons.first() {
        Some(reason) => t!("{loss}: {reason}.", loss, reason = reason.message),
        None => t!("{loss}.", loss),
    })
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

fn tallies(tried: &[Option<Tried>]) -> (Sentence, Sentence) {
    let count = |counts: fn(&Tried) -> bool| tried.iter().flatten().filter(|tried| counts(tried)).count();
    let (all, clear) = (count(|_| true), count(|tried| matches!(tried.answer, Some(Answer::Clear { .. }))));
    let right = count(|tried| matches!(tried.answer, Some(Answer::Clear { passed: true, .. })));
    let (unclear, missing) = (count(|it| it.answer == Some(Answer::Unclear)), count(|it| it.answer.is_none()));
    let own = t!("{passed} of {all} as expected", all, passed = count(|tried| tried.trial.passed));
    let rest = [
        (unclear > 0).then(|| t!(unclear => "{count} answer is unclear" | "{count} answers are unclear")),
        (missing > 0).then(|| t!(missing => "{count} request had no answer" | "{count} requests had no answer")),
    ];
    let rest = Sentence::list(rest.into_iter().flatten());
    let blind = match clear {
        _ if missing == all => t!("No answer to these requests could be read. Paste the model's whole reply."),
        0 => t!("There is no score: {rest}.", rest),
        _ if clear == all => t!("The model chose as expected for {right} of {all}.", right, all),
        _ => t!("The model chose as expected for {right} of {clear}; {rest}.", right, clear, rest),
    };
    (if all == 0 { Sentence::default() } else { own }, blind)
}
