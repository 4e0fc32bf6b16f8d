//! Symbolic links that lead nowhere, or that have become files.

use skillpeek_source::Folder;
use skillpeek_source::paths::{parent, resolve};
use skillpeek_source::symlink::LinkState;

use super::mention::LONGEST_PATH;
use super::written_path::exists;

/// The target, if the file is a link as Git writes it where it may make none: a path with no line end.
pub fn link_as_text<'a>(folder: &'a Folder, path: &str) -> Option<&'a str> {
    let file = folder.files.get(path).filter(|file| (1..LONGEST_PATH as u64).contains(&file.size()))?;
    let text = file.text().filter(|text| !text.contains('\n'))?;
    let target = resolve(parent(path), text);
    let is_there = target != path && text.contains(['/', '.']) && exists(folder, &target);
    (is_there || text.starts_with("../") && !text.contains(' ')).then_some(text)
}

pub(super) fn is_broken_link(folder: &Folder, path: &str) -> bool {
    folder.links.get(path).is_some_and(|link| link.state == LinkState::Dangling) || link_as_text(folder, path).is_some()
}
