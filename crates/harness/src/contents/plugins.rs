//! Plugins as one harness installs them, and what is wrong in their manifests.

use std::sync::Arc;

use skillpeek_source::change::Edit;
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use super::Definition;
use crate::report::{Cause, Outcome, Reason, Spot};

#[derive(Clone, Default)]
pub struct Plugins {
    /// Those of the folder and those installed at home, in the order that they load.
    pub all: Vec<Arc<InstalledPlugin>>,
    /// The harness gets the folder's skills through its manifests, and in no other way.
    pub govern_folder: bool,
    /// The folder's list of plugins, if it is a marketplace.
    pub marketplace: Option<Slot>,
    /// Why the marketplace cannot be added.
    pub refusal: Option<Reason>,
    /// Those of the marketplace that are no one plugin's.
    pub faults: Vec<Fault>,
    /// Like [`InstalledPlugin::relies_on`], on the way to the plugins.
    pub relies_on: Vec<String>,
    /// Those that a setting switches on, but that are not installed for this project.
    pub absent: Vec<(String, Spot)>,
}

impl Plugins {
    /// Those that the folder offers.
    pub fn offered(&self) -> impl Iterator<Item = &InstalledPlugin> + Clone {
        self.all.iter().map(Arc::as_ref).filter(|plugin| plugin.is_offered)
    }

    /// Of the folder's own manifests.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults
            .iter()
            .chain(self.offered().filter(|plugin| !plugin.is_passed_over).flat_map(|plugin| &plugin.faults))
    }

    pub fn members(&self) -> impl Iterator<Item = (&InstalledPlugin, &Member)> {
        self.all.iter().flat_map(|plugin| plugin.members.iter().map(move |member| (plugin.as_ref(), member)))
    }
}

#[derive(Clone, Default)]
pub struct InstalledPlugin {
    /// What the user installs it by.
    pub id: String,
    /// What stands before its skills' names.
    pub name: String,
    /// Its folder. `None` if its files are not here.
    pub dir: Option<String>,
    /// Where the harness has that folder.
    pub site: String,
    /// The folder is this plugin, or a marketplace that lists it.
    pub is_offered: bool,
    /// The user installs other plugins of the marketplace, and not this one.
    pub is_passed_over: bool,
    /// What it brings, or would bring, each kind in the harness's order.
    pub members: Vec<Member>,
    /// Why none of that loads.
    pub refusal: Option<Reason>,
    /// The list that names its skills, or the place for one.
    pub skills_list: Option<Slot>,
    /// A manifest names skills, so whatever it omits may be meant to stay out.
    pub names_skills: bool,
    /// Each placeholder that activation fills in, with its value.
    pub placeholders: Vec<(String, String)>,
    pub faults: Vec<Fault>,
    /// The manifests and folders that were looked for, whether or not they are there.
    pub relies_on: Vec<String>,
}

impl InstalledPlugin {
    pub(crate) fn new(id: &str, name: &str, dir: &str, site: &str) -> Self {
        Self { id: id.into(), name: name.into(), dir: Some(dir.into()), site: site.into(), ..Self::default() }
    }

    /// The first fatal fault of all keeps it from loading.
    pub(crate) fn suffer(&mut self, faults: impl IntoIterator<Item = Fault>) {
        self.faults.extend(faults);
        self.refusal =
            self.refusal.take().or_else(|| self.faults.iter().find(|fault| fault.is_fatal()).map(Fault::reason));
    }

    pub(crate) fn switch_off(&mut self, at: Spot) {
        let message = t!("the plugin `{name}` is switched off", name = self.name);
        self.refusal.get_or_insert(Reason::new(Cause::NotInstalled, Outcome::Hidden, message, None).caused_at(at));
    }

    pub fn loads(&self) -> bool {
        !self.is_passed_over && self.refusal.is_none()
    }

    pub(crate) fn definition(&self, member: &Member) -> Definition {
        let (path, name, plugin) = (member.path.clone(), member.name.clone(), Some(self.name.clone()));
        Definition { path, name, plugin, base: String::new(), is_installed: self.loads() }
    }

    pub fn skills(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.kind == MemberKind::Skill)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Workflow,
    Command,
    Skill,
    Subagent,
    /// A file that is no skill to us, but that the harness takes for one.
    Adopted,
}

#[derive(Clone)]
pub struct Member {
    pub kind: MemberKind,
    /// Its file; the manifest, if it is written out there.
    pub path: String,
    /// What the harness calls it. Empty where that is left to the file.
    pub name: String,
    /// A manifest's description, which replaces the file's.
    pub description: Option<String>,
    /// Its text, if that is not its file's.
    pub content: Option<File>,
    /// The site of the folder that the harness searches, and its path from there. By default that is the plugin's.
    pub searched: Option<(String, String)>,
    /// Its name and its place are not the same in every run.
    pub varies: bool,
}

impl Member {
    pub fn new(kind: MemberKind, path: &str, name: String) -> Self {
        Self { kind, path: path.into(), name, description: None, content: None, searched: None, varies: false }
    }
}

/// A list in a manifest, or the place for one, and how to add to it.
#[derive(Clone)]
pub struct Slot {
    pub spot: Spot,
    pub(crate) replaced: Span,
    pub(crate) before: String,
    pub(crate) between: String,
    pub(crate) after: String,
}

impl Slot {
    /// Each of `items` is JSON.
    pub(crate) fn adding(&self, items: &[String]) -> Edit {
        Edit { span: self.replaced.clone(), text: [&*self.before, &items.join(&self.between), &self.after].concat() }
    }
}

/// A mistake in a manifest, or something there that its author should know of.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub spot: Spot,
    /// A clause with no final stop.
    pub message: Sentence,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The harness refuses the whole marketplace.
    Marketplace,
    /// It refuses the plugin.
    Plugin,
    /// An entry does not lead to its plugin.
    Source,
    /// An entry's plugin has to be fetched.
    Remote,
    /// A path leads to nothing that loads.
    DeadPath,
    /// A skill or the like seems to be left out by accident.
    Omission,
    /// The harness passes over a field or an entry.
    Ignored,
    /// A path lies within another, and the harness takes its files by either.
    Overlap,
}

/// Edits to the file of a [`Fault`].
#[derive(Clone, Debug)]
pub struct Remedy {
    /// A command, such as "Add `./`".
    pub title: Sentence,
    pub edits: Vec<Edit>,
    /// It spells out what the author evidently meant, and chooses nothing.
    pub is_plain: bool,
}

impl Fault {
    pub(crate) fn mended(self, title: Sentence, edits: Vec<Edit>) -> Self {
        Self { remedy: Some(Remedy { title, edits, is_plain: true }), ..self }
    }

    pub(crate) fn offering(self, title: Sentence, edits: Vec<Edit>) -> Self {
        Self { remedy: Some(Remedy { title, edits, is_plain: false }), ..self }
    }

    pub(crate) fn is_fatal(&self) -> bool {
        matches!(self.kind, FaultKind::Marketplace | FaultKind::Plugin | FaultKind::Source | FaultKind::Remote)
    }

    /// What it means for each skill that it keeps out.
    pub(crate) fn reason(&self) -> Reason {
        let (cause, outcome) = match self.kind {
            FaultKind::Omission => (Cause::LeftOut, Outcome::NotFound),
            FaultKind::Remote => (Cause::NotInstalled, Outcome::Hidden),
            _ => (Cause::Manifest, Outcome::Dropped),
        };
        Reason::new(cause, outcome, self.message.clone(), None).caused_at(self.spot.clone())
    }
}
