//! Changes to a folder, as data: fixes, renames and typing all take this form.

pub use crate::lines::Edit;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::order::OrderBy;
use crate::paths::{file_name, join, parent, upwards};
use crate::symlink::{Aliases, LinkState, Symlink, real_path};
use crate::{File, Folder, t};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// All spans point into the text as it was before any of them.
    Edit { path: String, edits: Vec<Edit> },
    /// Makes the file, or replaces it.
    Write { path: String, file: File },
    /// A symbolic link moves by itself, and keeps its target.
    Rename { from: String, to: String },
    /// A symbolic link goes by itself, and its target stays.
    Remove { path: String },
    /// Records a symbolic link, or forgets one. The files that it shows are changes of their own.
    Link { path: String, link: Option<Symlink> },
    /// Gives the folder itself another [`Folder::name`]. No path changes.
    NameFolder { name: String },
}

impl Change {
    /// The file that it acts on. Empty for the folder itself.
    pub fn path(&self) -> &str {
        match self {
            Self::Edit { path, .. }
            | Self::Write { path, .. }
            | Self::Rename { from: path, .. }
            | Self::Remove { path }
            | Self::Link { path, .. } => path,
            Self::NameFolder { .. } => "",
        }
    }

    /// Where that file is afterwards.
    pub fn destination(&self) -> &str {
        if let Self::Rename { to, .. } = self { to } else { self.path() }
    }

