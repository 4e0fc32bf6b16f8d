//! An installed folder, with what several checks share.

use std::ops::Deref;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use skillpeek_harness::meter::Tokenizers;
use skillpeek_harness::{Installation, Settings, Skill};
use skillpeek_source::Folder;

use crate::registry::Registry;
use crate::tree::{self, Tree};

/// Works out only what is asked for, and once. It is cheap to make anew after an edit.
pub struct Analysis<'a> {
    installation: Installation<'a>,
    registry: OnceLock<Registry>,
    /// Lint and the costs ask for the same tree in turn. Keeping all of them would hold a library twice.
    last_tree: Mutex<Option<(Skill, Arc<Tree>)>>,
}

impl<'a> Analysis<'a> {
    pub fn new(folder: &'a Folder, settings: &'a Settings, tokenizers: Tokenizers) -> Self {
        let installation = Installation::new(folder, settings, tokenizers);
        Self { installation, registry: OnceLock::new(), last_tree: Mutex::default() }
    }

    /// Counts no tokens: ask a [`skillpeek_harness::meter::Meter`] for those.
    pub fn tree(&self, skill: &Skill) -> Arc<Tree> {
        let last = || self.last_tree.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tree)) = last().as_ref().filter(|(of, _)| of == skill) {
            return tree.clone();
        }
        let tree = Arc::new(tree::of(self, skill));
        *last() = Some((skill.clone(), tree.clone()));
        tree
    }

    pub fn registry(&self) -> &Registry {
        self.registry.get_or_init(|| Registry::of(self))
    }
}

impl<'a> Deref for Analysis<'a> {
    type Target = Installation<'a>;

    fn deref(&self) -> &Installation<'a> {
        &self.installation
    }
}
