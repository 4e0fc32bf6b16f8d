//! Symbolic links. A folder shows each file under every path that leads to it, as a harness sees it, and keeps its links
//! beside the files to say which of those paths are one file.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::paths::{climbs_out, file_name, join, upwards};

/// Links and drafts store this, so a field may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symlink {
    /// Where it leads in the end, from the top of the folder. Outside the folder, this starts with `..` or `/`.
    pub target: String,
    pub state: LinkState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LinkState {
    /// What it leads to is among the files, under the link's path.
    Followed,
    /// It leads to a folder above itself, or to something that was not read.
    NotFollowed,
    /// Nothing lies at its target.
    Dangling,
}

impl Symlink {
    pub fn to(target: impl Into<String>) -> Self {
        Self { target: target.into(), state: LinkState::Followed }
    }

    /// The link at `path`, when nobody knows where it leads. It then counts as a file of its own.
    pub fn unknown(path: &str) -> Self {
        Self::to(path)
    }

    pub fn leads_outside(&self) -> bool {
        climbs_out(&self.target) || self.target.starts_with('/')
    }

    /// Whether it leads outside to something that was not read. A folder above is a loop, and nothing is lost with it.
    pub fn is_lost(&self) -> bool {
        self.state == LinkState::NotFollowed && self.leads_outside() && file_name(&self.target) != ".."
    }
}

/// By the path of each link. One that lies behind another is listed under each of its paths, as a file is.
pub type Symlinks = std::collections::BTreeMap<String, Symlink>;

pub(crate) fn real_path<'p>(links: &Symlinks, path: &'p str) -> Cow<'p, str> {
    if links.is_empty() {
        return path.into();
    }
    match upwards(path).find_map(|at| Some((at, links.get(at)?))) {
        Some((at, link)) => join(&link.target, below(at, path)).into(),
        None => path.into(),
    }
}

/// `path` from `dir`, which is `path` itself or a folder above it.
fn below<'p>(dir: &str, path: &'p str) -> &'p str {
    path[dir.len()..].trim_start_matches('/')
}

/// The way back from where something really lies to all its paths.
pub struct Aliases<'a> {
    links: &'a Symlinks,
    by_target: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Aliases<'a> {
    pub fn new(links: &'a Symlinks) -> Self {
        let mut by_target: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for (path, link) in links.iter().filter(|(_, link)| link.state != LinkState::NotFollowed) {
            by_target.entry(&link.target).or_default().push(path);
        }
        Self { links, by_target }
    }

    /// Every path in the folder that leads where `path` does, whether or not anything lies there. `path` is among them.
    pub fn of(&self, path: &str) -> Vec<String> {
        let real = real_path(self.links, path);
        let mut paths = vec![path.to_owned()];
        for target in upwards(&real) {
            let links = self.by_target.get(target).into_iter().flatten();
            paths.extend(links.map(|link| join(link, below(target, &real))));
        }
        paths.extend((!climbs_out(&real) && !real.starts_with('/')).then(|| real.to_string()));
        paths.retain(|other| real_path(self.links, other) == real);
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}
