//! The harness models, through the public API.

mod actions;
mod ignore;
mod marks;
mod other_plugins;
mod placements;
mod plugins;
mod properties;
mod recordings;
mod settings;
mod setups;
mod verdicts;

use skillpeek_harness::{Installation, Settings};
use skillpeek_source::Folder;

const PATH: &str = "billing/SKILL.md";

fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Installation<'a> {
    Installation::new(folder, settings, |_| None)
}

/// A folder of one skill, at [`PATH`].
fn skill(fields: &str, body: &str) -> Folder {
    Folder::new("mine", [(PATH, format!("---\nname: billing\n{fields}\n---\n{body}"))])
}

/// A folder with a sound skill at each path.
fn skills(name: &str, paths: &[&str]) -> Folder {
    let text = |index| format!("---\nname: skill-{index}\ndescription: Sort invoices.\n---\n");
    Folder::new(name, paths.iter().enumerate().map(|(index, path)| (*path, text(index))))
}

fn with_descriptions() -> Settings {
    Settings { codex_descriptions: true, ..Settings::default() }
}
