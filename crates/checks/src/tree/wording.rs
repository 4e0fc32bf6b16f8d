//! The words round a reference: its sentence, and what they say is to be done with the file.
//!
//! Cues are in English, Russian and Chinese. A cue that ends in `-` is the start of a word.

use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Markdown, content};

use super::Usage;

/// How far a sentence may run on each side of a reference.
const REACH: usize = 300;

pub(super) const READ: &[&str] = &[
    "read",
    "see",
    "load",
    "open",
    "consult",
    "refer",
    "study",
    "review",
    "follow",
    "cat",
    "прочит-",
    "прочт-",
    "читай-",
    "см",
    "смотри-",
    "阅读",
    "读取",
    "参见",
    "参考",
    "详见",
    "查看",
];
pub(super) const COPY: &[&str] = &["copy", "copies", "cp", "copy-item", "скопир-", "копир-", "复制", "拷贝"];
pub(super) const RUN: &[&str] = &["run", "runs", "execute", "call", "invoke", "запус-", "выполн-", "运行", "执行"];
const INTERPRETERS: &[&str] = &[
    "python",
    "python3",
    "py",
    "bash",
    "sh",
    "zsh",
    "node",
    "deno",
    "bun",
    "npx",
    "tsx",
    "uv",
    "ruby",
    "perl",
    "php",
    "pwsh",
    "powershell",
    "rscript",
    "source",
];

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"-_/".contains(letter)).filter(|word| !word.is_empty())
}

/// `word` is in lower case.
pub(super) fn is_cue(word: &str, cues: &[&str]) -> bool {
    let may_be = |cue: &&&str| {
        cue.as_bytes().first() == word.as_bytes().first() || cue.as_bytes()[0] >= 0xE3 && !word.is_ascii()
    };
    cues.iter().filter(may_be).any(|cue| match cue.strip_suffix('-') {
        Some(start) => word.starts_with(start),
        // Chinese has no spaces, so its "word" is a whole clause.
        None => word == *cue || (cue.as_bytes()[0] >= 0xE3 && word.contains(cue)),
    })
}

/// `text` is in lower case.
pub(super) fn has_cue(text: &str, cues: &[&str]) -> bool {
    words(text).any(|word| is_cue(word, cues))
}

/// The line that holds `span`, or as much of a long one as is near.
pub(super) fn line(text: &str, span: &Span) -> Span {
    let start = text.ceil_char_boundary(span.start.saturating_sub(REACH));
    let end = text.floor_char_boundary(span.end + REACH);
    text[start..span.start].rfind('\n').map_or(start, |at| start + at + 1)
        ..text[span.end..end].find('\n').map_or(end, |at| span.end + at)
}

fn lower_before(text: &str, at: usize) -> String {
    text[line(text, &(at..at)).start..at].to_lowercase()
}

pub(super) fn says_read(text: &str, at: usize) -> bool {
    words(&lower_before(text, at)).rev().take(2).any(|word| is_cue(word, READ))
}

/// Whether what starts at `at` is handed to an interpreter, as the program or as an argument.
pub(super) fn is_in_command(text: &str, at: usize) -> bool {
    let before = &text[line(text, &(at..at)).start..at];
    let command = before.rsplit(['`', '|', ';', '&']).next().unwrap_or(before);
    let program = content(command).0.trim_start_matches(['$', ' ']).split(' ').next().unwrap_or_default();
    INTERPRETERS.contains(&program.trim_end_matches(".exe"))
}

/// Whether the folder at `at` is a place to work in or to search, which opens none of its files.
pub(super) fn is_only_entered(text: &str, at: usize) -> bool {
    let before = &text[line(text, &(at..at)).start..at];
    matches!(words(before).next_back(), Some("cd" | "pushd" | "Set-Location" | "--prefix" | "-C" | "mkdir" | "-p"))
        || ["sys.path", "PATH="].iter().any(|list| before.contains(list))
}

/// What the nearest verb before `at` says to do.
pub(super) fn stated_usage(text: &str, at: usize) -> Option<Usage> {
    let verbs = [(COPY, Usage::Copied), (RUN, Usage::Run), (READ, Usage::Read)];
    let before = lower_before(text, at);
    let mut near = words(&before).rev().take(5);
    near.find_map(|word| verbs.iter().find(|(cues, _)| is_cue(word, cues)).map(|(_, usage)| *usage))
}

