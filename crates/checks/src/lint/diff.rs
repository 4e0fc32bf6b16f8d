//! What a fix would do, short enough to read before applying it.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use skillpeek_source::change::Change;
use skillpeek_source::diff::hunks;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

/// Of a longer run of removed or added lines, only the start is shown.
const RUN_LINES: usize = 6;
const LINE_CHARS: usize = 240;
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDiff {
    pub path: String,
    /// What happens to the file as a whole, such as `new file`. Empty for a plain edit.
    pub note: Sentence,
    pub lines: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffLine {
    /// With its number in the old text.
    Removed(usize, String),
    /// With its number in the new text.
    Added(usize, String),
    /// This many more lines like the one before.
    More(usize),
}

/// One diff for each file that `changes` touch. Empty if they no longer fit the folder.
pub fn preview(folder: &Folder, changes: &[Change]) -> Vec<FileDiff> {
    let mut after = folder.only(changes.iter().flat_map(|change| [change.path(), change.destination()]));
    if after.apply(changes).is_err() {
        return Vec::new();
    }
    let mut diffs: Vec<FileDiff> = Vec::new();
    // A file that is edited and moved is shown once, as moved.
    let is_move = |change: &&Change| change.path() != change.destination();
    let mut seen: FxHashSet<&str> = changes.iter().filter(is_move).map(Change::path).collect();
    for change in changes {
        let (source, path) = (change.path(), change.destination());
        if !seen.insert(path) {
            continue;
        }
        let (old, new) = (folder.text(source).unwrap_or_default(), after.text(path).unwrap_or_default());
        let note = match change {
            Change::Rename { from, .. } => t!("renamed from {from}", from),
            Change::Remove { .. } => t!("deleted"),
            Change::NameFolder { name } => {
                let note = t!("renamed from {from}", from = format!("{}/", folder.name));
                diffs.push(FileDiff { path: format!("{name}/"), note, lines: Vec::new() });
                continue;
            }
            Change::Link { link: Some(link), .. } => {
                let note = t!("now leads to {target}", target = link.target);
                diffs.push(FileDiff { path: path.to_owned(), note, lines: Vec::new() });
                continue;
            }
            _ if !folder.files.contains_key(path) => t!("new file"),
            Change::Write { .. } if folder.files[path].bytes().is_none_or(|bytes| str::from_utf8(bytes).is_err()) => {
                t!("saved again as UTF-8")
            }
            Change::Write { .. } | Change::Edit { .. } | Change::Link { .. } => Sentence::default(),
        };
        diffs.push(FileDiff { path: path.to_owned(), note, lines: compare(old, new) });
    }
    diffs
}

fn compare(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let mut lines = Vec::new();
    for hunk in hunks(&old, &new) {
        push_run(&mut lines, &old, hunk.before, DiffLine::Removed);
        push_run(&mut lines, &new, hunk.after, DiffLine::Added);
    }
    lines
}

fn push_run(lines: &mut Vec<DiffLine>, text: &[&str], run: Range<usize>, line: fn(usize, String) -> DiffLine) {
    lines.extend(run.clone().take(RUN_LINES).map(|at| line(at + 1, shown(text[at]))));
    lines.extend((run.len() > RUN_LINES).then(|| DiffLine::More(run.len() - RUN_LINES)));
}

/// A long line keeps both its ends, which is where quotes go.
fn shown(line: &str) -> String {
    let line = line.replace('\u{feff}', "‹BOM›");
    let mut starts = line.char_indices().map(|(at, _)| at);
    match (starts.nth(LINE_CHARS / 2), starts.nth_back(LINE_CHARS / 2)) {
        (Some(head), Some(tail)) => format!("{} … {}", &line[..head], &line[tail..]),
        _ => line,
    }
}
