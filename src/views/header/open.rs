//! The menus that open something: the user's own files and drafts, our examples, and the templates.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::draft::Head;
use skillpeek_source::format::plural;

use crate::browser;
use crate::document::{View, Workspace, drafts};
use crate::intake::{FILE_INPUT, FIRST_EXAMPLE, FOLDER_INPUT, open_builtin, open_text};
use crate::ui::close_menus;

#[component]
pub fn OpenMenu() -> impl IntoView {
    let workspace = Workspace::get();
    let pick = |input: &'static str| {
        move |_| {
            close_menus();
            browser::element(input).iter().for_each(|input| input.click());
        }
    };
    let (address, text) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |open: fn(Workspace, &str), typed: RwSignal<String>| {
        move |event: SubmitEvent| {
            event.prevent_default();
            open(workspace, &typed.get());
            close_menus();
        }
    };
    view! {
        <button class="item" on:click=pick(FOLDER_INPUT)><b>"A folder…"</b> <small>"One skill, a library or a project"</small></button>
        <button class="item" on:click=pick(FILE_INPUT)><b>"Files or a zip…"</b> <small>"SKILL.md, .zip or .skill"</small></button>
        <form class="row" on:submit=submit(crate::intake::open_github, address)>
            <label class="field stacked grow">
                <span>"From GitHub"</span>
                <input required inputmode="url" placeholder="github.com/owner/repository" on:input=move |event| address.set(event_target_value(&event)) />
            </label>
            <button>"Import"</button>
        </form>
        <form class="row" on:submit=submit(open_text, text)>
            <label class="field stacked grow">
                <span>"Paste a skill's text"</span>
                <textarea required rows="2" on:input=move |event| text.set(event_target_value(&event))></textarea>
            </label>
            <button>"Show"</button>
        </form>
        <Drafts />
    }
}

#[component]
fn Drafts() -> impl IntoView {
    let workspace = Workspace::get();
    let saved = RwSignal::new(Vec::<(String, Head)>::new());
    let refresh = move |doomed: Option<String>| {
        let working = workspace.activity.working();
        spawn_local(async move {
            if let Some(key) = doomed
                && drafts::remove(&key).await.is_err()
            {
                workspace.notices.warn("That draft could not be deleted.");
            }
            saved.try_set(drafts::list().await);
            drop(working);
        });
    };
    refresh(None);
    let row = move |(key, head): (String, Head)| {
        let name = [head.state.exercise.unwrap_or_default(), head.name].into_iter().find(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "Pasted skill".to_owned());
        let when =
            js_sys::Date::new(&(head.saved_at as f64).into()).to_locale_string("default", &js_sys::Object::new());
        let about = format!("{} · {}", plural(head.files, "file"), String::from(when));
        let (doomed, sure) = (key.clone(), RwSignal::new(false));
        let open = move |_| {
            close_menus();
            workspace.load("Opening the draft", drafts::load(key.clone()));
        };
        let delete = move |_| if sure.get() { refresh(Some(doomed.clone())) } else { sure.set(true) };
        view! {
            <li class="row">
                <button class="item grow" on:click=open><b>{name}</b> <small>{about}</small></button>
                <button class="plain small" on:click=delete>{move || if sure.get() { "Delete for good?" } else { "Delete" }}</button>
            </li>
        }
    };
    view! {
        <Show when=move || !saved.read().is_empty()>
            <h2 class="small-heading">"Drafts in this browser"</h2>
            <ul>{move || saved.get().into_iter().map(row).collect_view()}</ul>
        </Show>
    }
}

fn builtin(id: String, title: String, about: String, library_tab: Option<&'static str>) -> impl IntoView {
    let workspace = Workspace::get();
    let open = move |_| {
        close_menus();
        let in_library = library_tab.map(|tab| ViewState {
            view: View::Library.id().into(),
            tab: tab.into(),
            ..ViewState::default()
        });
        open_builtin(workspace, &id, in_library.unwrap_or_default());
    };
    view! { <button class="item" on:click=open><b>{title}</b> <small>{about}</small></button> }
}

#[component]
pub fn ExamplesMenu() -> impl IntoView {
    let examples = [
        (FIRST_EXAMPLE, "Payments troubleshooting", "A short guide to its references, script, example and asset", None),
        ("examples/meeting-notes", "A draft with common slips", "Lost in a different way by each harness", None),
        (
            "examples/overflow",
            "A library that overflows",
            "More descriptions than the catalogs can hold",
            Some("budget"),
        ),
        (
            "examples/release-notes",
            "Release notes",
            "A command, a subagent and two skills, wired together",
            Some("graph"),
        ),
    ];
    let notices = crate::browser::asset_url("notices.txt");
    view! {
        {examples.map(|(id, title, about, tab)| builtin(id.into(), title.into(), about.into(), tab)).into_iter().collect_view()}
        <p class="muted">"Skillpeek is free software. " <a href=notices target="_blank">"Licences and credits"</a></p>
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
