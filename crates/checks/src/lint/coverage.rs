//! What would otherwise pass because it was never looked at.

use rustc_hash::FxHashSet;
use skillpeek_harness::{Contents, MAIN_FILE};
use skillpeek_source::change::Change;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{ancestors, file_name, join, parent};
use skillpeek_source::{File, t};

use super::arrival::FILE_NAME;
use super::config::BAD_CONFIG;
use super::rule::rules;
use super::scope::Scope;
use super::{Config, Finding, Fix};

rules! {
    RULES:

    NOT_CHECKED = Error("not-checked") {
        summary: "The config excludes every skill, command and subagent, or a folder or a main file cannot be read.",
        help: Phrase("Narrow `exclude` to what should not be checked."),
        origin: "Skillpeek",
        bad: Files(&[("skills/billing/SKILL.md", "…"), (Config::FILE, "exclude: [skills]\n")]),
        good: Files(&[("skills/billing/SKILL.md", "…"), (Config::FILE, "exclude: [skills/drafts]\n")]),
    }
}

/// An editor or a browser adds these by itself. Any other, such as `.off` or `.tmpl`, is there on purpose.
const TEXT_EXTENSIONS: [&str; 7] = ["md", "markdown", "mdx", "mdown", "txt", "text", ""];

pub(super) fn check(scope: &Scope) -> Vec<Finding> {
    let mut findings = misnamed_skills(scope);
    findings.extend(misnamed_configs(scope));
    findings.extend(all_excluded(scope));
    findings
}

/// The main files of the skills, commands and subagents.
pub(super) fn main_files(contents: &Contents) -> impl Iterator<Item = &str> {
    let others = contents.commands.iter().chain(&contents.subagents).map(|it| it.path.as_str());
    contents.distinct_skills().iter().map(|skill| skill.path.as_str()).chain(others)
}

fn all_excluded(scope: &Scope) -> Option<Finding> {
    let (path, file) = Config::file_in(scope.analysis.folder)?;
    let own = Vec::from_iter(main_files(&scope.analysis.contents).filter(|path| !scope.config.passes_over(path)));
    let at = file.text()?.find("exclude")?;
    let message = t!("`exclude` covers every skill, command and subagent here, so nothing was checked.");
    (!own.is_empty() && own.iter().all(|path| scope.config.excludes(path)))
        .then(|| NOT_CHECKED.at(at..at + "exclude".len(), message).placed(path, Some(file)))
}

/// `folders` could not be listed. What git ignores, or a dependency holds, would not have been checked anyway.
pub(super) fn unreadable(scope: &Scope, folders: &[String]) -> Vec<Finding> {
    let files = &scope.analysis.folder.files;
    let folders = folders.iter().map(String::as_str).filter(|dir| is_own(scope, &join(dir, MAIN_FILE)));
    let is_unread = |path: &&str| files.get(*path).is_some_and(|file| file.is_awaited(path)) && is_own(scope, path);
    let report = |path: &str| {
        let message = t!("`{name}` cannot be read, so what it holds was not checked.", name = file_name(path));
        NOT_CHECKED.at(0..0, message).placed(path, None).help(t!("Make it readable, or name it under `exclude`."))
    };
    folders.chain(main_files(&scope.analysis.contents).filter(is_unread)).map(report).collect()
}

fn is_own(scope: &Scope, path: &str) -> bool {
    let contents = &scope.analysis.contents;
    contents.dependencies.holding(path).is_none() && !contents.is_ignored(scope.analysis.folder, path)
}

/// Files that stand in for a `SKILL.md` under a name that no harness opens.
fn misnamed_skills(scope: &Scope) -> Vec<Finding> {
    let (analysis, folder) = (scope.analysis, scope.analysis.folder);
    let known: FxHashSet<&str> = main_files(&scope.analysis.contents).collect();
    let skill_dirs = || analysis.skills_by_every_path().iter().filter_map(|skill| skill.dir.as_deref());
    let shelves: FxHashSet<&str> = skill_dirs().map(parent).collect();
    // A folder that leads to a skill or a command is a category, and one finding is enough for any other.
    let mut taken: FxHashSet<&str> = known.iter().flat_map(|path| ancestors(path)).collect();
    let mut findings = Vec::new();
    for (path, file) in &folder.files {
        let (dir, name) = (parent(path), file_name(path).to_lowercase().replace(".skill.", "."));
        let is_text = name.split('.').skip(1).all(|extension| TEXT_EXTENSIONS.contains(&extension.trim()));
        if !is_text || taken.contains(dir) || analysis.skill_holding(path).is_some() || folder.real_path(dir) != dir {
            continue;
        }
        let is_shelved = dir.is_empty() || folder.name_of(parent(dir)) == "skills";
        let is_placed = is_shelved || shelves.contains(parent(dir));
        if is_meant_as_main(&name, file, folder.name_of(dir), is_shelved, is_placed) && is_own(scope, path) {
            taken.insert(dir);
            let (to, name) = (join(dir, MAIN_FILE), file_name(path));
            let fix = folder.check_free(&to).ok().map(|()| Change::Rename { from: path.clone(), to });
            let message = t!("No harness finds this skill: the file is called `{name}`, not `SKILL.md`.", name);
            let finding = FILE_NAME.at(0..0, message).placed(path, Some(file)).harnesses(&scope.harnesses);
            let help = t!("Rename it to `SKILL.md`. Nothing else in it is checked until then.");
            findings.push(finding.help(help).fix(fix.map(|it| Fix::new(t!("Rename it to SKILL.md"), vec![it]))));
        }
    }
    findings
}

/// It takes two signs among its name, its frontmatter and its place. A document about skills has one.
fn is_meant_as_main(name: &str, file: &File, dir_name: &str, is_shelved: bool, is_placed: bool) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim();
    let first_word = stem.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_near = strsim::osa_distance(first_word, "skill") <= 1;
    if !is_near && !is_placed {
        return false;
    }
    let front = Frontmatter::of(file);
    let own_name = front.text("name").filter(|_| front.meant("description").is_some());
    let is_folders = own_name == Some(dir_name);
    stem == "skill" && (own_name.is_some() || is_shelved && name != "skill")
        || is_near && own_name.is_some() && is_placed && stem.len() <= "skill copy".len()
        || is_folders
}

fn misnamed_configs(scope: &Scope) -> Vec<Finding> {
    let folder = scope.analysis.folder;
    let read = Config::file_in(folder).map(|(path, _)| path);
    // Without its dot, `skillpeek.json` is as likely saved output.
    let is_meant = |name: &str| match name.strip_prefix('.').unwrap_or(name).strip_prefix("skillpeek") {
        Some(".yaml" | ".yml" | ".toml" | ".yaml.txt" | ".yml.txt") => true,
        Some("rc" | ".json" | ".jsonc") => name.starts_with('.'),
        _ => false,
    };
    let at_top = folder.files.keys().filter(|path| !path.contains('/') && Some(path.as_str()) != read);
    let report = |path: &String| {
        let message =
            t!("`{path}` is not read: the config is `{config}`.", path, config = read.unwrap_or(Config::FILE));
        BAD_CONFIG.at(0..0, message).placed(path, None).help(t!("Move its settings there."))
    };
    at_top.filter(|path| is_meant(&path.to_lowercase())).map(report).collect()
}
