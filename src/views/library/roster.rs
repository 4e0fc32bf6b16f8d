//! Commands and subagents, each with its entry, its fields, its cost and its findings.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::Basis;
use skillpeek_source::t;
use skillpeek_views::library::{self, Arrangement, Definition, Definitions, ShownField};

use super::arrangement::{SharedArrangement, Toolbar};
use super::lists::{AT_A_TIME, ShowMore, file_link, plugin_heading};
use crate::engine::{Question, ask};
use crate::say::say;
use crate::ui::{Count, FindingList, RichText, say_with};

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
    let where_from = t!(
        "Claude Code reads them from `.claude/commands` and `.claude/agents`, or a plugin's `commands` and `agents`."
    );
    view! {
        <div class="listing">
            <Toolbar>
                <p class="muted grow" role="status">{move || roster.get().map(|roster| say!("{total}, as Claude Code lists them", total = roster.total))}</p>
            </Toolbar>
            <div class="roster" role="group" aria-label=say!("Commands and subagents") tabindex="0">
                {members}
                <p class="empty" hidden=move || roster.get().is_none_or(|roster| roster.total > 0)>{say!("Nothing to show.")} " " <RichText text=where_from /></p>
                <ShowMore most total />
            </div>
        </div>
    }
}

fn member(Definition { node, entry, always, when_used, fields, findings }: Definition, basis: Basis) -> impl IntoView {
    let entry = match entry {
        Ok(text) => view! { <pre class="sent">{text}</pre> }.into_any(),
        Err(why) => view! { <p class="aside muted"><RichText text=t!("No entry: {why}.", why) /></p> }.into_any(),
    };
    let cost = say_with!(
        "{always} tokens always, {when_used} when used",
        always = view! { <Count tokens=always basis /> },
        when_used = view! { <Count tokens=when_used basis /> },
    );
    let field = |ShownField { key, value }| view! { <div><dt>{key}</dt><dd>{value}</dd></div> };
    view! {
        <article aria-label=node.label()>
            <div>
                <p>{file_link(&node.label(), node.path.as_deref().unwrap_or_default())} " " <span class="tag">{node.kind.label().to_string()}</span></p>
                <p class="muted">{cost}</p>
            </div>
            <div>
                {entry}
                {(!fields.is_empty()).then(|| view! { <dl>{fields.into_iter().map(field).collect_view()}</dl> })}
                {(!findings.is_empty()).then(|| view! { <FindingList findings /> })}
            </div>
        </article>
    }
}
