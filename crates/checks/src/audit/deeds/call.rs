//! A program with its arguments, once whatever only starts it has been taken off.

use skillpeek_source::paths::file_name;

use super::deed::is_among;

/// Words of the shell, prompts, and programs that run the rest of their arguments.
const STARTERS: &str = "$ % ! if then else elif do while until time exec command builtin nohup setsid nice env xargs timeout \
                        watch stdbuf busybox call";
const AS_ROOT: &str = "sudo doas pkexec";
const SHELLS: &str = "sh bash zsh dash ksh ash fish pwsh powershell cmd su $shell ${shell}";
const INTERPRETERS: &str = "python node nodejs bun deno tsx ruby perl php lua osascript";

pub struct Call<'a> {
    /// In lower case, without its folder, its version or `.exe`.
    pub program: String,
    /// As it was written.
    pub path: &'a str,
    pub arguments: &'a [&'a str],
    /// How many words stand before the program.
    pub skipped: usize,
    pub is_root: bool,
}

impl<'a> Call<'a> {
    pub fn of(words: &'a [&'a str]) -> Self {
        let (mut skipped, mut is_root) = (0, false);
        while let [word, next, ..] = words[skipped..] {
            let name = file_name(word);
            let is_option = skipped > 0 && (word.starts_with('-') || word.starts_with(|it: char| it.is_ascii_digit()));
            let is_starter = is_among(name, STARTERS) && !(name == "command" && next.starts_with('-'));
            if !(is_option || is_starter || is_among(name, AS_ROOT) || assignment(word).is_some()) {
                break;
            }
            is_root |= is_among(name, AS_ROOT);
            skipped += 1 + usize::from(is_option && is_among(word, "-u -g -I") && skipped + 2 < words.len());
        }
        let (path, arguments) = words[skipped..].split_first().map_or(("", &[][..]), |(path, rest)| (*path, rest));
        // A Makefile and a batch file put `@` before a command.
        let name = file_name(path).trim_start_matches('@').to_ascii_lowercase();
        let name = name.trim_end_matches(".exe");
        let is_versioned = name.starts_with("python") || name.starts_with("pip");
        let program =
            if is_versioned { name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.') } else { name };
        Self { program: program.into(), path, arguments, skipped, is_root: is_root || program == "su" }
    }

    pub fn is(&self, programs: &str) -> bool {
        is_among(&self.program, programs)
    }

    pub fn is_shell(&self) -> bool {
        self.is(SHELLS)
    }

    pub fn interprets(&self) -> bool {
        self.is_shell() || self.is(INTERPRETERS)
    }

    /// Whether it is given one of these options, alone or with `=`.
    pub fn has(&self, options: &str) -> bool {
        self.arguments.iter().any(|word| is_among(word.split('=').next().unwrap_or(word), options))
    }

    /// Whether one of these letters is among its short options, which may be run together.
    pub fn has_letter(&self, letters: &str) -> bool {
        self.arguments.iter().any(|word| last_letter(word).is_some() && word.contains(|it| letters.contains(it)))
    }

    /// The value of one of these options. A short one may end a run of them.
    pub fn value(&self, options: &str) -> Option<&'a str> {
        self.arguments.iter().enumerate().find_map(|(at, word)| match word.split_once('=') {
            Some((option, value)) => is_among(option, options).then_some(value),
            None => self.arguments.get(at + 1).copied().filter(|_| takes(word, options)),
        })
    }

    /// What is neither an option nor the value of one of `with_values`.
    pub fn operands(&self, with_values: &str) -> Vec<&'a str> {
        let is_value = |at: usize| at > 0 && takes(self.arguments[at - 1], with_values);
        let own = self.arguments.iter().enumerate().filter(|(at, word)| !word.starts_with('-') && !is_value(*at));
        own.map(|(_, word)| *word).collect()
    }

    /// Whether its program and first operands are those of one of `commands`, such as `gh auth token`.
    pub fn is_any(&self, commands: &[&str]) -> bool {
        commands.iter().filter_map(|command| command.strip_prefix(&*self.program)?.strip_prefix(' ')).any(|rest| {
            let mut operands = self.arguments.iter().filter(|word| !word.starts_with('-'));
            rest.split(' ').all(|word| operands.next() == Some(&word))
        })
    }
}

fn takes(word: &str, options: &str) -> bool {
    word.starts_with('-')
        && (is_among(word, options) || last_letter(word).is_some_and(|letter| is_among(&format!("-{letter}"), options)))
}

fn last_letter(word: &str) -> Option<char> {
    word.strip_prefix('-').filter(|run| run.len() < 7 && run.bytes().all(|it| it.is_ascii_alphabetic()))?.chars().last()
}

/// The name and the value in `NAME=value`.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=')
        .filter(|(name, _)| !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_'))
}
