//! What is shown before installing, through the public API.

mod deeds;
mod hidden;
mod inventory;
mod probes;
mod sizes;

use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{Audit, FactKind};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

const MANIFEST: (&str, &str) = (".claude-plugin/plugin.json", r#"{"name": "sea"}"#);

/// Of what is installed with the skill at `path`, or of the whole folder.
fn audit_under(settings: &Settings, folder: &Folder, path: Option<&str>) -> Audit {
    let analysis = Analysis::new(folder, settings, |_| None);
    skillpeek_checks::audit::audit(&analysis, path.map(|path| analysis.skill(path).unwrap()))
}

fn audit_at(folder: &Folder, path: &str) -> Audit {
    audit_under(&Settings::default(), folder, Some(path))
}

fn whole(folder: &Folder) -> Audit {
    audit_under(&Settings::default(), folder, None)
}

/// With no `fields`, the body starts on line 5.
fn main_file(fields: &str, body: &str) -> String {
    format!("---\nname: t\ndescription: Use for tides.\n{fields}---\n{body}")
}

fn audit(fields: &str, body: &str) -> Audit {
    audit_at(&Folder::new("t", [("SKILL.md", main_file(fields, body))]), "SKILL.md")
}

/// A plugin that runs each of `commands` at the start of a session.
fn hooked(commands: &[&str], files: &[(&str, &str)]) -> Folder {
    let hooks = Vec::from_iter(commands.iter().map(|it| serde_json::json!({"type": "command", "command": it})));
    let hooks = serde_json::json!({"hooks": {"SessionStart": [{"hooks": hooks}]}}).to_string();
    Folder::new("sea", files.iter().copied().chain([MANIFEST, ("hooks/hooks.json", &hooks)]))
}

/// Each with its line and its note.
fn facts(audit: &Audit, kind: FactKind) -> Vec<(usize, &str, &str)> {
    let own = audit.facts().filter(|fact| fact.kind == kind);
    own.map(|fact| (fact.line, &*fact.excerpt, &*fact.note.to_string().leak())).collect()
}
