//! One skill's files, and which of them a mention names.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skillpeek_harness::Skill;
use skillpeek_harness::left_behind::LeftBehind;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{self, ancestors, file_name, inside, join, parent};
use skillpeek_source::{File, Folder};

use super::mention::{Form, Mention, Place, Prefilter};
use super::path_scan::start_of_path;
use super::written_path::{self, Anchor, SEPARATORS};
use super::{role, script, verbs};

/// A name shared by more files than this names none of them.
const MOST_NAMESAKES: usize = 32;
/// How much glob matching a skill gets for each of its files, so that many globs over many files stay linear.
const GLOB_STEPS: usize = 1_000;
const JS_ENDINGS: &[&str] = &[".js", ".ts", ".mjs", ".cjs", ".tsx", ".jsx", ".json", "/index.js", "/index.ts"];

pub(super) struct Entry<'a> {
    pub whole: &'a str,
    /// Relative to the skill.
    pub path: &'a str,
    pub file: &'a File,
}

pub(super) struct Index<'a> {
    pub folder: &'a Folder,
    pub root: &'a str,
    /// The folder's name, and the name that it is installed as.
    pub names: [&'a str; 2],
    /// In order of path.
    pub entries: Vec<Entry<'a>>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
    by_stem: FxHashMap<&'a str, Vec<usize>>,
    /// Files with a space or the like in their path, by the name that a scan sees at the end of it.
    by_last_word: FxHashMap<&'a str, Vec<usize>>,
    /// One folder's path for each folder name.
    folders: FxHashMap<&'a str, &'a str>,
    glob_steps: Cell<usize>,
    pub prefilter: Prefilter,
    left_behind: Arc<LeftBehind>,
    /// Whatever [`Index::is_there`] has found.
    pub relied_on: RefCell<Vec<String>>,
}

/// What a mention names.
pub(super) struct Found {
    pub target: Target,
    pub base: Base,
    /// The characters that lead from `base` to the target.
    pub span: Span,
}

