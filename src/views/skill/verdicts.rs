//! The strip of verdicts, which is also the harness picker.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Cause, Harness, Marked, Notice, NoticeKind, Verdict};
use skillpeek_source::sentence::Sentence;
use skillpeek_views::{Grade, levels, library};

use super::manual_only::ManualOnlySwitch;
use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection};
use crate::say::say;
use crate::ui::{OutcomeSign, after_verdicts, counted_by, lazy_view, tokens_in_words};

#[derive(Serialize, Deserialize)]
pub struct Verdicts {
    pub focus: Focus,
    pub boundaries: bool,
}

/// One skill in one harness's catalog.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CatalogResult {
    pub harness: Harness,
    pub verdict: Verdict,
    pub grade: Grade,
    /// By how much the catalog is over its limit, if the skill loses by that.
    pub excess: Option<Sentence>,
    pub entry: Option<Marked>,
    pub varies: bool,
    /// What is amiss in the harness's settings, short of stopping it.
    pub notices: Vec<Notice>,
    pub tokens: Tokens,
    pub basis: Basis,
    pub boundaries: Vec<usize>,
}

impl Question for Verdicts {
    type Answer = Vec<CatalogResult>;

    fn answer(self, analysis: &Analysis) -> Vec<CatalogResult> {
        let Some(skill) = self.focus.skill(analysis) else { return Vec::new() };
        let result = |harness| {
            let (catalog, meter) = (analysis.catalog(harness), analysis.meter(harness));
            let verdict = catalog.verdicts.get(&skill.path)?.clone();
            let entry = analysis.marked_entry(harness, skill);
            let boundaries = entry.as_ref().filter(|_| self.boundaries).and_then(|entry| meter.boundaries(&entry.text));
            Some(CatalogResult {
                harness,
                varies: verdict.entry.is_some_and(|at| catalog.entries[at].varies),
                notices: catalog.notices.iter().filter(|notice| notice.kind != NoticeKind::Stops).cloned().collect(),
                grade: Grade::of(analysis, harness, &skill.path),
                excess: verdict
                    .has(Cause::Budget)
                    .then(|| library::excess(analysis, harness, Some(&skill.path)))
                    .flatten(),
                verdict,
                entry,
                tokens: levels::entry_tokens(analysis, harness, skill),
                basis: meter.basis,
                boundaries: boundaries.unwrap_or_default(),
            })
        };
        Harness::ALL.into_iter().filter_map(result).collect()
    }
}

pub fn result_in(verdicts: Answer<Vec<CatalogResult>>, harness: Harness) -> Option<CatalogResult> {
    verdicts.read().as_ref()?.iter().find(|result| result.harness == harness).cloned()
}

/// The outcome in a few words, such as `✓ 84 tokens` or `✗ dropped`.
pub fn short_verdict(grade: Grade, tokens: Tokens, basis: Basis) -> impl IntoView {
    let (words, said) = match grade.label().to_string() {
        label if grade.is_whole() && tokens.is_some() => (tokens_in_words(tokens, basis), Some(label)),
        label => (label, None),
    };
    view! {
        <span class="short-verdict" title=counted_by(basis)>
            <OutcomeSign grade />
            {said.map(|said| view! { <span class="visually-hidden">{said} ", "</span> })}
            {words}
        </span>
    }
}

#[component]
pub fn VerdictStrip(verdicts: Answer<Vec<CatalogResult>>) -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let button = move |harness: Harness| {
        let result = Memo::new(move |_| result_in(verdicts, harness).map(|it| (it.grade, it.tokens, it.basis)));
        view! {
            <button
                data-testid=format!("verdict-{}", harness.id())
                aria-pressed=move || (selection.harness.get() == harness).to_string()
                on:click=move |_| workspace.state.write().harness = harness
            >
                <b>{harness.title()}</b>
                " "
                {move || result.get().map(|(grade, tokens, basis)| short_verdict(grade, tokens, basis))}
            </button>
        }
    };
    // It would do an exercise's work for the learner.
    let in_exercise = workspace.select(|state| state.exercise.is_some());
    view! {
        <div class="picker strip" role="group" aria-label=say!("Harnesses")>
            {Harness::ALL.map(button).into_iter().collect_view()}
            <div class="manual-only" hidden=in_exercise>{after_verdicts(Box::new(|| lazy_view!(panes, ManualOnlySwitch())))}</div>
        </div>
    }
}
