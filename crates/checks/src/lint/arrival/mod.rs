//! Whether the skill arrives whole. The harness models say what happens and why; this gathers their reasons into one
//! finding for each cause, and adds what to do.

mod message;
mod rules;

pub(super) use rules::*;

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{Cause, Harness, Outcome, Reason, Skill};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;
use skillpeek_source::t;
use skillpeek_source::yaml::Value;

use self::message::{Hit, message};
use super::fixes::{self, FLAG};
use super::subject::Subject;
use super::{Finding, Fix, Rule, Severity, editions};

const UNKNOWN_CODE_PAGE: Phrase = Phrase(
    "Save it as UTF-8. Its code page cannot be told from its bytes: choose it on the page, or with `--fix --encoding`.",
);

const SUB_PAGE: Phrase = Phrase(
    "The outer skill leads to it, so it is read either way. Under another file name, no harness would list it apart.",
);

pub(super) fn check(subject: &mut Subject) {
    let mut groups: Vec<Vec<Hit>> = Vec::new();
    for (harness, reason) in subject.reasons() {
        let Some(reason) = fault(subject, harness, reason) else { continue };
        let is_same = |other: &Reason| {
            other.cause == reason.cause && (reason.cause != Cause::FieldType || other.span == reason.span)
        };
        match groups.iter_mut().find(|group| is_same(&group[0].1)) {
            Some(group) if group.iter().any(|(other, _)| *other == harness) => {}
            Some(group) => group.push((harness, reason)),
            None => groups.push(vec![(harness, reason)]),
        }
    }
    for hits in groups {
        // The harness that is hit hardest has the best idea of where.
        let Some((_, worst)) = hits.iter().rev().max_by_key(|(_, reason)| reason.outcome) else { continue };
        let span = worst.span.clone().unwrap_or_else(|| subject.line(0));
        let Some((mut rule, fix)) = remedy(subject, worst.cause, &span) else { continue };
        // Each harness trips over a wrapping in its own way, and taking it off is the remedy for all of them.
        let is_misread =
            READ.iter().any(|other| other.id == rule.id) && !matches!(worst.cause, Cause::Bom | Cause::Encoding);
        let fix = is_misread.then(|| fixes::unwrap(subject)).flatten().or(fix);
        let mut harnesses: Vec<Harness> = hits.iter().map(|(harness, _)| *harness).collect();
        if worst.cause == Cause::NameClash {
            let losing: Vec<Harness> = hits.iter().filter(|hit| may_lose(subject, hit)).map(|hit| hit.0).collect();
            (rule, harnesses) = if losing.is_empty() { (&NAME_SHARED, harnesses) } else { (rule, losing) };
        }
        let mut finding = rule.at(span, message(subject, &hits)).harnesses(&harnesses).fix(fix);
        if worst.cause == Cause::InsideSkill && subject.is_sub_page() {
            finding = Finding { severity: Severity::Hint, ..finding }.help(SUB_PAGE.into());
        }
        if needs_code_page(&finding) {
            finding.help = UNKNOWN_CODE_PAGE.into();
        } else if worst.cause == Cause::IgnoreFile {
            finding.help =
                t!("Remove or narrow that pattern. To hide the skill from Git alone, name it in `.git/info/exclude`.");
        }
        match worst.elsewhere.as_ref().filter(|_| worst.span.is_none()) {
            Some(spot) => subject.report_in(&spot.path, Finding { span: spot.span.clone(), ..finding }),
            None => subject.report(finding),
        }
    }
}

/// Whether the finding is mended by [`skillpeek_source::code_page::converted`], once the user has said from which.
pub fn needs_code_page(finding: &Finding) -> bool {
    finding.rule == ENCODING.id && finding.fix.is_none()
}

/// The reason as a fault of the author's, if it may be one.
fn fault(subject: &Subject, harness: Harness, reason: &Reason) -> Option<Reason> {
    let front = &subject.front;
    let reworded = |message| Reason { message, ..reason.clone() };
    match reason.cause {
        // To a harness that knows the flag, `"true"` is a value of the wrong type.
        Cause::ManualOnlyIgnored if fields::find(FileRole::Skill, FLAG)?.readers().contains(&harness) => {
            let field = front.field(FLAG).filter(|field| !matches!(field.value, Value::Bool(_)))?;
            let mistyped = Reason::not_a_flag(FLAG, &field.value, Some(field.value_span.clone()));
            Some(Reason { outcome: reason.outcome, ..mistyped })
        }
        Cause::NameClash | Cause::FolderClash if is_mirror(subject, reason) => None,
        Cause::FolderClash
            if rival(subject, reason).is_some_and(|it| editions::are_editions(subject.analysis, subject.skill, it)) =>
        {
            None
        }
        Cause::NameClash
            if rival(subject, reason).is_some_and(|rival| {
                [rival, subject.skill].iter().any(|it| editions::is_for_one_harness(subject.analysis, it))
            }) =>
        {
            None
        }
        Cause::NameClash | Cause::FolderClash => {
            let span = front.field("name").map(|field| field.value_span.clone());
            Some(Reason { cause: Cause::NameClash, span, ..reason.clone() })
        }
        // The harness took a rule further down for the end of the frontmatter.
        Cause::NameMissing | Cause::DescriptionMissing
            if let Some((_, unclosed)) = subject.reasons().find(|(_, it)| it.cause == Cause::UnclosedFrontmatter) =>
        {
            Some(Reason { outcome: reason.outcome, ..unclosed.clone() })
        }
        Cause::NameMissing | Cause::DescriptionMissing if subject.text[front.yaml.clone()].trim().is_empty() => {
            Some(Reason { cause: Cause::NoFrontmatter, ..reworded(t!("the frontmatter is empty")) })
        }
        Cause::NoFrontmatter if fixes::has_lone_returns(subject.text) => {
            Some(reworded(t!("its lines end in a lone carriage return, which hides the `---`")))
        }
        // Moving it out of the outer skill mends both.
        Cause::SkippedFolder if subject.reasons().any(|(_, it)| it.cause == Cause::InsideSkill) => {
            Some(Reason { cause: Cause::InsideSkill, ..reason.clone() })
        }
        Cause::InsideSkill => Some(reworded(t!("its folder is inside another skill"))),
        _ => Some(reason.clone()),
    }
}

