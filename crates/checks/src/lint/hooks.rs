//! Hooks whose script is not where their command looks, or cannot start.

use std::collections::BTreeMap;

use skillpeek_harness::actions::{Action, ActionKind, Actions, plugin_folders};
use skillpeek_harness::{Harness, Placement};
use skillpeek_source::change::Edit;
use skillpeek_source::dependencies::may_be_built;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{ancestors, climbs_out, file_name, inside, is_at_home, join, parent, resolve};
use skillpeek_source::t;

use super::launch::{self, NOT_EXECUTABLE};
use super::phrasing::like_others;
use super::references::grouped;
use super::rule::rules;
use super::scope::Filter;
use super::starts::PATH_NOT_INSTALLED;
use super::subject::Subject;
use super::{Finding, Fix, Rule};
use crate::Analysis;
use crate::tree::{PLUGIN_ROOT, is_in_a_home, scripts_of, variable_name};

rules! {
    RULES:

    SCRIPT_MISSING = Error("hook-script-missing") {
        summary: "A hook's command names a script that is not there when it runs. A hook starts in the user's project, and has no `${CLAUDE_SKILL_DIR}`.",
        help: Phrase("Add the script, correct the path, or take the hook out."),
        bad: Files(&[
            (".claude/settings.json", "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"sh .claude/stop.sh\"}]}]}}\n"),
            (".claude/hooks/stop.sh", ""),
            (".claude/skills/billing/SKILL.md", "…"),
        ]),
        good: Files(&[
            (".claude/settings.json", "{\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"sh .claude/hooks/stop.sh\"}]}]}}\n"),
            (".claude/hooks/stop.sh", ""),
            (".claude/skills/billing/SKILL.md", "…"),
        ]),
    }
}

/// Of a larger repository not every name is taken in, so a script may only seem to be missing.
const MOST_FILES: usize = 5_000;
const MOST_HOOKS: usize = 200;

/// The folders that a hook's paths may start from, as far as they are here.
#[derive(Clone, Copy)]
struct Places<'a> {
    /// What `${CLAUDE_PLUGIN_ROOT}` stands for. For a skill in no plugin, that is the skill's folder.
    root: Option<&'a str>,
    project: Option<&'a str>,
    skill: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trouble {
    Missing,
    Unset,
    /// It lies beside the hook, but is looked for in the user's project.
    Relative,
    Checkout,
    NotExecutable,
}

impl Trouble {
    fn rule(self) -> &'static Rule {
        match self {
            Self::NotExecutable => &NOT_EXECUTABLE,
            Self::Checkout => &PATH_NOT_INSTALLED,
            _ => &SCRIPT_MISSING,
        }
    }
}

struct Failure<'a> {
    hook: &'a Action,
    harnesses: &'a [Harness],
    trouble: Trouble,
    written: String,
    corrected: Option<String>,
}

/// The hooks in the skill's frontmatter.
pub(super) fn check_skill(subject: &mut Subject) {
    let findings = in_frontmatter(subject.filter, subject.path, subject.skill.dir.as_deref(), false);
    subject.findings.extend(findings);
}

/// Those of plugins, of the project, and of commands and subagents.
pub(super) fn check(filter: Filter) -> Vec<Finding> {
    let analysis = filter.analysis;
    let (mut of_plugins, mut of_project) = (Actions::default(), Actions::default());
    of_plugins.add_plugins(analysis, &plugin_folders(analysis));
    of_project.add_project(analysis);
    let mut findings =
        judge(filter, &of_plugins, &|hook| Places { root: Some(&hook.root), project: None, skill: None });
    findings.extend(judge(filter, &of_project, &|hook| Places { root: None, project: Some(&hook.root), skill: None }));
    let commands = analysis.contents.commands.iter().map(|command| (command, false));
    // A plugin's subagent gets no hooks.
    let subagents = analysis.contents.subagents.iter().filter(|it| it.plugin.is_none()).map(|it| (it, true));
    findings.extend(
        commands.chain(subagents).flat_map(|(it, is_subagent)| in_frontmatter(filter, &it.path, None, is_subagent)),
    );
    findings
}

