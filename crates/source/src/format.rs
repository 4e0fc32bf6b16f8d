//! Numbers and lists in words.

use crate::sentence::{Hole, Sentence};
use crate::t;

/// `1234` as `1,234`, for a number that stands alone.
pub fn thousands(number: impl Hole) -> String {
    number.fill().to_string()
}

/// `1 skill`, `2 skills`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn in_words<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(S::as_ref).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `900 B`, `12 KB`, `1.5 MB`.
pub fn byte_size(bytes: u64) -> Sentence {
    match bytes {
        ..1_000 => t!("{bytes} B", bytes),
        1_000..999_500 => t!("{kilobytes} KB", kilobytes = (bytes + 500) / 1_000),
        _ => {
            let tenths = (bytes + 50_000) / 100_000;
            t!("{whole}.{tenths} MB", whole = tenths / 10, tenths = tenths % 10)
        }
    }
}
