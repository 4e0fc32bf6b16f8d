//! The table of all rules; running them, proving their fixes, and applying those that are safe.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skillpeek_harness::{Harness, Skill};
use skillpeek_source::change::Change;
use skillpeek_source::{File, Folder, PerFile};

use super::editions::is_set_aside;
use super::gate::{self, Proposal, Purpose, Review};
use super::scope::Scope;
use super::subject::Subject;
use super::{
    Config, Doubt, Finding, Fix, Rule, Standing, activation, advice, arrival, catalog, coverage, fixes, frontmatter,
    hooks, launch, manifests, manual_only, needs_code_page, packaging, references, settings, silence, starts, symlinks,
    wiring,
};
use crate::Analysis;
use crate::tree::link_as_text;

/// A round makes one change to a frontmatter, and none has this many mistakes that can be mended.
const MOST_ROUNDS: usize = 40;

/// Every rule, by family, in the order of the manual.
pub const FAMILIES: &[(&str, &[&[Rule]])] = &[
    ("Being found", &[arrival::FOUND, symlinks::RULES]),
    ("Being read", &[arrival::READ]),
    ("Fields", &[frontmatter::RULES]),
    ("Manual-only skills", &[manual_only::RULES]),
    ("Activation", &[activation::RULES]),
    ("References", &[references::RULES, starts::RULES, launch::RULES, hooks::RULES]),
    ("Advice", advice::RULES),
    ("The whole folder", &[catalog::RULES, super::config::RULES, silence::RULES, coverage::RULES]),
    ("Plugins and marketplaces", &[manifests::RULES]),
    ("Settings", &[settings::RULES]),
    ("Commands and subagents", wiring::RULES),
    ("Packaging", &[packaging::RULES]),
];

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|(_, rules)| rules.iter().copied().flatten())
}

/// What a config, a comment or an option may name: the rules, and those that are retired.
pub fn rule_ids() -> Vec<&'static str> {
    rules().map(|rule| rule.id).chain(super::config::RETIRED.iter().copied()).collect()
}

/// A check may look at the findings of those before it, so as not to report one cause twice.
type Check = fn(&mut Subject);

const SKILL_CHECKS: &[Check] = &[
    arrival::check,
    frontmatter::check,
    manual_only::check,
    activation::check,
    references::check,
    starts::check,
    launch::check,
    hooks::check_skill,
    wiring::check_skill,
    advice::check,
    check_comments,
];

fn check_comments(subject: &mut Subject) {
    let (analysis, skill) = (subject.analysis, subject.skill);
    let others = skill.dir.iter().flat_map(|dir| analysis.folder.owned_by(dir)).filter(|(path, _)| *path != skill.path);
    for (path, file) in others.chain([(subject.path, subject.file)]) {
        let found = silence::check(path, file, rule_ids).into_iter();
        subject.findings.extend(found.filter(|_| analysis.skill_holding(path) == Some(skill)));
    }
}

/// Whatever of a config can be understood, and a finding for each part that cannot. `path` labels the findings.
pub fn read_config(path: &str, file: &File) -> (Config, Vec<Finding>) {
    Config::read(path, file, &rule_ids())
}

/// The findings in one skill's files, the most severe first.
pub fn in_skill(analysis: &Analysis, skill: &Skill) -> Vec<Finding> {
    proven(analysis, |linter| linter.skill(skill))
}

/// The findings that belong to no one skill: the config file, manifests, an overflowing catalog, commands and subagents.
pub fn in_folder(analysis: &Analysis) -> Vec<Finding> {
    proven(analysis, |linter| linter.folder())
}

/// Those of each skill in turn, and then the folder's.
pub fn everywhere(analysis: &Analysis) -> Vec<Finding> {
    analysis.skills().iter().flat_map(|skill| in_skill(analysis, skill)).chain(in_folder(analysis)).collect()
}

fn proven(analysis: &Analysis, find: impl Fn(&Linter) -> Vec<Finding>) -> Vec<Finding> {
    let linter = linter(analysis, config(analysis));
    let mut findings = find(&linter);
    linter.prove(&mut findings);
    findings
}