fn in_frontmatter(filter: Filter, path: &str, skill: Option<&str>, is_subagent: bool) -> Vec<Finding> {
    let analysis = filter.analysis;
    if is_at_home(path)
        || analysis.folder.files.get(path).is_none_or(|file| Frontmatter::of(file).field("hooks").is_none())
    {
        return Vec::new();
    }
    let plugin = ancestors(path).find(|dir| analysis.contents.plugins.iter().any(|plugin| plugin.dir == *dir));
    let project = match &*analysis.contents.base {
        "" => ancestors(path).find(|dir| file_name(dir) == ".claude").map(parent),
        _ => Some(""),
    };
    let project = project.filter(|_| analysis.placement() == Placement::Project);
    // A skill that is shown alone may have been taken out of its plugin.
    let root = plugin.or(skill.filter(|dir| !dir.is_empty()));
    let mut actions = Actions::default();
    actions.add_frontmatter(analysis, path, plugin.unwrap_or_default(), is_subagent);
    judge(filter, &actions, &|_| Places { root, project, skill })
}

fn judge<'a>(filter: Filter, actions: &'a Actions, places: &dyn Fn(&'a Action) -> Places<'a>) -> Vec<Finding> {
    let hooks = actions.all.iter().filter(|(it, _)| it.kind == ActionKind::Hook && it.is_command && it.cwd.is_empty());
    let (analysis, mut started) = (filter.analysis, BTreeMap::new());
    let scripts = hooks.flat_map(|it| scripts_of(&it.0.text).into_iter().map(move |script| (it, script)));
    let failing = scripts.filter_map(|((hook, harnesses), script)| {
        failure(analysis, hook, script, harnesses, places(hook), &mut started)
    });
    let failing = failing.filter(|it| filter.wants(it.trouble.rule(), &it.hook.path, &it.hook.span));
    let failures: Vec<Failure> = failing.take(MOST_HOOKS).collect();
    // What a skill's text runs too is checked with that skill.
    let is_a_skills = |script: &str| {
        analysis
            .skill_holding(script)
            .is_some_and(|skill| launch::run_files(&analysis.tree(skill)).any(|it| it == script))
    };
    let scripts = started.iter().take(MOST_HOOKS).map(|(script, is_direct)| (&**script, *is_direct));
    let line_ends = launch::with_crlf(filter, scripts.filter(|(script, _)| !is_a_skills(script)), &|path| path);
    let causes = grouped(&failures, |it| (&it.hook.path, it.trouble, parent(&it.written)));
    causes.iter().map(|all| finding(analysis, all)).chain(line_ends).collect()
}

