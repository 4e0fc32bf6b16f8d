//! Opening the files that a harness's table names.

use std::collections::BTreeSet;
use std::sync::Arc;

use skillpeek_source::config::{self, Malformed, Node, Syntax};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{extension, inside, join, parent, resolve};
use skillpeek_source::{File, Folder};

use super::{Action, ActionKind, Files, Form, Holds, Keys, Moment, yaml};
use crate::ignore::matches_glob;

/// The decisions of a rule that allow nothing.
const ASKS: [&str; 2] = ["\"prompt\"", "\"forbidden\""];

/// It is more lenient than any harness: what one version refuses, the next may run.
pub struct ActionReader<'a> {
    folder: &'a Folder,
    root: &'a str,
    /// What the folder's top is called in the project, if it is one such as `.claude`.
    base: &'a str,
    /// The file being read.
    pub(super) path: &'a str,
    pub actions: Vec<Action>,
    /// The settings files that were opened, or would be if their bytes were here.
    pub opened: BTreeSet<&'a str>,
    pub instructions: Vec<&'a str>,
    pub malformed: Vec<(&'a str, Span)>,
    pub absent: Vec<(&'a str, String)>,
    /// A file that a manifest names may not name another.
    is_named: bool,
}

impl<'a> ActionReader<'a> {
    pub fn new(folder: &'a Folder, root: &'a str, base: &'a str) -> Self {
        let (actions, opened, instructions, malformed, absent) = Default::default();
        Self { folder, root, base, path: "", actions, opened, instructions, malformed, absent, is_named: false }
    }

    pub fn files(&mut self, files: Files) {
        for &(patterns, holds) in files {
            for pattern in patterns.split_whitespace().filter_map(|pattern| inside(self.base, pattern)) {
                for path in self.matching(self.root, pattern) {
                    self.file(path, holds);
                }
            }
        }
    }

    /// The files below `dir` that `pattern` is the path of, or matches.
    fn matching(&self, dir: &str, pattern: &str) -> Vec<&'a str> {
        let Some(star) = pattern.find('*') else {
            let found = self.folder.files.get_key_value(&*resolve(dir, pattern));
            return Vec::from_iter(found.map(|(path, _)| path.as_str()));
        };
        let fixed = parent(&pattern[..star]);
        let (top, rest) = (resolve(dir, fixed), inside(fixed, pattern).unwrap_or(pattern));
        let paths = self.folder.under(&top).map(|(path, _)| path);
        paths.filter(|path| inside(&top, path).is_some_and(|own| matches_glob(rest, own))).collect()
    }

    pub fn file(&mut self, path: &'a str, holds: Holds) {
        let (outer, file) = (std::mem::replace(&mut self.path, path), &self.folder.files[path]);
        let text = file.text().unwrap_or_default();
        match holds {
            Holds::Config(keys) if is_markdown(path) => {
                let first = self.actions.len();
                self.instructions.push(path);
                self.keys(&yaml::frontmatter(file), keys);
                // What frontmatter declares waits for its file to load.
                self.actions[first..].iter_mut().for_each(|action| action.moment = action.moment.max(Moment::Load));
            }
            Holds::Config(keys) => match &*self.open(path) {
                Ok(root) => self.keys(root, keys),
                Err(Malformed { span, .. }) if !text.trim().is_empty() => self.malformed.push((path, span.clone())),
                Err(_) => {}
            },
            Holds::Program(kind, purpose) => {
                let action = self.add(kind, 0..0, inside(self.root, path).unwrap_or(path));
                (action.purpose, action.loads) = (Some(purpose), vec![path.into()]);
            }
            Holds::Instructions => self.instructions.push(path),
            Holds::Template(open, close) => {
                self.instructions.push(path);
                self.template(text, 0..text.len(), open, close);
            }
            Holds::Rules(sign) => {
                self.opened.insert(path);
                let mut start = 0;
                for rule in text.split_inclusive(')') {
                    if let Some(own) =
                        rule.find(sign).map(|at| &rule[at..]).filter(|own| !ASKS.iter().any(|it| own.contains(it)))
                    {
                        self.add(ActionKind::Tool, start + rule.len() - own.len()..start + rule.len(), own);
                    }
                    start += rule.len();
                }
            }
        }
        self.path = outer;
    }

    pub fn open(&mut self, path: &'a str) -> Arc<Result<Node, Malformed>> {
        self.opened.insert(path);
        config::read(&self.folder.files[path], if extension(path) == "toml" { Syntax::Toml } else { Syntax::Jsonc })
    }

    /// A part of the file at `path`, such as a marketplace's entry.
    pub fn part(&mut self, path: &'a str, node: &Node, keys: Keys) {
        self.path = path;
        self.keys(node, keys);
    }

    fn keys(&mut self, root: &Node, keys: Keys) {
        for &(names, form) in keys {
            names.split(' ').for_each(|name| self.descend(root, name, "", form));
        }
    }

    /// Of equal keys each is read, since harnesses differ in which they take.
    fn descend(&mut self, node: &Node, keys: &str, name: &str, form: Form) {
        if keys.is_empty() {
            return self.form(node, name, form);
        }
        let (key, rest) = keys.split_once('.').unwrap_or((keys, ""));
        for member in node.members().iter().filter(|member| key == "*" || member.key == key) {
            let name = if name.is_empty() { member.key.clone() } else { format!("{name}.{}", member.key) };
            self.descend(&member.node, rest, &name, form);
        }
    }

    /// Reads the file that `written` names. False if there is none.
    pub(super) fn named(&mut self, written: &str, holds: Holds) -> bool {
        let found = self.matching(self.root, without_variable(written));
        if found.is_empty() && !self.is_named && extension(written) == "json" && !written.contains("://") {
            self.absent.push((self.path, resolve(self.root, without_variable(written)).into()));
        }
        let found = found.into_iter().find(|path| !self.is_named && extension(path).starts_with("json"));
        if let Some(path) = found.filter(|path| !self.opened.contains(path)) {
            self.is_named = true;
            self.file(path, holds);
            self.is_named = false;
        }
        found.is_some()
    }

    /// The code at `written`, which may be a folder or a pattern, and be given from the root or from the file.
    pub(super) fn modules(&self, written: &str) -> Vec<String> {
        let written = without_variable(written.trim_start_matches("file://"));
        let at = |dir: &str| {
            let is_code =
                |path: &&str| matches!(&*extension(path), "js" | "mjs" | "cjs" | "jsx" | "ts" | "mts" | "tsx");
            let mut found = self.matching(dir, written);
            for pattern in ["*", "*/index.*"].into_iter().filter(|_| !written.contains('*')) {
                found.extend(self.matching(dir, &join(written, pattern)).into_iter().filter(is_code));
            }
            Some(found).filter(|found| !found.is_empty())
        };
        at(parent(self.path)).or_else(|| at(self.root)).into_iter().flatten().map(str::to_owned).collect()
    }

    pub(super) fn written(&self, span: &Span) -> &'a str {
        self.folder
            .files
            .get(self.path)
            .and_then(File::text)
            .and_then(|text| text.get(span.clone()))
            .unwrap_or_default()
    }

    pub(super) fn add(&mut self, kind: ActionKind, span: Span, text: impl Into<String>) -> &mut Action {
        self.actions.push(Action::new(kind, self.path, span, text.into(), self.root));
        let last = self.actions.len() - 1;
        &mut self.actions[last]
    }
}

impl Action {
    pub fn new(kind: ActionKind, path: &str, span: Span, text: String, root: &str) -> Self {
        let moment = match kind {
            ActionKind::Command => Moment::Load,
            ActionKind::Tool | ActionKind::PermissionMode => Moment::Unasked,
            _ => Moment::Session,
        };
        let (name, matcher, cwd, loads) = Default::default();
        let (path, root, is_command) = (path.into(), root.into(), kind == ActionKind::Command);
        Self { kind, moment, path, span, text, is_command, name, matcher, purpose: None, root, cwd, loads }
    }
}

/// A variable that starts a path in a manifest stands for the plugin's folder.
fn without_variable(path: &str) -> &str {
    path.strip_prefix('$').and_then(|rest| rest.split_once('/')).map_or(path, |(_, rest)| rest)
}
