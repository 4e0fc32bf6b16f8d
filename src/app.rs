//! The frame of the page, and the services that run behind it.

use leptos::prelude::*;

use crate::document::{NoticeList, ProgressBar, View, Workspace};
use crate::engine::{Engine, Selection};
use crate::intake::Inputs;
use crate::lazy::later;
use crate::navigation;
use crate::views::header::Header;
use crate::views::skill::SkillView;

pub fn mount() {
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(App);
}

#[component]
fn App() -> impl IntoView {
    let workspace = Workspace::new();
    provide_context(workspace);
    provide_context(Engine::start(workspace));
    provide_context(Selection::new(workspace));
    crate::document::autosave(workspace);
    navigation::start(workspace);

    let shown = workspace.select(View::of);
    let in_exercise = workspace.select(|state| state.exercise.is_some() && View::of(state) != View::Learn);
    view! {
        <Header />
        <main class="stage" class:with-exercise=in_exercise>
            <Show when=move || in_exercise.get()>
                <div class="exercise-slot">
                    {later(|it| (it.exercise)())}
                </div>
            </Show>
            <div class="view">
                {move || match shown.get() {
                    View::Skill => SkillView().into_any(),
                    View::Library => later(|it| (it.library)()),
                    View::Learn => later(|it| (it.exercises)()),
                }}
            </div>
        </main>
        <aside class="toasts" aria-label="Messages">
            <ProgressBar />
            <NoticeList />
            <Inputs />
        </aside>
    }
}
