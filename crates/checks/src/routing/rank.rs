//! Scores a request against every candidate: BM25's shape, over stems, meanings and phrases.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use skillpeek_harness::{Entry, Harness, Installation, Skill};
use skillpeek_source::PerFile;
use skillpeek_source::frontmatter::Frontmatter;

use super::lexicon::TermKey;
use super::profile::{Candidate, Profile, terms_by_part};
use super::terms::{Term, TermKind, terms};

/// Candidates imagined beside the real ones, so that words are still worth something in a catalog of one.
const UNSEEN_CANDIDATES: f32 = 30.;

/// Ranks requests against one catalog.
pub struct Router {
    /// By name, then by path, which is also how ties fall.
    pub(super) candidates: Vec<Candidate>,
    pub(super) profiles: Vec<Arc<Profile>>,
    /// For each term, the candidates that use it, in order.
    postings: FxHashMap<TermKey, Vec<Posting>>,
}

#[derive(Clone, Copy)]
pub(super) struct Posting {
    pub candidate: u32,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked<'a> {
    pub candidate: &'a Candidate,
    /// About 1 for each telling word in common, to three decimals. Never negative.
    pub score: f64,
}

/// One way in which a word of the request can match.
pub(super) struct Reading {
    pub key: TermKey,
    pub weight: f32,
    pub term: Term,
}

impl Router {
    pub fn new(candidates: Vec<Candidate>) -> Self {
        Self::index(candidates, &|candidate| Arc::new(Profile::of(&terms_by_part(candidate))))
    }

    pub(super) fn index(mut candidates: Vec<Candidate>, profile: &dyn Fn(&Candidate) -> Arc<Profile>) -> Self {
        candidates.sort_unstable_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
        let profiles: Vec<_> = candidates.iter().map(profile).collect();
        let mut postings: FxHashMap<TermKey, Vec<Posting>> = FxHashMap::default();
        for (candidate, profile) in (0..).zip(&profiles) {
            for used in &profile.counts {
                let strength = used.strength(profile.length);
                postings.entry(used.key).or_default().push(Posting { candidate, strength });
            }
        }
        Self { candidates, profiles, postings }
    }

    pub fn candidate(&self, path: &str) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.path == path)
    }

    /// Every candidate, best first. Equal scores fall by name, then by path.
    pub fn rank(&self, request: &str) -> Vec<Ranked<'_>> {
        let mut scores = vec![0.; self.candidates.len()];
        let mut best = scores.clone();
        for readings in self.readings(request) {
            for reading in &readings {
                for posting in self.postings(reading.key) {
                    let (best, value): (&mut f32, _) =
                        (&mut best[posting.candidate as usize], reading.weight * posting.strength);
                    if value.abs() > best.abs() {
                        *best = value;
                    }
                }
            }
            for posting in readings.iter().flat_map(|reading| self.postings(reading.key)) {
                scores[posting.candidate as usize] += std::mem::take(&mut best[posting.candidate as usize]);
            }
        }
        let ranked = |(at, score): (usize, f64)| Ranked { candidate: &self.candidates[at], score };
        best_first(&scores).into_iter().map(ranked).collect()
    }

    pub(super) fn postings(&self, key: TermKey) -> &[Posting] {
        self.postings.get(&key).map_or(&[], Vec::as_slice)
    }

    /// 1 for a term that one candidate has, falling towards 0 as more do.
    pub(super) fn rarity(&self, key: TermKey) -> f32 {
        let size = self.candidates.len() as f32 + UNSEEN_CANDIDATES;
        (size / self.postings(key).len().max(1) as f32).ln() / size.ln()
    }

    /// For each distinct word or phrase of the request, the ways in which it can match. Only the best way counts.
    pub(super) fn readings(&self, request: &str) -> Vec<Vec<Reading>> {
        let mut words: Vec<Vec<Reading>> = Vec::new();
        let mut seen: FxHashMap<TermKey, usize> = FxHashMap::default();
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
                TermKind::Stem => read(term.key, 1.),
                TermKind::Meaning => {
                    read(term.key, 0.9);
                    read(term.key.narrower(), 0.3);
                }
                TermKind::Root => read(term.key, 0.8),
                TermKind::Compound | TermKind::Narrower => read(term.key, 0.7),
                TermKind::Phrase | TermKind::Character => read(term.key, 0.2),
            }
        }
        words
    }
}

/// Each index with its score, highest first. Scores are rounded so that the order is the same on every platform.
pub(super) fn best_first(scores: &[f32]) -> Vec<(usize, f64)> {
    let mut order: Vec<(usize, f64)> =
        scores.iter().map(|&score| f64::from((score * 1000.).round() as u32) / 1000.).enumerate().collect();
    order.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    order
}

type KeptProfiles = Mutex<Vec<(Candidate, Arc<Profile>)>>;

/// Ranks the catalog as `harness` sends it, or with `None` every skill's whole description.
pub fn router(installation: &Installation, harness: Option<Harness>) -> Router {
    let sent = |entry: &Entry| Candidate {
        path: entry.path.clone(),
        name: entry.name.clone(),
        description: entry.description.clone(),
    };
    let installed =
        installation.skills().iter().filter(|skill| !installation.settings.switched_off.contains(&skill.path));
    let candidates = match harness {
        Some(harness) => installation.catalog(harness).entries.iter().map(sent).collect(),
        None => installed.map(|skill| as_written(installation, skill)).collect(),
    };
    Router::index(candidates, &|candidate| profile(installation, candidate))
}

/// What the author meant, whatever any harness makes of it. `when_to_use` is more of the description.
fn as_written(installation: &Installation, skill: &Skill) -> Candidate {
    let frontmatter = installation.folder.files.get(&skill.path).map(Frontmatter::of).unwrap_or_default();
    let field = |key| frontmatter.text(key).map(str::trim).filter(|text| !text.is_empty());
    let description: Vec<_> = ["description", "when_to_use"].into_iter().filter_map(field).collect();
    let name = field("name").unwrap_or(&skill.name).to_owned();
    Candidate { path: skill.path.clone(), name, description: description.join(" - ") }
}

/// Kept with the skill's file. A candidate also depends on the harness and its budget, so the last few are kept.
fn profile(installation: &Installation, candidate: &Candidate) -> Arc<Profile> {
    const KEPT: usize = 4;
    static PROFILES: PerFile<KeptProfiles> = PerFile(|_, ()| Mutex::default());
    let file = installation.folder.files.get(&candidate.path);
    let profiles = file.map(|file| PROFILES.of(file)).unwrap_or_default();
    let mut kept = profiles.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, profile)) = kept.iter().find(|(known, _)| known == candidate) {
        return profile.clone();
    }
    let profile = Arc::new(Profile::of(&terms_by_part(candidate)));
    kept.truncate(KEPT - 1);
    kept.insert(0, (candidate.clone(), profile.clone()));
    profile
}
