//! Putting arguments into a body.

use rustc_hash::FxHashMap;

use crate::prelude::*;
use crate::toolkit::placeholders::digits;

/// How many bytes of an awk command are looked at, on each side of a `$N`.
const AWK_REACH: usize = 200;

/// `names` are those of the `arguments` field.
pub fn substitute(body: &mut TracedText, arguments: &str, names: &[&str]) {
    let (text, words) = (body.text(), words(arguments));
    let (mut rewrites, mut has_substituted) = (Vec::new(), false);
    // Of two equal names the first counts, and of two that fit the longer.
    let places = FxHashMap::from_iter(names.iter().enumerate().rev().map(|(place, name)| (*name, place)));
    let mut lengths = Vec::from_iter(names.iter().map(|name| name.len()));
    lengths.order_by(|length| *length);
    lengths.dedup();
    for (at, _) in text.match_indices('$') {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        let ends_name = |after: &str| !after.starts_with(|c| js::is_word(c) || c == '[');
        let splits = lengths.iter().rev().filter_map(|length| rest.split_at_checked(*length));
        let named = splits.filter(|(_, after)| ends_name(after)).find_map(|(name, _)| places.get(name).copied());
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        if backslashes % 2 == 1 {
            if backslashes == 1 && (named.is_some() || digits(rest) > 0 || rest.starts_with("ARGUMENTS")) {
                let reason = t!("`\\$` loses its backslash and is left alone.");
                rewrites.push(Rewrite::new(at - 1..at + 1, "$", MarkKind::Escaped, reason));
            }
            continue;
        }
        let typed = |length: usize| &text[at..=at + length];
        let word = |number: &str, length: usize| {
            let word = words.get(number.parse::<usize>().ok()?)?;
            Some((length, word.as_str(), placeholders::becomes_word(typed(length), number)))
        };
        let replacement = match (named, placeholders::index(rest)) {
            (Some(place), _) => {
                let (length, word) = (names[place].len(), words.get(place).map_or("", String::as_str));
                Some((length, word, t!("`{typed}` becomes the argument of that name.", typed = typed(length))))
            }
            (_, Some(number)) => word(number, "ARGUMENTS[]".len() + number.len()),
            _ if rest.starts_with("ARGUMENTS") => {
                Some(("ARGUMENTS".len(), arguments, placeholders::BECOMES_ALL.into()))
            }
            _ if is_placeholder(before, rest) => word(&rest[..digits(rest)], digits(rest)),
            _ => None,
        };
        if let Some((length, value, reason)) = replacement {
            rewrites.push(placeholders::filled(rewrites.len(), at..at + 1 + length, defused(value), reason));
            has_substituted = true;
        }
    }
    body.rewrite(rewrites);
    if !has_substituted && !arguments.is_empty() {
        placeholders::append(body, &defused(arguments));
    }
}

/// Whether the `$` between `before` and `rest` starts a `$N`, and not a price or a field of awk's.
fn is_placeholder(before: &str, rest: &str) -> bool {
    let (number, after) = rest.split_at(digits(rest));
    let capitals = before.bytes().rev().take_while(u8::is_ascii_uppercase).take(3).count();
    let is_price = number.len() > 1
        || after.strip_prefix('.').is_some_and(|cents| digits(cents) > 0)
        || after.strip_prefix(',').is_some_and(|thousands| digits(thousands) == 3)
        || ((1..=2).contains(&capitals) && !before[..before.len() - capitals].ends_with(js::is_word));
    !number.is_empty() && !after.starts_with(js::is_word) && !is_price && is_awk_field(before, after).is_none()
}

/// Only in `awk '{print $1, $2}'`, with at most an `-F` before the quote and nothing but fields to print.
fn is_awk_field(before: &str, after: &str) -> Option<()> {
    let is_list = |c: char| c.is_ascii_digit() || "$, ".contains(c);
    let after = &after[..after.floor_char_boundary(AWK_REACH)];
    let (fields, end) = after.split_at(after.len() - after.trim_start_matches(is_list).len());
    let before = before[before.ceil_char_boundary(before.len().saturating_sub(AWK_REACH))..].trim_end_matches(is_list);
    let command = before.strip_suffix("print")?.trim_end_matches(' ').strip_suffix(" '{")?;
    let (start, option) = command.rsplit_once("awk")?;
    let is_separator = |separator: &str| {
        let is_quoted = ['"', '\''].iter().any(|&quote| separator.starts_with(quote) && separator.ends_with(quote));
        !separator.is_empty() && !separator.contains(['$', '\n']) && (is_quoted || !separator.contains(' '))
    };
    let takes_option =
        option.trim_start_matches(' ').strip_prefix("-F").is_some_and(|rest| is_separator(rest.trim_matches(' ')));
    let is_awk = !start.strip_suffix(['g', 'm', 'n']).unwrap_or(start).ends_with(js::is_word);
    let is_whole = end.starts_with("}'") && !fields.trim_end().ends_with(',');
    (is_awk && is_whole && (takes_option || option.trim_matches(' ').is_empty())).then_some(())
}

/// So that an argument cannot start a command.
fn defused(value: &str) -> String {
    let spaced = value.replace("`!", "` !").replace("!`", "! `");
    let mut defused = String::new();
    for c in spaced.chars() {
        if c == '!' && defused.chars().next_back().is_none_or(js::is_space) {
            defused.push('\\');
        }
        defused.push(c);
    }
    defused
}

/// Split much as a shell would, though a backslash before a letter stays, so that Windows paths survive.
fn words(mut rest: &str) -> Vec<String> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let (piece, next) = match c {
            ' ' | '\t' | '\n' | '\r' => {
                words.extend(word.take());
                rest = after;
                continue;
            }
            '"' | '\'' => match closing_quote(after, c) {
                Some(end) => (&after[..end], &after[end + 1..]),
                None if word.is_none() => (rest.trim_end(), ""),
                None => rest.split_at(1),
            },
            '\\' if after.starts_with('\n') => {
                rest = &after[1..];
                continue;
            }
            '\\' if after.starts_with(|c| !js::is_word(c)) => after.split_at(after.ceil_char_boundary(1)),
            _ => rest.split_at(c.len_utf8()),
        };
        word.get_or_insert_default().push_str(piece);
        rest = next;
    }
    words.extend(word);
    words
}

fn closing_quote(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    text.find(|c| {
        let closes = c == quote && !is_escaped;
        is_escaped = quote == '"' && c == '\\' && !is_escaped;
        closes
    })
}
