//! Lines that open with a label, the lines under them, and prose that mentions a label.

use skillpeek_source::words::lists;

use super::labels::{Labels, Statement, offset_in};
use super::names::{Choice, Names, is_mark};
use super::record::{asks_for_choice, by_heading};

/// What ends a request that is repeated only in part.
const ECHO_ENDS: [&str; 9] = ["…", "...", "\"", "”", "»", ")", "→", "->", "=>"];

pub fn read(reply: &str, labels: &Labels, names: &Names) -> Vec<Statement> {
    let lines = reply.lines().filter(|line| line.contains(char::is_alphanumeric));
    let parts = Vec::from_iter(lines.flat_map(|line| parts(line, labels)));
    let first = parts.iter().position(|part| labels.opening(part).is_some()).unwrap_or(parts.len());
    let blocks = Vec::from_iter(parts[first..].chunk_by(|_, next| labels.opening(next).is_none()));
    let said = |part| labels.opening(part).map(|(request, rest)| without_echo(rest, labels.text_of(request), names));
    // Where choices stand above their labels, the line below a label is the next one's.
    let ends_on_label = parts.last().and_then(|last| said(last)).is_some_and(is_blank);
    let is_below = !parts[..first].iter().any(|part| ends_on_label || names.choice(part) != Choice::Unclear);
    let longest = blocks.iter().rev().skip(1).map(|block| block.len()).max().unwrap_or(usize::MAX);
    let mut found = Vec::new();
    for block in &blocks {
        let Some(((request, _), said)) = labels.opening(block[0]).zip(said(block[0])) else { continue };
        // The last may run on into a closing note, which is a paragraph of its own that the others do not have.
        let is_own = |&at: &usize| at < longest || follows(reply, block[at - 1], block[at]);
        let (own, note) = block[1..].split_at((1..block.len()).take_while(is_own).count());
        let (title, own) = match block.get(1).filter(|_| is_blank(said)) {
            Some(next) => (*next, &block[1..=own.len().max(1)]),
            None if is_blank(said) && is_below => continue,
            None => (said, own),
        };
        let choice = match is_below || !is_blank(said) {
            true => choice(title, own, note, is_below, names),
            false => Choice::Unclear,
        };
        let text = [&[said], own].concat().join("\n");
        found.push(Statement { offset: offset_in(reply, block[0]), request, choice, text });
    }
    for (at, part) in parts.iter().enumerate().filter(|(_, part)| labels.are_ids && labels.opening(part).is_none()) {
        // As in "Correction for R1:".
        let next = parts.get(at + 1).filter(|next| part.trim_end().ends_with(':') && labels.opening(next).is_none());
        found.extend(labels.all_in(part).map(|(span, request)| {
            let text = [around(part, span.start), next.map_or("", |next| around(next, 0))].join("\n");
            Statement { offset: offset_in(reply, part), request, choice: Choice::Unclear, text }
        }));
    }
    found
}

/// What a label's first words and the lines under it agree on. `has_fields` is whether `Skill: tides` there is its own.
fn choice(title: &str, own: &[&str], note: &[&str], has_fields: bool, names: &Names) -> Choice {
    let fields = own.iter().filter_map(|line| line.split_once(':')).filter(|(_, text)| has_fields && !is_blank(text));
    let fields = Vec::from_iter(fields);
    let is_record = fields.iter().any(|(heading, _)| asks_for_choice(heading));
    let choice = match (names.choice(title), is_record.then(|| by_heading(&fields, names))) {
        (Choice::Unclear, Some(chosen)) => chosen,
        (titled, chosen) if chosen.is_none_or(|chosen| chosen == titled) => titled,
        _ => Choice::Unclear,
    };
    // A record's other fields, and a note, may name any skill unless they open on a second thought.
    let wavers = |line: &&&str| lists::WAVERINGS.opens(line.trim_start_matches(is_mark));
    let rest = own.iter().filter(|line| !is_record || wavers(line)).chain(note.iter().filter(wavers));
    if rest.filter_map(|line| names.offered(line)).all(|other| other == choice) { choice } else { Choice::Unclear }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(is_mark)
}

/// With no empty line between them.
fn follows(reply: &str, line: &str, next: &str) -> bool {
    reply[offset_in(reply, line)..offset_in(reply, next)].matches('\n').count() < 2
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
