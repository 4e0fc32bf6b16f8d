//! The menus that open something: the user's own files and drafts, our examples, and the templates.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use serde::Deserialize;
use skillpeek_exchange::ViewState;

use super::drafts::Drafts;
use crate::browser;
use crate::document::{LibraryTab, Tab, View};
use crate::engine::Engine;
use crate::intake::live::open_live;
use crate::intake::{FILE_INPUT, FIRST_EXAMPLE, FOLDER_INPUT, open_builtin, open_github, open_text};
use crate::say::say;
use crate::ui::close_menus;

#[component]
pub fn OpenMenu() -> impl IntoView {
    let engine = Engine::get();
    let pick = |input: &'static str| {
        move |_| {
            close_menus();
            browser::element(input).iter().for_each(|input| input.click());
        }
    };
    let (address, text) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |open: fn(Engine, &str), typed: RwSignal<String>| {
        move |event: SubmitEvent| {
            event.prevent_default();
            open(engine, &typed.get());
            close_menus();
        }
    };
    let follow = move |_| {
        close_menus();
        open_live(engine);
    };
    view! {
        <button class="item" hidden=!browser::disk::can_pick() on:click=follow><b>{say!("A live folder…")}</b> <small>{say!("Follows your editor, and saves back to disk")}</small></button>
        <button class="item" on:click=pick(FOLDER_INPUT)><b>{say!("A folder…")}</b> <small>{say!("One skill, a library or a project. If it has symbolic links, drop it instead")}</small></button>
        <button class="item" on:click=pick(FILE_INPUT)><b>{say!("Files or a zip…")}</b> <small>{say!("SKILL.md, .zip or .skill")}</small></button>
        <form class="row" on:submit=submit(open_github, address)>
            <label class="field stacked grow">
                <span>{say!("From GitHub")}</span>
                <input required inputmode="url" placeholder="github.com/owner/repository" on:input=move |event| address.set(event_target_value(&event)) />
            </label>
            <button>{say!("Import")}</button>
        </form>
        <form class="row" on:submit=submit(open_text, text)>
            <label class="field stacked grow">
                <span>{say!("Paste a skill's text")}</span>
                <textarea required rows="2" on:input=move |event| text.set(event_target_value(&event))></textarea>
            </label>
            <button>{say!("Show")}</button>
        </form>
        <Drafts />
    }
}

fn builtin(id: String, title: String, about: String, library_tab: Option<LibraryTab>) -> AnyView {
    let engine = Engine::get();
    let open = move |_| {
        close_menus();
        let in_library = library_tab.map(|tab| ViewState {
            view: View::Library.id().into(),
            tab: tab.id().into(),
            ..ViewState::default()
        });
        open_builtin(engine, &id, in_library.unwrap_or_default());
    };
    view! { <button class="item" on:click=open><b>{title}</b> <small>{about}</small></button> }.into_any()
}

#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let examples = [
        (
            FIRST_EXAMPLE,
            say!("Payments troubleshooting"),
            say!("A short guide to its references, script, example and asset"),
            None,
        ),
        (
            "examples/meeting-notes",
            say!("A draft with common slips"),
            say!("Lost in a different way by each harness"),
            None,
        ),
        (
            "examples/overflow",
            say!("A library that overflows"),
            say!("More descriptions than the catalogs can hold"),
            Some(LibraryTab::Budget),
        ),
        (
            "examples/release-notes",
            say!("Release notes"),
            say!("A command, a subagent and two skills, wired together"),
            Some(LibraryTab::Graph),
        ),
    ];
    let notices = crate::browser::asset_url("notices.txt");
    view! {
        {examples.map(|(id, title, about, tab)| builtin(id.into(), title, about, tab)).into_iter().collect_view()}
        <p class="muted">{say!("Skillpeek is free software.")} " " <a href=notices target="_blank">{say!("Licences and credits")}</a></p>
    }
}

#[component]
pub fn TemplatesMenu() -> impl IntoView {
    #[derive(Deserialize)]
    struct Template {
        id: String,
        title: String,
        about: String,
    }
    let templates: Vec<Template> =
        serde_json::from_str(include_str!("../../../public/templates/index.json")).unwrap_or_default();
    templates.into_iter().map(|it| builtin(format!("templates/{}", it.id), it.title, it.about, None)).collect_view()
}
