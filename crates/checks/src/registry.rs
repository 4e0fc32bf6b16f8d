//! Claude Code's commands, subagents and skills, and who answers to which name.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use skillpeek_harness::{
    Cause, Harness, Installation, Reason, Subagent, SubagentEntry, is_claude_code_command, subagents,
};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::sentence::Phrase;

/// Commands that Claude Code has in other releases or with other logins. Like its own, they are never reported missing.
const OTHER_COMMANDS: &str = "allowed-tools bashes checkpoint chrome continue cost desktop install-github-app new \
    pr-comments quit remote-control reset review schedule settings stats teleport todos ultraplan ultrareview upgrade vim";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum NodeKind {
    Command,
    Subagent,
    Skill,
}

impl NodeKind {
    pub fn label(self) -> Phrase {
        match self {
            Self::Command => Phrase("command"),
            Self::Subagent => Phrase("subagent"),
            Self::Skill => Phrase("skill"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub kind: NodeKind,
    /// As Claude Code has it, with its plugin's.
    pub name: String,
    /// `None` if it is built in or missing.
    pub path: Option<String>,
    pub plugin: Option<String>,
}

impl Node {
    /// Its name, with the `/` of a command.
    pub fn label(&self) -> String {
        [if self.kind == NodeKind::Command { "/" } else { "" }, &self.name].concat()
    }
}

/// Subagents that only an interactive session has.
const INTERACTIVE_SUBAGENTS: [&str; 2] = ["claude-code-guide", "fork"];

pub struct Item {
    pub node: Node,
    /// Its plugin, or the folder that holds its `.claude`. A short name means what is at home first.
    home: String,
    /// The placement puts it where Claude Code looks. One in some other project of the folder is not.
    pub is_installed: bool,
    /// Why Claude Code does not load it, though it is installed.
    pub skipped: Option<Reason>,
    pub entry: Option<SubagentEntry>,
    /// The setting that keeps a subagent off the list.
    pub switched_off: Option<Reason>,
}

/// Every skill, command and subagent, in that order, and then the built-in subagents.
#[derive(Default)]
pub struct Registry {
    pub items: Vec<Item>,
    paths: FxHashMap<String, usize>,
    /// Skills and commands share their names.
    callables: Names,
    subagents: Names,
    /// What stands before a `:` in any name.
    prefixes: FxHashSet<String>,
}

#[derive(Default)]
struct Names {
    whole: FxHashMap<String, usize>,
    /// By what follows the last `:`.
    short: FxHashMap<String, usize>,
    /// By home and short name.
    at_home: FxHashMap<(String, String), usize>,
}

impl Registry {
    pub(crate) fn of(installation: &Installation) -> Self {
        let mut registry = Self::default();
        let verdicts = &installation.catalog(Harness::ClaudeCode).verdicts;
        let skills =
            installation.skills().iter().map(|skill| (NodeKind::Skill, &skill.path, &skill.name, &skill.plugin));
        let commands =
            installation.contents.commands.iter().map(|it| (NodeKind::Command, &it.path, &it.name, &it.plugin));
        let is_elsewhere =
            |cause| matches!(cause, Cause::OutsideRoots | Cause::Unseen | Cause::Manifest | Cause::NotInstalled);
        for (kind, path, name, plugin) in skills.chain(commands) {
            let verdict = verdicts.get(path);
            let refusal = verdict.filter(|verdict| verdict.name.is_none()).and_then(|verdict| verdict.reasons.first());
            let name = verdict.and_then(|verdict| verdict.name.as_ref()).unwrap_or(name);
            let item = registry.add(kind, name, Some(path), plugin);
            item.is_installed = verdict.is_some_and(|verdict| !verdict.has(Cause::OtherPackage))
                && refusal.is_none_or(|reason| !is_elsewhere(reason.cause));
            let is_fault = |cause| !is_elsewhere(cause) && !matches!(cause, Cause::SwitchedOff | Cause::FolderClash);
            item.skipped = refusal.filter(|reason| is_fault(reason.cause)).cloned();
        }
        for Subagent { file, entry, switched_off, .. } in subagents::all(installation) {
            let meant = Frontmatter::of(&installation.folder.files[&file.path]).text("name").map(String::from);
            let name = entry.as_ref().map_or(meant.unwrap_or(file.name), |entry| entry.name.clone());
            let item = registry.add(NodeKind::Subagent, &name, Some(&file.path), &file.plugin);
            item.is_installed = file.is_installed;
            item.skipped = entry.as_ref().err().cloned();
            (item.entry, item.switched_off) = (entry.ok(), switched_off);
        }
        for name in Subagent::built_in().chain(INTERACTIVE_SUBAGENTS) {
            registry.add(NodeKind::Subagent, name, None, &None);
        }
        // Of equal names the first counts, so what Claude Code loads goes first, and names before aliases.
        for (loads, by_alias) in [(true, false), (true, true), (false, false), (false, true)] {
            for index in 0..registry.items.len() {
                let item = &registry.items[index];
                if loads == (item.is_installed && item.skipped.is_none()) {
                    let name = if by_alias { alias(installation, &item.node) } else { Some(item.node.name.clone()) };
                    name.into_iter().for_each(|name| registry.name(index, name));
                }
            }
        }
        registry
    }

    fn add(&mut self, kind: NodeKind, name: &str, path: Option<&String>, plugin: &Option<String>) -> &mut Item {
        let project = path.and_then(|path| path.split_once("/.claude/")).map(|(project, _)| project);
        let home = plugin.as_deref().or(project).unwrap_or_default().to_owned();
        self.paths.extend(path.map(|path| (path.clone(), self.items.len())));
        let node = Node { kind, name: name.into(), path: path.cloned(), plugin: plugin.clone() };
        self.items.push_mut(Item { node, home, is_installed: true, skipped: None, entry: None, switched_off: None })
    }

    fn name(&mut self, index: usize, name: String) {
        let item = &self.items[index];
        let names = if item.node.kind == NodeKind::Subagent { &mut self.subagents } else { &mut self.callables };
        self.prefixes.extend(name.split_once(':').map(|(prefix, _)| prefix.to_owned()));
        names.at_home.entry((item.home.clone(), short_name(&name).into())).or_insert(index);
        names.short.entry(short_name(&name).into()).or_insert(index);
        names.whole.entry(name).or_insert(index);
    }

    pub fn at(&self, path: &str) -> Option<usize> {
        self.paths.get(path).copied()
    }

    /// Who is meant where the item `from` writes `name`: the one of that whole name, one at home, or any that ends so.
    /// That is the order in which Claude Code looks up `skills`, and a model that errs is told the whole name.
    pub fn find(&self, kind: NodeKind, name: &str, from: usize) -> Option<usize> {
        let (names, from) = (self.names(kind), &self.items[from]);
        let any = *names.short.get(short_name(name))?;
        let at = |home: &str| names.at_home.get(&(home.into(), short_name(name).into())).copied();
        let whole = names.whole.get(name).copied();
        match name.split_once(':') {
            None if from.is_installed => whole.or_else(|| at(&from.home)).or(Some(any)),
            None => at(&from.home).or(Some(any)),
            Some((prefix, _)) if self.prefixes.contains(prefix) => whole.or_else(|| at(prefix)),
            // Skills that name their plugin may have been dropped without its manifest.
            Some(_) => Some(any).filter(|&any| !self.items[any].node.name.contains(':')),
        }
    }

    /// The Agent tool forgives letter case, and `_` for `-`.
    pub fn find_subagent_type(&self, name: &str, from: usize) -> Option<usize> {
        let plain = name.to_lowercase().replace('_', "-");
        let built_in = Subagent::built_in().find(|known| known.eq_ignore_ascii_case(&plain));
        [name, &plain].into_iter().chain(built_in).find_map(|name| self.find(NodeKind::Subagent, name, from))
    }

    pub fn shares_home(&self, one: usize, other: usize) -> bool {
        self.items[one].home == self.items[other].home
    }

    /// Whether something outside the folder is likely to have this name: Claude Code itself, or another plugin.
    pub fn is_foreign(&self, name: &str) -> bool {
        match name.split_once(':') {
            Some((prefix, _)) => !self.prefixes.contains(prefix),
            None => {
                is_claude_code_command(name)
                    || OTHER_COMMANDS.split(' ').any(|other| other == name)
                    || name.starts_with("mcp__")
            }
        }
    }

    /// The item that was most likely meant by a name that nothing answers to.
    pub fn near_match(&self, kind: NodeKind, name: &str, from: usize) -> Option<usize> {
        const MOST_COMPARED: usize = 1_000;
        let last = name.trim_end_matches("/SKILL.md").trim_end_matches(".md").rsplit(['/', ':']).next()?;
        let plain = last.to_lowercase().replace(['_', ' '], "-");
        let same_kind = |&at: &usize| (self.items[at].node.kind == NodeKind::Subagent) == (kind == NodeKind::Subagent);
        let is_close = |&at: &usize| {
            let whole = &self.items[at].node.name;
            if whole.len() == name.len() && whole.split([':', '-']).eq(name.split([':', '-'])) {
                return true;
            }
            let own = short_name(whole);
            let typos = (plain.len().max(own.len()) / 6).min(2);
            // A typo seldom hits the first letter, and most names are spared the comparison.
            own.len().abs_diff(plain.len()) <= typos
                && own.bytes().next().map(|first| first.to_ascii_lowercase()) == plain.bytes().next()
                && strsim::osa_distance(&own.to_lowercase(), &plain) <= typos
        };
        let close = || (0..self.items.len()).filter(same_kind).take(MOST_COMPARED).find(is_close);
        let found = self.find(kind, &plain, from).or_else(close);
        found.filter(|&at| self.items[at].skipped.is_none() && self.items[at].node.name != name)
    }

    fn names(&self, kind: NodeKind) -> &Names {
        if kind == NodeKind::Subagent { &self.subagents } else { &self.callables }
    }
}

/// A skill also answers to the `name` in its file.
fn alias(installation: &Installation, node: &Node) -> Option<String> {
    let file = installation.folder.files.get(node.path.as_ref().filter(|_| node.kind == NodeKind::Skill)?)?;
    let frontmatter = Frontmatter::of(file);
    let name = frontmatter.text("name").filter(|name| *name != short_name(&node.name))?;
    Some(node.name.rsplit_once(':').map_or(name.into(), |(plugin, _)| format!("{plugin}:{name}")))
}

/// Without its plugin or its folders.
pub fn short_name(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, short)| short)
}
