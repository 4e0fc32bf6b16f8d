//! What Save has to do. Whoever does it first checks that the disk still holds what each step expects.

use std::collections::{BTreeMap, BTreeSet};

use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{is_at_home, upwards};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::moves;
use crate::history::History;
use crate::history::merge::{has_marks, is_alike, put};
use crate::history::patch::differences;

#[derive(Clone, Debug, PartialEq)]
pub enum Save {
    /// To a path that is free. Unlike a copy, a file that is moved keeps its mode, and need not have been read.
    Move {
        from: String,
        to: String,
        expected: File,
    },
    Remove {
        path: String,
        expected: File,
    },
    Write {
        path: String,
        expected: Option<File>,
        file: File,
    },
    /// A change that cannot be saved.
    Hold {
        path: String,
        why: Hold,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Unread,
    Marked,
    Reserved,
    FolderName,
}

/// Text may have gone from one file to another, and must not leave the disk before it is in its new place. So once a step is
/// left undone, those of later stages wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Add,
    Replace,
    Remove,
}

impl Hold {
    pub fn explain(self, path: &str) -> Sentence {
        match self {
            Self::Unread => t!("Skillpeek has not read `{path}`, so it neither replaces nor deletes it.", path),
            Self::Marked => t!("`{path}` still holds both versions, between marks.", path),
            Self::Reserved => t!("`{path}` is no place for Skillpeek to write.", path),
            Self::FolderName => t!("A browser cannot rename the folder itself to `{path}`.", path),
        }
    }
}

impl Save {
    /// Where the file is afterwards, or was.
    pub fn path(&self) -> &str {
        match self {
            Self::Move { to: path, .. } | Self::Remove { path, .. } => path,
            Self::Write { path, .. } | Self::Hold { path, .. } => path,
        }
    }

    pub fn stage(&self) -> Stage {
        match self {
            Self::Move { .. } | Self::Write { expected: None, .. } => Stage::Add,
            Self::Write { .. } | Self::Hold { why: Hold::Marked, .. } => Stage::Replace,
            // These can never be done, so nothing waits for them.
            Self::Remove { .. } | Self::Hold { .. } => Stage::Remove,
        }
    }

    /// Notes that it has been done.
    pub fn record(&self, opened: &mut Folder) {
        match self {
            Self::Move { from, to, expected } => {
                put(&mut opened.files, from, None);
                put(&mut opened.files, to, Some(expected.clone()));
            }
            Self::Remove { path, .. } => put(&mut opened.files, path, None),
            Self::Write { path, file, .. } => put(&mut opened.files, path, Some(file.clone())),
            Self::Hold { .. } => {}
        }
    }
}

/// In the order to do them. If one fails, those of a later [`Stage`] must be left.
pub fn unsaved(opened: &Folder, folder: &Folder, history: &History) -> Vec<Save> {
    let mut moved = moves::ours(opened, folder, history);
    moved.retain(|from, to| !is_at_home(from) && !is_at_home(to));
    let hold = |path: &str, why| Save::Hold { path: path.to_owned(), why };
    let mut saves = Vec::from_iter((opened.name != folder.name).then(|| hold(&folder.name, Hold::FolderName)));
    let origins = BTreeMap::from_iter(moved.iter().map(|(from, to)| (to.as_str(), from)));
    for (path, was, is) in differences(&opened.files, &folder.files) {
        if is_at_home(path) || moved.contains_key(path) {
            continue;
        }
        if Folder::skips(&path.to_ascii_lowercase()) || Folder::skips(path) || !Folder::is_safe_path(path) {
            saves.push(hold(path, Hold::Reserved));
            continue;
        }
        let origin = origins.get(path).map(|from| (*from, &opened.files[*from]));
        saves.extend(origin.map(|(from, it)| Save::Move { from: from.clone(), to: path.into(), expected: it.clone() }));
        let was = origin.map(|(_, file)| file).or(was);
        saves.push(match (was, is) {
            (Some(was), Some(is)) if was.identity() == is.identity() => continue,
            (Some(was), _) if was.bytes().is_none() => hold(path, Hold::Unread),
            _ if is_alike(was, is) => continue,
            (_, Some(is)) if has_marks(is) && !was.is_some_and(has_marks) => hold(path, Hold::Marked),
            (_, Some(is)) => Save::Write { path: path.to_owned(), expected: was.cloned(), file: is.clone() },
            (Some(was), None) => Save::Remove { path: path.to_owned(), expected: was.clone() },
            (None, None) => continue,
        });
    }
    // A file may take the place of a folder, or of a name that differs only in case.
    let added = saves.iter().filter(|save| save.stage() == Stage::Add);
    let added = BTreeSet::from_iter(added.map(|save| save.path().to_lowercase()));
    let needed = BTreeSet::from_iter(added.iter().flat_map(|path| upwards(path)));
    let is_in_the_way = |path: &str| needed.contains(path) || upwards(path).any(|it| added.contains(it));
    saves.order_by(|save| match save {
        Save::Remove { path, .. } if is_in_the_way(&path.to_lowercase()) => None,
        _ => Some((save.stage(), !matches!(save, Save::Move { .. }))),
    });
    saves
}
