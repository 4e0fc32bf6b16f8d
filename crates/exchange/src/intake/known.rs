//! The files and folders that a harness, or Skillpeek itself, looks for by name.

use std::collections::HashSet;

use skillpeek_checks::lint::Config;
use skillpeek_harness::known_files;
use skillpeek_harness::left_behind::LeftBehind;
use skillpeek_source::dependencies;
use skillpeek_source::paths::{ends_in, file_name, upwards};

const MARKDOWN_FOLDERS: [&str; 4] = ["agents", "commands", "skill", "skills"];

pub struct Known {
    places: Vec<&'static str>,
    /// Their last parts, which rule out nearly every path at once.
    names: HashSet<&'static str>,
}

impl Known {
    pub fn new() -> Self {
        let places =
            [known_files::all(), Config::FILES.to_vec(), vec![LeftBehind::FILE, dependencies::SUBMODULES]].concat();
        Self { names: places.iter().copied().map(file_name).collect(), places }
    }

    /// In a project or a plugin at any depth. Far inside a known folder may lie anything, such as `.claude`'s worktrees.
    pub fn holds(&self, path: &str) -> bool {
        let is_place = |at| self.names.contains(file_name(at)) && self.places.iter().any(|place| ends_in(at, place));
        upwards(path).take(3).any(is_place)
    }
}

/// Whether Markdown at `path` may be a loose skill, a command or a subagent.
pub fn is_placed_as_skill(path: &str) -> bool {
    !path.contains('/') || path.split('/').any(|part| MARKDOWN_FOLDERS.contains(&part))
}
