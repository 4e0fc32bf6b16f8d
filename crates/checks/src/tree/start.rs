//! Paths that mean a file of the skill or of its plugin, but start from somewhere that an install may not have.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use skillpeek_harness::{Definition, Installation, Placement, Skill};
use skillpeek_source::dependencies::may_be_built;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{self, ends_in, inside, join, parent};

use super::index::{Base, Index, Target};
use super::intent::{self, Intent, MentionContext};
use super::mention::{Mention, Place};
use super::written_path::{self, Anchor, SEPARATORS, is_name_letter};
use super::{passage, role};

pub const PLUGIN_ROOT: &str = "${CLAUDE_PLUGIN_ROOT}";
const MOST_STARTS: usize = 500;
const ANY_HOME: &[&str] = &["~/", "$HOME/", "${HOME}/", "%USERPROFILE%/"];

#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The file that holds it.
    pub path: String,
    /// The whole of the path as written.
    pub span: Span,
    pub origin: Origin,
    pub is_in_command: bool,
    /// What to write instead, if the file that it means is known to be there.
    pub corrected: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// As typed, and one that the text does not define.
    Variable(String),
    /// A folder on the author's machine.
    Checkout,
    /// A harness's skills directory, where a plugin's skills do not lie.
    SkillsDirectory,
    /// The top of the repository or of the plugin.
    Top,
    /// The plugin's root, from which it leads to nothing.
    PluginRoot,
}

pub(super) struct StartFinder<'a> {
    index: &'a Index<'a>,
    skill: &'a Skill,
    /// The folders of the plugins that hold the skill, the nearest first.
    plugins: Vec<&'a str>,
    subagents: &'a [Definition],
    /// It is used where it lies, with the repository's top as the working folder.
    is_in_place: bool,
    teaches: OnceCell<bool>,
    about_a_project: OnceCell<bool>,
    /// Whether each variable is defined, by the file that uses it.
    defined: FxHashMap<(usize, String), bool>,
    pub found: Vec<Start>,
}

impl<'a> StartFinder<'a> {
    pub fn new(installation: &'a Installation, skill: &'a Skill, index: &'a Index) -> Self {
        let is_plugin = |dir: &&str| installation.contents.plugins.iter().any(|plugin| plugin.dir == *dir);
        let plugins: Vec<&str> = paths::ancestors(&skill.path).filter(is_plugin).collect();
        let is_in_place = index.root.split('/').any(|folder| folder.starts_with('.'))
            || installation.placement() == Placement::Project && plugins.is_empty();
        let (teaches, about_a_project, defined, found) = Default::default();
        let subagents = &installation.contents.subagents;
        Self { index, skill, plugins, subagents, is_in_place, teaches, about_a_project, defined, found }
    }

    pub fn consider(&mut self, from: usize, context: &MentionContext) {
        let mention = &Mention { span: whole_path(context), ..*context.mention };
        let (text, context) = (context.text, &MentionContext { mention, ..*context });
        let (written, whole) = (&text[mention.span.clone()], self.index.entries[from].whole);
        let Some((first, rest)) = written.split_once(SEPARATORS).filter(|_| self.found.len() < MOST_STARTS) else {
            return;
        };
        // What a block in another language holds is shown, and a document is named well enough in a reference's prose.
        let is_shown = mention.place == Place::CodeBlock && context.code().is_none();
        if is_shown || whole != self.skill.path && !context.is_in_command() || is_run_on_load(context) {
            return;
        }
        let found = match variable_name(first) {
            Some(name) if !matches!(name, "HOME" | "USERPROFILE") => {
                self.after_variable(from, first, name, rest, context)
            }
            _ => self.after_folders(from, context),
        };
        let start = |(origin, corrected)| {
            let (path, span) =
                (whole.to_owned(), mention.span.start - 2 * usize::from(has_drive(context))..mention.span.end);
            Start { path, span, origin, is_in_command: context.is_in_command(), corrected }
        };
        self.found.extend(found.map(start));
    }

