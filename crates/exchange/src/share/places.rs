//! The places that may be sent, and what stays even there.

use std::collections::{BTreeSet, HashMap, HashSet};

use skillpeek_checks::Analysis;
use skillpeek_checks::lint::Config;
use skillpeek_harness::Harness;
use skillpeek_harness::ignore::Ignores;
use skillpeek_source::Folder;
use skillpeek_source::dependencies::Dependencies;
use skillpeek_source::paths::{ancestors, extension, file_name, inside, join, parent};

use super::{Reason, Reasons, Surroundings, plugins, private, skills};
use crate::intake::Layout;

const GIT_IGNORE_FILES: [&str; 2] = [".git/info/exclude", ".gitignore"];

/// A skill's folder, a plugin, or the like: something that goes as a whole.
#[derive(Clone, Copy)]
pub struct Place<'p> {
    pub dir: &'p str,
    /// The file that makes it what it is, relative to `dir`. Git ignores the whole place if it ignores that.
    pub main: &'p str,
}

/// Gathers the reasons. Whatever is offered passes the same checks, and one reason to go is enough.
pub struct Sorter<'a> {
    pub folder: &'a Folder,
    reasons: Reasons<'a>,
    layout: Layout<'a>,
    dependencies: Dependencies,
    surroundings: &'a Surroundings,
    /// The folder's and those above it, by their paths from the same top.
    ignore_files: Folder,
}

pub fn reasons<'a>(analysis: &Analysis<'a>, surroundings: &'a Surroundings, added: &BTreeSet<String>) -> Reasons<'a> {
    let folder = analysis.folder;
    let mut sorter = Sorter::new(folder, surroundings);
    sorter.take(Config::FILE, Reason::Config);
    definitions(analysis, &mut sorter);
    plugins::offer(analysis, &mut sorter);
    skills::offer(analysis, surroundings, &mut sorter);
    for path in added {
        let dir = if folder.files.contains_key(path) { parent(path) } else { path };
        let files = folder.under(path).map(|(path, _)| path);
        files.chain([path.as_str()]).for_each(|path| _ = sorter.offer(Place { dir, main: "any" }, path, Reason::Added));
    }
    sorter.finish(analysis, added)
}

/// Whether the whole folder is one skill's own.
pub fn is_one_skill(analysis: &Analysis, reasons: &Reasons) -> bool {
    analysis.skills().iter().any(|skill| skill.dir.as_deref() == Some(""))
        && !reasons.values().any(|reason| *reason == Reason::Unreached)
}

/// The reason to send what a folder of this name holds, in a plugin or in a harness's own folder.
pub fn definition_kind(name: &str) -> Option<Reason> {
    match name {
        "commands" | "command" | "prompts" => Some(Reason::Command),
        "agents" | "agent" => Some(Reason::Subagent),
        _ => None,
    }
}

/// Commands and subagents in any harness's own folder, such as `.claude/commands` or `.gemini/commands`.
fn definitions(analysis: &Analysis, sorter: &mut Sorter) {
    let roots = Harness::REAL.into_iter().flat_map(|harness| harness.profile().project_roots);
    let homes: HashSet<&str> = roots.map(|root| parent(root)).collect();
    let folder = analysis.folder;
    let is_home = |dir: &str| homes.contains(if dir.is_empty() { folder.name.as_str() } else { file_name(dir) });
    for path in folder.files.keys().filter(|path| matches!(extension(path).as_str(), "md" | "toml")) {
        let kind = ancestors(path)
            .find_map(|dir| Some((dir, definition_kind(file_name(dir)).filter(|_| is_home(parent(dir)))?)));
        if let Some((dir, reason)) = kind.filter(|(dir, _)| !sorter.is_foreign(dir)) {
            sorter.offer(Place { dir, main: "any.md" }, path, reason);
        }
    }
}

impl<'a> Sorter<'a> {
    fn new(folder: &'a Folder, surroundings: &'a Surroundings) -> Self {
        let mut ignore_files = surroundings.ignore_files.clone();
        let own = folder.files.iter().filter(|(path, _)| file_name(path) == ".gitignore");
        ignore_files.files.extend(own.map(|(path, file)| (join(&surroundings.path, path), file.clone())));
        let layout = Layout::of(folder.files.keys().map(String::as_str));
        Self {
            folder,
            reasons: Reasons::new(),
            layout,
            dependencies: Dependencies::of(folder),
            surroundings,
            ignore_files,
        }
    }

    pub fn goes(&self, path: &str) -> bool {
        self.reasons.get(path).is_some_and(|reason| reason.goes())
    }

