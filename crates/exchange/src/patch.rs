//! Changes as a patch that `git apply` takes. It is made of bytes, so line ends, encodings and binary files stay as they are.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use skillpeek_checks::audit::masked_quote;
use skillpeek_source::diff::{Hunk, byte_lines, hunks};
use skillpeek_source::paths::is_at_home;
use skillpeek_source::{File, Folder};

use crate::history::Changed;

const CONTEXT_LINES: usize = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Patch {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// The files whose lines in it show something shaped like a key. Masked, it would no longer apply.
    pub with_keys: Vec<String>,
    /// Symbolic links, files whose bytes are missing, and the folder if it has another name.
    pub left_out: Vec<String>,
}

impl Patch {
    /// What turns `opened` into `folder`, with paths from their top. The home folder is no part of either.
    pub fn between(opened: &Folder, folder: &Folder, changes: &[Changed]) -> Self {
        let mut patch = Self::default();
        for (from, to) in changes.iter().map(Changed::paths) {
            let is_linked = |folder: &Folder, path: Option<&str>| path.is_some_and(|it| folder.is_linked_below("", it));
            match to.or(from) {
                None => patch.left_out.push(format!("{}/", folder.name)),
                Some(path) if is_at_home(path) => {}
                Some(path) if is_linked(opened, from) || is_linked(folder, to) || Folder::skips(path) => {
                    patch.left_out.push(path.to_owned());
                }
                Some(_) => patch.add(side(opened, from), side(folder, to)),
            }
        }
        patch
    }

    /// One file with its path before and after. It is new or deleted if it lacks either.
    pub fn add(&mut self, old: Option<(&str, &File)>, new: Option<(&str, &File)>) {
        let (Some((from, was)), Some((to, is))) = (old.or(new), new.or(old)) else { return };
        let body = match [old, new].map(|side| side.map_or(Some(&[][..]), |(_, file)| file.bytes())) {
            [Some(old), Some(new)] => body(old, new),
            _ if from != to && was == is => Vec::new(),
            _ => return self.left_out.push(to.to_owned()),
        };
        let [a, b] = [format!("a/{from}"), format!("b/{to}")].map(|path| quoted(&path));
        let mode = |file: &File| if file.executable { "100755" } else { "100644" };
        let mut head = match (old, new) {
            (None, _) => format!("new file mode {}\n", mode(is)),
            (_, None) => format!("deleted file mode {}\n", mode(was)),
            _ if was.executable != is.executable => format!("old mode {}\nnew mode {}\n", mode(was), mode(is)),
            _ => String::new(),
        };
        if from != to {
            head += &format!("rename from {}\nrename to {}\n", quoted(from), quoted(to));
        }
        if !body.is_empty() {
            head += &format!("--- {}\n+++ {}\n", old.map_or("/dev/null", |_| &a), new.map_or("/dev/null", |_| &b));
        }
        // Without its NULs, UTF-16 shows its keys too.
        let shown = String::from_utf8_lossy(&body).replace('\0', "");
        if [was, is].iter().any(|file| masked_quote(Some(file), &shown) != shown) {
            self.with_keys.push(to.to_owned());
        }
        if !head.is_empty() {
            self.bytes.extend(format!("diff --git {a} {b}\n{head}").bytes().chain(body));
        }
    }
}

fn side<'a>(folder: &'a Folder, path: Option<&'a str>) -> Option<(&'a str, &'a File)> {
    Some((path?, folder.files.get(path?)?))
}

/// As git quotes a path.
fn quoted(path: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || "\"\\".contains(c);
    let escaped = |c: char| if is_special(c) { format!("\\{:03o}", u32::from(c)) } else { c.into() };
    match path.contains(|c| c == ' ' || is_special(c)) {
        true => format!("\"{}\"", String::from_iter(path.chars().map(escaped))),
        false => path.to_owned(),
    }
}

fn body(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] = [old, new].map(byte_lines);
    let mut out = Vec::new();
    for near in hunks(&old, &new).chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT_LINES) {
        let (first, last) = (&near[0], &near[near.len() - 1]);
        let lead = CONTEXT_LINES.min(first.before.start);
        let trail = CONTEXT_LINES.min(old.len() - last.before.end);
        let (was, is) =
            (first.before.start - lead..last.before.end + trail, first.after.start - lead..last.after.end + trail);
        let range = |lines: &Range<usize>| format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len());
        out.extend(format!("@@ -{} +{} @@\n", range(&was), range(&is)).bytes());
        let mut at = was.start;
        for Hunk { before, after } in near {
            add(&mut out, b' ', &old[at..before.start]);
            add(&mut out, b'-', &old[before.clone()]);
            add(&mut out, b'+', &new[after.clone()]);
            at = before.end;
        }
        add(&mut out, b' ', &old[at..was.end]);
    }
    out
}

fn add(out: &mut Vec<u8>, sign: u8, lines: &[&[u8]]) {
    for line in lines {
        let end: &[u8] = if line.ends_with(b"\n") { b"" } else { b"\n\\ No newline at end of file\n" };
        out.extend([&[sign], *line, end].concat());
    }
}
