//! Finding the mentions in one file.

use std::sync::Arc;

use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::order::OrderBy;
use skillpeek_source::{File, PerFile};

use super::mention::{Form, LONGEST_PATH, Mention, Place, Syntax, is_word};
use super::path_scan::paths;
use super::script;
use super::written_path::{SEPARATORS, is_name_letter, is_skill_variable};

/// In order of place.
pub(super) fn mentions(file: &File, syntax: Syntax) -> Arc<Vec<Mention>> {
    static MENTIONS: PerFile<Vec<Mention>, Syntax> = PerFile(|file, syntax| {
        let text = file.text().unwrap_or_default();
        let mut found = match syntax {
            Syntax::Markdown => in_markdown(text, &Markdown::of(file)),
            Syntax::Python | Syntax::Script => script::mentions(text, syntax),
            Syntax::Data => paths(text).map(|span| Mention { span, place: Place::Data, form: Form::Path }).collect(),
        };
        found.order_by(|mention| mention.span.start);
        found
    });
    MENTIONS.with(file, syntax)
}

/// Whether the first of `items` that is not yet behind `offset` holds it. Offsets must come in order.
fn holds<T>(items: &mut &[T], offset: usize, span: impl Fn(&T) -> &Span) -> bool {
    while items.first().is_some_and(|item| span(item).end <= offset) {
        *items = &items[1..];
    }
    items.first().is_some_and(|item| span(item).start <= offset)
}

fn in_markdown(text: &str, markdown: &Markdown) -> Vec<Mention> {
    let Markdown { fences, indented, links, code_spans, comments, .. } = markdown;
    let (mut fences, mut indented, mut links) = (&fences[..], &indented[..], &links[..]);
    let (mut code_spans, mut comments) = (&code_spans[..], &comments[..]);
    let mut found = Vec::new();
    for span in paths(text) {
        let at = span.start;
        let place = if holds(&mut fences, at, |fence| &fence.span) || holds(&mut indented, at, |span| span) {
            Place::CodeBlock
        } else if holds(&mut links, at, |link| &link.span) {
            if span.end > links[0].label.end || text[links[0].target.clone()].contains("://") {
                continue;
            }
            Place::Label
        } else if holds(&mut code_spans, at, |span| span) {
            Place::CodeSpan
        } else if at < markdown.start || holds(&mut comments, at, |span| span) {
            Place::Aside
        } else {
            Place::Prose
        };
        found.push(Mention { span, place, form: Form::Path });
    }
    for link in &markdown.links {
        let path = text[link.target.clone()].split(['#', '?']).next().unwrap_or_default();
        // A colon belongs to a scheme, unless a line number follows it.
        let path = match path.split_once(':') {
            Some((path, line)) if path.contains('.') && line.starts_with(|first: char| first.is_ascii_digit()) => path,
            Some(_) => continue,
            None => path,
        };
        if (1..LONGEST_PATH).contains(&path.len()) && !path.starts_with("//") {
            let span = link.target.start..link.target.start + path.len();
            found.push(Mention { span, place: Place::Link, form: Form::Path });
        }
    }
    let words = markdown.code_spans.iter().filter(|&span| is_word(&text[span.clone()]));
    found.extend(words.map(|span| Mention { span: span.clone(), place: Place::CodeSpan, form: Form::Word }));
    for (at, _) in text.match_indices('$') {
        let is_braced = text[at..].starts_with("${");
        let rest = text[at + 1 + usize::from(is_braced)..].trim_start_matches(is_name_letter);
        let rest = if is_braced { rest.strip_prefix('}').unwrap_or("/") } else { rest };
        if !rest.starts_with(SEPARATORS) && is_skill_variable(&text[at..text.len() - rest.len()]) {
            let place = if markdown.fence_at(at).is_some() { Place::CodeBlock } else { Place::CodeSpan };
            found.push(Mention { span: at..text.len() - rest.len(), place, form: Form::Variable });
        }
    }
    script::python_modules(text, Place::CodeBlock, &mut found);
    found
}
