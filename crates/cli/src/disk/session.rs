//! Reading a home folder, and for `doctor` a project too: only what a session reads there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use skillpeek_exchange::session;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_source::paths::{HOME, inside, is_at_home, join, resolve, upwards};
use skillpeek_source::symlink::Symlink;

use super::input::load_round;
use super::walk::{self, Entry, Listing};
use super::{Home, Input, InputKind, Purpose};

impl Input {
    /// The project at `top`, and `home` beside it. A project that holds the home folder has nothing of its own.
    pub fn of_session(top: &Path, home: Home, settings: &Settings) -> Result<Self> {
        let root = top.canonicalize()?;
        let Listing { files: entries, links, unreadable } =
            if home.lies_in(&root) { Default::default() } else { walk::files(&root, true)? };
        // The home folder's name is its user's.
        let name = root
            .file_name()
            .filter(|_| !home.lies_in(&root))
            .map_or("project".into(), |it| it.to_string_lossy().into());
        let (folder, path, base) = (Folder { name, links, ..Folder::default() }, top.to_owned(), top.to_owned());
        let mut input = Self {
            folder,
            kind: InputKind::Folder,
            path,
            base,
            root,
            home: None,
            named: Vec::new(),
            unreadable,
            configs: BTreeMap::new(),
            entries: Vec::new(),
        };
        input.take(&entries, &home)?;
        input.add_home(home, settings)?;
        Ok(input)
    }

    /// Puts the home folder beside the rest, under `~`.
    pub fn add_home(&mut self, home: Home, settings: &Settings) -> Result<()> {
        self.folder.files.retain(|path, _| !is_at_home(path));
        self.folder.links.retain(|path, _| !is_at_home(path));
        let mut read = BTreeSet::new();
        loop {
            let mut entries = Vec::new();
            let sought = session::sought(&self.folder, settings, &home.harnesses);
            let next = Vec::from_iter(sought.into_iter().filter(|path| read.insert(path.clone())));
            if next.is_empty() {
                break;
            }
            for path in next {
                entries.extend(self.list_at_home(&home, &path).context(path)?);
            }
            self.take(&entries, &home)?;
        }
        // A link to something that is read at home names it by its path there. Anything else there lies beside the project.
        let top = walk::seen_from(&self.root, &home.dir.canonicalize()?);
        for link in self.folder.links.values_mut() {
            let is_read = |path: &String| upwards(path).any(|part| read.contains(part));
            if let Some(path) = inside(&top, &link.target) {
                let beside = if link.leads_outside() { join("..", path) } else { link.target.clone() };
                link.target = Some(join(HOME, path)).filter(is_read).unwrap_or(beside);
            }
        }
        self.home = Some(home);
        Ok(())
    }

    pub fn refresh(&mut self, settings: &Settings) -> Result<()> {
        let (home, named) = (self.home.take(), std::mem::take(&mut self.named));
        *self = Self { named, ..Self::read(&self.path, Purpose::Analyse, None)? };
        home.map_or(Ok(()), |home| self.add_home(home, settings))
    }

    /// Notes the links at or below `path`, and lists the files.
    fn list_at_home(&mut self, home: &Home, path: &str) -> Result<Vec<Entry>> {
        let part = inside(HOME, path).unwrap_or_default();
        let Ok(real) = home.locate(part).canonicalize() else { return Ok(Vec::new()) };
        let from_project = walk::seen_from(&self.root, &real);
        if real != home.dir.canonicalize()?.join(part) {
            self.folder.links.insert(path.into(), Symlink::to(&from_project));
        }
        if !real.is_dir() {
            return Ok(Vec::from_iter(real.is_file().then(|| Entry { path: path.into(), real })));
        }
        let Listing { files, links, .. } = walk::files(&real, true)?;
        let moved = |link: Symlink| Symlink { target: resolve(&from_project, &link.target).into(), ..link };
        self.folder.links.extend(links.into_iter().map(|(at, link)| (join(path, &at), moved(link))));
        Ok(files.into_iter().map(|entry| Entry { path: join(path, &entry.path), ..entry }).collect())
    }

    fn take(&mut self, entries: &[Entry], home: &Home) -> Result<()> {
        let places = home.places(&self.root);
        let needs = session::needs(&Vec::from_iter(entries.iter().map(|entry| entry.path.as_str())));
        let files = load_round(entries, &needs, &Mutex::default())?.into_iter();
        self.folder
            .files
            .extend(files.filter_map(|(path, file)| Some((path.clone(), session::kept(&path, file, &places)?))));
        Ok(())
    }
}
