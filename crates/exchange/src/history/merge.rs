//! Two versions that grew from one, made one again.

use std::collections::BTreeMap;
use std::ops::Range;

use skillpeek_source::File;
use skillpeek_source::diff::{Hunk, byte_lines, hunks};
use skillpeek_source::lines::line_end;

use super::patch::differences;

pub(crate) type Files = BTreeMap<String, File>;
/// The new path of each file that has moved.
pub(crate) type Moves = BTreeMap<String, String>;

/// They are not translated, since git's and editors' tools look for their start.
const MARKS: [&str; 3] = ["<<<<<<< Skillpeek", "=======", ">>>>>>> disk"];

/// What is kept where both have changed the same lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Ours,
    Theirs,
    /// One after the other, between marks like git's. Only text can be.
    Both,
}

/// One file three times. A version is `None` where the file is absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Versions {
    /// Where we have it, or would.
    pub path: String,
    pub(crate) their_path: String,
    pub(crate) base: Option<File>,
    pub ours: Option<File>,
    pub theirs: Option<File>,
}

impl Versions {
    /// Of each file that they have changed. One that we have moved is still the same file.
    pub(crate) fn list(base: &Files, ours: &Files, theirs: &Files, our_moves: &Moves) -> Vec<Self> {
        let origins = BTreeMap::from_iter(our_moves.iter().map(|(from, to)| (to.as_str(), from)));
        let versions = |(their_path, was, is): (&str, Option<&File>, Option<&File>)| {
            let moved = our_moves.get(their_path).filter(|to| is.is_some() && !theirs.contains_key(*to));
            let path = moved.map_or(their_path, String::as_str).to_owned();
            // They may have made the same move.
            let origin = origins.get(their_path).filter(|from| !theirs.contains_key(**from));
            let base = was.or_else(|| base.get(*origin?)).cloned();
            Self { ours: ours.get(&path).cloned(), path, their_path: their_path.to_owned(), base, theirs: is.cloned() }
        };
        differences(base, theirs).filter(|(_, was, is)| !is_alike(*was, *is)).map(versions).collect()
    }

    /// With the changes of both sides, and whether any of those clash.
    pub(crate) fn merged(&self, keep: Keep) -> (Option<File>, bool) {
        let [base, ours, theirs] = [&self.base, &self.ours, &self.theirs].map(Option::as_ref);
        if is_alike(ours, theirs) || is_alike(base, theirs) {
            return (ours.cloned(), false);
        }
        if is_alike(base, ours) {
            return (theirs.cloned(), false);
        }
        match (self.texts(), ours) {
            (Some(texts), Some(ours)) => {
                let (bytes, clashed) = merge(texts, keep, line_end(ours.text().unwrap_or_default()));
                (Some(ours.with_bytes(bytes)), clashed)
            }
            _ => (if keep == Keep::Theirs { theirs } else { ours }.cloned(), true),
        }
    }

    /// Whether it can be merged by lines.
    pub fn is_text(&self) -> bool {
        self.texts().is_some()
    }

    fn texts(&self) -> Option<[&[u8]; 3]> {
        fn bytes(file: &File) -> Option<&[u8]> {
            file.bytes().filter(|bytes| file.text().is_some() && !file.is_utf16() && !bytes.contains(&0))
        }
        let base = self.base.as_ref().map_or(Some(&[][..]), bytes)?;
        // A file that they have emptied is as good as deleted, and most likely about to be written again.
        let theirs = bytes(self.theirs.as_ref()?).filter(|theirs| !theirs.is_empty() || base.is_empty())?;
        Some([base, bytes(self.ours.as_ref()?)?, theirs])
    }
}

/// A browser reads no mode, and of an unread file only the size.
pub(crate) fn is_alike(one: Option<&File>, other: Option<&File>) -> bool {
    one.map(|file| (file.size(), file.bytes())) == other.map(|file| (file.size(), file.bytes()))
}

pub(crate) fn put(files: &mut Files, path: &str, file: Option<File>) {
    match file {
        Some(file) => files.insert(path.to_owned(), file),
        None => files.remove(path),
    };
}

/// Whether [`Keep::Both`] has left marks in it.
pub(crate) fn has_marks(file: &File) -> bool {
    file.text().unwrap_or_default().lines().any(|line| line == MARKS[0] || line == MARKS[2])
}

/// Unlike git, it takes changes to neighbouring lines, which are common in frontmatter.
fn merge(texts: [&[u8]; 3], keep: Keep, line_end: &str) -> (Vec<u8>, bool) {
    let [base, sides @ ..] = texts.map(byte_lines);
    let mut changes = sides.each_ref().map(|side| hunks(&base, side).into_iter().peekable());
    let (mut out, mut done, mut clashed) = (Vec::new(), 0, false);
    let mut write = |lines: &[&[u8]]| {
        for line in lines {
            // A file's last line may lack its end, and is last no longer.
            if out.last().is_some_and(|byte| *byte != b'\n') {
                out.extend(line_end.bytes());
            }
            out.extend_from_slice(line);
        }
    };
    let key = |run: &Range<usize>| (run.start, run.end);
    while let Some(mut run) = changes.iter_mut().filter_map(|it| Some(it.peek()?.before.clone())).min_by_key(key) {
        // Each side's changes inside `run`, as one. The run grows while another reaches into it.
        let mut inside: [Option<Hunk>; 2] = [None, None];
        while let Some((side, hunk)) = (0..2).find_map(|side| {
            changes[side].next_if(|it| it.before.start < run.end || it.before == run).map(|hunk| (side, hunk))
        }) {
            run.end = run.end.max(hunk.before.end);
            let whole = inside[side].get_or_insert(hunk.clone());
            (whole.before.end, whole.after.end) = (hunk.before.end, hunk.after.end);
        }
        let [ours, theirs] = [0, 1].map(|side| {
            let Hunk { before, after } = inside[side].as_ref()?;
            Some(&sides[side][after.start - (before.start - run.start)..after.end + (run.end - before.end)])
        });
        write(&base[done..run.start]);
        match (ours, theirs) {
            (Some(ours), Some(theirs)) if ours != theirs => {
                clashed = true;
                let [start, middle, end] = MARKS.map(|mark| format!("{mark}{line_end}"));
                match keep {
                    Keep::Ours => write(ours),
                    Keep::Theirs => write(theirs),
                    Keep::Both => {
                        write(&[&[start.as_bytes()], ours, &[middle.as_bytes()], theirs, &[end.as_bytes()]].concat());
                    }
                }
            }
            _ => write(ours.or(theirs).unwrap_or_default()),
        }
        done = run.end;
    }
    write(&base[done..]);
    (out, clashed)
}
