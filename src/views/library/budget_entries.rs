//! Who gets what of one harness's catalog, with a switch for each.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::Harness;
use skillpeek_source::format::{plural, thousands};
use skillpeek_views::library::{self, BudgetRow, BudgetRows, Line, Refusal, Switch, SwitchChanges};

use super::rows::Rows;
use super::{NO_PLUGIN, SharedArrangement, Toolbar, opener};
use crate::document::Workspace;
use crate::engine::{Answer, Engine, Question, Selection, ask};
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
                <div hidden=move || !has_plugins()>{arranged.toggle("Group by plugin", |now| &mut now.flat, false)}</div>
            </Toolbar>
            <Rows label="Entries" lines cells>
                <th scope="col">"Entry"</th>
                <th scope="col">"Try it as"</th>
                <th scope="col">{move || format!("In {}", harness.get().title())}</th>
                <th scope="col">"Description's characters"</th>
                <th scope="col">"Tokens"</th>
            </Rows>
            <Trial />
        </div>
    }
}

fn entry_cells(entries: &BudgetRows, entry: &BudgetRow) -> impl IntoView + use<> {
    let longest = entries.rows.first().map_or(0, |first| first.characters);
    view! {
        <th scope="row">{opener(&entry.name, &entry.path)}</th>
        <td>{switch(&entry.name, &[entry])}</td>
        <td class:loses=entry.loss.is_some() title=entry.status.to_string()><OutcomeSign outcome=entry.outcome /><RichText text=entry.status.to_string() /></td>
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
    let name = name.unwrap_or_else(|| NO_PLUGIN.to_owned());
    let losers = members.iter().filter(|entry| entry.loss.is_some()).count();
    view! {
        <th scope="row">{name.clone()} " " <span class="tag">{members.len()}</span></th>
        <td>{switch(&name, &members)}</td>
        <td>{(losers > 0).then(|| format!("{} with a loss", thousands(losers)))}</td>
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
        let choose = move |_| workspace.adjust(|settings| paths.iter().for_each(|path| choice.set(settings, path)));
        view! { <button disabled=!is_possible aria-pressed=(is_possible && is_chosen).to_string() on:click=choose>{choice.label().to_string()}</button> }
    };
    view! { <div class="segments" role="group" aria-label=name.to_owned()>{Switch::ALL.into_iter().map(button).collect_view()}</div> }
}

/// What is being tried out, and the buttons that drop it or write it into the files.
#[component]
fn Trial() -> impl IntoView {
    let (workspace, engine) = (Workspace::get(), Engine::get());
    let tried = workspace.select(|state| (state.settings.switched_off.len(), state.settings.manual_only.len()));
    let changes = ask(move || (tried.get() != (0, 0)).then_some(ApplyChoices));
    let reset = move || workspace.adjust(|settings| (settings.switched_off, settings.manual_only) = Default::default());
    let apply = move |_| {
        let Some(chosen) = changes.get() else { return };
        let done = format!("Changed {}. Download the folder to keep them.", plural(chosen.changes.len(), "file"));
        if workspace.apply(done, &chosen.changes) {
            // What was refused stays on trial, with its reason.
            let refused = chosen.refused.iter().map(|refusal| refusal.path.clone()).collect();
            workspace.adjust(|settings| (settings.switched_off, settings.manual_only) = (Default::default(), refused));
        }
    };
    let refusal = move || {
        let chosen = changes.get()?;
        let (Refusal { path, doubt }, others) = chosen.refused.split_first()?;
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(" The same goes for {}.", plural(others.len(), "other"))
        };
        let text = format!(" `{path}` is left as it is until its findings are mended: {doubt}.{others}");
        Some(view! { <span class="warn"><RichText text /></span> })
    };
    let is_idle = move || {
        !engine.settled.get()
            || changes.get().is_none_or(|chosen| chosen.changes.is_empty() && !chosen.refused.is_empty())
    };
    view! {
        <div class="row trial" hidden=move || tried.get() == (0, 0)>
            <p class="grow">
                <b>{move || format!("Trying {} off and {} manual-only. ", thousands(tried.get().0), thousands(tried.get().1))}</b>
                <span class="muted"><RichText text="Applying deletes nothing: a file that is off gets `.off` after its name." /></span>
                {refusal}
            </p>
            <button on:click=move |_| reset()>"Reset"</button>
            <button class="primary" disabled=is_idle on:click=apply>"Apply as edits"</button>
        </div>
    }
}
