//! What the command or the verb before a path says is to be done with it.

use skillpeek_source::markdown::content;
use skillpeek_source::words::{fold, lists};

use super::passage::{line, words};
use super::role::Usage;

#[rustfmt::skip]
const INTERPRETERS: &[&str] = &[
    "python", "python3", "py", "bash", "sh", "zsh", "node", "deno", "bun", "npx", "tsx", "uv", "ruby", "perl", "php",
    "pwsh", "powershell", "rscript", "source",
];

/// Its line, up to `at`.
pub(super) fn before(text: &str, at: usize) -> &str {
    &text[line(text, &(at..at)).start..at]
}

pub(super) fn says_read(text: &str, at: usize) -> bool {
    lists::READ_VERBS.has_any(words(&fold(before(text, at))).rev().take(2))
}

/// Whether what starts at `at` is handed to an interpreter, as the program or as an argument.
pub(super) fn is_in_command(text: &str, at: usize) -> bool {
    let command = before(text, at).rsplit(['`', '|', ';', '&']).next().unwrap_or_default();
    let program = content(command).text.trim_start_matches(['$', ' ']).split(' ').next().unwrap_or_default();
    INTERPRETERS.contains(&program.trim_end_matches(".exe"))
}

/// Whether `code` ends in an interpreter and its options, so that what follows is a word of a command.
pub(super) fn has_interpreter(code: &str) -> bool {
    let mut words = code.split([' ', '\t', '(', '"', '\'', '`', '\\']).filter(|word| !word.is_empty());
    let is_option = |word: &str| word.starts_with('-') || word == "run";
    words.rfind(|word| !is_option(word)).is_some_and(|word| INTERPRETERS.contains(&word.trim_end_matches(".exe")))
}

/// Whether the folder at `at` is a place to work in or to search, which opens none of its files.
pub(super) fn is_only_entered(text: &str, at: usize) -> bool {
    let before = before(text, at);
    matches!(words(before).next_back(), Some("cd" | "pushd" | "Set-Location" | "--prefix" | "-C" | "mkdir" | "-p"))
        || ["sys.path", "PATH="].iter().any(|list| before.contains(list))
}

/// What the nearest verb before `at` says to do.
pub(super) fn stated_usage(text: &str, at: usize) -> Option<Usage> {
    words(&fold(before(text, at))).rev().take(5).find_map(usage_of)
}

pub(super) fn usage_of(verb: &str) -> Option<Usage> {
    let verbs =
        [(&lists::COPY_VERBS, Usage::Copied), (&lists::RUN_VERBS, Usage::Run), (&lists::READ_VERBS, Usage::Read)];
    verbs.into_iter().find(|(list, _)| list.has(verb)).map(|(_, usage)| usage)
}
