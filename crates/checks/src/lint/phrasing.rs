//! Fitting the author's words into our sentences.

use skillpeek_source::words;

/// The start of `text` on one line, fit to stand in a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let start: String = chars.by_ref().take(60).map(|c| if c == '`' { '\'' } else { c }).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// `` `a`, `b`, `c` and 2 more ``.
pub(super) fn some_of(items: &[&str]) -> String {
    let shown = if items.len() > 4 { 3 } else { items.len() };
    let more = (shown < items.len()).then(|| format!("{} more", items.len() - shown));
    skillpeek_source::format::in_words(items[..shown].iter().map(|item| format!("`{}`", excerpt(item))).chain(more))
}

/// To follow the first of several things that one finding stands for.
pub(super) fn like_others(count: usize) -> String {
    if count == 0 {
        String::new()
    } else {
        format!(", like {} here,", skillpeek_source::format::plural(count, "other"))
    }
}

/// Lower-case words joined by hyphens, as a skill or a file is named.
pub(super) fn slug(text: &str) -> String {
    let slug: String = words::split(&text.to_lowercase()).collect::<Vec<_>>().join("-").chars().take(64).collect();
    slug.trim_end_matches('-').to_owned()
}
