//! The library, through the calls that the page makes.

mod budget;
mod graph;
mod overview;
mod properties;
mod table;
mod wiring;

use std::fs;
use std::path::Path;

use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding};
use skillpeek_harness::{Settings, Tokenizer};
use skillpeek_source::Folder;

fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Analysis<'a> {
    Analysis::new(folder, settings, |id| Some(Tokenizer::bundled(id)))
}

fn example(name: &str) -> Folder {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public/examples").join(name);
    let (mut waiting, mut files) = (vec![String::new()], Vec::new());
    while let Some(dir) = waiting.pop() {
        for entry in fs::read_dir(top.join(&dir)).unwrap().map(Result::unwrap) {
            let path = skillpeek_source::paths::join(&dir, entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                waiting.push(path);
            } else {
                files.push((path, fs::read(entry.path()).unwrap()));
            }
        }
    }
    Folder::new(name, files)
}

type Files = Vec<(String, String)>;

/// `fields` are further lines of frontmatter, each with its line end.
fn skill(name: &str, fields: &str, body: &str) -> (String, String) {
    let text = format!("---\nname: {name}\ndescription: Use when asked for {name}.\n{fields}---\n{body}\n");
    (format!(".claude/skills/{name}/SKILL.md"), text)
}

fn subagent(name: &str, fields: &str, body: &str) -> (String, String) {
    (format!(".claude/agents/{name}.md"), skill(name, fields, body).1)
}

fn command(name: &str, body: &str) -> (String, String) {
    (format!(".claude/commands/{name}.md"), format!("{body}\n"))
}

/// The same files as a plugin of a marketplace.
fn plugin(name: &str, files: Files) -> Files {
    let manifest = (".claude/.claude-plugin/plugin.json".to_owned(), format!(r#"{{"name": "{name}"}}"#));
    let moved = |(path, text): (String, String)| (path.replacen(".claude", &format!("plugins/{name}"), 1), text);
    files.into_iter().chain([manifest]).map(moved).collect()
}

fn findings(folder: &Folder, settings: &Settings) -> Vec<Finding> {
    lint::everywhere(&analyse(folder, settings))
}
