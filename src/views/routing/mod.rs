//! The description-only test: requests tried against the catalog, for the selected skill.

mod blind;
mod pairs;
mod requests;
mod state;

pub use blind::BlindPrompt;
pub use pairs::FindAlike;
pub use requests::ReadRequests;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::routing::{self, Match, Reply, Report, Request, Stamp};
use skillpeek_harness::Harness;
use state::Tester;

use crate::document::{View, Workspace};
use crate::engine::{Answer, Question, Selection, ask};
use crate::say::say;
use crate::ui::{RichText, SelectField};

#[derive(Serialize, Deserialize)]
pub struct TryRequests(Option<Harness>, String, Vec<Request>, String, Option<Stamp>);

impl Question for TryRequests {
    type Answer = Report;

    fn answer(self, analysis: &Analysis) -> Report {
        let Self(harness, path, requests, reply, stamp) = self;
        routing::report(analysis, harness, &path, &requests, Reply { text: &reply, stamp })
    }
}

#[component]
pub fn RoutingTest() -> impl IntoView {
    let (test, selection) = (Tester::new(), Selection::get());
    let in_library = Workspace::get().select(|state| View::of(state) == View::Library);
    let report = ask(move || {
        let stored = test.stored.get();
        Some(TryRequests(test.harness.get(), test.path.get(), test.requests.get(), stored.reply, stored.answered))
    });
    let shown = RwSignal::new(0);
    Effect::watch(move || test.path.track(), move |(), _, _| shown.set(0), false);
    let skills = Signal::derive(move || {
        let found = selection.found.read();
        found.iter().flat_map(|found| &found.skills).map(|skill| (skill.path.clone(), skill.name.clone())).collect()
    });
    let mut catalogs = Harness::ALL.map(|harness| (harness.id().to_owned(), harness.title().to_owned())).to_vec();
    catalogs.push((String::new(), say!("Whole descriptions")));
    let catalog = Signal::derive(move || test.harness.get().map_or("", Harness::id).to_owned());
    view! {
        <section class="routing" aria-label=say!("Description-only test")>
            <div class="routing-trials">
                <div>
                    <h2>{say!("Would a request find this skill?")}</h2>
                    <p class="muted">{say!("A guide, not a model: it matches words in names and descriptions.")}</p>
                </div>
                <div class="row">
                    {move || in_library.get().then(|| {
                        view! { <SelectField label=say!("Skill") options=skills value=test.path on_change=move |path| test.workspace.select_skill(path) /> }
                    })}
                    <SelectField label=say!("Catalog") options=catalogs value=catalog on_change=move |id: String| test.rank_in(Harness::from_id(&id)) />
                </div>
                {move || entry(report, shown.get())}
                <requests::Requests test report shown />
            </div>
            <div>
                <blind::BlindTest test report />
                <pairs::Pairs test in_library />
            </div>
        </section>
    }
}

/// All that is ranked, with the words that request number `shown` matches marked.
fn entry(report: Answer<Report>, shown: usize) -> Option<AnyView> {
    let report = report.get()?;
    let run = |(text, found): (&str, Option<&Match>)| match found {
        Some(found) => view! { <mark class:against=found.excluded>{text.to_owned()}</mark> }.into_any(),
        None => text.to_owned().into_any(),
    };
    let listed = report.name.clone().map(|name| {
        let rivals = match report.rivals {
            0 => say!("alone in the catalog"),
            rivals => say!(rivals => "against {count} other" | "against {count} others"),
        };
        view! {
            <div class="sent routing-entry" role="group" aria-label=say!("What is ranked") tabindex="0">
                <p class="row"><b class="grow">{name}</b> <span class="muted">{rivals}</span></p>
                {report.highlighted(shown).into_iter().map(run).collect_view()}
            </div>
        }
    });
    let loss = report.loss.clone().map(|text| view! { <p class="aside trouble"><RichText text /></p> });
    Some((listed, loss).into_any())
}
