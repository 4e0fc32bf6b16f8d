//! Following hooks, commands and instructions into the files that they name. It errs towards following.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use skillpeek_harness::actions::{Action, Moment};
use skillpeek_harness::{Installation, Skill};
use skillpeek_source::dependencies::may_be_built;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{extension, file_name, is_at_home, join, parent, path_words, resolve};
use skillpeek_source::{File, Folder, PerFile};

use super::deeds::{self, Language};
use super::unit::Unit;
use crate::tree::{Programs, is_script};

/// What an import may leave off.
const ENDINGS: [&str; 7] = ["", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"];
/// Of the folders that one command names.
const MOST_BASES: usize = 8;

pub(super) struct Reached<'a> {
    pub path: &'a str,
    pub file: &'a File,
    pub language: Language,
    /// The index of the action that leads to it, if any does.
    pub action: Option<usize>,
    root: &'a str,
}

impl Reached<'_> {
    pub fn is_program(&self) -> bool {
        self.language.is_program()
    }
}

/// Whether a plugin's file is read even if nothing names it. Its tests are not: no harness runs them, and they are full of
/// samples.
pub(super) fn is_worth_reading(path: &str, file: &File) -> bool {
    let is_test = path.split(['/', '.', '_', '-']).any(|word| matches!(word, "test" | "tests" | "spec"));
    is_script(path, file) && !is_test
}

/// Whether a file that lies where scripts are run from may be one.
fn may_run(path: &str, file: &File) -> bool {
    is_script(path, file) || !file_name(path).contains('.') && file_name(path).contains(char::is_lowercase)
}

/// The path in a word of a command, after the variable that gives its folder. It may hold spaces.
fn after_variable(word: &str) -> &str {
    let folder = word.rfind('/').and_then(|slash| word[..slash].rfind(['$', '%', '}']));
    folder.and_then(|at| word[at..].split_once('/')).map_or(word, |(_, path)| path)
}

/// The words that may be paths, each once, but for those in a program's comments.
pub(super) fn words(file: &File, is_program: bool) -> Arc<Vec<String>> {
    static WORDS: PerFile<Vec<String>, bool> = PerFile(|file, is_program| {
        let (lines, mut seen) = (file.text().unwrap_or_default().lines(), FxHashSet::default());
        lines
            .filter(|line| !(is_program && deeds::is_comment(line)))
            .flat_map(path_words)
            .filter(|it| seen.insert(*it))
            .map(str::to_owned)
            .collect()
    });
    WORDS.with(file, is_program)
}

pub(super) struct Reach<'a> {
    /// Each file once, under the earliest moment that leads to it.
    pub files: Vec<Reached<'a>>,
    /// From here on only [`Unit::spare`] leads to them.
    pub first_spare: usize,
    /// The plugins' other files.
    pub rest: Vec<(&'a str, &'a File)>,
    /// A file, and a path that it leads to where the folder has nothing.
    pub absent: BTreeSet<(&'a str, String)>,
}

