//! The frontmatter fields that harnesses read.

mod field;
mod table;

pub use field::{Field, FileRole, Shape};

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
