//! Views whose code is fetched when they are first shown.

use futures_util::{FutureExt, TryFutureExt};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::Loading;
use crate::document::Workspace;
use crate::engine::Selection;

/// `lazy_view!(piece, view, name: Type, …)`, with each variable that the view uses.
macro_rules! lazy_view {
    ($piece:ident, $view:expr $(, $name:ident: $kind:ty)*) => {
        $crate::ui::when_loaded(
            $crate::browser::on_demand!($piece, |($($name,)*)| $view.into_any() => fn(($($kind,)*)) -> AnyView),
            ($($name,)*),
        )
    };
}
pub(crate) use lazy_view;

type Draw = Box<dyn Fn() -> AnyView + Send + Sync>;

pub fn when_loaded<P: Copy + Send + Sync + 'static>(code: Loading<fn(P) -> AnyView>, props: P) -> AnyView {
    draw_when_loaded(code.map_ok(move |draw| Box::new(move || draw(props)) as Draw).boxed_local())
}

fn draw_when_loaded(mut code: Loading<Draw>) -> AnyView {
    let (workspace, loaded) = (Workspace::get(), RwSignal::new(None));
    let finish = move |code| match code {
        Ok(draw) => _ = loaded.try_set(Some(draw)),
        Err(_) => workspace.notices.offer_reload(),
    };
    match (&mut code).now_or_never() {
        Some(code) => finish(code),
        None => {
            let working = workspace.activity.working();
            spawn_local(async move {
                finish(code.await);
                drop(working);
            });
        }
    }
    (move || loaded.read().as_ref().map(|draw: &Draw| untrack(draw))).into_any()
}

/// Draws nothing until the first answer is in, so that the verdicts have the connection to themselves.
pub fn after_verdicts(draw: Draw) -> AnyView {
    let found = Selection::get().found;
    let answered = Memo::new(move |before| before == Some(&true) || found.read().is_some());
    (move || answered.get().then(|| untrack(&draw))).into_any()
}
