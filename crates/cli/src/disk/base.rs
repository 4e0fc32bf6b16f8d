//! A `PATH` as it was at a commit. It is put together in memory: the commit's files, and round them all on the disk that git
//! ignores, which is thus on both sides and no change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use skillpeek_checks::lint::Config;
use skillpeek_exchange::intake::{self, Need, is_main_file};
use skillpeek_exchange::symlinks::{self, Resolved};
use skillpeek_source::limits::Tally;
use skillpeek_source::paths::{ancestors, file_name, inside, join, parent, relative, resolve, upwards};
use skillpeek_source::symlink::{LinkState, Symlink, Symlinks};
use skillpeek_source::{File, Folder, t};

use super::git::{Mode, Object, Objects, Repository};
use super::{Input, InputKind, below};
use crate::terminal::note;

/// Git LFS stores this in place of a file, in fewer bytes than that.
const POINTER: &str = "version https://git-lfs.github.com/spec/";
const POINTER_BYTES: u64 = 1024;

struct Base {
    repository: Repository,
    tree: Objects,
    index: Objects,
    /// Not yet added, and not ignored.
    new: BTreeSet<String>,
    /// `PATH` from the top.
    dir: String,
}

impl Input {
    /// The folder at the commit `name`. This one is made as git would store it, so that a checkout's habits are no change.
    pub fn at_commit(&mut self, name: &str) -> Result<Self> {
        ensure!(self.kind != InputKind::Archive, t!("--base needs a folder in a git repository, not an archive"));
        let repository = Repository::holding(&self.root)?;
        let (mut tree, (index, skipped)) = (repository.tree(&repository.fork_point(name)?)?, repository.index()?);
        for path in skipped.iter().filter(|path| repository.top.join(path).symlink_metadata().is_err()) {
            tree.remove(path);
        }
        tree.retain(|path, _| Folder::is_safe_path(path) && !Folder::skips(path));
        let dir = below(&repository.top, &self.root).context(t!("it lies outside its repository's work tree"))?;
        let base = Base { new: repository.new_files(&dir)?, repository, tree, index, dir };
        base.undo_checkout(&mut self.folder)?;
        base.tell_what_is_left_out(name);
        let (mut folder, configs) = (base.folder(self)?, base.configs()?);
        if let InputKind::File(file) = &self.kind
            && !is_main_file(file)
        {
            folder = folder.only([file.as_str()].into_iter());
        }
        let (kind, path, base, root) = (self.kind.clone(), self.path.clone(), self.base.clone(), self.root.clone());
        let (home, named, unreadable, entries) = Default::default();
        Ok(Self { folder, kind, path, base, root, home, named, unreadable, configs, entries })
    }
}

impl Base {
    /// Where a file of the folder really lies, from the top.
    fn real(&self, folder: &Folder, path: &str) -> String {
        resolve(&self.dir, &folder.real_path(path)).into_owned()
    }

    /// The same for a link itself.
    fn site(&self, folder: &Folder, link: &str) -> String {
        join(&self.real(folder, parent(link)), file_name(link))
    }

    /// The files of a submodule count as tracked only when it is new.
    fn is_tracked(&self, path: &str) -> bool {
        let is_new_module =
            |dir| self.index.get(dir).is_some_and(is_module) && !self.tree.get(dir).is_some_and(is_module);
        let is_known = self.tree.contains_key(path) || self.index.contains_key(path) || self.new.contains(path);
        is_known || ancestors(path).any(is_new_module)
    }

