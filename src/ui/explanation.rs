//! What `skillpeek explain` says of a rule.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Explanation, Section};

use super::text::RichText;
use crate::engine::{Question, ask};

/// The worker answers, since it has the rules already.
#[derive(Serialize, Deserialize)]
pub struct ExplainRule(String);

impl Question for ExplainRule {
    type Answer = Option<Explanation>;

    fn answer(self, _: &Analysis) -> Option<Explanation> {
        lint::rule(&self.0).ok()?.map(lint::explain)
    }
}

pub fn explanation(rule: String) -> impl IntoView {
    let answer = ask(move || Some(ExplainRule(rule.clone())));
    let explanation = Memo::new(move |_| answer.get().and_then(|it| (*it).clone()));
    let section = |Section { title, text, sample }| {
        let sample = (!sample.is_empty()).then(|| view! { <pre class="sent">{sample}</pre> });
        view! { <dt>{title.to_string()}</dt> <dd><RichText text /> {sample}</dd> }
    };
    move || {
        explanation.get().map(|Explanation { summary, sections, .. }| {
            view! { <p><RichText text=summary /></p> <dl>{sections.into_iter().map(section).collect_view()}</dl> }
        })
    }
}
