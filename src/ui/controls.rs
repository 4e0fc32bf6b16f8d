//! Controls that rest on native ones.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_source::t;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::browser;
use crate::document::{Tab, Workspace};
use crate::say::say;

/// A row of tabs. Arrow keys move between them.
#[component]
pub fn Tabs<T: Tab>(
    label: String,
    selected: Signal<T>,
    on_select: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let current = Memo::new(move |_| T::ALL.iter().position(|tab| *tab == selected.get()).unwrap_or(0));
    let titles = T::ALL.iter().map(|tab| tab.title().into()).collect();
    tab_row(label, titles, current, Callback::new(move |at: usize| on_select(T::ALL[at])))
}

fn tab_row(label: String, titles: Vec<String>, current: Memo<usize>, on_select: Callback<usize>) -> AnyView {
    let count = titles.len();
    let arrows = move |event: KeyboardEvent| {
        let to = match event.key().as_str() {
            "ArrowRight" => (current.get() + 1) % count,
            "ArrowLeft" => (current.get() + count - 1) % count,
            _ => return,
        };
        on_select.run(to);
        let row = event_target::<HtmlElement>(&event).parent_element();
        let tab = row.and_then(|row| row.query_selector(&format!(":nth-child({})", to + 1)).ok()?);
        _ = tab.map(|tab| tab.unchecked_into::<HtmlElement>().focus());
    };
    let tab = move |(at, title): (usize, String)| {
        view! {
            <button
                role="tab"
                aria-selected=move || (current.get() == at).to_string()
                tabindex=move || if current.get() == at { "0" } else { "-1" }
                on:click=move |_| on_select.run(at)
                on:keydown=arrows
            >
                {title}
            </button>
        }
    };
    view! { <div class="tabs" role="tablist" aria-label=label>{titles.into_iter().enumerate().map(tab).collect_view()}</div> }.into_any()
}

#[component]
pub fn Toggle(
    #[prop(into)] label: String,
    #[prop(into)] on: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
) -> impl IntoView {
    view! {
        <label class="toggle">
            <input type="checkbox" prop:checked=on on:change=move |event| on_change.run(event_target_checked(&event)) />
            {label}
        </label>
    }
}

/// A button and its popover. The content exists only while it is open.
#[component]
pub fn Menu(
    id: &'static str,
    label: String,
    #[prop(optional)] class: &'static str,
    /// Others on the page have the same `id`.
    #[prop(optional)]
    is_one_of_many: bool,
    children: ChildrenFn,
) -> impl IntoView {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let open = RwSignal::new(false);
    let number = if is_one_of_many { MADE.fetch_add(1, Ordering::Relaxed).to_string() } else { String::new() };
    let popover = format!("{id}-menu{number}");
    let opening = move |event: web_sys::ToggleEvent| open.set(event.new_state() == "open");
    view! {
        <button class=class data-testid=id popovertarget=popover.clone()>{label.clone()}</button>
        <div id=popover class="menu" popover="auto" role="group" aria-label=label on:beforetoggle=opening>
            {move || open.get().then(|| untrack(|| children()))}
        </div>
    }
}

/// For a button that takes its own row away: the second click of a double click would land on the next row's.
pub fn single_click(act: impl Fn()) -> impl Fn(MouseEvent) {
    move |event| {
        if event.detail() <= 1 {
            act();
        }
    }
}

pub fn close_menus() {
    if let Ok(Some(menu)) = document().query_selector(":popover-open") {
        _ = menu.unchecked_into::<HtmlElement>().hide_popover();
    }
}

#[component]
pub fn CopyButton(
    #[prop(into)] text: Signal<String>,
    #[prop(default = say!("Copy"))] label: String,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let (notices, copied) = (Workspace::get().notices, RwSignal::new(false));
    let copy = move |_| {
        let text = text.get();
        spawn_local(async move {
            if browser::copy(&text).await {
                copied.try_set(true);
                set_timeout(move || _ = copied.try_set(false), Duration::from_millis(1500));
            } else {
                notices.warn(t!("The browser would not allow copying. Select the text and copy it yourself."));
            }
        });
    };
    view! { <button class=class aria-live="polite" on:click=copy>{move || if copied.get() { say!("Copied") } else { label.clone() }}</button> }
}

/// A closed section whose content exists, and so asks the worker, only while it is open.
#[component]
pub fn Fold(title: String, children: ChildrenFn) -> impl IntoView {
    let (open, activity) = (RwSignal::new(false), Workspace::get().activity);
    // The `toggle` event comes a task after the click, and the page counts as working from the click.
    let clicked = move |_| {
        open.update(|open| *open = !*open);
        drop(activity.working());
    };
    view! {
        <details class="fold">
            <summary on:click=clicked>{title}</summary>
            {move || open.get().then(|| untrack(|| children()))}
        </details>
    }
}

/// A labelled `<select>` over `(value, title)` pairs.
#[component]
pub fn SelectField(
    label: String,
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] on_change: Callback<String>,
) -> impl IntoView {
    let option = move |(own, title): (String, String)| {
        view! { <option value=own.clone() prop:selected=move || *value.read() == own>{title}</option> }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=move |event| on_change.run(event_target_value(&event))>
                {move || options.get().into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}

/// Asks for a path, starting from `path`.
#[component]
pub fn PathForm(
    label: String,
    action: String,
    path: String,
    /// Follows the path as it is typed.
    #[prop(optional)]
    typed: RwSignal<String>,
    #[prop(into)] on_submit: Callback<String>,
) -> impl IntoView {
    let input = NodeRef::<leptos::html::Input>::new();
    let follow = move |text: &str| typed.set(text.trim().replace('\\', "/").trim_start_matches("./").to_owned());
    follow(&path);
    input.on_load(|input| _ = input.focus());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        on_submit.run(typed.get());
    };
    view! {
        <form class="row" on:submit=submit>
            <label class="field stacked grow">
                <span>{label}</span>
                <input node_ref=input required spellcheck="false" prop:value=path on:input=move |event| follow(&event_target_value(&event)) />
            </label>
            <button class="primary">{action}</button>
        </form>
    }
}
