//! The notices and the progress bar.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_source::format::thousands;

use super::text::RichText;
use crate::document::{Notice, Progress, Workspace};
use crate::say::say;

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = Workspace::get().notices;
    let toast = move |Notice { topic, trouble, text, controls }| {
        let is_news = !trouble && controls.is_none();
        view! {
            <div class="toast" class:news=is_news class:trouble=trouble role=if trouble { "alert" } else { "status" }>
                <p><RichText text /></p>
                {controls.map(|draw| draw())}
                <button class="plain" aria-label=say!("Dismiss") on:click=move |_| notices.clear(topic)>"✕"</button>
            </div>
        }
    };
    // Keyed, so that what is typed into one outlasts the coming and going of the others.
    let key =
        |notice: &Notice| (notice.text.to_string(), notice.controls.as_ref().map(|draw| Arc::as_ptr(draw).addr()));
    view! { <div aria-live="polite"><For each=move || notices.shown() key=key children=toast /></div> }
}

#[component]
pub fn ProgressBar() -> impl IntoView {
    let progress = Workspace::get().activity.progress;
    move || {
        progress.get().map(|Progress { label, done, total, cancel }| {
            let count = match total {
                Some(total) => say!("{done} of {total}", done, total),
                None if done > 0 => thousands(done),
                None => String::new(),
            };
            view! {
                <div class="toast slow" role="status">
                    <p>{label.to_string()} "… " <span class="muted" aria-hidden="true">{count}</span></p>
                    <progress aria-label=label.to_string() max=total value=total.map(|_| done)></progress>
                    <button on:click=move |_| cancel()>{say!("Cancel")}</button>
                </div>
            }
        })
    }
}
