//! Frontmatter that has lost its fences on the way, as it does when a skill is copied off a web page.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_source::lines::Span;

use super::{scalar, starts_with_key};

/// A page's own heading or breadcrumbs may come first, but not much more.
pub(super) const LEADING_LINES: usize = 12;
const MOST_LINES: usize = 80;

pub(super) struct Recovered {
    /// Whole lines of the text, which `lines` replace.
    pub span: Span,
    pub lines: Vec<String>,
    /// The source kept the fields apart, or has no word that could start one.
    pub is_clear: bool,
}

/// A line and its place, line end included.
type Line<'a> = (&'a str, Span);

pub(super) fn recover(text: &str) -> Option<Recovered> {
    let mut end = text.len() - text.trim_start_matches('\u{feff}').len();
    let lines: Vec<Line> = (text[end..].split_inclusive('\n').take(MOST_LINES))
        .map(|line| {
            end += line.len();
            (line.trim_end(), end - line.len()..end)
        })
        .collect();
    let leading = lines.iter().take(LEADING_LINES).take_while(|(line, _)| !line.starts_with("```")).count();
    (0..leading).find_map(|at| {
        let lines = &lines[at..];
        let together = run_together(lines[0].0);
        let is_clear = together.is_none() || keys_in(lines[0].0).count() == 2;
        let (found, used) = together.or_else(|| plain(lines)).or_else(|| table(lines))?;
        let has =
            |key: &str| found.iter().any(|line| line.get(..key.len()).is_some_and(|own| own.eq_ignore_ascii_case(key)));
        let used = used + usize::from(lines.get(used).is_some_and(|(line, _)| *line == "---"));
        has("description:").then(|| Recovered { span: lines[0].1.start..lines[used - 1].1.end, lines: found, is_clear })
    })
}

fn is_key(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    fields::find(FileRole::Skill, &word).is_some() || matches!(word.as_str(), "version" | "author" | "tags")
}

fn field(key: &str, value: &str) -> String {
    format!("{}: {}", key.to_ascii_lowercase(), scalar(value.trim()))
}

/// Each word that may be a key, and where it starts.
fn keys_in(line: &str) -> impl Iterator<Item = (&str, usize)> {
    let words = line.match_indices(": ").take(MOST_LINES).filter_map(|(colon, _)| {
        let word = line[..colon].rsplit(' ').next()?;
        Some((word, colon - word.len()))
    });
    words.filter(|(word, _)| is_key(word) && !word.contains(char::is_uppercase))
}

/// `name: a description: b`: Markdown takes the closing fence for a heading's underline and joins the lines above it.
fn run_together(line: &str) -> Option<(Vec<String>, usize)> {
    let line = line.trim_start_matches(['#', ' ']);
    let mut keys: Vec<(&str, usize)> = Vec::new();
    for (key, start) in keys_in(line) {
        // Within a description, `context:` in the middle of a sentence is a word.
        let is_word = keys.last().is_some_and(|(last, _)| *last == "description")
            && !key.contains(['-', '_'])
            && line[..start].trim_end().ends_with(char::is_alphanumeric);
        if !is_word && keys.iter().all(|(seen, _)| *seen != key) {
            keys.push((key, start));
        }
    }
    if keys.len() < 2 || keys[0] != ("name", 0) {
        return None;
    }
    let ends = keys[1..].iter().map(|(_, start)| *start).chain([line.len()]);
    let found = keys.iter().zip(ends).map(|((key, start), end)| {
        let value = line[start + key.len() + 1..end].trim();
        let unquoted = ['"', '“'].iter().find_map(|open| value.strip_prefix(*open)?.strip_suffix(['"', '”']));
        field(key, unquoted.filter(|inner| !inner.contains('"')).unwrap_or(value))
    });
    Some((found.collect(), 1))
}

/// The lines as they were typed.
fn plain(lines: &[Line]) -> Option<(Vec<String>, usize)> {
    let starts_field = |line: &str| line.split_once(':').is_some_and(|(key, _)| is_key(key));
    if !starts_field(lines[0].0) {
        return None;
    }
    let before_gap = lines.iter().take_while(|(line, _)| !line.is_empty() && *line != "---").count();
    let used = match lines.get(before_gap) {
        Some(("---", _)) => before_gap,
        _ => {
            let goes_on = |line: &str| {
                starts_field(line) || starts_with_key(line) || line.starts_with([' ', '\t']) || line.starts_with("- ")
            };
            lines.iter().take_while(|(line, _)| goes_on(line)).count()
        }
    };
    Some((lines[..used].iter().map(|(line, _)| (*line).to_owned()).collect(), used))
}

/// Keys across the top or down the side. A browser parts the cells with tabs or line ends, and Markdown with `|`.
fn table(lines: &[Line]) -> Option<(Vec<String>, usize)> {
    let mut cells: Vec<(&str, usize)> = Vec::new();
    for (at, (line, _)) in lines.iter().enumerate() {
        let parts = line.split(if line.starts_with('|') { '|' } else { '\t' }).map(str::trim).take(MOST_LINES);
        cells.extend(parts.filter(|cell| cell.contains(|c| !matches!(c, '-' | ':'))).map(|cell| (cell, at)));
    }
    let key = |at: usize| cells.get(at).map(|(cell, _)| cell.trim_matches('*')).filter(|cell| is_key(cell));
    key(0).filter(|key| key.eq_ignore_ascii_case("name") && cells[0].1 == 0)?;
    let across = match key(1) {
        Some(_) => (0..cells.len()).take_while(|&at| key(at).is_some() || cells[at].1 == 0).count(),
        None => 0,
    };
    let pairs: Vec<(usize, usize)> = match across {
        0 => (0..).step_by(2).take_while(|&at| key(at).is_some()).map(|at| (at, at + 1)).collect(),
        _ => (0..across).map(|at| (at, across + at)).collect(),
    };
    // A nested table has cells of its own, so nothing from `metadata` on can be matched with its key.
    let pairs: Vec<_> =
        pairs.into_iter().take_while(|&(at, value)| key(at) != Some("metadata") && value < cells.len()).collect();
    let last = pairs.last()?.1;
    let found = pairs.iter().map(|&(at, value)| field(cells[at].0.trim_matches('*'), cells[value].0));
    cells.get(last + 1).is_none_or(|next| next.1 > cells[last].1).then(|| (found.collect(), cells[last].1 + 1))
}
