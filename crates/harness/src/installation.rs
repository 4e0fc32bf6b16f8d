//! One folder under one set of settings.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use skillpeek_source::Folder;

use crate::absent::Absent;
use crate::meter::{Meter, Tokenizers};
use crate::{Catalog, Harness, Installed, Placement, Settings, Skill};

/// Works out only what is asked for, and once. It is cheap to make anew after an edit, because whatever depends on a
/// single file is kept with that file (see [`skillpeek_source::PerFile`]).
pub struct Installation<'a> {
    pub folder: &'a Folder,
    pub settings: &'a Settings,
    pub tokenizers: Tokenizers,
    pub contents: Installed,
    pub absent: Arc<Absent>,
    /// Indexes into the skills.
    by_dir: OnceLock<FxHashMap<String, usize>>,
    catalogs: [OnceLock<Catalog>; Harness::ALL.len()],
}

impl<'a> Installation<'a> {
    pub fn new(folder: &'a Folder, settings: &'a Settings, tokenizers: Tokenizers) -> Self {
        Self {
            folder,
            settings,
            tokenizers,
            contents: Installed::new(folder, settings),
            absent: Absent::of(folder),
            by_dir: OnceLock::new(),
            catalogs: Default::default(),
        }
    }

    /// The chosen placement, or the guess.
    pub fn placement(&self) -> Placement {
        self.contents.placement
    }

    /// Everything that looks meant as a skill, whether or not a harness finds it, in order of path.
    pub fn skills(&self) -> &[Skill] {
        &self.contents.skills
    }

    pub fn skill(&self, path: &str) -> Option<&Skill> {
        let skills = self.skills();
        skills.binary_search_by(|skill| skill.path.as_str().cmp(path)).ok().map(|at| &skills[at])
    }

    /// There is no skill, command or subagent to report on.
    pub fn is_empty(&self) -> bool {
        self.skills().is_empty() && !self.is_library()
    }

    /// There is more here than one skill.
    pub fn is_library(&self) -> bool {
        self.skills().len() > 1 || !self.contents.commands.is_empty() || !self.contents.subagents.is_empty()
    }

    /// The innermost skill that a file belongs to.
    pub fn skill_holding(&self, path: &str) -> Option<&Skill> {
        let by_dir = self.by_dir.get_or_init(|| {
            self.skills().iter().enumerate().filter_map(|(at, skill)| Some((skill.dir.clone()?, at))).collect()
        });
        let mut dirs = path.rmatch_indices('/').map(|(at, _)| &path[..at]).chain([""]);
        self.skill(path).or_else(|| dirs.find_map(|dir| by_dir.get(dir)).map(|&at| &self.skills()[at]))
    }

    pub fn catalog(&self, harness: Harness) -> &Catalog {
        self.catalogs[harness as usize].get_or_init(|| crate::catalog(self, harness))
    }

    /// Counts as the model behind `harness` does.
    pub fn meter(&self, harness: Harness) -> Meter {
        let own = harness.model(self.settings).tokenizer;
        Meter::new(self.settings.tokenizer.or(own), self.tokenizers)
    }
}
