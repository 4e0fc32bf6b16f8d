//! Fields that load, but break the specification or do nothing.

use skillpeek_harness::fields::{self, FileRole, Shape};
use skillpeek_harness::{Cause, Harness};
use skillpeek_source::frontmatter::Field;
use skillpeek_source::lines::line_end;
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;
use skillpeek_source::words::{self, fold, lists};
use skillpeek_source::yaml::Value;

use super::arrival::{
    DESCRIPTION_MISSING, DESCRIPTION_TOO_LONG, INSIDE_SKILL, NAME_CLASH, NAME_MISSING, NAME_REFUSED, SKIPPED_FOLDER,
};
use super::fixes::{self, edit, scalar, set_field, whole_lines};
use super::phrasing::{excerpt, some_of, who};
use super::rule::rules;
use super::subject::Subject;
use super::{Finding, Fix};

rules! {
    RULES:

    MISSPELT_SAFETY_FIELD = Error("misspelt-safety-field") {
        summary: "A field that holds the model back is misspelt, and so silently ignored.",
        help: Phrase("Spell it exactly so, letter case included."),
        bad: Fields("disallowed_tools: Bash"),
        good: Fields("disallowed-tools: Bash"),
    }

    MISSPELT_FIELD = Warning("misspelt-field") {
        summary: "A field that a harness reads is misspelt, and so silently ignored.",
        help: MISSPELT_SAFETY_FIELD.help,
        bad: Fields("argument_hint: invoice"),
        good: Fields("argument-hint: invoice"),
    }

    DESCRIPTION_SPLIT = Warning("description-split") {
        summary: "The description goes on in an unindented line that YAML takes for another field.",
        help: Phrase("Indent the line, and put the whole description in quotes."),
        origin: "YAML",
        bad: Fields("description: Sorts invoices.\nUse when: a bill is late."),
        good: Fields("description: \"Sorts invoices.\n  Use when: a bill is late.\""),
    }

    NAME_FORMAT = Warning("name-format") {
        summary: "The name is not up to 64 lower-case letters, digits and single hyphens.",
        help: Phrase("Use up to 64 lower-case letters, digits and single hyphens, for the name and its folder alike."),
        origin: "The specification",
        bad: Fields("name: Billing"),
        good: Fields("name: billing"),
    }

    NAME_MISMATCH = Warning("name-mismatch") {
        summary: "The name is not the folder's, so harnesses call the skill different things.",
        help: Phrase("Rename one to match the other."),
        origin: "The specification",
        bad: Fields("name: invoices"),
        good: Fields("name: billing"),
    }

    FIELD_VALUE = Warning("field-value") {
        summary: "A field's value is longer than the specification allows, or not one that the field takes.",
        origin: "The specification, and Claude Code's documentation",
        bad: Fields("context: forked"),
        good: Fields("context: fork"),
    }

    IGNORED_TRIGGER_FIELD = Hint("ignored-trigger-field") {
        summary: "Words on when to use the skill are in a field that the model does not see.",
        help: Phrase("Work them into the description."),
        bad: Fields("description: Sorts invoices.\ntriggers: [late bill, refund]"),
        good: Fields("description: Sorts invoices. Use for a late bill or a refund."),
    }

    UNKNOWN_FIELD = Hint("unknown-field") {
        summary: "A field that works in a subagent, or in a harness that is not chosen, does nothing here.",
        help: Phrase("Remove it, or keep it under `metadata:`. A skill's tools go under `allowed-tools` or `disallowed-tools`."),
        bad: Fields("maxTurns: 5"),
        good: Fields("metadata:\n  maxTurns: 5"),
    }

    HIDDEN_BY_PATHS = Hint("hidden-by-paths") {
        summary: "A skill is written to be asked for, but its `paths` hide it until a matching file is read.",
        help: Phrase("Remove `paths`, and name the files in the description."),
        bad: Fields("paths: \"*.csv\""),
        good: Fields("description: Use when editing a table of invoices.\npaths: \"*.csv\""),
    }
}

