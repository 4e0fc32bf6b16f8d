//! What the user can choose. Links and drafts store this, so a field may be added but never renamed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Harness, Model, Placement, TokenizerId};

/// The default is what each harness does out of the box. Skills are named by [`crate::Skill::path`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Guessed from the folder if absent.
    pub placement: Option<Placement>,
    /// The folder of the project that the harness is started in. Empty for its top.
    pub cwd: String,
    /// The plugins of a marketplace that are installed, by their entries' names. With none, each is judged by itself.
    /// If absent, the folder's config chooses.
    pub plugins: Option<Vec<String>>,
    /// With no `plugins`, all are installed at once instead.
    pub all_plugins: bool,
    /// An id from [`Harness::models`].
    pub models: BTreeMap<Harness, String>,
    /// Replaces the model's own context window.
    pub windows: BTreeMap<Harness, u32>,
    /// For a harness with a [`crate::Profile::descriptions_switch`].
    pub codex_descriptions: bool,
    /// For a harness that [`crate::Profile::favours_often_used`].
    pub often_used: BTreeSet<String>,
    /// Tried out as if they were not installed.
    pub switched_off: BTreeSet<String>,
    /// Tried out as if they were manual-only, in the harnesses that can do that.
    pub manual_only: BTreeSet<String>,
    /// Tried out as if their files did not make them manual-only.
    pub switched_on: BTreeSet<String>,
    /// Replaces every harness's own tokenizer.
    pub tokenizer: Option<TokenizerId>,
    /// Harnesses whose troubles lint does not report.
    pub ignored_harnesses: BTreeSet<Harness>,
    /// The skills directories of a project that may hold links which the browser hid.
    pub unseen_roots: BTreeSet<String>,
    /// Sample arguments for activation.
    pub arguments: String,
    /// In milliseconds since 1970, for a harness's record of use, which fades. If absent, the time of its last entry.
    pub now: Option<u64>,
}

impl Settings {
    /// Whether some skill, command or subagent is tried out as other than its files have it.
    pub fn is_trying(&self) -> bool {
        [&self.switched_off, &self.manual_only, &self.switched_on].iter().any(|paths| !paths.is_empty())
    }

    /// With nothing tried out.
    pub fn untried(&self) -> Self {
        let (switched_off, manual_only, switched_on) = Default::default();
        Self { switched_off, manual_only, switched_on, ..self.clone() }
    }
}

impl Harness {
    pub fn model(self, settings: &Settings) -> &'static Model {
        let chosen = settings.models.get(&self);
        self.models().iter().find(|model| chosen.is_some_and(|id| id == model.id)).unwrap_or(&self.models()[0])
    }

    pub fn window(self, settings: &Settings) -> u32 {
        settings.windows.get(&self).copied().unwrap_or(self.model(settings).window)
    }
}