pub(super) enum Target {
    File(usize),
    /// Its path relative to the skill.
    Folder(String),
    /// A pattern relative to the skill, with the files that fit it.
    Glob(String, Vec<usize>),
    /// Files that share the name.
    Several(Vec<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    /// The folder of the file that holds the mention.
    Here,
    Root,
    /// Only the end of the path is given.
    Anywhere,
}

impl<'a> Index<'a> {
    pub fn of(folder: &'a Folder, skill: &'a Skill) -> Self {
        let root = skill.dir.as_deref().unwrap_or(parent(&skill.path));
        let entry = |(whole, file): (&'a str, _)| Entry { whole, path: inside(root, whole).unwrap_or(whole), file };
        let entries: Vec<Entry> = match skill.dir {
            Some(_) => folder.owned_by(root).map(entry).collect(),
            None => folder.files.get(&skill.path).map(|file| entry((&skill.path, file))).into_iter().collect(),
        };
        let [mut by_name, mut by_stem, mut by_last_word] = [(); 3].map(|()| FxHashMap::<_, Vec<usize>>::default());
        let mut folders = FxHashMap::default();
        for (at, &Entry { path, .. }) in entries.iter().enumerate() {
            by_name.entry(file_name(path)).or_default().push(at);
            by_stem.entry(role::stem(path)).or_default().push(at);
            let seen_from = path.rfind('.').map_or(0, |dot| start_of_path(path, 0, dot));
            if seen_from > 0 {
                by_last_word.entry(file_name(&path[seen_from..])).or_default().push(at);
            }
            for dir in ancestors(path).filter(|dir| !dir.is_empty()) {
                let shortest: &mut &str = folders.entry(file_name(dir)).or_insert(dir);
                *shortest = if dir.len() < shortest.len() { dir } else { shortest };
            }
        }
        let names = [if root.is_empty() { &folder.name } else { file_name(root) }, &skill.name];
        let parts = [&by_name, &by_stem, &by_last_word].into_iter().flat_map(|map| map.keys()).chain(folders.keys());
        let prefilter =
            Prefilter::new(parts.chain(&names).chain(role::SKILL_FOLDERS).chain(role::SHARED_FOLDERS).copied());
        let glob_steps = Cell::new(GLOB_STEPS * entries.len());
        let (left_behind, relied_on) = (LeftBehind::of(folder), RefCell::default());
        Self {
            folder,
            root,
            names,
            entries,
            by_name,
            by_stem,
            by_last_word,
            folders,
            glob_steps,
            prefilter,
            left_behind,
            relied_on,
        }
    }

    /// Whether there is a file or a folder at this whole path, or was one where the folder was shared from.
    pub fn is_there(&self, path: &str) -> bool {
        let is_there = written_path::exists(self.folder, path) || self.left_behind.names.contains(path);
        self.relied_on.borrow_mut().extend(is_there.then(|| path.to_owned()));
        is_there
    }

    /// Importing a module runs the `__init__.py` of each package round it.
    pub fn with_packages(&self, module: usize) -> Vec<usize> {
        let packages = ancestors(self.entries[module].path).filter(|dir| !dir.is_empty());
        let mut files: Vec<usize> = packages.filter_map(|dir| self.file(&join(dir, "__init__.py"))).collect();
        files.push(module);
        files.reverse();
        files
    }

    pub fn file(&self, path: &str) -> Option<usize> {
        self.entries.binary_search_by(|entry| entry.path.cmp(path)).ok()
    }

    fn starting_with(&self, prefix: &str) -> Range<usize> {
        let start = self.entries.partition_point(|entry| entry.path < prefix);
        start..start + self.entries[start..].partition_point(|entry| entry.path.starts_with(prefix))
    }

    pub fn under(&self, dir: &str) -> Range<usize> {
        if dir.is_empty() { 0..self.entries.len() } else { self.starting_with(&[dir, "/"].concat()) }
    }

    pub fn named(&self, name: &str) -> &[usize] {
        few(self.by_name.get(name))
    }

    pub fn with_stem(&self, stem: &str) -> &[usize] {
        few(self.by_stem.get(stem))
    }

    /// `text` is that of the file in `dir` that holds the mention.
    pub fn find(&self, dir: &str, text: &str, mention: &Mention) -> Option<Found> {
        let (span, written) = (mention.span.clone(), &text[mention.span.clone()]);
        let (target, base) = match mention.form {
            Form::Path => {
                return self.spaced(dir, text, mention).or_else(|| self.by_path(dir, text, span, mention.place));
            }
            Form::Variable => return None,
            Form::Word => self.by_word(dir, written, mention.place)?,
            Form::Joined => {
                let path = script::joined_parts(written).collect::<Vec<_>>().join("/");
                self.relative(dir, &path).or_else(|| self.by_ending(dir, path.trim_start_matches(['.', '/'])))?
            }
            Form::Module => self.by_module(dir, written)?,
            Form::Member(package) => {
                let package = &text[script::module_at(text, package as usize)];
                self.by_module(dir, &[package, if package.ends_with('.') { "" } else { "." }, written].concat())?
            }
        };
        Some(Found { target, base, span })
    }

    /// A scan stops at a space, so this looks back from where it stopped for the rest of a known path.
    fn spaced(&self, dir: &str, text: &str, mention: &Mention) -> Option<Found> {
        if self.by_last_word.is_empty() || mention.place == Place::Link {
            return None;
        }
        let (end, word) = (mention.span.end, file_name(&text[mention.span.clone()]));
        let paths = few(self.by_last_word.get(word)).iter().map(|&at| self.entries[at].path);
        let known = paths.flat_map(|path| [path, file_name(path)]).filter(|path| text[..end].ends_with(path));
        let start =
            start_of_path(text, text.floor_char_boundary(end.saturating_sub(400)), end - known.map(str::len).max()?);
        self.by_path(dir, text, start..end, mention.place)
    }

    fn by_path(&self, dir: &str, text: &str, span: Span, place: Place) -> Option<Found> {
        let written = &text[span.clone()];
        let (anchor, skipped) = written_path::anchor(written, self.names);
        let rest = written_path::plain(&written[skipped..], place);
        let found = |(target, base), skipped| Found { target, base, span: span.start + skipped..span.end };
        let is_everyday = place != Place::Link && place != Place::Script && role::is_everyday_name(written);
        let exact = match anchor {
            Anchor::Skill => return Some(found((self.at(paths::resolve("", &rest))?, Base::Root), skipped)),
            _ if is_everyday && !verbs::says_read(text, span.start) => return None,
            // `/docs` is a route and `$OUT/assets` an output, unless a script works the start out.
            Anchor::Unknown if place != Place::Script && !file_name(&rest).contains('.') => return None,
            _ => self.relative(dir, &rest),
        };
        if let Some(exact) = exact.or_else(|| self.by_specifier(dir, &rest, place)) {
            return Some(found(exact, skipped));
        }
        if let Some(found) = self.by_start(text, span.clone(), place) {
            return Some(found);
        }
        let is_loose =
            place == Place::Script || (place != Place::Link && anchor == Anchor::None && !paths::climbs_out(&rest));
        let ending = if place == Place::Script { rest.trim_start_matches("../") } else { &rest };
        Some(found(self.by_ending(dir, ending.trim_start_matches("./")).filter(|_| is_loose && !is_everyday)?, skipped))
    }

    /// `*.md` and `<dir>/<file>` are about anyone's files. A pattern must give a folder or a name of ours.
    fn is_too_wide(&self, path: &str) -> bool {
        let (path, name) = (path.trim_start_matches(['.', '/']), file_name(path));
        let gives_name = !path.starts_with('*') && name != "SKILL.md" && !self.named(name).is_empty();
        written_path::first_hole(path).is_some_and(|hole| hole < 3 && !path[..hole].contains('/') && !gives_name)
    }

    fn relative(&self, dir: &str, path: &str) -> Option<(Target, Base)> {
        if self.is_too_wide(path) {
            return None;
        }
        let here = self.at(self.within(dir, path)).map(|target| (target, Base::Here));
        here.or_else(|| Some((self.at(self.within("", path)).filter(|_| !dir.is_empty())?, Base::Root)))
    }

    /// `path` taken from `dir`. It may climb out of the skill and come back in by the folder's name.
    pub fn within<'p>(&self, dir: &str, path: &'p str) -> Cow<'p, str> {
        let path = paths::resolve(dir, path);
        let back = path
            .strip_prefix("../")
            .and_then(|rest| rest.split_once('/'))
            .filter(|(name, _)| self.names.contains(name));
        back.map(|(_, rest)| rest.to_owned()).map_or(path, Cow::Owned)
    }

