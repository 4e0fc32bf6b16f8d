//! A file's fixes as a patch that `git apply` takes. It is made of bytes, so line ends and encodings stay as they are.

use std::ops::Range;
use std::path::{Path, PathBuf};

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use skillpeek_checks::audit::masked_quote;
use skillpeek_source::File;

use crate::disk::{Input, Rewrite, below};

const CONTEXT_LINES: u32 = 3;

/// The folder that paths are from. Wherever in a repository git runs, it takes them from the top.
pub fn top(root: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().ok().filter(|here| root.starts_with(here));
    let start = here.as_deref().unwrap_or(root);
    start.ancestors().find(|dir| dir.join(".git").exists()).unwrap_or(start).to_owned()
}

/// `None` if it would show a key: masked, it would no longer apply.
pub fn of(input: &Input, Rewrite { from, to, file }: &Rewrite, top: &Path) -> Option<Vec<u8>> {
    let old = input.folder.files.get(from);
    let [from, to] = [from, to].map(|path| below(top, &input.real(path)).unwrap_or_else(|| path.clone()));
    let [a, b] = [format!("a/{from}"), format!("b/{to}")].map(|path| quoted(&path));
    let mut head = format!("diff --git {a} {b}\n{}", old.map_or("new file mode 100644\n", |_| ""));
    if from != to {
        head += &format!("rename from {}\nrename to {}\n", quoted(&from), quoted(&to));
    }
    let body = hunks(old.and_then(File::bytes).unwrap_or_default(), file.bytes().unwrap_or_default());
    if !body.is_empty() {
        head += &format!("--- {}\n+++ {b}\n", old.map_or("/dev/null", |_| &a));
    }
    // Without its NULs, UTF-16 shows its keys too.
    let shown = String::from_utf8_lossy(&body).replace('\0', "");
    (masked_quote(Some(file), &shown) == shown).then(|| [head.into_bytes(), body].concat())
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

fn hunks(old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] = [old, new].map(|bytes| Vec::from_iter(bytes.split_inclusive(|byte| *byte == b'\n')));
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let (changes, mut out) = (Vec::from_iter(Diff::compute(Algorithm::Myers, &input).hunks()), Vec::new());
    for near in changes.chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT_LINES) {
        let (first, last) = (&near[0], &near[near.len() - 1]);
        let lead = CONTEXT_LINES.min(first.before.start);
        let trail = CONTEXT_LINES.min(old.len() as u32 - last.before.end);
        let (was, is) =
            (first.before.start - lead..last.before.end + trail, first.after.start - lead..last.after.end + trail);
        let range = |lines: &Range<u32>| format!("{},{}", lines.start + u32::from(!lines.is_empty()), lines.len());
        out.extend(format!("@@ -{} +{} @@\n", range(&was), range(&is)).bytes());
        let mut at = was.start;
        for Hunk { before, after } in near {
            add(&mut out, b' ', &old, at..before.start);
            add(&mut out, b'-', &old, before.clone());
            add(&mut out, b'+', &new, after.clone());
            at = before.end;
        }
        add(&mut out, b' ', &old, at..was.end);
    }
    out
}

fn add(out: &mut Vec<u8>, sign: u8, lines: &[&[u8]], run: Range<u32>) {
    for line in &lines[run.start as usize..run.end as usize] {
        let end: &[u8] = if line.ends_with(b"\n") { b"" } else { b"\n\\ No newline at end of file\n" };
        out.extend([&[sign], *line, end].concat());
    }
}
