//! A skill as the model sees it before it chooses.

use serde::{Deserialize, Serialize};

/// All that a model knows of a skill when it chooses one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// As in [`skillpeek_harness::Skill::path`].
    pub path: String,
    pub name: String,
    pub description: String,
}
