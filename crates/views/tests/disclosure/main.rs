//! One skill's tree: its figures, its picture, and what slimming it would cost.

mod figures;
mod picture;

use skillpeek_checks::Analysis;
use skillpeek_harness::{Harness, Settings, Tokenizer};
use skillpeek_source::Folder;
use skillpeek_views::disclosure::Disclosure;

/// The skill `tides`, whose body starts on line 5.
fn skill(body: &str, files: &[(&str, &str)]) -> Folder {
    let main = format!("---\nname: tides\ndescription: Use when asked about tides.\n---\n{body}");
    Folder::new("tides", files.iter().copied().chain([("SKILL.md", main.as_str())]))
}

fn with_analysis<T>(folder: &Folder, read: impl FnOnce(&Analysis) -> T) -> T {
    read(&Analysis::new(folder, &Settings::default(), |id| Some(Tokenizer::bundled(id))))
}

fn disclosure(folder: &Folder, harness: Harness) -> Disclosure {
    with_analysis(folder, |analysis| Disclosure::of(analysis, harness, &analysis.skills()[0]))
}
