//! Commands that should run as a skill loads, and instead keep it from loading.

use skillpeek_harness::{Cause, Fields, Refusal, claude_code_fields, hazards};
use skillpeek_source::t;

use super::definitions::{MOST_IN_A_FILE, Subject};
use crate::lint::fixes::{scalar, set_field};
use crate::lint::phrasing::{excerpt, has_placeholder, like_others, some_of};
use crate::lint::rule::rules;
use crate::lint::scope::Filter;
use crate::lint::{Finding, Fix};

const KEY: &str = "allowed-tools";

rules! {
    RULES:

    COMMAND_REFUSED = Warning("command-refused") {
        summary: "A command that runs on load needs an approval that Claude Code never asks for, so the whole skill fails.",
        origin: "Observed in Claude Code's default permission mode. A user's own rules or mode may let the command pass.",
        bad: Body("Open pull requests: !`gh pr list`\n"),
        good: Body("Changed files: !`git status --short`\n"),
    }
}

pub(super) fn check(subject: &Subject, filter: Filter) -> Option<Finding> {
    let mut refused = hazards::refused_commands(subject.analysis, subject.path);
    refused.retain(|command| !has_placeholder(&subject.text()[command.source.clone()]));
    refused.retain(|command| filter.wants(&COMMAND_REFUSED, subject.path, &command.source));
    let first = refused.first()?;
    // Rules that are lost to bad YAML or a misspelt key have their own finding.
    let fields = claude_code_fields(subject.file);
    if fields.as_ref().is_err_and(|reason| reason.cause != Cause::NoFrontmatter)
        || subject.frontmatter.meant(KEY).is_some_and(|field| field.key != KEY)
    {
        return None;
    }
    let mut wanted: Vec<&str> = Vec::new();
    let rules =
        refused.iter().filter_map(|it| if let Refusal::NotAllowed(rules) = &it.why { Some(rules) } else { None });
    for rule in rules.flatten().take(MOST_IN_A_FILE) {
        wanted.extend(Some(rule.as_str()).filter(|rule| !wanted.contains(rule)));
    }
    let for_the_model = t!("Move that into a script and allow the script, or tell the model to run the command.");
    let (why, help) = match &first.why {
        Refusal::NotAllowed(_) => (
            t!("neither `allowed-tools` nor a setting here allows it"),
            t!("Add {rules} to `allowed-tools`.", rules = some_of(&wanted)),
        ),
        Refusal::Unchecked(typed) => {
            (t!("`{typed}` cannot be checked before it runs", typed = excerpt(typed)), for_the_model)
        }
        Refusal::Writes(file) => (t!("it writes to `{file}`", file = excerpt(file)), for_the_model),
        Refusal::ReadsOutside(path) => (t!("`{path}` is outside the project", path = excerpt(path)), for_the_model),
    };
    let typed = excerpt(subject.text()[first.source.clone()].trim_matches(['!', '`']));
    let message = t!(
        "{command} is refused by Claude Code, which then loads nothing of this file: {why}.",
        command = like_others(format!("`{typed}`"), refused.len() - 1),
        why
    );
    let fix = fields.ok().filter(|_| matches!(first.why, Refusal::NotAllowed(_))).map(|fields| {
        let all = [Fields(&fields).names(KEY).join(", "), wanted.join(", ")].join(", ");
        let edit = set_field(subject.text(), &subject.frontmatter, KEY, &scalar(all.trim_start_matches(", ")));
        Fix::edits(t!("Allow it"), subject.path, vec![edit])
    });
    Some(COMMAND_REFUSED.at(first.source.clone(), message).help(help).fix(fix))
}
