//! The tree as a list.

use leptos::prelude::*;
use skillpeek_harness::meter::Tokens;
use skillpeek_views::disclosure::Disclosure;
use skillpeek_views::levels::Levels;

use super::rows::{FileRow, Row, broken_rows, difference, file_rows, section_rows, wrapper};
use super::state::TreeState;
use crate::document::{SkillTab, Workspace};
use crate::engine::Selection;
use crate::say::say;
use crate::ui::{PathName, count, counted_by, say_with};
use crate::views::skill::files::{AddFiles, OtherFiles, SkillPicker, open_file};

/// A longer list waits for a click, so that drawing never stalls typing.
const MOST_ROWS: usize = 150;
/// More sections than this start folded.
const FEW_SECTIONS: usize = 8;

#[component]
pub fn TreePane(tree: TreeState) -> impl IntoView {
    let workspace = Workspace::get();
    let (most, unfolded) = (RwSignal::new(MOST_ROWS), RwSignal::new(false));
    let rows = move |of: fn(&Disclosure, usize) -> Vec<Row>| {
        Memo::new(move |_| tree.read(|it| of(it, most.get())).unwrap_or_default())
    };
    let group = move |title: String, of| {
        let rows = rows(of);
        view! { <h2 class="level small-heading" hidden=move || rows.read().is_empty()>{title}</h2> <List tree rows /> }
    };
    let on_demand = rows(|it, most| file_rows(it, most, |node| node.hops > Some(0)));
    let few_sections = Memo::new(move |_| tree.read(|it| it.sections.len() <= FEW_SECTIONS) == Some(true));
    Effect::new(move || unfolded.set(few_sections.get()));
    let sections = rows(section_rows);
    let wrapper = tree.text(wrapper);
    let cost = move |it: &Disclosure| it.task_cost(|path| tree.ticked.read().contains(path));
    let task_cost = say_with!(
        "A task that opens the ticked files costs {task}; with every file in SKILL.md, scripts too, {inlined}.",
        task = view! { <b>{tree.text(move |it| Some(count(cost(it).task, it.basis)))}</b> },
        inlined = view! { <b>{tree.text(move |it| Some(count(cost(it).inlined, it.basis)))}</b> },
    );
    let is_whole = move || tree.read(|it| it.tree.files.len().max(it.sections.len()) <= most.get()) != Some(false);
    view! {
        <nav class="tree" aria-label=say!("Files, by when they reach the model")>
            <SkillPicker />
            <div hidden=move || tree.read(|_| ()).is_none()>
                <Level tree title=say!("Always in context") level=|levels| levels.always />
                <p class="file"><button on:click=move |_| workspace.set_tab(SkillTab::Catalog)>{say!("Catalog entry")}</button></p>
                <Level tree title=say!("On activation") level=|levels| levels.on_activation />
                <List tree rows=rows(|it, most| file_rows(it, most, |node| node.hops == Some(0))) />
                <div class="sections">
                    <button class="link" aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|it| *it = !*it)>
                        {say!("By section")}
                    </button>
                    <Show when=move || unfolded.get()><List tree rows=sections /></Show>
                </div>
                <p class="wrapper" hidden=move || wrapper.read().is_none()>
                    <span>{say!("Changed in sending")}</span> <span class="count">{wrapper}</span>
                </p>
                <Level tree title=say!("On demand") level=|levels| levels.on_demand />
                <List tree rows=on_demand />
                <p class="note" hidden=move || !on_demand.read().is_empty()>{say!("Nothing in the skill leads to another of its files.")}</p>
                <p class="note" hidden=move || on_demand.read().is_empty()>
                    {task_cost}
                </p>
                {group(say!("Dead references"), |it, most| broken_rows(&it.tree.broken, most, true))}
                {group(say!("Outside the folder"), |it, most| broken_rows(&it.tree.outside, most, false))}
                {group(say!("Never reached"), |it, most| file_rows(it, most, |node| node.hops.is_none() && !node.housekeeping))}
                {group(say!("Not for the model"), |it, most| file_rows(it, most, |node| node.hops.is_none() && node.housekeeping))}
                <button class="link more" hidden=is_whole on:click=move |_| most.set(usize::MAX)>{say!("Show every row")}</button>
            </div>
            <OtherFiles />
            <AddFiles />
        </nav>
    }
}

