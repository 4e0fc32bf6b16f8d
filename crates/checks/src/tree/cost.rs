//! What the parts of a skill cost: its sections, and the files that one task opens.

use serde::{Deserialize, Serialize};
use skillpeek_harness::meter::{Meter, Tokens};
use skillpeek_harness::{Installation, Skill};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::role::Usage;
use super::walk::Tree;

/// A heading of a Markdown file and the text up to the next heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: Sentence,
    /// 1 to 6; 0 for the frontmatter and for text before the first heading.
    pub level: u8,
    pub span: Span,
    pub line: usize,
    pub tokens: Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskCost {
    /// The main file and the ticked files that are read. What is run or copied adds nothing that we can count.
    pub task: Tokens,
    /// The main file if it held every text file that it leads to, and every ticked one.
    pub inlined: Tokens,
}

/// The main file's sections, which together are the whole of it.
pub fn sections(installation: &Installation, skill: &Skill, meter: Meter) -> Vec<Section> {
    let Some(file) = installation.folder.files.get(&skill.path) else { return Vec::new() };
    let (text, markdown, lines) = (file.text().unwrap_or_default(), Markdown::of(file), file.lines());
    let is_blank = |span: Span| text[span].trim_start_matches('\u{feff}').trim().is_empty();
    let first_heading = markdown.headings.first().map_or(text.len(), |heading| heading.span.start);
    let mut sections = Vec::new();
    let mut add = |title, level, own: Span| {
        // A blank opening belongs to the first section, and a blank introduction to the frontmatter.
        let span = sections.last().map_or(0, |last: &Section| last.span.end)..own.end;
        let tokens = meter.text(&text[span.clone()]);
        sections.push(Section { title, level, line: lines.line(own.start), tokens, span });
    };
    let introduction = Some(markdown.start..first_heading).filter(|span| !is_blank(span.clone()));
    if !is_blank(0..markdown.start) {
        add(t!("Frontmatter"), 0, 0..introduction.as_ref().map_or(first_heading, |span| span.start));
    }
    if let Some(span) = introduction {
        add(t!("Introduction"), 0, span);
    }
    let ends = markdown.headings.iter().skip(1).map(|next| next.span.start).chain([text.len()]);
    for (heading, end) in markdown.headings.iter().zip(ends) {
        add(Sentence::verbatim(&text[heading.title.clone()]), heading.level, heading.span.start..end);
    }
    sections
}

/// The cost of a task that opens the files whose whole paths are `ticked`.
pub fn task_cost(installation: &Installation, tree: &Tree, ticked: impl Fn(&str) -> bool, meter: Meter) -> TaskCost {
    let (mut task, mut inlined) = (Vec::new(), Vec::new());
    for entry in &tree.files {
        let is_opened = entry.hops == Some(0) || ticked(&entry.path);
        if is_opened || (entry.hops.is_some() && !entry.housekeeping) {
            let tokens = installation.folder.files.get(&entry.path).map_or(Some(0), |file| meter.file(file));
            inlined.push(tokens);
            task.extend((is_opened && entry.usage == Usage::Read).then_some(tokens));
        }
    }
    TaskCost { task: task.into_iter().sum(), inlined: inlined.into_iter().sum() }
}
