//! What the overview has unfolded, which is still so on coming back to it.

use std::collections::BTreeSet;

use leptos::prelude::*;

use crate::document::Workspace;
use crate::say::say;

thread_local! {
    /// By draft and name.
    static OPEN: ArcRwSignal<BTreeSet<(String, String)>> = ArcRwSignal::default();
}

#[derive(Clone, Copy)]
pub struct Fold {
    key: Memo<(String, String)>,
    pub is_open: Memo<bool>,
}

impl Fold {
    pub fn named(name: String) -> Self {
        let workspace = Workspace::get();
        let key = Memo::new(move |_| (workspace.origin.read().draft.key(), name.clone()));
        Self { key, is_open: Memo::new(move |_| OPEN.with(|open| open.read().contains(&key.get()))) }
    }

    pub fn toggle(self) {
        let key = self.key.get_untracked();
        OPEN.with(|open| open.update(|open| _ = open.remove(&key) || open.insert(key)));
    }

    /// A row's title, which shows and hides what the row stands for.
    pub fn title(self, title: AnyView, size: Signal<String>) -> impl IntoView {
        view! {
            <button class="link unfold" aria-expanded=move || self.is_open.get().to_string() on:click=move |_| self.toggle()>
                <b>{title}</b> " " <span class="tag">{size}</span>
            </button>
        }
    }

    /// How many of `total` rows to show, and the button that brings the rest. It never stands for a single row.
    pub fn causes(self, first: usize, total: Signal<usize>) -> (Memo<usize>, impl IntoView) {
        let rest = move || total.get().saturating_sub(first);
        let shown = Memo::new(move |_| if self.is_open.get() || rest() <= 1 { total.get() } else { first });
        let label = move || match self.is_open.get() {
            true => say!("Fewer causes"),
            false => say!(rest() => "{count} more cause" | "{count} more causes"),
        };
        (
            shown,
            view! { <button class="link" hidden=move || rest() <= 1 on:click=move |_| self.toggle()>{label}</button> },
        )
    }
}
