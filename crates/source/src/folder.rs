//! The in-memory folder: the only way that anything reaches the engine.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Bound;

use serde::{Deserialize, Serialize};

use crate::File;
use crate::paths::{file_name, inside, is_at_home, relative, upwards};
use crate::symlink::{self, Symlink, Symlinks};

/// Paths are relative, with `/` between their parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Folder {
    /// The folder's own name. Empty for pasted text or loose files, where the skill's `name` stands in.
    pub name: String,
    /// Under every path that leads to them.
    pub files: BTreeMap<String, File>,
    pub links: Symlinks,
}

impl Folder {
    pub fn new<P: Into<String>, B: Into<Vec<u8>>>(name: &str, files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), File::new(bytes))).collect();
        Self { name: name.to_owned(), files, links: Symlinks::new() }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path)?.text()
    }

    /// Every file at any depth below `dir`, by its whole path, in byte order. An empty `dir` is the top.
    pub fn under<'a>(&'a self, dir: &str) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        entries_under(&self.files, dir)
    }

    /// Those that are the own files of a skill or a plugin at `dir`: the home folder is no part of one at the top.
    pub fn owned_by<'a>(&'a self, dir: &str) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let is_top = dir.is_empty();
        self.under(dir).filter(move |(path, _)| !(is_top && is_at_home(path)))
    }

    /// Whether the way from `dir` down to `path` passes a symbolic link, or ends in one.
    pub fn is_linked_below(&self, dir: &str, path: &str) -> bool {
        upwards(path).take_while(|at| at.len() > dir.len()).any(|at| self.is_link(at))
    }

    /// Every symbolic link below `dir`.
    pub fn links_under<'a>(&'a self, dir: &str) -> impl Iterator<Item = (&'a str, &'a Symlink)> + use<'a> {
        entries_under(&self.links, dir)
    }

    /// Whether the last part of `path` is itself a symbolic link.
    pub fn is_link(&self, path: &str) -> bool {
        self.links.contains_key(path)
    }

    /// Where a file or a folder really lies: `path` itself if no link is on the way. It may be outside this folder.
    pub fn real_path<'p>(&self, path: &'p str) -> Cow<'p, str> {
        symlink::real_path(&self.links, path)
    }

    /// Whether two paths lead to one thing on disk.
    pub fn is_same_file(&self, one: &str, other: &str) -> bool {
        self.real_path(one) == self.real_path(other)
    }

    /// What `dir` is called. The top goes by the folder's own name.
    pub fn name_of<'a>(&'a self, dir: &'a str) -> &'a str {
        if dir.is_empty() { &self.name } else { file_name(dir) }
    }

    /// `dir` as a folder of its own.
    pub fn subfolder(&self, dir: &str) -> Self {
        let files = self.owned_by(dir).filter_map(|(path, file)| Some((inside(dir, path)?.to_owned(), file.clone())));
        let top = self.real_path(dir);
        let links = self.links_under(dir).filter_map(|(path, link)| {
            let target = if link.target.starts_with('/') { link.target.clone() } else { relative(&top, &link.target) };
            Some((inside(dir, path)?.to_owned(), Symlink { target, ..*link }))
        });
        Self { name: self.name_of(dir).to_owned(), files: files.collect(), links: links.collect() }
    }

    /// The folder with no files but those of `paths` that it has, and no links but those on the way to `paths`.
    pub fn only<'p>(&self, paths: impl Iterator<Item = &'p str>) -> Self {
        let mut part = Self { name: self.name.clone(), ..Self::default() };
        for path in paths {
            part.files.extend(self.files.get(path).map(|file| (path.to_owned(), file.clone())));
            let links = upwards(path).filter_map(|at| self.links.get_key_value(at));
            part.links.extend(links.map(|(at, link)| (at.clone(), link.clone())));
        }
        part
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

fn entries_under<'a, T>(
    all: &'a BTreeMap<String, T>,
    dir: &str,
) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    let prefix = if dir.is_empty() { String::new() } else { format!("{dir}/") };
    all.range::<str, _>((Bound::Included(prefix.as_str()), Bound::Unbounded))
        .take_while(move |(path, _)| path.starts_with(&prefix))
        .map(|(path, entry)| (path.as_str(), entry))
}