/// Real frontmatter has a dozen fields. This keeps a generated file from burying the other findings.
const MOST_FIELDS: usize = 200;

pub(super) fn check(subject: &mut Subject) {
    name(subject);
    paths(subject);
    let front = subject.front.clone();
    let mut unknown = Vec::new();
    for (at, field) in front.fields.iter().enumerate().take(MOST_FIELDS) {
        let follows_description = at > 0 && front.fields[at - 1].key == "description";
        let is_read = |known: &fields::Field| known.in_specification || !subject.chosen(&known.readers()).is_empty();
        match (fields::find(FileRole::Skill, &field.key), fields::misspelling(FileRole::Skill, &field.key)) {
            _ if subject.has_within(&field.span()) => {}
            _ if is_trigger_key(&field.key) => triggers(subject, field),
            (Some(known), _) if is_read(known) => value(subject, field, known),
            (_, Some(meant)) if is_read(meant) && front.field(meant.key).is_none() => {
                if meant.key == "name" && subject.has(&NAME_MISSING)
                    || meant.key == "description" && subject.has(&DESCRIPTION_MISSING)
                {
                    continue;
                }
                if subject.chosen(&meant.readers()).is_empty() {
                    unknown.push(field)
                } else {
                    misspelt(subject, field, meant)
                }
            }
            _ if follows_description && field.key.contains(' ') => split(subject, &front.fields[at - 1], field),
            // An author's own notes, such as `version`, harm nothing but an upload.
            (None, _) if fields::find(FileRole::Subagent, &field.key).is_none_or(|known| known.key == "color") => {}
            _ => unknown.push(field),
        }
    }
    unknown.retain(|field| subject.filter.wants(&UNKNOWN_FIELD, subject.path, &field.key_span));
    if let Some(first) = unknown.first() {
        let keys: Vec<&str> = unknown.iter().map(|field| field.key.as_str()).collect();
        let message = t!(keys.len() => "No chosen harness reads {keys} in a skill, so it does nothing." | "No chosen harness reads {keys} in a skill, so they do nothing.", keys = some_of(&keys));
        subject.report(UNKNOWN_FIELD.at(first.key_span.clone(), message).fix(move_under_metadata(subject, &unknown)));
    }
}

fn name(subject: &mut Subject) {
    let Some(field) = subject.front.field("name").filter(|field| !field.text.trim().is_empty()) else { return };
    let (name, folder) = (field.text.trim(), &subject.skill.name);
    // Renaming is already called for, or the folder is not the one that it will be installed as.
    if [&NAME_REFUSED, &NAME_CLASH, &INSIDE_SKILL, &SKIPPED_FOLDER].iter().any(|rule| subject.has(rule))
        || subject.has_within(&field.span())
    {
        return;
    }
    let finding = if !fixes::is_valid_name(name) {
        let message = t!("The specification does not allow the name `{name}`.", name = excerpt(name));
        NAME_FORMAT.at(field.value_span.clone(), message)
    } else if name != folder && subject.skill.dir.is_some() {
        let by_folder = |known: &String| known.rsplit(':').next() == Some(folder);
        let others = subject.harnesses_where(|_, verdict| verdict.name.as_ref().is_some_and(by_folder));
        let mismatch =
            t!("The name is `{name}` but the folder is `{folder}`, which the specification forbids.", name, folder);
        let listed = (!others.is_empty()).then(|| t!(others.len() => "{who} lists the skill by its folder." | "{who} list the skill by its folder.", who = who(&others)));
        let message = Sentence::paragraph([mismatch].into_iter().chain(listed));
        NAME_MISMATCH.at(field.value_span.clone(), message)
    } else {
        return;
    };
    subject.report(finding.fix(fixes::name_after_folder(subject)));
}

