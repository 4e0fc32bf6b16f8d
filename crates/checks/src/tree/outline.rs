//! A Markdown file as sections inside sections.

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Heading, Markdown};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: Sentence,
    /// 1 to 6; 0 for the frontmatter and for text before the first heading.
    pub level: u8,
    pub line: usize,
    /// Up to the next heading. These spans together are the whole file.
    pub own: Span,
    /// With its subsections.
    pub whole: Span,
    /// The index of the section that it lies in.
    pub parent: Option<usize>,
    pub is_frontmatter: bool,
}

/// In order of place.
pub fn sections(file: &File) -> Vec<Section> {
    let (text, markdown, lines) = (file.text().unwrap_or_default(), Markdown::of(file), file.lines());
    let is_blank = |span: Span| text[span].trim_start_matches('\u{feff}').trim().is_empty();
    let headings = Vec::from_iter(markdown.headings.iter().filter(|heading| !heading.is_nested));
    let first_heading = headings.first().map_or(text.len(), |heading| heading.span.start);
    let mut sections: Vec<Section> = Vec::new();
    let mut add = |title, level, span: Span, is_frontmatter| {
        // A blank opening belongs to the first section, and a blank introduction to the frontmatter.
        let own = sections.last().map_or(0, |last| last.own.end)..span.end;
        let parent = enclosing(&sections, sections.len().checked_sub(1))
            .find(|&above| (1..level).contains(&sections[above].level));
        let mut above = parent;
        while let Some(section) = above.map(|at| &mut sections[at]) {
            (section.whole.end, above) = (own.end, section.parent);
        }
        let line = lines.line(span.start);
        sections.push(Section { title, level, line, whole: own.clone(), own, parent, is_frontmatter });
    };
    let introduction = Some(markdown.start..first_heading).filter(|span| !is_blank(span.clone()));
    if !is_blank(0..markdown.start) {
        add(t!("Frontmatter"), 0, 0..introduction.as_ref().map_or(first_heading, |span| span.start), true);
    }
    if let Some(span) = introduction {
        add(t!("Introduction"), 0, span, false);
    }
    let ends = headings.iter().skip(1).map(|next| next.span.start).chain([text.len()]);
    for (heading, end) in headings.iter().zip(ends) {
        add(Sentence::verbatim(title(text, &markdown, heading)), heading.level, heading.span.start..end, false);
    }
    sections
}

/// The section at `start`, and each that it lies in.
pub fn enclosing(sections: &[Section], start: Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(start, |&at| sections[at].parent)
}

/// The index of the section whose own text holds `offset`.
pub fn section_at(sections: &[Section], offset: usize) -> usize {
    sections.partition_point(|section| section.own.start <= offset).saturating_sub(1)
}

/// A heading's words, without the marks of emphasis, code and links, or an `{#id}`.
pub(crate) fn title(text: &str, markdown: &Markdown, heading: &Heading) -> String {
    let Span { start: mut done, end } = heading.title;
    let links = &markdown.links[markdown.links.partition_point(|link| link.target.start < done)..];
    let mut words = String::new();
    for link in links.iter().take_while(|link| link.span.end <= end) {
        if link.span.start >= done {
            words.extend([&text[done..link.span.start], &text[link.label.clone()]]);
            done = link.span.end;
        }
    }
    words.push_str(&text[done..end]);
    let words = words.rsplit_once("{#").filter(|(_, id)| id.ends_with('}')).map_or(&*words, |(words, _)| words);
    words.replace("**", "").replace('`', "").trim().to_owned()
}
