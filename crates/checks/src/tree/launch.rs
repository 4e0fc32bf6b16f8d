//! The scripts that a command starts by their path alone, with no interpreter before them.

use skillpeek_source::command_line::{Command, pipelines};
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::shell::Shell;

use super::index::{Base, Index, Target};
use super::intent::{Intent, MentionContext};
use super::mention::Place;
use super::written_path::is_name_letter;
use super::{passage, role, verbs};

const MOST_COMMANDS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    /// The file that holds the command.
    pub path: String,
    pub span: Span,
    pub script: String,
}

pub(super) fn find(index: &Index, from: usize, context: &MentionContext) -> Option<Launch> {
    let MentionContext { text, mention, .. } = *context;
    let ((before, after), written) = (context.code()?, &text[mention.span.clone()]);
    // `A=1 ./a.sh` starts it too, and `A=./a.sh` does not.
    let is_setting = |word: &str| word.split_once('=').is_some_and(|(name, _)| name.chars().all(is_name_letter));
    let is_first = before.is_empty()
        || ["&& ", "| ", "; ", "$("].iter().any(|mark| before.ends_with(mark))
        || before.ends_with(' ') && before.split_ascii_whitespace().all(is_setting);
    let is_posix = context.language().and_then(Shell::named).is_some_and(Shell::is_posix);
    if !is_first || !written.contains('/') || context.is_in_shell_block() && !is_posix {
        return None;
    }
    let line = passage::line(text, &mention.span);
    // Outside a block for a shell, a plain path may only name the script and leave the interpreter to the model.
    let is_explicit = written.starts_with(['.', '$', '{'])
        && (after.starts_with(' ') || context.is_in_command() || text[..mention.span.start].ends_with("!`"));
    let has_arguments = mention.place == Place::CodeSpan && after.starts_with(' ') && written.ends_with(".sh");
    // A template by itself on a line is only shown.
    if after.trim_ascii().is_empty() && written.contains("assets/") {
        return None;
    }
    if !(is_posix || has_arguments || is_explicit) || text[..line.start].trim_ascii_end().ends_with('\\') {
        return None;
    }
    let found =
        index.find(parent(index.entries[from].path), text, mention).filter(|found| found.base != Base::Anywhere)?;
    let Target::File(script) = found.target else { return None };
    let script = &index.entries[script];
    let is_meant = role::is_script(script.path, script.file) && context.intent() != Intent::Foreign;
    let path = index.entries[from].whole.to_owned();
    is_meant.then(|| Launch { path, span: mention.span.clone(), script: script.whole.to_owned() })
}

/// The scripts that a command line counts on, without their quotes, and whether each is started with no interpreter.
/// That leaves out those that it looks for first, has a fallback for, or starts after moving elsewhere.
pub fn scripts_of(line: &str) -> Vec<(String, bool)> {
    if line.contains(['\\', '\n']) || line.contains("||") {
        return Vec::new();
    }
    let is_plain =
        |it: &Command| !it.words.iter().any(|word| matches!(&*word.text, "[" | "[[" | "test" | "if" | "cd" | "pushd"));
    let is_sure = |script: &str| !script.contains(['*', '(']) && line.matches(file_name(script)).nth(1).is_none();
    let commands = pipelines(line).into_iter().flatten().take(MOST_COMMANDS).take_while(is_plain);
    commands.filter_map(script_of).filter(|(script, _)| is_sure(script)).collect()
}

fn script_of(command: Command) -> Option<(String, bool)> {
    let mut words = command.words.into_iter().map(|word| word.text).skip_while(|word| word.contains('='));
    let program = words.next()?;
    if !verbs::has_interpreter(file_name(&program)) {
        return program.contains('/').then_some((program, true));
    }
    let script = words.find(|word| {
        word != "run"
            && !verbs::has_interpreter(word)
            && (!word.starts_with('-') || matches!(&**word, "-c" | "-e" | "-m"))
    })?;
    (role::has_script_extension(&script) && !script.starts_with('-')).then_some((script, false))
}
