//! All that a harness sees, when it lists skills and when one is called.

use std::collections::BTreeSet;
use std::sync::Arc;

use skillpeek_source::paths::{file_name, inside, is_at_home, join, parent, upwards};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, PerFile};

use super::{Input, Manifest, Reading, Root, absolute, site};
use crate::contents::{InstalledPlugin, MAIN_FILE, Member, Plugins};
use crate::ignore::{self, Ignores};
use crate::{Caller, Catalog, Cause, Contents, Model, Outcome, Placement, Profile, Reason, Verdict};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub folder: &'a Folder,
    pub contents: &'a Contents,
    pub plugins: &'a Plugins,
    pub profile: &'static Profile,
    pub reading: &'static PerFile<Reading>,
    pub model: &'static Model,
    pub window: u32,
    pub trial: Trial<'a>,
}

/// What the user is trying out. Skills are named by their paths.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub switched_off: &'a BTreeSet<String>,
    pub manual_only: &'a BTreeSet<String>,
    pub switched_on: &'a BTreeSet<String>,
    pub often_used: &'a BTreeSet<String>,
    pub unseen_roots: &'a BTreeSet<String>,
    pub descriptions_on: bool,
    /// The chosen plugins of a marketplace. Empty for all.
    pub plugins: &'a [String],
    /// [`Context::window`] was chosen, so no setting changes it.
    pub has_window: bool,
    /// In milliseconds since 1970.
    pub now: Option<u64>,
}

impl<'a> Context<'a> {
    /// The sites of the folder that the harness is started in and of those above it, up to the project's top.
    pub fn upwards(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        upwards(&self.contents.cwd)
    }

    /// The directory `kind` of each folder of [`Context::upwards`].
    pub fn roots_upwards(&self, kind: &'static str) -> Vec<Root> {
        self.upwards().map(|dir| Root::new(dir, kind)).collect()
    }

    /// The path in the folder of what lies at `site`. Only a project has anything outside the home.
    pub fn path_of<'s>(&self, site: &'s str) -> Option<&'s str> {
        match self.contents.placement {
            _ if is_at_home(site) => Some(site),
            Placement::Project if site == self.contents.base => Some(""),
            Placement::Project => inside(&self.contents.base, site),
            _ => None,
        }
    }

    /// Where the file at `path` really lies, if the harness finds it at `location`. An installer copies what is linked.
    pub fn real_location(&self, path: &str, location: &str) -> String {
        let real = self.folder.real_path(path);
        let top = match self.contents.placement {
            _ if real == path => None,
            _ if is_at_home(path) => Some(""),
            Placement::Project => Some(self.contents.base.as_str()),
            Placement::Root => Some(self.profile.project_root),
            _ => None,
        };
        top.and_then(|top| site(top, &real)).map_or_else(|| location.into(), |site| absolute(&site))
    }

    /// The file at `site`, such as `~/.claude/settings.json`, with its path in the folder.
    pub fn file(&self, site: &str) -> Option<(&'a str, &'a File)> {
        self.folder.files.get_key_value(self.path_of(site)?).map(|(path, file)| (path.as_str(), file))
    }

    pub fn manifest(&self, site: &str) -> Option<Manifest<'a>> {
        Manifest::open(self.folder, self.path_of(site)?)
    }

    /// Whether the folder has a `dir`, or had one before it was shared.
    pub fn is_folder(&self, dir: &str) -> bool {
        dir.is_empty() || self.folder.under(dir).next().is_some() || self.contents.noted_names.contains(dir)
    }

    /// The harness's own ignore files, from the folder `top` down.
    pub fn ignores(&self, top: &'a str, dialect: ignore::Dialect) -> Ignores<'a> {
        let noted = &self.contents.noted_patterns;
        Ignores { folder: self.folder, file_names: self.profile.ignore_files, top, noted, dialect }
    }
}

/// One activation of a skill or a command that a harness has loaded.
pub struct Call<'a> {
    pub context: Context<'a>,
    pub path: &'a str,
    pub input: Input<'a>,
    pub reading: Arc<Reading>,
    pub verdict: &'a Verdict,
    pub name: &'a str,
    /// The absolute path of the file.
    pub location: &'a str,
    pub by: Caller,
    pub arguments: &'a str,
}

impl<'a> Call<'a> {
    /// `None` if the harness has not loaded the file at `path`.
    pub fn new(
        context: Context<'a>,
        catalog: &'a Catalog,
        path: &'a str,
        by: Caller,
        arguments: &'a str,
    ) -> Option<Self> {
        let verdict = catalog.verdicts.get(path).filter(|verdict| !verdict.has(Cause::NotStarted))?;
        let file = context.folder.files.get(path)?;
        let path = verdict.through.as_deref().unwrap_or(path);
        let (name, location) = (verdict.name.as_deref()?, verdict.location.as_str());
        let (input, reading) = (Input::of(file), context.reading.of(file));
        Some(Self { context, path, input, reading, verdict, name, location, by, arguments })
    }

    /// Why a setting keeps this caller from the skill, as a sentence.
    pub fn barred(&self) -> Option<Sentence> {
        let is_barred = match self.by {
            Caller::Model => !self.verdict.model_can_invoke,
            Caller::User => self.verdict.user_types.is_none(),
        };
        let bars = |reason: &&Reason| match reason.cause {
            Cause::SwitchedOff => reason.outcome == Outcome::Hidden,
            cause => cause == Cause::Denied && self.by == Caller::Model,
        };
        self.verdict.reasons.iter().find(bars).filter(|_| is_barred).map(|reason| reason.message.clone().on_its_own())
    }

    /// The absolute path of the skill's folder.
    pub fn dir(&self) -> &str {
        parent(self.location)
    }

    /// The plugin that the file came through, and what it is there.
    pub fn member(&self) -> Option<(&'a InstalledPlugin, &'a Member)> {
        let is_it = |(plugin, member): &(&InstalledPlugin, &Member)| {
            member.path == self.path && (member.name.is_empty() || member.name == self.name) && plugin.loads()
        };
        self.context.plugins.members().find(is_it)
    }

    pub fn is_command(&self) -> bool {
        self.context.contents.skill_at(self.path).is_none()
    }

    /// Every file in the skill's folder, by its path from there.
    pub fn files(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let dir = parent(self.path);
        self.context.folder.owned_by(dir).filter_map(move |(path, file)| Some((inside(dir, path)?, file)))
    }

    /// Whether one of those is itself a symbolic link.
    pub fn is_link(&self, file: &str) -> bool {
        self.context.folder.is_link(&join(parent(self.path), file))
    }

    /// Those that are not a `SKILL.md`.
    pub fn resources(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        self.files().filter(|(path, _)| file_name(path) != MAIN_FILE)
    }
}