/// Whether a line carries on the one before it, as in a wrapped paragraph.
fn carries_on(before: &str, line: &str) -> bool {
    let stands_alone = |text: &str| {
        text.is_empty()
            || text.starts_with(['#', '|', '<'])
            || ["```", "~~~", "---"].iter().any(|mark| text.starts_with(mark))
    };
    let (text, item) = content(line.trim_ascii_end());
    !item && !stands_alone(text) && !text.starts_with("**") && !stands_alone(content(before.trim_ascii_end()).0)
}

/// The list item, table row or paragraph that holds `span`, as far as it is near.
pub(super) fn passage(text: &str, span: &Span) -> Span {
    let own = line(text, span);
    let (mut first, mut last) = (own.clone(), own);
    while span.start - first.start < REACH && text[..first.start].ends_with('\n') {
        let before = line(text, &(first.start - 1..first.start - 1));
        if !carries_on(&text[before.clone()], &text[first.clone()]) {
            break;
        }
        first = before;
    }
    while last.end - span.end < REACH && text[last.end..].starts_with('\n') {
        let after = line(text, &(last.end + 1..last.end + 1));
        if !carries_on(&text[last.clone()], &text[after.clone()]) {
            break;
        }
        last = after;
    }
    first.start..last.end
}

/// Where the sentence ends, if `at` is at its stop.
fn stop_at(text: &str, at: usize) -> Option<usize> {
    match &text.as_bytes()[at..] {
        [b'.' | b'!' | b'?', b' ' | b'\n' | b'\r', ..] => {
            let word = text[..at].rsplit([' ', '(', '\n']).next().unwrap_or_default();
            let is_short_form = matches!(word, "e.g" | "i.e" | "vs" | "cf" | "см" | "См" | "напр")
                || word.bytes().all(|byte| byte.is_ascii_digit());
            (!is_short_form).then_some(at + 1)
        }
        rest => rest.starts_with("。".as_bytes()).then_some(at + "。".len()),
    }
}

/// The sentence that holds `span`. A table row is one sentence.
pub(super) fn sentence_span(text: &str, span: &Span) -> Span {
    let passage = passage(text, span);
    if text[passage.clone()].trim_ascii_start().starts_with('|') {
        return passage;
    }
    let start = (passage.start..span.start).rev().find_map(|at| stop_at(text, at)).unwrap_or(passage.start);
    start..(span.end..passage.end).find_map(|at| stop_at(text, at)).unwrap_or(passage.end)
}

/// The line of prose or the heading that comes just before `at`.
pub(super) fn lead_in(text: &str, at: usize) -> Span {
    let near = text.ceil_char_boundary(at.saturating_sub(REACH));
    let end = near + text[near..at].trim_ascii_end().trim_end_matches('.').len();
    if end == near { at..at } else { sentence_span(text, &(end..end)) }
}

/// What tells the model when to follow a reference, on one line. For a command, that includes what leads into it.
pub(super) fn sentence(text: &str, span: &Span, markdown: Option<&Markdown>) -> String {
    let parts = match markdown
        .filter(|markdown| span.start >= markdown.body)
        .map(|markdown| (markdown, markdown.fence_at(span.start)))
    {
        Some((_, None)) => [0..0, sentence_span(text, span)],
        Some((markdown, Some(fence))) => {
            let lead_in = lead_in(text, fence.span.start);
            let is_prose = lead_in.start >= markdown.body && markdown.fence_at(lead_in.start).is_none();
            [if is_prose { lead_in } else { 0..0 }, line(text, span)]
        }
        None => [0..0, line(text, span)],
    };
    let mut sentence = String::with_capacity(parts[0].len() + parts[1].len() + 1);
    for part in parts {
        let part = content(&text[part]).0.trim_start_matches('#');
        for word in part.trim_matches(['|', ' ', '\r']).split_ascii_whitespace() {
            sentence.push_str(if sentence.is_empty() { "" } else { " " });
            sentence.push_str(word);
        }
    }
    sentence
}
