//! What to take from a folder on disk. The page and the command line agree because both ask here.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use skillpeek_harness::known_files;
use skillpeek_source::dependencies::{Dependencies, MARKERS};
use skillpeek_source::limits::{OverLimit, Tally};
use skillpeek_source::paths::{ancestors, extension, file_name, inside, parent};
use skillpeek_source::{File, Folder};

/// Past this many files outside the skills, the folder is a whole repository and its source code stays unread.
const MOST_OTHER_FILES: usize = 1_000;

/// Of such a repository's plugins this many more are read, since sharing follows what their scripts name.
const MOST_PLUGIN_FILES: usize = 2_000;

/// Harnesses list a skill's files up to a limit, so they never show more of its dependencies than this.
const MOST_DEPENDENCY_FILES: usize = 250;

/// Commands, subagents, manifests and settings are written in these.
const SETTINGS_EXTENSIONS: [&str; 6] = ["json", "jsonc", "md", "toml", "yaml", "yml"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    Nothing,
    NameAndSize,
    Bytes,
}

impl Need {
    /// Counts a file against the limits, once its size is known, and says whether to read it.
    pub fn admit(self, path: &str, size: u64, tally: &mut Tally) -> Result<bool, OverLimit> {
        let read = size == 0 || (self == Self::Bytes && File::worth_reading(path, size));
        tally.admit(path, if read { size } else { 0 })?;
        Ok(read)
    }
}

/// One answer for each of a folder's `paths`. Too many files are refused before any is opened.
pub fn needs(paths: &[&str]) -> Result<Vec<Need>, OverLimit> {
    let layout = Layout::of(paths.iter().copied());
    let owners: Vec<Owner> = paths.iter().map(|path| layout.owner(path)).collect();
    let others = paths.iter().zip(&owners).filter(|(_, owner)| **owner == Owner::Project).map(|(path, _)| *path);
    let unread = source_code(&Vec::from_iter(others));
    let mut listed: BTreeMap<&str, usize> = BTreeMap::new();
    let mut tally = Tally::default();
    let mut needs = Vec::with_capacity(paths.len());
    for (path, owner) in paths.iter().zip(owners) {
        let need = match owner {
            _ if Folder::skips(path) => Need::Nothing,
            Owner::Project if unread.contains(path) => Need::NameAndSize,
            Owner::Project | Owner::Skill => Need::Bytes,
            Owner::Dependency { .. } if MARKERS.contains(&file_name(path)) => Need::NameAndSize,
            Owner::Dependency { dir } if layout.skill_holding(dir).is_none() => Need::Nothing,
            Owner::Dependency { dir } => {
                let listed = listed.entry(dir).or_default();
                *listed += 1;
                if *listed <= MOST_DEPENDENCY_FILES { Need::NameAndSize } else { Need::Nothing }
            }
        };
        if need != Need::Nothing {
            tally.admit(path, 0)?;
        }
        needs.push(need);
    }
    Ok(needs)
}

/// Those of the files outside all skills that need not be read.
fn source_code<'a>(paths: &[&'a str]) -> HashSet<&'a str> {
    if paths.len() <= MOST_OTHER_FILES {
        return HashSet::new();
    }
    let plugins: HashSet<&str> =
        paths.iter().filter(|path| marks_plugin(path)).map(|path| parent(parent(path))).collect();
    let mut by_part: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for path in paths.iter().filter(|path| !may_configure(path)) {
        let part = ancestors(path).find(|dir| plugins.contains(dir) || plugins.contains(parent(dir)));
        by_part.entry(part).or_default().push(path);
    }
    // A plugin may be a whole program too. Its scripts then lie in the smaller of the folders at its top.
    let outside = by_part.remove(&None).unwrap_or_default();
    let mut parts = Vec::from_iter(by_part.into_values());
    parts.sort_by_key(Vec::len);
    let mut count = 0;
    let beyond = parts.into_iter().skip_while(|part| {
        count += part.len();
        count <= MOST_PLUGIN_FILES
    });
    beyond.flatten().chain(outside).collect()
}

fn may_configure(path: &str) -> bool {
    file_name(path).starts_with('.') || SETTINGS_EXTENSIONS.contains(&extension(path).as_str())
}

/// A marketplace's plugin needs no manifest, and is then known only by its hooks.
fn marks_plugin(path: &str) -> bool {
    is_in_manifest_folder(path) || (file_name(parent(path)), file_name(path)) == ("hooks", "hooks.json")
}

/// Whether the file lies in the folder where a plugin or a marketplace keeps its manifest.
pub(crate) fn is_in_manifest_folder(path: &str) -> bool {
    let name = file_name(parent(path));
    known_files::manifest_folders().any(|known| known == name)
}

pub fn is_main_file(path: &str) -> bool {
    file_name(path).eq_ignore_ascii_case("SKILL.md")
}

/// Whose a file is.
#[derive(Clone, Copy, PartialEq)]
enum Owner<'a> {
    /// Also a skill that a dependency brings along, since some harnesses find those.
    Skill,
    Dependency {
        dir: &'a str,
    },
    Project,
}

/// What the paths alone tell of a folder, before any file is read.
pub(crate) struct Layout<'a> {
    skills: BTreeSet<&'a str>,
    /// Only what can be installed again. What a skill or a plugin has built or vendored, it may need to run.
    installed: Dependencies,
}

impl<'a> Layout<'a> {
    pub fn of(paths: impl Iterator<Item = &'a str>) -> Self {
        let telling = paths.filter(|path| is_main_file(path) || MARKERS.contains(&file_name(path)));
        let (main_files, markers): (Vec<_>, Vec<_>) = telling.partition(|path| is_main_file(path));
        let skills: BTreeSet<&str> = main_files.into_iter().map(parent).collect();
        let markers = markers.into_iter().filter(|path| !skills.contains(parent(path)));
        Self { installed: Dependencies::of(&Folder::new("", markers.map(|path| (path, "")))), skills }
    }

    /// The folder of the nearest skill above `path`.
    pub fn skill_holding<'p>(&self, path: &'p str) -> Option<&'p str> {
        ancestors(path).find(|dir| self.skills.contains(dir))
    }

    /// The outermost dependency below `from` that holds `path`.
    pub fn dependency_holding<'p>(&self, from: &str, path: &'p str) -> Option<&'p str> {
        let outermost = self.installed.holding(path)?;
        if outermost.len() > from.len() {
            return Some(outermost);
        }
        // `from` lies in a dependency itself, and may have packages of its own.
        let inner = Dependencies::default().holding(inside(from, path)?)?;
        Some(&path[..from.len() + 1 + inner.len()])
    }

    fn owner<'p>(&self, path: &'p str) -> Owner<'p> {
        let skill = self.skill_holding(path);
        match self.dependency_holding(skill.unwrap_or_default(), path) {
            Some(dir) => Owner::Dependency { dir },
            None if skill.is_some() => Owner::Skill,
            None => Owner::Project,
        }
    }
}
