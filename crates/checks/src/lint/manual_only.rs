//! Skills that only the user should start.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{CodexPolicy, Harness};
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::join;
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, Folder};

use super::fixes::{edit, flag, insert_line, set_field};
use super::gate::{self, Doubt, Proposal, Purpose};
use super::subject::{Subject, they, titles};
use super::{Fix, Rule, Sample, Severity};
use crate::Analysis;

pub(super) const RULES: &[&Rule] = &[&IGNORED, &POLICY_LOST];

const IGNORED: Rule = Rule {
    id: "manual-only-ignored",
    severity: Severity::Warning,
    summary: "The skill is marked manual-only, but some harnesses still offer it to the model.",
    origin: "Observed in the harnesses",
    bad: Sample::Fields("disable-model-invocation: true"),
    good: Sample::Files(&[
        (
            "billing/SKILL.md",
            "---\nname: billing\ndescription: Sends invoices.\ndisable-model-invocation: true\n---\nSend them.\n",
        ),
        ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n"),
        (".skillpeek.yaml", "harnesses: [claude-code, codex, pi, copilot]\n"),
    ]),
}
.lean();

const POLICY_LOST: Rule = Rule {
    id: "codex-policy-lost",
    severity: Severity::Error,
    summary: "`agents/openai.yaml` asks for manual-only, but a slip in it makes Codex ignore that.",
    origin: "Observed in Codex",
    bad: Sample::Files(&[
        ("billing/SKILL.md", "…"),
        ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: no\n"),
    ]),
    good: Sample::Files(&[
        ("billing/SKILL.md", "…"),
        ("billing/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n"),
    ]),
}
.lean();

pub(super) const FLAG: &str = "disable-model-invocation";
const POLICY_FILE: &str = "agents/openai.yaml";
pub(super) const POLICY_KEY: &str = "allow_implicit_invocation";

pub(super) fn is_flagged(front: &Frontmatter) -> bool {
    front.text(FLAG).and_then(flag) == Some(true)
}

/// Whether the author has asked in either way that only the user start the skill.
pub(super) fn is_meant(subject: &Subject) -> bool {
    is_flagged(&subject.front) || asking_policy(subject).is_some()
}

/// The path of Codex's file and the place of the value in it, if that reads as a no.
fn asking_policy(subject: &Subject) -> Option<(String, Span)> {
    let path = join(subject.skill.dir.as_ref()?, POLICY_FILE);
    let text = subject.folder.text(&path)?;
    let value = policy_value(text)?;
    (flag(text[value.clone()].trim_matches(['"', '\''])) == Some(false)).then_some((path, value))
}

fn policy_value(text: &str) -> Option<Span> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        start += line.len();
        let (before, after) = line.split_once(POLICY_KEY).filter(|(before, _)| !before.contains('#'))?;
        let rest = after.trim_start().strip_prefix(':')?.trim_start_matches([' ', '\t']);
        let value = rest.split(|c: char| c.is_whitespace() || before.contains('{') && ",}".contains(c)).next()?;
        Some(start - rest.len()..start - rest.len() + value.len())
    })
}

pub(super) fn check(subject: &mut Subject) {
    let (policy, is_flagged) = (asking_policy(subject), is_flagged(&subject.front));
    if policy.is_none() && !is_flagged {
        return;
    }
    let offering = subject.verdicts().filter(|(_, verdict)| verdict.model_can_invoke);
    let mut offering: Vec<Harness> = offering.map(|(harness, _)| harness).collect();
    if let Some((path, value)) = policy.as_ref().filter(|_| offering.contains(&Harness::Codex)) {
        offering.retain(|harness| *harness != Harness::Codex);
        policy_lost(subject, path, value);
    }
    // Where a harness knows the flag and misses it, the slip that hides it has its own finding.
    let readers = fields::find(FileRole::Skill, FLAG).map_or(Vec::new(), fields::Field::readers);
    offering.retain(|harness| !(is_flagged && readers.contains(harness)));
    let (path, span, setting) = match (subject.front.meant(FLAG).filter(|_| is_flagged), policy) {
        _ if offering.is_empty() => return,
        (Some(field), _) => (subject.path.to_owned(), field.span(), FLAG),
        (None, Some((path, value))) => (path, value, POLICY_KEY),
        (None, None) => return,
    };
    let mut help = String::new();
    for harness in &offering {
        help.extend(harness.profile().manual_only.map(|how| format!("For {}, use {how}. ", harness.title())));
    }
    let beyond: Vec<Harness> =
        offering.iter().copied().filter(|harness| harness.profile().manual_only.is_none()).collect();
    if !beyond.is_empty() {
        help += &format!(
            "A skill cannot ask this of {}: have its body confirm with the user before it acts.",
            titles(&beyond)
        );
    }
    let message = format!("{} this skill to the model in spite of `{setting}`.", they(&offering, "offer"));
    let fix = fix(subject).filter(|_| beyond.len() < offering.len());
    subject
        .report(IGNORED.at(subject.folder, &path, span, message).help(help.trim_end()).harnesses(&offering).fix(fix));
}

