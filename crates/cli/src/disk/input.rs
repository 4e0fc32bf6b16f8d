//! Reading a `PATH`: a folder, one Markdown file or an archive.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use skillpeek_exchange::archive::{self, ArchiveError};
use skillpeek_exchange::intake::{self, Need};

use skillpeek_source::code_page::CodePage;
use skillpeek_source::limits::{self, OverLimit, Tally};
use skillpeek_source::paths::{HOME, extension, inside, is_at_home};
use skillpeek_source::sentence::Phrase;
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder, t};

use super::walk::{self, Entry, Listing};
use super::{Home, Named};
use crate::terminal::note;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose<'a> {
    /// What a harness would see, wherever links lead.
    Analyse,
    /// The same, and the files in `also` however large the repository is.
    Follow { also: &'a [String] },
    /// What is to be sent to someone: nothing from outside `PATH`, and dependencies only at or below one of `also`.
    Share { also: &'a [String] },
}

impl<'a> Purpose<'a> {
    fn also(self) -> &'a [String] {
        if let Self::Share { also } | Self::Follow { also } = self { also } else { &[] }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum InputKind {
    Folder,
    /// `PATH` is this one file of the folder.
    File(String),
    Archive,
}

pub struct Input {
    pub folder: Folder,
    pub kind: InputKind,
    /// `PATH` as it was typed.
    pub path: PathBuf,
    /// What the folder's paths are relative to, as it was typed.
    pub base: PathBuf,
    /// The same, with links resolved.
    pub root: PathBuf,
    /// Where the files under `~` are.
    pub home: Option<Home>,
    /// If there are any, the folder was read only as the context of these.
    pub named: Vec<Named>,
    /// The folders that could not be listed.
    pub unreadable: Vec<String>,
    /// For a commit: what it has, or lacks, in place of the configs that git tracks in and above the folder.
    pub configs: BTreeMap<PathBuf, Option<File>>,
    /// In order of path.
    pub(super) entries: Vec<Entry>,
}

impl Input {
    pub fn read(path: &Path, purpose: Purpose, code_page: Option<CodePage>) -> Result<Self> {
        Self::open(path, purpose, code_page).with_context(|| path.display().to_string())
    }

    fn open(path: &Path, purpose: Purpose, code_page: Option<CodePage>) -> Result<Self> {
        let metadata = fs::metadata(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (kind, base) = if metadata.is_dir() {
            (InputKind::Folder, path)
        } else if metadata.is_file() && extension(&name) == "md" {
            (InputKind::File(name), path.parent().unwrap_or(path))
        } else {
            ensure!(metadata.is_file(), NOT_A_PATH);
            return Self::open_archive(path, &name, metadata.len(), purpose, code_page);
        };
        let dir = Path::new(".").join(base);
        let root = dir.canonicalize()?;
        // A harness knows a linked folder by the link's name.
        let name = base.file_name().or(root.file_name()).unwrap_or_default().to_string_lossy().into_owned();
        let follow_outside = !matches!(purpose, Purpose::Share { .. });
        let (name, Listing { files: entries, links, unreadable }) = match &kind {
            // Any other Markdown file is a draft by itself, which may well lie in a downloads folder.
            InputKind::File(file) if !intake::is_main_file(file) => {
                let entry = Entry { path: file.clone(), real: path.canonicalize()? };
                ensure!(
                    follow_outside || entry.real.starts_with(&root),
                    t!("it links to something outside its folder")
                );
                let is_link = entry.real != root.join(file);
                let link = is_link.then(|| (file.clone(), Symlink::to(walk::seen_from(&root, &entry.real))));
                (String::new(), Listing { files: vec![entry], links: link.into_iter().collect(), ..Listing::default() })
            }
            _ => (name, walk::files(&root, follow_outside)?),
        };
        let files = load(&entries, purpose)?;
        Ok(Self {
            folder: Folder { name, files, links },
            kind,
            path: path.to_owned(),
            base: base.to_owned(),
            root,
            home: None,
            named: Vec::new(),
            unreadable,
            configs: BTreeMap::new(),
            entries,
        })
    }

    fn open_archive(path: &Path, name: &str, size: u64, purpose: Purpose, code_page: Option<CodePage>) -> Result<Self> {
        let mut magic = [0; 2];
        let is_zip = fs::File::open(path)?.read_exact(&mut magic).is_ok() && magic == *b"PK";
        ensure!(is_zip || archive::is_archive(name), NOT_A_PATH);
        if size > limits::FOLDER_BYTES {
            bail!(OverLimit::Bytes(name.to_owned()));
        }
        let bytes = fs::read(path)?;
        let folder = match archive::read_with(&bytes, name, Some(&|name| code_page?.decode(name)), purpose.also()) {
            Err(error @ ArchiveError::CodePage(_)) => {
                bail!(t!("{error}; give it with --encoding, such as cp850, cp866 or gbk", error = error.to_string()))
            }
            read => read?,
        };
        intake::links_out(&folder).into_iter().chain(archive::backslashes(&bytes)).for_each(note);
        let (root, base) = (path.canonicalize()?, path.to_owned());
        Ok(Self {
            folder,
            kind: InputKind::Archive,
            path: path.to_owned(),
            base,
            root,
            home: None,
            named: Vec::new(),
            unreadable: Vec::new(),
            configs: BTreeMap::new(),
            entries: Vec::new(),
        })
    }

    /// Reads those of the files that analysis had no use for that are `wanted`, going by their path and size.
    pub fn read_the_rest(&mut self, wanted: fn(&str, u64) -> bool) -> Result<(), OverLimit> {
        let mut files = Vec::from_iter(self.folder.files.iter_mut().filter(|(path, file)| wanted(path, file.size())));
        let mut tally = Tally::default();
        files.iter().try_for_each(|(path, file)| tally.admit(path, file.size()))?;
        for (path, file) in files.iter_mut().filter(|(_, file)| !file.is_read()) {
            if let Ok(at) = self.entries.binary_search_by(|entry| entry.path.cmp(path)) {
                **file = load_file(&self.entries[at], true, |_| Ok(true))?;
            } else if let Some(held) = file.bytes() {
                **file = file.with_bytes(held);
            }
        }
        Ok(())
    }

    /// Whether a path in the folder is among what the user asked about.
    pub fn covers(&self, path: &str) -> bool {
        self.named.is_empty() || self.named.iter().any(|named| named.covers(&self.folder, path))
    }

    /// A path in the folder as a folder that the user typed, and the way from there.
    pub fn place(&self, path: &str) -> (&Path, String) {
        self.place_beside(path, path)
    }

    /// The same from the folder that `other` is given from.
    pub fn place_beside(&self, other: &str, path: &str) -> (&Path, String) {
        match self.named.iter().find(|named| named.covers(&self.folder, other)).or(self.named.first()) {
            Some(named) if !is_at_home(path) => (named.base(), named.way_to(&self.folder, path)),
            _ => (&self.base, path.to_owned()),
        }
    }

    /// A path in the folder as the user would type it.
    pub fn shown(&self, path: &str) -> String {
        let at_home = self.home.as_ref().zip(inside(HOME, path)).map(|(home, path)| home.locate(path));
        let (base, path) = self.place(path);
        let whole = at_home.unwrap_or_else(|| base.join(path));
        whole.strip_prefix(".").unwrap_or(&whole).display().to_string()
    }
}

const NOT_A_PATH: Phrase = Phrase("this is not a folder, a SKILL.md, or a .zip or .skill archive");

/// Reads what is needed of `entries`.
fn load(entries: &[Entry], purpose: Purpose) -> Result<BTreeMap<String, File>, OverLimit> {
    let paths = Vec::from_iter(entries.iter().map(|entry| entry.path.as_str()));
    let (first, tally) = (intake::needs(&paths, purpose.also())?, Mutex::default());
    let mut folder = Folder { files: load_round(entries, &first, &tally)?, ..Folder::default() };
    folder.files.extend(load_round(entries, &intake::named(&folder, &paths, &first), &tally)?);
    Ok(folder.files)
}

/// Reads in parallel. A file with several paths is read once.
pub(super) fn load_round(
    entries: &[Entry],
    needs: &[Need],
    tally: &Mutex<Tally>,
) -> Result<BTreeMap<String, File>, OverLimit> {
    let mut wanted = Vec::from_iter(entries.iter().zip(needs).filter(|(_, need)| need.is_listed()));
    wanted.sort_by(|(a, _), (b, _)| a.real.as_os_str().cmp(b.real.as_os_str()));
    let loaded = wanted.par_chunk_by(|(a, _), (b, _)| a.real.as_os_str() == b.real.as_os_str()).map(|aliases| {
        let admit = |size| {
            let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            aliases.iter().try_fold(false, |read, (entry, need)| Ok(need.admit(&entry.path, size, &mut tally)? || read))
        };
        let may_read = aliases.iter().any(|(_, need)| **need > Need::NameAndSize);
        let file = load_file(aliases[0].0, may_read, admit)?;
        Ok(aliases.iter().map(move |(entry, _)| (entry.path.clone(), file.as_found_at(&entry.path))))
    });
    Ok(loaded.collect::<Result<Vec<_>, OverLimit>>()?.into_iter().flatten().collect())
}

/// A file that cannot be read keeps its name, so that it spoils nothing else.
fn load_file(
    entry: &Entry,
    may_read: bool,
    admit: impl FnOnce(u64) -> Result<bool, OverLimit>,
) -> Result<File, OverLimit> {
    let opened = may_read.then(|| fs::File::open(&entry.real));
    let metadata = match &opened {
        Some(Ok(file)) => file.metadata().ok(),
        _ => fs::metadata(&entry.real).ok(),
    };
    let size = metadata.as_ref().map_or(0, fs::Metadata::len);
    let mut file = match admit(size)?.then(|| opened.map_or(Ok(Vec::new()), |file| read_at_most(file?, size))) {
        Some(Ok(bytes)) => File::new(bytes),
        Some(Err(error)) => {
            note(t!("cannot read {path}: {error}", path = entry.path, error = error.to_string()));
            File::unread(size)
        }
        None => File::unread(size),
    };
    file.mode_is_known = cfg!(unix) && metadata.is_some();
    file.executable = metadata.is_some_and(|metadata| is_executable(&metadata));
    Ok(file)
}

fn read_at_most(file: fs::File, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
