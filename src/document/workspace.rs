//! What is open: the folder, how it is being looked at, and the ways to change both.

use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde::de::DeserializeOwned;
use skillpeek_exchange::ViewState;
use skillpeek_harness::Settings;
use skillpeek_source::change::Change;
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::activity::Activity;
use super::model::{Document, Opening, Origin};
use super::notices::{Notices, Topic};
use super::tabs::{SkillTab, Tab, View};

#[derive(Clone, Copy)]
pub struct Workspace {
    pub folder: RwSignal<Folder>,
    pub state: RwSignal<ViewState>,
    pub origin: RwSignal<Origin, LocalStorage>,
    /// Goes up with each document that is opened, and is 0 before the first.
    pub document_number: RwSignal<u32>,
    /// Characters of the open file that the editor should select once it can.
    pub span_to_select: RwSignal<Option<Span>>,
    /// Fires when the user asks to see a file.
    pub file_requested: Trigger,
    pub activity: Activity,
    pub notices: Notices,
    /// It lasts as long as the page.
    pub owner: StoredValue<Owner>,
    loading: StoredValue<Option<AbortHandle>>,
}

impl Workspace {
    pub fn new() -> Self {
        let Document { folder, state, origin } = Document::new(Folder::default(), ViewState::default());
        Self {
            folder: RwSignal::new(folder),
            state: RwSignal::new(state),
            origin: RwSignal::new_local(origin),
            document_number: RwSignal::new(0),
            span_to_select: RwSignal::new(None),
            file_requested: Trigger::new(),
            activity: Activity::new(),
            notices: Notices::new(),
            owner: StoredValue::new(Owner::current().unwrap_or_default()),
            loading: StoredValue::new(None),
        }
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// One part of the state, which notifies only when that part changes.
    pub fn select<T: PartialEq + Send + Sync + 'static>(self, part: fn(&ViewState) -> T) -> Memo<T> {
        Memo::new(move |_| self.state.with(part))
    }

    pub fn set_view(self, view: View) {
        self.state.update(|state| (state.view, state.tab) = (view.id().to_owned(), String::new()));
    }

    pub fn set_tab(self, tab: impl Tab) {
        tab.id().clone_into(&mut self.state.write().tab);
    }

    pub fn select_skill(self, path: String) {
        self.state.update(|state| (state.skill, state.file) = (Some(path), None));
    }

    pub fn adjust(self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.state.write().settings);
    }

    /// A view's own state, which links and drafts carry under `key`.
    pub fn extra<T: DeserializeOwned + Default>(self, key: &str) -> T {
        self.state.with(|state| serde_json::from_str(state.extras.get(key)?).ok()).unwrap_or_default()
    }

    pub fn set_extra<T: Serialize + Default + PartialEq>(self, key: &str, value: &T) {
        let extras = &mut self.state.write().extras;
        match serde_json::to_string(value) {
            Ok(json) if *value != T::default() => extras.insert(key.to_owned(), json),
            _ => extras.remove(key),
        };
    }

    /// Opens a file in the editor, with `span` selected.
    pub fn show(self, path: &str, span: Option<Span>) {
        self.state.update(|state| {
            if View::of(state) != View::Skill || SkillTab::from_id(&state.tab).hides_editor() {
                (state.view, state.tab) = Default::default();
            }
            state.file = Some(path.to_owned());
        });
        self.span_to_select.set(span);
        self.file_requested.notify();
    }

    pub fn file(self, path: &str) -> Option<File> {
        self.folder.read().files.get(path).cloned()
    }

    pub fn document(self) -> Document {
        let (folder, state) = (self.folder.get_untracked(), self.state.get_untracked());
        Document { folder, state, origin: self.origin.get_untracked() }
    }

    /// Opens a document beside the drafts: nothing is ever overwritten.
    pub fn open(self, Document { folder, state, origin }: Document) {
        self.stop_loading();
        self.folder.set(folder);
        self.state.set(state);
        self.origin.set(origin);
        self.span_to_select.set(None);
        *self.document_number.write() += 1;
    }

    /// Opens a document that takes time to get. It can be cancelled, and is by anything opened after it.
    pub fn load(self, label: Sentence, document: impl Future<Output = Result<Document, Sentence>> + 'static) {
        self.load_boxed(label, Box::pin(document));
    }

    fn load_boxed(self, label: Sentence, document: Opening) {
        self.stop_loading();
        [Topic::Action, Topic::Question].into_iter().for_each(|topic| self.notices.clear(topic));
        let (document, handle) = abortable(document);
        self.loading.set_value(Some(handle));
        self.activity.begin(label, move || self.stop_loading());
        let working = self.activity.working();
        spawn_local(async move {
            match document.await {
                Ok(Ok(document)) => self.open(document),
                Ok(Err(trouble)) => {
                    self.stop_loading();
                    self.notices.warn(trouble);
                }
                Err(_cancelled) => {}
            }
            drop(working);
        });
    }

    pub fn is_loading(self) -> bool {
        self.loading.read_value().is_some()
    }

    fn stop_loading(self) {
        if let Some(handle) = self.loading.write_value().take() {
            handle.abort();
            self.activity.end();
        }
    }

    /// From now on the document is saved as a draft.
    pub fn keep(self) {
        if !self.origin.read_untracked().kept {
            self.origin.write().kept = true;
        }
    }

    /// Changes the folder, as typing does.
    pub fn edit(self, change: impl FnOnce(&mut Folder)) {
        change(&mut self.folder.write());
        self.origin.update(|origin| (origin.source, origin.fragment, origin.kept) = (None, None, true));
    }

    /// Makes all of `changes` or none, says so with `done`, and offers to undo them.
    pub fn apply(self, done: Sentence, changes: &[Change]) -> bool {
        let before = self.folder.get_untracked();
        let mut after = before.clone();
        if let Err(error) = after.apply(changes) {
            self.notices.warn(t!("Nothing was changed: {error}.", error = error.to_string()));
            return false;
        }
        self.follow_renames(changes);
        self.edit(|folder| *folder = after.clone());
        let document_number = self.document_number.get_untracked();
        let back = |change: &Change| match change {
            Change::Rename { from, to } => Some(Change::Rename { from: to.clone(), to: from.clone() }),
            _ => None,
        };
        let renames_back: Vec<Change> = changes.iter().rev().filter_map(back).collect();
        self.notices.offer(Topic::Action, done, t!("Undo"), move || {
            let undo = after.changes_to(&before);
            let later = after.changes_to(&self.folder.read_untracked());
            let touched = |change: &Change| undo.iter().any(|undone| undone.path() == change.path());
            if self.document_number.get_untracked() != document_number || later.iter().any(touched) {
                self.notices.warn(t!("Those files have been edited since. Undo in the editor instead."));
            } else {
                self.follow_renames(&renames_back);
                self.edit(|folder| folder.mirror(undo));
            }
        });
        true
    }

    fn follow_renames(self, changes: &[Change]) {
        for change in changes {
            if let Change::Rename { from, to } = change {
                self.state.write().move_paths(&|path| Some(if path == from { to } else { path }.to_owned()));
            }
        }
    }
}
