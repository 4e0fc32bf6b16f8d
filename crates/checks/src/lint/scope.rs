//! What is being checked, for whom, and which files may be changed.

use std::sync::OnceLock;

use skillpeek_harness::Harness;
use skillpeek_source::PerFile;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{ancestors, inside, is_at_home, join};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::symlink::Aliases;

use super::settings::STOPS;
use super::{Config, Finding, Fix, Rule, silence};
use crate::Analysis;

/// An analysis under a config, which need not be the folder's own.
pub(super) struct Scope<'a> {
    pub analysis: &'a Analysis<'a>,
    pub config: Config,
    /// Those that both the config and the settings care about.
    pub harnesses: Vec<Harness>,
    aliases: OnceLock<Aliases<'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(analysis: &'a Analysis, config: Config) -> Self {
        let mut harnesses = Harness::REAL.to_vec();
        harnesses.retain(|harness| {
            !analysis.settings.ignored_harnesses.contains(harness)
                && config.harnesses.as_ref().is_none_or(|chosen| chosen.contains(harness))
        });
        Self { analysis, config, harnesses, aliases: OnceLock::new() }
    }

    /// Whether some config above the file excludes it, even one that is not applied for its place or its name.
    fn is_kept_from_fixes(&self, path: &str) -> bool {
        static READ: PerFile<Config> = PerFile(|file, ()| Config::read("", file, &[]).0);
        let excludes = |dir: &str, name: &str| {
            let config = READ.of(self.analysis.folder.files.get(&join(dir, name))?);
            Some(config.excludes(inside(dir, path)?))
        };
        self.config.excludes(path)
            || ancestors(path).any(|dir| Config::FILES.iter().any(|name| excludes(dir, name) == Some(true)))
    }

    /// Whether the file is, under each of its paths, neither excluded nor a dependency's.
    pub fn may_rewrite(&self, path: &str) -> bool {
        let is_own = |path: &String| {
            !self.is_kept_from_fixes(path) && self.analysis.contents.dependencies.holding(path).is_none()
        };
        self.aliases.get_or_init(|| Aliases::new(&self.analysis.folder.links)).of(path).iter().all(is_own)
    }

    pub fn filter(&self) -> Filter<'_> {
        Filter { analysis: self.analysis, config: &self.config }
    }

    /// Those of `findings` that are wanted, the most severe first, without the fixes that cannot be made.
    pub fn wanted(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.retain_mut(|finding| {
            let is_general = finding.harnesses.is_empty();
            finding.harnesses.retain(|harness| self.harnesses.contains(harness));
            finding.fix.take_if(|fix| !self.can_apply(fix));
            let Some(severity) = self.config.severity(finding) else { return false };
            finding.severity = severity;
            (is_general || !finding.harnesses.is_empty())
                && !self.filter().is_silenced(finding)
                // The home folder is not checked, but what stops a harness there stops it for the project too.
                && (!self.config.excludes(&finding.path) || is_at_home(&finding.path) && finding.rule == STOPS.id)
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
                && !folder.is_link(change.path())
        };
        let is_idle = |change: &Change| {
            let Change::Edit { path, edits } = change else { return false };
            edits.iter().all(|edit| folder.text(path).and_then(|text| text.get(edit.span.clone())) == Some(&edit.text))
        };
        fix.changes.iter().all(is_sound) && !fix.changes.iter().all(is_idle)
    }
}

/// What the config and the comments let through.
#[derive(Clone, Copy)]
pub(super) struct Filter<'a> {
    pub analysis: &'a Analysis<'a>,
    config: &'a Config,
}

impl Filter<'_> {
    /// Whether a finding of `rule` at this place would be shown. A rule that makes one finding of many places asks first,
    /// so that a comment or a config neither hides the other places nor lets a fix into this one.
    pub fn wants(&self, rule: &Rule, path: &str, span: &Span) -> bool {
        let finding = rule.at(span.clone(), Sentence::default()).placed(path, None);
        self.config.severity(&finding).is_some()
            && !self.config.excludes(path)
            && !self.config.unasked.contains(path)
            && !self.is_silenced(&finding)
    }

    fn is_silenced(&self, finding: &Finding) -> bool {
        self.analysis.folder.files.get(&finding.path).is_some_and(|file| silence::covers(file, finding))
    }
}

fn overlap(edits: &[Edit]) -> bool {
    let mut spans: Vec<(usize, usize)> = edits.iter().map(|edit| (edit.span.start, edit.span.end)).collect();
    spans.sort_unstable();
    spans.array_windows().any(|[before, after]| before.1 > after.0)
}
