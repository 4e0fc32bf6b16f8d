//! What is known of a frontmatter field.

use skillpeek_source::sentence::Phrase;

use crate::Harness;

/// What a Markdown file with frontmatter is to a harness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Skill,
    Command,
    Subagent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Text,
    Flag,
    Number,
    /// A YAML list, or one string that holds the items.
    List,
    Map,
    /// One of [`Field::values`].
    Choice,
}

impl Shape {
    pub fn label(self) -> Phrase {
        match self {
            Self::Text => Phrase("text"),
            Self::Flag => Phrase("`true` or `false`"),
            Self::Number => Phrase("a number"),
            Self::List => Phrase("text or a list of strings"),
            Self::Map => Phrase("a map"),
            Self::Choice => Phrase("one of a few words"),
        }
    }
}

#[derive(Debug)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    /// Every value of a [`Shape::Choice`]; for other shapes, the usual ones.
    pub values: &'static [&'static str],
    /// One sentence.
    pub help: Phrase,
    pub in_specification: bool,
    /// It holds the model back, so losing it to a typo is unsafe.
    pub restricts: bool,
    /// It holds sentences.
    pub is_prose: bool,
    /// Other names that people give it, beyond mistakes of case, punctuation or a letter.
    pub(super) mistaken_as: &'static [&'static str],
    pub(super) roles: &'static [FileRole],
}

impl Field {
    /// The harnesses that act on it in a skill. Commands and subagents are Claude Code's alone.
    pub fn readers(&self) -> Vec<Harness> {
        Harness::REAL.into_iter().filter(|harness| harness.profile().fields.contains(&self.key)).collect()
    }
}
