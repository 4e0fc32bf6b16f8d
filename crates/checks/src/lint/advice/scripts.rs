//! Code in the body that a script would do better.

use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::shell::Shell;
use skillpeek_source::words::{self, fold, lists};
use skillpeek_source::{File, PerFile, t};

use crate::lint::rule::rules;
use crate::lint::subject::Subject;

rules! {
    RULES:

    SHOULD_BE_SCRIPT = Hint("should-be-script") {
        summary: "The model is told to run a long block of code or a rigid run of commands, which it must retype.",
        origin: "Advice",
        bad: Body(
            "To archive the bills, run:\n\n```sh\ncd ledger\ngit pull\nmake export\nsort -o bills.csv bills.csv\ngzip bills.csv\ncp bills.csv.gz archive/\n```\n",
        ),
        good: Files(&[
            ("billing/SKILL.md", "…To archive the bills, run `scripts/archive.sh`.\n"),
            ("billing/scripts/archive.sh", ""),
        ]),
    }
}

const LONG_BLOCK: usize = 50;
/// A block that is a whole program is a script already, so it need not be as long.
const LONG_PROGRAM: usize = 25;
const LONG_RUN: usize = 6;
const SCRIPT_LANGUAGES: &[&str] = &["python", "py", "python3", "javascript", "js", "node", "ruby", "perl"];

/// With how many lines or commands.
enum Scriptable {
    Code(usize),
    Commands(usize),
}

pub(super) fn check(subject: &mut Subject) {
    static FOUND: PerFile<Option<(usize, Scriptable)>> = PerFile(|file, ()| block(file).or_else(|| steps(file)));
    let found = FOUND.of(subject.file);
    let Some((start, scriptable)) = &*found else { return };
    let (message, help) = match scriptable {
        Scriptable::Code(lines) => (
            t!("These {lines} lines of code are loaded at every activation, and retyped to be run.", lines),
            t!("Move them into `scripts/` and say how to run them, or into `references/` if they are only an example."),
        ),
        Scriptable::Commands(count) => (
            t!(
                "These {count} commands always run in the same order, and the model can skip or mistype any of them.",
                count
            ),
            t!("Put them in a file in `scripts/`, and say when to run it."),
        ),
    };
    subject.report(SHOULD_BE_SCRIPT.at(subject.line(*start), message).help(help));
}

fn block(file: &File) -> Option<(usize, Scriptable)> {
    let text = file.text()?;
    Markdown::of(file).fences.iter().find_map(|fence| {
        let (language, code) = (text[fence.language.clone()].to_ascii_lowercase(), &text[fence.code.clone()]);
        let is_shell = matches!(Shell::named(&language), Some(Shell::Posix | Shell::PowerShell));
        if !is_shell && !SCRIPT_LANGUAGES.contains(&&*language) {
            return None;
        }
        // Most code in a skill is an example, which a script cannot replace.
        let lead_in = text[..fence.span.start].trim_end().rsplit('\n').next().unwrap_or_default();
        if lead_in.starts_with('#') || !lists::RUN_VERBS.has_any(words::split(&fold(lead_in))) {
            return None;
        }
        let lines = code.lines().filter(|line| !line.trim().is_empty()).count();
        let is_program = || code.starts_with("#!") || code.contains("__main__");
        let scriptable = match () {
            _ if lines >= LONG_PROGRAM && is_program() || lines >= LONG_BLOCK && !is_shell => Scriptable::Code(lines),
            _ if is_shell => Scriptable::Commands(longest_run(code).filter(|&run| run >= LONG_RUN)?),
            _ => return None,
        };
        Some((fence.span.start, scriptable))
    })
}

/// The most commands in a row that are steps. A list of alternatives has comments or gaps between them, or repeats
/// one program.
fn longest_run(code: &str) -> Option<usize> {
    let lines: Vec<&str> = code.lines().map(str::trim).collect();
    let runs = lines.split(|line| line.is_empty() || line.starts_with('#') || line.contains(" # ")).map(|run| {
        let starts = run.iter().enumerate().filter(|(at, _)| *at == 0 || !run[at - 1].ends_with(['\\', '`', '|']));
        let programs: Vec<&str> = starts.filter_map(|(_, line)| line.split(' ').next()).take(100).collect();
        let is_command =
            |word: &&str| word.starts_with(|c: char| c.is_ascii_lowercase() || c == '.') && !word.ends_with(':');
        let different = programs.iter().enumerate().filter(|(at, program)| !programs[..*at].contains(program)).count();
        let is_text = run.iter().any(|line| line.contains("<<"));
        if different >= 3 && programs.iter().all(is_command) && !is_text { programs.len() } else { 0 }
    });
    runs.max()
}

/// A numbered list in which each item is a command and little else.
fn steps(file: &File) -> Option<(usize, Scriptable)> {
    let text = file.text()?;
    let is_step = |line: &str| {
        let item = line.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(". ")?;
        let (before, rest) = item.split_once('`')?;
        let (command, after) = rest.split_once('`')?;
        let is_command = command.contains(' ') && command.starts_with(|c: char| c.is_ascii_lowercase() || c == '.');
        (is_command && before.split_whitespace().count() <= 3 && after.split_whitespace().count() <= 1).then_some(())
    };
    let (mut at, mut first, mut count) = (Frontmatter::of(file).body.start, 0, 0);
    for line in text[at..].split_inclusive('\n') {
        if line.starts_with(|c: char| c.is_ascii_digit()) && is_step(line).is_some() {
            (first, count) = (if count == 0 { at } else { first }, count + 1);
        } else if count >= LONG_RUN - 1 {
            break;
        } else if count > 0 && !line.trim().is_empty() {
            count = 0;
        }
        at += line.len();
    }
    (count >= LONG_RUN - 1).then_some((first, Scriptable::Commands(count)))
}