/// A script that is there goes into `started`, with whether it is started by its path alone.
fn failure<'a>(
    analysis: &Analysis,
    hook: &'a Action,
    (written, is_direct): (String, bool),
    harnesses: &'a [Harness],
    places: Places,
    started: &mut BTreeMap<String, bool>,
) -> Option<Failure<'a>> {
    let (folder, base) = (analysis.folder, &*analysis.contents.base);
    let (first, rest) = written.split_once('/').unwrap_or((&written, ""));
    let from = |dir: Option<&str>, path: &str| Some(resolve(dir?, path).into_owned());
    let in_project = |path: &str| Some(inside(base, &from(places.project, path)?)?.to_owned());
    let beside = |path: &str| {
        [places.skill, places.root]
            .into_iter()
            .filter_map(|dir| from(dir, path))
            .find(|it| folder.files.contains_key(it))
    };
    let from_root = |whole: &str| Some(join(PLUGIN_ROOT, inside(places.root.or(places.skill)?, whole)?));
    // Copilot CLI starts a plugin's hooks in the plugin.
    let claude_code = harnesses.chunks(1).find(|it| *it == [Harness::ClaudeCode]);
    let fails =
        |trouble, harnesses, corrected| Some(Failure { hook, harnesses, trouble, written: written.clone(), corrected });
    let script = match variable_name(first) {
        Some("CLAUDE_PLUGIN_ROOT") if places.root.or(places.skill).is_some() => from(places.root, rest)?,
        Some("CLAUDE_PLUGIN_ROOT" | "CLAUDE_SKILL_DIR" | "SKILL_DIR") => {
            return fails(Trouble::Unset, claude_code?, beside(rest).and_then(|it| from_root(&it)));
        }
        Some("CLAUDE_PROJECT_DIR" | "GEMINI_PROJECT_DIR") => in_project(rest)?,
        // A `.claude` that is shown alone may be the user's own.
        _ if is_in_a_home(&written) && base.is_empty() && !hook.path.contains(".local.") => {
            return fails(Trouble::Checkout, harnesses, None);
        }
        _ if written.starts_with(['$', '~', '/', '%']) => return None,
        _ if places.project.is_some() && in_project(&written).is_some_and(|it| folder.files.contains_key(&it)) => {
            in_project(&written)?
        }
        _ if let Some(whole) = beside(&written) => return fails(Trouble::Relative, claude_code?, from_root(&whole)),
        _ => in_project(&written)?,
    };
    if let Some(file) = folder.files.get(&script) {
        *started.entry(script.clone()).or_default() |= is_direct;
        return fails(Trouble::NotExecutable, harnesses, None)
            .filter(|_| is_direct && launch::is_barred(&script, file));
    }
    let is_unknown = climbs_out(&script)
        || folder.files.len() > MOST_FILES
        || may_be_built(&script)
        || folder.under(&script).next().is_some()
        || ancestors(&script).chain([&*script]).any(|at| folder.links.get(at).is_some_and(|link| link.is_lost()))
        || analysis.contents.is_ignored(folder, &script);
    if is_unknown {
        return None;
    }
    let top = if first.contains("PLUGIN") { places.root? } else { places.project? };
    let mut namesakes = folder.under(top).map(|(path, _)| path).filter(|path| file_name(path) == file_name(&script));
    let only = namesakes.next().filter(|_| namesakes.next().is_none()).and_then(|path| inside(top, path));
    let start = if first.starts_with('$') { first } else { "" };
    fails(
        Trouble::Missing,
        harnesses,
        only.map(|path| join(&join(start, if start.contains("PLUGIN") { "" } else { base }), path)),
    )
}

/// `all` have one cause.
fn finding(analysis: &Analysis, all: &[&Failure]) -> Finding {
    let Failure { hook, harnesses, trouble, written, corrected } = all[0];
    let script = like_others(format!("`{written}`"), grouped(all, |it| &it.written).len() - 1);
    let message = match trouble {
        Trouble::Missing => t!("{script} is not there, so the hook fails each time that it fires.", script),
        Trouble::Unset => t!(
            "{script} starts with a variable that is empty in this hook, so it fails each time that it fires.",
            script
        ),
        Trouble::Relative => {
            t!("{script} is looked for in the user's project, where a hook starts, so the hook fails.", script)
        }
        Trouble::Checkout => t!("{script} lies on the author's machine, so the hook fails for everyone else.", script),
        Trouble::NotExecutable => t!("{script} is not executable, so the hook fails with “Permission denied”.", script),
    };
    let rule = trouble.rule();
    let file = &analysis.folder.files[&hook.path];
    let edit = |it: &&Failure| {
        let at = it.hook.span.start + file.text()?.get(it.hook.span.clone())?.find(&it.written)?;
        Some(Edit { span: at..at + it.written.len(), text: it.corrected.clone()? })
    };
    let edits: Vec<Edit> = all.iter().filter_map(edit).collect();
    let fix = (!edits.is_empty()).then(|| Fix::edits(t!("Correct the paths"), &hook.path, edits));
    let help = match corrected {
        Some(path) => t!("Write `{path}`.", path),
        None if *trouble == Trouble::Checkout => t!(
            "Keep the script with the hook, and start its path at `$CLAUDE_PROJECT_DIR` or `${{CLAUDE_PLUGIN_ROOT}}`."
        ),
        None => rule.help.into(),
    };
    let finding =
        Finding { targets: all.iter().map(|it| it.written.clone()).collect(), ..rule.at(hook.span.clone(), message) };
    finding.help(help).harnesses(harnesses).fix(fix).placed(&hook.path, Some(file))
}
