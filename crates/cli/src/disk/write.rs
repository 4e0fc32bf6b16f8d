//! Writing fixes back: each file at once or not at all, and never outside `PATH`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Once, RwLock};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use rayon::prelude::*;
use skillpeek_checks::lint::Fixed;
use skillpeek_source::change::Change;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::{File, t};

use super::{Input, InputKind, Named};
use crate::terminal::INTERRUPTED;

/// Writing waits for the disk, not for a core, and a disk commits concurrent writes together.
const WRITERS: usize = 32;

/// A file that is changed, moved or new.
pub struct Rewrite {
    pub from: String,
    pub to: String,
    pub file: File,
}

/// Nothing on disk is deleted or linked, and no folder is renamed.
pub fn can_make(change: &Change) -> bool {
    matches!(change, Change::Edit { .. } | Change::Write { .. } | Change::Rename { .. })
}

impl Input {
    /// What it takes to make the files on disk those of `fixed`. Nothing is ever deleted.
    pub fn rewrites(&self, Fixed { folder, moved }: &Fixed) -> Vec<Rewrite> {
        let moved: HashMap<PathBuf, &String> = moved.iter().map(|(to, from)| (self.real(to), from)).collect();
        let is_same = |path: &String, file: &File| self.folder.files.get(path).is_some_and(|old| old.is(file));
        let rewrite = |(to, file): (&String, &File)| {
            let from = moved.get(&self.real(to)).copied().unwrap_or(to);
            Rewrite { from: from.clone(), to: to.clone(), file: file.clone() }
        };
        let mut all = Vec::from_iter(folder.files.iter().filter(|(path, file)| !is_same(path, file)).map(rewrite));
        // A file with several paths is fixed once, under its own if it has one here.
        all.sort_by_cached_key(|it| self.real(&it.to) != self.root.join(&it.to));
        let mut seen = HashSet::new();
        all.retain(|it| self.may_write(&it.from, &it.to) && seen.insert(self.real(&it.from)));
        all
    }

    /// Gives the path of each. One that fails does not stop the others.
    pub fn write(&self, rewrites: Vec<Rewrite>) -> Result<Vec<Result<String>>> {
        if rewrites.is_empty() {
            return Ok(Vec::new());
        }
        let run = |Rewrite { from, to, file }| {
            self.write_file(&from, &to, &file).context(t!("cannot fix {path}", path = self.shown(&from))).map(|()| to)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(WRITERS.min(rewrites.len())).build()?;
        Ok(pool.install(|| rewrites.into_par_iter().map(run).collect()))
    }

    /// Whether that stays inside `PATH`. Where that is a file, no other may be written.
    pub fn may_write(&self, from: &str, to: &str) -> bool {
        let (real, destination) = (self.real(from), self.destination(to));
        let is_within = |dir: &Path| {
            !self.folder.is_link(from) && real.starts_with(dir) && (from == to || destination.starts_with(dir))
        };
        let is_only = |file: &str| from == to && real == destination && real == self.destination(file);
        let is_named = |it: &Named| match it.is_dir {
            true => is_within(&self.real_folder(&it.path)),
            false => is_only(&it.path),
        };
        let allowed = match &self.kind {
            InputKind::File(only) => is_only(only),
            _ if self.named.is_empty() => is_within(&self.root),
            _ => self.named.iter().any(is_named),
        };
        allowed && !real.strip_prefix(&self.root).is_ok_and(|rest| rest.iter().any(|part| part == ".git"))
    }

    fn write_file(&self, from: &str, to: &str, file: &File) -> Result<()> {
        let (real, bytes) = (self.real(from), file.bytes().context(t!("it was not read"))?);
        let destination = self.destination(to);
        fs::create_dir_all(destination.parent().unwrap_or(&self.root))?;
        let Some(old) = self.folder.files.get(from) else { return replace(&real, bytes, false) };
        ensure!(old.bytes() == Some(&fs::read(&real)?), t!("it has changed since it was read"));
        ensure!(!fs::metadata(&real)?.permissions().readonly(), t!("it is read-only"));
        if from != to {
            // On a disk that ignores case, `SKILL.md` already names `skill.md`.
            let free = destination.symlink_metadata().is_err();
            ensure!(
                free || (from.eq_ignore_ascii_case(to) && destination.is_file()),
                t!("{path} is in the way", path = to)
            );
        }
        if old.bytes() != Some(bytes) {
            replace(&real, bytes, true)?;
        }
        if from != to {
            fs::rename(real, destination)?;
        }
        Ok(())
    }

    /// Where a file of that name would lie, even if it is a link now.
    fn destination(&self, path: &str) -> PathBuf {
        self.real_folder(parent(path)).join(file_name(path))
    }

    /// Where a file's bytes are, or would be.
    pub fn real(&self, path: &str) -> PathBuf {
        match self.entries.binary_search_by(|entry| entry.path.as_str().cmp(path)) {
            Ok(at) => self.entries[at].real.clone(),
            Err(_) => self.destination(path),
        }
    }

    /// Resolves as much of `dir` as exists.
    fn real_folder(&self, dir: &str) -> PathBuf {
        match dir {
            "" => self.root.clone(),
            _ => (self.root.join(dir).canonicalize())
                .unwrap_or_else(|_| self.real_folder(parent(dir)).join(file_name(dir))),
        }
    }
}

/// Writes beside `path` and renames, so that a crash leaves the old file or the new one. The mode and owner stay.
///
/// A signal waits for the writes under way. On Linux the new file has no name until it is whole, for a kill that cannot wait.
pub fn replace(path: &Path, bytes: &[u8], overwrite: bool) -> Result<()> {
    static WRITING: RwLock<()> = RwLock::new(());
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        _ = ctrlc::set_handler(|| {
            let _alone = WRITING.write();
            std::process::exit(INTERRUPTED)
        });
    });
    let _shared = WRITING.read();
    let mut new = AtomicWriteFile::open(path)?;
    new.write_all(bytes)?;
    ensure!(overwrite || path.symlink_metadata().is_err(), t!("it exists already"));
    Ok(new.commit()?)
}
