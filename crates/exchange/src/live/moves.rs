//! Which files have moved, on either side.

use std::collections::{BTreeMap, BTreeSet};

use skillpeek_source::paths::file_name;
use skillpeek_source::{File, Folder};

use crate::history::History;
use crate::history::merge::{Files, Moves};
use crate::history::patch::differences;

/// Those since `opened` that the history knows of, whether by a step or by undoing one.
pub fn ours(opened: &Folder, folder: &Folder, history: &History) -> Moves {
    let mut taken = BTreeSet::new();
    let moves = only_in(&opened.files, &folder.files).map(|(from, _)| (from, history.path_now(folder, from)));
    moves
        .filter(|(_, to)| folder.files.contains_key(*to) && !opened.files.contains_key(*to) && taken.insert(*to))
        .map(|(from, to)| (from.to_owned(), to.to_owned()))
        .collect()
}

/// A disk does not tell, so a file has moved if it is gone and just one new file has its content, or just one of its name has.
pub fn theirs(opened: &Files, disk: &Files) -> Moves {
    let mut alike: BTreeMap<_, [Vec<&str>; 2]> = BTreeMap::new();
    for (side, (this, other)) in [(opened, disk), (disk, opened)].into_iter().enumerate() {
        for (path, file) in only_in(this, other).filter(|(path, file)| file.size() > 0 && !is_backup(path)) {
            for name in [None, Some(file_name(path))] {
                // The size of an unread file says too little by itself.
                if name.is_some() || file.bytes().is_some() {
                    alike.entry((file.size(), file.bytes(), name)).or_default()[side].push(path);
                }
            }
        }
    }
    let pairs = alike.values().filter(|[gone, new]| gone.len() == 1 && new.len() == 1);
    pairs.map(|[gone, new]| (gone[0].to_owned(), new[0].to_owned())).collect()
}

/// Some editors move a file aside before they write it again.
fn is_backup(path: &str) -> bool {
    ["~", ".bak", ".tmp", "___jb_old___"].iter().any(|end| path.ends_with(end))
}

fn only_in<'a>(this: &'a Files, other: &'a Files) -> impl Iterator<Item = (&'a str, &'a File)> {
    differences(this, other).filter_map(|(path, here, there)| Some((path, here.filter(|_| there.is_none())?)))
}
