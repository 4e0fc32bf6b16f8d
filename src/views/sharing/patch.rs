//! The changes since the folder was opened, as a patch for git.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use skillpeek_exchange::history::Changed;
use skillpeek_exchange::patch::Patch;
use skillpeek_source::{Folder, t};

use super::outgoing::some_of;
use crate::browser;
use crate::document::{Document, Topic};
use crate::engine::{Engine, Job};
use crate::say::say;
use crate::ui::CopyButton;

/// Git takes a patch's paths from the repository's top, and below that it skips them without a word.
const APPLY: &str = r#"git apply --whitespace=nowarn --directory="$(git rev-parse --show-prefix 2>/dev/null)""#;

/// The changed files alone, before and after.
#[derive(Serialize, Deserialize)]
pub struct MakePatch([Folder; 2], Vec<Changed>);

impl Job for MakePatch {
    type Output = Patch;

    fn run(self, _: &Folder) -> Patch {
        Patch::between(&self.0[0], &self.0[1], &self.1)
    }
}

#[component]
pub fn PatchDownload() -> impl IntoView {
    let engine = Engine::get();
    let workspace = engine.workspace;
    // A browser numbers a second download of one name, and the command would then apply the first.
    let name = Memo::new(move |_| {
        workspace.folder.track();
        format!("skillpeek-{:x}.patch", js_sys::Date::now() as u64 / 100 % 0x100_0000)
    });
    let command = Signal::derive(move || format!("{APPLY} ~/Downloads/{}", name.read()));
    let is_unchanged =
        move || workspace.history.read().changed(&workspace.origin.read().opened, &workspace.folder.read()).is_empty();
    let download = move |_| {
        let (working, name) = (workspace.activity.working(), name.get());
        spawn_local(async move {
            download(engine, name).await;
            drop(working);
        });
    };
    view! {
        <div class="patch" hidden=is_unchanged>
            <h2 class="small-heading">{say!("Your changes as a patch, for git")}</h2>
            <p class="row">
                <button on:click=download>{say!("Download patch")}</button>
                <CopyButton text=command label=say!("Copy command") />
            </p>
            <p class="muted">{say!("In the folder that you opened:")} " " <code>{command}</code></p>
        </div>
    }
}

async fn download(engine: Engine, name: String) {
    let (notices, Document { folder, history, origin, .. }) = (engine.workspace.notices, engine.workspace.document());
    let changes = history.changed(&origin.opened, &folder);
    let paths = || changes.iter().map(Changed::paths).flat_map(<[_; 2]>::from).flatten();
    let mut sides = [origin.opened.only(paths()), folder.only(paths())];
    for file in sides.iter_mut().flat_map(|side| side.files.values_mut()) {
        *file = origin.unread.complete(file).await.unwrap_or(file.clone());
    }
    let Patch { bytes, with_keys, left_out } = match engine.run(MakePatch(sides, changes)).await {
        Ok(patch) => patch,
        Err(trouble) => return notices.warn(trouble),
    };
    let save = move || {
        if !bytes.is_empty() {
            browser::download(&name, &bytes);
        }
        match (left_out.is_empty(), bytes.is_empty()) {
            (true, false) => {}
            (true, true) => notices.tell(t!("No file of the folder has changed.")),
            (false, _) => notices.warn(t!(
                "A patch cannot hold the change to {files}, so make that by hand.",
                files = some_of(left_out.iter().cloned())
            )),
        }
    };
    if with_keys.is_empty() {
        return save();
    }
    let text = t!("The patch shows something shaped like a key in {files}.", files = some_of(with_keys.into_iter()));
    notices.offer(Topic::Action, text, t!("Download anyway"), save);
}
