//! Whether the model can tell when to start the skill.

use skillpeek_source::frontmatter::Field;
use skillpeek_source::t;
use skillpeek_source::words::{self, fold, lists};

use super::prose::Prose;
use crate::lint::frontmatter::IGNORED_TRIGGER_FIELD;
use crate::lint::language::{Language, body_language, language_of};
use crate::lint::manual_only;
use crate::lint::phrasing::excerpt;
use crate::lint::rule::rules;
use crate::lint::subject::Subject;

rules! {
    RULES:

    WITHOUT_WHEN = Hint("description-without-when") {
        summary: "The description says what the skill has, but not when to use it.",
        help: Phrase("Add “Use when …”, with the words that a user would type."),
        origin: "The specification's advice",
        bad: Fields("description: A toolkit for invoices, with sorting and export."),
        good: Fields("description: Sorts and exports invoices. Use when a bill is late or disputed."),
    }

    ALWAYS_ON = Hint("always-on-rules") {
        summary: "Rules that should always hold are in a skill, which is loaded only now and then.",
        help: Phrase("Put standing rules in `AGENTS.md` or `CLAUDE.md`, which are in every request."),
        origin: "Advice",
        bad: Fields("description: House style. Use for every task."),
        good: Fields("description: House style for invoices. Use when writing one."),
    }
}

pub(super) fn check(subject: &mut Subject) {
    let front = subject.front.clone();
    let Some(field) = front.meant("description").filter(|field| !field.text.trim().is_empty()) else { return };
    if manual_only::is_meant(subject) {
        return;
    }
    let (description, earlier) = (fold(&field.text), subject.findings.len());
    if !always_on(subject, field, &description) {
        without_when(subject, field, &description);
    }
    // Telling the language is the costly part, so it waits until there is something to say.
    let language = || language_of(&field.text).unwrap_or_else(|| body_language(subject));
    if subject.findings.len() > earlier && language() == Language::Other {
        subject.findings.truncate(earlier);
    }
}

fn without_when(subject: &mut Subject, field: &Field, description: &str) {
    let words: Vec<&str> = words::split(description).collect();
    let says_use = |pair: &[&str]| lists::USAGE_VERBS.has(pair[0]) && lists::AFTER_USAGE_VERBS.has(pair[1]);
    let says_when = words.iter().any(|word| lists::OCCASIONS.has(word)) || words.windows(2).any(says_use);
    let says_elsewhere = ["when_to_use", "paths"].iter().any(|key| subject.front.meant(key).is_some());
    if says_when || says_elsewhere || subject.has(&IGNORED_TRIGGER_FIELD) || subject.has_within(&field.span()) {
        return;
    }
    let message = t!("The description does not say when to use the skill, and the model chooses by it alone.");
    subject.report(WITHOUT_WHEN.at(field.value_span.clone(), message));
}

fn always_on(subject: &mut Subject, field: &Field, description: &str) -> bool {
    let in_description =
        lists::ALWAYS_IN_DESCRIPTION.find(description).next().map(|span| (field.value_span.clone(), &field.text[span]));
    let in_field = subject.front.field("alwaysApply").filter(|field| field.text == "true").map(|field| field.span());
    let elsewhere =
        || in_field.or(Prose::of(subject).always_on.clone()).map(|span| (span.clone(), &subject.text[span]));
    let Some((span, phrase)) = in_description.or_else(elsewhere) else { return false };
    let message = t!(
        "This is meant to hold all the time (“{phrase}”), but a skill is read only when the model picks it.",
        phrase = excerpt(phrase)
    );
    subject.report(ALWAYS_ON.at(span, message));
    true
}
