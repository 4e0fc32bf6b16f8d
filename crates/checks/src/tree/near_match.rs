//! The file that a dead reference probably meant.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use skillpeek_source::paths::{file_name, is_decomposed, parent};

use super::index::Index;
use super::role::stem;

/// How many files are compared with a name, letter by letter.
const MOST_COMPARED: usize = 100;

/// Paths are relative to the skill.
pub(super) struct NearMatcher<'a> {
    index: &'a Index<'a>,
    by_lower_case: OnceCell<FxHashMap<String, &'a str>>,
}

impl<'a> NearMatcher<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, by_lower_case: OnceCell::new() }
    }

    /// The file that `path` would open, from `dir` or from the skill's folder, if letter case did not count.
    pub fn in_other_case(&self, dir: &str, path: &str) -> Option<&'a str> {
        let paths = self.index.entries.iter().map(|entry| (entry.path.to_lowercase(), entry.path));
        let known = self.by_lower_case.get_or_init(|| paths.collect());
        let from = |dir| {
            let path = self.index.within(dir, path);
            known.get(&path.to_lowercase()).copied().filter(|known| *known != path)
        };
        from(dir).or_else(|| if dir.is_empty() { None } else { from("") })
    }

    /// The file that `path` would open on macOS, where it does not count whether an accent is part of its letter.
    pub fn in_other_composition(&self, path: &str) -> Option<&'a str> {
        let files =
            self.index.entries.iter().map(|entry| entry.path).take(if path.is_ascii() { 0 } else { usize::MAX });
        let mut files = files.filter(|file| !file.is_ascii()).take(MOST_COMPARED);
        files.find(|file| is_decomposed(file, path) || is_decomposed(path, file))
    }

    /// The one file with the same name in another folder, with another extension, or with a typo in its name.
    pub fn to(&self, path: &str) -> Option<&'a str> {
        let (index, name) = (self.index, file_name(path));
        let only = |files: &[usize]| if let [file] = files { Some(index.entries[*file].path) } else { None };
        // Where a folder was renamed, the folders below it tell files of one name apart.
        let shared =
            |at: usize| path.rsplit('/').zip(index.entries[at].path.rsplit('/')).take_while(|(a, b)| a == b).count();
        let mut namesakes = index.named(name).to_vec();
        let most = namesakes.iter().map(|&at| shared(at)).max();
        namesakes.retain(|&at| Some(shared(at)) == most);
        if super::role::is_everyday_name(name) && most < Some(2) {
            return None;
        }
        let other_extension = only(index.with_stem(stem(name))).filter(|other| parent(other) == parent(path));
        only(&namesakes).or(other_extension).or_else(|| self.by_spelling(path))
    }

    fn by_spelling(&self, path: &str) -> Option<&'a str> {
        let plain = |path: &str| file_name(path).to_lowercase().replace(['_', ' '], "-");
        let digits = |name: &str| name.bytes().filter(u8::is_ascii_digit).collect::<Vec<u8>>();
        let (name, typos) = (plain(path), (stem(path).chars().count() / 4).min(2));
        let beside = Some(self.index.under(parent(path))).filter(|files| !files.is_empty());
        let others = self.index.entries[beside.unwrap_or(self.index.under(""))].iter().take(MOST_COMPARED);
        let alike =
            others.filter(|other| file_name(other.path).len().abs_diff(name.len()) <= 2 * typos).filter_map(|other| {
                let other_name = plain(other.path);
                // `step-3.md` is no typo for `step-2.md`.
                let distance =
                    (digits(&name) == digits(&other_name)).then(|| strsim::osa_distance(&name, &other_name))?;
                (distance <= typos).then(|| (distance, strsim::osa_distance(path, other.path), other.path))
            });
        alike.min().map(|(.., path)| path)
    }
}
