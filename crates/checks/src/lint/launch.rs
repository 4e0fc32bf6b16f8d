//! Scripts that cannot start.

use skillpeek_source::File;
use skillpeek_source::change::Change;
use skillpeek_source::paths::extension;
use skillpeek_source::t;

use super::fixes::edit;
use super::phrasing::like_others;
use super::references::grouped;
use super::rule::rules;
use super::scope::Filter;
use super::subject::Subject;
use super::{Finding, Fix};
use crate::tree::{Launch, Tree, Usage, local_path};

rules! {
    RULES:

    NOT_EXECUTABLE = Warning("script-not-executable") {
        summary: "A command starts a script by its path alone, but the script is not executable or has no `#!` line. A browser does not show a file's mode.",
        help: Phrase("Run `chmod +x` on it and commit that, or name the interpreter before it, which also outlives a copy that loses the mode."),
        origin: "Linux and macOS",
        bad: Files(&[
            ("billing/SKILL.md", "…Run `./scripts/sort.sh bills.csv`.\n"),
            ("billing/scripts/sort.sh (mode 644)", "#!/bin/sh\nsort \"$1\"\n"),
        ]),
        good: Files(&[
            ("billing/SKILL.md", "…Run `sh scripts/sort.sh bills.csv`.\n"),
            ("billing/scripts/sort.sh (mode 644)", "#!/bin/sh\nsort \"$1\"\n"),
        ]),
    }

    CRLF = Warning("script-crlf") {
        summary: "A shell script, or a script that is started by its `#!` line, has Windows line ends.",
        help: Phrase("Save it with LF line ends. A line such as `*.sh text eol=lf` in `.gitattributes` keeps them so."),
        origin: "Linux and macOS",
        bad: Files(&[
            ("billing/SKILL.md", "…Run `sh scripts/sort.sh bills.csv`.\n"),
            ("billing/scripts/sort.sh (CRLF)", "#!/bin/sh\nsort \"$1\"\n"),
        ]),
        good: NOT_EXECUTABLE.good,
    }
}

pub(super) fn check(subject: &mut Subject) {
    let tree = subject.analysis.tree(subject.skill);
    let launches: Vec<&Launch> = grouped(&tree.launches, |launch| &launch.script).iter().map(|all| all[0]).collect();
    not_executable(subject, &launches);
    line_ends(subject, &tree, &launches);
}

fn is_for_shell(path: &str, file: &File) -> bool {
    let first_line = file.text().and_then(|text| text.strip_prefix("#!")?.lines().next()).unwrap_or_default();
    matches!(&*extension(path), "sh" | "bash" | "zsh")
        || first_line.split([' ', '/']).any(|word| matches!(word, "sh" | "bash" | "zsh" | "dash"))
}

/// There the extension says how to start it.
fn is_for_windows(path: &str) -> bool {
    matches!(&*extension(path), "ps1" | "bat" | "cmd" | "vbs" | "exe")
}

/// Whether its mode is known to keep it from starting.
pub(super) fn is_barred(path: &str, file: &File) -> bool {
    file.mode_is_known && !file.executable && file.size() > 0 && !is_for_windows(path)
}

fn not_executable(subject: &mut Subject, launches: &[&Launch]) {
    let files = &subject.folder.files;
    let unix = launches
        .iter()
        .copied()
        .filter(|it| !is_for_windows(&it.script) && subject.filter.wants(&NOT_EXECUTABLE, &it.path, &it.span));
    // A shell runs a file with no `#!` line as a script of its own.
    let (unmarked, marked): (Vec<&Launch>, Vec<&Launch>) = unix.partition(|Launch { script, .. }| {
        let is_unmarked = files[script].text().is_some_and(|text| !text.is_empty() && !text.starts_with("#!"));
        is_unmarked && !is_for_shell(script, &files[script]) && !extension(script).is_empty()
    });
    let named =
        |all: &[&Launch]| like_others(format!("`{}`", local_path(subject.skill, &all[0].script)), all.len() - 1);
    let mut findings = Vec::new();
    if let Some(first) = unmarked.first() {
        let message = t!(
            "{script} has no `#!` line, so this command hands it to the shell, which cannot read it.",
            script = named(&unmarked)
        );
        let help = t!("Name the interpreter before it, or in a `#!` line at its top.");
        findings.push((&first.path, NOT_EXECUTABLE.at(first.span.clone(), message).help(help)));
    }
    let fails = |Launch { script, path, .. }: &&Launch| {
        let sets_mode = |path: &str| subject.folder.text(path).is_some_and(|text| text.contains("chmod "));
        is_barred(script, &files[script]) && !sets_mode(path) && !sets_mode(subject.path)
    };
    let barred: Vec<&Launch> = marked.into_iter().filter(fails).collect();
    if let Some(first) = barred.first() {
        let message =
            t!("{script} is not executable, so this command fails with “Permission denied”.", script = named(&barred));
        findings.push((&first.path, NOT_EXECUTABLE.at(first.span.clone(), message)));
    }
    findings.into_iter().for_each(|(path, finding)| subject.report_in(path, finding));
}

fn line_ends(subject: &mut Subject, tree: &Tree, launches: &[&Launch]) {
    let run = run_files(tree).map(|path| (path, launches.iter().any(|launch| launch.script == *path)));
    let finding = with_crlf(subject.filter, run, &|path| local_path(subject.skill, path));
    subject.findings.extend(finding);
}

pub(super) fn run_files(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.files.iter().filter(|file| file.hops.is_some() && file.usage == Usage::Run).map(|file| &*file.path)
}

/// One finding for those of `scripts` that their line ends stop. Each comes with whether it is started by its path alone.
pub(super) fn with_crlf<'a>(
    filter: Filter,
    scripts: impl Iterator<Item = (&'a str, bool)>,
    shown: &dyn Fn(&'a str) -> &'a str,
) -> Option<Finding> {
    let files = &filter.analysis.folder.files;
    let failing = scripts.filter_map(|(path, is_direct)| {
        let text = files[path].text()?;
        let first_line = text.split('\n').next()?.strip_suffix('\r')?;
        let fails = is_for_shell(path, &files[path]) || is_direct && first_line.starts_with("#!");
        (fails && filter.wants(&CRLF, path, &(0..0))).then_some((path, text, first_line.len()))
    });
    let failing: Vec<(&str, &str, usize)> = failing.collect();
    let &(path, _, end) = failing.first()?;
    let script = like_others(format!("`{}`", shown(path)), failing.len() - 1);
    let message = t!(
        "{script} ends its lines with CRLF, so on Linux and macOS it fails: the CR becomes part of each last word.",
        script
    );
    let change = |&(path, text, _): &(&str, &str, usize)| {
        let edits = text.match_indices("\r\n").map(|(at, _)| edit(at..at + 1, "")).collect();
        Change::Edit { path: path.to_owned(), edits }
    };
    let fix = Fix::new(t!("End the lines with LF"), failing.iter().map(change).collect());
    Some(CRLF.at(0..end, message).fix(Some(fix)).placed(path, files.get(path)))
}
