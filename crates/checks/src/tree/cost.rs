//! What the parts of a skill cost: its sections, and the files that one task opens.

use serde::{Deserialize, Serialize};
use skillpeek_harness::Skill;
use skillpeek_harness::meter::{Meter, Tokens};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;

use super::{Tree, Usage};
use crate::Analysis;

/// A heading of a Markdown file and the text up to the next heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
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
pub fn sections(analysis: &Analysis, skill: &Skill, meter: Meter) -> Vec<Section> {
    let Some(file) = analysis.folder.files.get(&skill.path) else { return Vec::new() };
    let (text, markdown, lines) = (file.text().unwrap_or_default(), Markdown::of(file), file.lines());
    let is_blank = |span: Span| text[span].trim_start_matches('\u{feff}').trim().is_empty();
    let first_heading = markdown.headings.first().map_or(text.len(), |heading| heading.span.start);
    let opening = [("Frontmatter", 0..markdown.body), ("Introduction", markdown.body..first_heading)];
    let opening =
        opening.into_iter().filter(|(_, span)| !is_blank(span.clone())).map(|(title, span)| (title, 0, span.start));
    let headings =
        markdown.headings.iter().map(|heading| (&text[heading.title.clone()], heading.level, heading.span.start));
    let starts: Vec<(&str, u8, usize)> = opening.chain(headings).collect();
    let section = |(at, &(title, level, start)): (usize, &(&str, u8, usize))| {
        let span = if at == 0 { 0 } else { start }..starts.get(at + 1).map_or(text.len(), |next| next.2);
        Section {
            title: title.to_owned(),
            level,
            line: lines.line(start),
            tokens: meter.text(&text[span.clone()]),
            span,
        }
    };
    starts.iter().enumerate().map(section).collect()
}

/// The cost of a task that opens the files whose whole paths are `ticked`.
pub fn task_cost(analysis: &Analysis, tree: &Tree, ticked: impl Fn(&str) -> bool, meter: Meter) -> TaskCost {
    let (mut task, mut inlined) = (Vec::new(), Vec::new());
    for node in &tree.files {
        let is_opened = node.hops == Some(0) || ticked(&node.path);
        if is_opened || (node.hops.is_some() && !node.housekeeping) {
            let tokens = analysis.folder.files.get(&node.path).map_or(Some(0), |file| meter.file(file));
            inlined.push(tokens);
            task.extend((is_opened && node.usage == Usage::Read).then_some(tokens));
        }
    }
    TaskCost { task: task.into_iter().sum(), inlined: inlined.into_iter().sum() }
}
