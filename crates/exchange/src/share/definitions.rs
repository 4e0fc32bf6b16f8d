//! Commands and subagents outside plugins.

use std::collections::HashSet;

use skillpeek_checks::Analysis;
use skillpeek_harness::known_files;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{ancestors, extension, parent};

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

/// Those in any harness's own folder, such as `.claude/commands`, those at the top of a collection, and
/// a folder of nothing else.
pub fn offer(analysis: &Analysis, sorter: &mut Sorter) {
    let homes: HashSet<&str> = known_files::project_roots().map(parent).collect();
    let folder = sorter.folder;
    for (path, file) in folder.under("").filter(|(path, _)| matches!(extension(path).as_str(), "md" | "toml")) {
        // A program may have `agents/` too, so at the top the file must look the part.
        let is_home = |dir: &str| {
            homes.contains(folder.name_of(dir))
                || (dir.is_empty() && Frontmatter::of(file).text("description").is_some())
        };
        let is_placed = |dir: &str| if dir.is_empty() { analysis.skills().is_empty() } else { is_home(parent(dir)) };
        let found = ancestors(path)
            .filter_map(|dir| Some((dir, held_by(folder.name_of(dir))?)))
            .find(|(dir, _)| is_placed(dir));
        if let Some((dir, reason)) = found.filter(|_| !sorter.is_foreign(path)) {
            sorter.offer(Bundle { dir, main: "any.md" }, path, reason);
        }
    }
}
