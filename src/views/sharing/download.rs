//! Download: the zip, what an upload would refuse, where to install it, and the report.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding};
use skillpeek_exchange::share::{self, Overrides, Surroundings};
use skillpeek_harness::Harness;
use skillpeek_views::report;

use super::checklist::{Checklist, KeyWarning};
use super::outgoing::Outgoing;
use super::patch::PatchDownload;
use crate::browser;
use crate::document::Workspace;
use crate::engine::{Engine, Focus, Question, Selection, ask};
use crate::say::say;
use crate::ui::{CopyButton, RichText};

/// With more skills the report takes long enough to keep a zip waiting.
const MOST_REPORTED_UNASKED: usize = 100;

/// What claude.ai would refuse in those files of the selected skill that go.
#[derive(Serialize, Deserialize)]
pub struct UploadRefusals(Focus, Overrides);

impl Question for UploadRefusals {
    type Answer = Vec<Finding>;

    fn answer(self, analysis: &Analysis) -> Vec<Finding> {
        let Some(skill) = self.0.skill(analysis) else { return Vec::new() };
        let plan = share::plan(analysis, &Surroundings::default(), &Overrides { only: None, ..self.1 });
        let mut sent = analysis.folder.clone();
        plan.staying().filter(|item| item.path != skill.path).for_each(|item| _ = sent.files.remove(&item.path));
        lint::linter(&Analysis::new(&sent, analysis.settings, analysis.tokenizers), lint::config(analysis))
            .upload(skill)
    }
}

/// On the whole folder, as Markdown.
#[derive(Serialize, Deserialize)]
pub struct MakeReport;

impl Question for MakeReport {
    type Answer = String;

    fn answer(self, analysis: &Analysis) -> String {
        report::markdown(analysis, None)
    }
}

#[component]
pub fn DownloadMenu() -> impl IntoView {
    let (workspace, selection) = (Workspace::get(), Selection::get());
    let outgoing = Outgoing::for_download(workspace);
    let refused = ask(move || Some(UploadRefusals(selection.focus.get(), outgoing.overrides.get())));
    let skills = untrack(|| selection.found.get().map_or(0, |found| found.skills.len()));
    let wants_report = RwSignal::new(skills <= MOST_REPORTED_UNASKED);
    let report = ask(move || wants_report.get().then_some(MakeReport));
    let make_report = move || view! { <p class="row"><button on:click=move |_| wants_report.set(true)>{say!("Make the report")}</button></p> };
    let save = move |only: Option<String>| {
        outgoing.overrides.write().only = only;
        outgoing.download();
    };
    // The list is of the whole folder again once a skill has been saved alone.
    Effect::new(move || {
        if !outgoing.wants_zip.get() {
            outgoing.overrides.maybe_update(|overrides| overrides.only.take().is_some());
        }
    });
    let skill = selection.skill.get();
    let has_no_skill = skill.is_none();
    let name = skill.as_ref().map(|skill| skill.name.clone()).unwrap_or_default();
    // Only one skill's zip has that skill's folder at its top.
    let to_install = skill.as_ref().filter(|skill| skill.dir.as_deref() != Some("")).map(|_| {
        let save = move |_| outgoing.download_to_install();
        view! {
            <h2 class="small-heading">{say!("The skills alone, side by side, as harnesses look for them")}</h2>
            <p class="row"><button on:click=save>{say!("Download to install")}</button></p>
        }
    });
    let alone = skill.and_then(|skill| skill.dir).filter(|dir| !dir.is_empty()).map(|dir| {
        let label = say!("Only `{name}`", name);
        view! { <button on:click=move |_| save(Some(dir.clone()))><span><RichText text=label /></span></button> }
    });
    let refusals = move || {
        let refusals = refused.get().filter(|_| !name.is_empty())?.to_vec();
        let lead = match refusals.is_empty() {
            true => say!("Zipped alone, `{name}` meets claude.ai's upload rules.", name),
            false => say!("claude.ai would refuse to upload `{name}`:", name),
        };
        let reasons = refusals
            .into_iter()
            .map(|finding| view! { <p class="aside trouble"><RichText text=finding.message /></p> });
        Some(view! { <p class="muted"><RichText text=lead /></p> {reasons.collect_view()} })
    };
    let install_paths = |harness: Harness| {
        let profile = harness.profile();
        view! { <tr><th scope="row">{profile.title}</th><td><code>{profile.project_root}</code></td><td><code>{profile.home_root}</code></td></tr> }
    };
    let markdown = Signal::derive(move || report.get().map(|report| report.to_string()).unwrap_or_default());
    let settled = Engine::get().settled;
    view! {
        <p class="row"><button class="primary" on:click=move |_| save(None)>{say!("Download zip")}</button> {alone}</p>
        <KeyWarning outgoing />
        <Checklist outgoing />
        {refusals}
        {to_install}
        <table class="install-paths" hidden=has_no_skill>
            <thead><tr><th>{say!("Unzip it for")}</th><th>{say!("One project")}</th><th>{say!("All your projects")}</th></tr></thead>
            <tbody>{Harness::REAL.map(install_paths).into_iter().collect_view()}</tbody>
        </table>
        <PatchDownload />
        <h2 class="small-heading">{say!("The report as Markdown, for a pull request")}</h2>
        {move || (!wants_report.get()).then(make_report)}
        <fieldset class="row" disabled=move || report.read().is_none() || !settled.get()>
            <CopyButton text=markdown label=say!("Copy report") />
            <button on:click=move |_| browser::download("skillpeek-report.md", markdown.read().as_bytes())>{say!("Save report")}</button>
        </fieldset>
    }
}
