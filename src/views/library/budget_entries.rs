//! Who gets what of one harness's catalog, with a switch for each.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_exchange::history::Trial;
use skillpeek_harness::Harness;
use skillpeek_source::format::thousands;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_views::library::{self, BudgetRow, BudgetRows, Line, Refusal, Switch, SwitchChanges};

use super::arrangement::{SharedArrangement, Toolbar};
use super::as_settings::AsSettings;
use super::lists::{file_link, plugin_title};
use super::rows::Rows;
use crate::document::Workspace;
use crate::engine::{Answer, Engine, Question, Selection, ask};
use crate::say::say;
use crate::ui::{Count, OutcomeSign, RichText, percent};

#[derive(Serialize, Deserialize)]
pub struct ListEntries(pub Harness);

impl Question for ListEntries {
    type Answer = BudgetRows;

    fn answer(self, analysis: &Analysis) -> BudgetRows {
        library::budget_rows(analysis, self.0)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ApplyChoices;

impl Question for ApplyChoices {
    type Answer = SwitchChanges;

    fn answer(self, analysis: &Analysis) -> SwitchChanges {
        library::switches_as_changes(analysis)
    }
}

#[component]
pub fn EntryList(entries: Answer<BudgetRows>) -> impl IntoView {
    let (arranged, harness) = (SharedArrangement::get(), Selection::get().harness);
    let lines = Memo::new(move |_| Some(entries.get()?.arrange(&arranged.now.read())));
    let cells = Callback::new(move |line| {
        let Some(entries) = entries.get() else { return ().into_any() };
        match line {
            Line::Row(row) => entries.rows.get(row).map(|entry| entry_cells(&entries, entry)).into_any(),
            Line::Plugin { name, rows } => plugin_cells(&entries, name, &rows).into_any(),
        }
    });
    let has_plugins = move || entries.get().is_some_and(|entries| entries.has_plugins());
    view! {
        <div class="listing budget-entries">
            <Toolbar>
                <div hidden=move || !has_plugins()>{arranged.toggle(say!("Group by plugin"), |now| &mut now.flat, false)}</div>
            </Toolbar>
            <Rows label=say!("Entries") lines cells>
                <th scope="col">{say!("Entry")}</th>
                <th scope="col">{say!("Try it as")}</th>
                <th scope="col">{move || say!("In {harness}", harness = harness.get().title())}</th>
                <th scope="col">{say!("Description's characters")}</th>
                <th scope="col">{say!("Tokens")}</th>
            </Rows>
            <TriedSwitches />
            <AsSettings />
        </div>
    }
}

fn entry_cells(entries: &BudgetRows, entry: &BudgetRow) -> impl IntoView + use<> {
    let longest = entries.rows.first().map_or(0, |first| first.characters);
    view! {
        <th scope="row">{file_link(&entry.name, &entry.path)}</th>
        <td>{switch(&entry.name, &[entry])}</td>
        <td class:loses=entry.loss.is_some() title=entry.status.to_string()><OutcomeSign outcome=entry.outcome loses=entry.loss.is_some() /><RichText text=entry.status.to_string() /></td>
        <td>
            <span class="length">
                <span class="bar"><span style:width=percent(entry.characters, longest) /></span>
                {thousands(entry.characters)}
            </span>
        </td>
        <td><Count tokens=entry.tokens basis=entries.basis /></td>
    }
}

fn plugin_cells(entries: &BudgetRows, name: Option<String>, rows: &[usize]) -> impl IntoView + use<> {
    let members: Vec<&BudgetRow> = rows.iter().filter_map(|&row| entries.rows.get(row)).collect();
    let name = plugin_title(name);
    let losers = members.iter().filter(|entry| entry.loss.is_some()).count();
    view! {
        <th scope="row">{name.clone()} " " <span class="tag">{members.len()}</span></th>
        <td>{switch(&name, &members)}</td>
        <td>{(losers > 0).then(|| say!("{losers} with a loss", losers))}</td>
        <td>{thousands(members.iter().map(|entry| entry.characters).sum::<usize>())}</td>
        <td><Count tokens=members.iter().map(|entry| entry.tokens).sum() basis=entries.basis /></td>
    }
}

fn switch(name: &str, entries: &[&BudgetRow]) -> impl IntoView + use<> {
    let workspace = Workspace::get();
    let button = |choice: Switch| {
        let able = entries.iter().filter(|entry| entry.allows(choice));
        let paths: Vec<String> = able.clone().map(|entry| entry.path.clone()).collect();
        let (is_possible, is_chosen) = (!paths.is_empty(), able.clone().all(|entry| entry.switch == choice));
        let choose = move |_| {
            workspace.adjust(|settings| paths.iter().for_each(|path| choice.set(settings, path)));
            workspace.keep();
        };
        view! { <button disabled=!is_possible aria-pressed=(is_possible && is_chosen).to_string() on:click=choose>{choice.label().to_string()}</button> }
    };
    view! { <div class="segments" role="group" aria-label=name.to_owned()>{Switch::ALL.into_iter().map(button).collect_view()}</div> }
}

/// What is being tried out, and the buttons that drop it or write it into the files.
#[component]
fn TriedSwitches() -> impl IntoView {
    let (workspace, engine) = (Workspace::get(), Engine::get());
    let tried = workspace.select(|state| (state.settings.switched_off.len(), state.settings.manual_only.len()));
    let changes = ask(move || (tried.get() != (0, 0)).then_some(ApplyChoices));
    let reset = move || workspace.adjust(|settings| (settings.switched_off, settings.manual_only) = Default::default());
    let apply = move |_| {
        let Some(chosen) = changes.get() else { return };
        let done = t!(
            chosen.changes.len() => "Changed {count} file. Download the folder to keep them."
                | "Changed {count} files. Download the folder to keep them."
        );
        // What was refused stays on trial, with its reason.
        let manual_only = chosen.refused.iter().map(|refusal| refusal.path.clone()).collect();
        workspace.apply_trial(done, &chosen.changes, Some(Trial { manual_only, ..Trial::default() }));
    };
    let refusal = move || {
        let chosen = changes.get()?;
        let (Refusal { path, doubt }, others) = chosen.refused.split_first()?;
        let first =
            t!("`{path}` is left as it is until its findings are mended: {doubt}.", path, doubt = doubt.to_string());
        let others = (!others.is_empty())
            .then(|| t!(others.len() => "The same goes for {count} other." | "The same goes for {count} others."));
        Some(
            view! { <span class="warn">" " <RichText text=Sentence::paragraph([first].into_iter().chain(others)) /></span> },
        )
    };
    let is_idle = move || {
        !engine.settled.get()
            || changes.get().is_none_or(|chosen| chosen.changes.is_empty() && !chosen.refused.is_empty())
    };
    view! {
        <div class="row trial" hidden=move || tried.get() == (0, 0)>
            <p class="grow">
                <b>{move || say!("Trying {off} off and {manual} manual-only.", off = tried.get().0, manual = tried.get().1)} " "</b>
                <span class="muted"><RichText text=t!("Applying deletes nothing: a file that is off gets `.off` after its name.") /></span>
                {refusal}
            </p>
            <button on:click=move |_| reset()>{say!("Reset")}</button>
            <button class="primary" disabled=is_idle on:click=apply>{say!("Apply as edits")}</button>
        </div>
    }
}