/// [`Linter::fix_all`] under the folder's own config.
pub fn fix_all(analysis: &Analysis, skill: Option<&Skill>) -> Folder {
    linter(analysis, config(analysis)).fix_all(skill)
}

/// What claude.ai refuses when this skill is uploaded as a zip.
pub fn in_upload(analysis: &Analysis, skill: &Skill) -> Vec<Finding> {
    linter(analysis, config(analysis)).upload(skill)
}

/// What claude.ai refuses when the whole folder, whose only skill this is, is uploaded as a zip.
pub fn in_upload_of_folder(analysis: &Analysis, skill: &Skill) -> Vec<Finding> {
    linter(analysis, config(analysis)).run(skill, &[packaging::check_depth, packaging::check])
}

/// Whether the author of the skill or command at `path` has asked for that in any way that some harness knows.
pub fn is_manual_only(analysis: &Analysis, path: &str) -> bool {
    !fixes::not_manual_only(analysis.folder, path, skill_dir(analysis, path)).is_empty()
}

/// For the skill or command at each of `paths`, the changes that make it manual-only, or why they cannot be trusted to.
pub fn make_manual_only(analysis: &Analysis, paths: &[&str]) -> Vec<Result<Vec<Change>, Doubt>> {
    switch(analysis, paths, fixes::manual_only, Purpose::MakeManualOnly)
}

/// The same for offering each to the model again.
pub fn stop_manual_only(analysis: &Analysis, paths: &[&str]) -> Vec<Result<Vec<Change>, Doubt>> {
    switch(analysis, paths, fixes::not_manual_only, Purpose::StopManualOnly)
}

fn switch(
    analysis: &Analysis,
    paths: &[&str],
    changes: fn(&Folder, &str, Option<&str>) -> Vec<Change>,
    purpose: Purpose,
) -> Vec<Result<Vec<Change>, Doubt>> {
    let all = Vec::from_iter(paths.iter().map(|path| changes(analysis.folder, path, skill_dir(analysis, path))));
    // A file that seems to need no change is judged too, since a harness may be unable to read what it says.
    let unchanged: Vec<Change> =
        paths.iter().map(|&path| Change::Edit { path: path.to_owned(), edits: Vec::new() }).collect();
    let proposals: Vec<Proposal> =
        all.iter().zip(unchanged.chunks(1)).map(|(it, none)| if it.is_empty() { none } else { it }).collect();
    let review = gate::review(&Scope::new(analysis, config(analysis)), &proposals, purpose);
    review.results.into_iter().zip(all).map(|(result, changes)| result.map(|()| changes)).collect()
}

fn skill_dir<'a>(analysis: &'a Analysis, path: &str) -> Option<&'a str> {
    analysis.skill(path)?.dir.as_deref()
}

/// The config at the top of the folder, or the default.
pub fn config(analysis: &Analysis) -> Config {
    config_file(analysis).map(|read| read.0.clone()).unwrap_or_default()
}

fn config_file(analysis: &Analysis) -> Option<Arc<(Config, Vec<Finding>)>> {
    static READ: PerFile<(Config, Vec<Finding>), &str> = PerFile(|file, path| read_config(path, file));
    Config::file_in(analysis.folder).map(|(path, file)| READ.with(file, path))
}

/// A folder after some fixes.
pub struct Fixed {
    pub folder: Folder,
    /// Where each file that they moved came from.
    pub moved: BTreeMap<String, String>,
}

/// For a config that need not be the folder's own, or to check many skills and prove their fixes together.
pub struct Linter<'a>(Scope<'a>);

pub fn linter<'a>(analysis: &'a Analysis, config: Config) -> Linter<'a> {
    Linter(Scope::new(analysis, config))
}

impl<'a> Linter<'a> {
    /// Those that matter, by the settings and the config.
    pub fn harnesses(&self) -> &[Harness] {
        &self.0.harnesses
    }

