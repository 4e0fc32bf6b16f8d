//! Which files are a skill's: all in its folder if that is evidently its own, and otherwise what it reaches.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{Naming, Reference, Tree, is_script};
use skillpeek_harness::{Harness, Placement, Skill};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{ancestors, extension, file_name, inside, join, parent};

use super::sorter::{Bundle, Sorter};
use super::{Reason, private};

/// Where a skill keeps its resources.
const RESOURCE_FOLDERS: [&str; 9] =
    ["references", "reference", "scripts", "assets", "templates", "examples", "resources", "agents", "evals"];
/// What a skill's repository keeps beside them, in lower case and without an extension.
const PAPERWORK: [&str; 6] = ["license", "licence", "copying", "notice", "readme", "changelog"];
const TOOLING: [&str; 5] = [".gitignore", "requirements.txt", "package.json", "package-lock.json", "pyproject.toml"];
/// One of these at its top makes a folder a program's, which a skill only describes.
const PROJECT_MARKS: [&str; 14] = [
    "src",
    "package.json",
    "pyproject.toml",
    "setup.py",
    "Cargo.toml",
    "go.mod",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "Gemfile",
    "composer.json",
    "mix.exs",
    "Package.swift",
    "CMakeLists.txt",
];
/// Code that is compiled or bundled, and so is no script.
const SOURCE_EXTENSIONS: [&str; 12] = ["c", "cc", "cpp", "h", "cs", "java", "kt", "rs", "scala", "dart", "jsx", "tsx"];

pub fn offer(analysis: &Analysis, sorter: &mut Sorter) {
    let folder = analysis.folder;
    // A harness may take Markdown files for skills that do not look meant as such.
    let is_taken =
        |path: &&String| Harness::REAL.iter().any(|&harness| analysis.catalog(harness).verdicts.contains_key(*path));
    for entry in analysis.contents.other_markdown.iter().map(|(other, _)| &other.path).filter(is_taken) {
        if !sorter.is_dependency("", entry) {
            sorter.take(entry, Reason::Skill);
        }
    }
    let skills: Vec<&Skill> = analysis.skills().iter().filter(|skill| !sorter.is_dependency("", &skill.path)).collect();
    skills.iter().for_each(|skill| sorter.take(&skill.path, Reason::Skill));

    let mut with_folders: Vec<(&str, &Skill)> =
        skills.iter().filter_map(|it| Some((it.dir.as_deref()?, *it))).collect();
    // What an inner skill takes is then no stranger to the one round it.
    with_folders.sort_by_key(|(dir, _)| std::cmp::Reverse(dir.len()));
    let mut named_in: HashMap<&str, usize> = HashMap::new();
    for (dir, _) in with_folders.iter().filter(|(dir, skill)| !dir.is_empty() && is_named(sorter, skill)) {
        *named_in.entry(parent(dir)).or_default() += 1;
    }
    // A row of skills makes a skills directory, whatever it is called. There a `package.json` is the skill's.
    let is_in_row = |dir: &str| {
        let count = named_in.get(parent(dir)).copied().unwrap_or(0);
        !dir.is_empty() && count > 1 && analysis.folder.under(&join(dir, "src")).next().is_none()
    };
    for (dir, skill) in with_folders {
        let bundle = Bundle { dir, main: file_name(&skill.path) };
        let is_program = || is_mostly_code(analysis, sorter, skill) || (!is_in_row(dir) && is_project(analysis, dir));
        let is_own = is_installed(analysis, sorter, dir) || (is_named(sorter, skill) && !is_program());
        let wanted = (!is_own).then(|| among_others(analysis, sorter, skill, bundle));
        let reached = LazyCell::new(|| reached(&analysis.tree(skill), skill, |_| true));
        for (path, _) in folder.under(dir) {
            let own = inside(dir, path).unwrap_or(path);
            if private::is_settings(own) {
                sorter.take(path, Reason::Settings);
            } else if wanted.as_ref().is_some_and(|wanted| !wanted.contains(path)) {
                sorter.offer(bundle, path, Reason::Unreached);
            } else if parent(own).starts_with('.') && !reached.contains(path) {
                sorter.offer(bundle, path, Reason::ToolFolder);
            } else {
                sorter.offer(bundle, path, Reason::Skill);
            }
        }
    }
}

/// Whether `dir` lies in a skills directory, where a folder holds nothing but its skill.
fn is_installed(analysis: &Analysis, sorter: &Sorter, dir: &str) -> bool {
    sorter.surroundings.is_installed
        || ancestors(dir).any(|dir| matches!(sorter.name_of(dir), "skills" | "skill"))
        || (analysis.placement() == Placement::Root && !dir.is_empty())
}

