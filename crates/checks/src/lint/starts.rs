//! Paths that start from a variable or a folder that an install does not have.

use skillpeek_harness::{Caller, Definition, Harness, Part, Skill};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::phrasing::{excerpt, like_others};
use super::references::{MISSING_FILE, grouped};
use super::rule::rules;
use super::scope::Scope;
use super::subject::Subject;
use super::{Finding, Fix};
use crate::tree::{Origin, PLUGIN_ROOT, Start, variable_name};

rules! {
    RULES:

    COMMAND_NEEDS_VARIABLE = Warning("command-needs-variable") {
        summary: "A command's path starts with a variable that nothing sets, in some harnesses or in all.",
        help: Phrase("Give the path from the skill's folder, as the specification does. Every harness tells the model where that is."),
        bad: Files(&[
            ("billing/SKILL.md", "…Run `python $SKILL_DIR/scripts/sort.py`.\n"),
            ("billing/scripts/sort.py", ""),
        ]),
        good: Files(&[
            ("billing/SKILL.md", "…Run `python scripts/sort.py` from this skill's folder.\n"),
            ("billing/scripts/sort.py", ""),
        ]),
    }

    UNEXPANDED_VARIABLE = Hint("unexpanded-variable") {
        summary: "A variable stays as typed in prose, or outside the harness that the skill is made for.",
        help: COMMAND_NEEDS_VARIABLE.help,
        bad: Files(&[
            ("billing/SKILL.md", "…For a refund, read {baseDir}/refunds.md.\n"),
            ("billing/refunds.md", ""),
        ]),
        good: Files(&[("billing/SKILL.md", "…For a refund, read refunds.md.\n"), ("billing/refunds.md", "")]),
    }

    PATH_NOT_INSTALLED = Warning("path-not-installed") {
        summary: "A path starts in the author's own checkout, at the repository's top, or in a skills directory although the skill is a plugin's.",
        help: COMMAND_NEEDS_VARIABLE.help,
        bad: Files(&[
            ("billing/SKILL.md", "…Run `python ~/work/skills/billing/scripts/sort.py`.\n"),
            ("billing/scripts/sort.py", ""),
        ]),
        good: COMMAND_NEEDS_VARIABLE.good,
    }
}

pub(super) fn check(subject: &mut Subject) {
    let tree = subject.analysis.tree(subject.skill);
    report(subject, tree.starts.iter());
}

/// A plugin's commands and subagents have no folder of their own, so only the plugin's root leads to its files.
pub(super) fn check_definitions(scope: &Scope) -> Vec<Finding> {
    let contents = &scope.analysis.contents;
    let check = |Definition { path, name, plugin, .. }: &Definition| {
        let alone = Skill { path: path.clone(), dir: None, name: name.clone(), plugin: plugin.clone() };
        let mut subject = Subject::new(scope, &alone)?;
        let is_sure = |start: &&Start| {
            start.origin == Origin::PluginRoot || start.corrected.as_ref().is_some_and(|it| it.starts_with(PLUGIN_ROOT))
        };
        report(&mut subject, scope.analysis.tree(&alone).starts.iter().filter(is_sure));
        Some(subject.findings)
    };
    let all = contents.commands.iter().chain(&contents.subagents);
    all.filter(|it| it.plugin.is_some() && scope.analysis.skill_holding(&it.path).is_none())
        .filter_map(check)
        .flatten()
        .collect()
}

fn report<'a>(subject: &mut Subject, starts: impl Iterator<Item = &'a Start>) {
    let (main, filter) = (subject.path, subject.filter);
    let is_wanted = |start: &&Start| {
        let wants = |rule| filter.wants(rule, &start.path, &start.span);
        match start.origin {
            Origin::Variable(_) if start.is_in_command => wants(&COMMAND_NEEDS_VARIABLE),
            Origin::Variable(_) => wants(&UNEXPANDED_VARIABLE),
            Origin::PluginRoot => wants(&MISSING_FILE),
            _ => wants(&PATH_NOT_INSTALLED),
        }
    };
    // Only the main file has its variables filled in, and only those in braces.
    let groups = grouped(starts.filter(is_wanted), |start| match &start.origin {
        Origin::Variable(typed) => (variable_name(typed), None, start.path == main && typed.starts_with("${CLAUDE_")),
        origin => (None, Some(origin), false),
    });
    for uses in groups {
        let first = uses.iter().find(|start| start.is_in_command).unwrap_or(&uses[0]);
        match &first.origin {
            Origin::Variable(typed) => variable(subject, typed, first, &uses),
            _ => folder(subject, first, &uses),
        }
    }
}

fn fix(title: Sentence, uses: &[&Start]) -> Option<Fix> {
    Fix::replace_all(title, uses.iter().filter_map(|it| Some((&*it.path, it.span.clone(), it.corrected.as_deref()?))))
}

