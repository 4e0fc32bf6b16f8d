//! The parts of a description that are not plain statements: what it rules out, and what it quotes.

use skillpeek_source::lines::Span;

/// What opens a clause that names requests the skill is not for. The clause runs to the end of its sentence.
#[rustfmt::skip]
const REFUSALS: &[&str] = &[
    "not for", "not when", "not intended", "not meant", "not suitable", "not to be used", "not be used", "never for",
    "do not use", "don't use", "don’t use", "never use", "do not trigger", "don't trigger", "do not invoke",
    "avoid for", "avoid when", "avoid using", "skip when", "skip for", "skip if", "skip only", "except for",
    "except when", "excludes", "excluding", "unless", "distinct from",
    "не для", "не используй", "не используйте", "не использовать", "не подходит", "не применяй", "не предназначен",
    "кроме случаев", "不适用", "不适合", "不用于", "不要用", "不要在", "不包括", "不处理", "不负责", "请勿",
];
/// Further into a sentence, these describe the user's trouble: "Use when a build does not start".
const OPENING_REFUSALS: &[&str] = &["does not", "doesn't", "it does not", "this skill does not"];
/// What ends such a clause early by turning back to what the skill is for.
const RESUMPTIONS: &[&str] = &["this is", "this skill", "use when", "use this", "use it", "only for", "but"];

/// The clauses that send a request elsewhere: "Not for invoices", "For forms, see form-filler".
pub(super) fn exclusions(description: &str) -> Vec<Span> {
    let within = |sentence: Span| {
        let text = lower_case_in_place(&description[sentence.clone()]).replace('\n', " ");
        exclusion(&text).map(|span| sentence.start + span.start..sentence.start + span.end)
    };
    sentences(description).into_iter().filter_map(within).collect()
}

fn exclusion(sentence: &str) -> Option<Span> {
    let refers_on = sentence.starts_with("for ")
        && places_of(&[", see", ", use"], sentence).any(|at| !opens_with(&[", use this", ", use it"], &sentence[at..]));
    let start =
        if refers_on || opens_with(OPENING_REFUSALS, sentence) { 0 } else { places_of(REFUSALS, sentence).next()? };
    let (before, rest) = sentence.split_at(start);
    let resumes =
        places_of(RESUMPTIONS, rest).find(|&at| rest[..at].trim_end().ends_with([',', ';', ':', '-', '–', '—']));
    let in_brackets = before.rfind('(') > before.rfind(')');
    let closes = rest.find(')').filter(|_| in_brackets);
    Some(start..start + resumes.into_iter().chain(closes).min().unwrap_or(rest.len()))
}

/// The insides of quotation marks, which authors use for what a user would say.
pub(super) fn quotations(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut open: Option<(usize, char)> = None;
    for (at, c) in text.char_indices() {
        let after = at + c.len_utf8();
        let is_apostrophe = |beside: Option<char>| matches!(c, '\'' | '’') && beside.is_some_and(char::is_alphanumeric);
        match open {
            Some((start, closer)) if c == closer && !is_apostrophe(text[after..].chars().next()) => {
                found.push(start..at);
                open = None;
            }
            None if !is_apostrophe(text[..at].chars().next_back()) => {
                let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»'), ('「', '」')];
                open = pairs.iter().find(|pair| pair.0 == c).map(|pair| (after, pair.1));
            }
            _ => {}
        }
    }
    found
}

pub(super) fn sentences(text: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        let after = text.len().min(at + c.len_utf8());
        let ends = match c {
            '.' | '!' | '?' => {
                text[after..].trim_start_matches(['"', '\'', '”', '’', ')']).starts_with(char::is_whitespace)
                    && !["e.g", "i.e", " vs"].iter().any(|short| text[..at].ends_with(short))
            }
            '\n' => !text[after..].trim_start_matches(' ').starts_with(char::is_lowercase),
            _ => matches!(c, '。' | '！' | '？' | '；'),
        };
        if ends {
            found.extend(text[start..at].find(char::is_alphanumeric).map(|first| start + first..at));
            start = after;
        }
    }
    found
}

/// Lower case, but for the few letters whose length in bytes would change.
pub(super) fn lower_case_in_place(text: &str) -> String {
    let lower = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    text.chars().map(lower).collect()
}

/// Chinese characters have no case, so a Chinese phrase is found anywhere.
fn is_spaced_letter(c: char) -> bool {
    c.is_lowercase() || c.is_ascii_digit()
}

/// Whether `text` starts with one of `phrases`, as whole words.
fn opens_with(phrases: &[&str], text: &str) -> bool {
    let runs_on = |phrase: &str, rest: &str| phrase.ends_with(is_spaced_letter) && rest.starts_with(is_spaced_letter);
    let mut likely = phrases.iter().filter(|phrase| phrase.as_bytes().first() == text.as_bytes().first());
    likely.any(|phrase| text.strip_prefix(phrase).is_some_and(|rest| !runs_on(phrase, rest)))
}

fn places_of<'a>(phrases: &'a [&str], text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let mid_word = move |at: usize, c| is_spaced_letter(c) && text[..at].ends_with(is_spaced_letter);
    text.char_indices()
        .filter(move |&(at, c)| c != ' ' && !mid_word(at, c) && opens_with(phrases, &text[at..]))
        .map(|(at, _)| at)
}
