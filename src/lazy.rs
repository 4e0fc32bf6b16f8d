//! What the first screen does without. The build cuts whatever is reachable only from here into files of its own.

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_checks::lint::Fix;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::share::Choice;
use wasm_split_helpers::SplitLoaderError;

use crate::document::{Document, Workspace};
use crate::engine::{Handler, Selection};
use crate::intake::github;
use crate::ui;
use crate::views::{editor, header, learn, library, routing, sharing, skill};

pub const NOT_LOADED: &str = "Part of Skillpeek could not be loaded. Check your connection.";

type Handlers = &'static [&'static [Handler]];
type Opening = LocalBoxFuture<'static, Result<Document, String>>;

/// Makes a function `async`. With the `split` feature, its first call fetches its code.
macro_rules! on_demand {
    (fn $name:ident() -> $output:ty { $($body:tt)* }) => {
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn $name() -> $output { $($body)* }

        #[cfg(not(feature = "split"))]
        async fn $name() -> $output { $($body)* }
    };
}

/// The worker's handler of that name, fetching no more code than it takes to find it.
pub async fn handler(name: &str) -> Result<&'static Handler, SplitLoaderError> {
    let among = |groups: Handlers| groups.iter().copied().flatten().find(|handler| (handler.name)() == name);
    if let Some(handler) = among(&[skill::VERDICT_QUESTIONS]) {
        return Ok(handler);
    }
    match among(checks().await?) {
        Some(handler) => Ok(handler),
        None => Ok(among(answers().await?).expect("every question is listed")),
    }
}

on_demand! {
    fn checks() -> Result<Handlers, SplitLoaderError> {
        Ok(&[skill::CHECK_QUESTIONS])
    }
}

on_demand! {
    fn answers() -> Result<Handlers, SplitLoaderError> {
        Ok(&[
            skill::QUESTIONS,
            sharing::QUESTIONS,
            editor::QUESTIONS,
            library::QUESTIONS,
            routing::QUESTIONS,
            learn::QUESTIONS,
        ])
    }
}

/// The parts of the first screen that follow its verdicts.
pub struct Soon {
    pub actions: fn() -> AnyView,
    pub panes: fn(skill::Pane) -> AnyView,
    pub download: fn(Workspace),
}

on_demand! {
    fn panes() -> Result<&'static Soon, SplitLoaderError> {
        Ok(&Soon {
            actions: || header::Actions().into_any(),
            panes: skill::Pane::view,
            download: sharing::rescue,
        })
    }
}

/// The parts that wait until they are asked for.
pub struct Later {
    pub library: fn() -> AnyView,
    pub exercises: fn() -> AnyView,
    pub exercise: fn() -> AnyView,
    pub skill_tab: fn(skill::LaterTab) -> AnyView,
    pub download: fn() -> AnyView,
    pub share: fn(RwSignal<Choice>) -> AnyView,
    pub file_actions: fn() -> AnyView,
    pub file_preview: fn() -> AnyView,
    pub fix_preview: fn(Fix) -> AnyView,
    pub open_exercise: fn(String, ViewState) -> Opening,
    pub import: fn(Workspace, github::Wanted) -> Opening,
}

on_demand! {
    fn views() -> Result<&'static Later, SplitLoaderError> {
        Ok(&Later {
            library: || library::LibraryView().into_any(),
            exercises: || learn::ExerciseList().into_any(),
            exercise: || learn::ExercisePanel().into_any(),
            skill_tab: skill::LaterTab::view,
            download: || sharing::DownloadMenu().into_any(),
            share: |choice| view! { <sharing::SharePanel choice /> }.into_any(),
            file_actions: || editor::FileActions().into_any(),
            file_preview: || editor::Preview().into_any(),
            fix_preview: |fix| ui::fix_preview(&fix).into_any(),
            open_exercise: |id, state| async move { crate::intake::exercises::opening(&id, state).await }.boxed_local(),
            import: |workspace, wanted| github::import(workspace, wanted).boxed_local(),
        })
    }
}

type Chooser = fn(&[u8], ui::OnCodePage) -> AnyView;

// The code pages' tables are large and seldom needed.
on_demand! {
    fn code_pages() -> Result<&'static Chooser, SplitLoaderError> {
        const CHOOSER: Chooser = |bytes, on_choose| ui::code_page_chooser(bytes, on_choose).into_any();
        Ok(&CHOOSER)
    }
}

pub fn code_page_chooser(bytes: Vec<u8>, on_choose: ui::OnCodePage) -> AnyView {
    once_loaded(|| code_pages().boxed_local(), Box::new(move |chooser: &Chooser| chooser(&bytes, on_choose.clone())))
}

pub async fn load() -> Result<&'static Later, String> {
    views().await.map_err(|_| NOT_LOADED.to_owned())
}

pub fn download(workspace: Workspace) {
    spawn_local(async move {
        match panes().await {
            Ok(soon) => (soon.download)(workspace),
            Err(_) => workspace.notices.warn(NOT_LOADED),
        }
    });
}

/// Fetches nothing until the first answer is in, so that the verdicts have the connection to themselves.
pub fn soon(draw: impl Fn(&Soon) -> AnyView + Clone + Send + 'static) -> AnyView {
    let found = Selection::get().found;
    let answered = Memo::new(move |before| before == Some(&true) || found.read().is_some());
    (move || answered.get().then(|| once_loaded(|| panes().boxed_local(), Box::new(draw.clone())))).into_any()
}

pub fn later(draw: impl Fn(&Later) -> AnyView + Send + 'static) -> AnyView {
    once_loaded(|| views().boxed_local(), Box::new(draw))
}

type Loader<T> = fn() -> LocalBoxFuture<'static, Result<&'static T, SplitLoaderError>>;

fn once_loaded<T: Sync>(loader: Loader<T>, draw: Box<dyn Fn(&T) -> AnyView + Send>) -> AnyView {
    let loaded = RwSignal::new(loader().now_or_never().and_then(Result::ok));
    if loaded.read_untracked().is_none() {
        let workspace = Workspace::get();
        let working = workspace.activity.working();
        spawn_local(async move {
            match loader().await {
                Ok(part) => _ = loaded.try_set(Some(part)),
                Err(_) => workspace.notices.offer_reload(NOT_LOADED),
            }
            drop(working);
        });
    }
    (move || loaded.get().map(|part| untrack(|| draw(part)))).into_any()
}
