//! A program in Python, JavaScript or the like as statements of names and strings. It takes any text.

use memchr::memchr3;
use skillpeek_source::lines::Span;

/// A statement is cut off after so many, in case a bracket was misread.
const MOST_LINES: usize = 12;

#[derive(Default)]
pub struct Statement<'a> {
    pub span: Span,
    pub names: Vec<Name<'a>>,
    /// Without their quotes.
    pub strings: Vec<&'a str>,
    pub commas: Vec<Comma>,
    /// The variable that it sets.
    pub target: Option<&'a str>,
}

/// With how many names and strings stand before it.
pub struct Comma {
    pub depth: usize,
    pub names: usize,
    pub strings: usize,
}

pub struct Name<'a> {
    /// With its dots, such as `os.environ.get`.
    pub text: &'a str,
    pub at: usize,
    /// Of brackets.
    pub depth: usize,
    /// How many strings stand before it.
    pub strings: usize,
    pub is_called: bool,
    pub is_indexed: bool,
}

/// Comments start with `#` if `has_hashes`, and otherwise as in C.
pub fn statements<'a>(text: &'a str, has_hashes: bool, mut take: impl FnMut(Statement<'a>)) {
    let (mut statement, mut at, mut depth, mut lines) = (Statement::default(), 0, 0usize, 0);
    while let Some(letter) = text[at..].chars().next() {
        let (rest, start) = (&text[at..], at);
        let until = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |length| from + length);
        at += letter.len_utf8();
        if if has_hashes { letter == '#' } else { rest.starts_with("//") } {
            at = start + until(0, "\n");
            continue;
        } else if !has_hashes && rest.starts_with("/*") && !text[..start].ends_with(|it: char| !it.is_whitespace()) {
            at = start + until(2, "*/");
            continue;
        } else if letter == '\n' || letter == ';' {
            lines += 1;
            let before = text[statement.span.clone()].trim_end_matches(['{', ' ']);
            let opens_block =
                text[statement.span.clone()].ends_with('{') && (before.ends_with("=>") || before.ends_with(')'));
            if depth == 0 || lines > MOST_LINES || opens_block || letter == ';' {
                take(std::mem::replace(&mut statement, Statement { span: at..at, ..Statement::default() }));
                (depth, lines) = (0, 0);
            }
            continue;
        } else if letter.is_whitespace() {
            continue;
        } else if matches!(letter, '"' | '\'' | '`') {
            let quote = &rest[..if rest.starts_with("\"\"\"") || rest.starts_with("'''") { 3 } else { 1 }];
            let inner = string(&rest[quote.len()..], quote);
            at = start + quote.len() + inner.len();
            at += if text[at..].starts_with(quote) { quote.len() } else { 0 };
            statement.strings.push(inner);
        } else if letter.is_alphabetic() || letter == '_' || letter == '$' || letter == '.' {
            let name =
                rest.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '$' | '.')).next().unwrap_or(rest);
            at = start + name.len();
            let [is_called, is_indexed] = ['(', '['].map(|bracket| text[at..].starts_with(bracket));
            let strings = statement.strings.len();
            statement.names.push(Name { text: name, at: start, depth, strings, is_called, is_indexed });
        } else if letter == '=' && depth == 0 && statement.target.is_none() && !text[at..].starts_with(['=', '>']) {
            let is_comparison = text[..start].ends_with(['=', '!', '<', '>']);
            let mut names = statement.names.iter().map(|name| name.text);
            statement.target =
                names.find(|name| !matches!(*name, "const" | "let" | "var" | "export")).filter(|_| !is_comparison);
        } else if letter == ',' {
            statement.commas.push(Comma { depth, names: statement.names.len(), strings: statement.strings.len() });
        } else {
            depth = (depth + usize::from(matches!(letter, '(' | '[')))
                .saturating_sub(usize::from(matches!(letter, ')' | ']')));
        }
        statement.span = if statement.span.is_empty() { start } else { statement.span.start }..at;
    }
    take(statement);
}

/// What `text` holds before the closing `quote`. A plain quote that is not closed ends with its line.
fn string<'a>(text: &'a str, quote: &str) -> &'a str {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(gap) = bytes.get(at..).and_then(|rest| memchr3(quote.as_bytes()[0], b'\\', b'\n', rest)) {
        at += gap;
        if text[at..].starts_with(quote) || bytes[at] == b'\n' && matches!(quote, "\"" | "'") {
            return &text[..at];
        }
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    text
}
