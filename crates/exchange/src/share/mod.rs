//! What leaves with a link or a zip. Only what a harness reads goes, and the user has the last word on each file.

mod absent;
mod places;
mod plugins;
mod private;
mod reason;
mod skills;

pub use reason::Reason;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Fact};
use skillpeek_harness::absent::Absent;
use skillpeek_source::paths::inside;
use skillpeek_source::{File, Folder};

use crate::intake::is_main_file;

/// What the user has said. The default is to have said nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// Send this skill's folder alone, as a folder of its own.
    pub only: Option<String>,
    /// Files that go or stay whatever else holds.
    pub ticks: BTreeMap<String, bool>,
    /// Files and folders that go as a skill's do: without what is private inside them.
    pub added: BTreeSet<String>,
    /// Files that go even if they are private, because this is the user's own copy and their work is in them.
    pub edited: BTreeSet<String>,
}

/// What only a disk can tell about the folder. The default is to know nothing.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// Where the folder lies below the top of `ignore_files`.
    pub path: String,
    /// Each `.gitignore` above the folder, and `.git/info/exclude`.
    pub ignore_files: Folder,
    /// The folder lies in a skills directory.
    pub is_installed: bool,
    /// For each path that has a symbolic link in it, the path that it leads to.
    pub links: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Every file, in order of path.
    pub items: Vec<Item>,
    /// What is shaped like a key in the files that go. It needs the user's say.
    pub keys: Vec<Fact>,
    only: Option<String>,
    /// The text of [`Absent::FILE`], where the results need one.
    note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub path: String,
    /// Why it goes or stays unless it is ticked otherwise.
    pub reason: Reason,
    pub goes: bool,
}

/// The reason for each file that has one so far. The others are [`Reason::Unread`] by any harness.
type Reasons<'a> = HashMap<&'a str, Reason>;

/// Decides for every file whether it goes, stays, or stays but for what the results need to know of it.
pub fn plan(analysis: &Analysis, surroundings: &Surroundings, choice: &Choice) -> Plan {
    let folder = analysis.folder;
    let reasons = places::reasons(analysis, surroundings, &choice.added);
    let mut plan = Plan::of(folder, choice, |path| reasons.get(path).copied().unwrap_or(Reason::Unread));
    let going = plan.files(folder);
    // In a skill's own folder the note would be one more of its files.
    if plan.only.is_none() && !places::is_one_skill(analysis, &reasons) {
        let absent = absent::note(analysis, &going, &mut plan.items);
        if absent != Absent::default() {
            let at = plan.items.partition_point(|item| item.path.as_str() < Absent::FILE);
            plan.items.insert(at, choice.item(Absent::FILE, Reason::Note));
            plan.note = plan.items[at].goes.then(|| absent.to_text());
        }
    }
    plan
}

/// For when the folder cannot be analysed: the skills' main files, and what the user edited or ticked.
pub fn bare_plan(folder: &Folder, choice: &Choice) -> Plan {
    Plan::of(folder, choice, |path| if is_main_file(path) { Reason::Skill } else { Reason::Unread })
}

impl Choice {
    fn item(&self, path: &str, reason: Reason) -> Item {
        let reason = if !reason.goes() && self.edited.contains(path) { Reason::Edited } else { reason };
        Item { path: path.to_owned(), reason, goes: self.ticks.get(path).copied().unwrap_or(reason.goes()) }
    }
}

impl Plan {
    fn of(folder: &Folder, choice: &Choice, reason: impl Fn(&str) -> Reason) -> Self {
        // A note that came with the folder is made anew.
        let files = folder.under(choice.only.as_deref().unwrap_or_default()).filter(|(path, _)| *path != Absent::FILE);
        let items = files.map(|(path, _)| choice.item(path, reason(path))).collect();
        let plan = Self { items, only: choice.only.clone(), ..Self::default() };
        Self { keys: audit::keys(&plan.files(folder)), ..plan }
    }

    /// What is sent of the folder that the plan was made for.
    pub fn apply(&self, folder: &Folder) -> Folder {
        let mut sent = self.files(folder);
        sent.files.extend(self.note.as_deref().map(|note| (Absent::FILE.to_owned(), File::new(note))));
        self.only.as_ref().map(|dir| sent.subfolder(dir)).unwrap_or(sent)
    }

    /// The path that a file has for the recipient. `None` if it does not go.
    pub fn sent_as<'p>(&self, path: &'p str) -> Option<&'p str> {
        let at = self.items.binary_search_by(|item| item.path.as_str().cmp(path)).ok()?;
        inside(self.only.as_deref().unwrap_or_default(), path).filter(|_| self.items[at].goes)
    }

    pub fn staying(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.goes)
    }

    fn files(&self, folder: &Folder) -> Folder {
        let going = self.items.iter().filter(|item| item.goes);
        let files = going.filter_map(|item| Some((item.path.clone(), folder.files.get(&item.path)?.clone())));
        Folder { name: folder.name.clone(), files: files.collect() }
    }
}
