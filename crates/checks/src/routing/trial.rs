//! Whether one request finds one skill, and what else it finds.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

use super::terms::{TermKind, terms};
use super::{Candidate, Match, Ranked, Request, Router};

/// A score within this share of the one that it must beat could have gone either way.
const CLOSE: f64 = 0.8;
const LEADERS: usize = 5;
const NAMED_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The skill beats every other, and has enough in common with the request.
    pub triggers: bool,
    /// `triggers` is what the request expects.
    pub passed: bool,
    /// A near miss, or a narrow win.
    pub close: bool,
    /// Why.
    pub summary: Sentence,
    /// The first few candidates that match at all, and the skill itself wherever it stands.
    pub hits: Vec<Hit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// Counted from 1.
    pub place: usize,
    pub path: String,
    pub name: String,
    pub score: f64,
    pub matches: Vec<Match>,
}

impl Trial {
    pub fn label(&self) -> Phrase {
        match (self.triggers, self.close) {
            (true, false) => Phrase("Triggers."),
            (true, true) => Phrase("Only just triggers."),
            (false, true) => Phrase("Near miss."),
            (false, false) => Phrase("Does not trigger."),
        }
    }
}

impl Router {
    /// Tries `request` on the skill at `path`. A skill that is not listed never triggers.
    pub fn trial(&self, path: &str, request: &Request) -> Trial {
        let mut ranking = self.rank(&request.query);
        let listed = self.candidate(path);
        // A skill that is kept in the folders of two harnesses is no rival to itself.
        let is_copy = |it: &Candidate| {
            listed.is_some_and(|own| it.path != path && (&it.name, &it.description) == (&own.name, &own.description))
        };
        ranking.retain(|ranked| ranked.score > 0. && !is_copy(ranked.candidate));
        let own = ranking.iter().position(|ranked| ranked.candidate.path == path);
        let score = own.map_or(0., |at| ranking[at].score);
        let rival = ranking.iter().find(|ranked| ranked.candidate.path != path);
        let enough = least_score(&request.query);
        let bar = rival.map_or(enough, |rival| rival.score.max(enough));
        let (triggers, close) = (score > bar, score.min(bar) >= CLOSE * score.max(bar));
        let hit = |(at, ranked): (usize, &Ranked)| Hit {
            place: at + 1,
            path: ranked.candidate.path.clone(),
            name: ranked.candidate.name.clone(),
            score: ranked.score,
            matches: self.matches(&request.query, ranked.candidate),
        };
        let hits: Vec<_> =
            ranking.iter().enumerate().filter(|&(at, _)| at < LEADERS || Some(at) == own).map(hit).collect();
        let words = || {
            let matches = hits.iter().filter(|hit| hit.path == path).flat_map(|hit| &hit.matches);
            let named = matches.filter(|found| !found.excluded).take(NAMED_WORDS);
            Sentence::list(named.map(|found| t!("“{words}”", words = found.said)))
        };
        let summary = match (own, rival) {
            _ if listed.is_none() => t!("It is not in this catalog."),
            (None, None) => t!("No skill matches."),
            (None, Some(rival)) => t!("No match; {rival} comes first.", rival = rival.candidate.name),
            (Some(_), Some(rival)) if rival.score == score => t!("Ties with {rival}.", rival = rival.candidate.name),
            (Some(0), Some(rival)) if triggers && close && rival.score > enough => {
                t!("First, just ahead of {rival}.", rival = rival.candidate.name)
            }
            (Some(at @ 1..), Some(rival)) => {
                t!("It is number {place}; {rival} comes first.", place = at + 1, rival = rival.candidate.name)
            }
            (Some(_), _) if !triggers => t!("It matches only {words}.", words = words()),
            (Some(_), _) => t!("It matches {words}.", words = words()),
        };
        Trial { triggers, passed: triggers == request.should_trigger, close, summary, hits }
    }
}

/// The score below which `request` finds no skill at all. It grows with the request, since a long one shares a word
/// with almost any description, but only so far, since most of a long one is detail.
fn least_score(request: &str) -> f64 {
    let words: f32 = terms(request).iter().filter(|term| term.kind == TermKind::Stem).map(|term| term.weight).sum();
    0.6 * f64::from(words).clamp(1., 16.).sqrt()
}
