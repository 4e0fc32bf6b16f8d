//! The skill being checked, and what has been found in it so far.

use std::sync::Arc;

use skillpeek_harness::{Harness, Reason, Skill, Verdict};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::paths::{ancestors, inside, join, parent};
use skillpeek_source::{File, Folder};

use super::scope::{Filter, Scope};
use super::{Finding, Rule};
use crate::Analysis;

pub(super) struct Subject<'a> {
    pub filter: Filter<'a>,
    pub analysis: &'a Analysis<'a>,
    pub folder: &'a Folder,
    pub skill: &'a Skill,
    /// The path, file, text and structure of the main file.
    pub path: &'a str,
    pub file: &'a File,
    pub text: &'a str,
    pub front: Arc<Frontmatter>,
    pub markdown: Arc<Markdown>,
    /// Those that the user cares about.
    pub harnesses: &'a [Harness],
    pub findings: Vec<Finding>,
}

impl<'a> Subject<'a> {
    pub fn new(scope: &'a Scope, skill: &'a Skill) -> Option<Self> {
        let (analysis, path) = (scope.analysis, skill.path.as_str());
        let file = analysis.folder.files.get(path).filter(|_| !scope.config.excludes(path))?;
        Some(Self {
            filter: scope.filter(),
            analysis,
            folder: analysis.folder,
            skill,
            path,
            file,
            text: file.text().unwrap_or_default(),
            front: Frontmatter::of(file),
            markdown: Markdown::of(file),
            harnesses: &scope.harnesses,
            findings: Vec::new(),
        })
    }

    /// The main file of the nearest skill that this one lies inside, and this one's folder as named from there.
    fn outer(&self) -> Option<(&'a File, &'a str)> {
        let outer = |dir| Some((self.folder.files.get(&join(dir, "SKILL.md"))?, inside(dir, parent(self.path))?));
        ancestors(self.path).skip(1).find_map(outer)
    }

    /// A `SKILL.md` with no description among another skill's files is an example or a page there, and not meant as a skill.
    pub fn is_example(&self) -> bool {
        self.front.meant("description").is_none() && self.outer().is_some()
    }

    /// Whether a skill that this one lies inside sends the model to it.
    pub fn is_sub_page(&self) -> bool {
        self.outer().is_some_and(|(file, dir)| file.text().is_some_and(|text| text.contains(&join(dir, "SKILL.md"))))
    }

    /// In the main file.
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding.placed(self.path, Some(self.file)));
    }

    pub fn report_in(&mut self, path: &str, finding: Finding) {
        self.findings.push(finding.placed(path, self.folder.files.get(path)));
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.findings.iter().any(|finding| finding.rule == rule.id)
    }

    /// Whether something has been reported that starts within `span` of the main file.
    pub fn has_within(&self, span: &Span) -> bool {
        self.findings.iter().any(|finding| finding.path == self.path && span.contains(&finding.span.start))
    }

    fn verdicts(&self) -> impl Iterator<Item = (Harness, &'a Verdict)> + use<'a> {
        let (analysis, path) = (self.analysis, self.path);
        self.harnesses.iter().filter_map(move |&harness| Some((harness, analysis.catalog(harness).verdicts.get(path)?)))
    }

    /// The chosen harnesses whose verdict passes `test`.
    pub fn harnesses_where(&self, test: impl Fn(Harness, &Verdict) -> bool) -> Vec<Harness> {
        self.verdicts().filter(|(harness, verdict)| test(*harness, verdict)).map(|(harness, _)| harness).collect()
    }

    pub fn reasons(&self) -> impl Iterator<Item = (Harness, &'a Reason)> + use<'a> {
        self.verdicts().flat_map(|(harness, verdict)| verdict.reasons.iter().map(move |reason| (harness, reason)))
    }

    /// Those of `harnesses` that the user cares about.
    pub fn chosen(&self, harnesses: &[Harness]) -> Vec<Harness> {
        self.harnesses.iter().copied().filter(|harness| harnesses.contains(harness)).collect()
    }

    /// The line of the main file that holds `offset`, without its line end.
    pub fn line(&self, offset: usize) -> Span {
        self.file.lines().around(self.text, offset)
    }
}
