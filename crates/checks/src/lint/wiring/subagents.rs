//! What a subagent asks for and does not get.

use skillpeek_harness::{Fields, IGNORED_IN_PLUGINS, ToolName, Tools};
use skillpeek_source::frontmatter::Field;
use skillpeek_source::t;

use super::definitions::{AGENT, MANIFEST, MOST_IN_A_FILE, Subject};
use crate::lint::phrasing::some_of;
use crate::lint::rule::rules;
use crate::lint::{Finding, Fix};
use crate::wiring;

rules! {
    RULES:

    TOOL_NAME_CASE = Warning("tool-name-case") {
        summary: "A subagent names a tool in the wrong letter case, so the entry has no effect.",
        help: Phrase("Tool names are case-sensitive."),
        origin: "Claude Code matches tool names exactly, and refuses to start a subagent that is left with none.",
        bad: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\ntools: read, grep\n---\n")]),
        good: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\ntools: Read, Grep\n---\n")]),
    }

    UNKNOWN_TOOL = Warning("unknown-tool") {
        summary: "A subagent lists a tool that does not exist, such as a program, or an MCP server by its bare name.",
        help: Phrase("A program needs `Bash`, and an MCP server's tools are called `mcp__server__tool`."),
        origin: TOOL_NAME_CASE.origin,
        bad: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\ntools: Read, pytest\n---\n")]),
        good: Files(&[(AGENT, "---\nname: reviewer\ndescription: Reviews a diff.\ntools: Read, Bash\n---\n")]),
    }

    IGNORED_IN_PLUGIN = Warning("ignored-in-plugin") {
        summary: "A plugin's subagent has `hooks`, `mcpServers` or `permissionMode`, which do nothing there.",
        help: Phrase("Hooks go in the plugin's `hooks/hooks.json`, and servers in its `.mcp.json`. Only `tools` can hold the subagent back."),
        origin: "Claude Code reads these only in a subagent in `.claude/agents`.",
        bad: Files(&[MANIFEST, ("agents/reviewer.md", "---\ndescription: Reviews a diff.\npermissionMode: plan\n---\n")]),
        good: Files(&[MANIFEST, ("agents/reviewer.md", "---\ndescription: Reviews a diff.\ntools: Read\n---\n")]),
    }
}

pub(super) fn check(subject: &Subject) -> Vec<Finding> {
    let lists = ["tools", "disallowedTools"].into_iter().filter_map(|key| ToolList::of(subject, key));
    lists.flat_map(|list| [list.miscased(), list.unknown()]).chain([ignored_in_plugin(subject)]).flatten().collect()
}

struct ToolList<'a> {
    subject: &'a Subject<'a>,
    field: &'a Field,
    entries: Vec<(String, ToolName)>,
}

impl<'a> ToolList<'a> {
    fn of(subject: &'a Subject, key: &str) -> Option<Self> {
        let names = Fields(&wiring::fields_with(subject.analysis, subject.index, key)?).names(key);
        let entries = names.iter().take(MOST_IN_A_FILE).map(|name| (name.clone(), ToolName::of(name))).collect();
        Some(Self { subject, field: subject.frontmatter.field(key)?, entries })
    }

    fn has(&self, tool: &str) -> bool {
        self.entries.iter().any(|(entry, _)| entry.split('(').next() == Some(tool))
    }

    fn miscased(&self) -> Option<Finding> {
        let meant = |word: &str| if let ToolName::Miscased(tool) = ToolName::of(word) { Some(tool) } else { None };
        let (wrong, tool) = self.entries.iter().find_map(|(entry, _)| Some((entry, meant(entry)?)))?;
        let (span, is_outside_name) = (&self.field.value_span, |c: char| !c.is_alphanumeric() && !"_-".contains(c));
        let mend = |piece: &str| {
            let word = piece.trim_end_matches(is_outside_name);
            meant(word).map_or(piece.into(), |tool| [tool, &piece[word.len()..]].concat())
        };
        let typed = &self.subject.text()[span.clone()];
        let mended: String = typed.split_inclusive(is_outside_name).map(mend).collect();
        let message = match self.field.key.as_str() {
            "tools" => t!("Claude Code knows no tool `{wrong}`, so this subagent does not get `{tool}`.", wrong, tool),
            _ => t!("Claude Code knows no tool `{wrong}`, so this subagent keeps `{tool}`.", wrong, tool),
        };
        let fix = Fix::replace(t!("Correct the letter case"), self.subject.path, span.clone(), &mended);
        Some(
            TOOL_NAME_CASE
                .at(span.clone(), message)
                .fix((mended != typed && !typed.contains('(')).then(|| fix.plain())),
        )
    }

    fn unknown(&self) -> Option<Finding> {
        let grants = self.field.key == "tools";
        if grants && !matches!(self.subject.item.entry.as_ref()?.tools, Tools::Only(_)) {
            return None;
        }
        // Denying what does not exist costs nothing, and nor does an old name beside the new one.
        let lost = self.entries.iter().filter_map(|(entry, name)| match *name {
            ToolName::Unknown(meant) if grants || meant.is_some() => Some((entry.as_str(), meant)),
            ToolName::Retired(heirs) if grants && !heirs.iter().any(|heir| self.has(heir)) => {
                Some((entry, Some(heirs[0])))
            }
            _ => None,
        });
        let (names, meant): (Vec<&str>, Vec<Option<&str>>) = lost.unzip();
        let (first, count, tools) = (names.first()?, names.len(), some_of(&names));
        let message = match grants {
            true if count == self.entries.len() => t!(count =>
                "Claude Code has no tool {tools}, and refuses to start a subagent that is left with none."
                | "Claude Code has none of the tools {tools}, and refuses to start a subagent that is left with none.", tools),
            true => t!(count =>
                "Claude Code has no tool {tools}, so this subagent starts without it."
                | "Claude Code has none of the tools {tools}, so this subagent starts without them.", tools),
            false => t!(count =>
                "Claude Code has no tool {tools}, so that entry takes nothing away."
                | "Claude Code has none of the tools {tools}, so those entries take nothing away.", tools),
        };
        let span = wiring::name_in(self.subject.file, &self.field.value_span, first);
        let finding = UNKNOWN_TOOL.at(span.clone(), message);
        let Some(meant) = meant[0].filter(|_| !span.is_empty()) else { return Some(finding) };
        let fix = Fix::replace(t!("Write `{meant}`", meant), self.subject.path, span, meant);
        Some(finding.help(t!("In place of `{first}` it has `{meant}`.", first, meant)).fix(Some(fix)))
    }
}

fn ignored_in_plugin(subject: &Subject) -> Option<Finding> {
    // In `.claude/agents` it is a project's subagent too.
    subject.item.node.plugin.as_ref().filter(|_| !subject.path.contains(".claude/agents/"))?;
    let is_lost = |field: &&Field| {
        IGNORED_IN_PLUGINS.contains(&field.key.as_str()) && !matches!(field.text.trim(), "" | "default" | "[]" | "{}")
    };
    let fields: Vec<&Field> = subject.frontmatter.fields.iter().filter(is_lost).collect();
    let keys = some_of(&Vec::from_iter(fields.iter().map(|field| field.key.as_str())));
    let message = t!("Claude Code ignores {keys} in a plugin's subagent.", keys);
    Some(IGNORED_IN_PLUGIN.at(fields.first()?.key_span.clone(), message))
}