fn paths(subject: &mut Subject) {
    let Some(field) = subject.front.field("paths") else { return };
    let harnesses = subject.harnesses_where(|_, verdict| verdict.has(Cause::PathScoped));
    let is_asked_for = subject.front.field("argument-hint").is_some()
        || lists::REQUESTS.is_in(&fold(subject.front.text("description").unwrap_or_default()));
    if is_asked_for && !harnesses.is_empty() {
        let message = t!(
            "Until a file that matches `paths` is read, asking for this skill does nothing in {harnesses}, and nor does `/{name}`.",
            harnesses = Sentence::list(&harnesses),
            name = subject.skill.name
        );
        subject.report(HIDDEN_BY_PATHS.at(field.span(), message).harnesses(&harnesses));
    }
}

/// Whether the finding is also mended by [`crate::tree::rename_skill_folder`], which reads the whole folder and so is
/// worked out only on request.
pub fn may_rename_folder(finding: &Finding) -> bool {
    finding.rule == NAME_MISMATCH.id
}

fn value(subject: &mut Subject, field: &Field, known: &fields::Field) {
    let (key, length) = (known.key, field.text.chars().count());
    let limit = match key {
        "description" if !subject.has(&DESCRIPTION_TOO_LONG) => 1024,
        "compatibility" => 500,
        _ => usize::MAX,
    };
    let fits = match (known.shape, &field.value) {
        _ if field.mistake.is_some() => true,
        (_, Value::Null) | (Shape::Map, Value::Map(_)) => true,
        (Shape::Choice, _) => known.values.contains(&field.text.as_str()),
        (Shape::Flag, _) => fixes::flag(&field.text).is_some(),
        (Shape::Map, _) | (Shape::List, Value::Map(_)) => false,
        (Shape::Text, Value::List(_) | Value::Map(_)) => !matches!(key, "compatibility" | "license"),
        _ => true,
    };
    let (message, help) = if length > limit {
        let message = t!(length => "`{key}` has {count} character, and the specification allows {limit}." | "`{key}` has {count} characters, and the specification allows {limit}.", key, limit);
        (message, t!("Move the detail into the body."))
    } else if !fits && known.shape == Shape::Choice {
        let values = known.values.iter().map(|value| Sentence::verbatim(format!("`{value}`")));
        (
            t!("`{value}` is not a value of `{key}`, so it does nothing.", value = excerpt(&field.text), key),
            t!("Use {values}.", values = Sentence::choice(values)),
        )
    } else if !fits {
        let (kind, shape) = (field.value.kind(), known.shape.label());
        (t!("`{key}` is {kind}, but should be {shape}.", key, kind, shape), known.help.fill())
    } else if key == "agent" && subject.front.text("context") != Some("fork") {
        (t!("`agent` does nothing without `context: fork`."), t!("Add that, or remove `agent`."))
    } else {
        return;
    };
    let harnesses = if known.in_specification { Vec::new() } else { known.readers() };
    subject.report(FIELD_VALUE.at(field.value_span.clone(), message).help(help).harnesses(&harnesses));
}

fn misspelt(subject: &mut Subject, field: &Field, meant: &fields::Field) {
    let readers = subject.chosen(&meant.readers());
    let is_restricting = meant.restricts && fixes::flag(&field.text) != Some(false);
    let rule = if is_restricting { &MISSPELT_SAFETY_FIELD } else { &MISSPELT_FIELD };
    let message = t!(readers.len() => "{who} ignores `{typed}` without a word: the field is `{key}`." | "{who} ignore `{typed}` without a word: the field is `{key}`.", who = who(&readers), typed = field.key, key = meant.key);
    let finding = rule.at(field.key_span.clone(), message);
    subject.report(finding.harnesses(&readers).fix(fixes::rename_key(subject, field, meant)));
}

fn split(subject: &mut Subject, description: &Field, rest: &Field) {
    let typed = &subject.text[rest.span()];
    let message =
        t!("“{typed}” is read as a field of its own, so it is not in the description.", typed = excerpt(typed));
    let fix = join_description(subject, description, rest, typed);
    subject.report(DESCRIPTION_SPLIT.at(rest.key_span.clone(), message).harnesses(subject.harnesses).fix(fix));
}

