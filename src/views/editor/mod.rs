//! The pane that shows one file: its name and actions, then the editor or a preview.

mod binding;
mod preview;
mod session;

pub use preview::Preview;

use leptos::html::Div;
use leptos::prelude::*;
use session::EditorSession;
use skillpeek_checks::lint::Finding;
use skillpeek_checks::{Analysis, tree};
use skillpeek_source::change::Change;

use crate::document::Workspace;
use crate::engine::{Answer, Handler, Selection};
use crate::lazy::later;
use crate::ui::{Menu, PathForm, PathName, SourceLink, close_menus};
use crate::views::skill::MeasuredTree;

pub const QUESTIONS: &[Handler] = &[Handler::of::<preview::RenderMarkdown>()];

#[component]
pub fn FilePane(findings: Answer<Vec<Finding>>, tree: Answer<Option<MeasuredTree>>) -> impl IntoView {
    let (workspace, selection, session) = (Workspace::get(), Selection::get(), EditorSession::get());
    let path = Memo::new(move |_| selection.file.get().unwrap_or_default());
    let is_binary = Memo::new(move |_| workspace.file(&path.read()).is_some_and(|file| file.text().is_none()));
    let can_preview = Memo::new(move |_| preview::offers(&path.read()) && !is_binary.get());
    let wants_preview = RwSignal::new(false);
    let previewing = Memo::new(move |_| is_binary.get() || wants_preview.get() && can_preview.get());

    let slot = NodeRef::<Div>::new();
    Effect::new(move |_| slot.get()?.append_child(&session.editor.get()?.dom()).ok().map(drop));
    Effect::new(move || session.findings.set(findings.get()));
    Effect::new(move |_| workspace.span_to_select.read().is_some().then(|| wants_preview.set(false)));
    Effect::new(move || {
        workspace.document_number.track();
        wants_preview.set(false);
    });

    // The sentence that sends the model to this file.
    let referrer = move || {
        let answer = tree.get()?;
        let tree = &(*answer).as_ref()?.tree;
        let edge = tree.edges.get(tree.files.iter().find(|node| node.path == *path.read())?.via?)?.clone();
        Some(
            view! { <p class="referrer"><SourceLink path=edge.from span=edge.span line=edge.line /> " " {edge.sentence}</p> },
        )
    };
    view! {
        <div class="file-bar">
            <h2 title=path>{move || view! { <PathName path=path.get() /> }}</h2>
            <button
                class="plain small"
                hidden=move || !can_preview.get()
                aria-pressed=move || wants_preview.get().to_string()
                on:click=move |_| wants_preview.update(|on| *on = !*on)
            >
                "Preview"
            </button>
            <Menu id="file" label="File" class="plain small dropdown">{later(|it| (it.file_actions)())}</Menu>
        </div>
        <section class="file-pane" aria-label="The open file">
            {referrer}
            <div class="editor" data-testid="editor" node_ref=slot hidden=previewing></div>
            <Show when=move || previewing.get()>{later(|it| (it.file_preview)())}</Show>
        </section>
    }
}

#[component]
pub fn FileActions() -> impl IntoView {
    let (workspace, path) = (Workspace::get(), Selection::get().file.get_untracked().unwrap_or_default());
    let (from, doomed) = (path.clone(), path.clone());
    let rename = move |to: String| {
        let settings = workspace.state.read().settings.clone();
        let changes = tree::rename(&Analysis::new(&workspace.folder.read(), &settings, |_| None), &from, &to);
        match changes {
            Ok(changes) if workspace.apply(format!("Moved to `{to}`, with its references."), &changes) => close_menus(),
            Ok(_) => {}
            Err(error) => workspace.notices.warn(format!("Nothing was moved: {error}.")),
        }
    };
    let delete = move |_| {
        close_menus();
        workspace.apply(format!("Deleted `{doomed}`."), &[Change::Remove { path: doomed.clone() }]);
    };
    view! {
        <PathForm label="Rename or move it" action="Move" path on_submit=rename />
        <button class="item" on:click=delete>"Delete this file"</button>
    }
}
