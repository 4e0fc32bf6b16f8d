//! Scores a request against every listing: BM25's shape, over stems, meanings and phrases.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Listing;
use super::lexicon::Key;
use super::profile::{Profile, placed_terms};
use super::terms::{Kind, Term, terms};

/// Listings imagined beside the real ones, so that words are still worth something in a catalog of one.
const UNSEEN_LISTINGS: f32 = 30.;

/// Ranks requests against one catalog.
pub struct Router {
    /// By name, then by path, which is also how ties fall.
    pub(super) listings: Vec<Listing>,
    pub(super) profiles: Vec<Arc<Profile>>,
    /// For each term, the listings that use it, in order.
    postings: FxHashMap<Key, Vec<Posting>>,
}

#[derive(Clone, Copy)]
pub(super) struct Posting {
    pub listing: u32,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked<'a> {
    pub listing: &'a Listing,
    /// About 1 for each telling word in common, to three decimals. Never negative.
    pub score: f64,
}

/// One way in which a word of the request can match.
pub(super) struct Reading {
    pub key: Key,
    pub weight: f32,
    pub term: Term,
}

impl Router {
    pub fn new(listings: Vec<Listing>) -> Self {
        Self::index(listings, &|listing| Arc::new(Profile::of(&placed_terms(listing))))
    }

    pub(super) fn index(mut listings: Vec<Listing>, profile: &dyn Fn(&Listing) -> Arc<Profile>) -> Self {
        listings.sort_unstable_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
        let profiles: Vec<_> = listings.iter().map(profile).collect();
        let mut postings: FxHashMap<Key, Vec<Posting>> = FxHashMap::default();
        for (listing, profile) in (0..).zip(&profiles) {
            for used in &profile.uses {
                postings
                    .entry(used.key)
                    .or_default()
                    .push(Posting { listing, strength: used.strength(profile.length) });
            }
        }
        Self { listings, profiles, postings }
    }

    pub fn listing(&self, path: &str) -> Option<&Listing> {
        self.listings.iter().find(|listing| listing.path == path)
    }

    /// Every listing, best first. Equal scores fall by name, then by path.
    pub fn rank(&self, request: &str) -> Vec<Ranked<'_>> {
        let mut scores = vec![0.; self.listings.len()];
        let mut best = scores.clone();
        for readings in self.readings(request) {
            for reading in &readings {
                for posting in self.postings(reading.key) {
                    let (best, value): (&mut f32, _) =
                        (&mut best[posting.listing as usize], reading.weight * posting.strength);
                    if value.abs() > best.abs() {
                        *best = value;
                    }
                }
            }
            for posting in readings.iter().flat_map(|reading| self.postings(reading.key)) {
                scores[posting.listing as usize] += std::mem::take(&mut best[posting.listing as usize]);
            }
        }
        let ranked = |(at, score): (usize, f64)| Ranked { listing: &self.listings[at], score };
        best_first(&scores).into_iter().map(ranked).collect()
    }

    pub(super) fn postings(&self, key: Key) -> &[Posting] {
        self.postings.get(&key).map_or(&[], Vec::as_slice)
    }

    /// 1 for a term that one listing has, falling towards 0 as more do.
    pub(super) fn rarity(&self, key: Key) -> f32 {
        let size = self.listings.len() as f32 + UNSEEN_LISTINGS;
        (size / self.postings(key).len().max(1) as f32).ln() / size.ln()
    }

    /// For each distinct word or phrase of the request, the ways in which it can match. Only the best way counts.
    pub(super) fn readings(&self, request: &str) -> Vec<Vec<Reading>> {
        let mut words: Vec<Vec<Reading>> = Vec::new();
        let mut seen: FxHashMap<Key, usize> = FxHashMap::default();
        for term in terms(request) {
            let at = *seen.entry(term.word).or_insert(words.len());
            if at == words.len() {
                words.push(Vec::new());
            }
            let mut read = |key, trust: f32| {
                if !self.postings(key).is_empty() && words[at].iter().all(|known| known.key != key) {
                    words[at].push(Reading { key, weight: trust * term.weight * self.rarity(key), term: term.clone() });
                }
            };
            match term.kind {
                Kind::Stem => read(term.key, 1.),
                Kind::Meaning => {
                    read(term.key, 0.9);
                    read(term.key.narrower(), 0.3);
                }
                Kind::Root => read(term.key, 0.8),
                Kind::Compound | Kind::Narrower => read(term.key, 0.7),
                Kind::Phrase | Kind::Character => read(term.key, 0.2),
            }
        }
        words
    }
}

/// Each index with its score, highest first. Scores are rounded so that the order is the same on every platform.
pub(super) fn best_first(scores: &[f32]) -> Vec<(usize, f64)> {
    let mut order: Vec<(i64, usize)> =
        scores.iter().map(|score| -((score * 1000.).round().max(0.) as i64)).zip(0..).collect();
    order.sort_unstable();
    order.into_iter().map(|(negated, at)| (at, -negated as f64 / 1000.)).collect()
}
