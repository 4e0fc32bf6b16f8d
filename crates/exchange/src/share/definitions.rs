//! Commands and subagents outside plugins.

use std::collections::HashSet;

use skillpeek_harness::Harness;
use skillpeek_source::paths::{ancestors, extension, file_name, parent};

use super::Reason;
use super::sorter::{Bundle, Sorter};

/// The reason to send what a folder of this name holds, in a plugin or in a harness's own folder.
pub fn held_by(name: &str) -> Option<Reason> {
    match name {
        "commands" | "command" | "prompts" => Some(Reason::Command),
        "agents" | "agent" => Some(Reason::Subagent),
        _ => None,
    }
}

/// Those in any harness's own folder, such as `.claude/commands` or `.gemini/commands`.
pub fn offer(sorter: &mut Sorter) {
    let roots = Harness::REAL.into_iter().flat_map(|harness| harness.profile().project_roots);
    let homes: HashSet<&str> = roots.map(|root| parent(root)).collect();
    let folder = sorter.folder;
    let is_home = |dir: &str| homes.contains(if dir.is_empty() { folder.name.as_str() } else { file_name(dir) });
    for path in folder.files.keys().filter(|path| matches!(extension(path).as_str(), "md" | "toml")) {
        let kind =
            ancestors(path).find_map(|dir| Some((dir, held_by(file_name(dir)).filter(|_| is_home(parent(dir)))?)));
        if let Some((dir, reason)) = kind.filter(|(dir, _)| !sorter.is_foreign(dir)) {
            sorter.offer(Bundle { dir, main: "any.md" }, path, reason);
        }
    }
}
