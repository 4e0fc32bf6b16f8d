//! Whether a file is named somewhere by the name that it would lose.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::Folder;
use skillpeek_source::paths::{file_name, parent};

use super::Proposal;

/// For each path that is renamed and that another file names, the path of such a file. The folder is searched once for each
/// spelling of `SKILL.md`, however many skills have it.
pub(super) fn named<'a>(folder: &'a Folder, proposals: &[Proposal<'a>]) -> FxHashMap<&'a str, &'a str> {
    let renamed = proposals.iter().copied().flatten().filter(|change| change.path() != change.destination());
    let by_ending: FxHashMap<(&str, &str), &str> =
        renamed.map(|change| change.path()).map(|path| ((file_name(parent(path)), file_name(path)), path)).collect();
    let mut named = FxHashMap::default();
    for name in by_ending.keys().map(|(_, name)| *name).collect::<FxHashSet<_>>() {
        for (path, text) in folder.under("").filter_map(|(path, file)| Some((path, file.text()?))) {
            for at in memchr::memmem::find_iter(text.as_bytes(), name) {
                let lead = text[..at].strip_suffix(['/', '\\']).unwrap_or_default();
                let dir = lead.rsplit(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next().unwrap_or_default();
                let dir = match dir {
                    "" | "." => file_name(parent(path)),
                    ".." => file_name(parent(parent(path))),
                    dir => dir,
                };
                named.extend(by_ending.get(&(dir, name)).map(|renamed| (*renamed, path)));
            }
        }
    }
    named
}
