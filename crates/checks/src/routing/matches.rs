//! The words behind a score.

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;

use super::profile::{Place, Profile, placed_terms};
use super::rank::Reading;
use super::terms::{Kind, Term};
use super::{Listing, Router};

/// A part of a request that a listing answers to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    /// As written in the request.
    pub said: String,
    /// The listing's word, where that is a related word and not the same one.
    pub through: Option<String>,
    /// It counts against the listing, which names it only in a "not for" clause.
    pub excluded: bool,
    /// Where it stands in the description. Empty if it is only in the name.
    pub spans: Vec<Span>,
}

impl Router {
    /// What `request` has in common with `listing`, in the order of the request.
    pub fn matches(&self, request: &str, listing: &Listing) -> Vec<Match> {
        let terms = placed_terms(listing);
        let profile = Profile::of(&terms);
        let mut matches: Vec<(Span, Match)> = Vec::new();
        for readings in self.readings(request) {
            let Some((mut said, mut found)) = word_match(&readings, listing, &profile, &terms) else { continue };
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
    listing: &Listing,
    profile: &Profile,
    terms: &[(Term, Place)],
) -> Option<(Span, Match)> {
    let readings = || readings.iter().filter(|reading| reading.term.kind != Kind::Phrase);
    let valued = readings().filter_map(|reading| Some((reading, reading.weight * profile.strength_of(reading.key)?)));
    let (best, value) = valued.reduce(|best, next| if next.1.abs() > best.1.abs() { next } else { best })?;
    let excluded = value < 0.;
    let uses = |reading: &Reading| {
        let key = reading.key;
        terms.iter().filter(move |(term, place)| term.key == key && excluded == (*place == Place::Excluded))
    };
    let is_literal = |reading: &&Reading| !matches!(reading.term.kind, Kind::Meaning | Kind::Narrower);
    let literal = readings().filter(is_literal).find(|reading| uses(reading).next().is_some());
    let written = |(term, place): &(Term, Place)| place.text(listing)[term.span.clone()].to_owned();
    let through = uses(best).next().filter(|_| literal.is_none()).map(written);
    let shown = literal.unwrap_or(best);
    let spans = uses(shown).filter(|(_, place)| *place != Place::Name).map(|(term, _)| term.span.clone()).collect();
    Some((shown.term.span.clone(), Match { said: String::new(), through, excluded, spans }))
}
