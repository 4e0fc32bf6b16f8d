//! The first round: how much of each file is needed, going by the paths alone.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use skillpeek_source::dependencies::{self, MARKERS};
use skillpeek_source::limits::{self, OverLimit, Tally};
use skillpeek_source::paths::{ancestors, ends_in, extension, file_name, parent};
use skillpeek_source::{File, Folder};

use super::known::{Known, is_placed_as_skill};
use super::layout::{Layout, Owner, is_in_manifest_folder};

/// Past this many files that no harness looks for, the folder is a whole repository and its source code stays unread.
const MOST_OTHER_FILES_READ: usize = 1_000;

/// Past this many, even their names would slow down every keystroke.
pub(super) const MOST_OTHER_FILES_LISTED: usize = 5_000;

/// Of such a repository's plugins this many more are read, since sharing follows what their scripts name.
const MOST_PLUGIN_FILES: usize = 2_000;

/// Harnesses list a skill's files up to a limit, so they never show more of its dependencies than this.
const MOST_DEPENDENCY_FILES: usize = 250;

/// Manifests, settings and the documents that instructions import are written in these.
const SETTINGS_EXTENSIONS: [&str; 6] = ["json", "jsonc", "md", "toml", "yaml", "yml"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    Nothing,
    /// Nothing, unless the second round asks for it.
    IfNamed,
    NameAndSize,
    /// No harness looks for it, so it is read only if it is small and there is room, and never passes a limit on bytes.
    IfSmall,
    Bytes,
}

impl Need {
    /// Whether the file gets a place in the folder.
    pub fn is_listed(self) -> bool {
        self >= Self::NameAndSize
    }

    /// Counts a file against the limits, once its size is known, and says whether to read it.
    pub fn admit(self, path: &str, size: u64, tally: &mut Tally) -> Result<bool, OverLimit> {
        const SMALL: u64 = 1_000_000;
        const ROOM: u64 = 100_000_000;
        let is_text = File::worth_reading(path, size);
        tally.admit(path, if self == Self::Bytes && is_text { size } else { 0 })?;
        Ok(match self {
            Self::Bytes if is_text => true,
            Self::IfSmall if is_text && size <= SMALL => tally.can_spare(size, ROOM),
            _ => size == 0,
        })
    }
}

/// One answer for each of a folder's `paths`, whatever their order. All at or below one of `also` is needed whole.
/// Too many needed files are refused before any is opened.
pub fn needs(paths: &[&str], also: &[String]) -> Result<Vec<Need>, OverLimit> {
    let (layout, known) = (Layout::of(paths.iter().copied()), Known::new());
    let also: HashSet<&str> = also.iter().map(String::as_str).collect();
    let mut order = Vec::from_iter(0..paths.len());
    order.sort_by_key(|&at| paths[at]);
    let (mut needs, mut others) = (vec![Need::Nothing; paths.len()], Vec::new());
    let mut listed: BTreeMap<&str, usize> = BTreeMap::new();
    for at in order {
        let path = paths[at];
        needs[at] = match layout.owner(path) {
            _ if Folder::skips(path) => Need::Nothing,
            _ if !also.is_empty() && (also.contains(path) || ancestors(path).any(|dir| also.contains(dir))) => {
                Need::Bytes
            }
            Owner::Skill => Need::Bytes,
            _ if path.matches('/').count() > limits::FOLDER_DEPTH => Need::Nothing,
            Owner::Project if known.holds(path) || (extension(path) == "md" && is_placed_as_skill(path)) => Need::Bytes,
            Owner::Project => {
                others.push(at);
                Need::IfNamed
            }
            Owner::Dependency { .. } if MARKERS.contains(&file_name(path)) => Need::NameAndSize,
            Owner::Dependency { dir } if layout.skill_holding(dir).is_none() => Need::Nothing,
            Owner::Dependency { dir } => {
                let listed = listed.entry(dir).or_default();
                *listed += 1;
                if *listed <= MOST_DEPENDENCY_FILES { Need::NameAndSize } else { Need::Nothing }
            }
        };
    }
    choose_among(others, paths, &layout, &mut needs);
    let mut tally = Tally::default();
    paths.iter().zip(&needs).filter(|(_, need)| need.is_listed()).try_for_each(|(path, _)| tally.admit(path, 0))?;
    Ok(needs)
}

/// Raises the needs of those of the `others`, the files that no harness looks for, that are likeliest to matter.
fn choose_among(mut others: Vec<usize>, paths: &[&str], layout: &Layout, needs: &mut [Need]) {
    if others.len() <= MOST_OTHER_FILES_READ {
        return others.into_iter().for_each(|at| needs[at] = Need::IfSmall);
    }
    let scripts = plugin_scripts(&others, paths);
    // A build's file on the way to a skill tells whether that skill is the build's output.
    let on_the_way = layout.folders_above_skills();
    let is_telling = |path| dependencies::is_sign(file_name(path)) && on_the_way.contains(parent(path));
    let rank = |path| (!is_telling(path), !may_configure(path), path.matches('/').count());
    others.sort_by_cached_key(|&at| rank(paths[at]));
    for at in others.into_iter().take(MOST_OTHER_FILES_LISTED) {
        needs[at] = if may_configure(paths[at]) { Need::IfSmall } else { Need::NameAndSize };
    }
    scripts.into_iter().for_each(|at| needs[at] = Need::IfSmall);
}

/// A plugin may be a whole program too. Its scripts then lie in the smaller of the folders at its top.
fn plugin_scripts(others: &[usize], paths: &[&str]) -> Vec<usize> {
    let plugins: HashSet<&str> =
        paths.iter().filter(|path| marks_plugin(path)).map(|path| parent(parent(path))).collect();
    let mut by_part: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &at in others.iter().filter(|&&at| !plugins.is_empty() && !may_configure(paths[at])) {
        if let Some(part) = ancestors(paths[at]).find(|dir| plugins.contains(dir) || plugins.contains(parent(dir))) {
            by_part.entry(part).or_default().push(at);
        }
    }
    let mut parts = Vec::from_iter(by_part.into_values());
    parts.sort_by_key(Vec::len);
    let mut count = 0;
    let fitting = parts.into_iter().take_while(|part| {
        count += part.len();
        count <= MOST_PLUGIN_FILES
    });
    fitting.flatten().collect()
}

pub(super) fn may_configure(path: &str) -> bool {
    file_name(path).starts_with('.') || SETTINGS_EXTENSIONS.contains(&extension(path).as_str())
}

/// A marketplace's plugin needs no manifest, and is then known only by its hooks.
pub(super) fn marks_plugin(path: &str) -> bool {
    is_in_manifest_folder(path) || ends_in(path, "hooks/hooks.json")
}
