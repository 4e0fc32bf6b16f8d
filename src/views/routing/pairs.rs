//! The skills most easily confused: across a library, or with the one being edited.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::routing::{self, Candidate, Pair};
use skillpeek_harness::Harness;

use super::state::Tester;
use crate::engine::{Question, Selection, ask};
use crate::say::say;
use crate::ui::say_with;

const MOST_PAIRS: usize = 15;

/// With a path, only that skill's closest.
#[derive(Serialize, Deserialize)]
pub struct FindAlike(Option<Harness>, Option<String>);

impl Question for FindAlike {
    type Answer = Vec<Pair>;

    fn answer(self, analysis: &Analysis) -> Vec<Pair> {
        let router = routing::router(analysis, self.0);
        self.1.map_or_else(|| router.confusable(MOST_PAIRS), |path| router.closest(&path).into_iter().collect())
    }
}

#[component]
pub fn Pairs(test: Tester, in_library: Memo<bool>) -> impl IntoView {
    let pairs = ask(move || Some(FindAlike(test.harness.get(), (!in_library.get()).then(|| test.path.get()))));
    let found = Selection::get().found;
    let name = move |Candidate { path, name, description }: Candidate| {
        // Only a skill can be put to the test, so a command opens in the editor.
        let open = move |_| match found.get().is_some_and(|found| found.skills.iter().any(|skill| skill.path == path)) {
            true => test.workspace.select_skill(path.clone()),
            false => test.workspace.show(&path, None),
        };
        view! { <button class="link" title=description on:click=open>{name}</button> }
    };
    let pair = move |Pair { skills: [first, second], likeness, shared }: Pair| {
        view! {
            <li>
                <span>{say_with!("{first} and {second}", first = name(first), second = name(second))}</span>
                <span class="count muted">{say!("{percent}% alike", percent = (likeness * 100.).round() as usize)}</span>
                <span class="routing-words">{shared.into_iter().map(|word| view! { <span class="tag">{word}</span> }).collect_view()}</span>
            </li>
        }
    };
    move || {
        let pairs = pairs.get().filter(|pairs| in_library.get() || !pairs.is_empty())?;
        Some(view! {
            <section class="routing-pairs">
                <h3 class="small-heading">{if in_library.get() { say!("Most easily confused") } else { say!("Closest description") }}</h3>
                <p class="muted" hidden=!pairs.is_empty()>{say!("No two descriptions are much alike.")}</p>
                <ul>{pairs.iter().cloned().map(pair).collect_view()}</ul>
            </section>
        })
    }
}
