//! The second round: the files of a large repository that were left out, but that something which was read names.

use std::collections::{BTreeMap, BTreeSet};

use skillpeek_source::Folder;
use skillpeek_source::paths::{ancestors, file_name, inside, path_words, resolve};

use super::needs::{MOST_OTHER_FILES_LISTED, Need, marks_plugin, may_configure};

/// Of a larger folder that is named, one file shows that it is there.
const MOST_FILES_OF_A_FOLDER: usize = 250;

/// The needs for the second round, given the first round's `needs` for `paths` and the `folder` that they led to.
/// It errs towards taking: any word with a slash or a dot is tried as a path from each folder above its file.
pub fn named(folder: &Folder, paths: &[&str], needs: &[Need]) -> Vec<Need> {
    let waiting: BTreeMap<&str, usize> =
        paths.iter().copied().zip(0..).filter(|(_, at)| needs[*at] == Need::IfNamed).collect();
    let mut more = vec![Need::Nothing; paths.len()];
    if waiting.is_empty() {
        return more;
    }
    // What a harness reads comes first, so that a plugin's scripts cannot use up the room.
    let mut read = Vec::from_iter(paths.iter().zip(needs).filter(|(path, need)| may_name(path, **need)));
    read.sort_by_key(|(path, need)| (**need != Need::Bytes, **path));
    let (mut tried, mut room) = (BTreeSet::new(), MOST_OTHER_FILES_LISTED);
    for (from, _) in read {
        let words = BTreeSet::from_iter(path_words(folder.text(from).unwrap_or_default()));
        for path in words.into_iter().flat_map(|word| ancestors(from).map(move |dir| resolve(dir, word))) {
            let start = format!("{path}/");
            let below = waiting.range(start.as_str()..).take_while(|(file, _)| inside(&path, file).is_some());
            let mut files = waiting.get(&*path).into_iter().chain(below.map(|(_, at)| at)).peekable();
            if files.peek().is_none() || !tried.insert(start.clone()) {
                continue;
            }
            let files = Vec::from_iter(files.take(MOST_FILES_OF_A_FOLDER + 1));
            let taken = if files.len() > MOST_FILES_OF_A_FOLDER { 1 } else { files.len() }.min(room);
            files[..taken].iter().for_each(|&&at| more[at] = Need::IfSmall);
            room -= taken;
        }
    }
    more
}

/// A repository's documents and data name much, and nothing that a harness would reach.
fn may_name(path: &str, need: Need) -> bool {
    let is_wiring = marks_plugin(path) || file_name(path).starts_with('.');
    need == Need::Bytes || (need == Need::IfSmall && (is_wiring || !may_configure(path)))
}
