//! The pane of findings.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding, Severity};
use skillpeek_harness::Harness;
use skillpeek_source::change::Change;
use skillpeek_source::t;
use skillpeek_views::FindingCounts;

use crate::document::Workspace;
use crate::engine::{Answer, Focus, Question, Selection, ask_on_request};
use crate::say::say;
use crate::ui::{FindingList, Menu, Toggle, severity_sign};

/// Up to this many skills, the findings about the whole folder are cheap enough to redo on each key.
const SMALL_LIBRARY: usize = 30;

#[derive(Serialize, Deserialize)]
pub struct Lint(pub Focus);

impl Question for Lint {
    type Answer = Vec<Finding>;

    fn answer(self, analysis: &Analysis) -> Vec<Finding> {
        let mut findings = self.0.skill(analysis).map(|skill| lint::in_skill(analysis, skill)).unwrap_or_default();
        let outside_skills = self.0.file().filter(|file| analysis.skill_holding(file).is_none());
        if analysis.skills().len() <= SMALL_LIBRARY {
            findings.extend(lint::in_folder(analysis));
        } else if let Some(file) = outside_skills {
            findings.extend(lint::in_folder(analysis).into_iter().filter(|finding| finding.path == file));
        }
        findings.sort_by_key(|finding| finding.severity);
        findings
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FixAll(Focus);

impl Question for FixAll {
    type Answer = Vec<Change>;

    fn answer(self, analysis: &Analysis) -> Vec<Change> {
        let only = self.0.skill(analysis).filter(|_| analysis.skills().len() > SMALL_LIBRARY);
        analysis.folder.changes_to(&lint::fix_all(analysis, only))
    }
}

#[component]
pub fn FindingsPane(findings: Answer<Vec<Finding>>) -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let show_hints = RwSignal::new(false);
    let matching = move |wanted: &dyn Fn(&Finding) -> bool| -> Vec<Finding> {
        findings.read().iter().flat_map(|all| all.iter()).filter(|finding| wanted(finding)).cloned().collect()
    };
    let shown = Memo::new(move |_| matching(&|finding| show_hints.get() || finding.severity != Severity::Hint));
    let safe =
        Memo::new(move |_| !matching(&|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe())).is_empty());

    let fix_all =
        ask_on_request(move |_: &FixAll, changes| _ = workspace.apply(t!("Applied the safe fixes."), changes));

    let summary = move || {
        let all = FindingCounts::of(findings.get()?.iter());
        let counts = [Severity::Error, Severity::Warning].map(|severity| {
            let ((colour, sign), words) = (severity_sign(severity), all.label(severity).to_string());
            (all.get(severity) > 0).then(
                || view! { <span><span class=format!("sign {colour}") aria-hidden="true">{sign}</span> {words}</span> },
            )
        });
        let clean = counts.iter().all(Option::is_none);
        let clean = clean.then(
            || view! { <span><span class="sign good" aria-hidden="true">"✓"</span> {say!("No errors or warnings")}</span> },
        );
        Some((counts.into_iter().collect_view(), clean))
    };
    let hints = Memo::new(move |_| matching(&|finding| finding.severity == Severity::Hint).len());
    let toggle_hints = move || match show_hints.get() {
        true => say!(hints.get() => "Hide {count} hint" | "Hide {count} hints"),
        false => say!(hints.get() => "Show {count} hint" | "Show {count} hints"),
    };
    view! {
        <section class="findings-pane" aria-label=say!("Findings")>
            <header>
                <h2 aria-live="polite">{summary}</h2>
                <button
                    class="link"
                    hidden=move || hints.get() == 0
                    aria-expanded=move || show_hints.get().to_string()
                    on:click=move |_| show_hints.update(|shown| *shown = !*shown)
                >
                    {toggle_hints}
                </button>
                <span class="grow"></span>
                <button class="primary small" hidden=move || !safe.get() on:click=move |_| fix_all.set(Some(FixAll(selection.focus.get())))>{say!("Fix all safe")}</button>
                <Menu id="harnesses" label=say!("Harnesses") class="plain small dropdown">
                    <p class="muted">{say!("Report what goes wrong in")}</p>
                    {Harness::REAL.map(|harness| view! { <HarnessToggle harness /> }).into_iter().collect_view()}
                </Menu>
            </header>
            <FindingList findings=shown />
        </section>
    }
}

#[component]
fn HarnessToggle(harness: Harness) -> impl IntoView {
    let workspace = Workspace::get();
    let on = Signal::derive(move || !workspace.state.read().settings.ignored_harnesses.contains(&harness));
    let set = move |on| {
        workspace.adjust(|it| {
            _ = if on { it.ignored_harnesses.remove(&harness) } else { it.ignored_harnesses.insert(harness) }
        });
    };
    view! { <Toggle label=harness.title() on on_change=set /> }
}
