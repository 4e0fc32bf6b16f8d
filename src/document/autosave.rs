//! Saves the user's work as a draft while it changes.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_source::t;

use super::{Document, Topic, Workspace, drafts};

#[derive(Default)]
struct Queue {
    waiting: Vec<Document>,
    saving: bool,
    failed: bool,
}

/// Saves every change to a kept document. Changes made during a save go into the next one. If that fails, the user is
/// offered to `download` it.
pub fn autosave(workspace: Workspace, download: fn(Workspace)) {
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
            spawn_local(save_all(workspace, queue, download));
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

async fn save_all(workspace: Workspace, queue: StoredValue<Queue, LocalStorage>, download: fn(Workspace)) {
    while let Some(document) = queue.try_update_value(|queue| queue.waiting.pop()).flatten() {
        let key = document.origin.draft.key();
        let saved = drafts::save(&document).await;
        queue.write_value().failed = saved.is_err();
        if saved.is_err() {
            let text = t!("Your work could not be saved: this browser's storage is full or switched off.");
            workspace.notices.offer(Topic::Saving, text, t!("Download it"), move || download(workspace));
            continue;
        }
        workspace.notices.clear(Topic::Saving);
        if key != document.origin.draft.key() {
            workspace.origin.notify();
            workspace
                .notices
                .tell(t!("That draft was changed elsewhere, so your edits here are saved as a separate one."));
        }
    }
    queue.write_value().saving = false;
}
