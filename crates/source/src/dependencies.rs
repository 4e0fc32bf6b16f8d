//! Which parts of a folder are not its owner's own work: installed packages, environments, build output, submodules.

use rustc_hash::FxHashSet;

use crate::Folder;
use crate::paths::{ancestors, file_name, join, parent};

/// Package managers and frameworks give their folders these names.
const PACKAGE_FOLDERS: [&str; 9] =
    ["node_modules", "site-packages", "bower_components", "Pods", ".yarn", ".next", ".nuxt", ".tox", ".gradle"];
/// These mark a folder that a tool has filled: Cargo's `target`, a Python environment.
pub const MARKERS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
/// Beside a build's own file, and only there, these are a build's.
const OUTPUT_FOLDERS: [&str; 7] = ["_build", "build", "deps", "dist", "out", "target", "vendor"];
/// Each declares a package or a program.
pub const MANIFESTS: [&str; 12] = [
    "CMakeLists.txt",
    "mix.exs",
    "Cargo.toml",
    "Gemfile",
    "build.gradle",
    "build.gradle.kts",
    "composer.json",
    "go.mod",
    "package.json",
    "pom.xml",
    "pyproject.toml",
    "setup.py",
];

/// The one file whose text is read.
pub const SUBMODULES: &str = ".gitmodules";

/// Whether the path leads into a folder that an install or a build makes, and that a checkout may lack.
pub fn may_be_built(path: &str) -> bool {
    let is_made = |name| PACKAGE_FOLDERS.contains(&name) || OUTPUT_FOLDERS.contains(&name) || name.ends_with("venv");
    crate::paths::parent(path).split('/').any(is_made)
}

/// Whether a file of this name tells of a dependency just by being there.
pub fn is_sign(name: &str) -> bool {
    MARKERS.contains(&name) || is_build_file(name)
}

/// Whether a symbolic link at `path` is one of those that fill `node_modules`. What they lead to is listed anyway.
pub fn joins_packages(path: &str) -> bool {
    parent(path).split('/').any(|part| part == "node_modules")
}

fn is_build_file(name: &str) -> bool {
    MANIFESTS.contains(&name) || matches!(name, "Makefile" | "meson.build")
}

#[derive(Debug, Default)]
pub struct Dependencies(FxHashSet<String>);

impl Dependencies {
    pub fn of(folder: &Folder) -> Self {
        let mut dirs = FxHashSet::default();
        for (path, file) in &folder.files {
            let (dir, name) = (parent(path), file_name(path));
            if MARKERS.contains(&name) && !dir.is_empty() {
                dirs.insert(dir.to_owned());
            } else if is_build_file(name) {
                // A skill may well be called `build`.
                let outputs = OUTPUT_FOLDERS.into_iter().map(|output| join(dir, output));
                dirs.extend(outputs.filter(|output| !folder.files.contains_key(&join(output, "SKILL.md"))));
            } else if name == SUBMODULES {
                let settings = file.text().unwrap_or_default().lines().filter_map(|line| line.split_once('='));
                let paths = settings.filter(|(key, _)| key.trim() == "path");
                dirs.extend(paths.map(|(_, path)| join(dir, path.trim().trim_matches(['"', '/']))));
            }
        }
        Self(dirs)
    }

    /// The outermost dependency that holds `path`.
    pub fn holding<'p>(&self, path: &'p str) -> Option<&'p str> {
        let is_dependency = |dir: &&str| PACKAGE_FOLDERS.contains(&file_name(dir)) || self.0.contains(*dir);
        ancestors(path).filter(|dir| !dir.is_empty()).filter(is_dependency).last()
    }
}
