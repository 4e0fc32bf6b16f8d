//! `--format json`.

use std::borrow::Cow;

use serde::Serialize;
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::lint::Severity;
use skillpeek_harness::Harness;
use skillpeek_source::sentence::Sentence;

use super::Located;

#[derive(Serialize)]
pub struct Item<'a> {
    rule: &'a str,
    severity: Severity,
    /// The folder or archive that `path` is relative to.
    root: Cow<'a, str>,
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    message: &'a Sentence,
    help: &'a Sentence,
    harnesses: &'a [Harness],
    fix: Option<Fix<'a>>,
    also_in: &'a [String],
}

#[derive(Serialize)]
struct Fix<'a> {
    title: &'a Sentence,
    safe: bool,
    /// Why a fix that looked plain is not safe.
    doubt: Option<String>,
}

pub fn items<'a>(findings: &'a [Located]) -> Vec<Item<'a>> {
    let item = |located: &'a Located| {
        let (finding, end) = (&located.finding, located.end());
        Item {
            rule: &finding.rule,
            severity: finding.severity,
            root: located.input.base.to_string_lossy(),
            path: &finding.path,
            line: finding.start.line,
            column: finding.start.column,
            end_line: end.line,
            end_column: end.column,
            message: &finding.message,
            help: &finding.help,
            harnesses: &finding.harnesses,
            also_in: &finding.also_in,
            fix: finding.fix.as_ref().map(|fix| Fix {
                title: &fix.title,
                safe: fix.is_safe(),
                doubt: fix.doubt().map(|doubt| masked_quote(located.file.as_ref(), &doubt.to_string())),
            }),
        }
    };
    findings.iter().map(item).collect()
}
