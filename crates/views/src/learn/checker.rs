//! What every check works with: the learner's folder, the starting one, and the learner's language.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::Skill;

use super::Language;

/// What stands in the way of a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FailedCheck {
    /// A sentence, with code in backticks.
    pub message: String,
    /// The file to work on, where that is plain.
    pub path: Option<String>,
}

pub(super) type Checked = Result<(), String>;

pub(super) struct Checker<'a> {
    pub attempt: &'a Analysis<'a>,
    pub start: &'a Analysis<'a>,
    /// Rules whose findings may remain.
    pub shows: &'a [String],
    pub language: Language,
}

/// With no name, the first.
pub(super) fn find_skill<'a>(analysis: &'a Analysis, name: Option<&str>) -> Option<&'a Skill> {
    analysis.skills().iter().find(|skill| name.is_none_or(|name| skill.name == name))
}

impl Checker<'_> {
    /// Unless `holds`, fails with the sentence in the learner's language, each `{}` replaced by one of `values`.
    pub fn require(&self, holds: bool, en: &str, ru: &str, values: &[&str]) -> Checked {
        if holds { Ok(()) } else { Err(self.say(en, ru, values)) }
    }

    pub fn say(&self, en: &str, ru: &str, values: &[&str]) -> String {
        let values = std::iter::once(&"").chain(values);
        values.zip(self.language.pick(en, ru).split("{}")).flat_map(|(value, words)| [*value, words]).collect()
    }

    pub fn skill(&self, name: Option<&str>) -> Result<&Skill, String> {
        find_skill(self.attempt, name).ok_or_else(|| self.missing(name.unwrap_or("SKILL.md")))
    }

    pub fn missing(&self, name: &str) -> String {
        self.say("`{}` is missing.", "Не найден `{}`.", &[name])
    }
}