fn folder(subject: &mut Subject, first: &Start, uses: &[&Start]) {
    let written = &subject.folder.text(&first.path).unwrap_or_default()[first.span.clone()];
    let path = like_others(format!("`{written}`"), uses.len() - 1);
    let message = match first.origin {
        Origin::Checkout => t!("{path} starts in a folder on the author's machine, which no other user has.", path),
        Origin::SkillsDirectory => {
            t!("{path} starts in a skills directory, but a plugin's skills are installed elsewhere.", path)
        }
        Origin::PluginRoot => t!("{path} is not in the plugin, which the model finds out mid-task.", path),
        _ => t!(
            "{path} starts at the top of this repository or plugin, but the model works in the user's project.",
            path
        ),
    };
    let rule = if first.origin == Origin::PluginRoot { &MISSING_FILE } else { &PATH_NOT_INSTALLED };
    let help = match &first.corrected {
        Some(path) if path.starts_with(PLUGIN_ROOT) => t!("Write `{path}`, which Claude Code fills in.", path),
        Some(_) => rule.help.into(),
        None if first.origin == Origin::Checkout => {
            t!("Keep the file in the skill's folder, and give its path from there.")
        }
        None => t!("Add the file, or take the reference out."),
    };
    let finding = rule.at(first.span.clone(), message).help(help).fix(fix(t!("Correct the paths"), uses));
    subject.report_in(&first.path, finding);
}

/// Whether the harness puts something else in the place of the variable at `start`.
fn fills(subject: &Subject, harness: Harness, typed: &str, start: &Start) -> bool {
    let span = Some(start.span.start..start.span.start + typed.len());
    let is_gone =
        |part: &Part| matches!(part, Part::Text(marked) if marked.marks.iter().any(|mark| mark.source == span));
    let mut tries = [Caller::User, Caller::Model]
        .into_iter()
        .map(|by| subject.analysis.activation_with(harness, subject.path, by, ""));
    // A skill that no one can call yet shows nothing, so nothing is claimed of it.
    harness.profile().rewrites_body
        && start.path == subject.path
        && typed.starts_with("${CLAUDE_")
        && tries.find(|activation| !activation.refused).is_none_or(|activation| activation.parts.iter().any(is_gone))
}

fn variable(subject: &mut Subject, typed: &str, first: &Start, uses: &[&Start]) {
    let harnesses = match subject.analysis.skill(subject.path) {
        Some(_) => {
            subject.harnesses_where(|harness, verdict| verdict.name.is_some() && !fills(subject, harness, typed, first))
        }
        None => subject.chosen(&[Harness::ClaudeCode]),
    };
    if harnesses.is_empty() {
        return;
    }
    let (is_main, is_claudes) = (first.path == subject.path, typed == PLUGIN_ROOT || typed == "${CLAUDE_SKILL_DIR}");
    let is_home =
        |harness: &Harness| !harnesses.contains(harness) && subject.path.starts_with(harness.profile().project_root);
    // The skill works for those that it was written for.
    let is_at_home = is_main && is_claudes && (subject.skill.plugin.is_some() || subject.harnesses.iter().any(is_home));
    let is_hint = is_at_home || !first.is_in_command;
    let name = like_others(format!("`{}`", excerpt(typed)), uses.len() - 1);
    let place = if harnesses == Harness::REAL { t!("every harness") } else { Sentence::list(&harnesses) };
    let message = match first.is_in_command {
        true if is_at_home => {
            t!("{name} stays as typed in {place}, so there the model has to mend this command's path.", name, place)
        }
        true => {
            t!("{name} stays as typed in {place}, so this command fails unless the model mends the path.", name, place)
        }
        false => t!("{name} stays as typed in {place}, so the model has to guess what it stands for.", name, place),
    };
    let is_for_claude = first.corrected.as_ref().is_some_and(|path| path.starts_with("${"));
    let why = match () {
        _ if is_claudes && !is_main => Some(t!("Claude Code fills it in only in `SKILL.md`.")),
        _ if is_for_claude && typed.starts_with("$CLAUDE_") => {
            Some(t!("Claude Code fills it in only with its braces."))
        }
        _ if typed.contains("PLUGIN") && subject.skill.plugin.is_none() => Some(t!("This skill is in no plugin.")),
        _ if !is_claudes && typed.starts_with('$') => {
            Some(t!("Nothing sets it, and the text does not say what it is."))
        }
        _ => None,
    };
    let rule = if is_hint { &UNEXPANDED_VARIABLE } else { &COMMAND_NEEDS_VARIABLE };
    let (help, title) = match &first.corrected {
        Some(path) if is_for_claude => {
            (t!("Write `{path}`, which Claude Code fills in.", path), t!("Correct the paths"))
        }
        None if is_at_home => (
            t!(
                "Keep what the skill needs in its own folder, or check it for Claude Code alone with `harnesses` in the config."
            ),
            t!("Use paths from the skill's folder"),
        ),
        _ => (rule.help.into(), t!("Use paths from the skill's folder")),
    };
    let span = first.span.start..first.span.start + typed.len();
    let finding = rule.at(span, Sentence::paragraph([message].into_iter().chain(why))).harnesses(&harnesses);
    subject.report_in(&first.path, finding.help(help).fix(fix(title, uses)));
}