    /// `cd $SKILL_DIR` and `"$SKILL_DIR"/a.sh`, where the variable is no part of a path that a scan finds.
    pub fn consider_alone(&mut self, from: usize, context: &MentionContext) {
        let (text, span) = (context.text, context.mention.span.clone());
        let (typed, path) = (&text[span.clone()], self.index.entries[from].whole.to_owned());
        let is_used = context.code().is_some_and(|(before, after)| before.ends_with("cd ") || after.starts_with('/'));
        if let Some(name) = variable_name(typed).filter(|_| is_used && written_path::is_skill_variable(typed))
            && self.found.len() < MOST_STARTS
            && !is_run_on_load(context)
            && !self.is_defined(from, name, text)
        {
            let origin = Origin::Variable(typed.to_owned());
            self.found.push(Start { path, span, origin, is_in_command: true, corrected: None });
        }
    }

    fn after_variable(
        &mut self,
        from: usize,
        typed: &str,
        name: &str,
        rest: &str,
        context: &MentionContext,
    ) -> Option<(Origin, Option<String>)> {
        let is_plugin_root = name.ends_with("PLUGIN_ROOT") || name.ends_with("PLUGIN_DIR");
        // With its braces it is filled in, and then the path is one of the project's.
        let is_bare_project = typed == "$CLAUDE_PROJECT_DIR";
        if !(is_plugin_root || is_bare_project || written_path::is_skill_variable(typed)) {
            return None;
        }
        let (own, is_main) = (self.own(from, context), self.index.entries[from].whole == self.skill.path);
        let rest = written_path::plain(rest, context.mention.place);
        let is_at_root =
            is_plugin_root && self.plugins.iter().any(|dir| self.index.is_there(&paths::resolve(dir, &rest)));
        if let Some(plugin) = self.plugins.first().filter(|_| is_plugin_root && !is_at_root) {
            let corrected = own.and_then(|own| Some(join(PLUGIN_ROOT, inside(plugin, &join(self.index.root, &own))?)));
            let corrected = corrected.filter(|it| !it.ends_with(&["}/", &rest].concat()) && !self.teaches());
            let is_dead = corrected.is_some() || self.is_missing(plugin, &rest, context);
            return is_dead.then_some((Origin::PluginRoot, corrected));
        }
        let is_meant = own.is_some() || is_at_root || is_main && !is_bare_project && !self.teaches();
        if !is_meant || self.is_defined(from, name, context.text) {
            return None;
        }
        let is_filled = is_bare_project || name == "CLAUDE_SKILL_DIR" || name == "CLAUDE_PLUGIN_ROOT" && is_at_root;
        let corrected = match own {
            _ if is_filled && is_main && !typed.contains('{') => Some(format!("${{{name}}}/{rest}")),
            Some(own) => Some(runnable(own, context)),
            None => (is_at_root && is_main && typed != PLUGIN_ROOT).then(|| join(PLUGIN_ROOT, &rest)),
        };
        Some((Origin::Variable(typed.to_owned()), corrected))
    }

