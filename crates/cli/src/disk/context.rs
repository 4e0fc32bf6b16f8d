//! A file that is given as `PATH`, and the folder round it that it is checked as a part of.

use std::env;
use std::path::{self, Component, Path, PathBuf};

use skillpeek_exchange::intake::is_main_file;
use skillpeek_harness::{MAIN_FILE, Preset, known_files};
use skillpeek_source::Folder;
use skillpeek_source::paths::{file_name, inside, join, parent, relative};

/// A `PATH` that lies inside the folder that was read.
#[derive(Clone)]
pub struct Named {
    pub typed: PathBuf,
    /// In that folder.
    pub path: String,
    pub is_dir: bool,
}

impl Named {
    /// With the top of its repository, or of the part of that which has a config of its own. Outside a repository,
    /// the top of the project, the plugin or the skill that it lies in.
    pub fn in_context(typed: &Path) -> Option<(PathBuf, Self)> {
        let whole = match typed.components().any(|part| part == Component::ParentDir) {
            true if typed.is_dir() => typed.canonicalize().ok()?,
            true => typed.parent()?.canonicalize().ok()?.join(typed.file_name()?),
            false => path::absolute(typed).ok()?,
        };
        // A repository of dotfiles does not make the whole home folder one project.
        let home = env::home_dir().unwrap_or_default();
        let above = || whole.ancestors().skip(1).take_while(|dir| !home.starts_with(dir));
        let holding = |names: &[&str]| above().find(|dir| names.iter().any(|name| dir.join(name).exists()));
        let is_harness_dir =
            |dir: &&Path| known_files::project_roots().any(|root| root.starts_with('.') && dir.ends_with(parent(root)));
        let project = || above().find(is_harness_dir).map(|dir| dir.parent().filter(|it| *it != home).unwrap_or(dir));
        let top = holding(&[&[".git"], &Preset::FILES[..]].concat())
            .or_else(|| holding(&Vec::from_iter(known_files::manifest_folders().filter(|name| name.starts_with('.')))))
            .or_else(project)
            .or_else(|| holding(&[MAIN_FILE]))?;
        Some((top.to_owned(), Self { typed: typed.to_owned(), path: below(top, &whole)?, is_dir: typed.is_dir() }))
    }

    /// The folder that its findings' paths are from, as it was typed.
    pub fn base(&self) -> &Path {
        if self.is_dir { &self.typed } else { self.typed.parent().unwrap_or(&self.typed) }
    }

    fn dir(&self) -> &str {
        if self.is_dir { &self.path } else { parent(&self.path) }
    }

    pub fn is(&self, folder: &Folder, path: &str) -> bool {
        folder.is_same_file(&self.path, path)
    }

    /// A `SKILL.md` stands for its folder.
    pub fn covers(&self, folder: &Folder, path: &str) -> bool {
        let is_within = || inside(&folder.real_path(self.dir()), &in_real_folder(folder, path)).is_some();
        self.is(folder, path) || (self.is_dir || is_main_file(&self.path)) && is_within()
    }

    /// The way to `path` from [`Self::base`].
    pub fn way_to(&self, folder: &Folder, path: &str) -> String {
        relative(&folder.real_path(self.dir()), &in_real_folder(folder, path))
    }
}

/// A path inside the `PATH` `whole`, as the folder knows it. It may be typed from there, or as a shell completes it.
pub fn path_in(whole: &Path, part: &Path) -> String {
    let dir = if whole.is_file() { whole.parent().unwrap_or(whole) } else { whole };
    let absolute = |path| path::absolute(Path::new(".").join(path)).unwrap_or_default();
    let typed = dir.join(part);
    let part = if typed.exists() || !part.exists() { &typed } else { part };
    below(&absolute(dir), &absolute(part)).unwrap_or_else(|| part.display().to_string())
}

/// `path` from `dir`, with forward slashes.
pub fn below(dir: &Path, path: &Path) -> Option<String> {
    Some(Vec::from_iter(path.strip_prefix(dir).ok()?.iter().map(|part| part.to_string_lossy())).join("/"))
}

fn in_real_folder(folder: &Folder, path: &str) -> String {
    join(&folder.real_path(parent(path)), file_name(path))
}
