//! Making a skill or a command manual-only, in each way that some harness knows, and taking that back.

use skillpeek_harness::{Companion, known_files};
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::join;
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, Folder};

use super::{edit, flag, insert_line, set_field, whole_lines};

pub const FLAG: &str = "disable-model-invocation";

/// The frontmatter flag and, in a skill's `dir`, each harness's companion file, as far as they are lacking.
pub fn manual_only(folder: &Folder, path: &str, dir: Option<&str>) -> Vec<Change> {
    let companions = known_files::companions().filter_map(|companion| {
        let path = join(dir?, companion.file);
        let Some(text) = folder.text(&path) else {
            let file = File::new(switch_off(companion, "")?.text);
            return folder.check_free(&path).is_ok().then_some(Change::Write { path, file });
        };
        editing(&path, switch_off(companion, text))
    });
    folder.files.get(path).and_then(|file| editing(path, set_flag(file))).into_iter().chain(companions).collect()
}

/// Takes out what [`manual_only`] writes. Where that would take more of the author's with it, the value is turned round.
pub fn not_manual_only(folder: &Folder, path: &str, dir: Option<&str>) -> Vec<Change> {
    let companions = known_files::companions().filter_map(|companion| {
        let path = join(dir?, companion.file);
        let text = folder.text(&path)?;
        let value = companion.asking(text)?;
        match text.split_whitespace().eq(switch_off(companion, "")?.text.split_whitespace()) {
            true => Some(Change::Remove { path }),
            false => editing(&path, Some(edit(value, "true"))),
        }
    });
    let main = folder.files.get(path).and_then(|file| editing(path, clear_flag(file)));
    main.into_iter().chain(companions).collect()
}

fn clear_flag(file: &File) -> Option<Edit> {
    let (text, front) = (file.text()?, Frontmatter::of(file));
    let field = front.meant(FLAG).filter(|field| flag(&field.text) == Some(true))?;
    let line = file.lines().around(text, field.key_span.start);
    Some(match text[line.clone()].trim() == &text[field.key_span.start..field.value_span.end] {
        true => edit(line.start..whole_lines(text, field).end, ""),
        false => edit(field.value_span.clone(), "false"),
    })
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

fn switch_off(companion @ Companion { table, key, .. }: Companion, text: &str) -> Option<Edit> {
    if let Some(value) = companion.value(text) {
        let word = if text[..value.start].ends_with(':') { " false" } else { "false" };
        return (text[value.clone()] != *"false").then(|| edit(value, word));
    }
    let is_key = |at: &usize| text[..*at].ends_with('\n') || text[..*at].trim_start_matches('\u{feff}').is_empty();
    let Some(at) = text.match_indices(&format!("{table}:")).map(|(at, _)| at).find(is_key) else {
        return Some(insert_line(text, text.len(), &format!("{table}:\n  {key}: false")));
    };
    let line = text[at..].split_inclusive('\n').next()?;
    match line.split('#').next()?.find('{') {
        Some(brace) => Some(edit(at + brace + 1..at + brace + 1, &format!("{key}: false, "))),
        None => {
            let next =
                text[at + line.len()..].lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
            let margin = next.map(|line| line.len() - line.trim_start_matches(' ').len()).filter(|&margin| margin > 0);
            Some(insert_line(text, at + line.len(), &format!("{}{key}: false", " ".repeat(margin.unwrap_or(2)))))
        }
    }
}
