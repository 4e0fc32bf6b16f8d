//! A router for the skills of an installed folder.

use std::sync::{Arc, Mutex, PoisonError};

use skillpeek_harness::{Entry, Harness, Installation, Skill};
use skillpeek_source::PerFile;
use skillpeek_source::frontmatter::Frontmatter;

use super::candidate::Candidate;
use super::profile::{Profile, terms_by_part};
use super::rank::Router;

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
