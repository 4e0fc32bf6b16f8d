//! A file's fixes as a patch, with its paths as git expects them.

use std::path::{Path, PathBuf};

use skillpeek_exchange::patch::Patch;

use crate::disk::{Input, Rewrite, below};

/// The folder that paths are from. Wherever in a repository git runs, it takes them from the top.
pub fn top(root: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().ok().filter(|here| root.starts_with(here));
    let start = here.as_deref().unwrap_or(root);
    start.ancestors().find(|dir| dir.join(".git").exists()).unwrap_or(start).to_owned()
}

/// `None` if it would show a key: masked, it would no longer apply.
pub fn of(input: &Input, Rewrite { from, to, file }: &Rewrite, top: &Path) -> Option<Vec<u8>> {
    let (old, mut patch) = (input.folder.files.get(from), Patch::default());
    let [from, to] = [from, to].map(|path| below(top, &input.real(path)).unwrap_or_else(|| path.clone()));
    // A fix keeps the mode of the file that it replaces.
    let mut new = file.clone();
    new.executable = old.is_some_and(|old| old.executable);
    patch.add(old.map(|old| (from.as_str(), old)), Some((&to, &new)));
    patch.with_keys.is_empty().then_some(patch.bytes)
}
