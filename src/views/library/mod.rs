//! The Library view: many skills at once.

mod arrangement;
mod as_settings;
mod budget;
mod budget_entries;
mod folds;
mod graph;
mod lists;
mod overview;
mod roster;
mod rows;
mod rule_groups;
mod scrolls;
mod table;

pub use as_settings::ChoicesInSettings;
pub use budget::CatalogCosts;
pub use budget_entries::{ApplyChoices, ListEntries};
pub use graph::DrawFlows;
pub use overview::Survey;
pub use roster::ListRoster;
pub use rule_groups::{FindingsOfGroup, FixGroup};
pub use table::ListSkills;

use leptos::prelude::*;

use self::arrangement::SharedArrangement;
use crate::document::{LibraryTab, Tab, Workspace};
use crate::say::say;
use crate::ui::Tabs;
use crate::views::routing::RoutingTest;
use crate::views::settings::PlacementPicker;

#[component]
pub fn LibraryView() -> impl IntoView {
    let workspace = Workspace::get();
    let tab = workspace.select(|state| LibraryTab::from_id(&state.tab));
    SharedArrangement::provide(workspace);
    scrolls::keep(workspace, tab);
    let panel = move || match tab.get() {
        LibraryTab::Overview => overview::OverviewTab().into_any(),
        LibraryTab::Skills => table::TableTab().into_any(),
        LibraryTab::Budget => budget::BudgetTab().into_any(),
        LibraryTab::Graph => graph::GraphTab().into_any(),
        LibraryTab::Roster => roster::RosterTab().into_any(),
        LibraryTab::Triggers => view! { <div class="results"><RoutingTest /></div> }.into_any(),
    };
    view! {
        <div class="library">
            <div class="library-bar">
                <Tabs label=say!("Library") selected=tab.into() on_select=move |to: LibraryTab| workspace.set_tab(to) />
                <PlacementPicker />
            </div>
            <section class="library-panel" role="tabpanel" aria-label=say!("Library")>{panel}</section>
        </div>
    }
}
