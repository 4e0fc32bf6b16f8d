//! Findings in many skills that have one cause, made into one finding with one fix.

use rustc_hash::FxHashMap;
use skillpeek_harness::Harness;
use skillpeek_source::change::Change;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{ancestors, climbs_out, inside, parent};
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::{File, Folder, t};

use super::phrasing::has_placeholder;
use super::scope::Scope;
use super::{
    Finding, Fix, Rule, Severity, Standing, activation, advice, arrival, frontmatter, launch, manifests, manual_only,
    references, starts, symlinks,
};
use crate::tree::linked;

/// Rules about a choice that an author makes once for all skills, and may well have made on purpose.
const CHOICES: &[&Rule] = &[
    &advice::WITHOUT_WHEN,
    &frontmatter::IGNORED_TRIGGER_FIELD,
    &frontmatter::NAME_MISMATCH,
    &frontmatter::UNKNOWN_FIELD,
    &manual_only::IGNORED,
    &references::LEAVES_FOLDER,
    &references::WITHOUT_WHEN,
];

/// Rules about a habit or a layout.
const HABITS: &[&Rule] = &[
    &activation::ARGUMENT_REWRITTEN,
    &arrival::INSIDE_SKILL,
    &arrival::NO_FRONTMATTER,
    &arrival::SKIPPED_FOLDER,
    &arrival::TOO_DEEP,
    &frontmatter::NAME_FORMAT,
    &launch::CRLF,
    &launch::NOT_EXECUTABLE,
    &manifests::REMOTE,
    &manifests::SOURCE,
    &starts::COMMAND_NEEDS_VARIABLE,
    &starts::PATH_NOT_INSTALLED,
    &starts::UNEXPANDED_VARIABLE,
    &symlinks::AS_TEXT,
];

/// So many errors or warnings of a habit are still shown each at its own line.
const FEW: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repeat {
    Choice,
    Habit,
    /// On a line that an installer has yet to fill in.
    Template,
    /// Warnings for harnesses that the folder shows no sign of. Whether those matter is decided once.
    Foreign,
    /// A field or a file that was copied from skill to skill, by what is said of it.
    Pasted(String),
    /// Dead links out of their skills, to this file or folder.
    Into(String),
    /// The skill's name, the file in it, the message, and how many such findings come before it in that file.
    InCopies(String, String, String, usize),
}

/// Each group stands where its first finding did.
pub(super) fn gather(scope: &Scope, findings: Vec<Finding>) -> Vec<Finding> {
    let (mut groups, mut places): (Vec<(Option<Repeat>, Vec<Finding>)>, _) = (Vec::new(), FxHashMap::default());
    let (mut earlier, meant) = (FxHashMap::<(String, String), usize>::default(), meant(scope));
    for finding in findings {
        let mut in_copies = || {
            let (skill, message) = (scope.analysis.skill_holding(&finding.path)?, finding.message.to_string());
            let count = earlier.entry((finding.path.clone(), message.clone())).and_modify(|it| *it += 1).or_default();
            let file = inside(skill.dir.as_ref()?, &finding.path)?;
            Some(Repeat::InCopies(skill.name.clone(), file.into(), message, *count))
        };
        let is_foreign = !finding.harnesses.is_empty() && !finding.harnesses.iter().any(|it| meant.contains(it));
        let is_of = |rules: &[&Rule]| rules.iter().any(|rule| rule.id == finding.rule);
        // What is written for Claude Code and works there is ported once, or not at all.
        let is_port = is_of(&[&activation::ARGUMENT_REWRITTEN, &starts::COMMAND_NEEDS_VARIABLE])
            && !finding.harnesses.contains(&Harness::ClaudeCode);
        let repeat = match finding.severity {
            _ if is_of(CHOICES) || is_port => Some(Repeat::Choice),
            Severity::Warning if is_foreign && scope.analysis.skill_holding(&finding.path).is_some() => {
                Some(Repeat::Foreign)
            }
            _ if is_of(HABITS) => Some(Repeat::Habit),
            _ if is_in_template(scope.analysis.folder, &finding) => Some(Repeat::Template),
            _ if let Some(repeat) = of_dead_reference(scope.analysis.folder, &finding) => Some(repeat),
            _ if is_pasted(scope.analysis.folder, &finding) => Some(Repeat::Pasted(finding.message.to_string())),
            _ => in_copies(),
        };
        let harnesses = if is_port { Vec::new() } else { finding.harnesses.clone() };
        let key = repeat.clone().map(|it| (finding.rule.clone(), finding.severity, harnesses, it));
        let at = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        match groups.get_mut(at) {
            Some((_, group)) => group.push(finding),
            None => groups.push((repeat, vec![finding])),
        }
    }
    groups.into_iter().flat_map(|(repeat, group)| joined(scope, repeat, group)).collect()
}

