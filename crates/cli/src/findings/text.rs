//! A finding in the terminal, with the line that it points at.

use anstyle::Style;
use skillpeek_checks::audit::{masked_quote, masked_span};
use skillpeek_checks::lint::{self, DiffLine, Fix, Severity};
use skillpeek_source::lines::Position;
use skillpeek_source::printable::printable;
use skillpeek_source::t;
use unicode_width::UnicodeWidthStr;

use super::Located;
use crate::disk::can_make;
use crate::terminal::{BOLD, CYAN, DIM, PLAIN, Printout, RED, YELLOW};

/// Of a long line, this many bytes are shown, starting a little before the span.
const SHOWN: usize = 100;
const SHOWN_BEFORE: usize = 50;

pub fn style(severity: Severity) -> Style {
    match severity {
        Severity::Error => RED,
        Severity::Warning => YELLOW,
        Severity::Hint => CYAN,
    }
}

pub fn add(out: &mut Printout, located: &Located) {
    let finding = &located.finding;
    let Position { line, column } = finding.start;
    let style = style(finding.severity);
    let gutter = " ".repeat(line.to_string().len());
    out.add(style, format!("{}[{}]", finding.severity.label(), finding.rule));
    out.line(BOLD, format!(": {}", finding.message));
    out.add(DIM, format!("{gutter}--> "))
        .line(PLAIN, format!("{}:{line}:{column}", located.input.shown(&finding.path)));
    if let Some([before, marked, after]) = excerpt(located) {
        out.add(DIM, format!("{line} | ")).line(PLAIN, format!("{before}{marked}{after}"));
        out.add(DIM, format!("{gutter} | {}", " ".repeat(before.width())))
            .line(style, "^".repeat(marked.width().max(1)));
    }
    if !finding.help.is_empty() {
        out.add(DIM, format!("{gutter} = {}: ", t!("help"))).line(PLAIN, &finding.help);
    }
    match &finding.fix {
        Some(fix) if fix.is_safe() => _ = out.add(DIM, format!("{gutter} = --fix: ")).line(PLAIN, &fix.title),
        Some(fix) if fix.doubt().is_some() || finding.severity == Severity::Error => offer(out, located, fix, &gutter),
        Some(fix) => _ = out.add(DIM, format!("{gutter} = {}: ", how(located, fix))).line(PLAIN, &fix.title),
        None => {}
    }
    out.end_line();
}

/// How to get a fix that is not safe.
fn how(located: &Located, fix: &Fix) -> String {
    match fix.changes.iter().all(can_make) {
        true => format!("--fix --rule {}", located.finding.rule),
        false => t!("by hand").to_string(),
    }
}

/// A fix that `--fix` alone leaves to the user, and what it would change.
fn offer(out: &mut Printout, located: &Located, fix: &Fix, gutter: &str) {
    let title = match fix.doubt() {
        Some(doubt) => {
            let doubt = masked_quote(located.file.as_ref(), &doubt.to_string());
            t!("{fix} (--fix alone does not, since {doubt})", fix = fix.title, doubt)
        }
        None => fix.title.clone(),
    };
    out.add(DIM, format!("{gutter} = {}: ", how(located, fix))).line(PLAIN, title);
    for diff in lint::preview(&located.input.folder, &fix.changes) {
        let file = located.input.folder.files.get(&diff.path).or(located.file.as_ref());
        for line in diff.lines {
            let line = match line {
                DiffLine::Removed(_, text) => format!("- {text}"),
                DiffLine::Added(_, text) => format!("+ {text}"),
                DiffLine::More(lines) => format!("  {}", t!(lines => "{count} more line" | "{count} more lines")),
            };
            out.line(DIM, format!("{gutter}   {}", masked_quote(file, &line)));
        }
    }
}

/// The span's first line, clipped, masked and printable: what comes before the span, the span, and what follows.
fn excerpt(located: &Located) -> Option<[String; 3]> {
    let (file, span) = (located.file.as_ref()?, &located.finding.span);
    let text = file.text().filter(|text| !text.is_empty())?;
    let line = file.lines().around(text, span.start);
    let from = span.start.saturating_sub(SHOWN_BEFORE).min(line.end.saturating_sub(SHOWN));
    let from = text.floor_char_boundary(from.max(line.start));
    let to = text.ceil_char_boundary((from + SHOWN).min(line.end));
    let (start, end) = (span.start.min(to), span.end.min(to));
    let [before, marked, after] = [from..start, start..end, end..to].map(|part| {
        let part = masked_span(file, part).replace('\t', "    ").replace('\u{FEFF}', "<BOM>");
        printable(&part).into_owned()
    });
    let ellipsis = |clipped: bool| if clipped { "…" } else { "" };
    Some([format!("{}{before}", ellipsis(from > line.start)), marked, after + ellipsis(to < line.end)])
}
