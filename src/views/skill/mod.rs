//! The Skill view: verdicts on top, then the tree, the editor and the results, with the findings below.

mod activation;
mod audit;
mod catalog;
mod compare;
mod details;
mod files;
mod findings;
mod manual_only;
mod tree;
mod verdicts;

pub use activation::Activate;
pub use audit::AuditSkill;
pub use details::WholeCatalog;
pub use findings::{FixAll, Lint};
pub use manual_only::{IsManualOnly, SetManualOnly};
pub use tree::{DraftMove, LevelsAsOpened, MeasureTree, PlanStep, SeldomNeeded};
pub use verdicts::Verdicts;

use leptos::prelude::*;
use skillpeek_checks::lint::Finding;
use skillpeek_source::sentence::Phrase;

use self::tree::{TreePane, TreeState};
use self::verdicts::CatalogResult;
use crate::document::{SkillTab, Tab, Workspace, tabs};
use crate::engine::{Answer, Selection, ask};
use crate::say::say;
use crate::ui::{Tabs, after_verdicts, lazy_view};
use crate::views::editor::FilePane;
use crate::views::routing::RoutingTest;
use crate::views::timeline::Timeline;

// Only a narrow screen shows one at a time.
tabs! {
    enum Pane {
        Results = ("results", Phrase("Results")),
        Editor = ("editor", Phrase("Editor")),
        Tree = ("tree", Phrase("Files")),
        Findings = ("findings", Phrase("Findings")),
    }
}

#[component]
pub fn SkillView() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let tab = workspace.select(|state| SkillTab::from_id(&state.tab));
    let boundaries = RwSignal::new(false);
    let verdicts = ask(move || Some(Verdicts { focus: selection.focus.get(), boundaries: boundaries.get() }));
    let findings = ask(move || Some(Lint(selection.focus.get())));
    let tree = TreeState::ask();
    let no_skill = Memo::new(move |_| selection.found.read().as_ref().is_some_and(|found| found.skill.is_none()));

    let pane = RwSignal::new(Pane::Results);
    Effect::new(move || {
        workspace.document_number.track();
        let wants_editor =
            workspace.state.read_untracked().exercise.is_some() || workspace.span_to_select.read_untracked().is_some();
        pane.set(if wants_editor { Pane::Editor } else { Pane::Results });
    });
    Effect::watch(move || workspace.file_requested.track(), move |(), _, _| pane.set(Pane::Editor), false);
    Effect::watch(move || tab.get(), move |tab, _, _| _ = tab.hides_editor().then(|| pane.set(Pane::Results)), false);

    let results = move || match tab.get() {
        // A plugin may have hooks and no skill.
        SkillTab::Audit => lazy_view!(views, audit::AuditTab()),
        _ if no_skill.get() => {
            let advice = say!("There is no skill here. Add a SKILL.md, or see the Library or “Before you install”.");
            view! { <p class="empty">{advice}</p> }.into_any()
        }
        SkillTab::Catalog => view! { <catalog::CatalogTab verdicts findings boundaries tree /> }.into_any(),
        SkillTab::Activation => lazy_view!(views, activation::ActivationTab()),
        SkillTab::Tree => lazy_view!(views, view! { <tree::TreeTab tree /> }, tree: TreeState),
        SkillTab::Compare => {
            lazy_view!(views, view! { <compare::CompareTab verdicts /> }, verdicts: Answer<Vec<CatalogResult>>)
        }
        SkillTab::Context => lazy_view!(views, Timeline()),
        SkillTab::Triggers => lazy_view!(views, RoutingTest()),
    };
    let tree_and_file = move || {
        lazy_view!(
            panes,
            view! { <TreePane tree /> <FilePane findings tree=tree.references() /> },
            findings: Answer<Vec<Finding>>,
            tree: TreeState
        )
    };
    let findings_pane =
        move || lazy_view!(panes, view! { <findings::FindingsPane findings /> }, findings: Answer<Vec<Finding>>);
    view! {
        <div class="workbench" class:wide=move || tab.get().hides_editor() data-pane=move || pane.get().id()>
            <verdicts::VerdictStrip verdicts />
            <div class="pane-tabs">
                <Tabs label=say!("Panes") selected=pane.into() on_select=move |to| pane.set(to) />
            </div>
            {after_verdicts(Box::new(tree_and_file))}
            <div class="result-tabs">
                <Tabs label=say!("Results") selected=tab.into() on_select=move |to: SkillTab| workspace.set_tab(to) />
            </div>
            <section class="results" role="tabpanel" aria-label=say!("Results") tabindex="0">{results}</section>
            {after_verdicts(Box::new(findings_pane))}
        </div>
    }
}
