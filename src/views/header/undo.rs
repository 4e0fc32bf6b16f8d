//! Undo and redo: their buttons, and their keys anywhere on the page.

use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use skillpeek_exchange::history::Direction;
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::document::Workspace;
use crate::say::say;

/// These have an undo of their own.
const TEXT_FIELDS: &str = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

#[component]
pub fn UndoButtons() -> impl IntoView {
    let workspace = Workspace::get();
    let keys = window_event_listener(ev::keydown, move |event| {
        if let Some(direction) = direction_of(&event) {
            event.prevent_default();
            workspace.travel(direction);
        }
    });
    on_cleanup(move || keys.remove());
    let button = move |direction, name: String, idle: String, arrow: &'static str| {
        let step = Memo::new(move |_| workspace.history.read().label(direction).map(|label| label.replace('`', "")));
        let hint = name.clone();
        view! {
            <button
                class="plain"
                disabled=move || step.read().is_none()
                aria-label=move || if step.read().is_some() { name.clone() } else { idle.clone() }
                title=move || step.get().map(|step| format!("{hint}: {step}"))
                on:click=move |_| workspace.travel(direction)
            >
                <svg viewBox="0 0 16 16" aria-hidden="true"><path d=arrow /></svg>
            </button>
        }
    };
    view! {
        // A click hands the focus to the editor, and a key on the button leaves it there for the next press.
        <div class="undo" data-keeps-focus="" on:mousedown=|event| event.prevent_default()>
            {button(Direction::Undo, say!("Undo"), say!("Nothing to undo"), "M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7")}
            {button(Direction::Redo, say!("Redo"), say!("Nothing to redo"), "m10.5 3 3 3-3 3M13 6H6a3.5 3.5 0 0 0 0 7h3")}
        </div>
    }
}

/// In lower case, if it is pressed with Ctrl or Command.
pub fn shortcut_letter(event: &KeyboardEvent) -> Option<String> {
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || event.is_composing() {
        return None;
    }
    // A layout with no Latin letters has these shortcuts where a US keyboard does.
    let key = if event.key().is_ascii() { event.key() } else { event.code().replace("Key", "") };
    Some(key.to_ascii_lowercase())
}

fn direction_of(event: &KeyboardEvent) -> Option<Direction> {
    let direction = match shortcut_letter(event)?.as_str() {
        "z" if event.shift_key() => Direction::Redo,
        "z" => Direction::Undo,
        "y" if event.ctrl_key() => Direction::Redo,
        _ => return None,
    };
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_none_or(|target| target.matches(TEXT_FIELDS) != Ok(true)).then_some(direction)
}
