//! What is open, how it is being looked at, and what was open before.

use std::sync::Arc;

use futures_util::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde::de::DeserializeOwned;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::history::History;
use skillpeek_harness::Settings;
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder};

use super::activity::Activity;
use super::model::{Document, Opening, Origin};
use super::notices::{Notices, Topic};
use super::tabs::{LibraryTab, SkillTab, Tab, View};

/// How many earlier documents stay in memory. Drafts and links outlast this, and so does work that could not be saved.
const REMEMBERED: usize = 8;

#[derive(Clone, Copy)]
pub struct Workspace {
    pub folder: RwSignal<Folder>,
    pub history: RwSignal<History>,
    pub state: RwSignal<ViewState>,
    pub origin: RwSignal<Origin, LocalStorage>,
    /// Goes up with each document that is opened, and is 0 before the first.
    pub document_number: RwSignal<u32>,
    /// Characters of the open file that the editor should select once it can.
    pub span_to_select: RwSignal<Option<Span>>,
    /// Fires when the user asks to see a file.
    pub file_requested: Trigger,
    /// Fires when the folder as it was opened changes: unread files get their bytes, or a live folder moves on.
    pub filled_in: Trigger,
    pub activity: Activity,
    pub notices: Notices,
    /// It lasts as long as the page.
    pub owner: StoredValue<Owner>,
    closed: StoredValue<Vec<Document>, LocalStorage>,
    loading: StoredValue<Option<AbortHandle>>,
}

impl Workspace {
    pub fn new() -> Self {
        let Document { folder, history, state, origin } = Document::new(Folder::default(), ViewState::default());
        Self {
            folder: RwSignal::new(folder),
            history: RwSignal::new(history),
            state: RwSignal::new(state),
            origin: RwSignal::new_local(origin),
            document_number: RwSignal::new(0),
            span_to_select: RwSignal::new(None),
            file_requested: Trigger::new(),
            filled_in: Trigger::new(),
            activity: Activity::new(),
            notices: Notices::new(),
            owner: StoredValue::new(Owner::current().unwrap_or_default()),
            closed: StoredValue::new_local(Vec::new()),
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
        let tab = if view == View::Library { LibraryTab::Overview.id() } else { "" };
        self.state.update(|state| (state.view, state.tab) = (view.id().to_owned(), tab.to_owned()));
    }

    pub fn open_library(self, tab: LibraryTab) {
        tab.show_in(&mut self.state.write());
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
        let (folder, history) = (self.folder.get_untracked(), self.history.get_untracked());
        Document { folder, history, state: self.state.get_untracked(), origin: self.origin.get_untracked() }
    }

    /// This tab's own copy of a document, which is never older than the draft that it saved.
    pub fn find(self, wanted: impl Fn(&Origin, &ViewState) -> bool) -> Option<Document> {
        self.find_all(&wanted).into_iter().next()
    }

    /// The open one first, and then those that were open, the latest first.
    pub(super) fn find_all(self, wanted: &dyn Fn(&Origin, &ViewState) -> bool) -> Vec<Document> {
        let is_open = wanted(&self.origin.read_untracked(), &self.state.read_untracked());
        let closed = self.closed.read_value();
        let closed = closed.iter().rev().filter(|it| wanted(&it.origin, &it.state)).cloned();
        is_open.then(|| self.document()).into_iter().chain(closed).collect()
    }

    /// Opens a document beside the drafts: nothing is ever overwritten.
    pub fn open(self, Document { folder, history, state, mut origin }: Document) {
        // A question that loading did not raise was about the document that is closing.
        if !self.is_loading() {
            self.notices.clear(Topic::Question);
        }
        self.stop_loading();
        self.closed.update_value(|closed| {
            closed.extend((self.document_number.get_untracked() > 0).then(|| self.document()));
            closed.retain(|it| !it.origin.draft.is(&origin.draft));
            let older = &closed[..closed.len().saturating_sub(REMEMBERED)];
            if let Some(at) = older.iter().position(|it| it.origin.draft.is_saved() || !it.origin.kept) {
                closed.remove(at);
            }
        });
        origin.trace();
        self.folder.set(folder);
        self.history.set(history);
        self.state.set(state);
        self.origin.set(origin);
        self.span_to_select.set(None);
        *self.document_number.write() += 1;
    }

    /// Lets go of a draft that has been deleted, unless it is open.
    pub fn forget(self, key: &str) {
        self.closed.write_value().retain(|it| it.origin.draft.key() != key || !it.origin.draft.is_saved());
    }

    /// Opens a document that takes time to get. It can be cancelled, and is by anything opened after it.
    pub fn load(self, label: Sentence, document: impl Future<Output = Result<Document, Sentence>> + 'static) {
        self.load_or(label, Box::pin(document), move |trouble| {
            trouble.into_iter().for_each(|it| self.notices.warn(it))
        });
    }

    /// As [`Self::load`]. If it fails, `otherwise` gets the trouble, and if the user cancels it, `None`.
    pub fn load_or(
        self,
        label: Sentence,
        document: Opening,
        otherwise: impl Fn(Option<Sentence>) + Send + Sync + 'static,
    ) {
        self.load_boxed(label, document, Arc::new(otherwise));
    }

    fn load_boxed(self, label: Sentence, document: Opening, otherwise: Arc<dyn Fn(Option<Sentence>) + Send + Sync>) {
        self.stop_loading();
        [Topic::Action, Topic::Question, Topic::Opening].into_iter().for_each(|topic| self.notices.clear(topic));
        let (document, handle) = abortable(document);
        self.loading.set_value(Some(handle));
        let give_up = move |trouble| {
            self.stop_loading();
            otherwise(trouble);
        };
        let cancel = give_up.clone();
        self.activity.begin(label, move || cancel(None));
        let working = self.activity.working();
        spawn_local(async move {
            match document.await {
                Ok(Ok(document)) => self.open(document),
                Ok(Err(trouble)) => give_up(Some(trouble)),
                Err(_cancelled) => {}
            }
            drop(working);
        });
    }

    pub fn is_loading(self) -> bool {
        self.loading.read_value().is_some()
    }

    pub fn stop_loading(self) {
        if let Some(handle) = self.loading.write_value().take() {
            handle.abort();
            self.activity.end();
        }
    }
}
