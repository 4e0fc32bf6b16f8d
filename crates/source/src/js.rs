//! Strings as JavaScript sees them, since most of the harnesses measure and trim that way.

use crate::lines::Span;

/// `\s`: unlike Rust's white space, it has the BOM and lacks U+0085.
pub fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

/// `\w`.
pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// What `.` does not match.
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// `span` of `text` without the white space at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - trim_start(&text[span.clone()]).len();
    start..start + trim(&text[span]).len()
}

/// In UTF-16 code units.
pub fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

/// The whole characters among the first `units` code units.
pub fn prefix(text: &str, units: usize) -> &str {
    let mut seen = 0;
    let over = text.char_indices().find(|(_, c)| {
        seen += c.len_utf16();
        seen > units
    });
    over.map_or(text, |(at, _)| &text[..at])
}

/// `String(number)`.
pub fn number(number: f64) -> String {
    if number == 0.0 {
        "0".into()
    } else if number.is_infinite() {
        if number > 0.0 { "Infinity" } else { "-Infinity" }.into()
    } else if number.abs() >= 1e21 {
        format!("{number:e}").replace('e', "e+")
    } else if number.abs() < 1e-6 {
        format!("{number:e}")
    } else {
        number.to_string()
    }
}
