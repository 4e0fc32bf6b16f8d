//! The files and folders that the harnesses read by name, gathered from their profiles.

use std::collections::BTreeSet;

use skillpeek_source::Folder;
use skillpeek_source::paths::{HOME, ancestors, ends_in, inside, join, parent};

use crate::{Companion, Harness, ManualOnly, Profile, ignore};

fn profiles() -> impl Iterator<Item = &'static Profile> {
    Harness::REAL.into_iter().map(Harness::profile)
}

/// Every skills directory of a project. Some come more than once.
pub fn project_roots() -> impl Iterator<Item = &'static str> {
    profiles().flat_map(|profile| profile.project_roots).copied()
}

/// Every skills directory, in a project or at home, once.
pub fn roots() -> Vec<&'static str> {
    let at_home = profiles().flat_map(|profile| profile.home_roots).copied();
    Vec::from_iter(BTreeSet::from_iter(project_roots().chain(at_home)))
}

/// Every file and folder that `harnesses` read in the home folder.
pub fn at_home(harnesses: &[Harness]) -> BTreeSet<&'static str> {
    let of = |harness: &Harness| [harness.profile().home_roots, harness.profile().home_files].concat();
    let settings = harnesses.iter().flat_map(|harness| harness.behaviour().settings.files).flat_map(|kind| kind.paths);
    let settings = settings.filter_map(|path| inside(HOME, path.trim_end_matches('/')));
    harnesses.iter().flat_map(of).chain(settings).collect()
}

/// The folders that hold a plugin's manifest or a marketplace's. Some come more than once.
pub fn manifest_folders() -> impl Iterator<Item = &'static str> {
    plugin_manifests().map(parent)
}

/// The nearest folder above `path` that has any harness's plugin manifest, whether or not it is installed here.
pub fn plugin_holding<'a>(folder: &Folder, path: &'a str) -> Option<&'a str> {
    ancestors(path).find(|dir| plugin_manifests().any(|manifest| folder.files.contains_key(&join(dir, manifest))))
}

fn plugin_manifests() -> impl Iterator<Item = &'static str> {
    profiles().flat_map(|profile| profile.plugin_manifests).copied()
}

/// The files that mark a folder as a marketplace or a plugin.
pub fn manifests() -> Vec<&'static str> {
    profiles().flat_map(|profile| profile.own_manifests).copied().collect()
}

/// Whether some harness takes a file of this name for the manifest of a plugin, a marketplace or a package.
pub fn is_manifest_name(name: &str) -> bool {
    name == "package.json" || manifests().into_iter().any(|path| ends_in(path, name))
}

/// The files in a skill's folder that are for a harness, and not for the model.
pub fn companions() -> impl Iterator<Item = Companion> {
    profiles()
        .filter_map(|profile| if let ManualOnly::Companion(file) = profile.manual_only? { Some(file) } else { None })
}

/// `path` is relative to a skill's folder.
pub fn is_companion(path: &str) -> bool {
    companions().any(|companion| companion.file == path)
}

pub fn is_ignore_file(name: &str) -> bool {
    name == ignore::GIT_FILE || profiles().any(|profile| profile.ignore_files.contains(&name))
}

/// Whether a harness reads the file to list the skill or the plugin that it lies in.
pub fn is_read_beside_skills(path: &str) -> bool {
    let manifests = plugin_manifests();
    manifests.chain(companions().map(|companion| companion.file)).any(|own| ends_in(path, own))
}

/// Whether it is a file of the skills that a harness brings along.
pub fn is_bundled(path: &str) -> bool {
    inside(HOME, path)
        .is_some_and(|part| profiles().any(|it| it.bundled_root.is_some_and(|root| inside(root, part).is_some())))
}

pub fn is_personal(path: &str) -> bool {
    profiles().any(|profile| profile.personal_files.contains(&path))
}

/// Every file and folder that some harness looks for, by its path in a project or a plugin.
pub fn all() -> Vec<&'static str> {
    let mut paths: Vec<&str> = manifest_folders().chain([ignore::GIT_FILE]).collect();
    for profile in profiles() {
        paths.extend(
            [profile.project_roots, profile.settings_files, profile.own_manifests, profile.ignore_files].concat(),
        );
        paths.extend(profile.instructions.groups.concat());
        paths.extend(profile.instructions.rules.iter().map(|rules| rules.dir));
    }
    paths
}
