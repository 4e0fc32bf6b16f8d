//! Whether the skill arrives whole. The harness models say what happens and why; this gathers their reasons into one
//! finding for each cause, and adds what to do.

mod message;
mod rules;

pub(super) use rules::*;

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_harness::{Cause, Harness, Outcome, Reason, Skill};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_source::yaml::Value;

use self::message::{Hit, message};
use super::fixes::{self, FLAG};
use super::subject::Subject;
use super::{Finding, Fix, Rule};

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
        let Some((mut rule, help, fix)) = remedy(subject, worst.cause, &span) else { continue };
        let mut harnesses: Vec<Harness> = hits.iter().map(|(harness, _)| *harness).collect();
        if worst.cause == Cause::NameClash {
            let losing: Vec<Harness> = hits.iter().filter(|hit| may_lose(subject, hit)).map(|hit| hit.0).collect();
            (rule, harnesses) = if losing.is_empty() { (&NAME_SHARED, harnesses) } else { (rule, losing) };
        }
        let finding = subject.finding(rule, span, message(subject, &hits));
        subject.report(finding.help(help).harnesses(&harnesses).fix(fix));
    }
}

/// Whether the finding is mended by [`skillpeek_source::code_page::converted`], once the user has said from which.
pub fn needs_code_page(finding: &Finding) -> bool {
    finding.rule == ENCODING.id && finding.fix.is_none()
}

/// The reason as a fault of the author's, if it may be one.
fn fault(subject: &Subject, harness: Harness, reason: &Reason) -> Option<Reason> {
    let front = &subject.front;
    match reason.cause {
        // To a harness that knows the flag, `"true"` is a value of the wrong type.
        Cause::ManualOnlyIgnored if fields::find(FileRole::Skill, FLAG)?.readers().contains(&harness) => {
            let field = front.field(FLAG).filter(|field| !matches!(field.value, Value::Bool(_)))?;
            Some(Reason {
                outcome: reason.outcome,
                ..Reason::not_a_flag(FLAG, &field.value, Some(field.value_span.clone()))
            })
        }
        Cause::NameClash | Cause::FolderClash if is_mirror(subject, reason) => None,
        Cause::NameClash | Cause::FolderClash => {
            let span = front.field("name").map(|field| field.value_span.clone());
            Some(Reason { cause: Cause::NameClash, span, ..reason.clone() })
        }
        Cause::NameMissing | Cause::DescriptionMissing if subject.text[front.yaml.clone()].trim().is_empty() => {
            Some(Reason { cause: Cause::NoFrontmatter, message: t!("the frontmatter is empty"), ..reason.clone() })
        }
        Cause::NoFrontmatter if fixes::has_lone_returns(subject.text) => Some(Reason {
            message: t!("its lines end in a lone carriage return, which hides the `---`"),
            ..reason.clone()
        }),
        Cause::InsideSkill => Some(Reason { message: t!("its folder is inside another skill"), ..reason.clone() }),
        _ => Some(reason.clone()),
    }
}

