//! A path as an author writes it: what it starts from, and what it comes to.

use std::borrow::Cow;

use percent_encoding::{percent_decode_str, percent_encode_byte};
use skillpeek_harness::Skill;
use skillpeek_source::Folder;
use skillpeek_source::paths::{climbs_out, inside, resolve};

use super::mention::Place;

pub(super) const SEPARATORS: [char; 2] = ['/', '\\'];
#[rustfmt::skip]
const SKILL_VARIABLE_ENDINGS: &[&str] = &[
    "skilldir", "skilldirectory", "skillroot", "skillpath", "skillfolder", "skillhome", "skillbasedir", "toskill",
    "thisskill",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    /// A relative path.
    None,
    /// A variable for the skill's folder, or the path that it is installed at.
    Skill,
    /// Another variable, or an absolute path.
    Unknown,
}

/// What `written` starts from, and the length of that part with its separator. `names` are the skill's.
pub(super) fn anchor(written: &str, names: [&str; 2]) -> (Anchor, usize) {
    let (mut anchor, mut end, mut last) = ((Anchor::None, 0), 0, "");
    for part in written.split_inclusive(SEPARATORS).filter(|part| part.ends_with(SEPARATORS)) {
        let (is_first, name) = (end == 0, &part[..part.len() - 1]);
        end += part.len();
        if matches!(last, "skills" | "skill") && names.contains(&name) {
            return (Anchor::Skill, end);
        } else if is_first && is_skill_variable(name) {
            anchor = (Anchor::Skill, end);
        } else if is_first && (name.is_empty() || name.starts_with(['$', '%', '~'])) {
            anchor = (Anchor::Unknown, end);
        } else if name.is_empty() && anchor.1 + 1 == end {
            anchor.1 = end;
        }
        last = if name.is_empty() { last } else { name };
    }
    anchor
}

/// `{baseDir}`, `${CLAUDE_SKILL_DIR}`, `<skill-dir>`, `SKILL_ROOT` and the like.
pub(super) fn is_skill_variable(part: &str) -> bool {
    if !part.starts_with(['$', '%', '{', '<', '[']) && !part.starts_with("SKILL_") {
        return false;
    }
    let word: String =
        part.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect();
    (word == "basedir" && part.starts_with('{'))
        || word == "skill"
        || SKILL_VARIABLE_ENDINGS.iter().any(|ending| word.ends_with(ending))
}

/// Whether a variable's name may hold it.
pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// With forward slashes, and without the escapes of Markdown or of a URL.
pub(super) fn plain(written: &str, place: Place) -> Cow<'_, str> {
    if memchr::memchr2(b'\\', b'%', written.as_bytes()).is_none() {
        return written.into();
    }
    let mut path = written.to_owned();
    if matches!(place, Place::Link | Place::Label | Place::Prose) {
        path = path.replace("\\_", "_").replace("\\(", "(").replace("\\)", ")");
    }
    percent_decode_str(&path.replace('\\', "/")).decode_utf8_lossy().into_owned().into()
}

/// A whole path as the skill's author would write it.
pub fn local_path<'p>(skill: &Skill, path: &'p str) -> &'p str {
    skill.dir.as_ref().and_then(|dir| inside(dir, path)).unwrap_or(path)
}

/// The whole path that a link in `dir` leads to.
pub fn linked(dir: &str, target: &str) -> String {
    resolve(dir, &plain(target.split(['#', '?']).next().unwrap_or(target), Place::Link)).into_owned()
}

/// Escapes only what a Markdown link cannot hold, so that a name in any script stays readable.
pub(crate) fn as_link_target(path: &str, is_bracketed: bool) -> String {
    let special = if is_bracketed { "%#?<>" } else { "%#?<> ()" };
    special.chars().fold(path.to_owned(), |path, special| path.replace(special, percent_encode_byte(special as u8)))
}

/// `path` with the separators, the leading dot and the last slash of `model`, and escaped for its place.
pub(super) fn in_style(mut path: String, model: &str, place: Place, is_bracketed: bool) -> String {
    if (model.starts_with("./") || model.starts_with(".\\") || path.is_empty()) && !climbs_out(&path) {
        path.insert_str(0, "./");
    }
    if model.ends_with('/') && !path.ends_with('/') {
        path.push('/');
    }
    if place == Place::Link {
        path = as_link_target(&path, is_bracketed);
    }
    match ["\\\\", "\\"].into_iter().find(|joint| model.contains(joint)) {
        Some(joint) if !model.contains('/') && !model.contains("\\_") => path.replace('/', joint),
        _ => path,
    }
}

/// Whether there is a file or a folder at this whole path.
pub(super) fn exists(folder: &Folder, path: &str) -> bool {
    folder.files.contains_key(path) || folder.under(path).next().is_some()
}

/// An address whose author left the scheme off.
pub(super) fn looks_like_host(path: &str) -> bool {
    let first = path.split('/').next().unwrap_or(path);
    first.starts_with("www.")
        || super::role::has_extension(first, &["com", "org", "net", "io", "dev", "ai", "edu", "gov"])
}

/// Where the first glob or hole starts.
pub(super) fn first_hole(path: &str) -> Option<usize> {
    path.bytes().position(|byte| matches!(byte, b'*' | b'<' | b'{' | b'[' | b'$'))
}

/// Whether `path` fits `pattern`, in which `*`, `<port>`, `{port}` and `$PORT` stand for anything within one part,
/// `**` for any parts, and `{a,b}` for one of those.
pub(super) fn fits(pattern: &str, path: &str, steps: &mut usize) -> bool {
    let Some(at) = first_hole(pattern) else { return pattern == path };
    let (Some(path), Some(left)) = (path.strip_prefix(&pattern[..at]), steps.checked_sub(1)) else { return false };
    *steps = left;
    let hole = &pattern[at..];
    let rest = match hole.as_bytes() {
        [b'*', b'*', ..] => hole[2..].trim_start_matches('/'),
        [b'*', ..] => &hole[1..],
        [b'$', next, ..] if *next != b'{' => hole[1..].trim_start_matches(is_name_letter),
        _ => hole.split_once(['>', '}', ']']).map_or("", |(_, rest)| rest.trim_start_matches('}')),
    };
    let inner = hole[..hole.len() - rest.len()].trim_matches(['{', '}', '<', '>', '[', ']']);
    if inner.contains([',', '|']) {
        let mut choices = inner.split([',', '|']).filter_map(|choice| path.strip_prefix(choice.trim_ascii()));
        return choices.any(|path| fits(rest, path, steps));
    }
    let reach = if hole.starts_with("**") { path.len() } else { path.find('/').unwrap_or(path.len()) };
    let next = rest.bytes().next().filter(|_| first_hole(rest) != Some(0));
    let mut ends = (0..=reach).filter(|&end| next.is_none() || path.as_bytes().get(end).copied() == next);
    ends.any(|end| path.get(end..).is_some_and(|path| fits(rest, path, steps)))
}
