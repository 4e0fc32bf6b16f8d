//! One click below the entry: the whole catalog as sent, and how far the model of a harness was checked.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Budget, Harness, Part};
use skillpeek_source::format::thousands;

use crate::engine::{Question, Selection, ask};
use crate::ui::{Parts, RichText, count, percent};

#[derive(Serialize, Deserialize)]
pub struct WholeCatalog(Harness);

impl Question for WholeCatalog {
    type Answer = (Vec<Part>, Tokens, Basis, Option<Budget>);

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let (parts, meter) = (analysis.catalog_parts(self.0), analysis.meter(self.0));
        let tokens = meter.parts(&parts);
        (parts, tokens, meter.basis, analysis.catalog(self.0).budget.clone())
    }
}

#[component]
pub fn Whole() -> impl IntoView {
    let harness = Selection::get().harness;
    let whole = ask(move || Some(WholeCatalog(harness.get())));
    move || {
        let (parts, tokens, basis, budget) = (*whole.get()?).clone();
        let budget = match budget {
            None => view! { <p class="muted">"There is no budget: every entry is sent."</p> }.into_any(),
            Some(Budget { limit, unit, used, rule, .. }) => view! {
                <p>{format!("It takes {} of a budget of {} {unit}.", thousands(used), thousands(limit))}</p>
                <div class="bar"><span style:width=percent(used, limit)></span></div>
                <p class="muted"><RichText text=rule /></p>
            }
            .into_any(),
        };
        Some(
            view! { <p><b>{count(tokens, basis)} " tokens"</b> " in all."</p> {budget} <Parts parts basis path=String::new() /> },
        )
    }
}

#[component]
pub fn Checked() -> impl IntoView {
    let harness = Selection::get().harness;
    move || {
        let profile = harness.get().profile();
        let unverified = profile.unverified.iter().map(|text| view! { <li><RichText text=*text /></li> });
        view! {
            <p>{format!("Compared byte for byte with what {} {} produces. Not verified:", profile.title, profile.version)}</p>
            <ul>{unverified.collect_view()}</ul>
        }
    }
}