    /// Changes that were each worked out from the same folder, with those that edit one file made one.
    pub fn joined<'a>(changes: impl Iterator<Item = &'a Self>) -> Vec<Self> {
        let (mut edited, mut others) = (BTreeMap::<&String, Vec<Edit>>::new(), Vec::new());
        for change in changes {
            match change {
                Self::Edit { path, edits } => edited.entry(path).or_default().extend_from_slice(edits),
                _ => others.push(change.clone()),
            }
        }
        edited.into_iter().map(|(path, edits)| Self::Edit { path: path.clone(), edits }).chain(others).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeError {
    #[error("{}", t!("“{path}” has changed since this edit was worked out", path = .0))]
    Stale(String),
    #[error("{}", t!("“{path}” already exists", path = .0))]
    Taken(String),
    #[error("{}", t!("“{path}” is not a path inside the folder", path = .0))]
    Unsafe(String),
    #[error("{}", t!("“{name}” cannot be a folder's name", name = .0))]
    NoName(String),
}

impl Folder {
    /// Applies `changes` in order, and stops at the first that fails. Apply them to a clone for all or nothing.
    ///
    /// As on a disk, the result then shows under every path of a linked file. The list may say the same for each of them.
    pub fn apply(&mut self, changes: &[Change]) -> Result<(), ChangeError> {
        changes.iter().try_for_each(|change| self.apply_one(change))?;
        if !self.links.is_empty() {
            self.spread(changes.iter().flat_map(|change| [change.path(), change.destination()]).collect());
        }
        Ok(())
    }

    fn apply_one(&mut self, change: &Change) -> Result<(), ChangeError> {
        let stale = |path: &String| ChangeError::Stale(path.clone());
        match change {
            Change::Edit { path, edits } => {
                let file = self.files.get_mut(path).ok_or_else(|| stale(path))?;
                *file = file.edited(edits).ok_or_else(|| stale(path))?;
            }
            Change::Write { path, file } => {
                if !self.files.contains_key(path) {
                    self.check_free(path)?;
                }
                self.files.insert(path.clone(), file.clone());
            }
            Change::Rename { from, to } => {
                self.check_free(to)?;
                let entry = self.take(from).ok_or_else(|| stale(from))?;
                self.put(to, entry);
            }
            Change::Remove { path } => _ = self.take(path).ok_or_else(|| stale(path))?,
            Change::Link { .. } => self.mirror(vec![change.clone()]),
            Change::NameFolder { name } => Self::check_name(name).map(|()| self.name.clone_from(name))?,
        }
        Ok(())
    }

    /// The file or the link at `path`, with all that shows through it, by paths from there.
    fn entry(&self, path: &str) -> Self {
        let rest = |whole: &str| whole[path.len()..].trim_start_matches('/').to_owned();
        let mut entry = Self::default();
        entry.files.extend(self.files.get(path).map(|file| (String::new(), file.clone())));
        if let Some(link) = self.links.get(path) {
            entry.files.extend(self.under(path).map(|(at, file)| (rest(at), file.clone())));
            entry.links.extend(self.links_under(path).chain([(path, link)]).map(|(at, link)| (rest(at), link.clone())));
        }
        entry
    }

    fn take(&mut self, path: &str) -> Option<Self> {
        let entry = self.entry(path);
        entry.files.keys().for_each(|rest| _ = self.files.remove(&join(path, rest)));
        entry.links.keys().for_each(|rest| _ = self.links.remove(&join(path, rest)));
        (entry != Self::default()).then_some(entry)
    }

    fn put(&mut self, path: &str, entry: Self) {
        self.files.extend(entry.files.into_iter().map(|(rest, file)| (join(path, &rest), file)));
        self.links.extend(entry.links.into_iter().map(|(rest, link)| (join(path, &rest), link)));
    }

    /// Makes the other paths of each of `changed` agree with it. Where two disagree, the one with no link in it wins.
    fn spread(&mut self, mut changed: Vec<&str>) {
        let links = self.links.clone();
        let aliases = Aliases::new(&links);
        changed.retain(|path| !path.is_empty());
        changed.dedup();
        changed.order_by(|path| real_path(&links, path) == *path);
        let entries: Vec<(&str, Self)> = changed.into_iter().map(|path| (path, self.entry(path))).collect();
        let mut reached = Vec::new();
        for (path, entry) in entries {
            for dir in aliases.of(parent(path)) {
                let twin = join(&dir, file_name(path));
                self.take(&twin);
                self.put(&twin, entry.clone());
            }
            // A link that has lost its file does not take the target with it.
            let file = entry.files.get("");
            for alias in aliases.of(path).into_iter().filter(|_| file.is_some() || entry.links.is_empty()) {
                match file {
                    Some(file) => self.files.insert(alias.clone(), file.clone()),
                    None => self.files.remove(&alias),
                };
                reached.push(alias);
            }
        }
        for at in reached.iter().flat_map(|path| upwards(path)) {
            let shows = self.files.contains_key(at) || self.under(at).next().is_some();
            if let Some(link) = self.links.get_mut(at).filter(|link| link.state != LinkState::NotFollowed) {
                link.state = if shows { LinkState::Followed } else { LinkState::Dangling };
            }
        }
    }

    /// Whether a folder may be called `name`. An empty one lets the skill's own stand in.
    pub fn check_name(name: &str) -> Result<(), ChangeError> {
        let is_one_part = Self::is_safe_path(name) && !name.contains(['/', '\\']);
        if name.is_empty() || is_one_part { Ok(()) } else { Err(ChangeError::NoName(name.to_owned())) }
    }

    /// Whether a new file may be made at `path`.
    pub fn check_free(&self, path: &str) -> Result<(), ChangeError> {
        if !Self::is_safe_path(path) {
            return Err(ChangeError::Unsafe(path.to_owned()));
        }
        let mut in_the_way = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]);
        match in_the_way.find(|path| self.files.contains_key(*path)).or(self.under(path).next().map(|_| path)) {
            Some(taken) => Err(ChangeError::Taken(taken.to_owned())),
            None => Ok(()),
        }
    }

    /// Takes over what [`Folder::changes_to`] found. Those paths were in a folder already, so need no check.
    pub fn mirror(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Write { path, file } => _ = self.files.insert(path, file),
                Change::Link { path, link: Some(link) } => _ = self.links.insert(path, link),
                Change::Link { path, link: None } => _ = self.links.remove(&path),
                removal => _ = self.files.remove(removal.path()),
            }
        }
    }

    /// The changes of links, removals and writes that turn this folder into `target`, path by path.
    pub fn changes_to(&self, target: &Self) -> Vec<Change> {
        let new_links = target.links.keys().filter(|path| !self.is_link(path));
        let relinked =
            self.links.keys().chain(new_links).filter(|path| self.links.get(*path) != target.links.get(*path));
        let removed = self.files.keys().filter(|path| !target.files.contains_key(*path));
        let written = target.files.iter().filter(|(path, file)| !self.files.get(*path).is_some_and(|old| old.is(file)));
        // A link that is left dangling is recorded after its file is gone, and one that goes is forgotten before.
        let (kept, gone): (Vec<_>, Vec<_>) = relinked.partition(|path| target.is_link(path));
        let link = |path: &String| Change::Link { path: path.clone(), link: target.links.get(path).cloned() };
        (gone.into_iter().map(link))
            .chain(removed.map(|path| Change::Remove { path: path.clone() }))
            .chain(written.map(|(path, file)| Change::Write { path: path.clone(), file: file.clone() }))
            .chain(kept.into_iter().map(link))
            .collect()
    }
}