    fn at(&self, path: Cow<str>) -> Option<Target> {
        if let Some(file) = self.file(&path) {
            return Some(Target::File(file));
        }
        let Some(hole) = written_path::first_hole(&path) else {
            return (!path.is_empty() && !self.under(&path).is_empty()).then(|| Target::Folder(path.into_owned()));
        };
        let mut steps = self.glob_steps.get();
        // A pattern without an extension may stand for folders.
        let extension = path.rfind('.').map(|dot| &path[dot..]).filter(|_| role::has_file_extension(&path));
        let below = extension.is_none().then(|| [&path, "/**"].concat());
        let mut files = Vec::new();
        for at in self.starting_with(&path[..hole]) {
            if steps == 0 {
                break;
            }
            steps -= 1;
            let file = self.entries[at].path;
            let mut patterns = [&*path].into_iter().chain(below.as_deref());
            if file.ends_with(extension.unwrap_or_default())
                && patterns.any(|pattern| written_path::fits(pattern, file, &mut steps))
            {
                files.push(at);
            }
        }
        self.glob_steps.set(steps);
        (!files.is_empty()).then(|| Target::Glob(path.into_owned(), files))
    }

    /// JavaScript's `./util`, and TypeScript's `./util.js` for `util.ts`.
    fn by_specifier(&self, dir: &str, path: &str, place: Place) -> Option<(Target, Base)> {
        if !matches!(place, Place::Script | Place::CodeBlock | Place::Data) || !path.starts_with('.') {
            return None;
        }
        let bare = paths::resolve(dir, path.strip_suffix(".js").unwrap_or(path));
        let file = JS_ENDINGS.iter().find_map(|ending| self.file(&[&bare, *ending].concat()))?;
        Some((Target::File(file), Base::Here))
    }

