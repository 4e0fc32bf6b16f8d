//! The disclosure tree, through the public API.

mod broken;
mod markdown;
mod outline;
mod properties;
mod reach;
mod rename;
mod slimming;

use skillpeek_checks::Analysis;
use skillpeek_checks::tree::Tree;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

const FRONTMATTER: &str = "---\nname: tides\ndescription: Use when asked about tides.\n---\n";

/// The skill `tides`, whose body starts on line 5.
fn skill(body: &str, files: &[(&str, &str)]) -> Folder {
    let main = [FRONTMATTER, body].concat();
    Folder::new("tides", files.iter().copied().chain([("SKILL.md", main.as_str())]))
}

fn tree_at(folder: &Folder, path: &str) -> Tree {
    let settings = Settings::default();
    let analysis = Analysis::new(folder, &settings, |_| None);
    Tree::clone(&analysis.tree(analysis.skill(path).expect("a skill")))
}

fn tree(body: &str, files: &[(&str, &str)]) -> Tree {
    tree_at(&skill(body, files), "SKILL.md")
}

/// In order of path, without the main file.
fn reached(tree: &Tree) -> Vec<&str> {
    let mut paths: Vec<&str> = tree.files.iter().filter(|node| node.hops > Some(0)).map(|node| &*node.path).collect();
    paths.sort_unstable();
    paths
}
