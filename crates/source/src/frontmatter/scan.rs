//! Reading frontmatter line by line, where a YAML parser cannot help.

use crate::lines::Span;

/// Each line of `within`, without its line end.
pub fn lines(text: &str, within: Span) -> impl Iterator<Item = Span> {
    let mut at = within.start;
    text[within].split_inclusive('\n').map(move |line| {
        let start = at;
        at += line.len();
        start..start + line.strip_suffix('\n').map_or(line, |line| line.strip_suffix('\r').unwrap_or(line)).len()
    })
}

pub fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

/// The key, if `line` starts a field.
pub fn key_of(line: &str) -> Option<&str> {
    let (key, rest) = line.split_once([':', '：'])?;
    let key = key.trim_end();
    let word = key.trim_matches(['"', '\'']);
    let is_word = word.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    (is_word && !rest.starts_with("//")).then_some(key)
}
