//! The Changes view: every file against the folder as it was opened, each with a way back.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_exchange::history::Changed;
use skillpeek_source::format::{byte_size, thousands};
use skillpeek_source::{File, t};
use skillpeek_views::diff::{self, Kind, Line, TextDiff};

use super::comparison::Effects;
use crate::document::Workspace;
use crate::engine::{Question, ask};
use crate::say::say;
use crate::ui::{PathName, diff_line, single_click};

const AT_A_TIME: usize = 30;

/// A file as it was opened, and its path now.
#[derive(Serialize, Deserialize)]
pub struct CompareFile(Option<File>, Option<String>);

impl Question for CompareFile {
    type Answer = TextDiff;

    fn answer(self, analysis: &Analysis) -> TextDiff {
        let (old, new) = (self.0.as_ref().and_then(File::text), self.1.and_then(|path| analysis.folder.text(&path)));
        diff::compare(old.unwrap_or_default(), new.unwrap_or_default())
    }
}

#[component]
pub fn ChangesView() -> impl IntoView {
    let (workspace, most) = (Workspace::get(), RwSignal::new(AT_A_TIME));
    let all =
        Memo::new(move |_| workspace.history.read().changed(&workspace.origin.read().opened, &workspace.folder.read()));
    let count = move || all.read().len();
    let has_changes = Memo::new(move |_| count() > 0);
    let shown = move || all.read().iter().take(most.get()).cloned().collect::<Vec<_>>();
    let is_live = move || workspace.origin.read().live.is_some();
    let title = move || match count() {
        0 if is_live() => say!("Everything is saved"),
        count if is_live() => say!(count => "{count} unsaved change" | "{count} unsaved changes"),
        0 => say!("Everything is as it was opened"),
        count => say!(count => "{count} change since it was opened" | "{count} changes since it was opened"),
    };
    view! {
        <section class="changes" aria-label=say!("Changes")>
            <header class="row">
                <h2 class="grow" aria-live="polite">{title}</h2>
                <button class="small" hidden=move || count() < 2 on:click=move |_| workspace.revert_all()>{say!("Revert all")}</button>
            </header>
            {move || has_changes.get().then(Effects)}
            <For each=shown key=Changed::clone children=move |changed| row(workspace, changed) />
            <button class="link" hidden=move || count() <= most.get() on:click=move |_| *most.write() += AT_A_TIME>{say!("Show more")}</button>
            <p class="muted" hidden=move || count() == 0>{say!("A revert can be undone, like any other change.")}</p>
        </section>
    }
}

fn row(workspace: Workspace, changed: Changed) -> AnyView {
    let (was_at, is_at) = changed.paths();
    let (was_at, is_at) = (was_at.map(String::from), is_at.map(String::from));
    let name = is_at.clone().or(was_at.clone()).unwrap_or_else(|| say!("The folder's name"));
    let tag = match &changed {
        Changed::Name | Changed::Edited(_) => None,
        Changed::Added(_) => Some(say!("new")),
        Changed::Deleted(_) => Some(say!("deleted")),
        Changed::Relinked(_) => Some(say!("link with a new target")),
        Changed::Moved { from, .. } => Some(say!("moved from {from}", from)),
    };
    let done =
        if changed == Changed::Name { t!("Reverted the folder's name.") } else { t!("Reverted `{name}`.", name) };
    let (counts, body) = if changed == Changed::Name {
        (().into_any(), names(workspace))
    } else {
        files(workspace, was_at, is_at.clone())
    };
    let revert = move || {
        let changes = changed.reverting(&workspace.origin.read().opened, &workspace.folder.read());
        workspace.apply(done.clone(), &changes);
    };
    let title = view! { <PathName path=name.clone() /> };
    let title = match is_at {
        Some(path) => {
            view! { <button class="link" on:click=move |_| workspace.show(&path, None)>{title}</button> }.into_any()
        }
        None => title.into_any(),
    };
    view! {
        <article aria-label=name>
            <header>
                <h3>{title}</h3>
                {tag.map(|tag| view! { <span class="tag">{tag}</span> })}
                <span class="count">{counts}</span>
                <button class="small" on:click=single_click(revert)>{say!("Revert")}</button>
            </header>
            {body}
        </article>
    }
    .into_any()
}

fn names(workspace: Workspace) -> AnyView {
    let lines = move || {
        let names = [
            (Kind::Removed, workspace.origin.read().opened.name.clone()),
            (Kind::Added, workspace.folder.read().name.clone()),
        ];
        let named = names.into_iter().filter(|(_, name)| !name.is_empty());
        named.map(|(kind, name)| diff_line(&Line { kind, number: 1, pieces: vec![(name, false)] })).collect_view()
    };
    view! { <div class="lines">{lines}</div> }.into_any()
}

/// How many lines were added and removed, and those lines.
fn files(workspace: Workspace, was_at: Option<String>, is_at: Option<String>) -> (AnyView, AnyView) {
    let old = Memo::new(move |_| workspace.origin.read().opened.files.get(was_at.as_ref()?).cloned());
    let path = is_at.clone();
    let new = Memo::new(move |_| workspace.file(path.as_ref()?));
    let diff = ask(move || Some(CompareFile(old.get().filter(|file| file.text().is_some()), is_at.clone())));
    let counts = move || {
        let diff = diff.get()?;
        let count = |class, sign, lines| {
            (lines > 0).then(|| view! { <span class=class>{format!("{sign}{} ", thousands(lines))}</span> })
        };
        Some((count("good", "+", diff.added), count("bad", "−", diff.removed)))
    };
    let body = move || {
        let diff = diff.get()?;
        let sizes = [old.get(), new.get()]
            .into_iter()
            .flatten()
            .map(|file| byte_size(file.size()).to_string())
            .collect::<Vec<_>>();
        let note = match diff.cut {
            0 if diff.lines.is_empty() && old.get() != new.get() => Some(sizes.join(" → ")),
            0 => None,
            cut => Some(say!(cut => "{count} more line" | "{count} more lines")),
        };
        let note = note.map(|note| view! { <p class="muted">{note}</p> });
        (note.is_some() || !diff.lines.is_empty())
            .then(|| view! { <div class="lines">{diff.lines.iter().map(diff_line).collect_view()} {note}</div> })
    };
    (counts.into_any(), body.into_any())
}
