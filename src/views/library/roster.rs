//! Commands and subagents, each with its entry, its fields, its cost and its findings.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::Basis;
use skillpeek_source::format::thousands;
use skillpeek_views::library::{self, Arrangement, Definition, Definitions, ShownField};

use super::{AT_A_TIME, SharedArrangement, ShowMore, Toolbar, opener, plugin_heading};
use crate::engine::{Question, ask};
use crate::ui::{Count, FindingList, RichText};

const NONE: &str =
    "Claude Code reads them from `.claude/commands` and `.claude/agents`, or a plugin's `commands` and `agents`.";

#[derive(Serialize, Deserialize)]
pub struct ListRoster(Arrangement, usize);

impl Question for ListRoster {
    type Answer = Definitions;

    fn answer(self, analysis: &Analysis) -> Definitions {
        library::definitions(analysis, &self.0, self.1)
    }
}

#[component]
pub fn RosterTab() -> impl IntoView {
    let (arranged, most) = (SharedArrangement::get(), RwSignal::new(AT_A_TIME));
    let roster = ask(move || Some(ListRoster(arranged.now.get(), most.get())));
    let total = Signal::derive(move || roster.get().map_or(0, |roster| roster.total));
    let members = move || {
        let (roster, mut plugin) = (roster.get()?, None);
        let one = |it: &Definition| (plugin_heading(&mut plugin, &it.node.plugin), member(it.clone(), roster.basis));
        Some(roster.shown.iter().map(one).collect_view())
    };
    view! {
        <div class="listing">
            <Toolbar>
                <p class="muted grow" role="status">{move || roster.get().map(|roster| format!("{}, as Claude Code lists them", thousands(roster.total)))}</p>
            </Toolbar>
            <div class="roster" role="group" aria-label="Commands and subagents" tabindex="0">
                {members}
                <p class="empty" hidden=move || roster.get().is_none_or(|roster| roster.total > 0)>"Nothing to show. " <RichText text=NONE /></p>
                <ShowMore most total />
            </div>
        </div>
    }
}

fn member(Definition { node, entry, always, when_used, fields, findings }: Definition, basis: Basis) -> impl IntoView {
    let entry = match entry {
        Ok(text) => view! { <pre class="sent">{text}</pre> }.into_any(),
        Err(why) => view! { <p class="aside muted"><RichText text=format!("No entry: {why}.") /></p> }.into_any(),
    };
    let field = |ShownField { key, value }| view! { <div><dt>{key}</dt><dd>{value}</dd></div> };
    view! {
        <article aria-label=node.label()>
            <div>
                <p>{opener(&node.label(), node.path.as_deref().unwrap_or_default())} " " <span class="tag">{node.kind.label().to_string()}</span></p>
                <p class="muted"><Count tokens=always basis /> " tokens always, " <Count tokens=when_used basis /> " when used"</p>
            </div>
            <div>
                {entry}
                {(!fields.is_empty()).then(|| view! { <dl>{fields.into_iter().map(field).collect_view()}</dl> })}
                {(!findings.is_empty()).then(|| view! { <FindingList findings /> })}
            </div>
        </article>
    }
}
