//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skillpeek_checks::lint::{self, Rule, Severity};
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::lines::Position;
use skillpeek_source::t;

use super::Located;
use super::edits::{Step, steps};

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

pub fn log<'a>(findings: impl Iterator<Item = &'a Located<'a>>, checkout: &Path) -> Value {
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Skillpeek",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": lint::rules().map(rule).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": findings.map(|located| result(located, checkout)).collect::<Value>(),
        }],
    })
}

fn rule(rule: &Rule) -> Value {
    let help = t!("{summary} Rests on: {origin}.", summary = rule.summary, origin = rule.origin.trim_end_matches('.'));
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.summary},
        "help": {"text": help},
        "defaultConfiguration": {"level": level(rule.severity)},
    })
}

fn result(located: &Located, checkout: &Path) -> Value {
    let finding = &located.finding;
    let mut result = json!({
        "ruleId": finding.rule,
        "level": level(finding.severity),
        "message": {"text": plain(&located.advice())},
        "locations": [{"physicalLocation": {
            "artifactLocation": location(located, checkout, &finding.path),
            "region": region(finding.start, located.end()),
        }}],
        "properties": {"harnesses": finding.harnesses},
    });
    if !finding.also_in.is_empty() {
        let other =
            |path: &String| json!({"physicalLocation": {"artifactLocation": location(located, checkout, path)}});
        result["relatedLocations"] = BTreeSet::from_iter(&finding.also_in).into_iter().map(other).collect();
    }
    if let Some(fix) = fix(located, checkout) {
        result["fixes"] = json!([fix]);
    }
    result
}

fn location(located: &Located, checkout: &Path, path: &str) -> Value {
    json!({"uri": utf8_percent_encode(&located.path_from(checkout, path), ESCAPED_IN_URI).to_string()})
}

fn region(start: Position, end: Position) -> Value {
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

/// SARIF can only change what existing files hold, each in one entry (§3.55), so a fix that does more is left out whole.
fn fix(located: &Located, checkout: &Path) -> Option<Value> {
    let (fix, mut seen) = (located.finding.fix.as_ref()?, HashSet::new());
    let change = |step: Step| {
        let place = location(located, checkout, step.change.path());
        let replacements = replacements(&step).filter(|_| seen.insert(step.change.path().to_owned()))?;
        Some(json!({"artifactLocation": place, "replacements": replacements}))
    };
    let changes: Vec<Value> = steps(located).into_iter().map(change).collect::<Option<_>>()?;
    let description = json!({"text": plain(&fix.title.to_string())});
    (!changes.is_empty())
        .then(|| json!({"description": description, "artifactChanges": changes, "properties": {"safe": fix.is_safe()}}))
}

fn replacements(Step { change, old, new }: &Step) -> Option<Vec<Value>> {
    let (old, was, is) = (old.as_ref()?, old.as_ref()?.bytes()?, new.as_ref()?.bytes()?);
    let is_plain = old.text().is_some_and(|text| text.as_bytes() == was && !text.starts_with('\u{feff}'));
    match change {
        _ if was == is => None,
        Change::Edit { edits, .. } if is_plain => {
            let replacement = |Edit { span, text }: &Edit| {
                let region = region(old.position(span.start), old.position(span.end));
                json!({"deletedRegion": region, "insertedContent": {"text": text}})
            };
            Some(edits.iter().map(replacement).collect())
        }
        // Readers count the columns of a BOM or another encoding in their own ways, so these go by bytes.
        _ => {
            let head = was.iter().zip(is).take_while(|(a, b)| a == b).count();
            let tail = was[head..].iter().rev().zip(is[head..].iter().rev()).take_while(|(a, b)| a == b).count();
            let region = json!({"byteOffset": head, "byteLength": was.len() - head - tail});
            let inserted = BASE64_STANDARD.encode(&is[head..is.len() - tail]);
            Some(vec![json!({"deletedRegion": region, "insertedContent": {"binary": inserted}})])
        }
    }
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "note",
    }
}

/// In a message, braces would be placeholders (§3.11.5) and brackets a link (§3.11.6).
fn plain(text: &str) -> String {
    text.replace('\\', "\\\\").replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]")
}
