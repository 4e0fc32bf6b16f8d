//! What is about to leave the page: the user's choice, the worker's plan for it, and the zip.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::{self, Fact};
use skillpeek_exchange::archive;
use skillpeek_exchange::share::{self, Choice, Plan, Surroundings};
use skillpeek_source::Folder;
use skillpeek_source::format::{in_words, thousands};

use crate::browser;
use crate::document::{Topic, Workspace};
use crate::engine::{Answer, Engine, Question, ask};
use crate::intake::sentence;

/// How many paths a sentence names before it only counts them.
const NAMED: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct WhatGoes(Choice);

#[derive(Serialize, Deserialize)]
pub struct Planned {
    choice: Choice,
    pub plan: Plan,
}

impl Question for WhatGoes {
    type Answer = Planned;

    fn answer(self, analysis: &Analysis) -> Planned {
        Planned { plan: share::plan(analysis, &Surroundings::default(), &self.0), choice: self.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Outgoing {
    workspace: Workspace,
    pub choice: RwSignal<Choice>,
    /// The last plan, which may be for an earlier choice.
    pub planned: Answer<Planned>,
    /// The keys that the user has agreed to send.
    pub allowed_keys: RwSignal<Vec<Fact>>,
    /// The plan for the folder and the choice as they now are.
    pub current: Signal<Option<Arc<Planned>>>,
    /// From the click until the plan for it is in.
    pub wants_zip: RwSignal<bool>,
}

impl Outgoing {
    /// Asks the worker for a plan while one `is_needed`, or a zip is wanted.
    pub fn new(choice: RwSignal<Choice>, is_needed: Signal<bool>) -> Self {
        let (engine, wants_zip) = (Engine::get(), RwSignal::new(false));
        let planned = ask(move || (is_needed.get() || wants_zip.get()).then(|| WhatGoes(choice.get())));
        let current = Signal::derive(move || {
            planned.get().filter(|planned| engine.is_complete() && planned.choice == *choice.read())
        });
        let allowed_keys = RwSignal::default();
        let outgoing = Self { workspace: engine.workspace, choice, planned, allowed_keys, current, wants_zip };
        Effect::new(move || {
            if wants_zip.get() && (current.read().is_some() || engine.halted.get()) {
                wants_zip.set(false);
                untrack(|| outgoing.zip());
            }
        });
        outgoing
    }

    /// The user's own copy, which has every file that they edited.
    pub fn for_download(workspace: Workspace) -> Self {
        let start = move || Choice { edited: workspace.document().edited(), ..starting_choice(workspace) };
        let choice = RwSignal::new(start());
        Effect::watch(move || workspace.folder.track(), move |_, _, _| choice.set(start()), false);
        Self::new(choice, true.into())
    }

    pub fn allows(self, keys: &[Fact]) -> bool {
        self.allowed_keys.with(|allowed| keys.iter().all(|key| allowed.contains(key)))
    }

    /// Saves the zip as soon as the plan is in.
    pub fn download(self) {
        self.wants_zip.set(true);
    }

    fn zip(self) {
        let (workspace, allowed) = (self.workspace, self.allowed_keys.get());
        let (folder, unread) = (workspace.folder.get(), workspace.origin.read().unread.clone());
        let mut remark = None;
        let planned = self.current.get();
        // Whatever stopped the worker would stop the page too, so the folder is not analysed here.
        let plan = planned.as_ref().map(|planned| planned.plan.clone()).unwrap_or_else(|| {
            remark =
                Some("Without the analysis, the zip holds only each `SKILL.md` and what you edited or ticked.".into());
            share::bare_plan(&folder, &self.choice.read())
        });
        let working = workspace.activity.working();
        spawn_local(async move {
            let (mut sent, mut read_now, mut missing) = (plan.apply(&folder), Folder::default(), Vec::new());
            for (path, file) in sent.files.extract_if(.., |_, file| file.bytes().is_none()).collect::<Vec<_>>() {
                match unread.complete(&file).await {
                    Some(file) => _ = read_now.files.insert(path, file),
                    None => missing.push(path),
                }
            }
            if !missing.is_empty() {
                remark =
                    Some(format!("The zip leaves out what is not to be had here: {}.", some_of(missing.into_iter())));
            }
            let mut keys = [plan.keys, audit::keys(&read_now)].concat();
            keys.retain(|key| !allowed.contains(key));
            sent.files.append(&mut read_now.files);
            let save = move || match archive::write(&sent) {
                Ok(zip) => {
                    browser::download(&format!("{}.zip", archive::top_folder(&sent)), &zip);
                    remark.iter().for_each(|remark| workspace.notices.warn(remark));
                }
                Err(error) => workspace.notices.warn(sentence(error)),
            };
            match keys.is_empty() {
                true => save(),
                false => workspace.notices.offer(Topic::Action, keys_found(&keys), "Download anyway", save),
            }
            drop(working);
        });
    }
}

/// Before the user has said anything. An exercise is our own, and its checks may read any of its files.
pub fn starting_choice(workspace: Workspace) -> Choice {
    let everything = workspace.state.read_untracked().exercise.as_ref().map(|_| String::new());
    Choice { added: everything.into_iter().collect(), ..Choice::default() }
}

/// The download without its menu, for when the work could not be saved.
pub fn rescue(workspace: Workspace) {
    let owner = workspace.owner.read_value().child();
    let outgoing = owner.with(|| Outgoing::for_download(workspace));
    outgoing.download();
    owner.clone().with(|| {
        Effect::new(move || {
            if !outgoing.wants_zip.get() {
                let owner = owner.clone();
                queue_microtask(move || owner.cleanup());
            }
        })
    });
}

fn keys_found(keys: &[Fact]) -> String {
    let places = keys.iter().map(|key| format!("{}:{}", key.path, key.line));
    format!("Something shaped like a key is in {}.", some_of(places))
}

pub fn some_of(paths: impl ExactSizeIterator<Item = String>) -> String {
    let more = (paths.len() > NAMED).then(|| format!("{} more", thousands(paths.len() - NAMED)));
    in_words(paths.take(NAMED).map(|path| format!("`{path}`")).chain(more))
}
