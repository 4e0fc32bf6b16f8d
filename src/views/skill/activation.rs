//! The Activation tab: what enters the context when the skill is used.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Activation, Caller, Harness};

use crate::document::Workspace;
use crate::engine::{Focus, Question, Selection, ask};
use crate::say::say;
use crate::ui::{Parts, RichText, tokens_in_words};

const CALLER: &str = "caller";

#[derive(Serialize, Deserialize)]
pub struct Activate(Focus, Harness, Caller);

impl Question for Activate {
    type Answer = Option<(Activation, Tokens, Basis)>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let Self(focus, harness, by) = self;
        let (activation, meter) = (analysis.activation(harness, focus.skill(analysis)?, by), analysis.meter(harness));
        let tokens = meter.parts(&activation.parts);
        Some((activation, tokens, meter.basis))
    }
}

#[component]
pub fn ActivationTab() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let by = Memo::new(move |_| workspace.extra::<Caller>(CALLER));
    let answer = ask(move || Some(Activate(selection.focus.get(), selection.harness.get(), by.get())));
    let caller = move |(caller, title)| {
        let pressed = move || (by.get() == caller).to_string();
        view! { <button aria-pressed=pressed on:click=move |_| workspace.set_extra(CALLER, &caller)>{title}</button> }
    };
    let sent = move || {
        let (Activation { parts, summary, .. }, tokens, basis) = (*answer.get()?).clone()?;
        let text = (!parts.is_empty()).then(|| {
            view! {
                <p><b>{tokens_in_words(tokens, basis)} " "</b> <span class="muted">"· " {basis.label().to_string()}</span></p>
                <Parts parts basis path=selection.main_file() />
            }
        });
        Some(view! { <p><RichText text=summary /></p> {text} })
    };
    view! {
        <div class="row">
            <div class="segments" role="group" aria-label=say!("Who activates it")>
                {[(Caller::Model, say!("By the model")), (Caller::User, say!("By the user"))].map(caller).into_iter().collect_view()}
            </div>
            <input
                class="grow"
                aria-label=say!("Sample arguments")
                placeholder=say!("Sample arguments")
                spellcheck="false"
                prop:value=workspace.select(|state| state.settings.arguments.clone())
                on:input=move |event| workspace.adjust(|settings| settings.arguments = event_target_value(&event))
            />
        </div>
        {sent}
    }
}
