//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use skillpeek_checks::lint::{self, Rule, Severity};
use skillpeek_source::t;

use super::Located;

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
    let (finding, end) = (&located.finding, located.end());
    json!({
        "ruleId": finding.rule,
        "level": level(finding.severity),
        "message": {"text": plain(&located.advice())},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(&located.path_from(checkout), ESCAPED_IN_URI).to_string()},
            "region": {
                "startLine": finding.start.line,
                "startColumn": finding.start.column,
                "endLine": end.line,
                "endColumn": end.column,
            },
        }}],
        "properties": {"harnesses": finding.harnesses},
    })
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
