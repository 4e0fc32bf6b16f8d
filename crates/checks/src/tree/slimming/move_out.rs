//! A section goes into a file of its own. Its heading stays, over a sentence that says when to read it.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_harness::Skill;
use skillpeek_source::change::{Change, ChangeError, Edit};
use skillpeek_source::lines::{Span, line_end};
use skillpeek_source::markdown::{Markdown, is_markdown};
use skillpeek_source::paths::{file_name, join};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::words::fold;
use skillpeek_source::{File, Folder, t};

use super::Slimming;
use super::labels::{Definition, definitions, used};
use super::transfer::{Transfer, anchors, edited, relevel, sound_text};
use crate::tree::outline::sections;
use crate::tree::written_path::as_link_target;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SectionMove {
    /// An index into the main file's [`sections`].
    pub section: usize,
    /// The new file, from the skill's folder.
    pub to: String,
    /// Says when to read it. If it does not name the file, the path is added.
    pub sentence: String,
}

/// Links follow in every Markdown file under the folder `reach`.
pub fn move_out(folder: &Folder, skill: &Skill, asked: &SectionMove, reach: &str) -> Slimming {
    let root = skill.dir.as_deref().ok_or_else(|| t!("This skill is one file, with no folder to hold another."))?;
    let gone = || t!("Only a section with a heading can be moved.");
    let file = folder.files.get(&skill.path).ok_or_else(gone)?;
    let section = sections(file).into_iter().nth(asked.section).filter(|it| it.level > 0).ok_or_else(gone)?;
    let (text, markdown) = (sound_text(file, &section.whole)?, Markdown::of(file));
    let heading = markdown.headings.iter().find(|it| section.own.contains(&it.span.start)).ok_or_else(gone)?;
    let body = heading.span.end..untorn_end(text, &markdown, &(heading.span.end..section.whole.end));
    let span = heading.span.start..content_end(text, &body);
    if span.end == heading.span.end {
        return Err(t!("There is nothing under this heading."));
    }
    let to = new_path(folder, root, &asked.to)?;
    let pointer = pointer(asked)?;

    let mut transfer =
        Transfer { folder, root, from: &skill.path, span: span.clone(), to: &to, anchors: FxHashMap::default() };
    let all = anchors(&skill.path, file);
    transfer.settle(&to, &Vec::from_iter(all.iter().filter(|it| span.contains(&it.at)).cloned()));
    let body = heading.span.end..span.end;
    transfer.settle(&skill.path, &Vec::from_iter(all.into_iter().filter(|it| !body.contains(&it.at))));

    let mut edits = transfer.relinked(&skill.path, file);
    let headings = markdown.headings.iter().filter(|it| span.contains(&it.span.start));
    edits.extend(headings.flat_map(|it| relevel(text, it, it.level.saturating_sub(heading.level) + 1)));
    let mut moved = vec![edited(text, &span, &edits)];
    edits.retain(|edit| !span.contains(&edit.span.start));

    // A link such as `[the table][tides]` needs its definition in the same file.
    let mut left = vec![String::new(), pointer];
    let (inside, outside) = (used(&text[span.clone()]), [used(&text[..span.start]), used(&text[span.end..])]);
    for Definition { label, span: place, link } in definitions(text, &markdown) {
        let copy =
            |here| edited(text, &place, link.and_then(|it| transfer.relink(&skill.path, text, it, here)).as_slice());
        match span.contains(&place.start) {
            true if outside.iter().any(|labels| labels.contains(&label)) => left.push(copy(&skill.path)),
            false if inside.contains(&label) => moved.push(copy(&to)),
            _ => {}
        }
    }
    let end = line_end(text);
    edits.push(Edit { span: body, text: left.join("\n\n").replace("\r\n", "\n").replace('\n', end) });
    let file = File::new(moved.join(&end.repeat(2)) + end);
    let own = [Change::Edit { path: skill.path.clone(), edits }, Change::Write { path: to.clone(), file }];
    Ok(own.into_iter().chain(transfer.relinked_elsewhere(reach)).collect())
}

/// The end of `body`, or the line in it of the first tag, such as `</details>`, whose partner lies outside it.
fn untorn_end(text: &str, markdown: &Markdown, body: &Span) -> usize {
    let (mut at, mut open, mut end) = (0, Vec::<(&str, usize)>::new(), body.end);
    for line in text.split_inclusive('\n') {
        let tag = line.trim_end().strip_prefix('<').filter(|it| it.ends_with('>') && markdown.fence_at(at).is_none());
        let name = tag.and_then(|tag| tag.split([' ', '>']).next());
        match name.map(|name| name.strip_prefix('/').ok_or(name)) {
            Some(Err(name)) if !line.contains(&format!("</{name}>")) => open.push((name, at)),
            Some(Ok(name)) => {
                let partner = open.iter().rposition(|(other, _)| *other == name).and_then(|it| open.drain(it..).next());
                match partner.map(|(_, start)| (start, body.contains(&start), body.contains(&at))) {
                    Some((_, false, true)) => end = end.min(at),
                    Some((start, true, false)) => end = end.min(start),
                    _ => {}
                }
            }
            _ => {}
        }
        at += line.len();
    }
    end
}

/// Where a section's text ends. A rule that parts it from the next one stays behind.
fn content_end(text: &str, body: &Span) -> usize {
    let own = text[body.clone()].trim_end();
    let ruled = ["---", "***", "___"].iter().find_map(|rule| own.strip_suffix(rule));
    let before_rule = ruled.filter(|before| before.ends_with("\n\n") || before.ends_with("\n\r\n"));
    body.start + before_rule.map_or(own, str::trim_end).len()
}

fn new_path(folder: &Folder, root: &str, name: &str) -> Result<String, Sentence> {
    let path = join(root, name);
    // Many disks would take two names that differ in letter case for one file.
    let namesake = folder.under(root).find(|(other, _)| fold(other) == fold(&path));
    match folder.check_free(&path).and(namesake.map_or(Ok(()), |(other, _)| Err(ChangeError::Taken(other.into())))) {
        Err(error) => Err(Sentence::verbatim(error.to_string()).on_its_own()),
        Ok(()) if !is_markdown(name) => Err(t!("The file's name must end in `.md`.")),
        Ok(()) if fold(file_name(name)) == "skill.md" => {
            Err(t!("A file of that name would be taken for another skill."))
        }
        Ok(()) => Ok(path),
    }
}

fn pointer(SectionMove { to, sentence, .. }: &SectionMove) -> Result<String, Sentence> {
    let sentence = sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    if !sentence.replace(to.as_str(), "").contains(char::is_alphabetic) {
        return Err(t!("Write when the model should read the file. Without that it seldom does."));
    }
    let is_named = |path: &str| {
        let is_whole = |before: &str| {
            !before.trim_end_matches("./").ends_with(|it: char| it.is_alphanumeric() || "/-_".contains(it))
        };
        sentence.match_indices(path).any(|(at, _)| is_whole(&sentence[..at]) || sentence[..at].ends_with("}/"))
    };
    if is_named(to) || is_named(&as_link_target(to, false)) {
        return Ok(sentence);
    }
    Ok(format!("{}: `{to}`", sentence.trim_end_matches(['.', ',', ':', '。'])))
}
