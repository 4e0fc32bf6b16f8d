//! Everything that the harnesses would run or allow because a plugin, a project or a skill says so.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use skillpeek_source::config::{self, Node, Syntax};
use skillpeek_source::dependencies::MARKERS;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{ancestors, ends_in, file_name, is_at_home, join, parent, resolve};
use skillpeek_source::sentence::Phrase;

pub use crate::toolkit::{Action, ActionKind, Moment};
use crate::toolkit::{ActionReader, Form, Holds, Sources};
use crate::{Harness, Installation};

/// What was read, over all harnesses. A plugin that a harness would refuse is read like any other.
#[derive(Default)]
pub struct Actions<'a> {
    /// Each once, with the harnesses that look there.
    pub all: Vec<(Action, Vec<Harness>)>,
    /// The settings files that were opened, or would be if their bytes were here.
    pub opened: BTreeSet<&'a str>,
    /// Files of text for the model that were come upon.
    pub instructions: BTreeSet<&'a str>,
    /// Settings files that could not be parsed, and where.
    pub malformed: BTreeMap<&'a str, Span>,
    /// A file, and a path that it leads to where the folder has nothing. Build output and packages are left out of a folder.
    pub absent: BTreeSet<(&'a str, String)>,
    places: FxHashMap<(String, usize, String, String), usize>,
}

/// The folder of each plugin at any depth, but for those at home and in dependencies, with the harnesses that would take it.
pub fn plugin_folders<'a>(installation: &'a Installation) -> BTreeMap<&'a str, BTreeSet<Harness>> {
    let mut found: BTreeMap<&str, BTreeSet<Harness>> = BTreeMap::new();
    for harness in Harness::REAL {
        for dir in installation.offered_to(harness).filter_map(|plugin| plugin.dir.as_deref()) {
            found.entry(dir).or_default().insert(harness);
        }
        for mark in harness.sources().marks {
            let (mark, key) = mark.split_once(' ').unwrap_or((mark, ""));
            for (path, file) in installation.folder.files.iter().filter(|(path, _)| ends_in(path, mark)) {
                let dir = path[..path.len() - mark.len()].trim_end_matches('/');
                // A harness's own folder, such as `.github`, has files of the same names.
                let is_own = !file_name(dir).starts_with('.') && !ends_in(dir, ".github/plugin");
                let has_key =
                    || config::read(file, Syntax::Jsonc).as_ref().as_ref().is_ok_and(|it| it.get(key).is_some());
                let is_foreign = is_at_home(path) || installation.contents.dependencies.holding(path).is_some();
                if is_own && !is_foreign && (key.is_empty() || has_key()) {
                    found.entry(dir).or_default().insert(harness);
                }
            }
        }
    }
    found
}

/// The folder above `path` that was left out of the plugin at `dir` as a submodule or a tool's own, with a file to stand for it.
fn left_out<'a>(installation: &'a Installation, dir: &str, path: &str) -> Option<(&'a str, String)> {
    let (folder, held) = (installation.folder, installation.contents.dependencies.holding(path)?);
    let is_bare = held.len() > dir.len() && folder.under(held).all(|(path, _)| MARKERS.contains(&file_name(path)));
    let (sign, _) = folder.under(held).chain(folder.under(dir)).next()?;
    is_bare.then(|| (sign, held.to_owned()))
}

impl<'a> Actions<'a> {
    /// Adds what the plugins in these of the [`plugin_folders`] declare, in their files and in a marketplace's entries.
    pub fn add_plugins(&mut self, installation: &'a Installation, folders: &BTreeMap<&'a str, BTreeSet<Harness>>) {
        for (&dir, harnesses) in folders {
            for &harness in harnesses {
                let Sources { manifests, in_manifest, in_plugin, .. } = harness.sources();
                let mut reader = ActionReader::new(installation.folder, dir, "");
                reader.files(in_plugin);
                let places = in_plugin.iter().flat_map(|(patterns, _)| patterns.split_whitespace());
                self.absent.extend(places.filter_map(|place| left_out(installation, dir, &join(dir, place))));
                let manifests =
                    manifests.iter().filter_map(|path| installation.folder.files.get_key_value(&join(dir, path)));
                manifests.for_each(|(path, _)| reader.file(path, Holds::Config(in_manifest)));
                self.take(reader, harness);
            }
        }
        self.add_entries(installation, &|dir| dir.is_some_and(|dir| folders.contains_key(dir)));
    }