    fn after_folders(&self, from: usize, context: &MentionContext) -> Option<(Origin, Option<String>)> {
        let (index, mention) = (self.index, context.mention);
        let written = written_path::plain(&context.text[mention.span.clone()], mention.place);
        let path = written.trim_start_matches("./");
        if !role::has_file_extension(path) || paths::climbs_out(path) {
            return None;
        }
        let has_own_name = path.split('/').rev().skip(1).any(|folder| index.names.contains(&folder));
        let Some(own) = has_own_name.then(|| self.own(from, context)).flatten() else {
            return self.in_checkout(path, context).or_else(|| self.in_plugin(from, path, context));
        };
        let start = path.strip_suffix(&own).filter(|_| own != "SKILL.md")?.strip_suffix('/')?;
        let is_hidden = start.split('/').any(|folder| folder.starts_with('.'));
        let origin = match () {
            _ if is_in_a_home(start) || has_drive(context) && !is_hidden => Origin::Checkout,
            _ if !is_hidden && ANY_HOME.iter().any(|home| start.starts_with(home)) => Origin::Checkout,
            _ if self.is_in_place || index.entries[from].whole != self.skill.path => return None,
            _ if is_hidden && !self.plugins.is_empty() && parent(start).ends_with("skills") => Origin::SkillsDirectory,
            _ if start.contains('/') && (ends_in(index.root, start) || parent(start) == "skills") => Origin::Top,
            _ => return None,
        };
        let is_made_up =
            intent::is_placeholder(start) || written_path::first_hole(start.trim_start_matches(['$', '{'])).is_some();
        let is_used = is_followed(context) || (is_in_a_home(start) || has_drive(context)) && context.is_in_command();
        (!is_made_up && is_used).then(|| (origin, Some(runnable(own, context))))
    }

    /// A script that is run from one user's home, under a folder that has not the skill's name.
    fn in_checkout(&self, path: &str, context: &MentionContext) -> Option<(Origin, Option<String>)> {
        let is_run = is_in_a_home(path) && role::has_script_extension(path) && context.is_in_command();
        if !is_run || !is_followed(context) || intent::is_placeholder(path) || written_path::first_hole(path).is_some()
        {
            return None;
        }
        let end_in = |dir: &str| {
            let mut ends = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
            ends.find(|end| self.index.folder.files.contains_key(&join(dir, end)))
        };
        let own = self.skill.dir.as_deref().and_then(end_in).map(|own| runnable(own.to_owned(), context));
        Some((Origin::Checkout, own.or_else(|| Some(join(PLUGIN_ROOT, end_in(self.plugins.first()?)?)))))
    }

    /// A path from the plugin's top to one of its files outside the skill.
    fn in_plugin(&self, from: usize, path: &str, context: &MentionContext) -> Option<(Origin, Option<String>)> {
        let index = self.index;
        let is_used = is_markdown(path) || role::has_script_extension(path);
        if self.is_in_place
            || !is_used
            || path.starts_with('.')
            || !path.contains('/')
            || context.mention.place == Place::Link
        {
            return None;
        }
        let plugin = self.plugins.iter().find(|dir| **dir != index.root && index.is_there(&join(dir, path)))?;
        // A subagent's file is named for people: the harness loads it by itself.
        let is_subagent = || self.subagents.iter().any(|it| inside(plugin, &it.path) == Some(path));
        let is_meant = index.entries[from].whole == self.skill.path
            && self.own(from, context).is_none()
            && is_followed(context)
            && !is_subagent()
            && !self.teaches()
            && !self.about_a_project.get_or_init(|| context.is_about_a_project());
        is_meant.then(|| (Origin::Top, Some(join(PLUGIN_ROOT, path))))
    }

    /// A whole folder that is absent may be made later, and what lies in the skill is reported as its own.
    fn is_missing(&self, plugin: &str, rest: &str, context: &MentionContext) -> bool {
        let written = &context.text[context.mention.span.clone()];
        !may_be_built(rest)
            && (is_markdown(rest) || role::has_script_extension(rest))
            && written_path::first_hole(rest).is_none()
            && !intent::is_placeholder(rest)
            && written_path::anchor(written, self.index.names).0 != Anchor::Skill
            && !self.teaches()
            && is_followed(context)
            && self.index.is_there(&join(plugin, parent(rest)))
    }

    /// The path from the skill's folder, if the mention names something there.
    fn own(&self, from: usize, context: &MentionContext) -> Option<String> {
        let found = self.index.find(parent(self.index.entries[from].path), context.text, context.mention);
        let found = found.filter(|found| found.base != Base::Anywhere)?;
        Some(match found.target {
            Target::File(file) => self.index.entries[file].path.to_owned(),
            _ => context.text[found.span].to_owned(),
        })
    }

