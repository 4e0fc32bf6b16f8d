//! Which files are a skill's: all in its folder if that is evidently its own, and otherwise what it reaches.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use skillpeek_checks::Analysis;
use skillpeek_checks::routing::TESTS_FILE;
use skillpeek_checks::tree::{Naming, is_script};
use skillpeek_harness::{Harness, Placement, Skill, known_files};
use skillpeek_source::dependencies::MANIFESTS;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{ancestors, extension, file_name, inside, parent};

use super::sorter::{Bundle, Sorter};
use super::{Reason, private};

/// Where a skill keeps its resources.
const RESOURCE_FOLDERS: [&str; 9] =
    ["references", "reference", "scripts", "assets", "templates", "examples", "resources", "agents", "evals"];
/// What a skill's repository keeps beside them, in lower case and without an extension.
const PAPERWORK: [&str; 6] = ["license", "licence", "copying", "notice", "readme", "changelog"];
const TOOLING: [&str; 5] = [".gitignore", "requirements.txt", "package.json", "package-lock.json", "pyproject.toml"];
const REPOSITORY_ENDINGS: [&str; 5] = ["", "-main", "-master", "-skill", "-skill-main"];
/// Code that is compiled or bundled, and so is no script.
const SOURCE_EXTENSIONS: [&str; 12] = ["c", "cc", "cpp", "h", "cs", "java", "kt", "rs", "scala", "dart", "jsx", "tsx"];

pub fn offer(analysis: &Analysis, sorter: &mut Sorter) {
    // A harness may take Markdown files for skills that do not look meant as such.
    let is_taken = |path: &&String| Harness::REAL.iter().any(|&it| analysis.catalog(it).verdicts.contains_key(*path));
    let unmeant = analysis.contents.other_markdown.iter().map(|(other, _)| &other.path).filter(is_taken);
    for path in unmeant.chain(analysis.skills_by_every_path().iter().map(|skill| &skill.path)) {
        if !sorter.is_dependency("", path) {
            sorter.take(path, Reason::Skill);
        }
    }

    let going = analysis.skills_by_every_path().iter().filter(|skill| sorter.goes(&skill.path));
    let mut homes = Vec::from_iter(going.filter_map(|skill| Home::of(analysis, skill)));
    // What an inner skill takes is then no stranger to the one round it.
    homes.sort_by_key(|home| Reverse(home.bundle.dir.len()));
    let mut named_in: HashMap<&str, usize> = HashMap::new();
    for home in homes.iter().filter(|home| home.is_named && !home.bundle.dir.is_empty()) {
        *named_in.entry(parent(home.bundle.dir)).or_default() += 1;
    }
    for home in &homes {
        let dir = home.bundle.dir;
        let is_in_row = !dir.is_empty() && named_in.get(parent(dir)).is_some_and(|count| *count > 1);
        home.offer(sorter, is_in_row);
    }
}

/// The folder that holds a skill's main file, and maybe much else.
struct Home<'a> {
    analysis: &'a Analysis<'a>,
    skill: &'a Skill,
    bundle: Bundle<'a>,
    /// It is called what the skill is, or as a download of its repository would be.
    is_named: bool,
}

impl<'a> Home<'a> {
    fn of(analysis: &'a Analysis<'a>, skill: &'a Skill) -> Option<Self> {
        let bundle = Bundle { dir: skill.dir.as_deref()?, main: file_name(&skill.path) };
        let frontmatter = Frontmatter::of(&analysis.folder.files[&skill.path]);
        let name = frontmatter.text("name").unwrap_or_default().trim();
        let spellings = [name.to_owned(), name.to_lowercase().replace([' ', '_'], "-")];
        let mut endings =
            spellings.iter().filter_map(|name| analysis.folder.name_of(bundle.dir).strip_prefix(name.as_str()));
        let is_named = !name.is_empty() && endings.any(|ending| REPOSITORY_ENDINGS.contains(&ending));
        Some(Self { analysis, skill, bundle, is_named })
    }

    /// `is_in_row` says that other skills lie beside it, which makes a skills directory whatever that is called.
    fn offer(&self, sorter: &mut Sorter, is_in_row: bool) {
        // In a row, a `package.json` is the skill's.
        let marks = |name: &str| if is_in_row { name == "src" } else { marks_project(name) };
        let is_own =
            self.is_installed(sorter) || (self.is_named && !self.has_any(marks) && !self.is_mostly_code(sorter));
        let wanted = (!is_own).then(|| self.among_others(sorter));
        let reached = LazyCell::new(|| self.reached(|_| true));
        for path in self.paths() {
            if private::is_settings(self.own(path)) {
                sorter.take(path, Reason::Settings);
            } else if wanted.as_ref().is_some_and(|wanted| !wanted.contains(path)) {
                sorter.offer(self.bundle, path, Reason::Unreached);
            } else if parent(self.own(path)).starts_with('.') && !reached.contains(path) {
                sorter.offer(self.bundle, path, Reason::ToolFolder);
            } else {
                sorter.offer(self.bundle, path, Reason::Skill);
            }
        }
    }

