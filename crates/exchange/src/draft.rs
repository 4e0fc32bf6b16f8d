//! A draft as the browser stores it: one small head, and one record per file so that typing rewrites only that file.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skillpeek_source::File;

use crate::ViewState;

const VERSION: u8 = 1;

const EXECUTABLE: u8 = 1;
const SYMLINK: u8 = 2;
const UNREAD: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftError {
    #[error("this draft was saved by a newer Skillpeek; reload the page to update")]
    Newer,
    #[error("this draft is damaged")]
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
    /// The files that the user has changed or made, which their own download always holds.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub edited: BTreeSet<String>,
}

impl Head {
    pub fn encode(&self) -> String {
        let mut head = serde_json::json!(self);
        head["version"] = VERSION.into();
        head.to_string()
    }

    pub fn decode(json: &str) -> Result<Self, DraftError> {
        let head: serde_json::Value = serde_json::from_str(json).map_err(|_| DraftError::Damaged)?;
        check_version(head["version"].as_u64().unwrap_or(0))?;
        serde_json::from_value(head).map_err(|_| DraftError::Damaged)
    }
}

pub fn encode_file(file: &File) -> Vec<u8> {
    let size = file.size().to_le_bytes();
    [&[VERSION, flags(file, file.bytes().is_some())], file.bytes().unwrap_or(&size)].concat()
}

pub fn decode_file(record: &[u8]) -> Result<File, DraftError> {
    let [version, flags, rest @ ..] = record else { return Err(DraftError::Damaged) };
    check_version((*version).into())?;
    let file = if is_unread(*flags) {
        File::unread(u64::from_le_bytes(rest.try_into().map_err(|_| DraftError::Damaged)?))
    } else {
        File::new(rest)
    };
    Ok(with_flags(file, *flags))
}

fn check_version(version: u64) -> Result<(), DraftError> {
    match version {
        0 => Err(DraftError::Damaged),
        _ if version > VERSION.into() => Err(DraftError::Newer),
        _ => Ok(()),
    }
}

/// What a draft or a link notes about a file beside its bytes.
pub(crate) fn flags(file: &File, has_bytes: bool) -> u8 {
    let flag = |set: bool, bit: u8| if set { bit } else { 0 };
    flag(file.executable, EXECUTABLE) | flag(file.symlink, SYMLINK) | flag(!has_bytes, UNREAD)
}

pub(crate) fn is_unread(flags: u8) -> bool {
    flags & UNREAD != 0
}

pub(crate) fn with_flags(mut file: File, flags: u8) -> File {
    (file.executable, file.symlink) = (flags & EXECUTABLE != 0, flags & SYMLINK != 0);
    file
}