    fn main_text(&self) -> &str {
        self.index.folder.text(&self.skill.path).unwrap_or_default()
    }

    fn teaches(&self) -> bool {
        *self.teaches.get_or_init(|| intent::teaches_skills(self.main_text()))
    }

    fn is_defined(&mut self, from: usize, name: &str, text: &str) -> bool {
        let main = self.index.folder.text(&self.skill.path).unwrap_or_default();
        self.defined.len() > MOST_STARTS
            || *self
                .defined
                .entry((from, name.to_owned()))
                .or_insert_with(|| defines(text, name) || defines(main, name))
    }
}

/// Whether the path starts in the home folder of one user, and not of a stand-in for any or of a sandbox.
pub fn is_in_a_home(path: &str) -> bool {
    let path = path.strip_prefix("/mnt/c").unwrap_or(path);
    let user = ["/Users/", "/home/"].iter().find_map(|home| path.strip_prefix(home)?.split('/').next());
    user.is_some_and(|user| !matches!(user, "user" | "username" | "you" | "me" | "claude" | "node" | "linuxbrew"))
}

/// The name in `$A`, `${A}`, `$env:A` or `%A%`. Of the placeholders that a model fills in by itself, only `{baseDir}` is taken for one.
pub fn variable_name(typed: &str) -> Option<&str> {
    let name =
        (typed.starts_with(['$', '%']) || typed == "{baseDir}").then(|| typed.trim_matches(['$', '%', '{', '}']));
    name.map(|name| name.trim_start_matches("env:")).filter(|name| !name.is_empty() && name.chars().all(is_name_letter))
}

/// Whether the text sets the variable or speaks of it, and does not only use it.
fn defines(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let (lead, rest) = (before.trim_end_matches(['$', '%', '{']), after.trim_start_matches(['}', '%']));
        let is_used =
            rest.trim_start_matches('"').starts_with(SEPARATORS) || lead.trim_end_matches('"').ends_with("cd ");
        !before.ends_with(is_name_letter) && !after.starts_with(is_name_letter) && !is_used
    })
}

/// A scan stops at a space, which a user's folder often has. In a command, such a path is in quotes.
fn whole_path(context: &MentionContext) -> Span {
    let (text, span) = (context.text, &context.mention.span);
    let quoted = || {
        let quote = text[span.end..].chars().next().filter(|it| matches!(it, '"' | '\''))?;
        let line = passage::line(text, span).start;
        let open = line + text[line..span.start].rfind(quote)? + 1;
        let start = if text[open..].starts_with(SEPARATORS) { open } else { open + "C:".len() };
        is_in_a_home(&written_path::plain(text.get(start..span.start)?, context.mention.place)).then_some(start)
    };
    quoted().unwrap_or(span.start)..span.end
}

/// A scan starts after a drive's letter.
fn has_drive(context: &MentionContext) -> bool {
    let (before, path) = context.text.split_at(context.mention.span.start);
    path.starts_with(SEPARATORS) && matches!(before.as_bytes(), [.., b'A'..=b'Z', b':'])
}

/// The harness opens such a path itself, and from the working folder.
fn is_run_on_load(context: &MentionContext) -> bool {
    let before = &context.text[..context.mention.span.start];
    let lead = context.code().and_then(|(code, _)| before.trim_end_matches(['"', '\'']).strip_suffix(code));
    before.ends_with('@') || context.language() == Some("!") || lead.is_some_and(|lead| lead.ends_with("!`"))
}

fn is_followed(context: &MentionContext) -> bool {
    !context.is_argument() && context.intent() == Intent::Followed
}

/// A shell looks for a bare name on its `PATH`, and a link must be escaped.
fn runnable(path: String, context: &MentionContext) -> String {
    match context.mention.place {
        Place::Link => written_path::as_link_target(&path, false),
        _ if context.is_in_command() && !path.contains('/') => ["./", &path].concat(),
        _ => path,
    }
}
