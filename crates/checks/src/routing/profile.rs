//! A skill as the model sees it before it chooses, and what it says as weighted terms.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::clauses::{exclusions, quotations, sentences};
use super::lexicon::TermKey;
use super::terms::{Term, TermKind, readable, terms};

/// All that a model knows of a skill when it chooses one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// As in [`skillpeek_harness::Skill::path`].
    pub path: String,
    pub name: String,
    pub description: String,
}

// What one use of a word counts as, by where it stands. Elsewhere in the description it counts as 1.
const QUOTED: f32 = 1.5;
const IN_FIRST_SENTENCE: f32 = 1.5;
const IN_NAME: f32 = 1.;
/// Shared among the words of the name, so that `pdf` says more about PDFs than `pdf-form-filler` does.
const WHOLE_NAME: f32 = 2.;

pub(super) struct Profile {
    /// Each key once, in order.
    pub counts: Vec<TermCount>,
    /// The words of the description that carry meaning.
    pub length: f32,
}

/// A term with both counts at zero is only named in a "not for" clause.
#[derive(Clone, Copy)]
pub(super) struct TermCount {
    pub key: TermKey,
    pub kind: TermKind,
    pub weight: f32,
    pub in_name: f32,
    /// The same in the name without its plugin's, which all of a plugin's skills share.
    pub in_own_name: f32,
    pub in_description: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// What stands before the last `:` of the name.
    Prefix,
    Name,
    FirstSentence,
    Quoted,
    Excluded,
    Elsewhere,
}

impl Part {
    /// The text that the span of a term in this part points into.
    pub fn text(self, candidate: &Candidate) -> &str {
        if self.is_of_name() { &candidate.name } else { &candidate.description }
    }

    pub fn is_of_name(self) -> bool {
        matches!(self, Self::Prefix | Self::Name)
    }
}

/// A candidate's terms, under the keys that they are looked up by.
pub(super) fn terms_by_part(candidate: &Candidate) -> Vec<(Term, Part)> {
    let description = readable(&candidate.description);
    let mut parts = vec![Part::Elsewhere; description.len()];
    let first_sentence = sentences(description).into_iter().take(1).collect();
    let clauses = [
        (first_sentence, Part::FirstSentence),
        (quotations(description), Part::Quoted),
        (exclusions(description), Part::Excluded),
    ];
    for (spans, part) in clauses {
        spans.into_iter().for_each(|span| parts[span].fill(part));
    }
    let prefix_end = candidate.name.rfind(':').unwrap_or(0);
    let named = terms(&candidate.name).into_iter().map(|term| {
        let part = if term.span.start < prefix_end { Part::Prefix } else { Part::Name };
        (term, part)
    });
    let described = terms(description).into_iter().map(|term| (parts[term.span.end - 1], term));
    let mut all: Vec<_> = named.chain(described.map(|(part, term)| (term, part))).collect();
    // Only the very words of a "not for" clause count against a candidate.
    all.retain(|(term, part)| *part != Part::Excluded || matches!(term.kind, TermKind::Stem | TermKind::Compound));
    for (term, _) in all.iter_mut().filter(|(term, _)| term.kind == TermKind::Narrower) {
        term.key = term.key.narrower();
    }
    all
}

impl Profile {
    pub fn of(terms: &[(Term, Part)]) -> Self {
        let weight_among = |is_counted: fn(Part) -> bool| {
            let words = terms.iter().filter(|(term, part)| is_counted(*part) && term.kind == TermKind::Stem).count();
            IN_NAME + WHOLE_NAME / words.max(1) as f32
        };
        let (in_name, in_own_name) = (weight_among(Part::is_of_name), weight_among(|part| part == Part::Name));
        let (mut counts, mut length) = (BTreeMap::new(), 0.);
        for &(Term { key, kind, weight, .. }, part) in terms {
            let count = counts.entry(key).or_insert(TermCount {
                key,
                kind,
                weight,
                in_name: 0.,
                in_own_name: 0.,
                in_description: 0.,
            });
            if kind == TermKind::Stem {
                count.kind = kind;
            }
            match part {
                Part::Prefix => count.in_name = in_name,
                Part::Name => (count.in_name, count.in_own_name) = (in_name, in_own_name),
                Part::FirstSentence => count.in_description += IN_FIRST_SENTENCE,
                Part::Quoted => count.in_description += QUOTED,
                Part::Elsewhere => count.in_description += 1.,
                Part::Excluded => {}
            }
            length += f32::from(kind == TermKind::Stem && !part.is_of_name() && part != Part::Excluded);
        }
        Self { counts: counts.into_values().collect(), length }
    }

    pub fn strength_of(&self, key: TermKey) -> Option<f32> {
        let at = self.counts.binary_search_by_key(&key, |count| count.key).ok()?;
        Some(self.counts[at].strength(self.length))
    }
}

impl TermCount {
    /// About 1 for a term used once, and never much more: repeating a word soon stops paying, and a long
    /// description pays less for each. Negative for a term that the candidate only rules out.
    pub fn strength(&self, length: f32) -> f32 {
        const USUAL_LENGTH: f32 = 30.;
        /// Any shorter, and a word of the description would outweigh a whole name.
        const SHORT_LENGTH: f32 = 12.;
        const RULED_OUT: f32 = -0.6;
        let count = self.in_name + self.in_description / (0.25 + 0.75 * length.max(SHORT_LENGTH) / USUAL_LENGTH);
        if count > 0. { 2. * count / (count + 1.) } else { RULED_OUT }
    }
}
