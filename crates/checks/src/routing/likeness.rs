//! Which candidates say nearly the same thing, by the cosine of their words.

use serde::{Deserialize, Serialize};

use super::lexicon::TermKey;
use super::profile::{Candidate, TermCount, terms_by_part};
use super::rank::{Router, best_first};
use super::terms::TermKind;

/// Below this, two descriptions share a subject at most.
const ALIKE: f32 = 0.3;
/// How many other users of each word a candidate is compared with. A commoner word than that tells little anyway.
const NEIGHBOURS: usize = 40;
const MOST_COMPARED: usize = 5;
const SHARED_WORDS: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub skills: [Candidate; 2],
    /// From 0 for no word in common to 1 for the same words.
    pub likeness: f64,
    /// The weightiest words that they share, as the first writes them.
    pub shared: Vec<String>,
}

/// A candidate's words, of length 1, in the order of their keys.
type Vector = Vec<(TermKey, f32)>;

impl Router {
    /// The candidate most like the one at `path`, which comes first in the pair. `None` if none shares a word with it.
    pub fn closest(&self, path: &str) -> Option<Pair> {
        let own = self.candidates.iter().position(|candidate| candidate.path == path)?;
        let vector = self.vector(own);
        let likeness = |other| if other == own { 0. } else { products(&vector, &self.vector(other)).iter().sum() };
        let all: Vec<f32> = (0..self.candidates.len()).map(likeness).collect();
        let (other, likeness) = best_first(&all)[0];
        (likeness > 0.).then(|| self.pair(own, other, likeness))
    }

    /// The `most` pairs most easily confused, the likest first. The time taken grows in step with the catalog.
    pub fn confusable(&self, most: usize) -> Vec<Pair> {
        let vectors: Vec<Vector> = (0..self.candidates.len()).map(|at| self.vector(at)).collect();
        let (mut pairs, mut likenesses) = (Vec::new(), Vec::new());
        let mut votes = vec![0f32; vectors.len()];
        for (own, vector) in vectors.iter().enumerate() {
            let mut voted = Vec::new();
            for &(key, weight) in vector {
                let users = self.postings(key);
                let later = &users[users.partition_point(|user| user.candidate as usize <= own)..];
                for user in later.iter().take(NEIGHBOURS).filter(|user| user.strength > 0.) {
                    let other = user.candidate as usize;
                    if votes[other] == 0. {
                        voted.push(other);
                    }
                    votes[other] += weight * weight * user.strength;
                }
            }
            for _ in 0..MOST_COMPARED {
                let leader =
                    voted.iter().copied().reduce(|best, next| if votes[next] > votes[best] { next } else { best });
                let Some(other) = leader.filter(|&other| votes[other] > 0.) else { break };
                votes[other] = 0.;
                let likeness = products(vector, &vectors[other]).iter().sum();
                if likeness >= ALIKE {
                    pairs.push((own, other));
                    likenesses.push(likeness);
                }
            }
            voted.iter().for_each(|&other| votes[other] = 0.);
        }
        let pair = |(at, likeness): (usize, f64)| self.pair(pairs[at].0, pairs[at].1, likeness);
        best_first(&likenesses).into_iter().take(most).map(pair).collect()
    }

    fn vector(&self, candidate: usize) -> Vector {
        let profile = &self.profiles[candidate];
        let words = profile.counts.iter().filter(|used| used.kind == TermKind::Stem);
        let strength = |used: &TermCount| TermCount { in_name: used.in_own_name, ..*used }.strength(profile.length);
        let weighted = words.map(|used| (used.key, used.weight * strength(used) * self.rarity(used.key)));
        let mut vector: Vector = weighted.filter(|&(_, weight)| weight > 0.).collect();
        let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        vector.iter_mut().for_each(|(_, weight)| *weight /= length);
        vector
    }

    fn pair(&self, own: usize, other: usize, likeness: f64) -> Pair {
        let (candidate, vector) = (&self.candidates[own], self.vector(own));
        let terms = terms_by_part(candidate);
        let written = |(at, _): (usize, f64)| {
            let (term, part) = terms.iter().rfind(|(term, _)| term.key == vector[at].0)?;
            Some(part.text(candidate)[term.span.clone()].to_owned())
        };
        let weightiest = best_first(&products(&vector, &self.vector(other))).into_iter().take(SHARED_WORDS);
        let shared = weightiest.filter(|&(_, product)| product > 0.).filter_map(written).collect();
        Pair { skills: [candidate.clone(), self.candidates[other].clone()], likeness, shared }
    }
}

/// What each word of `own` adds to the cosine.
fn products(own: &Vector, other: &Vector) -> Vec<f32> {
    let weight_in_other = |key: &TermKey| other.binary_search_by_key(key, |(key, _)| *key).map_or(0., |at| other[at].1);
    own.iter().map(|(key, weight)| weight * weight_in_other(key)).collect()
}
