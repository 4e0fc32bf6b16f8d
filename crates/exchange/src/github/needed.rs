//! Which of a repository's files have to do with its skills.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use skillpeek_checks::audit::{self, Interest};
use skillpeek_checks::tree::is_script;
use skillpeek_harness::{Harness, Installation, Placement, Settings, instructions, known_files};
use skillpeek_source::paths::{ancestors, ends_in, extension, file_name, inside, join, parent, resolve};
use skillpeek_source::symlink::Symlinks;
use skillpeek_source::{File, Folder, dependencies};

use crate::intake::{self, Known, Layout, Need, is_main_file, is_placed_as_skill};

/// A skill with more files is a whole program that has a `SKILL.md` at its top.
const MOST_FILES_IN_A_SKILL: usize = 300;

/// Of a plugin that is a whole program, more names would slow down every keystroke.
const MOST_FILES_NAMED: usize = 5_000;

const RESOURCE_FOLDERS: &[&str] = &["agents", "assets", "examples", "references", "scripts", "templates"];

/// When a file is fetched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A verdict may rest on it.
    First,
    /// While the results are already on screen.
    Later,
    /// To preview or download it.
    OnDemand,
}

/// The files of an imported folder that the engine would read, and that are not there yet.
pub fn still_wanted(folder: &Folder) -> Vec<&str> {
    let wanted = urgencies(folder).into_iter().filter(|(_, urgency)| *urgency != Urgency::OnDemand);
    wanted.map(|(path, _)| path).filter(|path| folder.files[*path].bytes().is_none()).collect()
}

/// For each file that is of any use. Each is a request, so this takes less than a folder on disk would give. Ask again once
/// some are fetched, since an instruction file or a manifest can name more.
pub fn urgencies(folder: &Folder) -> BTreeMap<&str, Urgency> {
    let (name, links) = (folder.name.as_str(), &folder.links);
    let layout = Layout::of(folder.files.keys().map(String::as_str));
    let homes: Vec<Option<&str>> = folder.files.keys().map(|path| layout.skill_holding(path)).collect();
    let mut skills: BTreeMap<&str, usize> = BTreeMap::new();
    for home in homes.iter().flatten() {
        *skills.entry(home).or_default() += 1;
    }
    let known = Known::new();
    let mut sought: BTreeSet<&str> =
        Harness::REAL.into_iter().flat_map(|harness| instructions::sought(folder, harness)).collect();
    sought.extend(declared(folder));
    sought.extend(installed(folder));
    // A folder such as `.claude` stands for the project round it.
    let base = if name.starts_with('.') { name } else { "" };
    let is_setting = |path: &str| sought.contains(path) || known.holds(&join(base, path));
    let is_read = |path: &str| may_be_skill(path, links) || is_setting(path);
    let mut urgencies = BTreeMap::new();
    for ((path, file), home) in folder.under("").zip(homes) {
        let wanted = match home {
            Some(dir) if skills[dir] <= MOST_FILES_IN_A_SKILL => true,
            Some(dir) => is_usual_resource(inside(dir, path).unwrap_or(path)) || is_read(path),
            None if is_read(path) => true,
            None if dependencies::is_sign(file_name(path)) => false,
            None => continue,
        };
        // A skill's own files lie in a skills directory too. It is only from the skill's folder down that they count.
        let decides = match home.and_then(|dir| inside(dir, path)) {
            Some(own) => {
                let is_definition =
                    ["agents/", "commands/"].iter().any(|dir| own.starts_with(dir)) && extension(own) == "md";
                is_main_file(own)
                    || is_definition
                    || sought.contains(path)
                    || known_files::is_companion(own)
                    || known.holds(own)
            }
            None => true,
        };
        let urgency = match wanted && File::worth_reading(path, file.size()) {
            true if decides => Urgency::First,
            true => Urgency::Later,
            false => Urgency::OnDemand,
        };
        urgencies.insert(path, urgency);
    }
    for (path, urgency) in audited(folder) {
        let known = urgencies.entry(path).or_insert(urgency);
        *known = urgency.min(*known);
    }
    // A reference to one of the others must not read as dead.
    let paths = Vec::from_iter(folder.files.keys().map(String::as_str));
    let needs = paths.iter().map(|path| if urgencies.contains_key(path) { Need::Bytes } else { Need::IfNamed });
    let named = intake::named(folder, &paths, &Vec::from_iter(needs));
    let named = paths.into_iter().zip(named).filter(|(_, need)| need.is_listed());
    urgencies.extend(named.map(|(path, _)| (path, Urgency::OnDemand)));
    urgencies
}

