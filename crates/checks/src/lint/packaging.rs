//! What claude.ai refuses in an upload. These run only when a skill is packaged.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_source::format::byte_size;
use skillpeek_source::frontmatter::Field;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{extension, file_name};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_source::yaml::Value;

use super::fixes;
use super::frontmatter::move_under_metadata;
use super::phrasing::{excerpt, some_of};
use super::rule::rules;
use super::subject::Subject;
use crate::tree::local_path;

const ORIGIN: &str = "Anthropic's documentation, and the errors that authors report; not tried";
const MOST_DESCRIPTION: usize = 1024;
const MANIFEST: &str = ".claude-plugin/plugin.json";
const MOST_FILES: usize = 200;
const MOST_BYTES: u64 = 30_000_000;

rules! {
    RULES:

    FRONTMATTER = Warning("upload-frontmatter") {
        summary: "claude.ai refuses bad YAML, a name or a description that breaks the specification, a tag in the description, `claude` or `anthropic` in the name, and any further field.",
        origin: ORIGIN,
        bad: Fields("description: Use when asked to sort <invoice> files."),
        good: Fields("description: Use when asked to sort invoice files."),
    }

    FILES = Warning("upload-files") {
        summary: "claude.ai refuses a second `SKILL.md` or one below the top folder, a plugin's manifest, a zip inside the zip, brackets in a path, and more than 200 files or 30 MB.",
        origin: ORIGIN,
        bad: Files(&[("billing/SKILL.md", "…"), ("billing/assets/forms.zip", "")]),
        good: Files(&[("billing/SKILL.md", "…"), ("billing/assets/form.txt", "")]),
    }
}

pub(super) fn check(subject: &mut Subject) {
    if let Some((span, why)) = unreadable(subject) {
        let help = t!("`skillpeek lint` shows how to mend it.");
        refuse(subject, span, why, help);
    } else {
        name(subject);
        description(subject);
        further_fields(subject);
    }
    files(subject);
}

/// For a zip of the whole folder.
pub(super) fn check_depth(subject: &mut Subject) {
    let Some(dir) = subject.skill.dir.as_deref().filter(|dir| !dir.is_empty()) else { return };
    let message = t!("claude.ai refuses this zip as a skill: `SKILL.md` is in `{dir}/`, not in the top folder.", dir);
    let help = match subject.folder.files.contains_key(MANIFEST) {
        true => t!("Upload it as a plugin, or pack `{dir}` alone.", dir),
        false => t!("Pack `{dir}` alone.", dir),
    };
    subject.report(FILES.at(subject.line(0), message).help(help));
}

fn refuse(subject: &mut Subject, span: Span, why: Sentence, help: Sentence) {
    subject.report(FRONTMATTER.at(span, t!("claude.ai refuses this skill: {why}.", why)).help(help));
}

fn unreadable(subject: &Subject) -> Option<(Span, Sentence)> {
    let front = &subject.front;
    if front.open.is_none() || front.close.is_none() || !front.before.is_empty() {
        return Some((subject.line(0), t!("the file does not start with frontmatter between two `---` lines")));
    }
    front.fields.iter().find_map(|field| {
        let mistake = field.mistake.as_ref()?;
        Some((mistake.span.clone(), mistake.message(subject.text, &field.key)))
    })
}

/// The field, if it holds text. Otherwise that is reported.
fn required(subject: &mut Subject, key: &str) -> Option<Field> {
    let field = subject.front.field(key).cloned();
    let text = field.clone().filter(|field| field.value.as_str().is_some_and(|text| !text.trim().is_empty()));
    if text.is_none() {
        let why = match &field {
            Some(Field { value, .. }) if *value != Value::Null && value.as_str().is_none() => {
                t!("`{key}` is {kind}, not text", key, kind = value.kind())
            }
            _ => t!("it has no `{key}`", key),
        };
        let span = field.map_or(subject.line(0), |field| field.span());
        refuse(subject, span, why, t!("Give it a `{key}`, as text.", key));
    }
    text
}

fn name(subject: &mut Subject) {
    let Some(field) = required(subject, "name") else { return };
    let (name, folder) = (field.text.trim(), &subject.skill.name);
    let (why, help) = if !name.is_ascii() || !fixes::is_valid_name(name) {
        let why = t!(
            "the name `{name}` is not up to 64 lower-case Latin letters, digits and single hyphens",
            name = excerpt(name)
        );
        (why, t!("Choose another name."))
    } else if let Some(word) = ["claude", "anthropic"].iter().find(|word| name.contains(**word)) {
        (t!("its name holds `{word}`", word), t!("Choose another name."))
    } else if name != folder {
        (t!("the name is `{name}` but the folder is `{folder}`", name, folder), t!("Rename one to match the other."))
    } else {
        return;
    };
    refuse(subject, field.value_span.clone(), why, help);
}

