//! Fixes to what a skill, its file or a field is called.

use skillpeek_harness::fields;
use skillpeek_source::change::Change;
use skillpeek_source::frontmatter::Field;
use skillpeek_source::paths::{join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::{edit, flag, scalar, set_field};
use crate::lint::Fix;
use crate::lint::phrasing::slug;
use crate::lint::subject::Subject;

/// By the specification, whose own validator takes the letters of any script.
pub fn is_valid_name(name: &str) -> bool {
    !name.is_empty() && slug(name) == name
}

pub fn rename_main_file(subject: &Subject) -> Option<Fix> {
    // Unless it says that it is this folder's skill, it may be a document about skills.
    let is_skill =
        subject.front.meant("description").is_some() && subject.front.text("name") == Some(&subject.skill.name);
    Some(move_main_file(subject, t!("Rename it to SKILL.md"), parent(subject.path))?.plain_if(is_skill))
}

/// Not safe: the file may be a note, and its relative links change their meaning.
pub fn give_folder(subject: &Subject) -> Option<Fix> {
    let name = Some(slug(subject.front.text("name").unwrap_or(&subject.skill.name))).filter(|name| !name.is_empty())?;
    move_main_file(subject, t!("Move it to {name}/SKILL.md", name), &join(parent(subject.path), &name))
}

fn move_main_file(subject: &Subject, title: Sentence, dir: &str) -> Option<Fix> {
    let to = join(dir, "SKILL.md");
    subject.folder.check_free(&to).ok()?;
    Some(Fix::new(title, vec![Change::Rename { from: subject.path.to_owned(), to }]))
}

/// Not safe: people and other skills may call it by the old name.
pub fn name_after_folder(subject: &Subject) -> Option<Fix> {
    let (old, name) = (subject.front.field("name")?, slug(&subject.skill.name));
    let edit = set_field(subject.text, &subject.front, "name", &scalar(&name));
    (name != old.text && !name.is_empty() && name.is_ascii())
        .then(|| Fix::edits(t!("Name it {name}", name), subject.path, vec![edit]))
}

/// Plain for a mistake of case or punctuation, unless the right key would change how the skill runs.
pub fn rename_key(subject: &Subject, typed: &Field, meant: &fields::Field) -> Option<Fix> {
    let is_harmless = meant.restricts || meant.shape == fields::Shape::Text && meant.key != "model";
    let is_plain =
        fields::same_letters(&typed.key, meant.key) || matches!(meant.key, "name" | "description") || meant.restricts;
    let mut edits = vec![edit(typed.key_span.clone(), meant.key)];
    // Under its right key, a flag that is not a bare `true` or `false` makes a harness drop the skill.
    let word = flag(&typed.text).filter(|_| meant.shape == fields::Shape::Flag);
    edits.extend(word.map(|word| edit(typed.value_span.clone(), &word.to_string())));
    let fix = Fix::edits(t!("Rename it to {key}", key = meant.key), subject.path, edits);
    // A key after `<!--` is commented out.
    (subject.front.field(meant.key).is_none() && typed.key.starts_with(char::is_alphanumeric))
        .then(|| fix.plain_if(is_harmless && is_plain))
}
