//! What a shared folder notes about the files that stayed with its sender, so that its results come out the same.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skillpeek_source::paths::join;
use skillpeek_source::{File, Folder, PerFile};

use crate::ignore::NotedPatterns;
use crate::{Harness, Placement, TokenizerId};

/// Links and zips store this, so a field may be added but never renamed. A file that is there wins over its note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftBehind {
    /// What the sender's whole folder was guessed to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<Placement>,
    /// Files and folders outside a skill that it names.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub names: BTreeSet<String>,
    /// Each harness's instruction files, in the order that it reads them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub instructions: BTreeMap<Harness, Vec<Instructions>>,
    /// The patterns of each ignore file that bear on a skill.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ignores: NotedPatterns,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instructions {
    pub path: String,
    pub tokens: BTreeMap<TokenizerId, u32>,
}

impl LeftBehind {
    pub const FILE: &str = ".skillpeek-shared.json";

    /// Empty if the folder has no such note, or one that cannot be understood.
    pub fn of(folder: &Folder) -> Arc<Self> {
        static READ: PerFile<LeftBehind> = PerFile(|file, ()| LeftBehind::read(file));
        // A zip of `.claude` reads back as the project round it, which leaves the note one folder down.
        let first = folder.files.keys().next().and_then(|path| path.split_once('/')).map(|(dir, _)| dir);
        let mut places = [""].into_iter().chain(first.filter(|dir| dir.starts_with('.')));
        match places.find_map(|dir| Some((dir, folder.files.get(&join(dir, Self::FILE))?))) {
            Some(("", file)) => READ.of(file),
            Some((dir, file)) => Arc::new(Self::read(file).below(dir)),
            None => Arc::default(),
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("every key is text") + "\n"
    }

    fn read(file: &File) -> Self {
        serde_json::from_slice(file.bytes().unwrap_or_default()).unwrap_or_default()
    }

    fn below(mut self, dir: &str) -> Self {
        self.instructions.values_mut().flatten().for_each(|file| file.path = join(dir, &file.path));
        self.names = self.names.iter().map(|path| join(dir, path)).collect();
        self.ignores = self.ignores.into_iter().map(|(path, patterns)| (join(dir, &path), patterns)).collect();
        self
    }
}