/// What "Before you install" reads, or names as unread. A skill's other files have their own rules.
fn audited(folder: &Folder) -> Vec<(&str, Urgency)> {
    let settings = Settings::default();
    let installation = Installation::new(folder, &settings, |_| None);
    let mut sought = audit::sought(&installation);
    sought.retain(|(path, interest)| *interest == Interest::Leads || installation.skill_holding(path).is_none());
    let (mut scripts, mut names) = (0..MOST_FILES_IN_A_SKILL, 0..MOST_FILES_NAMED);
    let with_urgency = |(path, interest): (String, Interest)| {
        let (path, file) = folder.files.get_key_value(&path)?;
        let urgency = match interest {
            _ if !File::worth_reading(path, file.size()) => Urgency::OnDemand,
            Interest::Leads => Urgency::First,
            Interest::Reached if is_script(path, file) || extension(path) == "md" => Urgency::Later,
            Interest::Reached | Interest::Unreached if scripts.next().is_some() => Urgency::Later,
            _ => names.next().map(|_| Urgency::OnDemand)?,
        };
        Some((path.as_str(), urgency))
    };
    sought.into_iter().filter_map(with_urgency).collect()
}

/// What the harnesses look at when they install the folder by its manifests, as far as those have arrived.
fn installed(folder: &Folder) -> Vec<&str> {
    if !known_files::manifests().iter().any(|path| folder.files.contains_key(*path)) {
        return Vec::new();
    }
    let settings = Settings { placement: Some(Placement::Plugin), ..Settings::default() };
    let installation = Installation::new(folder, &settings, |_| None);
    let sought: BTreeSet<&str> = Harness::REAL
        .into_iter()
        .flat_map(|harness| installation.sought_by_plugins(harness))
        .chain(installation.plugin_files())
        .collect();
    // Whether a script is a workflow shows only in its text.
    let is_wanted = |path: &&str| sought.contains(path) || extension(path) == "js" && sought.contains(parent(path));
    folder.files.keys().map(String::as_str).filter(is_wanted).collect()
}

/// The files that plugins' manifests point to, such as commands and hooks that lie in no usual place.
fn declared(folder: &Folder) -> Vec<&str> {
    let homes: BTreeSet<&str> = known_files::manifest_folders().collect();
    let is_manifest = |path: &str| extension(path) == "json" && homes.iter().any(|home| ends_in(parent(path), home));
    let mut places = BTreeSet::new();
    for (path, file) in folder.under("").filter(|(path, _)| is_manifest(path)) {
        let manifest = file.text().and_then(|text| serde_json::from_str(text.trim_start_matches('\u{feff}')).ok());
        add_places(&manifest.unwrap_or_default(), parent(parent(path)), &mut places);
    }
    let is_declared = |path: &&str| {
        places.contains(*path)
            || extension(path) == "md" && ancestors(path).any(|dir| !dir.is_empty() && places.contains(dir))
    };
    folder.files.keys().map(String::as_str).filter(is_declared).collect()
}

/// A marketplace's entry gives its paths from its `source`. Skills are found without being declared.
fn add_places(value: &Value, dir: &str, places: &mut BTreeSet<String>) {
    match value {
        Value::String(path) if path.starts_with("./") => _ = places.insert(resolve(dir, path).into_owned()),
        Value::Array(items) => items.iter().for_each(|item| add_places(item, dir, places)),
        Value::Object(fields) => {
            let source = value["source"].as_str();
            let is_plugin = source.is_some() && fields.contains_key("name");
            let dir = source.filter(|_| is_plugin).map_or(dir.into(), |source| resolve(dir, source));
            let own = fields
                .iter()
                .filter(|(key, _)| !(matches!(key.as_str(), "skills" | "pluginRoot") || is_plugin && *key == "source"));
            own.for_each(|(_, field)| add_places(field, &dir, places));
        }
        _ => {}
    }
}

fn is_usual_resource(path: &str) -> bool {
    extension(path) == "md" || path.split_once('/').is_some_and(|(top, _)| RESOURCE_FOLDERS.contains(&top))
}

/// A link may turn out to be a skill too.
fn may_be_skill(path: &str, links: &Symlinks) -> bool {
    is_placed_as_skill(path) && (links.contains_key(path) || extension(path) == "md")
}
