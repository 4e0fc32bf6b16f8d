//! The drafts in the Open menu, and whose the open folder is.

use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_exchange::draft::{Head, Provenance, title};
use skillpeek_source::t;

use crate::document::{Workspace, drafts};
use crate::say::say;
use crate::ui::{close_menus, single_click};

#[component]
pub fn Drafts() -> impl IntoView {
    let workspace = Workspace::get();
    let saved = RwSignal::new(Vec::<(String, Head)>::new());
    let refresh = move |to_delete: Option<(String, Head)>| {
        let working = workspace.activity.working();
        spawn_local(async move {
            if let Some((key, head)) = to_delete {
                match drafts::remove(&key, &head).await {
                    Ok(()) => workspace.forget(&key),
                    Err(_) => workspace.notices.warn(t!("That draft could not be deleted.")),
                }
            }
            saved.try_set(titled().await);
            drop(working);
        });
    };
    refresh(None);
    let row = move |(key, head): (String, Head)| {
        let names = [head.state.exercise.clone().unwrap_or_default(), head.title.clone(), head.name.clone()];
        let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or_else(|| say!("Untitled"));
        let is_open = workspace.origin.read_untracked().draft.holds(&key, &head);
        let (live, copy) = (head.is_live.then(|| say!("live")), head.is_copy.then(|| say!("copy")));
        let tags = [is_open.then(|| say!("open")), live, copy, whose(head.provenance)];
        let tags = tags.into_iter().flatten().map(|tag| view! { " " <span class="tag">{tag}</span> }).collect_view();
        let when =
            js_sys::Date::new(&(head.saved_at as f64).into()).to_locale_string("default", &js_sys::Object::new());
        let about = say!(head.files => "{count} file · {when}" | "{count} files · {when}", when = String::from(when));
        let (to_delete, sure) = ((key.clone(), head.clone()), RwSignal::new(false));
        let open = move |_| {
            close_menus();
            match workspace.find(|origin, _| origin.draft.holds(&key, &head)) {
                Some(document) => workspace.open(document),
                None => workspace.load(t!("Opening the draft"), drafts::load(key.clone())),
            }
        };
        let delete = move || if sure.get() { refresh(Some(to_delete.clone())) } else { sure.set(true) };
        view! {
            <li class="row">
                <button class="item grow" on:click=open><b>{name}</b> {tags} <small>{about}</small></button>
                <button class="plain small" on:click=single_click(delete)>{move || if sure.get() { say!("Delete for good?") } else { say!("Delete") }}</button>
            </li>
        }
    };
    view! {
        <Adopt />
        <Show when=move || !saved.read().is_empty()>
            <h2 class="small-heading">{say!("Drafts in this browser")}</h2>
            <ul>{move || saved.get().into_iter().map(row).collect_view()}</ul>
        </Show>
    }
}

/// A paste that version 1 saved has no name in its head.
async fn titled() -> Vec<(String, Head)> {
    let mut all = drafts::list().await;
    for (key, head) in all.iter_mut().filter(|(_, head)| head.title.is_empty() && head.name.is_empty()) {
        head.title = drafts::load(key.clone()).await.map(|draft| title(&draft.folder)).unwrap_or_default();
    }
    all
}

fn whose(provenance: Provenance) -> Option<String> {
    match provenance {
        Provenance::Own => None,
        Provenance::Example => Some(say!("from an example")),
        Provenance::Link => Some(say!("from a link")),
        Provenance::GitHub => Some(say!("from GitHub")),
    }
}

/// Makes the open folder the user's own, if it is someone else's.
#[component]
fn Adopt() -> impl IntoView {
    let workspace = Workspace::get();
    let adopt = move |_| {
        workspace.origin.update(|origin| (origin.provenance, origin.kept) = (Provenance::Own, true));
        workspace.notices.tell(t!("It is among your drafts, as your own."));
        close_menus();
    };
    let origin = workspace.origin.read_untracked();
    let note =
        if origin.kept { say!("Your edits are saved in a draft.") } else { say!("It is saved once you edit it.") };
    whose(origin.provenance).map(|whose| {
        let name = title(&workspace.folder.read_untracked());
        view! {
            <div class="row aside">
                <p class="grow"><b>{name}</b> " " <span class="tag">{whose}</span> <small>{note}</small></p>
                <button class="small" on:click=adopt>{say!("Make it mine")}</button>
            </div>
        }
    })
}
