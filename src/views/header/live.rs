//! The strip of a live folder: whether it is being followed, Save, and the files that both sides have changed.

use std::collections::BTreeSet;

use leptos::ev;
use leptos::prelude::*;
use skillpeek_exchange::live::{Clash, Keep, Save, unsaved};
use skillpeek_source::t;

use super::undo::shortcut_letter;
use crate::browser::disk::Access;
use crate::document::{View, Workspace};
use crate::intake::live::{Live, Status};
use crate::say::say;
use crate::ui::{RichText, single_click};

const CLASHES_SHOWN: usize = 3;

#[component]
pub fn LiveStrip() -> impl IntoView {
    let workspace = Workspace::get();
    let root = workspace.origin.read_untracked().live.clone()?;
    let (name, live) = (root.name(), Live::start(root));
    let keys = window_event_listener(ev::keydown, move |event| {
        if shortcut_letter(&event).is_some_and(|letter| letter == "s") {
            event.prevent_default();
            live.ask_to(Access::Write);
        }
    });
    on_cleanup(move || keys.remove());
    let count = Memo::new(move |_| {
        let saves = unsaved(&workspace.origin.read().opened, &workspace.folder.read(), &workspace.history.read());
        BTreeSet::from_iter(saves.iter().map(Save::path)).len()
    });
    let status = move || {
        let text = match live.status.get() {
            Status::Following => t!("Following `{name}` on disk.", name),
            Status::NeedsPermission => t!("The browser needs your permission to go on following `{name}`.", name),
            Status::Stopped(why) => why,
        };
        view! { <RichText text /> }
    };
    let stop = move |_| {
        workspace.origin.write().live = None;
        workspace.notices.tell(t!("The folder is no longer followed. What you see stays as a draft."));
    };
    let shown = move || Vec::from_iter(live.clashes.read().iter().take(CLASHES_SHOWN).map(|it| clash_row(live, it)));
    let more = move || {
        let more = live.clashes.read().len().checked_sub(CLASHES_SHOWN).filter(|more| *more > 0)?;
        Some(
            view! { <p class="row clash">{say!(more => "So has {count} more file." | "So have {count} more files.")}</p> },
        )
    };
    Some(view! {
        <section class="live" class:paused=move || *live.status.read() != Status::Following aria-label=say!("Live folder")>
            <div class="row">
                <p class="status" role="status">{status}</p>
                <button class="small" hidden=move || *live.status.read() != Status::NeedsPermission on:click=move |_| live.ask_to(Access::Read)>{say!("Allow")}</button>
                <button class="link" on:click=stop>{say!("Stop following")}</button>
                <div class="row saving">
                    <span class="muted" hidden=move || count.get() != 0>{say!("Nothing to save")}</span>
                    <button class="link" hidden=move || count.get() == 0 on:click=move |_| workspace.set_view(View::Changes)>
                        {move || say!(count.get() => "{count} unsaved change" | "{count} unsaved changes")}
                    </button>
                    <button class="primary small" disabled=move || count.get() == 0 on:click=single_click(move || live.ask_to(Access::Write))>{say!("Save")}</button>
                </div>
            </div>
            <div aria-live="polite">{shown} {more}</div>
        </section>
    })
}

fn clash_row(live: Live, clash: &Clash) -> AnyView {
    let path = &clash.path;
    let text = match (&clash.ours, &clash.theirs) {
        (None, _) => t!("`{path}` has changed on disk, and you have deleted it here.", path),
        (_, None) => t!("`{path}` is gone from the disk, and you have changed it here.", path),
        _ if clash.is_text() => t!("`{path}` has changed on disk, in lines that you have changed here.", path),
        _ => t!("`{path}` has changed on disk, and here too.", path),
    };
    let choice = |keep, label: String| {
        let clash = clash.clone();
        view! { <button class="small" on:click=single_click(move || live.settle(&clash, keep))>{label}</button> }
    };
    view! {
        <div class="row clash" role="group" aria-label=path.clone()>
            <p><RichText text /></p>
            <div class="row">
                {choice(Keep::Ours, say!("Keep mine"))}
                {choice(Keep::Theirs, say!("Take the disk's"))}
                {clash.is_text().then(|| choice(Keep::Both, say!("Show both")))}
            </div>
        </div>
    }
    .into_any()
}