#[component]
fn Level(tree: TreeState, title: String, level: fn(&Levels) -> Tokens) -> impl IntoView {
    let change =
        tree.text(move |it| difference(level(&it.levels)?, level((**tree.baseline.read().as_ref()?).as_ref()?)?));
    view! {
        <h2 class="level">
            <span class="small-heading grow">{title}</span>
            <span class="change" title=say!("Since the skill was opened")>{change}</span>
            <span class="count" title=tree.text(|it| Some(counted_by(it.basis)))>
                {tree.text(move |it| Some(count(level(&it.levels), it.basis)))}
            </span>
        </h2>
    }
}

#[component]
fn List(tree: TreeState, rows: Memo<Vec<Row>>) -> impl IntoView {
    let numbered = move || rows.get().into_iter().enumerate();
    view! { <ul><For each=numbered key=Clone::clone children=move |(at, row)| draw(tree, at, row) /></ul> }
}

fn draw(tree: TreeState, at: usize, row: Row) -> AnyView {
    let workspace = Workspace::get();
    match row {
        Row::Folder { path, depth } => {
            view! { <li class="folder" style=("--depth", depth.to_string())>{path}</li> }.into_any()
        }
        Row::File(file) => draw_file(tree, file),
        Row::Section { title, depth, tokens } => {
            let show = move |_| {
                let start_of = tree.read(|it| Some((it.skill.path.clone(), it.sections.get(at)?.own.start)));
                start_of.flatten().into_iter().for_each(|(path, start)| workspace.show(&path, Some(start..start)));
            };
            view! {
                <li class="file" style=("--depth", depth.to_string())>
                    <button on:click=show><span class="name"><span>{title}</span></span> <span class="count">{tokens}</span></button>
                </li>
            }
            .into_any()
        }
        Row::Broken { target, trouble, is_dead, near_match } => {
            let show = move |_| {
                let broken = tree.read(|it| if is_dead { &it.tree.broken } else { &it.tree.outside }.get(at).cloned());
                broken.flatten().into_iter().for_each(|broken| workspace.show(&broken.path, Some(broken.span)));
            };
            view! {
                <li class="file">
                    <button title=target.clone() on:click=show>
                        <PathName path=target.clone() />
                        <span class=if is_dead { "count bad" } else { "count muted" }>{trouble}</span>
                    </button>
                </li>
                {near_match.map(|near| view! { <li class="note">{say_with!("Did you mean {path}?", path = view! { <code>{near}</code> })}</li> })}
            }
            .into_any()
        }
    }
}

fn draw_file(tree: TreeState, file: FileRow) -> AnyView {
    let (workspace, selection, depth) = (Workspace::get(), Selection::get(), file.depth());
    let FileRow { path, name, shown, hops, is_read, cycles, cost, about, share } = file;
    let path = StoredValue::new(path);
    let tick = (hops > 0 && is_read).then(|| {
        let set = move |event| {
            let (ticked, path) = (&mut *tree.ticked.write(), path.get_value());
            _ = if event_target_checked(&event) { ticked.insert(path) } else { ticked.remove(&path) };
        };
        let checked = move || tree.ticked.read().contains(&*path.read_value());
        view! { <input type="checkbox" aria-label=say!("The task opens {name}", name) prop:checked=checked on:change=set /> }
    });
    let is_open = move || (selection.file.read().as_ref() == Some(&*path.read_value())).to_string();
    let cycle = say!("It points back to a file that leads here");
    view! {
        <li class="file" class:tickable={hops > 0} style=("--depth", depth.to_string())>
            {tick}
            <button aria-current=is_open title=about on:click=move |_| open_file(workspace, selection, &path.get_value())>
                <PathName path=shown />
                {(hops > 1 && is_read).then(|| view! { <span class="tag">{say!(hops => "{count} hop" | "{count} hops")}</span> })}
                {cycles.then(|| view! { <span class="muted" role="img" aria-label=cycle.clone() title=cycle>"↺"</span> })}
                <span class="count" class:muted=!is_read>{cost}</span>
                <span class="share" style:width=share></span>
            </button>
        </li>
    }
    .into_any()
}