    /// Adds the marketplace's entries whose plugins lie elsewhere, as far as they are chosen.
    pub fn add_remote_plugins(&mut self, installation: &'a Installation) {
        self.add_entries(installation, &|dir| dir.is_none());
    }

    fn add_entries(&mut self, installation: &'a Installation, is_wanted: &dyn Fn(Option<&str>) -> bool) {
        const REMOTE: Form = Form::Value(ActionKind::Remote, Phrase("a plugin that is not in this folder"));
        for harness in Harness::REAL {
            let (folder, sources) = (installation.folder, harness.sources());
            let chosen = installation.offered_to(harness).filter(|plugin| !plugin.is_passed_over);
            let dirs = FxHashMap::from_iter(chosen.map(|it| (&*it.id, it.dir.as_deref())));
            for (path, file) in sources.marketplaces.iter().filter_map(|path| folder.files.get_key_value(*path)) {
                self.opened.insert(path);
                let parsed = config::read(file, Syntax::Jsonc);
                let entries = parsed.as_ref().as_ref().ok().and_then(|root| root.get("plugins"));
                for entry in entries.map_or(&[][..], Node::items) {
                    let id = entry.get("name").and_then(Node::as_str).unwrap_or_default();
                    let Some(&dir) = dirs.get(id).filter(|dir| is_wanted(**dir)) else { continue };
                    let mut reader = ActionReader::new(folder, dir.unwrap_or_default(), "");
                    if dir.is_none_or(|dir| folder.under(dir).next().is_none()) {
                        let source = entry.get("source").and_then(Node::as_str);
                        self.absent.extend(source.map(|source| (path.as_str(), resolve("", source).into())));
                        reader.part(path, entry, &[("source.repo source.url source.package source.command", REMOTE)]);
                    }
                    reader.part(path, entry, sources.in_manifest);
                    self.take(reader, harness);
                }
            }
        }
    }

    /// Adds what the folder declares for whoever starts a harness in it.
    pub fn add_project(&mut self, installation: &'a Installation) {
        let (cwd, base) = (&*installation.contents.cwd, &installation.contents.base);
        for dir in Vec::from_iter([cwd].into_iter().chain(ancestors(cwd))).into_iter().rev() {
            self.add_settings(installation, dir, base);
        }
    }

    /// The same for each folder further down that has a harness's own folder, as a template for projects has.
    pub fn add_inner_projects(&mut self, installation: &'a Installation) {
        let names = Harness::REAL.map(|it| [parent(it.profile().project_root), file_name(it.profile().own_folder)]);
        let own = Vec::from_iter(names.iter().flatten().filter(|it| it.starts_with('.')).map(|it| format!("/{it}/")));
        let paths = installation.folder.owned_by("").map(|(path, _)| path).filter(|path| path.contains("/."));
        let dirs = paths.filter_map(|path| own.iter().find_map(|own| Some(&path[..path.find(own)?])));
        for dir in BTreeSet::from_iter(dirs) {
            self.add_settings(installation, dir, "");
        }
    }

    fn add_settings(&mut self, installation: &'a Installation, dir: &'a str, base: &'a str) {
        for harness in Harness::REAL {
            let mut reader = ActionReader::new(installation.folder, dir, base);
            reader.files(harness.sources().in_project);
            self.take(reader, harness);
        }
    }

    /// Adds what the frontmatter of a skill, a command or a subagent declares. `root` is its plugin's folder, if any.
    pub fn add_frontmatter(&mut self, installation: &'a Installation, path: &'a str, root: &'a str, is_subagent: bool) {
        for harness in Harness::REAL {
            let keys = if is_subagent { harness.sources().in_subagent } else { harness.sources().in_skill };
            if !keys.is_empty() {
                let mut reader = ActionReader::new(installation.folder, root, "");
                reader.file(path, Holds::Config(keys));
                self.take(reader, harness);
            }
        }
    }

    pub fn add(&mut self, action: Action, harness: Harness) {
        let key = (action.path.clone(), action.span.start, action.text.clone(), action.root.clone());
        let place = *self.places.entry(key).or_insert(self.all.len());
        match self.all.get_mut(place) {
            Some((_, harnesses)) if harnesses.contains(&harness) => {}
            Some((_, harnesses)) => harnesses.push(harness),
            None => self.all.push((action, vec![harness])),
        }
    }

    fn take(&mut self, reader: ActionReader<'a>, harness: Harness) {
        self.opened.extend(reader.opened);
        self.instructions.extend(reader.instructions);
        self.malformed.extend(reader.malformed);
        self.absent.extend(reader.absent);
        reader.actions.into_iter().for_each(|action| self.add(action, harness));
    }
}
