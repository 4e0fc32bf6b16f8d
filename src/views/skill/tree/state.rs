//! The tree with its costs, as the worker measures it, and the files that the user has ticked.

use std::collections::BTreeSet;
use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{self, Section, TaskCost, Tree};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Harness, Skill};
use skillpeek_views::levels::{self, Levels};

use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection, ask, ask_of_opened};

#[derive(Serialize, Deserialize)]
pub struct MeasureTree(Focus, Harness, BTreeSet<String>);

#[derive(Serialize, Deserialize)]
pub struct MeasuredTree {
    pub skill: Skill,
    pub tree: Arc<Tree>,
    /// One for each of the tree's files.
    pub tokens: Vec<Tokens>,
    pub sections: Vec<Section>,
    pub levels: Levels,
    pub task: TaskCost,
    pub basis: Basis,
}

impl Question for MeasureTree {
    type Answer = Option<MeasuredTree>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let Self(focus, harness, ticked) = self;
        let skill = focus.skill(analysis)?;
        let (tree, meter) = (analysis.tree(skill), analysis.meter(harness));
        Some(MeasuredTree {
            skill: skill.clone(),
            tokens: tree.files.iter().map(|node| meter.file(analysis.folder.files.get(&node.path)?)).collect(),
            sections: tree::sections(analysis, skill, meter),
            levels: levels::levels(analysis, harness, skill, &tree),
            task: tree::task_cost(analysis, &tree, |path| ticked.contains(path), meter),
            basis: meter.basis,
            tree,
        })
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
    answer: Answer<Option<MeasuredTree>>,
    /// The levels as they were when the folder was opened.
    pub baseline: Answer<Option<Levels>>,
    /// The files that a task would open.
    pub ticked: RwSignal<BTreeSet<String>>,
}

impl TreeState {
    pub fn ask() -> Self {
        let (workspace, selection) = (Workspace::get(), Selection::get());
        let ticked = RwSignal::new(BTreeSet::new());
        let answer = ask(move || Some(MeasureTree(selection.focus.get(), selection.harness.get(), ticked.get())));
        let edited = Memo::new(move |_| workspace.origin.read().kept);
        let baseline =
            ask_of_opened(move || edited.get().then(|| LevelsAsOpened(selection.main_file(), selection.harness.get())));
        Self { answer, baseline, ticked }
    }

    pub fn read<T>(self, part: impl FnOnce(&MeasuredTree) -> T) -> Option<T> {
        (**self.answer.read().as_ref()?).as_ref().map(part)
    }

    pub fn text(self, part: impl Fn(&MeasuredTree) -> Option<String> + Send + Sync + 'static) -> Memo<Option<String>> {
        Memo::new(move |_| self.read(&part).flatten())
    }

    pub fn references(self) -> Signal<Option<Arc<Tree>>> {
        Signal::derive(move || self.read(|it| it.tree.clone()))
    }
}
