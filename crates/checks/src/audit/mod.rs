//! Before you install: all that a plugin or a skill can run, by when it happens. There is no score, and an empty list is
//! no claim that it is safe.
//!
//! `unit` says what gets installed and what that declares, `reach` follows it into files, `deeds` reads their lines, and
//! `inventory` puts it all in order.

mod deeds;
mod excerpt;
mod fact;
mod hidden;
mod hosts;
mod inventory;
mod invisible;
mod key_shapes;
mod mask;
mod on_load;
mod reach;
mod section;
mod shorten;
mod unit;

pub use deeds::Deed;
pub use fact::{Fact, FactKind};
pub use mask::{masked_quote, masked_span};
pub use section::{Group, Section};

use serde::{Deserialize, Serialize};
use skillpeek_harness::actions::{self, Moment};
use skillpeek_harness::{Installation, Skill};
use skillpeek_source::dependencies::may_be_built;
use skillpeek_source::paths::parent;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use self::deeds::Language;
use self::excerpt::shown;
use self::unit::Unit;

const MOST_KEYS: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// What it covers, such as "the whole plugin `sea`".
    pub unit: Sentence,
    pub is_whole_folder: bool,
    /// It came as a link or a zip of ours, which leaves files out.
    pub is_shared_copy: bool,
    pub files_read: usize,
    /// Those that have facts, in the order of [`Section::ALL`].
    pub groups: Vec<Group>,
}

impl Audit {
    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.groups.iter().flat_map(|group| &group.facts)
    }

    /// For a reader: with repeats joined, and no more rows in a section than `most` gives for it.
    pub fn shortened(mut self, most: impl Fn(Section) -> usize) -> Self {
        shorten::shorten(&mut self.groups, &most);
        self
    }

    pub fn opening(&self) -> Sentence {
        let covers = t!(self.files_read => "This covers {unit}: {count} file was read." | "This covers {unit}: {count} files were read.", unit = self.unit);
        let is_unread = |group: &&Group| matches!(group.section, Section::Unread | Section::Ignored);
        let unread: usize = self.groups.iter().filter(is_unread).map(Group::total).sum();
        let unread = (unread > 0)
            .then(|| t!(unread => "{count} is named below as not read." | "{count} are named below as not read."));
        let stayed = self.is_shared_copy.then(|| t!("It is a shared copy, and other files stayed with its sender."));
        let caution = t!("These are facts to read, not a verdict on whether to trust it.");
        Sentence::paragraph([covers, unread.unwrap_or_default(), stayed.unwrap_or_default(), caution])
    }

    /// Names the sections that were [`shortened`](Self::shortened) to nothing. Empty if there are none.
    pub fn folded(&self) -> Sentence {
        let folded = self.groups.iter().filter(|group| group.facts.is_empty());
        let counted =
            |group: &Group| t!("“{heading}” ({total})", heading = group.section.title(), total = group.total());
        let headings = Sentence::list(folded.map(counted));
        if headings.is_empty() { headings } else { t!("`skillpeek audit --all` also lists {headings}.", headings) }
    }

    /// Names the moments that have no facts. Empty if there are none.
    pub fn closing(&self) -> Sentence {
        let has = |section| self.groups.iter().any(|group| group.section == section);
        let absent = Section::ALL.into_iter().take(Section::Chosen as usize + 1).filter(|section| !has(*section));
        let headings = Sentence::choice(absent.map(|section| t!("“{heading}”", heading = section.title())));
        match (headings.is_empty(), has(Section::Unread) || has(Section::Ignored) || self.is_shared_copy) {
            (true, _) => headings,
            (false, false) => t!("Nothing is listed under {headings}.", headings),
            (false, true) => {
                t!("The files that were read have nothing for {headings}. Others were not read.", headings)
            }
        }
    }
}

/// Covers what is installed with `skill`. With none, it covers the chosen plugins, or else the whole folder.
pub fn audit(installation: &Installation, skill: Option<&Skill>) -> Audit {
    let unit = Unit::of(installation, skill);
    let (groups, files_read) = inventory::of(installation.folder, &unit, &reach::of(installation, &unit));
    let is_shared_copy = *installation.left_behind != Default::default();
    Audit { unit: unit.title, is_whole_folder: unit.is_whole_folder, is_shared_copy, files_read, groups }
}

/// Does ahead of time the part of an audit that rests on one file alone, for a caller that has several threads.
pub fn prepare(path: &str, file: &File) {
    let language = Language::of(path, file, false);
    if language != Language::Data {
        _ = (deeds::in_file(file, language), hidden::in_file(path, file), key_shapes::in_file(file));
        _ = (reach::words(file, language.is_program()), hosts::places(file));
    }
}

/// Whether the folder holds a plugin, or declares anything to be run, even if it has no skill.
pub fn has_subject(installation: &Installation) -> bool {
    !installation.is_empty()
        || !actions::plugin_folders(installation).is_empty()
        || !Unit::of(installation, None).actions.all.is_empty()
}

/// How an audit comes by a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    /// It declares something to be run, or is run by that. Once it is read, more may be sought.
    Leads,
    /// The same, but the folder lacks it. It may be a folder, whose files are then sought.
    Absent,
    /// The model may come to read or run it.
    Reached,
    /// A plugin's script that nothing names.
    Unreached,
    /// Only its name is given.
    Named,
}

/// The files that an audit of the whole folder reads or names, as far as those that have their bytes show.
pub fn sought(installation: &Installation) -> Vec<(String, Interest)> {
    let unit = Unit::of(installation, None);
    let reach = reach::of(installation, &unit);
    let leads = |action: Option<usize>| action.is_some_and(|at| unit.actions.all[at].0.moment < Moment::Unasked);
    let reached =
        reach.files.iter().map(|it| (it.path, if leads(it.action) { Interest::Leads } else { Interest::Reached }));
    let rest = reach.rest.iter().map(|(path, file)| {
        (*path, if reach::is_worth_reading(path, file) { Interest::Unreached } else { Interest::Named })
    });
    let opened = unit.actions.opened.iter().chain(&unit.actions.instructions).map(|path| (*path, Interest::Leads));
    // Built code imports what lies beside it.
    let absent =
        reach.absent.iter().map(|(_, path)| (if may_be_built(path) { parent(path) } else { path }, Interest::Absent));
    reached.chain(rest).chain(opened).chain(absent).map(|(path, interest)| (path.to_owned(), interest)).collect()
}

/// Everything in the folder that is shaped like a key, masked.
pub fn keys(folder: &Folder) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (path, file) in &folder.files {
        let room = MOST_KEYS - facts.len();
        facts.extend(
            key_shapes::in_file(file)
                .iter()
                .take(room)
                .map(|key| key.placed(FactKind::Key, path, file, shown(&key.text))),
        );
    }
    facts
}
