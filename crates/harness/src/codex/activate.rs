//! The user's `$name` adds the whole file; the model prints it in a shell.

use skillpeek_source::t;

use crate::draft::{Rewrite, with_loss};
use crate::listing::Found;
use crate::message::{Call, Message};
use crate::{Activation, Caller, Cause, MarkKind, Outcome, Reason};

/// A longer output of a command loses its middle.
const OUTPUT_BYTES: usize = 40_000;
/// After `$`, these are taken for environment variables.
const VARIABLES: [&str; 11] =
    ["home", "path", "user", "shell", "pwd", "tmpdir", "temp", "tmp", "lang", "term", "xdg_config_home"];

/// Says what the user types for each of the skills of one name. A mention that is not unique does nothing.
pub fn name_mentions(namesakes: &mut [Found]) {
    let loads = |skill: &Found| {
        skill.reasons.iter().all(|reason| reason.outcome < Outcome::Hidden || reason.cause == Cause::ManualOnly)
    };
    let paths: Vec<&str> = namesakes.iter().filter(|skill| loads(skill)).map(|skill| skill.path).take(2).collect();
    for skill in namesakes.iter_mut().filter(|skill| loads(skill)) {
        let name = skill.name.as_str();
        let clash = |message| Reason::new(Cause::NameClash, Outcome::Whole, message, skill.name_span());
        if let Some(rival) = paths.iter().find(|path| **path != skill.path) {
            let message = t!("`{rival}` has the same name, so both are listed and `${name}` does nothing", rival, name);
            skill.reasons.push(clash(message).with_rival(rival));
        } else if super::BUNDLED.iter().any(|bundled| bundled.name == name) {
            let message = t!("a bundled skill has the same name, so both are listed and `${name}` does nothing", name);
            skill.reasons.push(clash(message));
        } else if name.chars().all(|c| c.is_ascii_alphanumeric() || "_:-".contains(c))
            && !VARIABLES.iter().any(|variable| variable.eq_ignore_ascii_case(name))
        {
            skill.user_types = Some(format!("${name}"));
        }
    }
}

pub fn activate(call: &Call) -> Activation {
    let mut message = Message::default();
    let text = &*call.source.text;
    let mut file = call.source.draft(0..text.len());
    if call.by == Caller::User {
        if call.verdict.user_types.is_none() {
            let name = call.name;
            return message
                .refused(t!("`${name}` does not single this skill out, so nothing is added to the prompt.", name));
        }
        message.text(&format!("<skill>\n<name>{}</name>\n<path>{}</path>\n", call.name, call.location));
        message.marked(file.marked).text("\n</skill>");
        return message
            .delivered(t!("The prompt goes as typed, and the whole file follows as a further user message."));
    }
    let cost = text.len().div_ceil(4);
    message
        .text("Chunk ID: ")
        .varies("000000", t!("A random id."))
        .text("\nWall time: ")
        .varies("0.0000", t!("How long the command took."));
    message.text(&format!(" seconds\nProcess exited with code 0\nOriginal token count: {cost}\nOutput:\n"));
    if text.len() > OUTPUT_BYTES {
        let lines = text.lines().count();
        message.text(&format!(
            "Warning: truncated output (original token count: {cost})\nTotal output lines: {lines}\n\n"
        ));
        let middle = text.floor_char_boundary(OUTPUT_BYTES / 2)..text.ceil_char_boundary(text.len() - OUTPUT_BYTES / 2);
        let notice = format!("…{} tokens truncated…", (text.len() - OUTPUT_BYTES).div_ceil(4));
        let why = t!("a command's output over {most} bytes loses its middle", most = OUTPUT_BYTES);
        let reason = with_loss(why, &text[middle.clone()]);
        file.rewrite(vec![Rewrite::new(middle, notice, MarkKind::Cut, reason)]);
    }
    message.marked(file.marked).delivered(if call.verdict.model_can_invoke {
        t!("There is no skill tool: the model prints the file in a shell. This is what `cat` gives.")
    } else {
        t!("The model is not told of this skill, but gets this if it comes across the file and prints it.")
    })
}
