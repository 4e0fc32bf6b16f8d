//! Findings and their fixes.
//!
//! A file holds a small family of rules: their entries in the table, then their checks. What a harness does is asked of
//! [`skillpeek_harness`], and what a reference leads to of [`crate::tree`].

mod activation;
mod advice;
mod arrival;
mod catalog;
mod config;
mod diff;
mod fix_all;
mod fixes;
mod frontmatter;
mod gate;
mod language;
mod manual_only;
mod packaging;
mod phrasing;
mod references;
mod rule;
mod subject;
mod wiring;

pub use config::Config;
pub use diff::{DiffLine, FileDiff, preview};
pub use gate::Doubt;
pub use manual_only::make_manual_only;
pub use rule::{Finding, Fix, Rule, Sample, Severity, Standing};

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use skillpeek_harness::{Harness, Skill};
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::{Folder, PerFile};

use self::subject::Subject;
use crate::Analysis;

/// Every rule, by family, in the order of the manual.
pub const FAMILIES: &[(&str, &[&Rule])] = &[
    ("Being found", arrival::FOUND),
    ("Being read", arrival::READ),
    ("Fields", frontmatter::RULES),
    ("Manual-only skills", manual_only::RULES),
    ("Activation", activation::RULES),
    ("References", references::RULES),
    ("Advice", advice::RULES),
    ("The whole folder", catalog::RULES),
    ("Commands and subagents", wiring::RULES),
    ("Packaging", packaging::RULES),
];

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|(_, rules)| rules.iter().copied())
}

/// An analysis under a config, which need not be the folder's own.
pub struct Linter<'a> {
    analysis: &'a Analysis<'a>,
    config: Config,
    /// Those that both the config and the settings care about.
    harnesses: Vec<Harness>,
    linked_paths: OnceLock<FxHashMap<usize, Vec<&'a str>>>,
}

/// The findings in one skill's files, the most severe first.
pub fn in_skill(analysis: &Analysis, skill: &Skill) -> Vec<Finding> {
    proven(analysis, |linter| linter.skill(skill))
}

/// The findings that belong to no one skill: the config file, an overflowing catalog, commands and subagents.
pub fn in_folder(analysis: &Analysis) -> Vec<Finding> {
    proven(analysis, |linter| linter.folder())
}

fn proven(analysis: &Analysis, find: impl Fn(&Linter) -> Vec<Finding>) -> Vec<Finding> {
    let linter = linter(analysis, config(analysis));
    let mut findings = find(&linter);
    linter.prove(&mut findings);
    findings
}

/// The folder after every safe fix, in one skill or in all, repeated until none is left.
pub fn fix_all(analysis: &Analysis, skill: Option<&Skill>) -> Folder {
    linter(analysis, config(analysis)).fix_all(skill)
}

/// What claude.ai is reported to refuse when this skill is uploaded as a zip.
pub fn packaging(analysis: &Analysis, skill: &Skill) -> Vec<Finding> {
    linter(analysis, config(analysis)).run(skill, &[packaging::check])
}

/// The config at the top of the folder, or the default.
pub fn config(analysis: &Analysis) -> Config {
    config_file(analysis).map(|read| read.0.clone()).unwrap_or_default()
}

fn config_file(analysis: &Analysis) -> Option<Arc<(Config, Vec<Finding>)>> {
    let file = analysis.folder.files.get(Config::FILE)?;
    static READ: PerFile<(Config, Vec<Finding>)> = PerFile(|file, ()| Config::read(Config::FILE, file));
    Some(READ.of(file))
}

pub fn linter<'a>(analysis: &'a Analysis, config: Config) -> Linter<'a> {
    let mut harnesses = Harness::REAL.to_vec();
    harnesses.retain(|harness| {
        !analysis.settings.ignored_harnesses.contains(harness)
            && config.harnesses.as_ref().is_none_or(|chosen| chosen.contains(harness))
    });
    Linter { analysis, config, harnesses, linked_paths: OnceLock::new() }
}

/// A check may look at the findings of those before it, so as not to report one cause twice.
type Check = fn(&mut Subject);