fn policy_lost(subject: &mut Subject, path: &str, value: &Span) {
    let file = &subject.folder.files[path];
    let is_value_wrong = !file.text().unwrap_or_default()[value.clone()].eq_ignore_ascii_case("false");
    let (span, why) = match &*CodexPolicy::of(file) {
        _ if is_value_wrong => (value.clone(), "this value is not an unquoted `false`"),
        CodexPolicy::Void(line) => (line.clone(), "a slip in this line makes it ignore the whole file"),
        _ => (value.clone(), "this key is not indented under `policy:`"),
    };
    let fix = is_value_wrong.then(|| Fix::replace("Write false", path, value.clone(), "false").plain());
    let finding =
        POLICY_LOST.at(subject.folder, path, span, format!("Codex still offers this skill to the model: {why}."));
    let help = "Keep the file valid YAML, with `allow_implicit_invocation: false` under `policy:`.";
    subject.report(finding.help(help).harnesses(&[Harness::Codex]).fix(fix));
}

pub(super) fn fix(subject: &Subject) -> Option<Fix> {
    let changes = changes(subject.folder, subject.path, subject.skill.dir.as_deref());
    (!changes.is_empty()).then(|| Fix::new("Make it manual-only wherever possible", changes))
}

/// For the skill or command at each of `paths`, the changes that make it manual-only, or why they cannot be trusted to.
pub fn make_manual_only(analysis: &Analysis, paths: &[&str]) -> Vec<Result<Vec<Change>, Doubt>> {
    let dir = |path: &str| analysis.skill(path)?.dir.as_deref();
    let all: Vec<Vec<Change>> = paths.iter().map(|path| changes(analysis.folder, path, dir(path))).collect();
    let proposals: Vec<Proposal> = all.iter().map(Vec::as_slice).filter(|changes| !changes.is_empty()).collect();
    let review = gate::review(
        &crate::lint::linter(analysis, crate::lint::config(analysis)),
        &proposals,
        Purpose::MakeManualOnly,
    );
    let mut results = review.results.into_iter();
    let judged = |changes: Vec<Change>| match changes.is_empty() {
        true => Ok(changes),
        false => results.next().unwrap_or(Err(Doubt::Unproven)).map(|()| changes),
    };
    all.into_iter().map(judged).collect()
}

/// The frontmatter flag and, in a skill's `dir`, Codex's policy file, as far as they are lacking.
fn changes(folder: &Folder, path: &str, dir: Option<&str>) -> Vec<Change> {
    let policy = dir.map(|dir| join(dir, POLICY_FILE)).and_then(|path| match folder.text(&path) {
        Some(text) => editing(&path, set_policy(text)),
        None => {
            let file = File::new(format!("policy:\n  {POLICY_KEY}: false\n"));
            folder.check_free(&path).is_ok().then_some(Change::Write { path, file })
        }
    });
    folder.files.get(path).and_then(|file| editing(path, set_flag(file))).into_iter().chain(policy).collect()
}

fn editing(path: &str, edit: Option<Edit>) -> Option<Change> {
    Some(Change::Edit { path: path.to_owned(), edits: vec![edit?] })
}

fn set_flag(file: &File) -> Option<Edit> {
    let (text, front) = (file.text()?, Frontmatter::of(file));
    match front.field(FLAG) {
        Some(field) if field.value == Value::Bool(true) => None,
        _ if front.open.is_some() => Some(set_field(text, &front, FLAG, "true")),
        _ => Some(insert_line(text, front.body.start, &format!("---\n{FLAG}: true\n---"))),
    }
}

fn set_policy(text: &str) -> Option<Edit> {
    if let Some(value) = policy_value(text) {
        let word = if text[..value.start].ends_with(':') { " false" } else { "false" };
        return (text[value.clone()] != *"false").then(|| edit(value, word));
    }
    let is_key = |at: &usize| text[..*at].ends_with('\n') || text[..*at].trim_start_matches('\u{feff}').is_empty();
    let Some(at) = text.match_indices("policy:").map(|(at, _)| at).find(is_key) else {
        return Some(insert_line(text, text.len(), &format!("policy:\n  {POLICY_KEY}: false")));
    };
    let line = text[at..].split_inclusive('\n').next()?;
    match line.split('#').next()?.find('{') {
        Some(brace) => Some(edit(at + brace + 1..at + brace + 1, &format!("{POLICY_KEY}: false, "))),
        None => {
            let next =
                text[at + line.len()..].lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
            let margin = next.map(|line| line.len() - line.trim_start_matches(' ').len()).filter(|&margin| margin > 0);
            Some(insert_line(text, at + line.len(), &format!("{}{POLICY_KEY}: false", " ".repeat(margin.unwrap_or(2)))))
        }
    }
}
