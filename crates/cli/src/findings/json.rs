//! `--format json`.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Value, json};
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::lint::Severity;
use skillpeek_harness::Harness;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::sentence::Sentence;

use super::Located;
use super::edits::{Step, steps};

#[derive(Serialize)]
pub struct Item<'a> {
    rule: &'a str,
    severity: Severity,
    /// The folder or archive that `path` is relative to.
    root: Cow<'a, str>,
    path: String,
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
    edits: Vec<Value>,
}

pub fn items<'a>(findings: &'a [Located]) -> Vec<Item<'a>> {
    let item = |located: &'a Located| {
        let (finding, end) = (&located.finding, located.end());
        let (root, path) = located.input.place(&finding.path);
        Item {
            rule: &finding.rule,
            severity: finding.severity,
            root: root.to_string_lossy(),
            path,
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
                edits: steps(located).iter().flat_map(|step| edits(located, step)).collect(),
            }),
        }
    };
    findings.iter().map(item).collect()
}

fn edits(located: &Located, Step { change, old, .. }: &Step) -> Vec<Value> {
    let place = |path| located.input.place_beside(&located.finding.path, path).1;
    let path = place(change.path());
    let replace = |Edit { span, text }: &Edit| {
        let (start, end) = (old.as_ref()?.position(span.start), old.as_ref()?.position(span.end));
        Some(json!({
            "kind": "replace",
            "path": path,
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "start": span.start,
            "end": span.end,
            "text": text,
        }))
    };
    vec![match change {
        Change::Edit { edits, .. } => return edits.iter().filter_map(replace).collect(),
        Change::Write { file, .. } => {
            json!({"kind": "write", "path": path, "text": file.text()})
        }
        Change::Rename { to, .. } => json!({"kind": "rename", "path": path, "to": place(to)}),
        Change::Link { link: Some(link), .. } => json!({"kind": "link", "path": path, "to": place(&link.target)}),
        Change::Remove { .. } | Change::Link { .. } => json!({"kind": "remove", "path": path}),
        Change::NameFolder { name } => json!({"kind": "rename", "path": ".", "to": format!("../{name}")}),
    }]
}