/// Whether the folder is called what the skill is, or as a download of its repository would be.
fn is_named(sorter: &Sorter, skill: &Skill) -> bool {
    let own = sorter.name_of(parent(&skill.path));
    let author = Frontmatter::of(&sorter.folder.files[&skill.path]);
    let name = author.text("name").unwrap_or_default().trim();
    let spellings = [name.to_owned(), name.to_lowercase().replace([' ', '_'], "-")];
    let mut endings = spellings.iter().filter_map(|name| own.strip_prefix(name.as_str()));
    !name.is_empty() && endings.any(|ending| matches!(ending, "" | "-main" | "-master" | "-skill" | "-skill-main"))
}

fn is_project(analysis: &Analysis, dir: &str) -> bool {
    let mut marks = PROJECT_MARKS.iter().map(|mark| join(dir, mark));
    marks.any(|path| analysis.folder.files.contains_key(&path) || analysis.folder.under(&path).next().is_some())
}

/// Whether the folder holds more code that the skill never leads to than files of the skill. This knows a program of any
/// language and build system.
fn is_mostly_code(analysis: &Analysis, sorter: &Sorter, skill: &Skill) -> bool {
    let dir = parent(&skill.path);
    let (mut resources, mut code) = (HashSet::new(), Vec::new());
    for (path, file) in
        sorter.folder.under(dir).filter(|(path, _)| !sorter.goes(path) && !sorter.is_dependency(dir, path))
    {
        let own = inside(dir, path).unwrap_or(path);
        let is_code = is_script(own, file) || SOURCE_EXTENSIONS.contains(&extension(own).as_str());
        if is_resource(own) {
            resources.insert(path.to_owned());
        } else if is_code && !own.starts_with("test") && !own.starts_with('.') {
            code.push(path);
        }
    }
    code.len() > resources.len() && {
        let mut own = reached(&analysis.tree(skill), skill, |_| true);
        own.extend(resources);
        code.iter().filter(|path| !own.contains(**path)).count() > own.len()
    }
}

/// The files of a skill whose folder may hold anything. If all that is there is reached or usual for a skill, the usual
/// files are its own too. If not, it takes what it names, and a whole folder only if that is one for resources.
fn among_others(analysis: &Analysis, sorter: &Sorter, skill: &Skill, bundle: Bundle) -> HashSet<String> {
    let tree = analysis.tree(skill);
    let own = |path| inside(bundle.dir, path).unwrap_or_default();
    let files = || analysis.folder.under(bundle.dir).map(|(path, _)| path);
    let is_usual = |path: &str| is_resource(path) || is_paperwork(path) || TOOLING.contains(&path);
    let strictly = || reached(&tree, skill, |to| is_resource(inside(bundle.dir, to).unwrap_or_default()));

    let mut wanted = if is_project(analysis, bundle.dir) { strictly() } else { reached(&tree, skill, |_| true) };
    let is_stranger = |path| {
        // A stray note or dot file is left behind, but is no sign of whose folder this is.
        let is_stray = own(path).starts_with('.') || (is_markdown(path) && !own(path).contains('/'));
        !(wanted.contains(path) || is_usual(own(path)) || is_stray || sorter.goes(path))
            && sorter.objection(bundle, path).is_none()
    };
    if !files().any(is_stranger) {
        wanted.extend(files().filter(|path| is_usual(own(path))).map(str::to_owned));
        return wanted;
    }
    wanted = strictly();
    if is_named(sorter, skill) {
        let runs = wanted.iter().any(|path| is_script(path, &analysis.folder.files[path]));
        let is_surely_own =
            |path: &str| is_paperwork(path) || path.starts_with("references/") || (runs && TOOLING.contains(&path));
        wanted.extend(files().filter(|path| is_surely_own(own(path))).map(str::to_owned));
    }
    // Codex reads its policy from here.
    wanted.insert(join(bundle.dir, "agents/openai.yaml"));
    wanted
}

/// What the main file leads to. A folder or a pattern leads only to the files that `in_bulk` accepts.
fn reached(tree: &Tree, skill: &Skill, in_bulk: impl Fn(&str) -> bool) -> HashSet<String> {
    let mut edges: HashMap<&str, Vec<&str>> = HashMap::new();
    let is_followed = |edge: &&Reference| !matches!(edge.naming, Naming::Folder | Naming::Glob) || in_bulk(&edge.to);
    tree.edges.iter().filter(is_followed).for_each(|edge| edges.entry(&edge.from).or_default().push(&edge.to));
    let (mut reached, mut waiting) = (HashSet::new(), vec![skill.path.as_str()]);
    while let Some(path) = waiting.pop() {
        reached.insert(path.to_owned());
        waiting.extend(edges.remove(path).unwrap_or_default());
    }
    reached
}

fn is_resource(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| RESOURCE_FOLDERS.contains(&folder))
}

fn is_paperwork(path: &str) -> bool {
    let path = path.to_lowercase();
    PAPERWORK.contains(&path.trim_end_matches(".md").trim_end_matches(".txt"))
}
