//! Every harness's entry, side by side.

use leptos::prelude::*;
use skillpeek_harness::Harness;

use super::catalog::Reasons;
use super::verdicts::{CatalogResult, result_in, short_verdict};
use crate::engine::{Answer, Selection};
use crate::ui::{CopyButton, MarkedText, tokens_in_words};

#[component]
pub fn CompareTab(verdicts: Answer<Vec<CatalogResult>>) -> impl IntoView {
    let selection = Selection::get();
    let card = move |result: CatalogResult| {
        let outcome = short_verdict(result.grade, result.tokens, result.basis);
        let CatalogResult { harness, verdict, entry, tokens, basis, .. } = result;
        let entry = entry.map(|marked| {
            let text = marked.text.clone();
            view! {
                <pre class="sent"><MarkedText marked path=selection.main_file() /></pre>
                <footer>
                    <span class="muted">{format!("{} · {}", tokens_in_words(tokens, basis), basis.label())}</span>
                    <CopyButton text class="small" />
                </footer>
            }
        });
        view! {
            <article class="card">
                <header>
                    <h2>{harness.title()} " " <span class="version">{harness.profile().version}</span></h2>
                    {outcome}
                </header>
                <Reasons reasons=verdict.reasons />
                {entry}
            </article>
        }
    };
    view! { <div class="cards">{Harness::ALL.map(|harness| move || result_in(verdicts, harness).map(card)).to_vec()}</div> }
}
