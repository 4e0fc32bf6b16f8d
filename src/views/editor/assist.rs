//! Completion and help at an offset of a file.

use serde::{Deserialize, Serialize};
use skillpeek_checks::editor::{self, Completions, Help};
use skillpeek_harness::Skill;
use skillpeek_source::Folder;

use crate::engine::Job;

#[derive(Serialize, Deserialize)]
pub struct Complete {
    pub skill: Option<Skill>,
    pub path: String,
    pub offset: usize,
}

impl Job for Complete {
    type Output = Option<Completions>;

    fn run(self, open: &Folder) -> Self::Output {
        editor::complete(open, self.skill.as_ref(), &self.path, self.offset)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExplainField {
    pub path: String,
    pub offset: usize,
}

impl Job for ExplainField {
    type Output = Option<Help>;

    fn run(self, open: &Folder) -> Self::Output {
        editor::help(open, &self.path, self.offset)
    }
}
