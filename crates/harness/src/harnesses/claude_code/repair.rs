//! What Claude Code tries when frontmatter is not valid YAML: it quotes values, on every line and not just the bad one.

use skillpeek_source::js;
use skillpeek_source::yaml::{self, Dialect, Error, Value};

const SPECIAL: [char; 13] = ['{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`'];

/// An error is the line, counted from 0, that the repair could not get past.
pub fn parse(yaml: &str) -> Result<Value, usize> {
    read(yaml).or_else(|_| {
        // The first repair passes over lines that end in CRLF. A second takes them, but only if no meaning can change.
        let first = repaired(yaml);
        read(&first).map_err(|error| error.line(&first)).or_else(|line| {
            let yaml = yaml.replace("\r\n", "\n");
            if yaml.split('\n').filter_map(to_quote).any(|(_, value)| may_be_syntax(js::trim(value))) {
                return Err(line);
            }
            let second = repaired(&yaml);
            read(&second).map_err(|error| error.line(&second))
        })
    })
}

fn read(yaml: &str) -> Result<Value, Error> {
    yaml::parse(yaml, Dialect::ClaudeCode)
}

/// With special values double-quoted, and each leading tab made two spaces.
fn repaired(yaml: &str) -> String {
    let repair = |line: &str| match to_quote(line) {
        Some((key, value)) => format!("{key}: \"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"")),
        None => "  ".repeat(line.len() - line.trim_start_matches('\t').len()) + line.trim_start_matches('\t'),
    };
    yaml.split('\n').map(repair).collect::<Vec<_>>().join("\n")
}

/// The key and value of a top-level line whose value holds any of YAML's special characters.
fn to_quote(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let value = js::trim_start(rest);
    let is_key = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_' || c == '-');
    let is_special = value.contains(": ") || value.contains(SPECIAL);
    let is_sound = || {
        ['"', '\''].iter().any(|&quote| value.starts_with(quote) && value.ends_with(quote))
            || (value.starts_with(['"', '\'', '[']) && matches!(read(value), Ok(Value::Text(_) | Value::List(_))))
    };
    (is_key && value.len() < rest.len() && is_special && !value.contains(js::is_line_end) && !is_sound())
        .then_some((key, value))
}

/// Whether the author may have meant the value as a comment, an alias, a block or the like.
fn may_be_syntax(value: &str) -> bool {
    let has_comment = value.split(js::is_space).any(|word| word.starts_with('#'));
    let first_word = value.split(js::is_space).next().unwrap_or_default();
    has_comment
        || match value.as_bytes() {
            [b'&' | b'!' | b'|' | b'>' | b'"' | b'\'', ..] => true,
            [b'*', ..] => first_word.len() > 1 && first_word[1..].chars().all(|c| js::is_word(c) || c == '-'),
            [b'[', ..] => !value.ends_with(']'),
            [b'{', ..] => !value.contains('}') || (value.ends_with('}') && read(value).is_ok()),
            _ => false,
        }
}
