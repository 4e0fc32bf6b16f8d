//! Frontmatter that Claude Code silently reads otherwise than it was meant.

use std::sync::Arc;

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{
    Cause, Fields, Harness, MAIN_FILE, Placement, Reason, Replaced, Tools, claude_code_fields, hazards, known_files,
};
use skillpeek_source::frontmatter::{Field, Frontmatter};
use skillpeek_source::paths::{file_name, inside, parent};
use skillpeek_source::{File, t};

use crate::Analysis;
use crate::lint::phrasing::some_of;
use crate::lint::rule::rules;
use crate::lint::{Finding, Fix, fixes};
use crate::wiring::{self, Item, NodeKind};

/// This many fields or faulty names are looked at. It keeps a generated file from burying the other findings.
pub(super) const MOST_IN_A_FILE: usize = 100;

pub(super) const AGENT: &str = ".claude/agents/reviewer.md";
pub(super) const MANIFEST: (&str, &str) = (".claude-plugin/plugin.json", "{\"name\": \"office\"}");
const COMMAND: &str = ".claude/commands/fix.md";
const SKILL: &str = ".claude/skills/billing/SKILL.md";

rules! {
    RULES:

    SUBAGENT_SKIPPED = Error("subagent-skipped") {
        summary: "A subagent's file is skipped, so nothing can delegate to it.",
        origin: "Claude Code needs readable frontmatter with a `description` and a `name` that no other subagent has.",
        bad: Files(&[(AGENT, "---\ndescription: Reviews a diff.\n---\n")]),
        good: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\n---\n")]),
    }

    ENTRY_ALTERED = Error("entry-altered") {
        summary: "A command or a plugin's subagent loses its fields, the end of its description, or its name to another.",
        origin: "Claude Code drops every field when it cannot read the YAML, and a skill beats a command of the same name.",
        bad: Files(&[(COMMAND, "---\ndescription: Fix issue #12\n---\nFix it.\n")]),
        good: Files(&[(COMMAND, "---\ndescription: \"Fix issue #12\"\n---\nFix it.\n")]),
    }

    IGNORED_TOOL_LIST = Error("ignored-tool-list") {
        summary: "A subagent lists its tools under a key that is ignored, so it gets every tool.",
        help: Phrase("A subagent's tools go under `tools`."),
        origin: "Claude Code reads a subagent's tools from `tools` alone.",
        bad: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\nallowedTools: Read\n---\n")]),
        good: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\ntools: Read\n---\n")]),
    }

    IGNORED_FIELD = Warning("ignored-field") {
        summary: "A field of a command or a subagent is misspelt, or `agent` is set without `context: fork`.",
        origin: "Claude Code ignores keys that it does not know, and reads `agent` only when it forks.",
        bad: Files(&[(COMMAND, "---\ndescription: Fixes an issue.\nallowed_tools: Read\n---\nFix it.\n")]),
        good: Files(&[(COMMAND, "---\ndescription: Fixes an issue.\nallowed-tools: Read\n---\nFix it.\n")]),
    }

    REPLACES_BUILT_IN = Warning("replaces-built-in") {
        summary: "A skill or a command has the name of a bundled skill or an everyday command, and takes its place.",
        help: Phrase("To keep both, rename its folder or file, or ship it in a plugin, whose name then goes in front."),
        origin: "Observed in Claude Code.",
        bad: Files(&[(".claude/skills/code-review/SKILL.md", "…")]),
        good: Files(&[(".claude/skills/billing-review/SKILL.md", "…")]),
    }

    HIDES_COMMANDS = Error("hides-commands") {
        summary: "A plugin's `commands/` holds a `skill.md`, which makes the whole folder one command.",
        help: Phrase("Give this file another name."),
        origin: "Observed in Claude Code.",
        bad: Files(&[MANIFEST, ("commands/fix.md", "Fix it.\n"), ("commands/skill.md", "List the skills.\n")]),
        good: Files(&[MANIFEST, ("commands/fix.md", "Fix it.\n"), ("commands/list.md", "List the skills.\n")]),
    }

    NOBODY_CAN_INVOKE = Error("nobody-can-invoke") {
        summary: "A skill or a command is closed to both the model and the user.",
        help: Phrase("Keep only one of the two. A skill that subagents preload needs `user-invocable: false` alone."),
        origin: "Claude Code refuses both callers, and does not preload a manual-only skill either.",
        bad: Files(&[(
            SKILL,
            "---\nname: billing\ndescription: Use when a bill is late.\ndisable-model-invocation: true\nuser-invocable: false\n---\nChase it.\n",
        )]),
        good: Files(&[(
            SKILL,
            "---\nname: billing\ndescription: Use when a bill is late.\nuser-invocable: false\n---\nChase it.\n",
        )]),
    }
}

