//! Whether the model can tell when to start the skill.

use skillpeek_source::frontmatter::Field;
use skillpeek_source::t;
use skillpeek_source::words;

use crate::lint::frontmatter::IGNORED_TRIGGER_FIELD;
use crate::lint::language::{Language, body_language, language_of};
use crate::lint::manual_only;
use crate::lint::rule::rules;
use crate::lint::subject::Subject;
use crate::routing::says_when;

rules! {
    RULES:

    WITHOUT_WHEN = Hint("description-without-when") {
        summary: "The description is a few words that do not say when to use the skill.",
        help: Phrase("Add “Use when …”, with the words that a user would type."),
        origin: "The specification's advice",
        bad: Fields("description: A toolkit for invoices, with sorting and export."),
        good: Fields("description: Sorts and exports invoices. Use when a bill is late or disputed."),
    }

    ALWAYS_ON = Hint("always-on-rules") {
        summary: "A skill has `alwaysApply`, as an editor's standing rule does, but is loaded only now and then.",
        help: Phrase("Put standing rules in `AGENTS.md` or `CLAUDE.md`, which are in every request."),
        origin: "Advice",
        bad: Fields("alwaysApply: true"),
        good: Fields("description: House style for invoices. Use when writing one."),
    }
}

/// A longer description names tasks, from which the model can tell the occasion though none is spelt out.
const FEW_WORDS: usize = 8;

pub(super) fn check(subject: &mut Subject) {
    let front = subject.front.clone();
    let Some(field) = front.meant("description").filter(|field| !field.text.trim().is_empty()) else { return };
    if manual_only::is_meant(subject) {
        return;
    }
    if let Some(always) = front.field("alwaysApply").filter(|field| field.text == "true") {
        let message = t!("This is meant to hold all the time, but a skill is read only when the model picks it.");
        subject.report(ALWAYS_ON.at(always.span(), message));
    } else if lacks_when(subject, field) {
        let message = t!("These few words do not say when to use the skill, and the model chooses by them alone.");
        subject.report(WITHOUT_WHEN.at(field.value_span.clone(), message));
    }
}

fn lacks_when(subject: &Subject, field: &Field) -> bool {
    let says_elsewhere = ["when_to_use", "paths"].iter().any(|key| subject.front.meant(key).is_some());
    words::split(&field.text).count() <= FEW_WORDS
        && !(says_elsewhere || is_typed(subject) || says_when(&field.text))
        && !(subject.has(&IGNORED_TRIGGER_FIELD) || subject.has_within(&field.span()))
        && language_of(&field.text).unwrap_or_else(|| body_language(subject.file)) != Language::Other
}

/// A skill that takes arguments is written to be typed by name, not picked by its description.
fn is_typed(subject: &Subject) -> bool {
    subject.front.meant("argument-hint").is_some() || ["$ARGUMENTS", "$1"].iter().any(|it| subject.text.contains(it))
}
