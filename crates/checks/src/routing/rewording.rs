//! What a request could match in a description, and can no longer match once it is rewritten.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::profile::{Candidate, Part, terms_by_part};
use super::terms::{Term, TermKind};

/// So few telling words name a subject at most, and no task or occasion.
const FEW_WORDS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rewording {
    /// The telling words for which the new entry has neither the word nor a related one, as they were written.
    pub lost: Vec<String>,
    /// Next to nothing is left of what it said. This is a guess from the wording.
    pub is_gutted: bool,
}

pub fn rewording(old: &Candidate, new: &Candidate) -> Rewording {
    let [before, after] = [old, new].map(terms_by_part);
    let offered = after.iter().filter(|(term, _)| term.kind != TermKind::Character);
    let offered: FxHashSet<_> = offered.map(|(term, _)| term.key).collect();
    let kept: FxHashSet<_> = before.iter().filter(|(it, _)| offered.contains(&it.key)).map(|(it, _)| it.word).collect();
    let (had, has) = (telling(&before), telling(&after).len());
    let lost = had.iter().filter(|term| !kept.contains(&term.word));
    let lost = Vec::from_iter(lost.map(|term| old.description[term.span.clone()].to_owned()));
    let is_bare = has <= FEW_WORDS && 2 * has < had.len() && 2 * lost.len() >= had.len();
    let is_another = had.len() > FEW_WORDS && 10 * lost.len() >= 8 * had.len() && has < had.len();
    Rewording { is_gutted: is_bare || is_another, lost }
}

/// Each once.
fn telling(terms: &[(Term, Part)]) -> Vec<&Term> {
    let mut seen = FxHashSet::default();
    let described = terms.iter().filter(|(_, part)| !matches!(part, Part::Name | Part::Excluded)).map(|(term, _)| term);
    described.filter(|term| term.kind == TermKind::Stem && term.weight >= 1. && seen.insert(term.key)).collect()
}
