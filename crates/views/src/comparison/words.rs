//! The sentence for each kind of fact.

use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_harness::meter::Tokens;
use skillpeek_source::paths::file_name;
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::t;

use super::facts::{Change, Run, SkillChange, TestChange, TokenChange, VerdictChange};
use crate::levels::Levels;

/// Of skills, files or requests in one sentence.
const NAMED: usize = 4;
const NAMED_WORDS: usize = 8;
const QUOTED_CHARACTERS: usize = 120;

pub(super) fn names(names: &[&str]) -> Sentence {
    first_few(names.iter().map(|name| t!("`{name}`", name)), NAMED)
}

fn quoted(text: &str) -> Sentence {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => t!("“{text}…”", text = text[..end].to_owned()),
        None => t!("“{text}”", text),
    }
}

pub(super) fn change(skill: &SkillChange) -> Sentence {
    let files = names(&Vec::from_iter(skill.files.iter().map(String::as_str)));
    match (skill.change, &skill.from) {
        (Change::Added, _) => t!("added"),
        (Change::Removed, _) => t!("removed"),
        (Change::Moved, None) => t!("renamed to `{name}`", name = skill.name),
        (Change::Moved, Some(from)) if files.is_empty() => t!("moved from `{from}`", from),
        (Change::Moved, Some(from)) => t!("moved from `{from}`, with changes in {files}", from, files),
        (Change::Changed, _) if skill.files == [file_name(&skill.path)] => t!("changed"),
        (Change::Changed, _) => t!("changed in {files}", files),
        (Change::Affected, _) => t!("affected by other changes"),
    }
}

/// `verdicts` share their outcomes, and `skills` share `verdicts`.
pub(super) fn verdict(skills: &[&str], is_bystander: bool, verdicts: &[&VerdictChange]) -> Sentence {
    let (first, who, count) = (verdicts[0], names(skills), skills.len());
    let (harnesses, after) = (Sentence::list(verdicts.iter().map(|it| it.harness)), first.after.label());
    let what = match first.before.map(|outcome| outcome.label()) {
        None => t!("The verdict on {who} in {harnesses} is “{after}”.", who, harnesses, after),
        Some(before) if is_bystander => t!(count =>
            "{who}, which was not edited, goes from “{before}” to “{after}” in {harnesses}." |
            "{who}, which were not edited, go from “{before}” to “{after}” in {harnesses}.",
            who, before, after, harnesses
        ),
        Some(before) => t!(count =>
            "{who} goes from “{before}” to “{after}” in {harnesses}." | "{who} go from “{before}” to “{after}” in {harnesses}.",
            who, before, after, harnesses
        ),
    };
    let why = first.reason.as_ref().map(|reason| t!("In {harness}, {reason}.", harness = first.harness, reason));
    let why = if verdicts.len() == 1 { first.reason.clone().map(Sentence::on_its_own) } else { why };
    Sentence::paragraph([what, why.unwrap_or_default()])
}

pub(super) fn finding(finding: &Finding) -> Sentence {
    let (rule, advice) = (&finding.rule, Sentence::paragraph([finding.message.clone(), finding.help.clone()]));
    match finding.severity {
        Severity::Error => t!("New error: {advice} (`{rule}`)", advice, rule),
        Severity::Warning => t!("New warning: {advice} (`{rule}`)", advice, rule),
        Severity::Hint => t!("New hint: {advice} (`{rule}`)", advice, rule),
    }
}

fn words(words: &[String]) -> Sentence {
    first_few(words.iter().map(|word| quoted(word)), NAMED_WORDS)
}

pub(super) fn gutted(name: &str, lost: &[String]) -> Sentence {
    t!(
        "The description of `{name}` has lost most of what a request could match: {words}. A model chooses by it alone.",
        name,
        words = words(lost)
    )
}

pub(super) fn lost_words(lost: &[String]) -> Sentence {
    t!("The description no longer mentions {words}.", words = words(lost))
}

pub(super) fn requests(tests: &[&TestChange]) -> Sentence {
    let one = |test: &&TestChange| match test.should_trigger {
        true => quoted(&test.query),
        false => t!("{request} (should not trigger it)", request = quoted(&test.query)),
    };
    first_few(tests.iter().map(one), NAMED)
}

pub(super) fn run(run: &Run, is_new: bool) -> Sentence {
    let label = run.fact.label().map(Sentence::from).unwrap_or_default();
    let about = Sentence::separated([label, run.fact.note.clone(), run.fact.does()], ", ");
    let heading = run.section.title();
    match (is_new, about.is_empty()) {
        (true, false) => t!("New under “{heading}”: {about}.", heading, about),
        (true, true) => t!("New under “{heading}”.", heading),
        (false, false) => t!("No longer under “{heading}”: {about}.", heading, about),
        (false, true) => t!("No longer under “{heading}”.", heading),
    }
}

/// `None` if no count differs. `is_loss` says that the model gets less than it should, so that fewer tokens are no gain.
pub(super) fn tokens(change: &TokenChange, is_loss: bool) -> Option<Sentence> {
    let TokenChange { harness, before, after, basis } = change;
    let level = |of: fn(Levels) -> Tokens| {
        let [before, after] = [before, after].map(|levels| levels.map_or(Some(0), of));
        (before != after).then(|| t!("{before} → {after}", before = basis.format(before), after = basis.format(after)))
    };
    let levels = [
        level(|it| it.always).map(|tokens| t!("{tokens} always", tokens)),
        level(|it| it.on_activation).map(|tokens| t!("{tokens} on activation", tokens)),
        level(|it| it.on_demand).map(|tokens| t!("{tokens} on demand", tokens)),
    ];
    let levels = Sentence::separated(levels.into_iter().flatten(), ", ");
    let is_fewer = before.zip(*after).is_some_and(|(before, after)| after.always < before.always);
    (!levels.is_empty()).then(|| match is_loss && is_fewer {
        true => t!("Tokens in {harness}: {levels}. That is a loss: the model has less to go by.", harness, levels),
        false => t!("Tokens in {harness}: {levels}.", harness, levels),
    })
}
