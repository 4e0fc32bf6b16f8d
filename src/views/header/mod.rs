//! The bar on top: the views, and the ways in and out.

mod drafts;
mod live;
mod open;
mod undo;

use leptos::prelude::*;
use skillpeek_exchange::share::Overrides;
use skillpeek_source::format::thousands;

use crate::document::{Tab, View, Workspace};
use crate::engine::Selection;
use crate::say::say;
use crate::ui::{Menu, after_verdicts, lazy_view};
use crate::views::sharing::{DownloadMenu, SharePanel};

#[component]
pub fn Header() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let shown = workspace.select(View::of);
    let is_library = Memo::new(move |_| selection.is_library());
    let has_history = Memo::new(move |_| !workspace.history.read().is_empty());
    let show = move |view: View| {
        // A link that names no skill of a library would open on its overview.
        if view == View::Skill && is_library.get_untracked() {
            workspace.state.write().skill = selection.skill.get_untracked().map(|skill| skill.path);
        }
        workspace.set_view(view);
    };
    let tab = move |view: View| {
        let is_idle = move || match view {
            View::Library => !is_library.get(),
            View::Changes => !has_history.get(),
            View::Skill | View::Learn => false,
        };
        let hidden = move || is_idle() && shown.get() != view;
        view! {
            <button
                data-testid=if view == View::Skill { "skill" } else { view.id() }
                hidden=hidden
                aria-current=move || (shown.get() == view).then_some("page")
                on:click=move |_| show(view)
            >
                {view.title().to_string()}
                {(view == View::Library).then(|| view! { " " <span class="tag">{move || thousands(selection.skill_count())}</span> })}
            </button>
        }
    };
    Effect::new(move || {
        let skill = selection.skill.get().map(|skill| format!("{} · ", skill.name));
        document().set_title(&format!("{}Skillpeek", skill.unwrap_or_default()));
    });
    let followed = Memo::new(move |_| workspace.origin.read().live.as_ref().map(|_| workspace.document_number.get()));
    view! {
        <header class="top">
            <h1><img src=crate::browser::asset_url("icon.svg") alt="" /> "Skillpeek"</h1>
            <nav aria-label=say!("Views")>{View::ALL.iter().copied().map(tab).collect_view()}</nav>
            <p class="invitation">{say!("Drop a skill folder or paste a SKILL.md anywhere. It stays in your browser.")}</p>
            <div class="actions">{after_verdicts(Box::new(|| lazy_view!(panes, Actions())))}</div>
        </header>
        {move || followed.get().map(|_| lazy_view!(views, live::LiveStrip()))}
    }
}

#[component]
fn Actions() -> impl IntoView {
    let (document_number, overrides) = (Workspace::get().document_number, RwSignal::new(Overrides::default()));
    Effect::watch(move || document_number.track(), move |_, _, _| overrides.set(Overrides::default()), false);
    view! {
        <undo::UndoButtons />
        <Menu id="open" label=say!("Open") class="plain dropdown">{lazy_view!(intake, open::OpenMenu())}</Menu>
        <Menu id="examples" label=say!("Examples") class="plain dropdown">{lazy_view!(intake, open::ExamplesMenu())}</Menu>
        <Menu id="new" label=say!("New skill") class="plain dropdown">{lazy_view!(intake, open::TemplatesMenu())}</Menu>
        <Menu id="download" label=say!("Download") class="plain">{lazy_view!(views, DownloadMenu())}</Menu>
        <Menu id="share" label=say!("Share") class="primary">{lazy_view!(views, view! { <SharePanel overrides /> }, overrides: RwSignal<Overrides>)}</Menu>
    }
}
