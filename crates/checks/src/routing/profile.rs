//! What one listing says, as weighted terms.

use super::Listing;
use super::clauses::{exclusions, quotations, sentences};
use super::lexicon::Key;
use super::terms::{Kind, Term, readable, terms};

// What one use of a word counts as, by where it stands. Elsewhere in the description it counts as 1.
const QUOTED: f32 = 1.5;
const IN_FIRST_SENTENCE: f32 = 1.5;
const IN_NAME: f32 = 1.;
/// Shared among the words of the name, so that `pdf` says more about PDFs than `pdf-form-filler` does.
const WHOLE_NAME: f32 = 2.;

pub(super) struct Profile {
    /// Each key once, in order.
    pub uses: Vec<Use>,
    /// The words of the description that carry meaning.
    pub length: f32,
}

/// A term with both counts at zero is only named in a "not for" clause.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub key: Key,
    pub kind: Kind,
    pub weight: f32,
    pub in_name: f32,
    pub in_description: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Name,
    FirstSentence,
    Quoted,
    Excluded,
    Elsewhere,
}

impl Place {
    /// The text that the span of a term in this place points into.
    pub fn text(self, listing: &Listing) -> &str {
        if self == Self::Name { &listing.name } else { &listing.description }
    }
}

/// A listing's terms, under the keys that they are looked up by.
pub(super) fn placed_terms(listing: &Listing) -> Vec<(Term, Place)> {
    let description = readable(&listing.description);
    let mut places = vec![Place::Elsewhere; description.len()];
    let first_sentence = sentences(description).into_iter().take(1).collect();
    let clauses = [
        (first_sentence, Place::FirstSentence),
        (quotations(description), Place::Quoted),
        (exclusions(description), Place::Excluded),
    ];
    for (spans, place) in clauses {
        spans.into_iter().for_each(|span| places[span].fill(place));
    }
    let named = terms(&listing.name).into_iter().map(|term| (term, Place::Name));
    let described = terms(description).into_iter().map(|term| (places[term.span.end - 1], term));
    let mut all: Vec<_> = named.chain(described.map(|(place, term)| (term, place))).collect();
    // Only the very words of a "not for" clause count against a listing.
    all.retain(|(term, place)| *place != Place::Excluded || matches!(term.kind, Kind::Stem | Kind::Compound));
    for (term, _) in all.iter_mut().filter(|(term, _)| term.kind == Kind::Narrower) {
        term.key = term.key.narrower();
    }
    all
}

impl Profile {
    pub fn of(terms: &[(Term, Place)]) -> Self {
        let name_words = terms.iter().filter(|(term, place)| *place == Place::Name && term.kind == Kind::Stem).count();
        let mut order: Vec<(i64, usize)> = terms.iter().map(|(term, _)| term.key.0).zip(0..).collect();
        order.sort_unstable();
        let (mut uses, mut length) = (Vec::<Use>::new(), 0.);
        for &(Term { key, kind, weight, .. }, place) in order.iter().map(|&(_, at)| &terms[at]) {
            if uses.last().is_none_or(|last| last.key != key) {
                uses.push(Use { key, kind, weight, in_name: 0., in_description: 0. });
            }
            let at = uses.len() - 1;
            if kind == Kind::Stem {
                uses[at].kind = kind;
            }
            match place {
                Place::Name => uses[at].in_name = IN_NAME + WHOLE_NAME / name_words.max(1) as f32,
                Place::FirstSentence => uses[at].in_description += IN_FIRST_SENTENCE,
                Place::Quoted => uses[at].in_description += QUOTED,
                Place::Elsewhere => uses[at].in_description += 1.,
                Place::Excluded => {}
            }
            length += f32::from(kind == Kind::Stem && !matches!(place, Place::Name | Place::Excluded));
        }
        Self { uses, length }
    }

    pub fn strength_of(&self, key: Key) -> Option<f32> {
        let at = self.uses.binary_search_by_key(&key.0, |used| used.key.0).ok()?;
        Some(self.uses[at].strength(self.length))
    }
}

impl Use {
    /// About 1 for a term used once, and never much more: repeating a word soon stops paying, and a long
    /// description pays less for each. Negative for a term that the listing only rules out.
    pub fn strength(&self, length: f32) -> f32 {
        const USUAL_LENGTH: f32 = 30.;
        /// Any shorter, and a word of the description would outweigh a whole name.
        const SHORT_LENGTH: f32 = 12.;
        const RULED_OUT: f32 = -0.6;
        let count = self.in_name + self.in_description / (0.25 + 0.75 * length.max(SHORT_LENGTH) / USUAL_LENGTH);
        if count > 0. { 2. * count / (count + 1.) } else { RULED_OUT }
    }
}
