//! Which skill a request would find, going by names and descriptions alone. It matches words: a guide, not a model.
//!
//! Start at [`Analysis::router`]. `terms` reads text, `profile` weighs a listing's terms, and `rank` scores them.

mod blind;
mod clauses;
mod lexicon;
mod likeness;
mod matches;
mod profile;
mod rank;
mod report;
mod requests;
mod stuffing;
mod terms;
mod trial;

pub use blind::Answer;
pub use likeness::Pair;
pub use matches::Match;
pub use rank::{Ranked, Router};
pub use report::{Report, Tried, routing};
pub use requests::{MOST_REQUESTS, Request, RequestsError, merge_requests, read_requests, write_requests};
pub use stuffing::is_stuffed;
pub use trial::{Hit, Trial};

use std::sync::{Arc, Mutex, PoisonError};

use profile::{Profile, placed_terms};
use serde::{Deserialize, Serialize};
use skillpeek_harness::{Entry, Harness, Skill};
use skillpeek_source::PerFile;
use skillpeek_source::frontmatter::Frontmatter;

use crate::Analysis;

/// All that a model knows of a skill when it chooses one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// As in [`skillpeek_harness::Skill::path`].
    pub path: String,
    pub name: String,
    pub description: String,
}

type KeptProfiles = Mutex<Vec<(Listing, Arc<Profile>)>>;

/// Ranks the catalog as `harness` sends it, or with `None` every skill's whole description.
pub fn router(analysis: &Analysis, harness: Option<Harness>) -> Router {
    let sent = |entry: &Entry| Listing {
        path: entry.path.clone(),
        name: entry.name.clone(),
        description: entry.description.clone(),
    };
    let installed = analysis.skills().iter().filter(|skill| !analysis.settings.switched_off.contains(&skill.path));
    let listings = match harness {
        Some(harness) => analysis.catalog(harness).entries.iter().map(sent).collect(),
        None => installed.map(|skill| as_written(analysis, skill)).collect(),
    };
    Router::index(listings, &|listing| profile(analysis, listing))
}

/// What the author meant, whatever any harness makes of it. `when_to_use` is more of the description.
fn as_written(analysis: &Analysis, skill: &Skill) -> Listing {
    let frontmatter = analysis.folder.files.get(&skill.path).map(Frontmatter::of).unwrap_or_default();
    let field = |key| frontmatter.text(key).map(str::trim).filter(|text| !text.is_empty());
    let description: Vec<_> = ["description", "when_to_use"].into_iter().filter_map(field).collect();
    let name = field("name").unwrap_or(&skill.name).to_owned();
    Listing { path: skill.path.clone(), name, description: description.join(" - ") }
}

/// Kept with the skill's file. A listing also depends on the harness and its budget, so the last few are kept.
fn profile(analysis: &Analysis, listing: &Listing) -> Arc<Profile> {
    const KEPT: usize = 4;
    static PROFILES: PerFile<KeptProfiles> = PerFile(|_, ()| Mutex::default());
    let file = analysis.folder.files.get(&listing.path);
    let profiles = file.map(|file| PROFILES.of(file)).unwrap_or_default();
    let mut kept = profiles.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, profile)) = kept.iter().find(|(known, _)| known == listing) {
        return profile.clone();
    }
    let profile = Arc::new(Profile::of(&placed_terms(listing)));
    kept.truncate(KEPT - 1);
    kept.insert(0, (listing.clone(), profile.clone()));
    profile
}
