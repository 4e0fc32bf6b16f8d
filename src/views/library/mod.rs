//! The Library view: many skills at once.

mod budget;
mod budget_entries;
mod graph;
mod roster;
mod rows;
mod table;

use leptos::prelude::*;
use skillpeek_source::format::thousands;
use skillpeek_views::library::Arrangement;

use crate::document::Workspace;
use crate::engine::Handler;
use crate::ui::{Tabs, Toggle};
use crate::views::routing::RoutingTest;
use crate::views::settings::PlacementPicker;

pub const QUESTIONS: &[Handler] = &[
    Handler::of::<table::ListSkills>(),
    Handler::of::<budget::CatalogCosts>(),
    Handler::of::<budget_entries::ListEntries>(),
    Handler::of::<budget_entries::ApplyChoices>(),
    Handler::of::<graph::DrawFlows>(),
    Handler::of::<roster::ListRoster>(),
];

const TABS: &[(&str, &str)] = &[
    ("", "Skills"),
    ("budget", "Budget"),
    ("graph", "Graph"),
    ("roster", "Commands and subagents"),
    ("triggers", "Triggers"),
];
/// How many more flows or subagents each "Show more" brings.
const AT_A_TIME: usize = 40;

#[component]
pub fn LibraryView() -> impl IntoView {
    let workspace = Workspace::get();
    let tab = workspace.select(|state| state.tab.clone());
    provide_context(SharedArrangement { workspace, now: Memo::new(move |_| workspace.extra(SharedArrangement::KEY)) });
    let panel = move || match tab.read().as_str() {
        "budget" => budget::BudgetTab().into_any(),
        "graph" => graph::GraphTab().into_any(),
        "roster" => roster::RosterTab().into_any(),
        "triggers" => view! { <div class="results"><RoutingTest /></div> }.into_any(),
        _ => table::TableTab().into_any(),
    };
    view! {
        <div class="library">
            <div class="library-bar">
                <Tabs label="Library" tabs=TABS selected=tab on_select=move |id: &str| workspace.state.write().tab = id.to_owned() />
                <PlacementPicker />
            </div>
            <section class="library-panel" role="tabpanel" aria-label="Library">{panel}</section>
        </div>
    }
}

/// The sort order and the filters, which all the tabs share.
#[derive(Clone, Copy)]
struct SharedArrangement {
    workspace: Workspace,
    now: Memo<Arrangement>,
}

impl SharedArrangement {
    const KEY: &str = "library";

    fn get() -> Self {
        expect_context()
    }

    fn change(self, change: impl FnOnce(&mut Arrangement)) {
        let mut arrangement = self.now.get_untracked();
        change(&mut arrangement);
        self.workspace.set_extra(Self::KEY, &arrangement);
    }

    /// A checkbox for one flag, ticked while the flag is `ticked`.
    fn toggle(self, label: &'static str, flag: fn(&mut Arrangement) -> &mut bool, ticked: bool) -> impl IntoView {
        let on = Signal::derive(move || *flag(&mut self.now.get()) == ticked);
        view! { <Toggle label on on_change=move |on| self.change(|now| *flag(now) = on == ticked) /> }
    }
}

/// The filter and the "only problems" box, and then a tab's own controls.
#[component]
fn Toolbar(children: Children) -> impl IntoView {
    let arranged = SharedArrangement::get();
    view! {
        <div class="row toolbar">
            <input
                type="search"
                aria-label="Filter by name or plugin"
                placeholder="Name or plugin"
                prop:value=move || arranged.now.read().filter.clone()
                on:input=move |event| arranged.change(|now| now.filter = event_target_value(&event))
            />
            {arranged.toggle("Only problems", |now| &mut now.troubled, true)}
            {children()}
        </div>
    }
}

/// A name that opens its file.
fn opener(name: &str, path: &str) -> AnyView {
    let (workspace, path) = (Workspace::get(), path.to_owned());
    view! { <button class="link" title=path.clone() on:click=move |_| workspace.show(&path, None)>{name.to_owned()}</button> }
        .into_any()
}

/// A list of `total` things of which only the first `most` are asked for.
#[component]
fn ShowMore(most: RwSignal<usize>, total: Signal<usize>) -> impl IntoView {
    view! {
        <button class="show-more" hidden={move || total.get() <= most.get()} on:click=move |_| *most.write() += AT_A_TIME>
            {move || format!("Show more ({} left)", thousands(total.get().saturating_sub(most.get())))}
        </button>
    }
}

/// A heading wherever the plugin changes in a list that is in order of plugin.
fn plugin_heading(last: &mut Option<String>, plugin: &Option<String>) -> Option<impl IntoView + use<>> {
    let is_new = std::mem::replace(last, plugin.clone()) != *plugin;
    is_new.then(|| view! { <h2 class="plugin">{plugin.clone().unwrap_or_else(|| NO_PLUGIN.to_owned())}</h2> })
}

const NO_PLUGIN: &str = "In no plugin";