const CHECKS: &[Check] = &[
    arrival::check,
    frontmatter::check,
    manual_only::check,
    activation::check,
    references::check,
    wiring::check_skill,
    advice::check,
];

impl<'a> Linter<'a> {
    /// The skills that a check of the whole folder covers. One that git ignores is checked only if a harness loads it
    /// from where it lies.
    pub fn own_skills(&self) -> Vec<&'a Skill> {
        let (folder, installed) = (self.analysis.folder, &self.analysis.contents);
        installed.skills.iter().filter(|skill| !installed.is_ignored(folder, &skill.path)).collect()
    }

    /// No fix is safe until it has been through [`Linter::prove`].
    pub fn skill(&self, skill: &Skill) -> Vec<Finding> {
        self.run(skill, CHECKS)
    }

    pub fn folder(&self) -> Vec<Finding> {
        let mut findings = config_file(self.analysis).map(|read| read.1.clone()).unwrap_or_default();
        findings.extend(catalog::check(self));
        findings.extend(wiring::check(self.analysis));
        self.finish(findings)
    }

    /// The paths that symbolic links give to the file at `path`, its own among them; none if it has no other.
    fn linked_paths(&self, path: &str) -> &[&'a str] {
        let (folder, linked) = (self.analysis.folder, &self.linked_paths);
        let paths =
            folder.files.get(path).and_then(|file| linked.get_or_init(|| folder.linked_paths()).get(&file.identity()));
        paths.map_or(&[], Vec::as_slice)
    }

    /// Whether the file is, under each of its paths, neither excluded nor a dependency's.
    fn may_rewrite(&self, path: &str) -> bool {
        let is_own =
            |path: &&str| !self.config.excludes(path) && self.analysis.contents.dependencies.holding(path).is_none();
        self.linked_paths(path).iter().chain([&path]).all(is_own)
    }

    fn run(&self, skill: &Skill, checks: &[Check]) -> Vec<Finding> {
        let Some(mut subject) = Subject::new(self, skill).filter(|subject| !subject.is_specimen()) else {
            return Vec::new();
        };
        checks.iter().for_each(|check| check(&mut subject));
        self.finish(subject.findings)
    }

    fn finish(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain_mut(|finding| {
            let is_general = finding.harnesses.is_empty();
            finding.harnesses.retain(|harness| self.harnesses.contains(harness));
            finding.fix.take_if(|fix| !self.can_apply(fix));
            (is_general || !finding.harnesses.is_empty())
                && !self.config.off.contains(&finding.rule)
                && !self.config.excludes(&finding.path)
        });
        findings.sort_by(|a, b| (a.severity, &a.path, a.span.start).cmp(&(b.severity, &b.path, b.span.start)));
        findings
    }

    /// An edit must not reach through a symbolic link, or write U+FFFD over bytes that only look like it.
    /// Edits by line can overlap where a lone carriage return puts two fields on one. And a fix must change something.
    fn can_apply(&self, fix: &Fix) -> bool {
        let folder = self.analysis.folder;
        let is_sound = |change: &Change| {
            let is_lossy = |edit: &Edit| edit.text.contains(char::REPLACEMENT_CHARACTER);
            !matches!(change, Change::Edit { edits, .. } if edits.iter().any(is_lossy) || overlap(edits))
                && !folder.files.get(change.path()).is_some_and(|file| file.symlink)
        };
        let is_idle = |change: &Change| {
            let Change::Edit { path, edits } = change else { return false };
            edits.iter().all(|edit| folder.text(path).and_then(|text| text.get(edit.span.clone())) == Some(&edit.text))
        };
        fix.changes.iter().all(is_sound) && !fix.changes.iter().all(is_idle)
    }
}

fn overlap(edits: &[Edit]) -> bool {
    let mut spans: Vec<(usize, usize)> = edits.iter().map(|edit| (edit.span.start, edit.span.end)).collect();
    spans.sort_unstable();
    spans.array_windows().any(|[before, after]| before.1 > after.0)
}
