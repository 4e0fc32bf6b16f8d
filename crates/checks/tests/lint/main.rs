//! The lint, through the calls that the page and the command line make.

mod advice;
mod claude_code;
mod config;
mod coverage;
mod editor;
mod findings;
mod fixes;
mod gate;
mod manifests;
mod manual;
mod pasted;
mod paths;
mod promises;
mod properties;
mod repeats;
mod schema;
mod scripts;
mod silence;
mod uploads;

use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding};
use skillpeek_harness::{Settings, Tokenizer};
use skillpeek_source::Folder;

const MAIN: &str = "billing/SKILL.md";
const DESCRIPTION: &str = "description: Sorts invoices by date and by customer. Use when asked about billing.";
const BODY: &str = "Sort by date.\n";

fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Analysis<'a> {
    Analysis::new(folder, settings, |id| Some(Tokenizer::bundled(id)))
}

fn lint_with(folder: &Folder, settings: &Settings) -> Vec<Finding> {
    lint::everywhere(&analyse(folder, settings))
}

fn found(folder: &Folder) -> Vec<Finding> {
    lint_with(folder, &Settings::default())
}

fn rules(folder: &Folder) -> Vec<String> {
    found(folder).into_iter().map(|finding| finding.rule).collect()
}

fn fix_all(folder: &Folder) -> Folder {
    lint::fix_all(&analyse(folder, &Settings::default()), None)
}

/// The folder after the fix of the first finding of `rule`.
fn fix_one(folder: &Folder, rule: &str) -> Folder {
    let finding = found(folder).into_iter().find(|finding| finding.rule == rule).expect("a finding");
    let mut fixed = folder.clone();
    fixed.apply(&finding.fix.expect("a fix").changes).unwrap();
    fixed
}

/// A main file with these frontmatter lines, and whichever of `name` and `description` they lack.
fn skill_text(fields: &str, body: &str) -> String {
    let has = |key: &str| fields.lines().any(|line| line.to_lowercase().starts_with(key));
    let lines = [if has("name") { "" } else { "name: billing" }, if has("desc") { "" } else { DESCRIPTION }, fields];
    let lines: Vec<&str> = lines.into_iter().filter(|lines| !lines.is_empty()).collect();
    format!("---\n{}\n---\n{body}", lines.join("\n"))
}

fn folder_of(files: &[(&str, &str)]) -> Folder {
    Folder::new("skills", files.iter().copied())
}

fn with_text(text: impl Into<Vec<u8>>) -> Folder {
    Folder::new("skills", [(MAIN, text)])
}

fn with_fields(fields: &str) -> Folder {
    with_text(skill_text(fields, BODY))
}

fn with_body(body: &str) -> Folder {
    with_text(skill_text("", body))
}
