//! The line that says which set-up the results are for, and the controls that change it.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{set_up, unseen};
use skillpeek_source::sentence::Sentence;

use crate::browser::chosen_files;
use crate::document::Workspace;
use crate::engine::{Answer, Engine, Question, ask};
use crate::intake::home;
use crate::say::say;
use crate::ui::{Menu, RichText, SelectField, close_menus, lazy_view};
use crate::views::settings::PlacementPicker;

#[derive(Serialize, Deserialize)]
pub struct DescribeSetUp;

#[derive(Serialize, Deserialize)]
pub struct SetUp {
    line: Sentence,
    packages: Vec<String>,
    has_home: bool,
}

impl Question for DescribeSetUp {
    type Answer = SetUp;

    fn answer(self, analysis: &Analysis) -> SetUp {
        let packages = set_up::packages(analysis).into_iter().map(String::from).collect();
        SetUp { line: set_up::line(analysis), packages, has_home: set_up::has_home(analysis) }
    }
}

#[component]
pub fn SetUpLine() -> impl IntoView {
    let set_up = ask(|| Some(DescribeSetUp));
    let line = Memo::new(move |_| set_up.read().as_ref().map(|it| it.line.to_string()).unwrap_or_default());
    view! {
        <p data-testid="set-up" title=line>{move || view! { <RichText text=line.get() /> }}</p>
        <Menu id="change-set-up" label=say!("Set-up") class="small">
            {lazy_view!(views, view! { <Controls set_up /> }, set_up: Answer<SetUp>)}
        </Menu>
    }
}

#[component]
fn Controls(set_up: Answer<SetUp>) -> impl IntoView {
    let (workspace, engine) = (Workspace::get(), Engine::get());
    let cwd = workspace.select(|state| state.settings.cwd.clone());
    let folders = Memo::new(move |_| {
        let mut folders = set_up.read().as_ref().map(|it| it.packages.clone()).unwrap_or_default();
        folders.extend(Some(cwd.get()).filter(|cwd| !cwd.is_empty() && !folders.contains(cwd)));
        let top = (String::new(), say!("The project's top"));
        Vec::from_iter([top].into_iter().chain(folders.into_iter().map(|dir| (dir.clone(), dir))))
    });
    let start_in = move |dir: String| workspace.adjust(|settings| settings.cwd = dir);
    let has_home = move || set_up.read().as_ref().is_some_and(|it| it.has_home);
    let input = NodeRef::<leptos::html::Input>::new();
    let picked = move |event| {
        home::add(engine, chosen_files(&event));
        close_menus();
    };
    view! {
        <p>{move || set_up.read().as_ref().map(|it| view! { <RichText text=it.line.to_string() /> })}</p>
        <PlacementPicker id="plugins-of-set-up" />
        <Show when=move || { folders.read().len() > 1 }>
            <SelectField label=say!("Started in") options=folders value=cwd on_change=start_in />
        </Show>
        <div class="field" role="group" aria-label=say!("Home folder")>
            <span>{say!("Home folder")}</span>
            <button class="small" on:click=move |_| _ = input.get().map(|input| input.click())>{say!("Add…")}</button>
            <button class="small" hidden=move || !has_home() on:click=move |_| home::remove(engine)>{say!("Remove")}</button>
        </div>
        {view! { <input node_ref=input data-testid="home-input" type="file" hidden on:change=picked /> }.attr("webkitdirectory", "")}
        <p class="muted">
            <RichText text=say!(
                "Add `.claude`, `.codex` or `.agents` from your home folder. Only skills, plugins and the settings about them are \
                 read, and they stay in your browser. `skillpeek doctor --link` gathers them all, linked ones too."
            ) />
        </p>
    }
}

/// What to do about links that the browser may have hidden. Empty if there can be none.
#[component]
pub fn WaysRound() -> impl IntoView {
    let workspace = Workspace::get();
    let trust = move |_| workspace.state.write().settings.unseen_roots.clear();
    (!workspace.state.read_untracked().settings.unseen_roots.is_empty()).then(|| {
        view! {
            <p><RichText text=unseen::WAYS_ROUND /></p>
            <p class="row"><button on:click=trust>{say!("There is no such link")}</button></p>
        }
    })
}
