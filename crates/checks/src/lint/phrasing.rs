//! Fitting the author's words, and lists, into our sentences.

use skillpeek_harness::Harness;
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::{t, words};

/// The start of `text` on one line, fit to stand in a message.
pub fn excerpt(text: &str) -> String {
    let mut chars = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let start: String = chars.by_ref().take(60).map(|c| if c == '`' { '\'' } else { c }).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// `` `a`, `b`, `c` and 2 more ``.
pub(super) fn some_of(items: &[&str]) -> Sentence {
    let shown = if items.len() > 4 { 3 } else { items.len() };
    first_few(items.iter().map(|item| Sentence::verbatim(format!("`{}`", excerpt(item)))), shown)
}

/// The `first` of several things that one finding stands for, as the subject of its sentence.
pub(super) fn like_others(first: String, others: usize) -> Sentence {
    match others {
        0 => Sentence::verbatim(first),
        _ => t!(others => "{first}, like {count} other here," | "{first}, like {count} others here,", first),
    }
}

/// The harnesses as the subject of a sentence.
pub(super) fn who(harnesses: &[Harness]) -> Sentence {
    match harnesses.len() {
        _ if harnesses != Harness::REAL => Sentence::list(harnesses),
        6 => t!("All six harnesses"),
        all => t!("All {all} harnesses", all),
    }
}

/// Whether it holds a `{{NAME}}`, which an installer fills in.
pub(super) fn has_placeholder(text: &str) -> bool {
    let mut names = text.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0.trim()));
    names.any(|name| name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

/// Lower-case words joined by hyphens, as a skill or a file is named.
pub(super) fn slug(text: &str) -> String {
    let slug: String = words::split(&text.to_lowercase()).collect::<Vec<_>>().join("-").chars().take(64).collect();
    slug.trim_end_matches('-').to_owned()
}

/// The `refusal` of a word that is none of `choices`, with the nearest of them if one is near.
pub(super) fn unknown(word: &str, choices: &[&str], refusal: fn(&str) -> Sentence) -> Sentence {
    let typed = word.to_lowercase().replace('_', "-");
    let distance = |choice: &str| if choice.starts_with(&typed) { 1 } else { strsim::osa_distance(&typed, choice) };
    let nearest = choices.iter().min_by_key(|choice| distance(choice)).filter(|choice| distance(choice) <= 2);
    let with_guess = |choice| t!("{refusal}, but `{choice}` is", refusal = refusal(word), choice);
    nearest.map_or_else(|| refusal(word), with_guess)
}
