//! Lines that open with a label, and prose that mentions one.

use super::labels::{Labels, Statement, offset_in};
use super::names::{Choice, Names, is_mark};
use super::record::asks_for_choice;

/// What ends a request that is repeated only in part.
const ECHO_ENDS: [&str; 9] = ["…", "...", "\"", "”", "»", ")", "→", "->", "=>"];

pub fn read(reply: &str, labels: &Labels, names: &Names) -> Vec<Statement> {
    let lines = reply.lines().filter(|line| line.contains(char::is_alphanumeric));
    let parts = Vec::from_iter(lines.flat_map(|line| parts(line, labels)));
    // Where choices stand above their labels, the line below a label is the next one's.
    let first = parts.iter().position(|part| labels.opening(part).is_some()).unwrap_or(0);
    let is_below = !parts[..first].iter().any(|part| names.choice(part) != Choice::Unclear);
    let mut found = Vec::new();
    for (at, part) in parts.iter().enumerate() {
        let mut say = |request, choice, text: &str| {
            found.push(Statement { offset: offset_in(reply, part), request, choice, text: text.to_owned() });
        };
        let Some((request, rest)) = labels.opening(part) else {
            let ids = labels.all_in(part).filter(|_| labels.are_ids);
            ids.for_each(|(span, request)| say(request, Choice::Unclear, around(part, span.start)));
            continue;
        };
        let said = without_echo(rest, labels.text_of(request), names);
        let next = parts.get(at + 1).filter(|next| labels.opening(next).is_none());
        if !said.chars().all(is_mark) {
            say(request, names.choice(said), said);
            // Under `R1: tides`, the line `Skill: none` shows that to have been a title.
            let field = next.and_then(|next| next.split_once(':')).filter(|(heading, _)| asks_for_choice(heading));
            field.into_iter().for_each(|(_, text)| say(request, Choice::Unclear, text));
        } else if let Some(next) = next {
            say(request, if is_below { names.choice(next) } else { Choice::Unclear }, next);
        } else if !is_below {
            say(request, Choice::Unclear, "");
        }
    }
    found
}

/// The words near enough to an id to be about it.
fn around(text: &str, at: usize) -> &str {
    const BYTES: usize = 200;
    &text[text.floor_char_boundary(at.saturating_sub(BYTES))..text.floor_char_boundary(at + BYTES)]
}

/// One line may hold several answers: `R1: tides, R2: none`.
fn parts<'t>(line: &'t str, labels: &Labels) -> Vec<&'t str> {
    let mut starts = vec![0];
    if labels.are_ids && labels.opening(line).is_some() {
        let is_answered = |end: usize| line[end..].trim_start_matches(['*', '`', '"', '\'']).starts_with(':');
        starts
            .extend(labels.all_in(line).skip(1).filter(|(span, _)| is_answered(span.end)).map(|(span, _)| span.start));
    }
    starts.push(line.len());
    starts.windows(2).map(|pair| &line[pair[0]..pair[1]]).collect()
}

/// A reply may repeat the request or its start, whose words are no answer, unless they are a name with nothing after it.
fn without_echo<'t>(said: &'t str, request: &str, names: &Names) -> &'t str {
    let (text, request) = (said.trim_start_matches(is_mark), request.trim_matches(is_mark));
    let shared: usize = text.chars().zip(request.chars()).take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
    let (echo, rest) = (text[..shared].trim_end(), text[shared..].trim_start());
    let is_whole = shared == request.len() && !text[shared..].starts_with(|it: char| it.is_alphanumeric() || it == '-');
    let is_cut = ECHO_ENDS.iter().any(|end| rest.starts_with(end));
    let is_answer = names.bare(echo).is_some() && names.choice(text) != Choice::Unclear;
    if echo.is_empty() || is_answer || !(is_whole || is_cut) { said } else { rest.trim_start_matches('…') }
}
