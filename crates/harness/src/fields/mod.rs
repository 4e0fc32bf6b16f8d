//! The frontmatter fields that harnesses read.

mod table;

use crate::Harness;

/// What a Markdown file with frontmatter is to a harness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
    pub fn label(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Flag => "`true` or `false`",
            Self::Number => "a number",
            Self::List => "text or a list of strings",
            Self::Map => "a map",
            Self::Choice => "one of a few words",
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
    pub help: &'static str,
    /// The harnesses that act on it in a skill. Commands and subagents are Claude Code's alone.
    pub readers: &'static [Harness],
    pub in_specification: bool,
    /// It holds the model back, so losing it to a typo is unsafe.
    pub restricts: bool,
    /// It holds sentences.
    pub is_prose: bool,
    /// Other names that people give it, beyond slips of case, punctuation or a letter.
    mistaken_as: &'static [&'static str],
    kinds: &'static [Kind],
}

pub fn all(kind: Kind) -> impl Iterator<Item = &'static Field> {
    table::FIELDS.iter().filter(move |field| field.kinds.contains(&kind))
}

pub fn find(kind: Kind, key: &str) -> Option<&'static Field> {
    all(kind).find(|field| field.key == key)
}

/// The field that `key` is, or was meant to be.
pub fn meant(kind: Kind, key: &str) -> Option<&'static Field> {
    find(kind, key).or_else(|| misspelling(kind, key))
}

/// The field that the unknown `key` was meant to be.
pub fn misspelling(kind: Kind, key: &str) -> Option<&'static Field> {
    if find(kind, key).is_some() {
        return None;
    }
    let key = letters(key);
    let named = |field: &&Field| letters(field.key) == key || field.mistaken_as.contains(&key.as_str());
    // A short key is one letter away from too many real words: `agents`, `mode`, `content`.
    let close = |field: &&Field| {
        let (meant, slips) = (letters(field.key), if field.key.len() < 11 { 1 } else { 2 });
        meant.len() > 7 && meant.len().abs_diff(key.len()) <= slips && strsim::osa_distance(&meant, &key) <= slips
    };
    all(kind).find(named).or_else(|| all(kind).find(close))
}

/// Whether two keys differ only in case and punctuation.
pub fn same_letters(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

fn letters(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
