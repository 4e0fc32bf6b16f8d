//! What the user has typed for each skill, which links and drafts carry.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::routing::{MOST_REQUESTS, Request};
use skillpeek_harness::Harness;

use crate::document::Workspace;
use crate::engine::Selection;

const WHOLE_DESCRIPTIONS: &str = "routing-whole";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TypedRequests {
    pub requests: Vec<Request>,
    /// A model's answer to the blind prompt.
    pub reply: String,
}

#[derive(Clone, Copy)]
pub struct Tester {
    pub workspace: Workspace,
    /// The skill under test.
    pub path: Memo<String>,
    /// `None` for whole descriptions.
    pub harness: Memo<Option<Harness>>,
    pub typed: Memo<TypedRequests>,
}

fn key(path: &str) -> String {
    format!("routing:{path}")
}

impl Tester {
    pub fn new() -> Self {
        let (workspace, selection) = (Workspace::get(), Selection::get());
        let path = Memo::new(move |_| selection.main_file());
        let harness =
            Memo::new(move |_| (!workspace.extra::<bool>(WHOLE_DESCRIPTIONS)).then(|| selection.harness.get()));
        let typed = Memo::new(move |_| {
            let mut typed: TypedRequests = workspace.extra(&key(&path.read()));
            typed.requests.truncate(MOST_REQUESTS);
            typed
        });
        Self { workspace, path, harness, typed }
    }

    pub fn change(self, change: impl FnOnce(&mut TypedRequests)) {
        let mut typed = self.typed.get_untracked();
        change(&mut typed);
        self.workspace.set_extra(&key(&self.path.get_untracked()), &typed);
        self.workspace.keep();
    }

    pub fn rank_in(self, harness: Option<Harness>) {
        self.workspace.set_extra(WHOLE_DESCRIPTIONS, &harness.is_none());
        self.workspace.state.update(|state| state.harness = harness.unwrap_or(state.harness));
    }
}
