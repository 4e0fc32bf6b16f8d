//! Every harness's entry, side by side.

use leptos::prelude::*;
use skillpeek_harness::Harness;

use super::Selection;
use super::catalog::Reasons;
use super::strip::{Listing, brief, listing_in};
use crate::engine::Answer;
use crate::ui::{CopyButton, MarkedText, count};

#[component]
pub fn CompareTab(verdicts: Answer<Vec<Listing>>) -> impl IntoView {
    let selection = Selection::get();
    let card = move |listing: Listing| {
        let outcome = brief(listing.verdict.outcome, listing.tokens, listing.basis);
        let Listing { harness, verdict, entry, tokens, basis, .. } = listing;
        let entry = entry.map(|marked| {
            let text = marked.text.clone();
            view! {
                <pre class="sent"><MarkedText marked path=selection.main_file() /></pre>
                <footer>
                    <span class="muted">{format!("{} tokens · {}", count(tokens, basis), basis.label())}</span>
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
    view! { <div class="cards">{Harness::ALL.map(|harness| move || listing_in(verdicts, harness).map(card)).to_vec()}</div> }
}
