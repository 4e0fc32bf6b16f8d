//! The pane of findings.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding, Severity};
use skillpeek_harness::Harness;
use skillpeek_source::change::Change;
use skillpeek_source::format::plural;

use crate::document::Workspace;
use crate::engine::{Answer, Engine, Focus, Question, Selection, ask};
use crate::ui::{FindingList, Menu, Toggle};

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

#[derive(Serialize, Deserialize)]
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
    let (workspace, selection, engine) = (Workspace::get(), Selection::get(), Engine::get());
    let show_hints = RwSignal::new(false);
    let matching = move |wanted: &dyn Fn(&Finding) -> bool| -> Vec<Finding> {
        findings.read().iter().flat_map(|all| all.iter()).filter(|finding| wanted(finding)).cloned().collect()
    };
    let of = move |severity| matching(&|finding| finding.severity == severity).len();
    let shown = Memo::new(move |_| matching(&|finding| show_hints.get() || finding.severity != Severity::Hint));
    let safe =
        Memo::new(move |_| !matching(&|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe())).is_empty());

    let fixing = RwSignal::new(false);
    let fixed = ask(move || fixing.get().then(|| FixAll(selection.focus.get())));
    Effect::new(move || {
        if let Some(changes) = fixed.get().filter(|_| engine.settled.get() && fixing.get_untracked()) {
            fixing.set(false);
            workspace.apply("Applied the safe fixes.".to_owned(), &changes);
        }
    });

    let summary = move || {
        findings.read().as_ref()?;
        let counts = [(Severity::Error, "sign bad", "✗"), (Severity::Warning, "sign warn", "!")].map(
            |(severity, class, sign)| {
                let words = plural(of(severity), severity.label());
                (of(severity) > 0)
                    .then(|| view! { <span><span class=class aria-hidden="true">{sign}</span> {words}</span> })
            },
        );
        let clean = counts.iter().all(Option::is_none);
        let clean = clean.then(
            || view! { <span><span class="sign good" aria-hidden="true">"✓"</span> "No errors or warnings"</span> },
        );
        Some((counts.into_iter().collect_view(), clean))
    };
    let hints = Memo::new(move |_| of(Severity::Hint));
    view! {
        <section class="findings-pane" aria-label="Findings">
            <header>
                <h2 aria-live="polite">{summary}</h2>
                <button
                    class="link"
                    hidden=move || hints.get() == 0
                    aria-expanded=move || show_hints.get().to_string()
                    on:click=move |_| show_hints.update(|shown| *shown = !*shown)
                >
                    {move || format!("{} {}", if show_hints.get() { "Hide" } else { "Show" }, plural(hints.get(), "hint"))}
                </button>
                <span class="grow"></span>
                <button class="primary small" hidden=move || !safe.get() on:click=move |_| fixing.set(true)>"Fix all safe"</button>
                <Menu id="harnesses" label="Harnesses" class="plain small dropdown">
                    <p class="muted">"Report what goes wrong in"</p>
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
