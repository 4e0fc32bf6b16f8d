//! The parts of a description that are not plain statements: what it rules out, what it quotes, and heaps of keywords.

use skillpeek_source::lines::Span;
use skillpeek_source::words::{fold, lists, sentence_end, split};

use super::terms::{readable, words};

/// Prose seldom goes this many words without an "of", a "when" or an "and".
const LONGEST_PLAIN_RUN: usize = 8;

/// The clauses that send a request elsewhere: "Not for invoices", "For forms, see form-filler".
pub(super) fn exclusions(description: &str) -> Vec<Span> {
    let within = |sentence: Span| {
        let text = fold(&description[sentence.clone()]).replace('\n', " ");
        exclusion(&text).map(|span| sentence.start + span.start..sentence.start + span.end)
    };
    sentences(description).into_iter().filter_map(within).collect()
}

fn exclusion(sentence: &str) -> Option<Span> {
    let sends_on = |after_comma| lists::REFERRALS.opens(after_comma) && !lists::SELF_REFERRALS.opens(after_comma);
    let is_referral = lists::REFERRAL_OPENINGS.opens(sentence) && sentence.split(", ").skip(1).any(sends_on);
    let is_whole = is_referral || lists::OPENING_REFUSALS.opens(sentence);
    let start = if is_whole { 0 } else { lists::REFUSALS.find(sentence).next()?.start };
    let (before, rest) = sentence.split_at(start);
    let resumes = lists::RESUMPTIONS
        .find(rest)
        .map(|phrase| phrase.start)
        .find(|&at| rest[..at].trim_end().ends_with([',', ';', ':', '-', '–', '—']));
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

/// Each without its stop. A description's line ends one too, unless the next goes on in lower case.
pub(super) fn sentences(text: &str) -> Vec<Span> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        let after = text.len().min(at + c.len_utf8());
        let ends_line = c == '\n' && !text[after..].trim_start_matches(' ').starts_with(char::is_lowercase);
        if ends_line || c == '；' || sentence_end(text, at).is_some() {
            found.extend(text[start..at].find(char::is_alphanumeric).map(|first| start + first..at));
            start = after;
        }
    }
    found
}

/// Whether `description` names an occasion for the skill, or one that it is not for.
pub fn says_when(description: &str) -> bool {
    let text = fold(description);
    let words: Vec<&str> = split(&text).collect();
    lists::OCCASIONS.has_any(words.iter().copied())
        || words.array_windows().any(|[verb, next]| lists::USAGE_VERBS.has(verb) && lists::AFTER_USAGE_VERBS.has(next))
        || lists::REFUSALS.is_in(&text)
        || sentences(&text).into_iter().any(|sentence| lists::PURPOSE_PREPOSITIONS.opens(&text[sentence]))
}

/// Whether most of `description` is bare keywords, which a ranking by words rewards though a model does not.
/// Quoted phrases are examples of what a user says, and do not count.
pub fn is_stuffed(description: &str) -> bool {
    let mut unquoted = readable(description).to_owned();
    for span in quotations(readable(description)).into_iter().rev() {
        unquoted.replace_range(span, "");
    }
    let mut words = words(&unquoted);
    words.retain(|word| !word.unspaced);
    let heaped: usize = words.split(|word| word.is_stop).map(<[_]>::len).filter(|&run| run > LONGEST_PLAIN_RUN).sum();
    heaped * 4 > words.len() * 3
}
