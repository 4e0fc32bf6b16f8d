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
use super::lists::{plugin_title, qualified_link};
use super::rows::Rows;
use crate::browser;
use crate::document::Workspace;
use crate::engine::{Answer, Engine, Question, Selection, ask};
use crate::say::say;
use crate::ui::{Count, OutcomeSign, RichText, percent};

const NAMED_BREAKS: usize = 2;
/// Takes the focus when the end of a trial takes its buttons away.
const LIST: &str = "budget-entries";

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
        <div class="listing budget-entries" id=LIST tabindex="-1">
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
        <th scope="row">{qualified_link(&entry.name, entry.qualifier.as_deref(), &entry.path)}</th>
        <td>{switch(&entry.name, &[entry])}</td>
        <td class:loses=entry.grade.falls_short() title=entry.status.to_string()>
            <span class="two-lines"><OutcomeSign grade=entry.grade /><RichText text=entry.status.to_string() /></span>
        </td>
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
        let able: Vec<BudgetRow> = entries.iter().copied().filter(|entry| entry.allows(choice)).cloned().collect();
        let (is_possible, is_chosen) = (!able.is_empty(), able.iter().all(|entry| entry.switch == choice));
        let choose = move |_| {
            workspace.adjust(|settings| able.iter().for_each(|entry| entry.choose(choice, settings)));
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
    let is_trying = workspace.select(|state| state.settings.is_trying());
    let has_off = workspace.select(|state| !state.settings.switched_off.is_empty());
    let changes = ask(move || is_trying.get().then_some(ApplyChoices));
    let leave = || _ = browser::element(LIST).map(|list| list.focus());
    let reset = move || {
        leave();
        workspace.adjust(|settings| *settings = settings.untried());
    };
    let tried = move || {
        let Trial { switched_off, manual_only, switched_on } = Trial::of(&workspace.state.read().settings);
        let parts = [
            (!switched_off.is_empty()).then(|| t!("{off} off", off = switched_off.len())),
            (!manual_only.is_empty()).then(|| t!("{manual} manual-only", manual = manual_only.len())),
            (!switched_on.is_empty()).then(|| t!("{on} no longer manual-only", on = switched_on.len())),
        ];
        say!("Trying {switches}.", switches = Sentence::list(parts.into_iter().flatten()))
    };
    let broken = move || {
        let chosen = changes.get().filter(|chosen| !chosen.broken.is_empty())?;
        let others = chosen.broken.len().checked_sub(NAMED_BREAKS).filter(|&others| others > 0);
        let others = others.map(|others| t!(others => "Graph shows {count} more." | "Graph shows {count} more."));
        let text = Sentence::paragraph(chosen.broken.iter().take(NAMED_BREAKS).cloned().chain(others));
        Some(view! { <span class="warn" role="status">" " <RichText text /></span> })
    };
    let apply = move |_| {
        let Some(chosen) = changes.get() else { return };
        let done = t!(
            chosen.changes.len() => "Changed {count} file. Download the folder to keep them."
                | "Changed {count} files. Download the folder to keep them."
        );
        // What was refused stays on trial, with its reason.
        let mut left = Trial::of(&workspace.state.read_untracked().settings);
        for paths in [&mut left.switched_off, &mut left.manual_only, &mut left.switched_on] {
            paths.retain(|path| chosen.refused.iter().any(|refusal| refusal.path == *path));
        }
        leave();
        workspace.apply_trial(done, &chosen.changes, Some(left));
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
        <div class="row trial" hidden=move || !is_trying.get()>
            <p class="grow">
                <b>{tried} " "</b>
                <span class="muted" hidden=move || !has_off.get()><RichText text=t!("Applying deletes nothing: a file that is off gets `.off` after its name.") /></span>
                {broken}
                {refusal}
            </p>
            <button on:click=move |_| reset()>{say!("Reset")}</button>
            <button class="primary" disabled=is_idle on:click=apply>{say!("Apply as edits")}</button>
        </div>
    }
}
