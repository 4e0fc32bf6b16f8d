//! Symbolic links that bring no skill or file.

use skillpeek_source::paths::{file_name, is_at_home, parent};
use skillpeek_source::symlink::LinkState;
use skillpeek_source::t;

use super::Finding;
use super::phrasing::like_others;
use super::references::grouped;
use super::rule::rules;
use super::scope::Filter;
use super::subject::Subject;
use crate::tree::link_as_text;

rules! {
    RULES:

    DANGLING = Error("dangling-link") {
        summary: "A symbolic link among skills, commands or subagents, or in a skill, leads to nothing. A browser does not show links in a folder.",
        help: Phrase("Point the link at where its target is now, or remove it."),
        origin: "The file system",
        bad: Files(&[("billing/SKILL.md", "…"), ("refunds (dangling link)", "../library/refunds")]),
    }

    AS_TEXT = Error("link-as-text") {
        summary: "A file holds only a path. Git writes a symbolic link so on Windows, unless it is allowed to make links.",
        help: Phrase("Turn on Windows' Developer Mode, and clone again with `git clone -c core.symlinks=true`. To work for everyone, commit a copy instead of the link."),
        origin: "Git",
        bad: Files(&[("billing/SKILL.md", "…"), ("refunds/SKILL.md", "../billing/SKILL.md")]),
    }
}

/// What a harness looks into, at any depth.
const FOLDERS: [&str; 4] = ["skills", "skill", "commands", "agents"];

fn as_text(path: &str, target: &str, others: usize) -> Finding {
    let name = like_others(format!("`{}`", file_name(path)), others);
    AS_TEXT.at(0..target.len(), t!("{name} is a symbolic link that was written as text, so a harness gets the path `{target}` and not what lies there.", name, target))
}

/// Whether the main file is such a link, which leaves nothing else to check.
pub(super) fn check_main(subject: &mut Subject) -> bool {
    let target = link_as_text(subject.folder, subject.path);
    target.inspect(|target| subject.report(as_text(subject.path, target, 0))).is_some()
}

/// All but the skills' main files that are text.
pub(super) fn check(filter: Filter) -> Vec<Finding> {
    let analysis = filter.analysis;
    let (folder, contents) = (analysis.folder, &analysis.contents);
    let holds_skills = |dir: &str| analysis.skills().iter().any(|skill| skill.dir.as_deref().map(parent) == Some(dir));
    let matters = |path: &str| {
        let is_searched = path.split('/').any(|part| FOLDERS.contains(&part)) || file_name(path) == "SKILL.md";
        (is_searched
            || analysis.skill_holding(path).is_some()
            || !file_name(path).contains('.') && holds_skills(parent(path)))
            && !is_at_home(path)
            && contents.dependencies.holding(path).is_none()
            && !contents.is_ignored(folder, path)
    };
    // One that lies behind another link is reported under its own path.
    let is_first_hand = |path: &str| folder.real_path(parent(path)) == parent(path);
    let dangling = folder
        .links
        .iter()
        .filter(|(path, link)| link.state == LinkState::Dangling && is_first_hand(path) && matters(path));
    let dangling: Vec<_> = dangling.filter(|(path, _)| filter.wants(&DANGLING, path, &(0..0))).collect();
    let mut findings = Vec::new();
    for links in grouped(&dangling, |(path, _)| parent(path.strip_suffix("/SKILL.md").unwrap_or(path))) {
        let (path, link) = links[0];
        let name = like_others(format!("`{path}`"), links.len() - 1);
        let message =
            t!("{name} is a symbolic link that leads to nothing: there is no `{target}`.", name, target = link.target);
        findings.push(DANGLING.at(0..0, message).placed(path, None));
    }
    let texts = folder.files.keys().filter_map(|path| Some((path, link_as_text(folder, path)?)));
    let mut texts = texts
        .filter(|(path, _)| analysis.skill(path).is_none() && matters(path) && filter.wants(&AS_TEXT, path, &(0..0)));
    findings.extend(
        texts.next().map(|(path, target)| as_text(path, target, texts.count()).placed(path, folder.files.get(path))),
    );
    findings
}
