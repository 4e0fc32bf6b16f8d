//! The in-memory folder: the only way that anything reaches the engine.

use std::collections::BTreeMap;
use std::ops::Bound;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::File;
use crate::paths::{file_name, inside};

/// Paths are relative, with `/` between their parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folder {
    /// The folder's own name. Empty for pasted text or loose files, where the skill's `name` stands in.
    pub name: String,
    pub files: BTreeMap<String, File>,
}

impl Folder {
    pub fn new<P: Into<String>, B: Into<Vec<u8>>>(name: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), File::new(bytes))).collect();
        Self { name: name.to_owned(), files }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path)?.text()
    }

    /// Every file at any depth below `dir`, by its whole path, in byte order. An empty `dir` is the top.
    pub fn under<'a>(&'a self, dir: &str) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let prefix = if dir.is_empty() { String::new() } else { format!("{dir}/") };
        self.files
            .range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded))
            .take_while(move |(path, _)| path.starts_with(&prefix))
            .map(|(path, file)| (path.as_str(), file))
    }

    /// What `dir` is called. The top goes by the folder's own name.
    pub fn name_of<'a>(&'a self, dir: &'a str) -> &'a str {
        if dir.is_empty() { &self.name } else { file_name(dir) }
    }

    /// `dir` as a folder of its own.
    pub fn subfolder(&self, dir: &str) -> Self {
        let files = self.under(dir).filter_map(|(path, file)| Some((inside(dir, path)?.to_owned(), file.clone())));
        Self { name: self.name_of(dir).to_owned(), files: files.collect() }
    }

    /// The folder with no files but those of `paths` that it has.
    pub fn only<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Self {
        let files = paths.filter_map(|path| Some((path.to_owned(), self.files.get(path)?.clone())));
        Self { name: self.name.clone(), files: files.collect() }
    }

    /// For each file that symbolic links give several paths, by its [`File::identity`], all of them.
    pub fn linked_paths(&self) -> FxHashMap<usize, Vec<&str>> {
        let mut paths: FxHashMap<usize, Vec<&str>> = FxHashMap::default();
        self.files.iter().for_each(|(path, file)| paths.entry(file.identity()).or_default().push(path));
        paths.retain(|_, paths| paths.len() > 1);
        paths
    }

    /// Whether a path is never taken in: version control's store, and what macOS adds to a folder or an archive.
    pub fn skips(path: &str) -> bool {
        path.split('/').any(|part| matches!(part, ".git" | "__MACOSX" | ".DS_Store"))
    }

    /// Whether `path` stays inside a folder on every system.
    pub fn is_safe_path(path: &str) -> bool {
        let has_drive = matches!(path.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..]);
        !has_drive && !path.contains('\0') && path.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."))
    }
}
