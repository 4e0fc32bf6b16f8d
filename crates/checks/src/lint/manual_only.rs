//! Skills that only the user should start.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{CodexPolicy, Harness};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::Fix;
use super::fixes::{self, FLAG, POLICY_KEY, flag, policy_value};
use super::phrasing::who;
use super::rule::rules;
use super::subject::Subject;

rules! {
    RULES:

    IGNORED = Warning("manual-only-ignored") {
        summary: "The skill is marked manual-only, but some harnesses still offer it to the model.",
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

/// Whether the author has asked in either way that only the user start the skill.
pub(super) fn is_meant(subject: &Subject) -> bool {
    is_flagged(&subject.front) || asking_policy(subject).is_some()
}

/// The path of Codex's file and the place of the value in it, if that reads as a no.
fn asking_policy(subject: &Subject) -> Option<(String, Span)> {
    let path = join(subject.skill.dir.as_ref()?, CodexPolicy::FILE);
    let text = subject.folder.text(&path)?;
    let value = policy_value(text)?;
    (flag(text[value.clone()].trim_matches(['"', '\''])) == Some(false)).then_some((path, value))
}

pub(super) fn check(subject: &mut Subject) {
    let (policy, is_flagged) = (asking_policy(subject), is_flagged(&subject.front));
    if policy.is_none() && !is_flagged {
        return;
    }
    let mut offering = subject.harnesses_where(|_, verdict| verdict.model_can_invoke);
    if let Some((path, value)) = policy.as_ref().filter(|_| offering.contains(&Harness::Codex)) {
        offering.retain(|harness| *harness != Harness::Codex);
        policy_lost(subject, path, value);
    }
    // Where a harness knows the flag and misses it, the mistake that hides it has its own finding.
    let readers = fields::find(FileRole::Skill, FLAG).map_or(Vec::new(), fields::Field::readers);
    offering.retain(|harness| !(is_flagged && readers.contains(harness)));
    let (path, span, setting) = match (subject.front.meant(FLAG).filter(|_| is_flagged), policy) {
        _ if offering.is_empty() => return,
        (Some(field), _) => (subject.path.to_owned(), field.span(), FLAG),
        (None, Some((path, value))) => (path, value, POLICY_KEY),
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
    let fix = fix(subject).filter(|_| beyond.len() < offering.len());
    subject.report_in(&path, IGNORED.at(span, message).help(help).harnesses(&offering).fix(fix));
}

fn policy_lost(subject: &mut Subject, path: &str, value: &Span) {
    let file = &subject.folder.files[path];
    let is_value_wrong = !file.text().unwrap_or_default()[value.clone()].eq_ignore_ascii_case("false");
    let (span, why) = match &*CodexPolicy::of(file) {
        _ if is_value_wrong => (value.clone(), t!("this value is not an unquoted `false`")),
        CodexPolicy::Void(line) => (line.clone(), t!("a slip in this line makes it ignore the whole file")),
        _ => (value.clone(), t!("this key is not indented under `policy:`")),
    };
    let fix = is_value_wrong.then(|| Fix::replace(t!("Write false"), path, value.clone(), "false").plain());
    let message = t!("Codex still offers this skill to the model: {why}.", why);
    subject.report_in(path, POLICY_LOST.at(span, message).harnesses(&[Harness::Codex]).fix(fix));
}

pub(super) fn fix(subject: &Subject) -> Option<Fix> {
    let changes = fixes::manual_only(subject.folder, subject.path, subject.skill.dir.as_deref());
    (!changes.is_empty()).then(|| Fix::new(t!("Make it manual-only wherever possible"), changes))
}