fn description(subject: &mut Subject) {
    let Some(field) = required(subject, "description") else { return };
    let text = field.value.as_str().unwrap_or_default().trim();
    let length = text.chars().count();
    if length > MOST_DESCRIPTION {
        let why = t!("the description has {length} characters, and it takes {most}", length, most = MOST_DESCRIPTION);
        refuse(subject, field.value_span.clone(), why, t!("Move the detail into the body."));
    }
    if let Some(tag) = tag(text) {
        let typed = subject.text[field.value_span.clone()].find(tag).map(|at| field.value_span.start + at);
        let span = typed.map_or(field.value_span.clone(), |at| at..at + tag.len());
        let why = t!("`{tag}` in the description looks like a tag", tag = excerpt(tag));
        refuse(subject, span, why, t!("Leave the angle brackets out."));
    }
}

fn further_fields(subject: &mut Subject) {
    let front = subject.front.clone();
    let is_extra =
        |field: &&Field| !fields::find(FileRole::Skill, &field.key).is_some_and(|known| known.in_specification);
    let extra: Vec<&Field> = front.fields.iter().filter(is_extra).collect();
    if let Some(first) = extra.first() {
        let keys: Vec<&str> = extra.iter().map(|field| field.key.as_str()).collect();
        let message = t!("claude.ai refuses fields outside the specification, here {keys}.", keys = some_of(&keys));
        let does_nothing = keys.iter().all(|key| fields::find(FileRole::Skill, key).is_none());
        let fix = move_under_metadata(subject, &extra).filter(|_| does_nothing);
        let help = t!("Remove them from the copy that you upload, or move them under `metadata:`.");
        subject.report(FRONTMATTER.at(first.key_span.clone(), message).help(help).fix(fix));
    }
}

/// The first `<word…>` or `</word…>`.
fn tag(text: &str) -> Option<&str> {
    let opens = |at: &usize| text[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == '/');
    let start = text.match_indices('<').map(|(at, _)| at).find(opens)?;
    Some(&text[start..=start + text[start..].find('>')?])
}

fn files(subject: &mut Subject) {
    let Some(dir) = &subject.skill.dir else { return };
    let files: Vec<_> = subject.folder.owned_by(dir).collect();
    let named = |is_refused: &dyn Fn(&str) -> bool| -> Vec<&str> {
        files
            .iter()
            .map(|(path, _)| *path)
            .filter(|path| is_refused(path))
            .map(|path| local_path(subject.skill, path))
            .collect()
    };
    let skills = named(&|path| path != subject.path && file_name(path).eq_ignore_ascii_case("SKILL.md"));
    let archives = named(&|path| matches!(extension(path).as_str(), "zip" | "skill"));
    let manifests = named(&|path| path.ends_with(MANIFEST));
    let odd = named(&|path| local_path(subject.skill, path).contains(['[', ']', '\\']));
    let size: u64 = files.iter().map(|(_, file)| file.size()).sum();
    let mut refuse = |message, help| subject.report(FILES.at(subject.line(0), message).help(help));
    if !skills.is_empty() {
        let message = t!("claude.ai refuses more than one `SKILL.md`, here also {skills}.", skills = some_of(&skills));
        refuse(message, t!("Rename the others, or upload each skill alone."));
    }
    if !manifests.is_empty() {
        let message =
            t!("claude.ai refuses a plugin's manifest in a skill, here {manifests}.", manifests = some_of(&manifests));
        refuse(message, t!("Leave it out, or upload the folder as a plugin."));
    }
    if !odd.is_empty() {
        refuse(
            t!("claude.ai refuses brackets and backslashes in a path, here {odd}.", odd = some_of(&odd)),
            t!("Rename them."),
        );
    }
    if !archives.is_empty() {
        let archives = some_of(&archives);
        let message = t!("claude.ai refuses a zip inside the zip, here {archives}.", archives);
        refuse(message, t!("Unpack it, or leave it out."));
    }
    if files.len() > MOST_FILES {
        let message = t!("claude.ai refuses more than 200 files, and this skill has {files}.", files = files.len());
        refuse(message, t!("Join small files, and leave out what the model never opens."));
    }
    if size > MOST_BYTES {
        let message = t!("claude.ai refuses more than 30 MB, and this skill has {size}.", size = byte_size(size));
        refuse(message, t!("Leave out the largest files."));
    }
}
