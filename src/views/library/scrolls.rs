//! Coming back to a tab finds it scrolled as it was left.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::document::{LibraryTab, Tab, Workspace};
use crate::engine::Engine;

/// Which of these scrolls depends on the tab and on the screen's width.
const PANES: [&str; 3] = [".view", ".library-panel", ".listing > [tabindex]"];

/// By draft and tab: how far each pane is scrolled to the right and down.
type Scrolls = BTreeMap<(String, &'static str), [(i32, i32); PANES.len()]>;

thread_local! {
    static SCROLLS: RefCell<Scrolls> = RefCell::default();
}

pub fn keep(workspace: Workspace, tab: Memo<LibraryTab>) {
    let key = move || (workspace.origin.read_untracked().draft.key(), tab.get_untracked().id());
    // A tab is empty until its answers are in, and so scrolls to the top by itself.
    let (is_drawn, engine) = (RwSignal::new(false), Engine::get());
    Effect::new(move || {
        tab.track();
        workspace.document_number.track();
        is_drawn.set(false);
    });
    let restore = move || {
        if is_drawn.try_get_untracked() == Some(false) && engine.settled.get_untracked() {
            let scrolls = SCROLLS.with_borrow(|all| all.get(&key()).copied()).unwrap_or_default();
            for (pane, (right, down)) in panes().into_iter().zip(scrolls) {
                pane.inspect(|pane| pane.scroll_to_with_x_and_y(right.into(), down.into()));
            }
            is_drawn.set(true);
        }
    };
    Effect::new(move || {
        if !is_drawn.get() && engine.settled.get() {
            request_animation_frame(restore);
        }
    });
    // Scroll events do not bubble.
    let note = EventListener::new_with_options(
        &document(),
        "scroll",
        EventListenerOptions::run_in_capture_phase(),
        move |event| {
            let is_own = panes().iter().flatten().any(|pane| event.target().as_ref() == Some(pane.unchecked_ref()));
            if is_own && is_drawn.get_untracked() {
                let scrolls = panes().map(|pane| pane.map_or((0, 0), |pane| (pane.scroll_left(), pane.scroll_top())));
                SCROLLS.with_borrow_mut(|all| all.insert(key(), scrolls));
            }
        },
    );
    StoredValue::new_local(note);
}

fn panes() -> [Option<Element>; PANES.len()] {
    PANES.map(|selector| document().query_selector(selector).ok().flatten())
}
