//! Skills that only the user should start.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{Cause, Harness, Spot, known_files};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::fixes::{self, FLAG, flag};
use super::phrasing::who;
use super::rule::rules;
use super::subject::Subject;
use super::{Finding, Fix, Severity};

rules! {
    RULES:

    IGNORED = Warning("manual-only-ignored") {
        summary: "The skill is marked manual-only, but some harnesses still offer it to the model. Only a hint once nothing more can be done.",
        bad: Fields("disable-model-invocation: true"),
        good: Files(&[
            (
                "billing/SKILL.md",
                "---\nname: billing\ndescription: Sends invoices.\ndisable-model-invocation: true\n---\nSend them.\n",
            ),
            ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n"),
            (".skillpeek.yaml", "harnesses: [claude-code, codex, pi, copilot]\n"),
        ]),
    }

    POLICY_LOST = Error("codex-policy-lost") {
        summary: "`agents/openai.yaml` asks for manual-only, but a slip in it makes Codex ignore that.",
        help: Phrase("Keep the file valid YAML, with `allow_implicit_invocation: false` under `policy:`."),
        origin: "Observed in Codex",
        bad: Files(&[
            ("billing/SKILL.md", "…"),
            ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: no\n"),
        ]),
        good: Files(&[
            ("billing/SKILL.md", "…"),
            ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n"),
        ]),
    }
}

pub(super) fn is_flagged(front: &Frontmatter) -> bool {
    front.text(FLAG).and_then(flag) == Some(true)
}

/// Whether the author has asked in any way that only the user start the skill.
pub(super) fn is_meant(subject: &Subject) -> bool {
    is_flagged(&subject.front) || asking_companion(subject).is_some()
}

/// The path of a companion file that asks for it, with the place of the value and its key.
fn asking_companion(subject: &Subject) -> Option<(String, Span, &'static str)> {
    known_files::companions().find_map(|companion| {
        let path = join(subject.skill.dir.as_ref()?, companion.file);
        companion.asking(subject.folder.text(&path)?).map(|value| (path, value, companion.key))
    })
}

pub(super) fn check(subject: &mut Subject) {
    let (asking, is_flagged) = (asking_companion(subject), is_flagged(&subject.front));
    if asking.is_none() && !is_flagged {
        return;
    }
    let mut offering = subject.harnesses_where(|_, verdict| verdict.model_can_invoke);
    for (harness, reason) in subject.reasons().filter(|(_, reason)| reason.cause == Cause::ManualOnlyIgnored) {
        let Some(Spot { path, span, .. }) = reason.elsewhere.as_deref().filter(|_| offering.contains(&harness)) else {
            continue;
        };
        offering.retain(|other| *other != harness);
        let is_value = asking.as_ref().is_some_and(|(_, value, _)| value == span);
        let fix = is_value.then(|| Fix::replace(t!("Write false"), path, span.clone(), "false").plain());
        let message = t!("{harness} still offers this skill to the model: {why}.", harness, why = reason.message);
        subject.report_in(path, POLICY_LOST.at(span.clone(), message).harnesses(&[harness]).fix(fix));
    }
    // Where a harness knows the flag and misses it, the mistake that hides it has its own finding.
    let readers = fields::find(FileRole::Skill, FLAG).map_or(Vec::new(), fields::Field::readers);
    offering.retain(|harness| !(is_flagged && readers.contains(harness)));
    let (path, span, setting) = match (subject.front.meant(FLAG).filter(|_| is_flagged), asking) {
        _ if offering.is_empty() => return,
        (Some(field), _) => (subject.path.to_owned(), field.span(), FLAG),
        (None, Some(asking)) => asking,
        (None, None) => return,
    };
    let how = |harness: &Harness| Some(t!("For {harness}, use {how}.", harness, how = harness.profile().manual_only?));
    let beyond: Vec<Harness> =
        offering.iter().copied().filter(|harness| harness.profile().manual_only.is_none()).collect();
    let confirm = t!(
        "A skill cannot ask this of {harnesses}: have its body confirm with the user before it acts.",
        harnesses = Sentence::list(&beyond)
    );
    let help = Sentence::paragraph(offering.iter().filter_map(how).chain((!beyond.is_empty()).then_some(confirm)));
    let message = t!(offering.len() => "{who} offers this skill to the model in spite of `{setting}`." | "{who} offer this skill to the model in spite of `{setting}`.", who = who(&offering), setting);
    let finding = IGNORED.at(span, message).help(help).harnesses(&offering);
    let finding = match beyond.len() < offering.len() {
        true => finding.fix(fix(subject)),
        false => Finding { severity: Severity::Hint, ..finding },
    };
    subject.report_in(&path, finding);
}

pub(super) fn fix(subject: &Subject) -> Option<Fix> {
    let changes = fixes::manual_only(subject.folder, subject.path, subject.skill.dir.as_deref());
    (!changes.is_empty()).then(|| Fix::new(t!("Make it manual-only wherever possible"), changes))
}