/// Other errors keep their own lines, since each costs a skill.
fn is_pasted(folder: &Folder, finding: &Finding) -> bool {
    let is_in_fields = |file| !finding.span.is_empty() && finding.span.end <= Frontmatter::of(file).yaml.end;
    [references::UNREACHED_FILE.id, arrival::FIELD_TYPE.id, arrival::NAME_MISSING.id].contains(&&*finding.rule)
        || finding.severity != Severity::Error && folder.files.get(&finding.path).is_some_and(is_in_fields)
}

fn is_in_template(folder: &Folder, finding: &Finding) -> bool {
    let line = |file| Some(&File::text(file)?[file.lines().around(file.text()?, finding.span.start)]);
    !finding.span.is_empty() && folder.files.get(&finding.path).and_then(line).is_some_and(has_placeholder)
}

fn of_dead_reference(folder: &Folder, finding: &Finding) -> Option<Repeat> {
    if ![references::DEAD_LINK.id, references::MISSING_FILE.id].contains(&&*finding.rule) || finding.fix.is_some() {
        return None;
    } else if folder.is_link(&finding.path) {
        // Files were linked in without what lies beside them.
        return Some(Repeat::Habit);
    }
    let written = folder.text(&finding.path)?.get(finding.span.clone()).filter(|path| climbs_out(path))?;
    let target = linked(parent(&finding.path), written);
    let gone = ancestors(&target).take_while(|dir| folder.under(dir).next().is_none()).last();
    Some(Repeat::Into(gone.unwrap_or(&target).to_owned()))
}

/// The harnesses that the user chose; or else those with a directory or a manifest of their own here; or else all.
fn meant(scope: &Scope) -> Vec<Harness> {
    let folder = scope.analysis.folder;
    let has_own = |harness: &Harness| {
        let profile = harness.profile();
        folder.under(profile.project_root).next().is_some()
            || profile.own_manifests.iter().any(|path| folder.files.contains_key(*path))
    };
    let shown: Vec<Harness> = scope.harnesses.iter().copied().filter(has_own).collect();
    if shown.is_empty() || scope.harnesses != Harness::REAL { scope.harnesses.clone() } else { shown }
}

fn joined(scope: &Scope, repeat: Option<Repeat>, mut group: Vec<Finding>) -> Vec<Finding> {
    let keeps_lines = match repeat {
        Some(Repeat::Habit) => group[0].severity != Severity::Hint,
        Some(Repeat::Pasted(_)) => group[0].severity == Severity::Error,
        _ => false,
    };
    let is_few = keeps_lines && group.len() <= FEW;
    let name = |finding: &Finding| scope.analysis.skill_holding(&finding.path).map(|skill| &skill.name);
    let are_copies = group.iter().all(|finding| name(finding) == name(&group[0]));
    if group.len() == 1 || is_few && !are_copies {
        return group;
    }
    let (fix, others) = (joined_fix(&group), group.split_off(1));
    let first = &mut group[0];
    first.also_in = others.iter().map(|other| other.path.clone()).filter(|path| *path != first.path).collect();
    first.also_in.dedup();
    let is_harmed = |harness: &Harness| others.iter().chain([&*first]).any(|it| it.harnesses.contains(harness));
    first.harnesses = Harness::ALL.into_iter().filter(is_harmed).collect();
    let paths = first_few(first.also_in.iter().map(|path| Sentence::verbatim(format!("`{path}`"))), 2);
    if repeat == Some(Repeat::Template) {
        first.help =
            t!("If these are templates, check what they are rendered to, and name their folder under `exclude`.");
    }
    let more = match (repeat, first.also_in.len()) {
        (_, 0) => t!(others.len() => "There is {count} more like it here." | "There are {count} more like it here."),
        (Some(Repeat::InCopies(..)), copies) if first.rule != arrival::NAME_CLASH.id => {
            t!(copies => "The same holds for its copy, {paths}." | "The same holds for its copies, {paths}.", paths)
        }
        _ => {
            t!(others.len() => "There is {count} more like it, in {paths}." | "There are {count} more like it, in {paths}.", paths)
        }
    };
    (first.message, first.fix) = (Sentence::paragraph([first.message.clone(), more]), fix);
    group
}

/// The fixes of all as one. It is safe only if each of them is.
fn joined_fix(group: &[Finding]) -> Option<Fix> {
    let fixes = group.iter().filter_map(|finding| finding.fix.as_ref());
    let first = fixes.clone().next()?;
    if matches!(first.standing, Standing::Drafted(_)) {
        return Some(first.clone());
    }
    let title = match fixes.clone().all(|fix| fix.title == first.title) {
        true => first.title.clone(),
        false => t!("{first}, and mend the others likewise", first = first.title.clone()),
    };
    let standing = fixes.clone().find(|fix| !fix.is_safe()).unwrap_or(first).standing.clone();
    Some(Fix { title, standing, changes: Change::joined(fixes.flat_map(|fix| &fix.changes)) })
}
