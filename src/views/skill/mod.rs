//! The Skill view: verdicts on top, then the tree, the editor and the results, with the findings below.

mod activation;
mod audit;
mod catalog;
mod compare;
mod details;
mod files;
mod findings;
mod tree;
mod verdicts;

pub use tree::MeasuredTree;

use leptos::prelude::*;
use skillpeek_checks::lint::Finding;

use crate::document::Workspace;
use crate::engine::{Answer, Handler, Selection, ask};
use crate::lazy::{later, soon};
use crate::ui::Tabs;
use crate::views::editor::FilePane;
use crate::views::routing::RoutingTest;
use crate::views::settings::{ModelSettings, PlacementPicker};
use crate::views::timeline::Timeline;

/// The first screen's questions, in the order in which their code loads.
pub const VERDICT_QUESTIONS: &[Handler] =
    &[Handler::of::<crate::engine::FindSkills>(), Handler::of::<verdicts::Verdicts>()];
pub const CHECK_QUESTIONS: &[Handler] =
    &[Handler::of::<tree::MeasureTree>(), Handler::of::<tree::LevelsAsOpened>(), Handler::of::<findings::Lint>()];
pub const QUESTIONS: &[Handler] = &[
    Handler::of::<details::WholeCatalog>(),
    Handler::of::<activation::Activate>(),
    Handler::of::<findings::FixAll>(),
    Handler::of::<audit::AuditSkill>(),
];

/// The panes that follow the verdicts onto the screen.
#[derive(Clone, Copy)]
pub enum Pane {
    Tree(tree::TreeState),
    File(Answer<Vec<Finding>>, tree::TreeState),
    Findings(Answer<Vec<Finding>>),
}

impl Pane {
    fn soon(self) -> AnyView {
        soon(move |it| (it.panes)(self))
    }

    pub fn view(self) -> AnyView {
        match self {
            Self::Tree(tree) => view! { <tree::TreePane tree /> }.into_any(),
            Self::File(findings, tree) => view! { <FilePane findings tree=tree.answer /> }.into_any(),
            Self::Findings(findings) => view! { <findings::FindingsPane findings /> }.into_any(),
        }
    }
}

/// The parts of this view that load when they are asked for.
#[derive(Clone, Copy)]
pub enum LaterTab {
    Activation,
    Compare(Answer<Vec<verdicts::CatalogResult>>),
    Context,
    Triggers,
    Install,
    WholeCatalog,
    Settings,
    Checked,
}

impl LaterTab {
    fn later(self) -> AnyView {
        later(move |it| (it.skill_tab)(self))
    }

    pub fn view(self) -> AnyView {
        match self {
            Self::Activation => activation::ActivationTab().into_any(),
            Self::Compare(verdicts) => view! { <compare::CompareTab verdicts /> }.into_any(),
            Self::Context => Timeline().into_any(),
            Self::Triggers => RoutingTest().into_any(),
            Self::Install => audit::AuditTab().into_any(),
            Self::WholeCatalog => details::Whole().into_any(),
            Self::Settings => {
                view! { <ModelSettings /> <PlacementPicker /> <crate::views::settings::OftenUsed /> }.into_any()
            }
            Self::Checked => details::Checked().into_any(),
        }
    }
}

const TABS: &[(&str, &str)] = &[
    ("", "Catalog"),
    ("activation", "Activation"),
    ("compare", "Compare"),
    ("context", "Context"),
    ("triggers", "Triggers"),
    ("install", "Before you install"),
];
const PANES: &[(&str, &str)] =
    &[("results", "Results"), ("editor", "Editor"), ("tree", "Files"), ("findings", "Findings")];

/// These tabs need the whole width.
pub fn hides_editor(tab: &str) -> bool {
    matches!(tab, "compare" | "context")
}

#[component]
pub fn SkillView() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let tab = workspace.select(|state| state.tab.clone());
    let boundaries = RwSignal::new(false);
    let verdicts = ask(move || Some(verdicts::Verdicts { focus: selection.focus.get(), boundaries: boundaries.get() }));
    let findings = ask(move || Some(findings::Lint(selection.focus.get())));
    let tree = tree::TreeState::ask();
    let no_skill = Memo::new(move |_| selection.found.read().as_ref().is_some_and(|found| found.skill.is_none()));

    // Only a narrow screen shows one pane at a time.
    let pane = RwSignal::new(String::new());
    Effect::new(move || {
        workspace.document_number.track();
        let wants_editor =
            workspace.state.read_untracked().exercise.is_some() || workspace.span_to_select.read_untracked().is_some();
        pane.set(if wants_editor { "editor" } else { "results" }.to_owned());
    });
    Effect::watch(move || workspace.file_requested.track(), move |(), _, _| pane.set("editor".to_owned()), false);

    let results = move || match tab.read().as_str() {
        _ if no_skill.get() => {
            view! { <p class="empty">"There is no skill here. Add a SKILL.md, or see the Library."</p> }.into_any()
        }
        "activation" => LaterTab::Activation.later(),
        "compare" => LaterTab::Compare(verdicts).later(),
        "context" => LaterTab::Context.later(),
        "triggers" => LaterTab::Triggers.later(),
        "install" => LaterTab::Install.later(),
        _ => view! { <catalog::CatalogTab verdicts findings boundaries /> }.into_any(),
    };
    view! {
        <div class="workbench" class:wide=move || hides_editor(&tab.read()) data-pane=pane>
            <verdicts::VerdictStrip verdicts />
            <div class="pane-tabs">
                <Tabs label="Panes" tabs=PANES selected=pane on_select=move |id: &str| pane.set(id.to_owned()) />
            </div>
            {Pane::Tree(tree).soon()}
            {Pane::File(findings, tree).soon()}
            <div class="result-tabs">
                <Tabs label="Results" tabs=TABS selected=tab on_select=move |id: &str| workspace.state.write().tab = id.to_owned() />
            </div>
            <section class="results" role="tabpanel" aria-label="Results" tabindex="0">{results}</section>
            {Pane::Findings(findings).soon()}
        </div>
    }
}
