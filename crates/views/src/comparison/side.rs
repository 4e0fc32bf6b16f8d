//! One of the two folders, with all that can be worked out without the other.

use std::sync::OnceLock;

use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Audit};
use skillpeek_checks::lint::{self, Config, Finding};
use skillpeek_checks::routing::{self, Router};
use skillpeek_harness::{Harness, Skill};
use skillpeek_source::File;
use skillpeek_source::order::OrderBy;

pub struct Side<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(super) config: Config,
    /// Those that matter, by the settings and the config.
    pub harnesses: Vec<Harness>,
    /// In order of path.
    pub(super) parts: Vec<Part<'a>>,
    /// Not yet gathered, since a new finding could hide in a group of old ones.
    pub(super) findings: Vec<Finding>,
    pub(super) audit: Audit,
    router: OnceLock<Router>,
}

/// A skill, a command or a subagent.
pub(super) struct Part<'a> {
    pub path: &'a str,
    pub name: &'a str,
    pub file: &'a File,
    pub skill: Option<&'a Skill>,
}

impl<'a> Side<'a> {
    /// This is the slow part, so a caller with two threads can make both at once.
    pub fn new(analysis: &'a Analysis<'a>, config: Config) -> Self {
        let (linter, contents) = (lint::linter(analysis, config.clone()), &analysis.contents);
        let skills = linter.own_skills();
        let findings = skills.iter().flat_map(|skill| linter.skill(skill)).chain(linter.folder()).collect();
        let others = contents.commands.iter().chain(&contents.subagents).map(|it| (&*it.path, &*it.name, None));
        let all = skills.into_iter().map(|skill| (&*skill.path, &*skill.name, Some(skill))).chain(others);
        let part = |(path, name, skill)| Some(Part { path, name, file: analysis.folder.files.get(path)?, skill });
        let mut parts = Vec::from_iter(all.filter(|(path, ..)| !config.excludes(path)).filter_map(part));
        parts.order_by(|part| part.path);
        parts.dedup_by_key(|part| part.path);
        let (harnesses, audit) = (linter.harnesses().to_vec(), audit::audit(analysis, None));
        Self { analysis, config, harnesses, parts, findings, audit, router: OnceLock::new() }
    }

    /// Adds those from outside the folder, such as the faults of a config above it.
    #[must_use]
    pub fn with_findings(mut self, findings: impl Iterator<Item = Finding>) -> Self {
        self.findings.extend(findings);
        self
    }

    /// Over whole descriptions: what a harness cuts is for the verdicts to tell.
    pub(super) fn router(&self) -> &Router {
        self.router.get_or_init(|| routing::router(self.analysis, None))
    }

    /// The index of the part that a file belongs to.
    pub(super) fn holder(&self, path: &str) -> Option<usize> {
        let at = |path: &str| self.parts.binary_search_by_key(&path, |part| part.path).ok();
        at(path).or_else(|| at(&self.analysis.skill_holding(path)?.path))
    }
}

impl<'a> Part<'a> {
    pub fn dir(&self) -> Option<&'a str> {
        self.skill?.dir.as_deref()
    }
}
