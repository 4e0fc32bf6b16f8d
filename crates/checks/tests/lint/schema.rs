//! Writes the config's JSON Schema from the rules when `UPDATE_DOCS` is set.

use serde_json::{Map, Value, json};
use skillpeek_checks::lint::{self, Config, Severity};
use skillpeek_harness::{Harness, Placement};

use crate::manual::keep_current;

/// A list may also be written as one string with commas, or left empty.
fn list(description: &str, items: Value) -> Value {
    json!({"description": description, "type": ["array", "string", "null"], "items": items})
}

fn schema() -> Value {
    let described = |id: &str| {
        let summary = lint::rule(id).unwrap().map_or("Retired.", |rule| rule.summary);
        (id.to_owned(), json!({"description": summary, "allOf": [{"$ref": "#/definitions/severity"}]}))
    };
    let paths = |description| list(description, json!({"type": "string"}));
    let (off, rules) = (json!({"$ref": "#/definitions/off"}), json!({"$ref": "#/definitions/rules"}));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": Config::FILE,
        "type": ["object", "null"],
        "additionalProperties": false,
        "properties": {
            "off": off,
            "rules": rules,
            "exclude": paths("Paths and globs that are neither reported on nor fixed."),
            "overrides": {
                "description": "Other severities for some paths. The last that names a rule counts.",
                "type": ["array", "null"],
                "items": {
                    "type": "object",
                    "required": ["paths"],
                    "additionalProperties": false,
                    "properties": {"paths": paths("Paths and globs."), "off": off, "rules": rules},
                },
            },
            "harnesses": {
                "description": "The harnesses that matter; all by default.",
                "type": ["array", "string"],
                "minItems": 1,
                "items": {"enum": Harness::REAL.map(Harness::id)},
            },
            "token-ceiling": {
                "description": "The most tokens that the catalog entries may take in any of those harnesses.",
                "type": ["integer", "string"],
                "minimum": 0,
                "pattern": "^[0-9][0-9_,]*$",
            },
            "as": {"description": "Where the folder is taken to be.", "enum": Placement::ALL.map(Placement::id)},
            "plugins": list("A marketplace's plugins to judge together.", json!({"type": "string"})),
        },
        "definitions": {
            "severity": {"enum": ([&Severity::ALL.map(Severity::label)[..], &["off"]].concat())},
            "off": list("Rules that are switched off.", json!({"enum": lint::rule_ids()})),
            "rules": {
                "description": "A severity for each rule that should not have its usual one.",
                "type": ["object", "null"],
                "additionalProperties": false,
                "properties": Map::from_iter(lint::rule_ids().into_iter().map(described)),
            },
        },
    })
}

#[test]
fn the_schema_has_the_configs_keys() {
    let (schema, mut keys) = (schema(), Config::KEYS);
    let mut described = Vec::from_iter(schema["properties"].as_object().unwrap().keys());
    keys.sort_unstable();
    described.sort_unstable();
    assert_eq!(described, keys);
}

#[test]
fn the_schema_that_goes_with_the_manual_is_current() {
    keep_current("public/skillpeek.schema.json", &format!("{:#}\n", schema()));
}
