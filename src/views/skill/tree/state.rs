//! The tree with its costs, as the worker measures it, and what the user has ticked and picked in it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{SectionMove, Tree};
use skillpeek_harness::Harness;
use skillpeek_views::disclosure::Disclosure;
use skillpeek_views::levels::{self, Levels};
use skillpeek_views::picture::tree::Target;

use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection, ask, ask_of_opened};

#[derive(Serialize, Deserialize)]
pub struct MeasureTree(Focus, Harness);

impl Question for MeasureTree {
    type Answer = Option<Disclosure>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        Some(Disclosure::of(analysis, self.1, self.0.skill(analysis)?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct LevelsAsOpened(String, Harness);

impl Question for LevelsAsOpened {
    type Answer = Option<Levels>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        analysis.skill(&self.0).map(|skill| levels::levels(analysis, self.1, skill, &analysis.tree(skill)))
    }
}

#[derive(Clone, Copy)]
pub struct TreeState {
    answer: Answer<Option<Disclosure>>,
    /// The levels as they were when the folder was opened.
    pub baseline: Answer<Option<Levels>>,
    /// The files that a task would open.
    pub ticked: RwSignal<BTreeSet<String>>,
    /// The section or the file that is to be moved.
    pub picked: RwSignal<Option<Target>>,
    /// What the author has written for a move, by the document's number, the main file and the section's title.
    pub typed: RwSignal<BTreeMap<(u32, String, String), SectionMove>>,
}

impl TreeState {
    pub fn ask() -> Self {
        let (workspace, selection) = (Workspace::get(), Selection::get());
        let answer = ask(move || Some(MeasureTree(selection.focus.get(), selection.harness.get())));
        let edited = Memo::new(move |_| workspace.origin.read().kept);
        let baseline =
            ask_of_opened(move || edited.get().then(|| LevelsAsOpened(selection.main_file(), selection.harness.get())));
        Self { answer, baseline, ticked: RwSignal::default(), picked: RwSignal::new(None), typed: RwSignal::default() }
    }

    pub fn read<T>(self, part: impl FnOnce(&Disclosure) -> T) -> Option<T> {
        (**self.answer.read().as_ref()?).as_ref().map(part)
    }

    pub fn text(self, part: impl Fn(&Disclosure) -> Option<String> + Send + Sync + 'static) -> Memo<Option<String>> {
        Memo::new(move |_| self.read(&part).flatten())
    }

    pub fn references(self) -> Signal<Option<Arc<Tree>>> {
        Signal::derive(move || self.read(|it| it.tree.clone()))
    }
}