/// A skill that is copied or linked into a harness's directory, or into a plugin, loses nothing to its copy.
fn is_mirror(subject: &Subject, reason: &Reason) -> bool {
    let is_installed =
        |skill: &Skill| skill.plugin.is_some() || skill.path.split('/').any(|part| part.starts_with('.'));
    let rival = reason.rival.as_ref().and_then(|path| subject.analysis.skill(path));
    rival.filter(|rival| rival.name == subject.skill.name).is_some_and(|rival| {
        let file = &subject.folder.files[&rival.path];
        file.is(subject.file)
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
fn remedy(subject: &Subject, cause: Cause, span: &Span) -> Option<(&'static Rule, Sentence, Option<Fix>)> {
    Some(match cause {
        Cause::FileName => (&FILE_NAME, t!("Rename it to `SKILL.md`, in capitals."), fixes::rename_main_file(subject)),
        Cause::LooseFile => (&LOOSE_FILE, t!("Give it a folder, and call it `SKILL.md`."), fixes::give_folder(subject)),
        Cause::TooDeep => (&TOO_DEEP, t!("Put its folder directly in the skills directory."), None),
        Cause::InsideSkill => (
            &INSIDE_SKILL,
            t!("If it is a skill, move it out beside the other. If it is an example, give the file another name."),
            None,
        ),
        Cause::SkippedFolder => (&SKIPPED_FOLDER, t!("Rename the folder, or move the skill out of it."), None),
        Cause::Symlink => (&SYMLINK, t!("Link the whole folder instead, or copy the file."), None),
        Cause::NameClash => {
            (&NAME_CLASH, t!("Give it a name of its own, or remove one of the two."), fixes::name_after_folder(subject))
        }
        Cause::FileTooLarge => {
            (&FILE_TOO_LARGE, t!("Keep a short guide here and move the rest into `references/`."), None)
        }
        Cause::Bom => (&BOM, t!("Save it as UTF-8 without a BOM."), fixes::remove_bom(subject)),
        Cause::Encoding => match fixes::save_as_utf8(subject) {
            None => (
                &ENCODING,
                t!(
                    "Save it as UTF-8. Its code page cannot be told from its bytes: choose it on the page, or with `--fix --encoding`."
                ),
                None,
            ),
            fix => (&ENCODING, t!("Save it as UTF-8."), fix),
        },
        Cause::NoFrontmatter => (
            &NO_FRONTMATTER,
            t!("Start the file with `name:` and `description:` between two lines of `---`."),
            fixes::add_frontmatter(subject),
        ),
        Cause::TextBeforeFrontmatter => {
            (&TEXT_BEFORE_FRONTMATTER, t!("Make `---` the very first line."), fixes::frontmatter_first(subject))
        }
        Cause::UnclosedFrontmatter => (
            &UNCLOSED_FRONTMATTER,
            t!("Put a line of `---` after the last field."),
            Some(fixes::close_frontmatter(subject)),
        ),
        Cause::EarlyFence => {
            (&EARLY_FENCE, t!("Use another dash. Quotes do not help here."), fixes::part_dashes(subject, span))
        }
        Cause::Yaml => (
            &INVALID_YAML,
            t!(
                "Write one `key: value` per field, quote a value that holds punctuation, and indent its further lines with spaces."
            ),
            fixes::mend_yaml(subject.path, subject.file, FileRole::Skill, span),
        ),
        Cause::Comment => (
            &DESCRIPTION_COMMENT,
            t!("Put the description in quotes."),
            fixes::quote_comment(subject.path, subject.file, span),
        ),
        Cause::DescriptionMissing => (
            &DESCRIPTION_MISSING,
            t!("Say in `description:` what the skill does and when to use it. The model chooses by that alone."),
            fixes::supply(subject, "description"),
        ),
        Cause::DescriptionTooLong => (
            &DESCRIPTION_TOO_LONG,
            t!("Keep what it does and when to use it, within 1,024 characters, and move the rest into the body."),
            None,
        ),
        Cause::NameMissing => {
            (&NAME_MISSING, t!("Add `name:` with the folder's name."), fixes::supply(subject, "name"))
        }
        Cause::NameInvalid => (
            &NAME_REFUSED,
            t!("Use up to 64 lower-case Latin letters, digits and hyphens, for the name and its folder alike."),
            fixes::name_after_folder(subject),
        ),
        Cause::FieldType => (
            &FIELD_TYPE,
            t!("Quote a value that is meant as text, and write a flag as a bare `true` or `false`."),
            fixes::mend_type(subject, span),
        ),
        Cause::FolderClash
        | Cause::OutsideRoots
        | Cause::Budget
        | Cause::ManualOnlyIgnored
        | Cause::ManualOnly
        | Cause::PathScoped
        | Cause::SwitchedOff
        | Cause::SameFile
        | Cause::NamesOnlyMode => return None,
    })
}
