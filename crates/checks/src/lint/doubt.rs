//! Why a change is not made unasked.

use std::fmt;

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Harness, Outcome};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::lint::phrasing::excerpt;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    Config,
    /// The path is excluded, or in a dependency.
    NotOwn(String),
    /// The file at `path` would arrive worse than it does.
    Worse {
        harness: Harness,
        path: String,
        outcome: Outcome,
    },
    /// The file at `path` would lose room in a full catalog.
    CrowdedOut {
        harness: Harness,
        path: String,
    },
    /// The file at this path names the one that would be renamed.
    NamedIn(String),
    /// The model would be offered what its author made manual-only.
    Offered(Harness),
    /// This field would allow more than it does.
    Permits(String),
    /// Some of the author's words would be lost, changed or added to.
    Words,
    /// This field would lose its value, or change it.
    Field(String),
    /// This line may belong elsewhere than where it would end up.
    Line(String),
    /// A `#` in this field may or may not start a comment.
    Hash(String),
    /// This field's value may be meant as YAML, and not as text.
    Syntax(String),
    /// This field is given twice, with different values.
    Twice(String),
    CodeFences,
    Unproven,
}

impl Doubt {
    /// A clause with no final stop.
    pub fn reason(&self) -> Sentence {
        match self {
            Self::Config => t!("the config cannot be understood, and may exclude this file"),
            Self::NotOwn(path) => t!("`{path}` is excluded, or belongs to a dependency", path),
            Self::Worse { harness, path, outcome } => {
                t!("`{path}` would arrive worse in {harness} ({outcome})", path, harness, outcome = outcome.label())
            }
            Self::CrowdedOut { harness, path } => {
                t!("the catalog of {harness} is full, so `{path}` would lose room in it", harness, path)
            }
            Self::NamedIn(path) => t!("`{path}` refers to it by its present name", path),
            Self::Offered(harness) => {
                t!("{harness} would miss that it is manual-only, and offer it to the model", harness)
            }
            Self::Permits(key) => t!("`{key}` would allow more than it does now", key),
            Self::Words => t!("it changes the author's words"),
            Self::Field(key) => t!("`{key}` would no longer say what it says", key = excerpt(key)),
            Self::Line(line) => t!("“{line}” may belong elsewhere", line = excerpt(line)),
            Self::Hash(key) => t!("the `#` in `{key}` may or may not start a comment", key = excerpt(key)),
            Self::Syntax(key) => {
                t!("the value of `{key}` may be meant as something else than text", key = excerpt(key))
            }
            Self::Twice(key) => t!("`{key}` is given twice, with different values", key = excerpt(key)),
            Self::CodeFences => t!("the code fences would not pair up"),
            Self::Unproven => t!("it could not be proven harmless"),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.reason().fmt(out)
    }
}
