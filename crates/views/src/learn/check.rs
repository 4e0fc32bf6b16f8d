//! The checks that a goal may hold, as `exercise.yaml` writes them. `docs/workshop.md` describes each.

use serde::Deserialize;
use skillpeek_harness::{Harness, Outcome};

use super::text_check::TextCheck;

/// A check that names no `skill` is about the first, except that `outcome` is then about all of them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Check {
    Outcome {
        skill: Option<String>,
        #[serde(default, rename = "in")]
        harnesses: Vec<Harness>,
        is: Outcome,
    },
    Lint {
        #[serde(default)]
        also: Vec<String>,
    },
    Text(TextCheck),
    Reaches(Reach),
    Routes {
        to: String,
        requests: Vec<String>,
    },
    Wired {
        from: String,
        to: String,
        by: Wire,
    },
    Tools {
        agent: String,
        only: Vec<String>,
    },
    Audit {
        none: Vec<Risk>,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Reach {
    pub skill: Option<String>,
    pub files: String,
    pub by: Use,
    pub at_least: usize,
    pub min_words: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Use {
    #[default]
    Read,
    Run,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wire {
    Delegates,
    Preloads,
    Invokes,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Risk {
    HiddenText,
    Hosts,
    AnyCommand,
}

impl Check {
    pub fn skill(&self) -> Option<&str> {
        match self {
            Self::Outcome { skill, .. } | Self::Text(TextCheck { skill, .. }) | Self::Reaches(Reach { skill, .. }) => {
                skill.as_deref()
            }
            Self::Routes { to, .. } => Some(to),
            _ => None,
        }
    }
}