    /// Takes out the carriage returns that the index does not have, and takes modes from it where the disk has none.
    fn undo_checkout(&self, folder: &mut Folder) -> Result<()> {
        let staged = Vec::from_iter(folder.files.keys().map(|path| self.index.get(&self.real(folder, path))));
        let (trusts_modes, mut with_returns) = (self.repository.trusts_modes(), Vec::new());
        for (file, object) in folder.files.values_mut().zip(staged).filter_map(|(file, it)| Some((file, it?))) {
            if !trusts_modes {
                (file.executable, file.mode_is_known) = (object.mode == Mode::Executable, true);
            }
            if !file.is_utf16() && file.text().is_some_and(|text| text.contains("\r\n")) {
                with_returns.push((file, object.id.as_str()));
            }
        }
        let stored = self.repository.contents(&Vec::from_iter(with_returns.iter().map(|(_, id)| *id)))?;
        for ((file, _), _) in with_returns.into_iter().zip(stored).filter(|(_, stored)| !stored.contains(&b'\r')) {
            let bytes = file.bytes().unwrap_or_default();
            let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| bytes[at]);
            *file = file.with_bytes(Vec::from_iter(kept));
        }
        Ok(())
    }

    /// One that git ignores, or that is a link, is left to the disk.
    fn configs(&self) -> Result<BTreeMap<PathBuf, Option<File>>> {
        let mut configs = BTreeMap::new();
        for path in upwards(&self.dir).flat_map(|dir| Config::FILES.map(|name| join(dir, name))) {
            let file = match self.tree.get(&path) {
                Some(object) if object.mode == Mode::Link || is_module(object) => continue,
                Some(object) => self.repository.contents(&[&object.id])?.pop().map(File::new),
                None if self.index.contains_key(&path) || !self.repository.new_files(&path)?.is_empty() => None,
                None => continue,
            };
            configs.insert(self.repository.top.join(path), file);
        }
        Ok(configs)
    }

    fn tell_what_is_left_out(&self, name: &str) {
        let is_inside = |path: &&String| inside(&self.dir, path).is_some();
        if !self.tree.keys().any(|path| is_inside(&path)) && self.index.keys().any(|path| is_inside(&path)) {
            note(t!("`{name}` has nothing in this folder, so all of it counts as added", name));
        }
        let is_moved = |(path, object): &(&String, &Object)| {
            is_module(object)
                && is_inside(path)
                && self.tree.get(*path).is_some_and(|old| is_module(old) && old != *object)
        };
        for (path, _) in self.index.iter().filter(is_moved) {
            note(t!("the submodule {path} is at another commit, and its files are not compared", path));
        }
    }

    /// Every file by its path from the top, with no content but that of links, as [`symlinks::resolve`] takes them.
    fn stored(&self, now: &Input) -> Result<Folder> {
        let mut stored = Folder::default();
        let files = self.tree.iter().filter(|(_, object)| !is_module(object));
        stored.files.extend(files.map(|(path, _)| (path.clone(), File::unread(0))));
        // Without symbolic links, git checks each out as a file that holds its target.
        let is_text = |path: &str| {
            self.index.get(path).is_some_and(|object| object.mode == Mode::Link)
                && self.repository.top.join(path).symlink_metadata().is_ok_and(|found| found.is_file())
        };
        let links = self.tree.iter().filter(|(path, object)| object.mode == Mode::Link && !is_text(path));
        let (paths, ids): (Vec<_>, Vec<_>) = links.map(|(path, object)| (path.clone(), object.id.as_str())).unzip();
        let mut links = Vec::from_iter(paths.into_iter().zip(self.repository.contents(&ids)?));
        for (path, link) in &now.folder.links {
            let site = self.site(&now.folder, path);
            let target = relative(parent(&site), &resolve(&self.dir, &link.target));
            links.extend((!self.is_tracked(&site)).then(|| (site, target.into_bytes())));
        }
        let untracked = now.entries.iter().map(|entry| self.real(&now.folder, &entry.path));
        stored.files.extend(untracked.filter(|path| !self.is_tracked(path)).map(|path| (path, File::unread(0))));
        for (path, target) in links {
            stored.links.insert(path.clone(), Symlink::unknown(&path));
            stored.files.insert(path, File::new(target));
        }
        stored.files.retain(|path, _| Folder::is_safe_path(path));
        Ok(stored)
    }

    fn folder(&self, now: &Input) -> Result<Folder> {
        let stored = self.stored(now)?;
        let (found, links) = symlinks::resolve(&stored, &self.dir)?;
        let paths = Vec::from_iter(found.iter().map(|it| it.path.as_str()));
        let on_disk = now.folder.files.iter().map(|(path, file)| (self.real(&now.folder, path), file)).collect();
        let (first, mut tally) = (intake::needs(&paths, &[])?, Tally::default());
        let files = self.load(&found, &first, &on_disk, &mut tally)?;
        let mut folder = Folder { name: now.folder.name.clone(), files, links: Symlinks::new() };
        folder.files.extend(self.load(&found, &intake::named(&folder, &paths, &first), &on_disk, &mut tally)?);
        folder.links = links;
        self.follow_outside(&mut folder, &now.folder);
        Ok(folder)
    }

    /// What is `needed` of the files, from the commit, or from the disk if it has no such file.
    fn load(
        &self,
        found: &[Resolved],
        needs: &[Need],
        on_disk: &BTreeMap<String, &File>,
        tally: &mut Tally,
    ) -> Result<BTreeMap<String, File>> {
        let (mut files, mut blobs) = (BTreeMap::new(), Vec::new());
        for (it, need) in found.iter().zip(needs).filter(|(_, need)| need.is_listed()) {
            match self.tree.get(it.source) {
                Some(object) => blobs.push((it, need, object)),
                None => files.extend(on_disk.get(it.source).map(|file| (it.path.clone(), (*file).clone()))),
            }
        }
        let sizes = self.repository.sizes(&Vec::from_iter(blobs.iter().map(|(.., object)| object.id.as_str())))?;
        let mut wanted = Vec::new();
        for ((it, need, object), size) in blobs.iter().zip(&sizes) {
            let is_read = need.admit(&it.path, *size, tally)?;
            wanted.push((is_read || *size < POINTER_BYTES).then_some((object.id.as_str(), is_read)));
        }
        let mut contents =
            self.repository.contents(&Vec::from_iter(wanted.iter().flatten().map(|it| it.0)))?.into_iter();
        for (((it, _, object), size), wanted) in blobs.into_iter().zip(sizes).zip(wanted) {
            let (bytes, own) = (wanted.and_then(|_| contents.next()), on_disk.get(it.source));
            let mut file = match (bytes, own) {
                (Some(bytes), Some(own)) if points_to(&bytes, own) => (*own).clone(),
                (Some(bytes), _) if wanted.is_some_and(|(_, is_read)| is_read) => File::new(bytes),
                _ => File::unread(size),
            };
            (file.executable, file.mode_is_known) = (object.mode == Mode::Executable, true);
            files.insert(it.path.clone(), file);
        }
        Ok(files)
    }

    /// A link that has not changed, and that leads to nothing in the commit, shows what it shows on the disk.
    fn follow_outside(&self, folder: &mut Folder, now: &Folder) {
        let unfollowed = folder.links.iter().filter(|(_, link)| link.state != LinkState::Followed);
        for path in BTreeSet::from_iter(unfollowed.map(|(path, _)| path.clone())) {
            let (site, Some(link)) = (self.site(now, &path), now.links.get(&path)) else { continue };
            let target = resolve(&self.dir, &link.target);
            let first_below = self.index.range(format!("{target}/")..).next();
            let is_added = self.index.contains_key(&*target)
                || self.new.iter().any(|path| *path == target || inside(&target, path).is_some())
                || first_below.is_some_and(|(path, _)| inside(&target, path).is_some());
            if self.tree.get(&site) == self.index.get(&site) && !is_added {
                let links = now.links_under(&path).chain([(path.as_str(), link)]);
                folder.links.extend(links.map(|(path, link)| (path.to_owned(), link.clone())));
                let files = now.under(&path).chain(now.files.get(&path).map(|file| (path.as_str(), file)));
                folder.files.extend(files.map(|(path, file)| (path.to_owned(), file.clone())));
            }
        }
    }
}

fn is_module(object: &Object) -> bool {
    object.mode == Mode::Submodule
}

fn points_to(stored: &[u8], file: &File) -> bool {
    stored.starts_with(POINTER.as_bytes()) && stored.ends_with(format!("\nsize {}\n", file.size()).as_bytes())
}
