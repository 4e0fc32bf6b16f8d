//! Paths inside a folder: relative, with `/` between their parts, and empty at the top.

use std::borrow::Cow;

/// A top-level folder of this name stands for the user's home folder. It is a top of its own, beside the rest.
pub const HOME: &str = "~";

pub fn is_at_home(path: &str) -> bool {
    path == HOME || path.starts_with("~/")
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folder that holds `path`; empty at the top.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// In lower case, without the dot; empty if there is none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

pub fn join(dir: &str, path: &str) -> String {
    if dir.is_empty() || path.is_empty() { [dir, path].concat() } else { format!("{dir}/{path}") }
}

/// `path` relative to `dir`, if it lies inside.
pub fn inside<'a>(dir: &str, path: &'a str) -> Option<&'a str> {
    if dir.is_empty() { Some(path) } else { path.strip_prefix(dir)?.strip_prefix('/') }
}

/// Whether the last parts of `path` are those of `ending`.
pub fn ends_in(path: &str, ending: &str) -> bool {
    path.strip_suffix(ending).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// `path` itself and then the folders that hold it, up to the top, which is empty or [`HOME`].
pub fn upwards(path: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(Some(path), |path| (!matches!(*path, "" | HOME)).then(|| parent(path)))
}

/// The same without `path`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    upwards(path).skip(1)
}

/// `path` taken from `dir`, with `.` and `..` worked out. It starts with `..` if it climbs out of the top.
pub fn resolve<'a>(dir: &str, path: &'a str) -> Cow<'a, str> {
    if dir.is_empty() && !path.starts_with(['.', '/']) && !path.contains("/.") && !path.contains("//") {
        return path.trim_end_matches('/').into();
    }
    let mut whole = String::with_capacity(dir.len() + 1 + path.len());
    whole.push_str(dir);
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." && !matches!(file_name(&whole), "" | "..") {
            whole.truncate(parent(&whole).len());
        } else {
            whole.push_str(if whole.is_empty() { "" } else { "/" });
            whole.push_str(part);
        }
    }
    whole.into()
}

pub fn climbs_out(path: &str) -> bool {
    path == ".." || path.starts_with("../")
}

/// The way from `dir` to `path`.
pub fn relative(dir: &str, path: &str) -> String {
    let from: Vec<&str> = dir.split_terminator('/').collect();
    let to: Vec<&str> = path.split_terminator('/').collect();
    let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
    [&vec![".."; from.len() - shared][..], &to[shared..]].concat().join("/")
}

/// Whether `parted` is `joined` with its letters stored apart from their accents, as macOS stores names. Without
/// Unicode's tables, a letter and its accents are taken to match any one character outside ASCII.
pub fn is_decomposed(parted: &str, joined: &str) -> bool {
    let is_mark = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{653}'..='\u{655}' | '\u{3099}' | '\u{309a}');
    let (mut parts, mut whole) = (parted.chars().peekable(), joined.chars());
    while let Some(first) = parts.next() {
        let mut letter = u32::from(first);
        // Hangul's syllables are numbered by their initial, vowel and final.
        if let Some(vowel) = parts.next_if(|c| matches!((first, c), ('ᄀ'..='ᄒ', '\u{1161}'..='\u{1175}'))) {
            let last = parts.next_if(|c| matches!(c, '\u{11a8}'..='\u{11c2}')).map_or(0, |c| u32::from(c) - 0x11a7);
            letter = 0xac00 + ((letter - 0x1100) * 21 + u32::from(vowel) - 0x1161) * 28 + last;
        }
        let has_marks = std::iter::from_fn(|| parts.next_if(is_mark)).count() > 0;
        if !whole.next().is_some_and(|c| if has_marks { !c.is_ascii() && c != first } else { u32::from(c) == letter }) {
            return false;
        }
    }
    whole.next().is_none() && parted != joined
}

/// The words of `text` that may be paths. A variable or an `@` before a path falls away, as does the stop after it.
pub fn path_words(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |letter: char| letter.is_ascii_punctuation() && "\"'`()[]{}<>,;:=@#*|".contains(letter);
    let words = text.split(move |letter: char| letter.is_whitespace() || is_mark(letter));
    let paths = words.map(|word| word.trim_end_matches('.')).filter(|word| word.contains(['/', '.']));
    let bare = paths.map(|word| if word.starts_with('$') { word.split_once('/').unwrap_or_default().1 } else { word });
    bare.filter(|word| !word.is_empty())
}
