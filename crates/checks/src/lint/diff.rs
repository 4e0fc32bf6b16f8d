//! What a fix would do, short enough to read before applying it.

use serde::{Deserialize, Serialize};
use skillpeek_source::change::Change;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

/// Of a longer run of removed or added lines, only the start is shown.
const RUN_LINES: usize = 6;
const LINE_CHARS: usize = 240;
/// How far apart two texts may drift before the rest counts as one replacement.
const LOOK_AHEAD: usize = 40;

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
    for change in changes {
        let (source, path) = (change.path(), change.destination());
        if diffs.iter().any(|diff| diff.path == path) {
            continue;
        }
        let (old, new) = (folder.text(source).unwrap_or_default(), after.text(path).unwrap_or_default());
        let note = match change {
            Change::Rename { from, .. } => t!("renamed from {from}", from),
            Change::Remove { .. } => t!("deleted"),
            _ if !folder.files.contains_key(path) => t!("new file"),
            Change::Write { .. } => t!("saved again as UTF-8"),
            Change::Edit { .. } => Sentence::default(),
        };
        diffs.push(FileDiff { path: path.to_owned(), note, lines: compare(old, new) });
    }
    diffs
}

fn compare(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let shared_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[..old.len() - shared_end], &new[..new.len() - shared_end]);
    let (mut i, mut j, mut lines) = (0, 0, Vec::new());
    while i < old.len() || j < new.len() {
        if old.get(i) == new.get(j) {
            (i, j) = (i + 1, j + 1);
            continue;
        }
        let meet =
            |&(a, b): &(usize, usize)| old.get(a).is_some_and(|line| !line.is_empty() && new.get(b) == Some(line));
        let mut nearby = (1..LOOK_AHEAD).flat_map(|far| (0..=far).map(move |a| (i + a, j + far - a)));
        let (next_i, next_j) = nearby.find(meet).unwrap_or((old.len(), new.len()));
        push_run(&mut lines, &old[i..next_i], i, DiffLine::Removed);
        push_run(&mut lines, &new[j..next_j], j, DiffLine::Added);
        (i, j) = (next_i, next_j);
    }
    lines
}

fn push_run(lines: &mut Vec<DiffLine>, run: &[&str], before: usize, line: fn(usize, String) -> DiffLine) {
    for (at, text) in run.iter().take(RUN_LINES).enumerate() {
        lines.push(line(before + at + 1, shown(text)));
    }
    if run.len() > RUN_LINES {
        lines.push(DiffLine::More(run.len() - RUN_LINES));
    }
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