struct Follower<'a, 'p> {
    installation: &'a Installation<'a>,
    folder: &'a Folder,
    imports: &'p dyn Fn(&str) -> Vec<String>,
    files: Vec<Reached<'a>>,
    seen: FxHashSet<&'a str>,
    /// What programs name that is no program, with its plugin's folder.
    data: Vec<(&'a str, &'a str)>,
    folders: FxHashSet<String>,
    absent: BTreeSet<(&'a str, String)>,
}

pub(super) fn of<'a>(installation: &'a Installation<'a>, unit: &'a Unit<'a>) -> Reach<'a> {
    let folder = installation.folder;
    let top = Skill { path: String::new(), dir: Some(String::new()), name: String::new(), plugin: None };
    let programs = LazyCell::new(|| Programs::of(folder, &top));
    let imports = &|path: &str| programs.named_by(path).into_iter().map(str::to_owned).collect();
    let (files, seen, data, folders) = Default::default();
    let mut follower =
        Follower { installation, folder, imports, files, seen, data, folders, absent: unit.actions.absent.clone() };
    let mut actions = Vec::from_iter(unit.actions.all.iter().map(|(action, _)| action).enumerate());
    actions.order_by(|(_, action)| action.moment);
    for (index, action) in actions {
        let first = follower.files.len();
        follower.start(action, index);
        follower.follow_from(first);
    }
    let first = follower.files.len();
    for (path, root) in unit.texts.iter().copied().chain(std::mem::take(&mut follower.data)) {
        follower.add(path, root, None, false);
    }
    follower.follow_from(first);
    let first_spare = follower.files.len();
    unit.spare.iter().for_each(|(path, root)| follower.add(path, root, None, false));
    follower.follow_from(first_spare);

    let is_own = |path: &str| unit.plugin_of(path).is_some_and(|dir| unit.plugins.contains(dir));
    let is_left = |path: &str| {
        let is_others = || installation.skill_holding(path).is_some();
        !follower.seen.contains(path) && !unit.actions.opened.contains(path) && is_own(path) && !is_others()
    };
    let rest = folder.owned_by("").filter(|(path, _)| !unit.plugins.is_empty() && is_left(path)).collect();
    Reach { files: follower.files, first_spare, rest, absent: follower.absent }
}

impl<'a> Follower<'a, '_> {
    fn add(&mut self, path: &str, root: &'a str, action: Option<usize>, is_run: bool) {
        if let Some((path, file)) = self.folder.files.get_key_value(path).filter(|(path, _)| self.seen.insert(path)) {
            self.files.push(Reached { path, file, language: Language::of(path, file, is_run), action, root });
        }
    }

    /// Takes a file that something names. Only a program belongs to the moment of what names it.
    fn take(&mut self, path: &'a str, root: &'a str, action: Option<usize>, is_run: bool) {
        let file = &self.folder.files[path];
        let is_compiled =
            file.executable && file.text().is_none() || matches!(&*extension(path), "exe" | "wasm" | "node" | "jar");
        if is_run || is_script(path, file) || is_compiled || action.is_none() {
            self.add(path, root, action, is_run);
        } else {
            self.data.push((path, root));
        }
    }