/// The skill, command or subagent being checked.
pub(super) struct Subject<'a> {
    pub analysis: &'a Analysis<'a>,
    pub index: usize,
    pub item: &'a Item,
    pub path: &'a str,
    pub file: &'a File,
    pub frontmatter: Arc<Frontmatter>,
}

impl<'a> Subject<'a> {
    pub fn of(analysis: &'a Analysis, index: usize) -> Option<Self> {
        let item = &analysis.registry().items[index];
        let path = item.node.path.as_deref()?;
        let file = analysis.folder.files.get(path)?;
        Some(Self { analysis, index, item, path, file, frontmatter: Frontmatter::of(file) })
    }

    pub fn text(&self) -> &'a str {
        self.file.text().unwrap_or_default()
    }

    /// Tells a subagent without frontmatter from a README or a shared note that lies among subagents.
    fn is_prompt(&self) -> bool {
        self.text()[..self.text().floor_char_boundary(600)].lines().any(|line| line.starts_with("You are "))
    }

    fn mend(&self, reason: &Reason) -> Option<Fix> {
        let role = if self.item.node.kind == NodeKind::Command { FileRole::Command } else { FileRole::Subagent };
        match (reason.cause, reason.span.as_ref()?) {
            (Cause::Yaml, span) => fixes::mend_yaml(self.path, self.file, role, span),
            (Cause::Comment, span) => fixes::quote_comment(self.path, self.file, span),
            _ => None,
        }
    }

    fn rename(&self, field: &Field, key: &str) -> Option<Fix> {
        let fix = Fix::replace(t!("Rename it to `{key}`", key), self.path, field.key_span.clone(), key);
        self.frontmatter.field(key).is_none().then_some(fix)
    }
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let invocation =
        || [nobody_can_invoke, agent_without_fork, replaces_built_in].into_iter().filter_map(|check| check(subject));
    let altered = || entry_altered(subject).into_iter();
    match (subject.item.node.kind, &subject.item.skipped) {
        (NodeKind::Skill, _) => invocation().collect(),
        (NodeKind::Command, _) => {
            let own = misspellings(subject, FileRole::Command).into_iter().chain(hides_commands(subject));
            altered().chain(invocation()).chain(own).collect()
        }
        (NodeKind::Subagent, Some(reason)) => subagent_skipped(subject, reason).into_iter().collect(),
        (NodeKind::Subagent, None) => altered().chain(misspellings(subject, FileRole::Subagent)).collect(),
    }
}

fn subagent_skipped(subject: &Subject, reason: &Reason) -> Option<Finding> {
    let is_meant = subject.is_prompt()
        || ["name", "description", "tools"].iter().any(|key| subject.frontmatter.meant(key).is_some());
    let message = t!("Claude Code skips this subagent: {message}.", message = reason.message);
    let help = match reason.cause {
        Cause::Yaml => t!("Put the value in quotes, on one line."),
        Cause::NameClash => t!("Give it a name of its own."),
        Cause::Encoding => t!("Save it as UTF-8."),
        _ => t!("Start the file with frontmatter that has a `name` and a `description`."),
    };
    let span = reason.span.clone().unwrap_or_default();
    is_meant.then(|| SUBAGENT_SKIPPED.at(span, message).help(help).fix(subject.mend(reason)))
}

