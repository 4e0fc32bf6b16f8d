//! The `skill` tool's result, and the command template that the user's `/name` fills in.

use skillpeek_source::paths::{join, parent};

use super::settings::Config;
use crate::ignore;
use crate::prelude::*;
use crate::toolkit::placeholders::{BECOMES_ALL, digits};

/// These take precedence over a skill of the same name.
pub const BUILT_IN_COMMANDS: [&str; 2] = ["init", "review"];
const LISTED_FILES: usize = 10;
/// What a tool may return at most, unless the settings say otherwise.
const RESULT_LINES: usize = 2_000;
const RESULT_BYTES: usize = 51_200;

const RELATIVE_PATHS: Size = Size { bytes: 94, o200k: 20, claude: 32, claude_3: 22 };
const SAMPLED: Size = Size { bytes: 27, o200k: 7, claude: 10, claude_3: 8 };
const RELATIVE_PATHS_FOR_USER: Size = Size { bytes: 95, o200k: 20, claude: 31, claude_3: 22 };
const SAVED_TO: Size = Size { bytes: 76, o200k: 16, claude: 24, claude_3: 17 };
const HOW_TO_READ_ON: Size = Size { bytes: 160, o200k: 35, claude: 51, claude_3: 35 };

pub fn activate(call: &Call) -> Activation {
    match call.by {
        Caller::Model => call.barred().map_or_else(|| by_model(call), |why| Message::default().refused(why)),
        Caller::User => by_user(call),
    }
}

fn by_model(call: &Call) -> Activation {
    let head = format!("<skill_content name=\"{0}\">\n# Skill: {0}\n\n", call.name);
    let mut body = call.input.traced(js::trimmed(&call.input.text, call.reading.body.clone()));
    let mut message = Message::default();
    message.text(&head).marked(body.marked.clone());
    message.text("\n\nBase directory for this skill: ").text(call.dir());
    message.text("\n").prose(t!("Where relative paths start from"), RELATIVE_PATHS);
    message.text("\n").prose(t!("That the file list is a sample"), SAMPLED).text("\n\n<skill_files>\n");
    let is_random = list_files(call, &mut message);
    message.text("\n</skill_files>\n</skill_content>");

    let whole = message.outline();
    let config = Config::of(call.context);
    let most_lines = config.output_limit("max_lines").unwrap_or(RESULT_LINES);
    let most_bytes = config.output_limit("max_bytes").unwrap_or(RESULT_BYTES);
    let (lines, end) = leading_lines(&whole, most_lines, most_bytes);
    if end == whole.len() {
        return message.delivered(t!("The `skill` tool returns the body and up to ten of the skill's files."));
    }
    let is_by_bytes = lines < most_lines;
    let (lost, unit, why) = if is_by_bytes {
        (whole.len() - end, "bytes", t!("a tool's result is cut at {most} bytes", most = most_bytes))
    } else {
        (whole.split('\n').count() - lines, "lines", t!("a tool's result is cut at {most} lines", most = most_lines))
    };
    message.truncate(end);
    if let Some(kept) =
        end.checked_sub(head.len()).filter(|kept| *kept < body.text().len()).or((end < head.len()).then_some(0))
    {
        body.cut(kept, "", why);
        message = Message::default();
        message.text(&head[..end.min(head.len())]).marked(body.marked);
    }
    let why_random = Phrase("The amount depends on which files were listed.");
    message.text("\n\n...").varies_if(is_random && is_by_bytes, &lost.to_string(), why_random);
    message.text(&format!(" {unit} truncated...\n\n")).prose(t!("That the output was cut and saved"), SAVED_TO);
    message.varies("/home/user/.local/share/opencode/tool-output/tool_…", t!("The file's name is random."));
    message.text("\n").prose(t!("How to read the rest"), HOW_TO_READ_ON);
    message.delivered(t!(
        "The `skill` tool's result is too long, so it loses its end, with the base directory and the file list."
    ))
}

/// Returns whether the choice of files is random, and not just their order.
fn list_files(call: &Call, message: &mut Message) -> bool {
    let dir = parent(call.path);
    let top = if call.context.contents.placement.installs_each_skill() { dir } else { "" };
    let ignores = call.context.ignores(top, ignore::Dialect::Git);
    let listed = call.resources().filter(|(path, _)| !call.is_link(path) && !ignores.hide(dir, &join(dir, path)));
    let files: Vec<&str> = listed.map(|(path, _)| path).take(LISTED_FILES + 1).collect();
    let reason = if files.len() > LISTED_FILES {
        Phrase("Which ten files are listed, and in what order, is random.")
    } else {
        Phrase("The order of the files is random.")
    };
    for (index, path) in files.iter().take(LISTED_FILES).enumerate() {
        message.text(if index > 0 { "\n<file>" } else { "<file>" }).text(call.dir()).text("/");
        message.varies_if(files.len() > 1, path, reason).text("</file>");
    }
    files.len() > LISTED_FILES
}

