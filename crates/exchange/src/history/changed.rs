//! How a folder differs from the one that was opened.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skillpeek_source::change::Change;
use skillpeek_source::paths::{parent, upwards};
use skillpeek_source::symlink::{LinkState, Symlink};
use skillpeek_source::{File, Folder};

use super::patch::differences;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Changed {
    /// The folder's own name.
    Name,
    Added(String),
    Edited(String),
    Deleted(String),
    /// A symbolic link has another target.
    Relinked(String),
    /// It may have been edited too.
    Moved {
        from: String,
        to: String,
    },
}

impl Changed {
    /// Its path as opened, and its path now.
    pub fn paths(&self) -> (Option<&str>, Option<&str>) {
        match self {
            Self::Name => (None, None),
            Self::Added(path) => (None, Some(path)),
            Self::Edited(path) | Self::Relinked(path) => (Some(path), Some(path)),
            Self::Deleted(path) => (Some(path), None),
            Self::Moved { from, to } => (Some(from), Some(to)),
        }
    }

    /// What makes it in `folder` as it was in `opened`.
    pub fn reverting(&self, opened: &Folder, folder: &Folder) -> Vec<Change> {
        let write =
            |path: &String, file: Option<&File>| Some(Change::Write { path: path.clone(), file: file?.clone() });
        let restore = |path: &String| write(path, opened.files.get(path));
        let changes = match self {
            Self::Name => [Some(Change::NameFolder { name: opened.name.clone() }), None],
            Self::Relinked(path) => {
                return opened.links.get(path).map_or(Vec::new(), |link| relink(folder, path, link));
            }
            Self::Added(path) => [Some(Change::Remove { path: path.clone() }), None],
            // A link comes back to its target as that now is.
            Self::Deleted(path) if let Some(link) = opened.links.get(path) => [
                write(path, folder.files.get(&link.target)).or(restore(path)),
                Some(Change::Link { path: path.clone(), link: Some(link.clone()) }),
            ],
            Self::Edited(path) | Self::Deleted(path) => [restore(path), None],
            Self::Moved { from, to } => [Some(Change::Rename { from: to.clone(), to: from.clone() }), restore(from)],
        };
        changes.into_iter().flatten().collect()
    }
}

/// Makes the link at `path` show what now lies at the target of `link`.
fn relink(folder: &Folder, path: &str, link: &Symlink) -> Vec<Change> {
    let file = folder.files.get(&link.target).map(|file| (link.target.as_str(), file));
    // Written again as they are, they reach every path that leads to them.
    let shown = file.into_iter().chain(folder.under(&link.target));
    let writes: Vec<_> =
        shown.map(|(path, file)| Change::Write { path: path.to_owned(), file: file.clone() }).collect();
    let state = if writes.is_empty() && link.state == LinkState::Followed { LinkState::Dangling } else { link.state };
    let link = Change::Link { path: path.to_owned(), link: Some(Symlink { state, ..link.clone() }) };
    [Change::Remove { path: path.to_owned() }, link].into_iter().chain(writes).collect()
}

/// `first_paths` says where each file that has moved started out. A linked file is listed once, where it really lies.
pub(super) fn list(opened: &Folder, folder: &Folder, first_paths: &BTreeMap<&str, &str>) -> Vec<Changed> {
    let own_path = |path: &str| {
        let real = folder.real_path(path);
        let is_here = folder.files.contains_key(&*real) || opened.files.contains_key(&*real);
        if is_here && opened.links.get(path) == folder.links.get(path) { real.into_owned() } else { path.to_owned() }
    };
    let is_only_in =
        |this: &Folder, other: &Folder, path: &str| this.files.contains_key(path) && !other.files.contains_key(path);
    let moves =
        first_paths.iter().filter(|(to, from)| is_only_in(folder, opened, to) && is_only_in(opened, folder, from));
    // A path that was used twice stands for one move at most.
    let by_origin: BTreeMap<String, String> = moves.map(|(to, from)| (own_path(from), own_path(to))).collect();
    let arrived: BTreeSet<&str> = by_origin.values().map(String::as_str).collect();
    let is_relinked = |path: &str| {
        opened.links.get(path).zip(folder.links.get(path)).is_some_and(|(old, new)| old.target != new.target)
    };
    let links = folder.links.keys().filter(|path| is_relinked(path) && folder.real_path(parent(path)) == parent(path));
    let files = differences(&opened.files, &folder.files)
        .filter(|(path, ..)| !upwards(path).any(is_relinked))
        .filter(|(path, ..)| !arrived.contains(path) && own_path(path) == *path);
    let files = files.map(|(path, old, new)| match (old, new, by_origin.get(path)) {
        (.., Some(to)) => Changed::Moved { from: path.to_owned(), to: to.clone() },
        (None, ..) => Changed::Added(path.to_owned()),
        (_, None, _) => Changed::Deleted(path.to_owned()),
        _ => Changed::Edited(path.to_owned()),
    });
    (opened.name != folder.name)
        .then_some(Changed::Name)
        .into_iter()
        .chain(links.cloned().map(Changed::Relinked))
        .chain(files)
        .collect()
}
