//! What a learner has done. The browser stores this, so a field may be added but never renamed.

use serde::{Deserialize, Serialize};

use super::Language;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    /// `None` until the learner chooses.
    pub language: Option<Language>,
    /// The ids of finished exercises.
    done: Vec<String>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, language: None, done: Vec::new() }
    }
}

impl Progress {
    /// `None` if it is damaged or comes from a newer release.
    pub fn from_json(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(|progress: &Self| progress.version == VERSION)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("progress is plain data")
    }

    pub fn is_done(&self, id: &str) -> bool {
        self.done.iter().any(|done| done == id)
    }

    pub fn finish(&mut self, id: &str) {
        if !self.is_done(id) {
            self.done.push(id.to_owned());
        }
    }
}