    /// Gives the file this reason, unless it already goes.
    pub fn take(&mut self, path: &str, reason: Reason) {
        if let Some((path, _)) = self.folder.files.get_key_value(path).filter(|_| !self.goes(path)) {
            self.reasons.insert(path, reason);
        }
    }

    /// Lets a file of `place` go for `reason`, unless it is private. Says whether it goes only now.
    pub fn offer(&mut self, place: Place, path: &str, reason: Reason) -> bool {
        if self.goes(path) {
            return false;
        }
        self.take(path, self.objection(place, path).unwrap_or(reason));
        self.goes(path)
    }

    pub fn objection(&self, place: Place, path: &str) -> Option<Reason> {
        if self.is_dependency(place.dir, parent(path)) {
            return Some(Reason::Dependency);
        }
        private::reason(inside(place.dir, path)?, self.folder.files.get(path)?)
            .or_else(|| self.is_ignored(place, path).then_some(Reason::Ignored))
    }

    /// Whether `path` lies in someone else's work or a build's output, where nothing is looked for.
    pub fn is_foreign(&self, path: &str) -> bool {
        self.dependencies.holding(path).is_some()
    }

    /// Whether `dir`, or a folder between it and `from`, can be installed again. What a skill or a plugin has built or
    /// vendored cannot, and it may need that to run.
    pub fn is_dependency(&self, from: &str, dir: &str) -> bool {
        let mut dirs = [dir].into_iter().chain(ancestors(dir)).take_while(|dir| dir.len() > from.len());
        dirs.any(|dir| {
            self.layout.is_dependency(dir) || matches!(file_name(dir), "__pycache__" | "site-packages" | ".venv")
        })
    }

    fn is_ignored(&self, Place { dir, main }: Place, path: &str) -> bool {
        let ignores = Ignores { folder: &self.ignore_files, file_names: &GIT_IGNORE_FILES, top: "", like_pi: false };
        !self.ignore_files.files.is_empty() && {
            let dir = join(&self.surroundings.path, dir);
            ignores.single_out(&dir, &join(&dir, main), &join(&self.surroundings.path, path))
        }
    }

    fn finish(mut self, analysis: &Analysis, added: &BTreeSet<String>) -> Reasons<'a> {
        // Outside every place, the reason only tells the user what they would be adding.
        for (path, file) in &self.folder.files {
            if !self.reasons.contains_key(path.as_str()) {
                let dependency = self.is_dependency("", parent(path)).then_some(Reason::Dependency);
                let settings = || private::is_settings(path).then_some(Reason::Settings);
                let reason = dependency.or_else(|| private::reason(path, file)).or_else(settings);
                self.reasons.extend(reason.map(|reason| (path.as_str(), reason)));
            }
        }
        let top = Place { dir: "", main: "any" };
        let leaks = |&(link, target): &(&str, &str)| {
            // What the user asked for by name, or a harness lists, is meant to be read wherever it is kept.
            let is_meant = added.contains(link)
                || analysis.skill(link).is_some()
                || matches!(self.reasons.get(link), Some(Reason::Command | Reason::Subagent));
            let is_private = || !self.folder.files.contains_key(target) || self.objection(top, target).is_some();
            self.goes(link) && !self.goes(target) && (!is_meant || is_private())
        };
        let leaking: Vec<&str> = self.links().into_iter().filter(leaks).map(|(link, _)| link).collect();
        self.reasons.extend(leaking.into_iter().map(|link| (link, Reason::LinkToStaying)));
        self.reasons
    }

    /// Each link and its target. An archive's links know only their content, so any file with the same will do.
    fn links(&self) -> Vec<(&'a str, &'a str)> {
        if !self.surroundings.links.is_empty() {
            return self.surroundings.links.iter().map(|(link, target)| (link.as_str(), target.as_str())).collect();
        }
        let files = self.folder.under("").filter_map(|(path, file)| Some((path, file.bytes()?, file.symlink)));
        let (links, plain): (Vec<_>, Vec<_>) = files.partition(|(.., is_link)| *is_link);
        if links.is_empty() {
            return Vec::new();
        }
        let (going, staying): (Vec<_>, Vec<_>) = plain.into_iter().partition(|(path, ..)| self.goes(path));
        let targets: HashMap<&[u8], &str> =
            staying.into_iter().chain(going).map(|(path, bytes, _)| (bytes, path)).collect();
        links.into_iter().filter_map(|(link, bytes, _)| Some((link, *targets.get(bytes)?))).collect()
    }
}
