//! Skills that a repository holds beside those that it ships: its other editions of them, and its fixtures.

use skillpeek_harness::{Harness, Placement, Skill};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{file_name, inside, join, parent};

use crate::Analysis;

/// Folders whose skills nobody is meant to install. One that could name a category of skills, such as `test`, is not here.
const SET_ASIDE: [&str; 8] =
    ["__fixtures__", "__tests__", "archived", "deprecated", "fixtures", "test-fixtures", "testdata", "tests"];
/// These are set aside if they hold a whole tree of skills, as `docs/ja/skills/` does, and not the skills themselves.
const TRANSLATIONS: [&str; 4] = ["docs", "i18n", "locales", "translations"];
/// How many skills on either side of one are taken as a sample of its directory.
const NEIGHBOURS: usize = 3;

/// Whether the skill is a fixture, a translation in the documentation or retired, and no harness is led to it.
pub fn is_set_aside(analysis: &Analysis, skill: &Skill) -> bool {
    let above: Vec<&str> = directory(skill).split('/').collect();
    let is_aside =
        |(at, name): (usize, &&str)| SET_ASIDE.contains(name) || TRANSLATIONS.contains(name) && at + 1 < above.len();
    let mut roots = Harness::REAL.iter().flat_map(|harness| harness.profile().project_roots);
    let is_in_plugin = || {
        let verdict = analysis.catalog(Harness::ClaudeCode).verdicts.get(&skill.path);
        analysis.placement() == Placement::Plugin && verdict.is_some_and(|verdict| verdict.name.is_some())
    };
    above.iter().enumerate().any(is_aside)
        && !roots.any(|root| inside(root, &skill.path).is_some())
        && (skill.plugin.is_none() || !is_in_plugin())
}

/// Whether two skills of one folder name are one skill, kept twice for different harnesses, languages or packages.
/// Nobody installs both.
pub(super) fn are_editions(analysis: &Analysis, one: &Skill, other: &Skill) -> bool {
    let description =
        |skill: &Skill| Frontmatter::of(analysis.folder.files.get(&skill.path)?).text("description").map(str::to_owned);
    let are_skills_directories = [one, other].iter().all(|skill| file_name(directory(skill)).contains("skills"));
    is_mirrored(analysis, one, directory(other))
        || is_mirrored(analysis, other, directory(one))
        || are_skills_directories && description(one) == description(other)
}

/// Whether a skill's folder is named after a harness and not after the skill, as each of a set of variants is.
pub(super) fn is_for_one_harness(analysis: &Analysis, skill: &Skill) -> bool {
    let is_harness = |word| Harness::REAL.iter().any(|harness| harness.id().split('-').next() == Some(word));
    let name =
        analysis.folder.files.get(&skill.path).and_then(|file| Frontmatter::of(file).text("name").map(str::to_owned));
    name.is_some_and(|name| name != skill.name)
        && analysis.placement() == Placement::Collection
        && skill.name.split(['-', '_']).next().is_some_and(is_harness)
}

/// Whether at least half of the skills beside this one have a namesake in `dir` too.
fn is_mirrored(analysis: &Analysis, skill: &Skill, dir: &str) -> bool {
    let skills = analysis.skills();
    let at = skills.partition_point(|other| other.path < skill.path);
    let near = &skills[at.saturating_sub(NEIGHBOURS)..skills.len().min(at + NEIGHBOURS + 1)];
    let beside = near.iter().filter(|other| other.path != skill.path && directory(other) == directory(skill));
    let has_namesake =
        |other: &&Skill| analysis.skill(&join(&join(dir, &other.name), file_name(&other.path))).is_some();
    let namesakes = beside.clone().filter(has_namesake).count();
    dir != directory(skill) && namesakes > 0 && namesakes * 2 >= beside.count()
}

/// The folder that holds the skill's own.
fn directory(skill: &Skill) -> &str {
    parent(skill.dir.as_ref().unwrap_or(&skill.path))
}
