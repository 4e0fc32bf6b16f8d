//! Listing a folder. Pipes, sockets and devices are passed over.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;
use skillpeek_source::dependencies::joins_packages;
use skillpeek_source::limits::{self, OverLimit};
use skillpeek_source::paths::{self, join, relative};
use skillpeek_source::symlink::{LinkState, Symlink, Symlinks};
use skillpeek_source::{Folder, t};

use crate::terminal::note;

/// A link that leads to more than this is not to a folder of skills.
const MOST_ENTRIES_BEHIND_A_LINK: usize = limits::FILES / 2;
const MOST_ENTRIES_BEHIND_LINKS: usize = 2 * limits::FILES;

pub struct Entry {
    pub path: String,
    /// Where its bytes are, with every link resolved.
    pub real: PathBuf,
}

#[derive(Default)]
pub struct Listing {
    /// In order of path.
    pub files: Vec<Entry>,
    pub links: Symlinks,
    /// The folders that could not be listed.
    pub unreadable: Vec<String>,
}

/// All that lies below `root`, which has no links in it.
pub fn files(root: &Path, follow_outside: bool) -> Result<Listing> {
    fs::read_dir(root)?;
    let walk = Walk { root, follow_outside, left: AtomicUsize::new(limits::ENTRIES) };
    let Found { mut files, mut links, mut to_follow, mut unreadable } = walk.folder(root, "", 0)?;
    to_follow.sort_by(|a, b| a.entry.path.cmp(&b.entry.path));
    let mut left = MOST_ENTRIES_BEHIND_LINKS;
    for link in to_follow {
        let allowed = MOST_ENTRIES_BEHIND_A_LINK.min(left);
        let behind = Walk { left: AtomicUsize::new(allowed), ..walk };
        match behind.follow(&link, &mut Vec::new()) {
            Ok(found) => {
                files.extend(found.files);
                links.extend(found.links);
                unreadable.extend(found.unreadable);
            }
            Err(_) => note(t!("{path} is not followed: it links to too many files", path = link.entry.path)),
        }
        left -= allowed - behind.left.into_inner();
    }
    files.sort_by(|a, b| a.path.cmp(&b.path).then_with(|| a.real.cmp(&b.real)));
    files.dedup_by(|later, first| {
        let clash = later.path == first.path;
        if clash {
            note(t!("two names that are not UTF-8 both read as {path}; only the first is taken", path = first.path));
        }
        clash
    });
    unreadable.sort();
    Ok(Listing { files, links, unreadable })
}

/// A real path from `root`, which it need not lie in.
pub fn seen_from(root: &Path, real: &Path) -> String {
    let text = |path: &Path| Vec::from_iter(path.iter().skip(1).map(|part| part.to_string_lossy())).join("/");
    relative(&text(root), &paths::resolve("", &text(real)))
}

struct Walk<'a> {
    root: &'a Path,
    follow_outside: bool,
    /// How many more entries may be looked at.
    left: AtomicUsize,
}

#[derive(Default)]
struct Found {
    files: Vec<Entry>,
    /// A link to a folder counts as not followed until it has been.
    links: Symlinks,
    to_follow: Vec<FolderLink>,
    unreadable: Vec<String>,
}

impl Found {
    fn add(&mut self, other: Self) {
        self.files.extend(other.files);
        self.links.extend(other.links);
        self.to_follow.extend(other.to_follow);
        self.unreadable.extend(other.unreadable);
    }
}

struct FolderLink {
    entry: Entry,
    /// The real folder that holds the link.
    home: PathBuf,
}

impl Walk<'_> {
    /// The real folder `dir`, known as `path`. Links to folders are only collected.
    fn folder(&self, dir: &Path, path: &str, depth: usize) -> Result<Found, OverLimit> {
        let (mut found, mut folders) = (Found::default(), Vec::new());
        if depth > limits::SEARCH_DEPTH {
            return Ok(found);
        }
        let listing = fs::read_dir(dir)
            .inspect_err(|error| note(t!("cannot read {path}: {error}", path, error = error.to_string())));
        found.unreadable.extend(listing.is_err().then(|| path.to_owned()));
        for item in listing.into_iter().flatten().map_while(Result::ok) {
            let spent = self.left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
            spent.map_err(|_| OverLimit::Entries(path.to_owned()))?;
            let entry = Entry { path: join(path, &item.file_name().to_string_lossy()), real: item.path() };
            match item.file_type() {
                _ if Folder::skips(&entry.path) => {}
                Ok(kind) if kind.is_file() => found.files.push(entry),
                Ok(kind) if kind.is_dir() => folders.push(entry),
                Ok(kind) if kind.is_symlink() => self.link(entry, dir, &mut found),
                _ => {}
            }
        }
        let inner = folders.par_iter().map(|entry| self.folder(&entry.real, &entry.path, depth + 1));
        for inner in inner.collect::<Result<Vec<_>, _>>()? {
            found.add(inner);
        }
        Ok(found)
    }

    fn link(&self, entry: Entry, home: &Path, found: &mut Found) {
        if joins_packages(&entry.path) {
            return;
        }
        let mut record = |real: &Path, state| {
            found.links.insert(entry.path.clone(), Symlink { target: seen_from(self.root, real), state })
        };
        let Ok(real) = entry.real.canonicalize() else {
            record(&home.join(fs::read_link(&entry.real).unwrap_or_default()), LinkState::Dangling);
            return;
        };
        let inside = real.strip_prefix(self.root).is_ok_and(|rest| !rest.iter().any(|part| part == ".git"));
        let may_follow = inside || self.follow_outside;
        record(&real, if may_follow && real.is_file() { LinkState::Followed } else { LinkState::NotFollowed });
        let entry = Entry { real, ..entry };
        if !may_follow {
            note(t!("{path} is left out: it links to something outside the folder", path = entry.path));
        } else if entry.real.is_file() {
            found.files.push(entry);
        } else if entry.real.is_dir() {
            found.to_follow.push(FolderLink { entry, home: home.to_owned() });
        }
    }

    /// `homes` are those of the links that led here. A link to one of them, or to a folder above, is a loop.
    fn follow(&self, link: &FolderLink, homes: &mut Vec<PathBuf>) -> Result<Found, OverLimit> {
        let Entry { path, real } = &link.entry;
        if homes.iter().chain([&link.home]).any(|home| home.starts_with(real)) {
            return Ok(Found::default());
        }
        let mut found = self.folder(real, path, path.split('/').count())?;
        found.links.insert(path.clone(), Symlink::to(seen_from(self.root, real)));
        homes.push(link.home.clone());
        for link in std::mem::take(&mut found.to_follow) {
            found.add(self.follow(&link, homes)?);
        }
        homes.pop();
        Ok(found)
    }
}
