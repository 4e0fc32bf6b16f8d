//! Which config applies to a `PATH`: its own, or the nearest above it in the same repository.

use std::fs;
use std::path::{Path, PathBuf};

use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Config};
use skillpeek_exchange::share::{GIT_IGNORE_FILES, Surroundings};
use skillpeek_harness::Harness;
use skillpeek_harness::ignore::Ignores;
use skillpeek_source::paths::{HOME, join};
use skillpeek_source::{File, limits};

use crate::disk::{Input, InputKind, below};
use crate::findings::Located;

/// The config, and what is wrong with it if it is from above `PATH`. Harnesses `chosen` by an option replace its own.
pub fn find<'a>(input: &'a Input, analysis: &Analysis, chosen: &[Harness]) -> (Config, Vec<Located<'a>>) {
    let (mut config, findings) = inherited(input).unwrap_or_else(|| (lint::config(analysis), Vec::new()));
    config.harnesses.take_if(|_| !chosen.is_empty());
    // The home folder bears on `PATH`, but is neither checked nor fixed with it.
    config.passed_over.extend(input.home.as_ref().map(|_| HOME.into()));
    config.passed_over.extend(ignored_from_above(input, analysis));
    (config, findings)
}

/// The skills that git ignores by rules outside `PATH`, which the engine cannot see. As there, what was named and what a
/// harness loads are checked all the same.
fn ignored_from_above(input: &Input, analysis: &Analysis) -> Vec<String> {
    let Surroundings { path: here, ignore_files, .. } = input.surroundings();
    let git = Ignores::new(&ignore_files, &GIT_IGNORE_FILES);
    if ignore_files.files.is_empty() || git.hide("", &join(&here, "SKILL.md")) {
        return Vec::new();
    }
    let roots = || Harness::REAL.iter().flat_map(|harness| harness.profile().project_roots);
    let is_ignored = |dir: &String| {
        let path = join(&join(&here, dir), "SKILL.md");
        !roots().any(|root| path.contains(root)) && git.hide("", &path)
    };
    analysis.skills().iter().filter_map(|skill| skill.dir.clone()).filter(is_ignored).collect()
}

fn inherited(input: &Input) -> Option<(Config, Vec<Located<'_>>)> {
    if input.kind == InputKind::Archive || Config::file_in(&input.folder).is_some() {
        return None;
    }
    let file_at = |path: PathBuf| input.configs.get(&path).cloned().unwrap_or_else(|| read(&path));
    let file_in = |dir: &Path| Config::FILES.into_iter().find_map(|name| Some((name, file_at(dir.join(name))?)));
    let mut above = input.root.ancestors().enumerate().map(|(steps, dir)| (steps, dir, file_in(dir)));
    let (steps, dir, found) = above.find(|(_, dir, found)| found.is_some() || dir.join(".git").exists())?;
    let (name, file) = found?;
    let (mut config, findings) = lint::read_config(&("../".repeat(steps) + name), &file);
    config.here = below(dir, &input.root)?;
    Some((config, findings.into_iter().map(|finding| Located { finding, input, file: Some(file.clone()) }).collect()))
}

/// One that cannot be read stays unread, which the config reports.
fn read(path: &Path) -> Option<File> {
    let size = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let bytes = (size <= limits::TEXT_FILE_BYTES).then(|| fs::read(path).ok()).flatten();
    Some(bytes.map_or(File::unread(size), File::new))
}
