//! How a script names other files: imports, and the paths and strings in its code.
//!
//! JavaScript, shell and PowerShell import by path, so only Python's imports need reading on their own.

use memchr::{memchr2, memmem};
use skillpeek_source::lines::Span;

use super::mention::{Form, LONGEST_PATH, Mention, Place, Syntax, is_word};
use super::path_scan::paths;

/// Words that show a line to be building a path, so that a plain string in it may be a file or a folder.
const PATH_WORK: &[&str] =
    &["__file__", "dirname", "parent", "join", "Join-Path", "Path(", "resolve(", "DIR", "dir", "ROOT"];

pub(super) fn mentions(text: &str, syntax: Syntax) -> Vec<Mention> {
    let (mut found, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let code = without_comment(line, syntax);
        let strings = if PATH_WORK.iter().any(|word| code.contains(word)) { strings(code) } else { Vec::new() };
        let mut rest = &strings[..];
        let free = paths(code).filter(|span| {
            rest = &rest[rest.iter().take_while(|(string, _)| string.end <= span.start).count()..];
            rest.first().is_none_or(|(string, _)| span.end <= string.start)
        });
        for (span, form) in free.map(|span| (span, Form::Path)).chain(strings.iter().cloned()) {
            found.push(Mention { span: start + span.start..start + span.end, place: Place::Script, form });
        }
        start += line.len();
    }
    python_modules(text, Place::Script, &mut found);
    found
}

/// A script's comments reach no one when it is run.
fn without_comment(line: &str, syntax: Syntax) -> &str {
    let code = line.trim_ascii_start();
    let marks: &[&str] = if syntax == Syntax::Python { &["#"] } else { &["#", "//", "/*", "* "] };
    if marks.iter().any(|mark| code.starts_with(mark)) { "" } else { line }
}

/// The plain words, and the chains of strings, that `line` may use as paths.
fn strings(line: &str) -> Vec<(Span, Form)> {
    let (mut found, mut at) = (Vec::<(Span, Form)>::new(), 0);
    while let Some(open) = memchr2(b'"', b'\'', &line.as_bytes()[at..]).map(|open| at + open) {
        let Some(length) = memchr::memchr(line.as_bytes()[open], &line.as_bytes()[open + 1..]) else { break };
        let span = open + 1..open + 1 + length;
        let gap = line[at..open].trim_end_matches('f').trim_ascii();
        let is_part = length > 0 && !line[span.clone()].contains([' ', ':']);
        match found.last_mut() {
            Some((last, form)) if is_part && last.end + 1 == at && matches!(gap, "/" | ",") => {
                (last.end, *form) = (span.end, Form::Joined);
            }
            // A key or a subscript follows something else.
            _ if is_part && (gap.ends_with(['/', ',']) || gap.ends_with("Root") || gap.ends_with("path(")) => {
                found.push((span.clone(), Form::Word));
            }
            _ => {}
        }
        at = span.end + 1;
    }
    found.retain(
        |(span, form)| if *form == Form::Joined { span.len() < LONGEST_PATH } else { is_word(&line[span.clone()]) },
    );
    found
}

/// The strings of a [`Form::Joined`] mention.
pub(super) fn joined_parts(written: &str) -> impl Iterator<Item = &str> {
    written.split(['"', '\'']).step_by(2)
}

/// The dotted name that starts at `start`.
pub(super) fn module_at(text: &str, start: usize) -> Span {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.');
    start..start + text.bytes().skip(start).take(LONGEST_PATH).take_while(is_part).count()
}

/// `import a.b`, `from a import b` and `python -m a.b`.
pub(super) fn python_modules(text: &str, place: Place, found: &mut Vec<Mention>) {
    let mut push = |span: Span, form| found.extend((!span.is_empty()).then_some(Mention { span, place, form }));
    let line_before = |at: usize| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(120))..at];
        before.rsplit(['\n', '`', ';', '"']).next().unwrap_or(before).trim_ascii_start()
    };
    for at in memmem::find_iter(text.as_bytes(), b" -m ") {
        if line_before(at).contains("python") || line_before(at).ends_with("uv run") {
            let module = module_at(text, at + 4);
            push(module.start..module.start + text[module].trim_end_matches('.').len(), Form::Module);
        }
    }
    for at in memmem::find_iter(text.as_bytes(), b"import ") {
        let before = line_before(at);
        let package = before.strip_prefix("from ").map(|rest| module_at(text, at - rest.trim_ascii_start().len()));
        let form = match package {
            Some(package) if text.get(package.end..at).is_some_and(|gap| gap.trim_ascii().is_empty()) => {
                push(package.clone(), Form::Module);
                Form::Member(package.start as u32)
            }
            None if before.is_empty() => Form::Module,
            _ => continue,
        };
        let start = at + "import ".len();
        let rest = &text[start..text.floor_char_boundary(start + 1_000)];
        let names =
            if rest.starts_with('(') { rest.split(')').next() } else { rest.split(['\n', '`', ';', '#']).next() };
        let (names, mut next) = (names.unwrap_or_default(), start);
        // JavaScript's `import x from "y"` names a variable.
        for name in names.split(',').filter(|_| !names.contains(" from ") && !names.starts_with('{')) {
            next += name.len();
            push(module_at(text, next - name.trim_start_matches(['(', ' ', '\t', '\r', '\n']).len()), form);
            next += 1;
        }
    }
}
