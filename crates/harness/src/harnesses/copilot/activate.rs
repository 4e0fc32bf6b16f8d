//! The `<skill-context>` message: the skill's files and its body, which is rewritten only when the user calls it.

use skillpeek_source::paths::file_name;

use super::parse;
use crate::prelude::*;
use crate::toolkit::placeholders::digits;

const LISTED_FILES: usize = 100;
/// A folder with more entries than this is only counted.
const FOLDER_ENTRIES: usize = 50;
const SKIPPED: [&str; 17] = [
    "bin",
    "build",
    "dist",
    "out",
    "obj",
    "target",
    "vendor",
    "coverage",
    "node_modules",
    "__pycache__",
    "venv",
    ".venv",
    ".git",
    ".cache",
    ".next",
    ".nuxt",
    ".nyc_output",
];

const INVOKED: Size = Size { bytes: 34, o200k: 6, claude: 12, claude_3: 7 };
const FOLLOW: Size = Size { bytes: 37, o200k: 8, claude: 13, claude_3: 8 };

pub fn activate(call: &Call) -> Activation {
    let mut message = Message::default();
    let barred = call.barred();
    if call.by == Caller::Model && (barred.is_some() || call.verdict.has(Cause::ManualOnly)) {
        message.text(&format!("Skill \"{}\" not found. Available skills: ", call.name));
        message.varies("…", t!("The names of the skills that the model may use."));
        return message
            .refused(barred.unwrap_or(t!("The skill is manual-only, so the `skill` tool does not know it.")));
    } else if call.by == Caller::User && call.verdict.user_types.is_none() {
        return message.refused(barred.unwrap_or(t!("`user-invocable: false` takes its command away.")));
    }
    let reading = if call.is_command() { parse::command(call.input.file) } else { call.reading.clone() };
    let mut body = call.input.traced(reading.body.clone());
    body.unix_line_ends();
    if call.by == Caller::User {
        message.prose(t!("That the user called the skill"), INVOKED).text(call.name);
        message.prose(t!("That the model is to follow it"), FOLLOW).text("\n\n");
        substitute(&mut body, js::trim(call.arguments));
    }
    message.text(&format!("<skill-context name=\"{}\">\nBase directory for this skill: {}\n\n", call.name, call.dir()));
    list_files(call, &mut message);
    message.marked(body.marked).text("\n</skill-context>").delivered(match call.by {
        Caller::Model => {
            t!("The `skill` tool answers in one line, and this follows as a user message. Nothing is substituted.")
        }
        Caller::User => t!("The command becomes this user message, with its arguments filled in."),
    })
}

fn list_files(call: &Call, message: &mut Message) {
    let mut paths: Vec<&str> = call.files().map(|(path, _)| path).collect();
    paths.order_by(|path| walk_order(path));
    let (mut files, mut summaries) = (Vec::new(), Vec::new());
    walk(&paths, 0, &mut files, &mut summaries);
    let is_random = files.len() > LISTED_FILES;
    let reason = Phrase("Past 100 files, which are listed depends on the file system.");
    if !summaries.is_empty() {
        message.varies_if(is_random, &format!("Summarized directories:\n{}", summaries.concat()), reason);
    }
    if !files.is_empty() {
        message.text("Related files (use view tool to read):\n");
    }
    for path in files.iter().take(LISTED_FILES) {
        message.text("  - ").text(call.dir()).text("/").varies_if(is_random, path, reason).text("\n");
    }
    if is_random {
        message.text("  ...and more files (listing truncated)\n");
    }
    if !files.is_empty() || !summaries.is_empty() {
        message.text("\n");
    }
}

/// `paths` are all that lies in one folder, whose own path is their first `skip` bytes.
fn walk<'a>(paths: &[&'a str], skip: usize, files: &mut Vec<&'a str>, summaries: &mut Vec<String>) {
    let entry_of = |path: &'a str| path[skip..].split_inclusive('/').next().unwrap_or_default();
    let entries = || paths.chunk_by(|a, b| entry_of(a) == entry_of(b));
    if skip > 0 && entries().count() > FOLDER_ENTRIES {
        return summaries.push(format!("  - {} ({} items)\n", &paths[0][..skip], entries().count()));
    }
    for inside in entries() {
        match entry_of(inside[0]).strip_suffix('/') {
            Some(name) if SKIPPED.contains(&name) => {}
            Some(name) => walk(inside, skip + name.len() + 1, files, summaries),
            None if file_name(inside[0]).eq_ignore_ascii_case("SKILL.md") => {}
            None => files.push(inside[0]),
        }
    }
}

/// `$N` counts from 0 and vanishes if there is no such word.
fn substitute(body: &mut TracedText, arguments: &str) {
    let (text, words) = (body.text(), words(arguments));
    let (mut rewrites, mut has_placeholder) = (Vec::new(), false);
    for (at, _) in text.match_indices('$') {
        if text[..at].ends_with('\\') {
            rewrites.push(Rewrite::new(at - 1..at + 1, "$", MarkKind::Escaped, t!("`\\$` loses its backslash.")));
            continue;
        }
        let rest = &text[at + 1..];
        let word = |number: &str, length: usize| {
            let typed = &text[at..=at + length];
            match number.parse().ok().and_then(|index: usize| words.get(index)) {
                Some(word) => (length, word.as_str(), placeholders::becomes_word(typed, number)),
                None => (length, "", t!("`{typed}` becomes nothing, since there is no word {number}.", typed, number)),
            }
        };
        let (length, value, reason) = match (placeholders::index(rest), rest.strip_prefix("ARGUMENTS")) {
            (Some(number), _) => word(number, "ARGUMENTS[]".len() + number.len()),
            (_, Some(after)) if !after.starts_with(js::is_word) => {
                ("ARGUMENTS".len(), arguments, placeholders::BECOMES_ALL.into())
            }
            _ if digits(rest) > 0 => word(&rest[..digits(rest)], digits(rest)),
            _ => continue,
        };
        rewrites.push(placeholders::filled(rewrites.len(), at..at + 1 + length, value.into(), reason));
        has_placeholder = true;
    }
    body.rewrite(rewrites);
    if !has_placeholder && !arguments.is_empty() {
        placeholders::append(body, arguments);
    }
}

/// Split at white space. Quotes group and are removed, and an unclosed one runs to the end.
fn words(arguments: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in arguments.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => (quote, word) = (Some(c), word.or(Some(String::new()))),
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}