    /// One of our paths after a start that we cannot check: `/mnt/user/tides/notes.md`, `path/to/scripts/plot.py`.
    fn by_start(&self, text: &str, span: Span, place: Place) -> Option<Found> {
        let written = &text[span.clone()];
        let is_elsewhere = || written.starts_with("..") || self.is_there(written);
        written.match_indices(SEPARATORS).find_map(|(at, _)| {
            let (start, rest) = (&written[..at], written_path::plain(&written[at + 1..], place));
            let last = start.rsplit(SEPARATORS).next().unwrap_or(start);
            let target = if self.names.contains(&last) && !last.is_empty() {
                self.at(paths::resolve("", &rest))?
            } else {
                let is_vague = written_path::first_hole(last).is_some() || start.contains("path/to") || last == "...";
                let is_ours = is_vague || (place != Place::Link && rest.contains('/'));
                Target::File(self.file(&rest).filter(|_| is_ours && !role::is_everyday_name(&rest) && !is_elsewhere())?)
            };
            Some(Found { target, base: Base::Root, span: span.start + at + 1..span.end })
        })
    }

    /// A name without its folder, or with only the last of its folders.
    fn by_ending(&self, dir: &str, ending: &str) -> Option<(Target, Base)> {
        let ends = |path: &str, ending: &str| {
            path.strip_suffix(ending).is_some_and(|start| start.is_empty() || start.ends_with('/'))
        };
        let mut files: Vec<usize> = self.named(file_name(ending)).to_vec();
        files.retain(|&at| ends(self.entries[at].path, ending));
        if files.iter().any(|&at| inside(dir, self.entries[at].path).is_some()) {
            files.retain(|&at| inside(dir, self.entries[at].path).is_some());
        }
        let target = match files[..] {
            [] => {
                let ending = ending.trim_end_matches('/');
                Target::Folder((*self.folders.get(file_name(ending)).filter(|path| ends(path, ending))?).to_owned())
            }
            [file] => Target::File(file),
            _ => Target::Several(files),
        };
        Some((target, Base::Anywhere))
    }

    fn by_word(&self, dir: &str, word: &str, place: Place) -> Option<(Target, Base)> {
        if self.names.contains(&word) && place != Place::Script || role::is_everyday_name(word) {
            return None;
        }
        if self.by_name.contains_key(word) || self.folders.contains_key(word) {
            // In prose, `table` is more likely a parameter than some deep folder of that name.
            let may_be_deep = place == Place::Script || self.by_name.contains_key(word);
            return self.relative(dir, word).or_else(|| self.by_ending(dir, word).filter(|_| may_be_deep));
        }
        // A list of rules or tools often leaves the extension off. One plain word would match by chance.
        match self.with_stem(word) {
            [file] if word.contains(['-', '_']) => Some((Target::File(*file), Base::Anywhere)),
            _ => None,
        }
    }

    /// Python looks beside the script and in the working folder, and scripts often add folders of their own.
    fn by_module(&self, dir: &str, module: &str) -> Option<(Target, Base)> {
        let name = module.trim_start_matches('.');
        let last = name.rsplit('.').next().unwrap_or(name);
        if !self.by_stem.contains_key(last) && !self.folders.contains_key(last) {
            return None;
        }
        let dots = module.len() - name.len();
        let path = join(&"../".repeat(dots.saturating_sub(1)), &name.replace('.', "/"));
        let files = [".py", "/__main__.py", "/__init__.py"].map(|ending| [&path, ending].concat());
        let exact = files.iter().find_map(|file| self.relative(dir, file));
        exact.or_else(|| files.iter().filter(|_| dots == 0).find_map(|file| self.by_ending(dir, file)))
    }
}

fn few(files: Option<&Vec<usize>>) -> &[usize] {
    files.map(Vec::as_slice).filter(|files| files.len() <= MOST_NAMESAKES).unwrap_or_default()
}
