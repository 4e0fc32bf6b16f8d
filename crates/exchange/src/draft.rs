//! A draft as the browser stores it: one small head, and one record per file so that typing rewrites only that file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skillpeek_source::paths::{file_name, is_at_home, parent};
use skillpeek_source::symlink::{Symlink, Symlinks};
use skillpeek_source::{File, Folder, t};

use crate::{ViewState, flags};

const HEAD_VERSION: u8 = 2;
const FILE_VERSION: u8 = 1;
const TITLE_CHARACTERS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftError {
    #[error("{}", t!("this draft was saved by a newer Skillpeek; reload the page to update"))]
    Newer,
    #[error("{}", t!("this draft is damaged"))]
    Damaged,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    /// The folder's name.
    pub name: String,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub state: ViewState,
    /// How many file records belong to it.
    pub files: usize,
    /// The files that the user had changed or made by version 1, which did not keep the folder as it was opened.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub edited: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Symlinks::is_empty")]
    pub links: Symlinks,
    /// What it is listed as: see [`title`].
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub provenance: Provenance,
    /// It parted from a draft that another tab had changed.
    #[serde(default)]
    pub is_copy: bool,
    /// It is a folder that was only opened, so it may make way for newer ones.
    #[serde(default)]
    pub untouched: bool,
    /// How many steps its history has, and how many of those are done.
    #[serde(default)]
    pub steps: usize,
    #[serde(default)]
    pub done: usize,
    /// The last number that an unread file's bytes were stored under.
    #[serde(default)]
    pub blobs: u32,
    /// It follows a folder on the disk.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_live: bool,
}

/// Whose a draft is: the user's own, or someone else's until they make it theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provenance {
    #[default]
    Own,
    Example,
    Link,
    GitHub,
}

/// What to call a folder in a list: by its one skill, or else by its own name. Empty if it has neither.
///
/// The page calls this itself, so it looks at lines and leaves parsing to the worker.
pub fn title(folder: &Folder) -> String {
    let is_skill = |path: &str| file_name(path).eq_ignore_ascii_case("SKILL.md") && !is_at_home(path);
    let mut skills = folder.files.iter().filter(|(path, _)| is_skill(path));
    let Some((path, file)) = skills.next().filter(|_| skills.next().is_none() || folder.name.is_empty()) else {
        return folder.name.clone();
    };
    let lines = || file.text().unwrap_or_default().lines().take(100);
    let bare = |line: &str| {
        let line = line.trim_matches(|it: char| it.is_whitespace() || "\u{feff}#-`\"'".contains(it));
        (!line.is_empty()).then(|| line.chars().take(TITLE_CHARACTERS).collect())
    };
    let name = lines().find_map(|line| bare(line.strip_prefix("name:")?));
    name.or_else(|| bare(folder.name_of(parent(path)))).or_else(|| lines().find_map(bare)).unwrap_or_default()
}

impl Head {
    /// The part of a head that follows from the folder.
    pub fn of(folder: &Folder) -> Self {
        let (name, links) = (folder.name.clone(), folder.links.clone());
        Self { name, links, files: folder.files.len(), title: title(folder), ..Self::default() }
    }

    /// Whether the user has only looked around since `last`, given that no record has changed.
    pub fn is_a_view_of(&self, last: &Self) -> bool {
        (&self.state.settings, &self.state.extras) == (&last.state.settings, &last.state.extras)
            && (self.provenance, self.untouched, self.is_live) == (last.provenance, last.untouched, last.is_live)
    }

    /// The draft's folder, ready for [`add_file`].
    pub fn folder(&self) -> Folder {
        Folder { name: self.name.clone(), links: self.links.clone(), ..Folder::default() }
    }

    pub fn encode(&self) -> String {
        let mut head = serde_json::json!(self);
        head["version"] = HEAD_VERSION.into();
        head.to_string()
    }

    pub fn decode(json: &str) -> Result<Self, DraftError> {
        let head: serde_json::Value = serde_json::from_str(json).map_err(|_| DraftError::Damaged)?;
        check_version(head["version"].as_u64().unwrap_or(0), HEAD_VERSION)?;
        serde_json::from_value(head).map_err(|_| DraftError::Damaged)
    }
}

pub fn encode_file(file: &File) -> Vec<u8> {
    let size = file.size().to_le_bytes();
    [&[FILE_VERSION, flags::of(file, false, file.bytes().is_some())], file.bytes().unwrap_or(&size)].concat()
}

pub fn decode_file(record: &[u8]) -> Result<File, DraftError> {
    let [version, bits, rest @ ..] = record else { return Err(DraftError::Damaged) };
    check_version((*version).into(), FILE_VERSION)?;
    let file = if flags::is_unread(*bits) {
        File::unread(u64::from_le_bytes(rest.try_into().map_err(|_| DraftError::Damaged)?))
    } else if flags::is_held(*bits) {
        File::held(rest)
    } else {
        File::new(rest)
    };
    Ok(flags::set(file, *bits))
}

/// Puts the file of a record into `folder`, and gives it. An older record only says that its file is a link.
pub fn add_file(folder: &mut Folder, path: &str, record: &[u8]) -> Result<File, DraftError> {
    let file = decode_file(record)?;
    if flags::is_link(record[1]) && !folder.is_link(path) {
        folder.links.insert(path.to_owned(), Symlink::unknown(path));
    }
    folder.files.insert(path.to_owned(), file.clone());
    Ok(file)
}

fn check_version(version: u64, known: u8) -> Result<(), DraftError> {
    match version {
        0 => Err(DraftError::Damaged),
        _ if version > known.into() => Err(DraftError::Newer),
        _ => Ok(()),
    }
}
