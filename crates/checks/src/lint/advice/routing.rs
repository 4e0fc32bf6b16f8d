//! Whether the model can tell when to start the skill, and whether it should.

use std::sync::LazyLock;

use skillpeek_harness::Harness;
use skillpeek_source::frontmatter::Field;

use super::prose::{self, Prose};
use crate::lint::frontmatter::IGNORED_TRIGGER_FIELD;
use crate::lint::phrasing::excerpt;
use crate::lint::subject::{Subject, they};
use crate::lint::wording::{self, Language, Phrases, fold, is_among, words};
use crate::lint::{Rule, Sample, Severity, manual_only};

pub(super) const WITHOUT_WHEN: Rule = Rule {
    id: "description-without-when",
    severity: Severity::Hint,
    summary: "The description says what the skill has, but not when to use it.",
    origin: "The specification's advice",
    bad: Sample::Fields("description: A toolkit for invoices, with sorting and export."),
    good: Sample::Fields("description: Sorts and exports invoices. Use when a bill is late or disputed."),
}
.lean();

pub(super) const RISKY: Rule = Rule {
    id: "risky-auto-invoke",
    severity: Severity::Hint,
    summary: "A skill deploys, commits or deletes, and the model may start it by itself.",
    origin: "Advice",
    bad: Sample::Fields("description: Deletes paid invoices. Use when the ledger is full."),
    good: Sample::Fields("description: Deletes paid invoices.\ndisable-model-invocation: true"),
}
.lean();

pub(super) const ALWAYS_ON: Rule = Rule {
    id: "always-on-rules",
    severity: Severity::Hint,
    summary: "Rules that should always hold are in a skill, which is loaded only now and then.",
    origin: "Advice",
    bad: Sample::Fields("description: House style. Use for every task."),
    good: Sample::Fields("description: House style for invoices. Use when writing one."),
}
.lean();

/// Words that bring in an occasion.
const WHEN: &str = "when whenever if before after during while trigger* invoke* activat* asks asked asking mentions \
    says wants needs когда если при перед после триггер* используй* использовать используется применя* вызыва* \
    активир* запускай* прос* запросу нужн* подходит";
/// After `use`, these do too.
const AFTER_USE: &str = "for this it to in on at with as only proactively";
const ALWAYS_PHRASES: &str = "every task|every conversation|any conversation|for all tasks|to all tasks|every response|every reply|\
    every session|every interaction|all interactions|all conversations|at all times|always active|always apply|always applies|\
    always follow*|always load*|always be followed|all code in this|каждой задач*|любой задач*|всех задач*|\
    каждом ответе|каждом разговоре|каждой сессии|всегда соблюда*|всегда применя*|всегда актив*|действуют всегда";
const RISKY_VERBS: &str = "deploy deploys redeploy commit commits push pushes publish publishes delete deletes purge \
    purges destroy destroys wipe wipes rollback задеплой* задеплоить деплой деплоит разверни развернуть \
    разворачивает развёртывает закоммить закоммитить коммит коммитит опубликуй опубликовать публикует удали удалить \
    удаляет удаление";
/// A skill with one of these in its name tells about the act and does not do it.
const KNOWLEDGE: &str = "guide* pattern* practice* convention* message* msg notes checklist* review* lint* style \
    notification* docs strateg* design plan* check* status history log* analy* format*";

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
    risky(subject, field, &description);
    // Telling the language is the costly part, so it waits until there is something to say.
    let language = || wording::language(&field.text).unwrap_or_else(|| prose::language(subject));
    if subject.findings.len() > earlier && language() == Language::Other {
        subject.findings.truncate(earlier);
    }
}

fn without_when(subject: &mut Subject, field: &Field, description: &str) {
    let words: Vec<&str> = words(description).collect();
    let says_use =
        |pair: &[&str]| is_among(pair[0], "use used useful ideal best apply load") && is_among(pair[1], AFTER_USE);
    let says_when = words.iter().any(|word| is_among(word, WHEN)) || words.windows(2).any(says_use);
    let says_elsewhere = ["when_to_use", "paths"].iter().any(|key| subject.front.meant(key).is_some());
    if says_when || says_elsewhere || subject.has(&IGNORED_TRIGGER_FIELD) || subject.has_within(&field.span()) {
        return;
    }
    let message = "The description does not say when to use the skill, and the model chooses by it alone.".to_owned();
    let help = "Add “Use when …”, with the words that a user would type.";
    subject.report(subject.finding(&WITHOUT_WHEN, field.value_span.clone(), message).help(help));
}

fn always_on(subject: &mut Subject, field: &Field, description: &str) -> bool {
    static ALWAYS: LazyLock<Phrases> = LazyLock::new(|| Phrases::new(&[ALWAYS_PHRASES]));
    let in_description = ALWAYS.find(description).next().map(|span| (field.value_span.clone(), &field.text[span]));
    let in_field = subject.front.field("alwaysApply").filter(|field| field.text == "true").map(|field| field.span());
    let elsewhere =
        || in_field.or(Prose::of(subject).always_on.clone()).map(|span| (span.clone(), &subject.text[span]));
    let Some((span, phrase)) = in_description.or_else(elsewhere) else { return false };
    let message = format!(
        "This is meant to hold all the time (“{}”), but a skill is read only when the model picks it.",
        excerpt(phrase)
    );
    let help = "Put standing rules in `AGENTS.md` or `CLAUDE.md`, which are in every request.";
    subject.report(subject.finding(&ALWAYS_ON, span, message).help(help));
    true
}

fn risky(subject: &mut Subject, field: &Field, description: &str) {
    let name = fold(&subject.skill.name);
    let is_risky = |word: &&str| is_among(word, RISKY_VERBS);
    let leading = words(description).find(|word| !is_among(word, "this skill automatically safely permanently"));
    let Some(verb) = leading.filter(is_risky).or_else(|| words(&name).find(is_risky)) else { return };
    let offering = subject.verdicts().filter(|(_, verdict)| verdict.model_can_invoke);
    let harnesses: Vec<Harness> = offering.map(|(harness, _)| harness).collect();
    if harnesses.is_empty()
        || subject.has_within(&field.span())
        || words(&name).chain(words(description).take(3)).any(|word| is_among(word, KNOWLEDGE))
    {
        return;
    }
    let message =
        format!("{} the model start this skill unasked, and “{verb}” is hard to undo.", they(&harnesses, "let"));
    let finding = subject.finding(&RISKY, field.value_span.clone(), message).harnesses(&harnesses);
    subject.report(
        finding
            .help("Make it manual-only, so that it runs when the user types its name.")
            .fix(manual_only::fix(subject)),
    );
}
