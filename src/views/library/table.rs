//! Every skill against every harness.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::Severity;
use skillpeek_harness::Harness;
use skillpeek_harness::meter::Basis;
use skillpeek_source::sentence::Phrase;
use skillpeek_views::FindingCounts;
use skillpeek_views::library::{self, Cell, Column, Line, Row, Table};

use super::arrangement::{SharedArrangement, Toolbar};
use super::lists::{plugin_title, qualified_link};
use super::rows::Rows;
use crate::document::Workspace;
use crate::engine::{Question, Selection, ask};
use crate::say::say;
use crate::ui::{Count, OutcomeSign, SelectField, count, severity_sign, tokens_in_words};

const LEVELS: [(Column, Phrase); 3] = [
    (Column::Always, Phrase("Always")),
    (Column::OnActivation, Phrase("On activation")),
    (Column::OnDemand, Phrase("On demand")),
];

#[derive(Serialize, Deserialize)]
pub struct ListSkills(Harness);

impl Question for ListSkills {
    type Answer = Table;

    fn answer(self, analysis: &Analysis) -> Table {
        library::table(analysis, self.0)
    }
}

#[component]
pub fn TableTab() -> impl IntoView {
    let (arranged, harness) = (SharedArrangement::get(), Selection::get().harness);
    let table = ask(move || Some(ListSkills(harness.get())));
    let lines = Memo::new(move |_| Some(table.get()?.arrange(&arranged.now.read())));
    let cells = Callback::new(move |line| {
        let Some(table) = table.get() else { return ().into_any() };
        match line {
            Line::Row(row) => table.rows.get(row).map(|row| skill_cells(&table, row)).into_any(),
            Line::Plugin { name, rows } => plugin_cells(&table, name, &rows).into_any(),
        }
    });
    let shown = move || {
        let shown = lines.read().as_ref()?.iter().filter(|line| matches!(line, Line::Row(_))).count();
        let all = table.get()?.rows.len();
        Some(if shown == all {
            say!(all => "{count} skill" | "{count} skills")
        } else {
            say!(all => "{shown} of {count} skill" | "{shown} of {count} skills", shown)
        })
    };
    let has_plugins = move || table.get().is_some_and(|table| table.has_plugins());
    let heading = move |(column, title): (Column, String)| {
        let order = move || {
            let now = arranged.now.read();
            (now.sort == column)
                .then(|| if now.reversed == (column == Column::Name) { "descending" } else { "ascending" })
        };
        let sort = move |_| arranged.change(|now| now.sort_by(column));
        view! { <th scope="col" aria-sort=order><button on:click=sort>{title}</button></th> }
    };
    let outcomes = Harness::REAL.map(|harness| (Column::Outcome(harness), harness.title().to_owned()));
    let titled = |(column, title): (Column, Phrase)| (column, title.to_string());
    let first = [(Column::Name, say!("Skill")), (Column::Findings, say!("Findings"))];
    let columns = first.into_iter().chain(outcomes).chain(LEVELS.map(titled));
    view! {
        <div class="listing skill-table">
            <Toolbar>
                <div hidden=move || !has_plugins()>{arranged.toggle(say!("Group by plugin"), |now| &mut now.flat, false)}</div>
                <p class="muted grow" role="status">{shown} <span class="how-to-read">". " {say!("A tick is an entry that arrives whole, with its tokens, or one that is hidden as it should be.")}</span></p>
                <HarnessChoice />
            </Toolbar>
            <Rows label=say!("Skills") lines cells>{columns.map(heading).collect_view()}</Rows>
        </div>
    }
}

#[component]
fn HarnessChoice() -> impl IntoView {
    let (workspace, harness) = (Workspace::get(), Selection::get().harness);
    let options = Harness::ALL.map(|harness| (harness.id().to_owned(), harness.title().to_owned())).to_vec();
    let choose = move |id: String| workspace.state.write().harness = Harness::from_id(&id).unwrap_or_default();
    view! { <SelectField label=say!("Levels in") options value=Signal::derive(move || harness.get().id().to_owned()) on_change=choose /> }
}

fn skill_cells(table: &Table, row: &Row) -> impl IntoView + use<> {
    let outcomes = Harness::REAL.into_iter().zip(&row.cells).zip(table.bases);
    let outcomes = outcomes.map(|((harness, cell), basis)| outcome_cell(&row.skill.path, harness, cell, basis));
    let level = |(column, _)| view! { <td><Count tokens=row.tokens(column) basis=table.basis /></td> };
    view! {
        <th scope="row">{qualified_link(&row.skill.name, row.qualifier.as_deref(), &row.skill.path)}</th>
        <td>{findings(row.findings)}</td>
        {outcomes.collect_view()}
        {LEVELS.into_iter().map(level).collect_view()}
    }
}

/// A click opens the skill in that harness. The keyboard gets there through the skill's name and the strip.
fn outcome_cell(path: &str, harness: Harness, cell: &Cell, basis: Basis) -> impl IntoView + use<> {
    let (workspace, path, &Cell { grade, tokens }) = (Workspace::get(), path.to_owned(), cell);
    let open = move |_| {
        workspace.state.write().harness = harness;
        workspace.show(&path, None);
    };
    let is_whole = grade.is_whole();
    let words = if is_whole { count(tokens, basis) } else { grade.label().to_string() };
    let about = format!("{}: {}, {}", harness.title(), grade.label(), tokens_in_words(tokens, basis));
    view! {
        <td class:loses=grade.falls_short()>
            <button class="link" tabindex="-1" title=about on:click=open>
                <OutcomeSign grade />
                {is_whole.then(|| view! { <span class="visually-hidden">{grade.label().to_string()} ", "</span> })}
                {words}
            </button>
        </td>
    }
}

fn plugin_cells(table: &Table, name: Option<String>, rows: &[usize]) -> impl IntoView + use<> {
    let outcomes = Harness::REAL.into_iter().map(Column::Outcome).zip(table.bases);
    let columns = outcomes.chain(LEVELS.map(|(column, _)| (column, table.basis)));
    let total = |(column, basis)| view! { <td><Count tokens=table.total(rows, column) basis /></td> };
    view! {
        <th scope="row" colspan="2">
            {plugin_title(name)} " " <span class="tag">{say!(rows.len() => "{count} skill" | "{count} skills")}</span>
        </th>
        {columns.map(total).collect_view()}
    }
}

fn findings(counts: FindingCounts) -> impl IntoView {
    let one = |severity| {
        let (class, sign) = severity_sign(severity);
        let (count, words) = (counts.get(severity), counts.label(severity).to_string());
        (count > 0).then(
            || view! { <span class=class role="img" title=words.clone() aria-label=words><b>{sign}</b> {count}</span> },
        )
    };
    [Severity::Error, Severity::Warning, Severity::Hint].into_iter().filter_map(one).collect_view()
}