    /// The skills that a check of the whole folder covers. One that git ignores is checked only if a harness loads it
    /// from where it lies, and one that is set aside only if all are.
    pub fn own_skills(&self) -> Vec<&'a Skill> {
        let analysis = self.0.analysis;
        let kept = analysis.skills().iter().filter(|skill| !analysis.contents.is_ignored(analysis.folder, &skill.path));
        let (aside, shipped): (Vec<_>, Vec<_>) = kept.partition(|skill| is_set_aside(analysis, skill));
        if shipped.is_empty() { aside } else { shipped }
    }

    /// No fix is safe until it has been through [`Linter::prove`].
    pub fn skill(&self, skill: &Skill) -> Vec<Finding> {
        self.run(skill, SKILL_CHECKS)
    }

    pub fn folder(&self) -> Vec<Finding> {
        let mut findings = config_file(self.0.analysis).map(|read| read.1.clone()).unwrap_or_default();
        findings.extend(manifests::check(&self.0));
        findings.extend(catalog::check(&self.0));
        findings.extend(settings::check(self.0.analysis, &self.0.harnesses));
        findings.extend(wiring::check(self.0.filter()));
        findings.extend(hooks::check(self.0.filter()));
        findings.extend(starts::check_definitions(&self.0));
        findings.retain(|finding| link_as_text(self.0.analysis.folder, &finding.path).is_none());
        findings.extend(symlinks::check(self.0.filter()));
        // To the rules, a file that has not come looks empty.
        let files = &self.0.analysis.folder.files;
        findings.retain(|finding| !files.get(&finding.path).is_some_and(|file| file.is_awaited(&finding.path)));
        findings.extend(coverage::check(&self.0));
        let others = coverage::main_files(&self.0.analysis.contents)
            .filter(|path| self.0.analysis.skill_holding(path).is_none());
        let others = others.chain(Config::FILES).filter_map(|path| files.get_key_value(path));
        findings.extend(others.flat_map(|(path, file)| silence::check(path, file, rule_ids)));
        self.0.wanted(findings)
    }

    /// What claude.ai refuses when this skill is uploaded as a zip.
    pub fn upload(&self, skill: &Skill) -> Vec<Finding> {
        self.run(skill, &[packaging::check])
    }

    /// For a folder from a disk: its `folders` that could not be listed, and the main files that could not be read.
    pub fn unreadable(&self, folders: &[String]) -> Vec<Finding> {
        self.0.wanted(coverage::unreadable(&self.0, folders))
    }

    fn run(&self, skill: &Skill, checks: &[Check]) -> Vec<Finding> {
        let Some(mut subject) = Subject::new(&self.0, skill).filter(|subject| !subject.is_example()) else {
            return Vec::new();
        };
        match subject.file.is_awaited(subject.path) {
            true => references::not_read(&mut subject, vec![&skill.path]),
            false if symlinks::check_main(&mut subject) => {}
            false => checks.iter().for_each(|check| check(&mut subject)),
        }
        self.0.wanted(subject.findings)
    }

    /// Sends each fix whose intent is plain through the gate. Until then none is safe.
    pub fn prove(&self, findings: &mut [Finding]) {
        self.review(findings);
    }

    /// For a list of many skills' findings, once proven: those with one cause become one, with one fix.
    pub fn gather(&self, findings: Vec<Finding>) -> Vec<Finding> {
        super::repeats::gather(&self.0, findings)
    }

    /// The folder after every safe fix, in one skill or in all, repeated until none is left.
    pub fn fix_all(&self, only: Option<&Skill>) -> Folder {
        self.fix_in_rounds(only, &mut |linter, findings| linter.review(findings)).folder
    }

    /// The same for the fixes of the findings that are `chosen`.
    pub fn fix_safely(&self, chosen: &dyn Fn(&Finding) -> bool) -> Fixed {
        self.fix_in_rounds(None, &mut |linter, findings| {
            findings.retain(chosen);
            linter.review(findings)
        })
    }

    /// Makes the fix of each finding that is `chosen`, safe or not. What is excluded or a dependency's is still left alone.
    pub fn fix_on_request(&self, chosen: &dyn Fn(&Finding) -> bool) -> Fixed {
        // A finding that outlives its fix does not get it again.
        let mut tried = FxHashSet::default();
        self.fix_in_rounds(None, &mut |Linter(scope), findings| {
            let key = |it: &Finding| (it.path.clone(), it.start.line, it.start.column, it.message.to_string());
            let is_own = |fix: &Fix| fix.changes.iter().all(|it| scope.may_rewrite(it.path()));
            findings.retain(|it| it.fix.as_ref().is_some_and(is_own) && !tried.contains(&key(it)) && chosen(it));
            let proposals = Vec::from_iter(findings.iter().flat_map(|it| &it.fix).map(|fix| fix.changes.as_slice()));
            let (made, folder) = gate::unproven(scope, &proposals).filter(|_| !scope.config.has_faults)?;
            tried.extend(made.into_iter().map(|at| key(&findings[at])));
            Some(folder)
        })
    }

    /// `round` gives the folder after some of the findings' fixes, until it has none to make.
    fn fix_in_rounds(
        &self,
        only: Option<&Skill>,
        round: &mut dyn FnMut(&Linter, &mut Vec<Finding>) -> Option<Folder>,
    ) -> Fixed {
        let mut moved = BTreeMap::new();
        let mut step = |linter: &Linter| {
            let mut findings = linter.findings(only);
            let after = round(linter, &mut findings)?;
            for change in findings.iter().flat_map(|it| &it.fix).flat_map(|fix| &fix.changes) {
                if let Change::Rename { from, to } = change
                    && !after.files.contains_key(from)
                    && after.files.contains_key(to)
                {
                    let first = moved.remove(from).unwrap_or_else(|| from.clone());
                    moved.entry(to.clone()).or_insert(first);
                }
            }
            Some(after)
        };
        let Some(mut folder) = step(self) else { return Fixed { folder: self.0.analysis.folder.clone(), moved } };
        for _ in 1..MOST_ROUNDS {
            let analysis = Analysis::new(&folder, self.0.analysis.settings, self.0.analysis.tokenizers);
            let Some(fixed) = step(&linter(&analysis, self.0.config.clone())) else { break };
            folder = fixed;
        }
        Fixed { folder, moved }
    }

    /// The paths that are reported for their code page and may be rewritten. Which it is, only the user can say.
    pub fn in_code_pages(&self) -> Vec<String> {
        let findings = self.own_skills().into_iter().flat_map(|skill| self.skill(skill));
        findings.filter(|it| needs_code_page(it) && self.0.may_rewrite(&it.path)).map(|it| it.path).collect()
    }

    /// Those of one skill, or else of its own skills and the folder. They are neither proven nor gathered.
    pub fn findings(&self, only: Option<&Skill>) -> Vec<Finding> {
        match only {
            // A fix may rename the main file, so a skill is known by its folder.
            Some(only) => {
                let is_same = |skill: &&Skill| skill.path == only.path || only.dir.is_some() && skill.dir == only.dir;
                self.0.analysis.skills().iter().filter(is_same).flat_map(|skill| self.skill(skill)).collect()
            }
            None => self.own_skills().into_iter().flat_map(|skill| self.skill(skill)).chain(self.folder()).collect(),
        }
    }

    fn review(&self, findings: &mut [Finding]) -> Option<Folder> {
        let fixes = findings.iter_mut().filter_map(|finding| finding.fix.as_mut());
        let fixes: Vec<&mut Fix> = fixes.filter(|fix| fix.standing == Standing::Plain).collect();
        let proposals: Vec<Proposal> = fixes.iter().map(|fix| fix.changes.as_slice()).collect();
        let Review { results, folder } = gate::review(&self.0, &proposals, Purpose::Mend);
        for (fix, result) in fixes.into_iter().zip(results) {
            fix.standing = result.map_or_else(Standing::Doubted, |()| Standing::Safe);
        }
        folder
    }
}
