//! Taking in what has changed on the disk.

use std::collections::BTreeMap;

use skillpeek_source::change::Change;
use skillpeek_source::paths::is_at_home;
use skillpeek_source::{File, Folder, t};

use super::moves;
use crate::ViewState;
use crate::history::merge::{Keep, Versions, is_alike, put};
use crate::history::patch::differences;
use crate::work::Work;

#[derive(Debug, Default)]
pub struct Followed {
    pub has_changed: bool,
    /// Each stays as we have it, and as it was opened, until [`settle`] or an edit on either side ends the clash.
    pub clashes: Vec<Versions>,
}

/// Brings `work` up to date with the `disk`. It keeps what is unsaved, and adds no step to the history.
pub fn follow(work: &mut Work, disk: &Folder, state: &mut ViewState) -> Followed {
    let mut disk = disk.files.clone();
    // The home folder was put beside it, and lies elsewhere.
    disk.retain(|path, _| !is_at_home(path));
    disk.extend(work.opened.files.iter().filter(|(path, _)| is_at_home(path)).map(|(at, it)| (at.clone(), it.clone())));

    let mut moved = moves::theirs(&work.opened.files, &disk);
    moved.retain(|_, to| !work.folder.files.contains_key(to));
    if !moved.is_empty() {
        // Swapped, since the history may know of an earlier file at the new path.
        let swaps = BTreeMap::from_iter(moved.iter().flat_map(|(from, to)| [(&**from, to), (&**to, from)]));
        let renamed = |path: &str| swaps.get(path).map_or(path, |other| other).to_owned();
        for files in [&mut work.opened.files, &mut work.folder.files] {
            *files = std::mem::take(files).into_iter().map(|(path, file)| (renamed(&path), file)).collect();
        }
        work.history.rename(&renamed);
        state.move_paths(&|path| Some(renamed(path)));
    }

    let our_moves = moves::ours(&work.opened, &work.folder, &work.history);
    let (mut taken, mut clashes) = (Vec::new(), Vec::new());
    for versions in Versions::list(&work.opened.files, &work.folder.files, &disk, &our_moves) {
        match versions.merged(Keep::Ours) {
            (file, false) => taken.push((versions, file)),
            (_, true) => clashes.push(versions),
        }
    }
    let has_changed = !moved.is_empty() || !taken.is_empty();
    take(work, taken);
    Followed { has_changed, clashes }
}

/// Ends a clash as the user chose. The lines that do not clash are merged, and an undo brings back the side that lost.
/// False if our side has changed since it was found.
pub fn settle(work: &mut Work, clash: &Versions, keep: Keep, state: &mut ViewState) -> bool {
    let path = &clash.path;
    if !is_alike(work.folder.files.get(path), clash.ours.as_ref()) {
        return false;
    }
    take(work, vec![(clash.clone(), clash.merged(Keep::Ours).0)]);
    let mut choose = |keep, label: String| {
        let change = match clash.merged(keep).0 {
            Some(file) => Change::Write { path: path.clone(), file },
            None => Change::Remove { path: path.clone() },
        };
        work.history.apply(&mut work.folder, state, &label, &[change], None).is_ok()
    };
    let take_theirs = t!("Took the disk's version of `{path}`.", path).to_string();
    match keep {
        Keep::Theirs => choose(keep, take_theirs),
        Keep::Both => choose(keep, t!("Kept both versions of `{path}`.", path).to_string()),
        Keep::Ours => {
            choose(Keep::Theirs, take_theirs) && choose(keep, t!("Kept your version of `{path}`.", path).to_string())
        }
    }
}

fn take(work: &mut Work, taken: Vec<(Versions, Option<File>)>) {
    if taken.is_empty() {
        return;
    }
    let old = work.folder.clone();
    for (Versions { path, their_path, theirs, .. }, merged) in taken {
        // An unread file counts as unchanged only while it is the very same.
        let theirs = if is_alike(merged.as_ref(), theirs.as_ref()) { merged.clone() } else { theirs };
        put(&mut work.opened.files, &their_path, theirs);
        put(&mut work.folder.files, &path, merged);
    }
    work.history.rebase(&old, &work.folder);
}

/// Whether a file is gone or empty, as it is for a moment while some editors save it. Look again before believing that.
pub fn may_be_midway(last: &Folder, disk: &Folder) -> bool {
    differences(&last.files, &disk.files).any(|(_, was, is)| was.is_some() && is.is_none_or(|file| file.size() == 0))
}

/// The files to read even in a repository that is too large to read whole, since Save has to know what they hold.
pub fn wanted(opened: &Folder, folder: &Folder) -> Vec<String> {
    let changed = differences(&opened.files, &folder.files).filter(|(_, was, _)| was.is_none_or(File::is_read));
    changed.map(|(path, ..)| path.to_owned()).collect()
}
