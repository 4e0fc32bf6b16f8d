//! What the user can choose. Links and drafts store this, so a field may be added but never renamed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Harness, Placement, TokenizerId};

/// The default is what each harness does out of the box. Skills are named by [`crate::Skill::path`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Guessed from the folder if absent.
    pub placement: Option<Placement>,
    /// An id from [`Harness::models`].
    pub models: BTreeMap<Harness, String>,
    /// Replaces the model's own context window.
    pub windows: BTreeMap<Harness, u32>,
    pub codex_descriptions: bool,
    /// Claude Code keeps these skills' descriptions first when the catalog overflows.
    pub often_used: BTreeSet<String>,
    /// Tried out as if they were not installed.
    pub switched_off: BTreeSet<String>,
    /// Tried out as if they were manual-only, in the harnesses that can do that.
    pub manual_only: BTreeSet<String>,
    /// Replaces every harness's own tokenizer.
    pub tokenizer: Option<TokenizerId>,
    /// Harnesses whose troubles lint does not report.
    pub ignored_harnesses: BTreeSet<Harness>,
    /// Sample arguments for activation.
    pub arguments: String,
}
