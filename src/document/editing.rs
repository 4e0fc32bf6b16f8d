//! The ways to change the open folder. Each is a step of its one history.

use std::collections::BTreeMap;

use leptos::prelude::*;
use skillpeek_checks::routing::TESTS_FILE;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::history::{Direction, History, Place, Trial, Typed};
use skillpeek_exchange::work::Work;
use skillpeek_source::change::{Change, ChangeError};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::model::Document;
use super::notices::Topic;
use super::tabs::{LibraryTab, SkillTab, Tab, View};
use super::workspace::Workspace;

impl Workspace {
    /// False if the edits do not fit the file.
    pub fn type_in(self, typed: Typed) -> bool {
        let fits = self.history.write().type_in(&mut self.folder.write(), typed).is_ok();
        self.leave_source();
        fits
    }

    /// Makes all of `changes` or none, and says so with `done`.
    pub fn apply(self, done: Sentence, changes: &[Change]) -> bool {
        self.apply_trial(done, changes, None)
    }

    /// As [`Self::apply`], and leaves only `trial` of Budget's choices.
    pub fn apply_trial(self, done: Sentence, changes: &[Change], trial: Option<Trial>) -> bool {
        self.step(done, &|history, folder, state, label| history.apply(folder, state, label, changes, trial.clone()))
    }

    pub fn revert_all(self) {
        self.step(t!("Reverted every change."), &|history, folder, state, label| {
            history.revert(folder, state, label, &self.origin.read_untracked().opened);
            Ok(())
        });
    }

    /// Undoes or redoes a step, and shows where.
    pub fn travel(self, direction: Direction) {
        let Some(label) = self.history.read_untracked().label(direction).map(Sentence::verbatim) else { return };
        let place = self.history.write().travel(direction, &mut self.folder.write(), &mut self.state.write());
        self.leave_source();
        self.notices.clear(Topic::Action);
        let (view, tab) = self.state.with_untracked(|state| (View::of(state), state.tab.clone()));
        // The overview shows the whole folder, Tree a whole skill and Triggers the requests, so those steps are in sight.
        let is_in_sight = |place: &Place| match place {
            Place::Budget => false,
            Place::File(path, _) if tab == LibraryTab::Triggers.id() => path.ends_with(TESTS_FILE),
            _ if view == View::Skill => tab == SkillTab::Tree.id(),
            _ => view == View::Library && tab == LibraryTab::Overview.id(),
        };
        match place.filter(|place| !is_in_sight(place)) {
            _ if view == View::Changes => {}
            Some(Place::File(path, span)) => self.show(&path, span),
            Some(Place::Budget) => self.open_library(LibraryTab::Budget),
            // There is nothing to look at, so it is said.
            Some(Place::Folder) | None => self.notices.tell(match direction {
                Direction::Undo => t!("Undone: {label}", label),
                Direction::Redo => t!("Redone: {label}", label),
            }),
        }
    }

    /// Gives unread files their bytes, by [`File::identity`]. It is no step and no change: it is as if they had been there from
    /// the start, wherever they have been moved since. A file that has been replaced is another file, and stays.
    pub fn fill_in(self, arrived: &BTreeMap<usize, File>) {
        let fill = |file: &mut File| arrived.get(&file.identity()).into_iter().for_each(|read| *file = read.clone());
        self.origin.write().opened.files.values_mut().for_each(fill);
        self.history.write().fill_in(arrived);
        self.folder.write().files.values_mut().for_each(fill);
        self.filled_in.notify();
    }

    /// Lets `change` alter the folder together with its past, as following a disk does. Gives its word on whether it did.
    pub fn rework(self, change: &mut dyn FnMut(&mut Work, &mut ViewState) -> bool) -> bool {
        let Document { folder, history, mut state, origin } = self.document();
        let mut work = Work { folder, opened: origin.opened, history };
        if !change(&mut work, &mut state) {
            return false;
        }
        self.origin.write().opened = work.opened;
        self.history.set(work.history);
        self.folder.set(work.folder);
        self.state.maybe_update(|shown| std::mem::replace(shown, state) != *shown);
        self.leave_source();
        self.filled_in.notify();
        true
    }

    /// From now on the document counts as the user's work.
    pub fn keep(self) {
        if !self.origin.read_untracked().kept {
            self.origin.write().kept = true;
        }
    }

    /// As [`Self::keep`], and no link that it had stands for it any longer.
    pub fn leave_source(self) {
        self.origin.maybe_update(|origin| {
            let had_link =
                origin.source.take().is_some() | origin.fragment.take().is_some() | origin.shared.take().is_some();
            !std::mem::replace(&mut origin.kept, true) || had_link
        });
    }

    fn step(self, done: Sentence, take: &TakeStep) -> bool {
        let taken =
            take(&mut self.history.write(), &mut self.folder.write(), &mut self.state.write(), &done.to_string());
        match &taken {
            Ok(()) => {
                self.leave_source();
                self.notices.tell(done);
            }
            Err(error) => self.notices.warn(t!("Nothing was changed: {error}.", error = error.to_string())),
        }
        taken.is_ok()
    }
}

type TakeStep<'a> = dyn Fn(&mut History, &mut Folder, &mut ViewState, &str) -> Result<(), ChangeError> + 'a;
