//! Making an author's text fit to show.

use super::invisible::spelt_out;
use super::key_shapes::masked;

pub(super) const EXCERPT_CHARACTERS: usize = 400;

/// Keys are masked before the text is cut, since half a key no longer looks like one.
pub(super) fn shown(text: &str) -> String {
    let masked = masked(text);
    let mut letters = masked.split_ascii_whitespace().flat_map(|word| [" ", word]).skip(1).flat_map(str::chars);
    let start: String = letters.by_ref().take(EXCERPT_CHARACTERS).collect();
    spelt_out(&start) + if letters.next().is_some() { "…" } else { "" }
}