fn rival<'a>(subject: &Subject<'a>, reason: &Reason) -> Option<&'a Skill> {
    subject.analysis.skill(reason.rival.as_ref()?)
}

/// A skill that is copied or linked into a harness's directory, or into a plugin, loses nothing to its copy.
fn is_mirror(subject: &Subject, reason: &Reason) -> bool {
    let is_installed =
        |skill: &Skill| skill.plugin.is_some() || skill.path.split('/').any(|part| part.starts_with('.'));
    rival(subject, reason).filter(|rival| rival.name == subject.skill.name).is_some_and(|rival| {
        let file = &subject.folder.files[&rival.path];
        subject.folder.is_same_file(&rival.path, subject.path)
            || file.bytes() == subject.file.bytes() && (is_installed(rival) || is_installed(subject.skill))
    })
}

/// Whether the harness leaves the skill out for its name, or does so in some runs.
fn may_lose(subject: &Subject, (harness, reason): &Hit) -> bool {
    let catalog = subject.analysis.catalog(*harness);
    let entry = catalog.verdicts.get(subject.path).and_then(|verdict| catalog.entries.get(verdict.entry?));
    reason.outcome != Outcome::Whole || entry.is_some_and(|entry| entry.varies)
}

/// `None` for a cause that is the author's choice or another rule's business.
fn remedy(subject: &Subject, cause: Cause, span: &Span) -> Option<(&'static Rule, Option<Fix>)> {
    Some(match cause {
        Cause::FileName => (&FILE_NAME, fixes::rename_main_file(subject)),
        Cause::LooseFile => (&LOOSE_FILE, fixes::give_folder(subject)),
        Cause::TooDeep => (&TOO_DEEP, None),
        Cause::TooManyFolders => (&TOO_MANY_FOLDERS, None),
        Cause::InsideSkill => (&INSIDE_SKILL, None),
        Cause::SkippedFolder | Cause::IgnoreFile => (&SKIPPED_FOLDER, None),
        Cause::Symlink => (&SYMLINK, None),
        Cause::NameClash => (&NAME_CLASH, fixes::name_after_folder(subject)),
        Cause::FileTooLarge => (&FILE_TOO_LARGE, None),
        Cause::Bom => (&BOM, fixes::remove_bom(subject)),
        Cause::Encoding => (&ENCODING, fixes::save_as_utf8(subject)),
        Cause::NoFrontmatter => (&NO_FRONTMATTER, fixes::add_frontmatter(subject)),
        Cause::TextBeforeFrontmatter => (&TEXT_BEFORE_FRONTMATTER, fixes::frontmatter_first(subject)),
        Cause::UnclosedFrontmatter => (&UNCLOSED_FRONTMATTER, Some(fixes::close_frontmatter(subject))),
        Cause::EarlyFence => (&EARLY_FENCE, fixes::part_dashes(subject, span)),
        Cause::Yaml => (&INVALID_YAML, fixes::mend_yaml(subject.path, subject.file, FileRole::Skill, span)),
        Cause::Comment => (&DESCRIPTION_COMMENT, fixes::quote_comment(subject.path, subject.file, span)),
        Cause::DescriptionMissing => (&DESCRIPTION_MISSING, fixes::supply(subject, "description")),
        Cause::DescriptionTooLong => (&DESCRIPTION_TOO_LONG, None),
        Cause::NameMissing => (&NAME_MISSING, fixes::supply(subject, "name")),
        Cause::NameInvalid => (&NAME_REFUSED, fixes::name_after_folder(subject)),
        Cause::FieldType => (&FIELD_TYPE, fixes::mend_type(subject, span)),
        Cause::FolderClash
        | Cause::OutsideRoots
        | Cause::Manifest
        | Cause::LeftOut
        | Cause::NotInstalled
        | Cause::Unread
        | Cause::OtherPackage
        | Cause::Unseen
        | Cause::Budget
        | Cause::ManualOnlyIgnored
        | Cause::ManualOnly
        | Cause::PathScoped
        | Cause::SwitchedOff
        | Cause::Denied
        | Cause::NotStarted
        | Cause::SameFile
        | Cause::NamesOnlyMode => return None,
    })
}