fn entry_altered(subject: &Subject) -> Option<Finding> {
    let is_mistake = |reason: &Reason| match reason.cause {
        Cause::Yaml | Cause::Comment | Cause::EarlyFence | Cause::NameClash | Cause::FileTooLarge => true,
        Cause::UnclosedFrontmatter | Cause::TextBeforeFrontmatter => subject.frontmatter.meant("description").is_some(),
        // A command needs none, but a plugin's subagent is then listed with no word on what it does.
        Cause::NoFrontmatter => subject.item.node.kind == NodeKind::Subagent && subject.is_prompt(),
        _ => false,
    };
    let verdict = subject.analysis.catalog(Harness::ClaudeCode).verdicts.get(subject.path);
    let listed = verdict.and_then(|verdict| verdict.reasons.iter().find(|reason| is_mistake(reason)).cloned());
    let reason = listed.or_else(|| claude_code_fields(subject.file).err().filter(is_mistake))?;
    // A copy that is kept for older releases loses nothing to its twin.
    let body = |file: &File| Some(file.text()?[Frontmatter::of(file).body.clone()].trim().to_owned());
    let rival = reason.rival.as_ref().and_then(|rival| subject.analysis.folder.files.get(rival.as_str()));
    if subject.item.node.kind == NodeKind::Command && rival.is_some_and(|rival| body(rival) == body(subject.file)) {
        return None;
    }
    let (is_command, why) = (subject.item.node.kind == NodeKind::Command, &reason.message);
    let message = match (reason.cause, is_command) {
        (Cause::NameClash | Cause::FileTooLarge, true) => t!("Claude Code drops this command: {why}.", why),
        (Cause::NameClash | Cause::FileTooLarge, false) => t!("Claude Code drops this subagent: {why}.", why),
        (Cause::Comment | Cause::EarlyFence, true) => t!("Claude Code cuts this command's description: {why}.", why),
        (Cause::Comment | Cause::EarlyFence, false) => t!("Claude Code cuts this subagent's description: {why}.", why),
        (Cause::Yaml, true) => t!("Claude Code misreads this command's fields: {why}.", why),
        (Cause::Yaml, false) => t!("Claude Code misreads this subagent's fields: {why}.", why),
        (_, true) => t!("Claude Code reads no field of this command: {why}.", why),
        (_, false) => t!("Claude Code reads no field of this subagent: {why}.", why),
    };
    let help = match reason.cause {
        Cause::NameClash | Cause::FileTooLarge => t!("Rename it, or remove it."),
        Cause::Comment | Cause::EarlyFence => t!("Keep ` #` in quotes, and leave out `---`."),
        Cause::Yaml => t!("Put the value in quotes, on one line."),
        _ => t!("Start the file with frontmatter between two `---` lines."),
    };
    let span = reason.span.clone().unwrap_or_default();
    Some(ENTRY_ALTERED.at(span, message).help(help).fix(subject.mend(&reason)))
}

fn misspellings(subject: &Subject, kind: FileRole) -> Vec<Finding> {
    let has_every_tool = subject.item.entry.as_ref().is_some_and(|entry| matches!(entry.tools, Tools::AllExcept(_)));
    let finding = |field: &Field| {
        let meant = fields::misspelling(kind, &field.key)?.key;
        let (key, fix) = (&field.key, subject.rename(field, meant)?);
        Some(if meant == "tools" && has_every_tool {
            let message = t!("Claude Code ignores `{key}` in a subagent, so this one gets every tool.", key);
            IGNORED_TOOL_LIST.at(field.key_span.clone(), message).fix(Some(fix.plain()))
        } else {
            let message = match kind {
                FileRole::Subagent => t!("Claude Code ignores `{key}` in a subagent.", key),
                _ => t!("Claude Code ignores `{key}` in a command.", key),
            };
            let fix = fix.plain_if(fields::same_letters(key, meant));
            IGNORED_FIELD
                .at(field.key_span.clone(), message)
                .help(t!("The field is called `{meant}`.", meant))
                .fix(Some(fix))
        })
    };
    subject.frontmatter.fields.iter().take(MOST_IN_A_FILE).filter_map(finding).collect()
}