    fn find(&self, word: &str, bases: &[&str]) -> Option<&'a str> {
        let endings = if word.starts_with("./") || word.starts_with("../") { &ENDINGS[..] } else { &ENDINGS[..1] };
        let paths = bases.iter().map(|base| resolve(base, word)).filter(|path| !is_at_home(path));
        paths.into_iter().find_map(|path| {
            let get = |path: &str| self.folder.files.get_key_value(path).map(|(path, _)| path.as_str());
            let typed = || get(&format!("{}.ts", path.strip_suffix(".js")?));
            endings.iter().find_map(|ending| get(&format!("{path}{ending}"))).or_else(typed)
        })
    }

    /// Takes what the file at `from` starts by `word`. Of a name that is made up as it runs, that is all which it may mean.
    fn run(&mut self, word: &str, from: &'a str, bases: &[&str], root: &'a str, action: Option<usize>) {
        let path = after_variable(word);
        let found = self.find(path, bases).or_else(|| self.find(path_words(word).last()?, bases));
        if let Some(found) = found {
            return self.take(found, root, action, true);
        }
        let is_elsewhere = path.starts_with(['/', '~']) || word.contains("HOME") || word.contains("://");
        if !word.contains('/') || word.contains(['=', '<', '>']) || is_elsewhere {
            return;
        }
        let (name, folder) = (file_name(path), self.folder);
        let has_files = |dir: &Cow<str>| folder.under(dir).next().is_some();
        let is_open = name.contains(['$', '*', '%']);
        let place = if is_open { parent(path) } else { path };
        match bases.iter().map(|base| resolve(base, place)).find(has_files) {
            Some(dir) if self.folders.insert(join(&dir, "*")) => {
                let own = folder.under(&dir).filter(|(path, file)| parent(path) == dir && may_run(path, file));
                own.for_each(|(path, _)| self.add(path, root, action, true));
            }
            Some(_) => {}
            None => {
                _ = self
                    .absent
                    .insert((from, resolve(if path.starts_with("..") { bases[0] } else { root }, path).into()))
            }
        }
    }

    /// Each file or folder that a command names is a place from which the next of its words may be meant.
    fn start(&mut self, action: &'a Action, index: usize) {
        let (root, own) = (&*action.root, Some(index));
        action.loads.iter().for_each(|path| self.add(path, root, own, true));
        let line = match action.text.split_once('(') {
            _ if action.is_command => &action.text,
            Some((_, rule)) if action.moment == Moment::Unasked => rule,
            _ if action.text.contains('/') && action.loads.is_empty() => &action.text,
            _ => return,
        };
        // Gemini CLI writes a path's slashes so.
        let line = &line.replace("${/}", "/").replace("${pathSeparator}", "/");
        let started = deeds::in_text(line, Language::Shell).runs;
        let runs = FxHashSet::from_iter(started.iter().flat_map(|word| path_words(word).last().or(Some(word))));
        let mut bases = vec![root.to_owned(), parent(&action.path).to_owned()];
        let (mut folders, mut names_file, runs_module) = (Vec::new(), false, line.contains(" -m "));
        for piece in action.cwd.split_whitespace().chain(line.split_whitespace()) {
            let bare = Some(piece.trim_matches(['"', '\''])).filter(|word| !word.contains(['/', '.', '$']));
            for word in path_words(piece).chain(bare) {
                let known = Vec::from_iter(bases.iter().rev().map(String::as_str));
                let module = word.replace('.', "/");
                let as_module =
                    || [".py", "/__main__.py"].iter().find_map(|end| self.find(&format!("{module}{end}"), &known));
                let package = || match word {
                    "npm" | "pnpm" | "yarn" | "bun" => self.find("package.json", &known),
                    "make" => self.find("Makefile", &known),
                    _ => None,
                };
                let base = if let Some(path) = self.find(word, &known).or_else(|| runs_module.then(as_module)?) {
                    names_file = true;
                    self.take(path, root, own, runs.contains(word));
                    parent(path).to_owned()
                } else if let Some(path) = package() {
                    self.add(path, root, own, word == "make");
                    continue;
                } else {
                    let dir = resolve(root, word).into_owned();
                    if dir == root || self.folder.under(&dir).next().is_none() {
                        continue;
                    }
                    folders.extend((bare.is_none() && action.is_command).then(|| dir.clone()));
                    dir
                };
                bases.extend((bases.len() < MOST_BASES).then_some(base));
            }
        }
        let known = Vec::from_iter(bases.iter().map(String::as_str));
        for word in started.iter().filter(|_| action.is_command) {
            self.run(word, &action.path, &known, root, own);
        }
        // Which of its scripts a tool such as `uv` or a loop runs cannot be told.
        for dir in folders.into_iter().filter(|_| !names_file) {
            if self.folders.insert(dir.clone()) {
                let scripts = self.folder.under(&dir).filter(|(path, file)| may_run(path, file));
                scripts.for_each(|(path, _)| self.add(path, root, own, true));
            }
        }
    }

    fn follow_from(&mut self, mut next: usize) {
        while let Some(reached @ &Reached { path, file, language, action, root }) = self.files.get(next) {
            let is_program = reached.is_program();
            next += 1;
            if !is_program && language != Language::Prose && (action.is_none() || file_name(path) != "package.json") {
                continue;
            }
            let skill = self.installation.skill_holding(path);
            let bases = [parent(path), skill.and_then(|skill| skill.dir.as_deref()).unwrap_or(root), root];
            if action.is_some() {
                for word in &deeds::in_file(file, language).runs {
                    self.run(word, path, &bases, root, action);
                }
            }
            let mut named = Vec::new();
            for word in words(file, is_program).iter() {
                // A bare name is more likely the user's file than the plugin's.
                match self.find(word, &bases[..if word.contains('/') { 3 } else { 1 }]) {
                    Some(found) => named.push(found),
                    None if action.is_some()
                        && ["./", "../"].iter().any(|it| word.starts_with(it))
                        && may_be_built(word) =>
                    {
                        self.absent.insert((path, resolve(bases[0], word).into()));
                    }
                    None => {}
                }
            }
            let imported = if is_program { (self.imports)(path) } else { Vec::new() };
            named.extend(imported.iter().filter_map(|path| self.find(path, &[""])));
            for found in named {
                let is_others =
                    is_markdown(found) && self.installation.skill_holding(found).is_some_and(|it| Some(it) != skill);
                if !is_others {
                    self.take(found, root, action, false);
                }
            }
        }
    }
}
