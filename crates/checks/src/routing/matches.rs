//! The words behind a score.

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;

use super::profile::{Candidate, Part, Profile, terms_by_part};
use super::rank::{Reading, Router};
use super::terms::{Term, TermKind};

/// A part of a request that a candidate answers to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// As written in the request.
    pub said: String,
    /// The candidate's word, where that is a related word and not the same one.
    pub through: Option<String>,
    /// It counts against the candidate, which names it only in a "not for" clause.
    pub excluded: bool,
    /// Where it stands in the description. Empty if it is only in the name.
    pub spans: Vec<Span>,
}

impl Router {
    /// What `request` has in common with `candidate`, in the order of the request.
    pub fn matches(&self, request: &str, candidate: &Candidate) -> Vec<Match> {
        let terms = terms_by_part(candidate);
        let profile = Profile::of(&terms);
        let mut matches: Vec<(Span, Match)> = Vec::new();
        for readings in self.readings(request) {
            let Some((mut said, mut found)) = word_match(&readings, candidate, &profile, &terms) else { continue };
            // A compound takes in its parts, and overlapping pairs of Chinese characters make one longer word.
            let mut longest = said.len();
            while let Some((span, mut earlier)) =
                matches.pop_if(|(span, _)| span.end > said.start && span.start < said.end)
            {
                if span.len() > longest {
                    std::mem::swap(&mut found, &mut earlier);
                    longest = span.len();
                }
                found.spans.extend(earlier.spans.into_iter().filter(|_| earlier.excluded == found.excluded));
                said = said.start.min(span.start)..said.end.max(span.end);
            }
            found.said = request[said.clone()].to_owned();
            matches.push((said, found));
        }
        matches.into_iter().map(|(_, found)| found).collect()
    }
}

/// One word's place in the request, and its match with `said` left empty.
fn word_match(
    readings: &[Reading],
    candidate: &Candidate,
    profile: &Profile,
    terms: &[(Term, Part)],
) -> Option<(Span, Match)> {
    let readings = || readings.iter().filter(|reading| reading.term.kind != TermKind::Phrase);
    let valued = readings().filter_map(|reading| Some((reading, reading.weight * profile.strength_of(reading.key)?)));
    let (best, value) = valued.reduce(|best, next| if next.1.abs() > best.1.abs() { next } else { best })?;
    let excluded = value < 0.;
    let uses = |reading: &Reading| {
        let key = reading.key;
        terms.iter().filter(move |(term, part)| term.key == key && excluded == (*part == Part::Excluded))
    };
    let is_literal = |reading: &&Reading| !matches!(reading.term.kind, TermKind::Meaning | TermKind::Narrower);
    let literal = readings().filter(is_literal).find(|reading| uses(reading).next().is_some());
    let written = |(term, part): &(Term, Part)| part.text(candidate)[term.span.clone()].to_owned();
    let through = uses(best).next().filter(|_| literal.is_none()).map(written);
    let shown = literal.unwrap_or(best);
    let spans = uses(shown).filter(|(_, part)| !part.is_of_name()).map(|(term, _)| term.span.clone()).collect();
    Some((shown.term.span.clone(), Match { said: String::new(), through, excluded, spans }))
}