fn triggers(subject: &mut Subject, field: &Field) {
    let readers = fields::find(FileRole::Skill, &field.key).map_or(Vec::new(), fields::Field::readers);
    let others: Vec<Harness> = subject.harnesses.iter().copied().filter(|harness| !readers.contains(harness)).collect();
    let words = match &field.value {
        // Structured triggers, such as a schedule, are for some other program.
        Value::Map(_) => return,
        Value::List(items) if items.iter().any(|item| matches!(item, Value::Map(_))) => return,
        Value::List(items) => {
            t!("Use for {triggers}.", triggers = Sentence::list(items.iter().map(Value::to_js_string))).into()
        }
        _ => field.text.clone(),
    };
    let [typed, described] = [&*field.text, subject.front.text("description").unwrap_or_default()].map(fold);
    let (all, unseen) = (words::split(&typed).take(MOST_FIELDS), |word: &&str| !described.contains(word));
    // The description may say most of it already.
    if others.is_empty() || 3 * words::split(&typed).take(MOST_FIELDS).filter(unseen).count() <= all.count() {
        return;
    }
    let message = match readers[..] {
        [] => t!("No harness puts `{key}` in its catalog, so the model chooses without these words.", key = field.key),
        _ => {
            let (readers, key, others) = (Sentence::list(&readers), &field.key, Sentence::list(&others));
            t!("Only {readers} lists `{key}`. In {others} the model chooses without these words.", readers, key, others)
        }
    };
    let description = subject.front.field("description");
    let fix = description.and_then(|description| join_description(subject, description, field, &words));
    subject.report(IGNORED_TRIGGER_FIELD.at(field.key_span.clone(), message).harnesses(&others).fix(fix));
}

/// Puts `words` at the end of the description, in place of the field `from`.
fn join_description(subject: &Subject, description: &Field, from: &Field, words: &str) -> Option<Fix> {
    let joined = description.text.split_whitespace().chain(words.split_whitespace()).collect::<Vec<_>>().join(" ");
    let edits = vec![
        set_field(subject.text, &subject.front, "description", &scalar(&joined)),
        edit(whole_lines(subject.text, from), ""),
    ];
    let fits =
        joined.encode_utf16().count() <= 1024 && description.comment.is_none() && !matches!(from.value, Value::Map(_));
    fits.then(|| Fix::edits(t!("Move it into the description"), subject.path, edits))
}

/// Not safe: some other tool may read the fields where they are.
pub(super) fn move_under_metadata(subject: &Subject, moved: &[&Field]) -> Option<Fix> {
    let (text, front) = (subject.text, &subject.front);
    front.close.as_ref().filter(|_| moved.iter().all(|field| field.mistake.is_none()))?;
    let (at, mut block, margin) = match front.field("metadata") {
        None => (front.yaml.end, format!("metadata:{}", line_end(text)), "  "),
        Some(metadata) => {
            let margin = text[metadata.key_span.end..metadata.value_span.start].rsplit_once('\n')?.1;
            let is_free =
                |field: &&Field| matches!(metadata.value, Value::Map(_)) && metadata.value.get(&field.key).is_none();
            moved.iter().all(is_free).then(|| (whole_lines(text, metadata).end, String::new(), margin))?
        }
    };
    let mut edits = Vec::new();
    for lines in moved.iter().map(|field| whole_lines(text, field)) {
        block.extend(text[lines.clone()].split_inclusive('\n').flat_map(|line| [margin, line]));
        edits.push(edit(lines, ""));
    }
    edits.push(edit(at..at, &block));
    Some(Fix::edits(t!("Move under metadata"), subject.path, edits))
}

fn is_trigger_key(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key == "when_to_use" || key.starts_with("trigger") && !key.contains(' ')
}
