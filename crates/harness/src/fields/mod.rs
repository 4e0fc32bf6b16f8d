//! The frontmatter fields that harnesses read.

mod table;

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
    mistaken_as: &'static [&'static str],
    roles: &'static [FileRole],
}

impl Field {
    /// The harnesses that act on it in a skill. Commands and subagents are Claude Code's alone.
    pub fn readers(&self) -> Vec<Harness> {
        Harness::REAL.into_iter().filter(|harness| harness.profile().fields.contains(&self.key)).collect()
    }
}

pub fn all(role: FileRole) -> impl Iterator<Item = &'static Field> {
    table::FIELDS.iter().filter(move |field| field.roles.contains(&role))
}

pub fn find(role: FileRole, key: &str) -> Option<&'static Field> {
    all(role).find(|field| field.key == key)
}

/// The field that `key` is, or was meant to be.
pub fn meant(role: FileRole, key: &str) -> Option<&'static Field> {
    find(role, key).or_else(|| misspelling(role, key))
}

/// The field that the unknown `key` was meant to be.
pub fn misspelling(role: FileRole, key: &str) -> Option<&'static Field> {
    if find(role, key).is_some() {
        return None;
    }
    let key = letters(key);
    let named = |field: &&Field| letters(field.key) == key || field.mistaken_as.contains(&key.as_str());
    // A short key is one letter away from too many real words: `agents`, `mode`, `content`.
    let close = |field: &&Field| {
        let (meant, typos) = (letters(field.key), if field.key.len() < 11 { 1 } else { 2 });
        meant.len() > 7 && meant.len().abs_diff(key.len()) <= typos && strsim::osa_distance(&meant, &key) <= typos
    };
    all(role).find(named).or_else(|| all(role).find(close))
}

/// Whether two keys differ only in case and punctuation.
pub fn same_letters(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}

fn letters(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