fn by_user(call: &Call) -> Activation {
    let mut message = Message::default();
    if BUILT_IN_COMMANDS.contains(&call.name) {
        return message.refused(t!("OpenCode's own command of this name runs instead."));
    }
    let arguments = js::trim(call.arguments);
    let mut body = call.input.traced(call.reading.body.clone());
    let numbered = numbered(body.text(), &words(arguments));
    let has_placeholder = !numbered.is_empty() || body.text().contains("$ARGUMENTS");
    body.rewrite(numbered);
    let all = |(at, typed): (usize, &str)| {
        Rewrite::new(at..at + typed.len(), arguments, MarkKind::Substituted, BECOMES_ALL.into())
    };
    body.rewrite(body.text().match_indices("$ARGUMENTS").map(all).collect());
    mark_commands(&mut body);
    let blank = body.text().len() - js::trim_start(body.text()).len();
    let is_empty = blank == body.text().len();
    body.rewrite(vec![Rewrite::silent(0..blank, "")]);
    message.marked(body.marked).text(if is_empty { "" } else { "\n\n" });
    message.text("Base directory for this skill: ").text(call.dir()).text("\n");
    message.prose(t!("Where a command's relative paths start from"), RELATIVE_PATHS_FOR_USER);
    if !has_placeholder && !arguments.is_empty() {
        let mut appended = TracedText::new(arguments, None);
        mark_commands(&mut appended);
        message.text("\n\n").marked(appended.marked);
    }
    message.delivered(t!("The body becomes the user's message, with its arguments filled in and its commands run."))
}

/// Split at white space. A pair of quotes groups and is removed, and a lone quote is skipped.
fn words(mut rest: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let is_break = |c: char| js::is_space(c) || c == '"' || c == '\'';
        let (word, next) = match after.split_once(c).filter(|_| c == '"' || c == '\'') {
            Some((quoted, next)) => (Some(quoted), next),
            None if is_break(c) => (None, after),
            None => {
                let (word, next) = rest.split_at(rest.find(is_break).unwrap_or(rest.len()));
                (Some(word), next)
            }
        };
        words.extend(word);
        rest = next;
    }
    words
}

/// `$N` counts from 1, and the highest takes all the words that are left.
fn numbered(body: &str, words: &[&str]) -> Vec<Rewrite> {
    let placeholders = || {
        body.match_indices('$').filter_map(|(at, _)| {
            let end = at + 1 + digits(&body[at + 1..]);
            (end > at + 1).then(|| (at..end, body[at + 1..end].parse().unwrap_or(usize::MAX)))
        })
    };
    let highest = placeholders().map(|(_, number)| number).max();
    let rewrite = |(earlier, (range, position)): (usize, (Span, usize))| {
        let (typed, number) = (&body[range.clone()], position.to_string());
        let (text, reason) = match position.checked_sub(1) {
            None if highest == Some(0) => {
                (words.last().map_or("", |word| word).into(), t!("`{typed}` becomes the last argument.", typed))
            }
            None => {
                ("undefined".into(), t!("`{typed}` becomes the word `undefined`, since arguments count from 1.", typed))
            }
            Some(index) if index >= words.len() => {
                (String::new(), t!("`{typed}` becomes nothing, since there is no argument {number}.", typed, number))
            }
            Some(index) if highest == Some(position) => (
                words[index..].join(" "),
                t!("`{typed}` becomes the arguments from number {number} on.", typed, number),
            ),
            Some(index) => (words[index].into(), t!("`{typed}` becomes argument {number}.", typed, number)),
        };
        placeholders::filled(earlier, range, text, reason)
    };
    placeholders().enumerate().map(rewrite).collect()
}

/// Any `!` before a backtick starts a command, even inside code.
fn mark_commands(body: &mut TracedText) {
    let (text, mut commands, mut from) = (body.text(), Vec::new(), 0);
    while let Some(start) = text[from..].find("!`").map(|at| from + at) {
        let Some(length) = text[start + 2..].find('`') else { break };
        from = start + 2;
        if length > 0 {
            from += length + 1;
            let reason = t!(
                "OpenCode runs {command} in a shell, without asking, and puts its output here.",
                command = quote(&text[start + 2..from - 1])
            );
            commands.push(Rewrite::new(start..from, &text[start..from], MarkKind::WouldRun, reason));
        }
    }
    body.rewrite(commands);
}
