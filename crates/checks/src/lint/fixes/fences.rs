//! Fixes that give a file frontmatter, or put it where harnesses look.

use skillpeek_harness::fields::{self, FileRole};
use skillpeek_source::change::Change;
use skillpeek_source::frontmatter::lines;
use skillpeek_source::lines::{Span, line_end};
use skillpeek_source::t;

use super::drafting::draft_frontmatter;
use super::lines::{has_lone_returns, is_code_fence};
use super::opening::Opening;
use super::{edit, insert_line, is_valid_name, pasted, rename_key, scalar, set_field};
use crate::lint::Fix;
use crate::lint::phrasing::slug;
use crate::lint::subject::Subject;

/// For UTF-16, which says what it is. A code page is for the user to choose: see [`skillpeek_source::code_page`].
pub fn save_as_utf8(subject: &Subject) -> Option<Fix> {
    let bytes = subject.file.bytes().filter(|_| subject.file.is_utf16())?;
    let is_whole = bytes.len() % 2 == 0 && !subject.text.contains(['\0', char::REPLACEMENT_CHARACTER]);
    let file = subject.file.with_bytes(subject.text.trim_start_matches('\u{feff}'));
    let write = Change::Write { path: subject.path.to_owned(), file };
    Some(Fix::new(t!("Convert from UTF-16 to UTF-8"), vec![write]).plain_if(is_whole))
}

pub fn remove_bom(subject: &Subject) -> Option<Fix> {
    let marks = subject.text.len() - subject.text.trim_start_matches('\u{feff}').len();
    (marks > 0).then(|| Fix::replace(t!("Remove the BOM"), subject.path, 0..marks, "").plain())
}

pub fn add_frontmatter(subject: &Subject) -> Option<Fix> {
    let title = t!("Add the frontmatter");
    let (text, front) = (subject.file.text()?, &subject.front);
    if has_lone_returns(text) {
        return Some(
            Fix::replace(t!("End the lines with LF"), subject.path, 0..text.len(), &text.replace('\r', "\n")).plain(),
        );
    }
    if let Some(open) = &front.open {
        if text[open.clone()].trim_end_matches([' ', '\t']) != "---" {
            return Some(Fix::replace(t!("Make the line ---"), subject.path, open.clone(), "---").plain());
        }
        return draft_frontmatter(subject);
    }
    let start = front.body.start;
    let Some(found) = pasted::recover(text) else {
        // Frontmatter that cannot be recovered is not to be covered by a second.
        let is_own = |line: &Span| subject.markdown.fence_at(line.start).is_none();
        let is_field = |line: &str| {
            let before = line.split_once("description:").map(|(before, _)| before);
            before.is_some_and(|before| before.contains("name:") || !before.contains(char::is_alphabetic))
        };
        let mut leading = lines(text, 0..text.len()).take(pasted::LEADING_LINES).filter(is_own);
        return draft_frontmatter(subject).filter(|_| !leading.any(|line| is_field(&text[line])));
    };
    let block = insert_line(text, start, &format!("---\n{}\n---", found.lines.join("\n")));
    let is_first = text[start..found.span.start].trim().is_empty();
    Some(Fix::edits(title, subject.path, vec![block, edit(found.span, "")]).plain_if(is_first && found.is_clear))
}

/// Supplies a missing `name` or `description`.
pub fn supply(subject: &Subject, key: &str) -> Option<Fix> {
    let (front, meant) = (&subject.front, fields::find(FileRole::Skill, key)?);
    front.close.as_ref()?;
    let is_meant = |typed: &str| fields::misspelling(FileRole::Skill, typed).is_some_and(|field| field.key == key);
    if let Some(typed) = front.fields.iter().find(|field| is_meant(&field.key)).filter(|_| front.field(key).is_none()) {
        return rename_key(subject, typed, meant);
    }
    // Only the name can be known: the specification says that it is the folder's.
    let (title, value, safe) = match key {
        "name" => (
            t!("Add the name"),
            slug(&subject.skill.name),
            is_valid_name(&subject.skill.name) && subject.skill.name.is_ascii(),
        ),
        _ => {
            let Opening { title, summary } = Opening::of(subject.text, &subject.markdown);
            (t!("Describe it with its opening words"), summary.or(title)?, false)
        }
    };
    let is_free = front.field(key).is_none_or(|field| field.text.trim().is_empty()) && !value.is_empty();
    let edit = set_field(subject.text, front, key, &scalar(&value));
    is_free.then(|| Fix::edits(title, subject.path, vec![edit]).plain_if(safe))
}

pub fn frontmatter_first(subject: &Subject) -> Option<Fix> {
    let (text, front) = (subject.text, &subject.front);
    let (before, removal) = (text[front.before.clone()].trim(), edit(front.before.clone(), ""));
    if before.is_empty() {
        return Some(Fix::edits(t!("Remove the blank start"), subject.path, vec![removal]).plain());
    }
    if subject.markdown.fence_at(front.yaml.start).is_some() {
        return draft_frontmatter(subject).filter(|_| !is_code_fence(before));
    }
    front.close.as_ref()?;
    let is_comment = before.starts_with("<!--") && before.ends_with("-->");
    let is_plain = is_comment || before.lines().all(|line| line.trim().is_empty() || line.starts_with('#'));
    let moved = insert_line(text, front.body.start, &format!("{}\n", before.replace(line_end(text), "\n")));
    Some(Fix::edits(t!("Move it below the frontmatter"), subject.path, vec![removal, moved]).plain_if(is_plain))
}

/// For a `---` that is not on a line of its own.
pub fn part_dashes(subject: &Subject, dashes: &Span) -> Option<Fix> {
    let line = Some(subject.line(dashes.start)).filter(|line| line.start < dashes.start)?;
    Some(match subject.front.close.is_none() && dashes.end == line.end {
        true => Fix::replace(
            t!("Put it on a line of its own"),
            subject.path,
            dashes.start..dashes.start,
            line_end(subject.text),
        ),
        false => Fix::replace(t!("Replace it with —"), subject.path, dashes.clone(), "—"),
    })
}

pub fn close_frontmatter(subject: &Subject) -> Fix {
    let (text, front) = (subject.text, &subject.front);
    let closing =
        front.close.clone().map_or_else(|| insert_line(text, front.yaml.end, "---"), |close| edit(close, "---"));
    Fix::edits(t!("Close the frontmatter"), subject.path, vec![closing]).plain_if(front.meant("description").is_some())
}
