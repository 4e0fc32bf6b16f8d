//! Why a change is not made unasked.

use std::fmt;

use serde::{Deserialize, Serialize};
use skillpeek_harness::{Harness, Outcome};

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

/// Plain words with no final stop.
impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Config => "the config cannot be understood, and may exclude this file".to_owned(),
            Self::NotOwn(path) => format!("`{path}` is excluded, or belongs to a dependency"),
            Self::Worse { harness, path, outcome } => {
                format!("`{path}` would arrive worse in {} ({})", harness.title(), outcome.label())
            }
            Self::CrowdedOut { harness, path } => {
                format!("the catalog of {} is full, so `{path}` would lose room in it", harness.title())
            }
            Self::Offered(harness) => {
                format!("{} would miss that it is manual-only, and offer it to the model", harness.title())
            }
            Self::Permits(key) => format!("`{key}` would allow more than it does now"),
            Self::Words => "it changes the author's words".to_owned(),
            Self::Field(key) => format!("`{}` would no longer say what it says", excerpt(key)),
            Self::Line(line) => format!("“{}” may belong elsewhere", excerpt(line)),
            Self::Hash(key) => format!("the `#` in `{}` may or may not start a comment", excerpt(key)),
            Self::Syntax(key) => format!("the value of `{}` may be meant as something else than text", excerpt(key)),
            Self::Twice(key) => format!("`{}` is given twice, with different values", excerpt(key)),
            Self::CodeFences => "the code fences would not pair up".to_owned(),
            Self::Unproven => "it could not be proven harmless".to_owned(),
        })
    }
}
