//! Finding text that has the shape of a path.

use memchr::memchr3;
use skillpeek_source::lines::Span;
use skillpeek_source::words::is_unspaced;

use super::mention::LONGEST_PATH;

const LONGEST_HOLE: usize = 60;

/// Each run of characters that has a separator or an extension, URLs aside.
pub(super) fn paths(text: &str) -> impl Iterator<Item = Span> {
    let (bytes, mut at, mut floor) = (text.as_bytes(), 0, 0);
    std::iter::from_fn(move || {
        loop {
            let hit = at + memchr3(b'.', b'/', b'\\', &bytes[at..])?;
            at = hit + 1;
            if bytes[hit] == b'.' && bytes.get(at).is_none_or(u8::is_ascii_whitespace) {
                continue;
            }
            if bytes[..hit].ends_with(b":") && bytes[hit..].starts_with(b"//") {
                at += bytes[at..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_graphic() && !b"\"'`)>]|".contains(byte))
                    .count();
                floor = at;
                continue;
            }
            let span = start_of_path(text, floor, hit)..end_of_path(text, hit);
            at = at.max(span.end);
            floor = at;
            if let Some(span) = trimmed(text, span) {
                return Some(span);
            }
        }
    })
}

fn is_path_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric()
                || matches!(byte, b'_' | b'-' | b'.' | b'/' | b'\\' | b'~' | b'$' | b'%' | b'*' | b'+' | b'@');
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

/// What may stand beside a hole such as `<port>`. It tells a hole from an HTML tag or a subscript.
fn is_joint(byte: Option<&u8>) -> bool {
    matches!(byte, Some(b'/' | b'\\' | b'-' | b'_' | b'.'))
}

fn is_hole_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-,. |:".contains(&byte)
}

/// The length of the hole that `bytes` starts with, read in either direction. `{{name}}` is one hole.
fn hole(bytes: impl Iterator<Item = u8> + Clone, open: u8, close: u8) -> Option<usize> {
    let depth = bytes.clone().take(3).take_while(|&byte| byte == open).count();
    let inner = bytes.clone().skip(depth).take(LONGEST_HOLE).take_while(|&byte| is_hole_byte(byte)).count();
    let closed = bytes.skip(depth + inner).take(depth).filter(|&byte| byte == close).count() == depth;
    (closed && inner > 0).then_some(inner + 2 * depth)
}

pub(super) fn start_of_path(text: &str, floor: usize, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    loop {
        at -= bytes[floor..at].iter().rev().take_while(|&&byte| is_path_byte(byte)).count();
        let before = bytes[floor..at].iter().rev().copied();
        let step = match before.clone().next() {
            Some(b'}') => hole(before, b'}', b'{'),
            Some(b'>') if is_joint(bytes.get(at)) => hole(before, b'>', b'<'),
            Some(b']') if bytes.get(at) == Some(&b'/') => hole(before, b']', b'['),
            Some(b':') if bytes[floor..at].ends_with(b"$env:") => Some(1),
            Some(128..) => {
                let letter = text[..at].chars().next_back().filter(|letter| letter.is_alphanumeric());
                let starts_word = bytes[at].is_ascii_alphanumeric() || bytes[at..].starts_with(b"./");
                letter.filter(|&letter| !(is_unspaced(letter) && starts_word)).map(char::len_utf8)
            }
            _ => None,
        };
        let Some(step) = step else { return at };
        at -= step;
    }
}

fn end_of_path(text: &str, mut at: usize) -> usize {
    let (bytes, mut in_extension) = (text.as_bytes(), false);
    while let Some(&byte) = bytes.get(at) {
        let (last, rest) = (bytes[..at].last(), bytes[at..].iter().copied());
        let step = match byte {
            b'.' => {
                in_extension = last.is_some_and(|last| !b"./\\ \n\"'`".contains(last));
                Some(1)
            }
            // After an extension a backslash is an escape, such as `\n`.
            b'\\' | b'*' if in_extension && last != Some(&b'.') => None,
            b'/' | b'\\' => {
                in_extension = false;
                Some(1)
            }
            _ if is_path_byte(byte) => Some(1),
            b'{' => hole(rest, b'{', b'}'),
            b'<' if is_joint(last) => hole(rest, b'<', b'>'),
            b'[' if last == Some(&b'/') => hole(rest, b'[', b']'),
            128.. if !in_extension => {
                text[at..].chars().next().filter(|letter| letter.is_alphanumeric()).map(char::len_utf8)
            }
            _ => None,
        };
        let Some(step) = step else { break };
        at += step;
    }
    at
}

/// `span` without emphasis and final punctuation, if what is left looks like a path.
fn trimmed(text: &str, span: Span) -> Option<Span> {
    if span.len() > LONGEST_PATH {
        return None;
    }
    let mut path = &text.as_bytes()[span.clone()];
    let stars = path.iter().take_while(|&&byte| byte == b'*').count();
    let is_glob = is_joint(path.get(stars)) && !path[stars..].starts_with(b"./") && !path[stars..].starts_with(b"..");
    let mut lead = if is_glob { 0 } else { stars };
    if path.ends_with(b"_") || path.ends_with(b"_.") {
        lead += path[lead..].iter().take_while(|&&byte| byte == b'_').count();
    }
    lead += usize::from(path.get(lead) == Some(&b'@'));
    path = &path[lead..];
    while let [rest @ .., last] = path
        && (matches!(last, b'.' | b'_' | b'-' | b'\\') || (*last == b'*' && (lead > 0 || !is_joint(rest.last()))))
    {
        path = rest;
    }
    let extension = path.iter().rev().take_while(|&&byte| !matches!(byte, b'.' | b'/' | b'\\')).count();
    let is_path = match path.split_at(path.len() - extension) {
        ([], _) => false,
        (start, []) if start.iter().all(|byte| b"./\\".contains(byte)) => false,
        ([.., b'.'], extension) => {
            let is_call = text.as_bytes().get(span.end) == Some(&b'(') && extension.len() > 3;
            path.contains(&b'/') || (extension.len() <= 11 && !is_call && !extension.iter().all(u8::is_ascii_digit))
        }
        _ => true,
    };
    is_path.then_some(span.start + lead..span.start + lead + path.len())
}
