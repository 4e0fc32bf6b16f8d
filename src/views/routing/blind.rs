//! The blind test: a prompt to take to a real model, and a place for its reply.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::routing::{self, Report, Request, Stamp};
use skillpeek_harness::Harness;

use super::state::Tester;
use crate::engine::{Answer, Question, ask};
use crate::say::say;
use crate::ui::{CopyButton, Fold};

#[derive(Serialize, Deserialize)]
pub struct BlindPrompt(Option<Harness>, Vec<Request>);

impl Question for BlindPrompt {
    type Answer = (String, Stamp);

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let router = routing::router(analysis, self.0);
        (router.blind_prompt(&self.1), router.stamp(&self.1))
    }
}

#[component]
pub fn BlindTest(test: Tester, report: Answer<Report>) -> impl IntoView {
    let tally = move || report.get().map(|report| report.blind_tally.to_string()).filter(|tally| !tally.is_empty());
    let is_stale = move || report.get().is_some_and(|report| report.is_stale);
    view! {
        <Fold title=say!("Ask a real model: the blind test")><Steps test /></Fold>
        <div role="status">{move || tally().map(|tally| view! { <p class="aside" class:trouble=is_stale>{tally}</p> })}</div>
    }
}

#[component]
fn Steps(test: Tester) -> impl IntoView {
    let has_requests = move || test.requests.read().iter().any(|request| !request.is_blank());
    let prompt = ask(move || has_requests().then(|| BlindPrompt(test.harness.get(), test.requests.get())));
    let text = Signal::derive(move || prompt.get().map(|prompt| prompt.0.clone()).unwrap_or_default());
    let stamp = move || prompt.get().map(|prompt| prompt.1);
    let replied = move |event: web_sys::Event| {
        let reply = event_target_value(&event);
        let field = |name: &str| {
            js_sys::Reflect::get(&event, &name.into()).ok().and_then(|it| it.as_string()).unwrap_or_default()
        };
        let is_pasted = field("inputType").starts_with("insertFrom") || field("data").chars().nth(1).is_some();
        test.store(|stored| {
            // Typing and deleting do not make an old reply the answer to a new prompt.
            if stored.reply.is_empty() || is_pasted {
                stored.answered = stored.copied.or(stamp());
            }
            stored.reply = reply;
        });
    };
    view! {
        <p class="muted" hidden=has_requests>{say!("Type some requests first.")}</p>
        <div class="routing-steps" hidden=move || !has_requests()>
            <p>{say!("Paste the prompt into a new chat with any model. It holds the catalog and your requests, and not what you expect.")}</p>
            <div><CopyButton text label=say!("Copy the prompt") on:click=move |_| test.store(|stored| stored.copied = stamp()) /></div>
            <textarea
                rows="3"
                data-takes-paste=""
                aria-label=say!("The model's reply")
                placeholder=say!("Paste the model's reply here")
                spellcheck="false"
                prop:value=move || test.stored.get().reply
                on:input=replied
            />
        </div>
    }
}
