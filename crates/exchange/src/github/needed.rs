//! Which of a repository's files have to do with its skills.

use std::collections::BTreeMap;

use skillpeek_source::File;
use skillpeek_source::paths::{extension, file_name, inside};

use crate::intake::{Layout, Need};
use crate::symlinks::Resolved;

/// A skill with more files is a whole program that has a `SKILL.md` at its top.
const MOST_FILES_IN_A_SKILL: usize = 300;

const RESOURCE_FOLDERS: &[&str] = &["agents", "assets", "examples", "references", "scripts", "templates"];

/// Read by some harness, or by Skillpeek, wherever they are.
const SETTINGS_FILES: &[&str] = &[
    ".fdignore",
    ".gitignore",
    ".ignore",
    ".skillpeek.yaml",
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.local.md",
    "CLAUDE.md",
    "GEMINI.md",
    "copilot-instructions.md",
    "opencode.json",
];

const HARNESS_FOLDERS: &[&str] =
    &[".agents", ".claude", ".claude-plugin", ".codex", ".codex-plugin", ".gemini", ".opencode", ".pi"];

/// Markdown in these may be a loose skill, a command or a subagent.
const MARKDOWN_FOLDERS: &[&str] = &["agents", "commands", "skill", "skills"];

/// One answer for each of `files`. Each is a request, so this takes less than a folder on disk would give.
pub fn needs(files: &[Resolved]) -> Vec<Need> {
    let layout = Layout::of(files.iter().map(|found| found.path.as_str()));
    let homes: Vec<Option<&str>> = files.iter().map(|found| layout.skill_holding(&found.path)).collect();
    let mut skills: BTreeMap<&str, usize> = BTreeMap::new();
    for home in homes.iter().flatten() {
        *skills.entry(home).or_default() += 1;
    }
    let need = |(found, home): (&Resolved, Option<&str>)| {
        let (path, file) = (found.path.as_str(), &found.file);
        let wanted = match home {
            Some(dir) if skills[dir] <= MOST_FILES_IN_A_SKILL => true,
            Some(dir) => is_usual_resource(inside(dir, path).unwrap_or(path)) || configures(path, file),
            None if configures(path, file) => true,
            None => return Need::Nothing,
        };
        if wanted && File::worth_reading(path, file.size()) { Need::Bytes } else { Need::NameAndSize }
    };
    files.iter().zip(homes).map(need).collect()
}

fn is_usual_resource(path: &str) -> bool {
    extension(path) == "md" || path.split_once('/').is_some_and(|(top, _)| RESOURCE_FOLDERS.contains(&top))
}

/// Whether a file outside every skill bears on what a harness finds. A link may turn out to be a skill.
fn configures(path: &str, file: &File) -> bool {
    let is_in = |folders: &[&str]| path.split('/').any(|part| folders.contains(&part));
    let may_be_skill = file.symlink || extension(path) == "md";
    SETTINGS_FILES.contains(&file_name(path))
        || is_in(HARNESS_FOLDERS)
        || (may_be_skill && (is_in(MARKDOWN_FOLDERS) || !path.contains('/')))
}
