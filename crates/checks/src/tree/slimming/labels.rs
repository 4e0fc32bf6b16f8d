//! Link definitions and footnotes, which work only in the file that uses them.

use rustc_hash::FxHashSet;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Link, Markdown};

/// The longest label that CommonMark allows.
const LONGEST: usize = 999;

pub struct Definition<'m> {
    pub label: String,
    pub span: Span,
    /// A footnote has none.
    pub link: Option<&'m Link>,
}

/// Labels match whatever their letter case and spacing.
fn normal(label: &str) -> String {
    Vec::from_iter(label.split_whitespace()).join(" ").to_lowercase()
}

pub fn definitions<'m>(text: &str, markdown: &'m Markdown) -> Vec<Definition<'m>> {
    let links = markdown.links.iter().filter(|link| text[link.label.end..].starts_with("]:"));
    let links =
        links.map(|it| Definition { label: normal(&text[it.label.clone()]), span: it.span.clone(), link: Some(it) });
    let footnote = |(at, _): (usize, &str)| {
        let mut lines = text[at + 1..].split_inclusive('\n');
        let first = lines.next().filter(|_| markdown.fence_at(at + 1).is_none())?;
        let more = lines.take_while(|line| line.trim().is_empty() || line.starts_with([' ', '\t']));
        let whole = text[at + 1..][..first.len() + more.map(str::len).sum::<usize>()].trim_end();
        Some(Definition {
            label: normal(first[1..].split_once("]:")?.0),
            span: at + 1..at + 1 + whole.len(),
            link: None,
        })
    };
    links.chain(text.match_indices("\n[^").filter_map(footnote)).collect()
}

/// All that stands in brackets, but for the labels of definitions.
pub fn used(text: &str) -> FxHashSet<String> {
    let uses = text.split('[').zip(text.split('[').skip(1)).filter_map(|(before, rest)| {
        let (label, after) = rest.split_once(']')?;
        let defines = after.starts_with(':') && before.trim_end_matches(' ').ends_with('\n');
        (!defines && label.len() <= LONGEST).then(|| normal(label))
    });
    uses.collect()
}
