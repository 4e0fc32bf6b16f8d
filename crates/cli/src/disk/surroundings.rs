//! What lies round a `PATH` on disk and bears on what may be shared of it.

use std::fs;
use std::path::{Path, PathBuf};

use skillpeek_exchange::share::Surroundings;
use skillpeek_source::paths::join;
use skillpeek_source::{File, Folder, limits};

use super::{Input, InputKind, below};

impl Input {
    pub fn surroundings(&self) -> Surroundings {
        if self.kind == InputKind::Archive {
            return Surroundings::default();
        }
        // With no repository, as in an unpacked copy of one, any `.gitignore` above may be meant for this folder.
        let top = self.root.ancestors().find(|dir| dir.join(".git").exists() || dir.parent().is_none());
        let top = top.unwrap_or(&self.root);
        let above = self.root.ancestors().skip(1).filter_map(|dir| Some((below(top, dir)?, dir)));
        let files = above.map(|(path, dir)| (join(&path, ".gitignore"), dir.join(".gitignore")));
        let files = files.chain([(".git/info/exclude".to_owned(), git_store(top).join("info/exclude"))]);
        let files = files.filter_map(|(path, real)| Some((path, File::new(read(&real)?)))).collect();
        Surroundings {
            path: below(top, &self.root).unwrap_or_default(),
            ignore_files: Folder { files, ..Folder::default() },
            is_installed: self.root.parent().is_some_and(|dir| dir.ends_with("skills")),
        }
    }
}

/// In a worktree or a submodule, `.git` is a file that says where the store is.
fn git_store(top: &Path) -> PathBuf {
    let text = |path: &Path| String::from_utf8(read(path)?).ok();
    let own = top.join(".git");
    let own = text(&own).and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim()))).unwrap_or(own);
    text(&own.join("commondir")).map(|common| own.join(common.trim())).unwrap_or(own)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    fs::metadata(path).ok().filter(|found| found.is_file() && found.len() <= limits::TEXT_FILE_BYTES)?;
    fs::read(path).ok()
}
