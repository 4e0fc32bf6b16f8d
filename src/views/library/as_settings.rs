//! Making Budget's choices in the selected harness's own settings, which leaves the skills as they are.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_exchange::history::Trial;
use skillpeek_harness::Harness;
use skillpeek_harness::switches::{self, InSettings};
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::t;

use crate::document::Workspace;
use crate::engine::{Engine, Question, Selection, ask};
use crate::say::say;
use crate::ui::{CopyButton, RichText};

#[derive(Serialize, Deserialize)]
pub struct ChoicesInSettings(Harness);

impl Question for ChoicesInSettings {
    type Answer = InSettings;

    fn answer(self, analysis: &Analysis) -> InSettings {
        switches::in_settings(analysis, self.0)
    }
}

#[component]
pub fn AsSettings() -> impl IntoView {
    let (workspace, engine, harness) = (Workspace::get(), Engine::get(), Selection::get().harness);
    let is_trying = workspace.select(|state| state.settings.switched_off.len() + state.settings.manual_only.len() > 0);
    let answer = ask(move || is_trying.get().then(|| ChoicesInSettings(harness.get())));
    let apply = move |_| {
        let Some(chosen) = answer.get() else { return };
        let settings = workspace.state.read_untracked().settings.clone();
        let left = Trial {
            switched_off: &settings.switched_off - &chosen.switched,
            manual_only: &settings.manual_only - &chosen.switched,
            switched_on: settings.switched_on,
        };
        let files = Sentence::list(chosen.changes.iter().map(|change| change.path()));
        workspace.apply_trial(
            t!("Changed `{files}`. Download the folder to keep it.", files),
            &chosen.changes,
            Some(left),
        );
    };
    move || {
        let (InSettings { changes, at_home, unable, .. }, harness) =
            (&*answer.get().filter(|_| is_trying.get())?, harness.get());
        let offer = changes.first().map(|change| {
            t!("Or leave the skills as they are, and tell only {harness}, in `{file}`.", harness, file = change.path())
        });
        let paths = first_few(unable.iter().map(|path| Sentence::verbatim(format!("`{path}`"))), 3);
        let unable = (!unable.is_empty()).then(|| t!("No setting of {harness} does this for {paths}.", harness, paths));
        let words = Sentence::paragraph(offer.into_iter().chain(unable));
        let write = (!changes.is_empty()).then(|| {
            view! { <button disabled=move || !engine.settled.get() on:click=apply>{say!("Write the setting")}</button> }
        });
        let paste = at_home.clone().map(|(file, text)| view! {
            <div class="row">
                <p class="grow"><RichText text=t!("To tell only {harness}, add this to `{file}`:", harness, file) /></p>
                <CopyButton text=text.clone() />
            </div>
            <pre class="sent" tabindex="0">{text}</pre>
        });
        let row = (!words.is_empty())
            .then(|| view! { <div class="row"><p class="grow"><RichText text=words /></p>{write}</div> });
        Some(view! { <div class="as-settings">{row}{paste}</div> })
    }
}
