//! Which character keeps a field from being the YAML that was meant, in plain words.

use super::scan::{key_of, lines};
use crate::lines::Span;
use crate::sentence::Sentence;
use crate::t;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// The characters at fault.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// `key：value`
    FullWidthColon,
    /// `key:value`
    NoSpaceAfterKey,
    TabIndent,
    /// `: ` inside an unquoted value, or `:` at the end of its line.
    Colon,
    /// An unquoted value starts with a character that means something in YAML.
    Indicator,
    /// A further line of the value starts in the first column.
    Unindented,
    /// A comment interrupts a value that goes on below it.
    CommentInValue,
    BadEscape,
    TextAfterQuote,
    UnclosedQuote,
    ControlCharacter,
    /// The key was used before. The span is the later key.
    RepeatedKey,
    Other,
}

impl Mistake {
    /// Plain words with no final stop. `text` is the file's, and `key` the field's.
    pub fn message(&self, text: &str, key: &str) -> Sentence {
        let typed = &text[self.span.clone()];
        match self.kind {
            MistakeKind::FullWidthColon => {
                t!("the colon after `{key}` is a full-width one, which YAML takes for text", key)
            }
            MistakeKind::NoSpaceAfterKey => {
                match text[self.span.end..].chars().next().filter(|it| it.is_whitespace()) {
                    Some(space) => {
                        let code = format!("{:04X}", u32::from(space));
                        t!("the space after `{key}:` is U+{code}, which YAML takes for text", key, code)
                    }
                    None => t!("YAML needs a space after `{key}:`", key),
                }
            }
            MistakeKind::TabIndent => t!("a line of `{key}` is indented with a tab, which YAML forbids", key),
            MistakeKind::Colon => t!("the `{typed}` in the unquoted `{key}` starts a map", typed, key),
            MistakeKind::Indicator if typed == "`" => {
                t!("the unquoted `{key}` starts with a backtick, which YAML reserves", key)
            }
            MistakeKind::Indicator => {
                t!("the unquoted `{key}` starts with `{typed}`, which YAML takes for syntax", key, typed)
            }
            MistakeKind::Unindented => t!("`{key}` goes on in a line that is not indented", key),
            MistakeKind::CommentInValue => {
                t!("the `#` in the unquoted `{key}` starts a comment before its last line", key)
            }
            MistakeKind::BadEscape => t!("`{typed}` in the double-quoted `{key}` is not a YAML escape", typed, key),
            MistakeKind::TextAfterQuote => t!("`{key}` goes on after the quote that closes it", key),
            MistakeKind::UnclosedQuote => t!("the quote that opens `{key}` is never closed", key),
            MistakeKind::ControlCharacter => t!("`{key}` holds a control character", key),
            MistakeKind::RepeatedKey => t!("`{key}` is given twice", key),
            MistakeKind::Other => t!("`{key}` is not valid YAML", key),
        }
    }
}

/// The likeliest mistake in a field that some parser refuses.
pub fn find(text: &str, key: Span, value: Span) -> Mistake {
    let typed = &text[value.clone()];
    let at = |kind, start: usize, len: usize| Mistake { kind, span: start..start + len };
    let gap = &text[key.end..value.start];
    if let Some(colon) = gap.find('：') {
        return at(MistakeKind::FullWidthColon, key.end + colon, '：'.len_utf8());
    }
    if gap.ends_with(':') && !typed.is_empty() {
        return at(MistakeKind::NoSpaceAfterKey, value.start - 1, 1);
    }
    let further = || lines(text, key.start..value.end).skip(1).filter(|line| !text[line.clone()].trim().is_empty());
    if let Some(line) = further().find(|line| text[line.clone()].starts_with('\t')) {
        return at(MistakeKind::TabIndent, line.start, 1);
    }
    let is_nested = gap.contains('\n') && (typed.starts_with("- ") || key_of(typed).is_some());
    let inside = match typed.chars().next() {
        Some(quote @ ('"' | '\'')) => in_quotes(typed, quote),
        Some('|' | '>') if typed.lines().next().is_some_and(|header| header.trim_end().len() <= 3) => None,
        Some(_) if is_nested => in_nested(typed),
        Some('[' | ']' | '{' | '}' | '@' | '`' | '*' | '&' | '!' | '%' | '|' | '>' | ',') => {
            Some((MistakeKind::Indicator, 0..1))
        }
        Some('-' | '?') if typed[1..].chars().next().is_none_or(char::is_whitespace) => {
            Some((MistakeKind::Indicator, 0..1))
        }
        _ => in_plain(typed),
    };
    let inside = inside.map(|(kind, span)| at(kind, value.start + span.start, span.len()));
    let unindented = further().find(|line| !text[line.clone()].starts_with([' ', '#']) && !is_nested);
    let unindented = unindented.map(|span| Mistake { kind: MistakeKind::Unindented, span });
    let control = || {
        let (offset, c) = typed.char_indices().find(|(_, c)| c.is_control() && !"\t\r\n".contains(*c))?;
        Some(at(MistakeKind::ControlCharacter, value.start + offset, c.len_utf8()))
    };
    let first = [inside, unindented].into_iter().flatten().min_by_key(|mistake| mistake.span.start);
    first.or_else(control).unwrap_or(Mistake { kind: MistakeKind::Other, span: key.start..value.end })
}

fn colon(typed: &str) -> Option<(MistakeKind, Span)> {
    let (at, _) = typed
        .match_indices(':')
        .find(|(at, _)| typed[at + 1..].chars().next().is_none_or(|c| " \t\r\n".contains(c)))?;
    Some((MistakeKind::Colon, at..at + 1 + usize::from(typed[at + 1..].starts_with(' '))))
}

fn in_plain(typed: &str) -> Option<(MistakeKind, Span)> {
    let comment = typed.find(" #").filter(|&at| typed[at..].contains('\n'));
    colon(&typed[..comment.unwrap_or(typed.len())]).or(comment.map(|at| (MistakeKind::CommentInValue, at + 1..at + 2)))
}

/// A second colon on a line of a nested map.
fn in_nested(typed: &str) -> Option<(MistakeKind, Span)> {
    lines(typed, 0..typed.len()).find_map(|line| {
        let after = line.start + colon(&typed[line.clone()])?.1.end;
        let value = &typed[after..line.end];
        let (kind, span) = colon(value).filter(|_| !value.trim_start().starts_with(['"', '\'', '{', '[']))?;
        Some((kind, after + span.start..after + span.end))
    })
}

fn in_quotes(typed: &str, quote: char) -> Option<(MistakeKind, Span)> {
    let mut chars = typed.char_indices().skip(1).peekable();
    while let Some((at, c)) = chars.next() {
        if c == '\\' && quote == '"' {
            let (_, escape) = chars.next()?;
            let end = at + 1 + escape.len_utf8();
            let is_hex =
                |len| typed.get(end..end + len).is_some_and(|hex: &str| hex.bytes().all(|b| b.is_ascii_hexdigit()));
            let is_known = match escape {
                'x' => is_hex(2),
                'u' => is_hex(4),
                'U' => is_hex(8),
                _ => "0abt\tnvfre \"/\\N_LP\r\n".contains(escape),
            };
            if !is_known {
                return Some((MistakeKind::BadEscape, at..end));
            }
        } else if c == quote && (quote == '"' || chars.next_if(|(_, next)| *next == quote).is_none()) {
            let rest = typed[at + 1..].trim_start();
            return (!rest.is_empty() && !rest.starts_with('#')).then_some((MistakeKind::TextAfterQuote, at..at + 1));
        }
    }
    Some((MistakeKind::UnclosedQuote, 0..1))
}