    /// In a skills directory a folder holds nothing but its skill.
    fn is_installed(&self, sorter: &Sorter) -> bool {
        sorter.surroundings.is_installed
            || ancestors(self.bundle.dir).any(|dir| matches!(sorter.folder.name_of(dir), "skills" | "skill"))
            || (self.analysis.placement() == Placement::Root && !self.bundle.dir.is_empty())
    }

    fn has_any(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.paths().filter_map(|path| self.own(path).split('/').next()).any(is_wanted)
    }

    /// More code that the skill never leads to than files of the skill make a program, whatever builds it.
    fn is_mostly_code(&self, sorter: &Sorter) -> bool {
        let is_code = |path: &&str| {
            let is_source = self.is_script(path) || SOURCE_EXTENSIONS.contains(&extension(path).as_str());
            is_source && !self.own(path).starts_with("test") && !sorter.is_foreign(path) && self.is_open(sorter, path)
        };
        let (resources, others): (Vec<_>, Vec<_>) = self.paths().partition(|path| is_resource(self.own(path)));
        let code = Vec::from_iter(others.into_iter().filter(is_code));
        code.len() > resources.len() && {
            let mut own = self.reached(|_| true);
            own.extend(resources);
            code.iter().filter(|path| !own.contains(*path)).count() > own.len()
        }
    }

    /// The skill's files, if the folder may hold anything. If all that is there is reached or usual for a skill, the usual
    /// files are its own too. If not, it takes what it names, and a whole folder only if that is one for resources.
    fn among_others(&self, sorter: &Sorter) -> HashSet<&'a str> {
        let with = |mut paths: HashSet<&'a str>, is_wanted: &dyn Fn(&str) -> bool| {
            paths.extend(self.paths().filter(|path| is_wanted(self.own(path))));
            paths
        };
        let is_project = self.has_any(marks_project);
        let is_usual = |own: &str| is_resource(own) || is_paperwork(own) || TOOLING.contains(&own);
        let usual = with(self.reached(|own| !is_project || is_resource(own)), &is_usual);
        // A note or a dot file at the top is left behind, but is no sign of whose folder this is.
        let is_telling = |own: &str| !own.starts_with('.') && (own.contains('/') || !is_markdown(own));
        if !self.paths().any(|path| !usual.contains(path) && is_telling(self.own(path)) && self.is_open(sorter, path)) {
            return usual;
        }
        let named = self.reached(is_resource);
        let runs = named.iter().any(|path| self.is_script(path));
        let is_surely_own =
            |own: &str| is_paperwork(own) || own.starts_with("references/") || (runs && TOOLING.contains(&own));
        with(named, &|own| known_files::is_companion(own) || own == TESTS_FILE || (self.is_named && is_surely_own(own)))
    }

    /// What the main file leads to. A folder or a pattern leads only to the files that `in_bulk` accepts.
    fn reached(&self, in_bulk: impl Fn(&str) -> bool) -> HashSet<&'a str> {
        let tree = self.analysis.tree(self.skill);
        let mut onward: HashMap<&str, Vec<&str>> = HashMap::new();
        for edge in &tree.edges {
            if !matches!(edge.naming, Naming::Folder | Naming::Glob) || in_bulk(self.own(&edge.to)) {
                onward.entry(&edge.from).or_default().push(&edge.to);
            }
        }
        let (mut reached, mut waiting) = (HashSet::new(), vec![self.skill.path.as_str()]);
        while let Some(path) = waiting.pop() {
            reached.insert(path);
            waiting.extend(onward.remove(path).unwrap_or_default());
        }
        self.paths().filter(|path| reached.contains(path)).collect()
    }

    /// Nothing else has taken the file, and it is not private.
    fn is_open(&self, sorter: &Sorter, path: &str) -> bool {
        !sorter.goes(path) && sorter.objection(self.bundle, path).is_none()
    }

    fn is_script(&self, path: &str) -> bool {
        is_script(self.own(path), &self.analysis.folder.files[path])
    }

    fn paths(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.analysis.folder.owned_by(self.bundle.dir).map(|(path, _)| path)
    }

    /// `path` as the skill knows it.
    fn own<'p>(&self, path: &'p str) -> &'p str {
        inside(self.bundle.dir, path).unwrap_or_default()
    }
}

/// At its top, this makes a folder a program's, which a skill only describes.
fn marks_project(name: &str) -> bool {
    MANIFESTS.contains(&name) || matches!(name, "src" | "Package.swift")
}

fn is_resource(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| RESOURCE_FOLDERS.contains(&folder))
}

fn is_paperwork(path: &str) -> bool {
    let path = path.to_lowercase();
    PAPERWORK.contains(&path.trim_end_matches(".md").trim_end_matches(".txt"))
}
