//! The bar on top: the views, and the ways in and out.

mod open;

use leptos::prelude::*;
use skillpeek_exchange::share::Choice;
use skillpeek_source::format::thousands;

use crate::document::{View, Workspace};
use crate::engine::Selection;
use crate::lazy::{later, soon};
use crate::ui::Menu;

#[component]
pub fn Header() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let shown = workspace.select(View::of);
    let is_library = Memo::new(move |_| selection.found.read().as_ref().is_some_and(|found| found.is_library));
    let tab = move |view: View, title: &'static str| {
        let hidden = move || view == View::Library && !is_library.get() && shown.get() != view;
        view! {
            <button
                data-testid=title.to_lowercase()
                hidden=hidden
                aria-current=move || (shown.get() == view).then_some("page")
                on:click=move |_| workspace.set_view(view)
            >
                {title}
                {(view == View::Library).then(|| view! { " " <span class="tag">{move || thousands(selection.skill_count())}</span> })}
            </button>
        }
    };
    Effect::new(move || {
        let skill = selection.skill.get().map(|skill| format!("{} · ", skill.name));
        document().set_title(&format!("{}Skillpeek", skill.unwrap_or_default()));
    });
    view! {
        <header class="top">
            <h1><img src=crate::browser::asset_url("icon.svg") alt="" /> "Skillpeek"</h1>
            <nav aria-label="Views">{tab(View::Skill, "Skill")} {tab(View::Library, "Library")} {tab(View::Learn, "Learn")}</nav>
            <p class="invitation">"Drop a skill folder or paste a SKILL.md anywhere. It stays in your browser."</p>
            <div class="actions">{soon(|it| (it.actions)())}</div>
        </header>
    }
}

#[component]
pub fn Actions() -> impl IntoView {
    let (document_number, choice) = (Workspace::get().document_number, RwSignal::new(Choice::default()));
    Effect::watch(move || document_number.track(), move |_, _, _| choice.set(Choice::default()), false);
    view! {
        <Menu id="open" label="Open" class="plain dropdown"><open::OpenMenu /></Menu>
        <Menu id="examples" label="Examples" class="plain dropdown"><open::ExamplesMenu /></Menu>
        <Menu id="new" label="New skill" class="plain dropdown"><open::TemplatesMenu /></Menu>
        <Menu id="download" label="Download" class="plain">{later(|it| (it.download)())}</Menu>
        <Menu id="share" label="Share" class="primary">{later(move |it| (it.share)(choice))}</Menu>
    }
}
