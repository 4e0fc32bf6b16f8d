//! The learner's progress and language, kept in this browser.

use leptos::prelude::*;
use skillpeek_views::learn::{Language, Progress};

use crate::say::say;

const KEY: &str = "skillpeek.progress";

thread_local! {
    static PROGRESS: ArcRwSignal<Progress> = ArcRwSignal::new(stored().unwrap_or_default());
}

/// gloo's storage throws where the browser has switched it off, which would stop the page.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// `None` if there is no storage, or it holds something that this release must not replace.
fn stored() -> Option<Progress> {
    storage()?.get_item(KEY).ok()?.map_or(Some(Progress::default()), |json| Progress::from_json(&json))
}

/// Starts from what is stored, which another tab may have added to.
fn change(change: impl Fn(&mut Progress)) {
    PROGRESS.with(|progress| progress.update(&change));
    if let Some((mut stored, storage)) = stored().zip(storage()) {
        change(&mut stored);
        _ = storage.set_item(KEY, &stored.to_json());
    }
}

pub fn is_done(id: &str) -> bool {
    PROGRESS.with(|progress| progress.read().is_done(id))
}

pub fn finish(id: &str) {
    change(|progress| progress.finish(id));
}

/// The learner's choice, or else the browser's.
pub fn language() -> Memo<Language> {
    let browser = window().navigator().language().unwrap_or_default();
    let fallback = if browser.starts_with(Language::Ru.id()) { Language::Ru } else { Language::En };
    Memo::new(move |_| PROGRESS.with(|progress| progress.read().language).unwrap_or(fallback))
}

#[component]
pub fn LanguageSwitch(language: Memo<Language>) -> impl IntoView {
    let button = move |own: Language| {
        view! {
            <button
                lang=own.id()
                aria-pressed=move || (language.get() == own).to_string()
                on:click=move |_| change(|progress| progress.language = Some(own))
            >
                {own.pick("English", "Русский")}
            </button>
        }
    };
    view! { <div class="segments" role="group" aria-label=say!("Language") lang="en">{Language::ALL.into_iter().map(button).collect_view()}</div> }
}
