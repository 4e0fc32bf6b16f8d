//! `--format github`: workflow commands, which GitHub Actions turns into annotations.

use std::path::Path;

use skillpeek_checks::lint::Severity;

use super::Located;
use crate::terminal::{PLAIN, Printout};

pub fn add(out: &mut Printout, located: &Located, checkout: &Path) {
    let (finding, end) = (&located.finding, located.end());
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "notice",
    };
    let (line, column) = (finding.start.line, finding.start.column);
    // GitHub takes columns only within one line, and its last column is inside the span.
    let place = if end.line == line {
        format!("line={line},col={column},endColumn={}", column.max(end.column - 1))
    } else {
        format!("line={line},endLine={}", end.line)
    };
    let (file, title) =
        (property(&located.path_from(checkout, &finding.path)), property(&format!("Skillpeek ({})", finding.rule)));
    out.line(PLAIN, format!("::{command} file={file},{place},title={title}::{}", data(&located.advice())));
}

/// GitHub undoes these escapes and no others, so general percent-coding would garble every letter outside ASCII.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
