//! Drafts: the user's work, saved in the browser as it changes.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_exchange::draft::Head;
use skillpeek_source::Folder;

use crate::document::{Document, Topic, Workspace};

/// A document's place in the store, shared by every copy of the document in this tab.
#[derive(Clone)]
pub struct DraftSlot(pub Rc<RefCell<Stored>>);

pub struct Stored {
    pub key: String,
    /// What this tab last read or wrote there.
    pub head: Option<Head>,
    pub folder: Folder,
}

impl DraftSlot {
    pub fn new() -> Self {
        Self(Rc::new(RefCell::new(Stored::blank())))
    }

    pub fn key(&self) -> String {
        self.0.borrow().key.clone()
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Stored {
    pub fn blank() -> Self {
        let key = format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e15) as u64);
        Self { key, head: None, folder: Folder::default() }
    }
}

#[derive(Default)]
struct Queue {
    waiting: Vec<Document>,
    saving: bool,
    failed: bool,
}

/// Saves every change to a kept document. Changes made during a save go into the next one.
pub fn autosave(workspace: Workspace) {
    let queue = StoredValue::new_local(Queue::default());
    let kept = Memo::new(move |_| workspace.origin.read().kept);
    Effect::new(move || {
        workspace.folder.track();
        workspace.state.track();
        if !kept.get() {
            return;
        }
        let (document, mut pending) = (workspace.document(), queue.write_value());
        pending.waiting.retain(|other| !other.origin.draft.is(&document.origin.draft));
        pending.waiting.push(document);
        if !std::mem::replace(&mut pending.saving, true) {
            spawn_local(drain(workspace, queue));
        }
    });
    let ask_first = move |event: &web_sys::Event| {
        if queue.with_value(|queue| queue.saving || queue.failed) {
            event.prevent_default();
        }
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, ask_first).forget();
}

async fn drain(workspace: Workspace, queue: StoredValue<Queue, LocalStorage>) {
    while let Some(document) = queue.try_update_value(|queue| queue.waiting.pop()).flatten() {
        let key = document.origin.draft.key();
        let saved = super::drafts::save(&document).await;
        queue.write_value().failed = saved.is_err();
        if saved.is_err() {
            let text = "Your work could not be saved: this browser's storage is full or switched off.".to_owned();
            workspace.notices.offer(Topic::Saving, text, "Download it", move || crate::lazy::download(workspace));
            continue;
        }
        workspace.notices.clear(Topic::Saving);
        if key != document.origin.draft.key() {
            workspace.origin.notify();
            workspace.notices.tell("That draft was changed elsewhere, so your edits here are saved as a separate one.");
        }
    }
    queue.write_value().saving = false;
}