fn replaces_built_in(subject: &Subject) -> Option<Finding> {
    let name = &subject.item.node.name;
    // Neither a skills directory's own `SKILL.md` nor another harness's plugin is installed under that name.
    let is_elsewhere = file_name(parent(subject.path)) == "skills"
        || subject.analysis.placement() != Placement::Project
            && known_files::plugin_holding(subject.analysis.folder, subject.path).is_some();
    let message = match hazards::replaced(subject.analysis, subject.path).filter(|_| !is_elsewhere)? {
        Replaced::BundledSkill => {
            t!("This takes the place of Claude Code's bundled skill `{name}`, without a word.", name)
        }
        Replaced::Command => t!("This takes the place of Claude Code's own `/{name}`, without a word.", name),
    };
    let field = subject.frontmatter.field("name").filter(|field| field.text == *name);
    Some(REPLACES_BUILT_IN.at(field.map(|field| field.value_span.clone()).unwrap_or_default(), message))
}

fn hides_commands(subject: &Subject) -> Option<Finding> {
    let dir = parent(subject.path);
    let is_main = file_name(subject.path).eq_ignore_ascii_case(MAIN_FILE);
    subject
        .item
        .node
        .plugin
        .as_ref()
        .filter(|_| is_main && file_name(dir) == "commands" && subject.item.is_installed)?;
    let others = subject.analysis.folder.under(dir).filter(|(path, _)| *path != subject.path && path.ends_with(".md"));
    let lost = Vec::from_iter(others.filter_map(|(path, _)| inside(dir, path)));
    let message =
        t!("Claude Code takes this folder for one command, and so does not load {lost}.", lost = some_of(&lost));
    (!lost.is_empty()).then(|| HIDES_COMMANDS.at(0..0, message))
}

fn agent_without_fork(subject: &Subject) -> Option<Finding> {
    let fields = wiring::fields_with(subject.analysis, subject.index, "agent")?;
    let name = Fields(&fields).text("agent").filter(|_| Fields(&fields).forks_into().is_none())?;
    subject.analysis.registry().find(NodeKind::Subagent, &name, subject.index)?;
    let message = t!(
        "Claude Code ignores `agent` without `context: fork`, so this runs in the caller's context and not in `{name}`.",
        name
    );
    let key = &subject.frontmatter.field("agent")?.key_span;
    let line = ["context: fork", skillpeek_source::lines::line_end(subject.text())].concat();
    let fix = Fix::replace(t!("Add `context: fork`"), subject.path, key.start..key.start, &line);
    let can_fix = subject.frontmatter.field("context").is_none() && subject.text()[..key.start].ends_with('\n');
    let help = t!("Add `context: fork`, or remove `agent`.");
    Some(IGNORED_FIELD.at(key.clone(), message).help(help).fix(can_fix.then_some(fix)))
}

fn nobody_can_invoke(subject: &Subject) -> Option<Finding> {
    let fields = wiring::fields_with(subject.analysis, subject.index, "user-invocable")?;
    let is_closed = Fields(&fields).is_true("disable-model-invocation") && !Fields(&fields).is_user_invocable();
    let message = match subject.item.node.kind {
        NodeKind::Command => t!(
            "Nobody can invoke this command in Claude Code: `disable-model-invocation` shuts out the model, and `user-invocable` the user."
        ),
        _ => t!(
            "Nobody can invoke this skill in Claude Code: `disable-model-invocation` shuts out the model, and `user-invocable` the user."
        ),
    };
    let span = subject.frontmatter.field("user-invocable")?.span();
    is_closed.then(|| NOBODY_CAN_INVOKE.at(span, message))
}
