//! The gate that a change passes before it is made unasked. It knows nothing of how the change was worked out: it makes
//! the change on a copy and compares.
//!
//! Each change is first held against its own files, for what they say and allow. Those that pass are then made together,
//! and every harness's catalog is compared with the one before.

mod catalogs;
mod manifests;
mod permissions;
mod proposal;
mod readings;
mod renames;
mod words;

pub(super) use proposal::{Proposal, Purpose};

use rustc_hash::FxHashMap;
use skillpeek_harness::Definition;
use skillpeek_harness::fields::FileRole;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::{File, Folder};

use self::proposal::Rewrite;
use super::Doubt;
use super::scope::Scope;
use crate::Analysis;

/// Each trial analyses the whole folder, so their number is bounded. What is not proven by then is not safe.
const MOST_BATCHES: usize = 6;
const MOST_TRIALS_OF_A_BATCH: usize = 6;

pub(super) struct Review {
    /// One for each proposal.
    pub results: Vec<Result<(), Doubt>>,
    /// The folder after some proposals that were proven together, if any was.
    pub folder: Option<Folder>,
}

pub(super) fn review(scope: &Scope, proposals: &[Proposal], purpose: Purpose) -> Review {
    let named = renames::named(scope.analysis.folder, proposals);
    let check = |proposal: &Proposal| {
        let namer = proposal.iter().find_map(|change| named.get(change.path()));
        namer.map_or_else(|| check_files(scope, proposal, purpose), |path| Err(Doubt::NamedIn((*path).to_owned())))
    };
    let results = proposals.iter().map(check).collect();
    let mut review = Review { results, folder: None };
    let mut waiting: Vec<usize> = (0..proposals.len()).filter(|&at| review.results[at].is_ok()).collect();
    if waiting.is_empty() {
        return review;
    }
    // What is only being tried out would hide the harm to those skills.
    let (folder, settings, tokenizers) = (scope.analysis.folder, scope.analysis.settings, scope.analysis.tokenizers);
    let real = settings.untried();
    let untried = (real != *settings).then(|| Analysis::new(folder, &real, tokenizers));
    let before = untried.as_ref().unwrap_or(scope.analysis);
    // Whoever makes a skill manual-only has just seen who gains and loses room by it.
    let budgeted = if purpose == Purpose::Mend { scope.harnesses.as_slice() } else { &[] };
    for _ in 0..MOST_BATCHES {
        let mut batch = take_batch(folder, proposals, &mut waiting);
        for _ in 0..MOST_TRIALS_OF_A_BATCH {
            if batch.is_empty() {
                break;
            }
            let tried: Vec<Proposal> = batch.iter().map(|&at| proposals[at]).collect();
            let Some(changed) = applied(scope, &tried) else { break };
            let after = Analysis::new(&changed, &real, tokenizers);
            let doubts = catalogs::doubts(before, &after, &tried, purpose, budgeted);
            if doubts.is_empty() {
                review.folder.get_or_insert_with(|| changed.clone());
                batch.clear();
            }
            doubts.into_iter().for_each(|(at, doubt)| review.results[batch[at]] = Err(doubt));
            batch.retain(|&at| review.results[at].is_ok());
        }
        batch.into_iter().for_each(|at| review.results[at] = Err(Doubt::Unproven));
    }
    waiting.into_iter().for_each(|at| review.results[at] = Err(Doubt::Unproven));
    review
}

/// With no proof, for a user who has asked for them: those of `proposals` that can be made together, and the result.
pub(super) fn unproven(scope: &Scope, proposals: &[Proposal]) -> Option<(Vec<usize>, Folder)> {
    let batch = take_batch(scope.analysis.folder, proposals, &mut Vec::from_iter(0..proposals.len()));
    let made = Vec::from_iter(batch.iter().map(|&at| proposals[at]));
    Some((batch, applied(scope, &made).filter(|_| !made.is_empty())?))
}

fn check_files(scope: &Scope, proposal: Proposal, purpose: Purpose) -> Result<(), Doubt> {
    let analysis = scope.analysis;
    let mut after = analysis.folder.only(proposal.iter().map(Change::path));
    after.apply(proposal).map_err(|_| Doubt::Unproven)?;
    for change in proposal {
        let path = change.path();
        if purpose == Purpose::Mend && scope.config.has_faults {
            return Err(Doubt::Config);
        } else if purpose == Purpose::Mend && !scope.may_rewrite(path) {
            return Err(Doubt::NotOwn(path.to_owned()));
        }
        let blank = File::new("");
        let may_go = (purpose == Purpose::StopManualOnly).then_some(&blank);
        let new = after.files.get(change.destination()).or(may_go).ok_or(Doubt::Words)?;
        let old = analysis.folder.files.get(path).unwrap_or(&blank);
        let (role, name) = (role_of(analysis, path), analysis.skill(path).map(|skill| skill.name.as_str()));
        let rewrite = Rewrite { old, new, role, name, is_renamed: path != change.destination(), purpose };
        if is_markdown(path) {
            words::check_markdown(&rewrite)?;
            permissions::check(&rewrite)?;
        } else if path.ends_with(".json") {
            manifests::check(&rewrite)?;
        } else {
            words::check_policy(&rewrite)?;
        }
    }
    Ok(())
}

fn role_of(analysis: &Analysis, path: &str) -> FileRole {
    let is_among = |all: &[Definition]| all.binary_search_by(|it| it.path.as_str().cmp(path)).is_ok();
    if is_among(&analysis.contents.subagents) {
        FileRole::Subagent
    } else if is_among(&analysis.contents.commands) {
        FileRole::Command
    } else {
        FileRole::Skill
    }
}

/// Takes from `waiting` those that are not in each other's way: a file has one change, or edits to its body alone.
fn take_batch(folder: &Folder, proposals: &[Proposal], waiting: &mut Vec<usize>) -> Vec<usize> {
    let mut taken: FxHashMap<&str, Option<Vec<&Edit>>> = FxHashMap::default();
    let fits = |at: &mut usize| {
        let is_free = |change: &Change| match (taken.get(change.path()), body_edits(folder, change)) {
            (None, _) => !taken.contains_key(change.destination()),
            (Some(Some(others)), Some(edits)) => edits.iter().all(|edit| others.iter().all(|other| !edit.meets(other))),
            _ => false,
        };
        let fits = proposals[*at].iter().all(is_free);
        for change in proposals[*at].iter().filter(|_| fits) {
            match body_edits(folder, change) {
                Some(edits) => taken.entry(change.path()).or_default().get_or_insert_default().extend(edits),
                None => taken.extend([(change.path(), None), (change.destination(), None)]),
            }
        }
        fits
    };
    waiting.extract_if(.., fits).collect()
}

fn body_edits<'a>(folder: &Folder, change: &'a Change) -> Option<&'a [Edit]> {
    let Change::Edit { path, edits } = change else { return None };
    let body = Frontmatter::of(folder.files.get(path)?).body.start;
    edits.iter().all(|edit| edit.span.start > body).then_some(edits)
}

fn applied(scope: &Scope, proposals: &[Proposal]) -> Option<Folder> {
    let mut folder = scope.analysis.folder.clone();
    folder.apply(&Change::joined(proposals.iter().copied().flatten())).ok()?;
    Some(folder)
}
