//! What goes and what stays, each with a tick. A long list is folded into folders, and draws only what is open.

use std::collections::BTreeMap;
use std::ops::Range;

use leptos::prelude::*;
use skillpeek_checks::audit::Fact;
use skillpeek_exchange::share::{Overrides, Reason};
use skillpeek_source::format::thousands;
use skillpeek_source::paths::{file_name, inside, parent};

use super::outgoing::Outgoing;
use crate::say::say;
use crate::ui::Toggle;

/// A list no longer than this is not folded, and a folder shows this many rows more at a time.
const PAGE: usize = 30;

/// Paths in order, each with its reason.
type Files = Vec<(String, Reason)>;
/// How many rows each open folder shows.
type Opened = BTreeMap<String, usize>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    kind: RowKind,
    path: String,
    /// What of `path` the rows above do not say.
    name: String,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RowKind {
    File,
    Folder,
    /// Stands for the rest of the folder `path`.
    More,
}

impl Row {
    fn among(&self, files: &Files) -> Range<usize> {
        let prefix = if self.kind == RowKind::File { self.path.clone() } else { format!("{}/", self.path) };
        let start = files.partition_point(|(path, _)| *path < prefix);
        let is_own = |path: &str| if self.kind == RowKind::File { path == prefix } else { path.starts_with(&prefix) };
        start..start + files[start..].partition_point(|(path, _)| is_own(path))
    }
}

/// Adds the rows of `files`, which all lie below `dir`.
fn add_rows(rows: &mut Vec<Row>, files: &[(String, Reason)], dir: &str, depth: usize, opened: &Opened) {
    let row = |kind, path: &str| Row {
        kind,
        path: path.to_owned(),
        name: inside(dir, path).unwrap_or_default().to_owned(),
        depth,
    };
    let is_folded = files.len() > PAGE;
    let mut groups = files.chunk_by(|(a, _), (b, _)| is_folded && first_part(dir, a) == first_part(dir, b));
    for group in groups.by_ref().take(opened.get(dir).copied().unwrap_or(PAGE)) {
        let [(first, _), .., (last, _)] = group else {
            rows.push(row(RowKind::File, &group[0].0));
            continue;
        };
        let mut shared = parent(first);
        while inside(shared, last).is_none() {
            shared = parent(shared);
        }
        rows.push(row(RowKind::Folder, shared));
        if opened.contains_key(shared) {
            add_rows(rows, group, shared, depth + 1, opened);
        }
    }
    rows.extend(groups.next().map(|_| row(RowKind::More, dir)));
}

fn first_part<'p>(dir: &str, path: &'p str) -> Option<&'p str> {
    inside(dir, path)?.split('/').next()
}

#[component]
pub fn Checklist(outgoing: Outgoing) -> impl IntoView {
    view! { <Part outgoing going=true title=say!("Goes") /> <Part outgoing going=false title=say!("Stays unless ticked") /> }
}

/// The files that go by default, or the others. A tick does not move its row.
#[component]
fn Part(outgoing: Outgoing, going: bool, title: String) -> impl IntoView {
    let files = Memo::new(move |_| {
        let planned = outgoing.planned.get();
        let items = planned.iter().flat_map(|planned| &planned.plan.items).filter(|item| item.reason.goes() == going);
        items.map(|item| (item.path.clone(), item.reason)).collect::<Files>()
    });
    let opened = RwSignal::new(Opened::new());
    let rows = move || {
        let mut rows = Vec::new();
        add_rows(&mut rows, &files.read(), "", 0, &opened.read());
        rows
    };
    view! {
        <section class="checklist" aria-label=title.clone() hidden=move || files.read().is_empty()>
            <h2 class="small-heading">{title.clone()} " · " {move || say!(files.read().len() => "{count} file" | "{count} files")}</h2>
            <ul><For each=rows key=Clone::clone children=move |row| draw(row, files, opened, outgoing.overrides) /></ul>
        </section>
    }
}

fn draw(row: Row, files: Memo<Files>, opened: RwSignal<Opened>, overrides: RwSignal<Overrides>) -> AnyView {
    let Row { kind, path, name, depth } = row.clone();
    let indent = format!("{depth}rem");
    if kind == RowKind::More {
        let more = move |_| *opened.write().entry(path.clone()).or_insert(PAGE) *= 4;
        return view! { <li style:padding-left=indent><button class="link" on:click=more>{say!("Show more")}</button></li> }
            .into_any();
    }
    let own = Memo::new(move |_| row.among(&files.read()));
    let ticked = Memo::new(move |_| {
        let overrides = overrides.read();
        files.read()[own.get()].iter().filter(|(path, reason)| overrides.lets_go(path, *reason)).count()
    });
    let is_all = move || ticked.get() == own.get().len();
    let why = move || {
        let files = &files.read()[own.get()];
        let reason = files.first().map(|(_, reason)| *reason);
        reason.filter(|reason| files.iter().all(|file| file.1 == *reason)).map(|reason| reason.label().to_string())
    };
    let fold = (kind == RowKind::Folder).then(|| {
        let (label, path) = (say!("Files in {folder}", folder = file_name(&path)), StoredValue::new(path));
        let toggle = move |_| {
            let mut opened = opened.write();
            if opened.remove(&*path.read_value()).is_none() {
                opened.insert(path.get_value(), PAGE);
            }
        };
        let is_open = move || opened.read().contains_key(&*path.read_value()).to_string();
        let count = move || thousands(own.get().len());
        view! { <button class="plain dropdown count" title=label aria-expanded=is_open on:click=toggle>{count}</button> }
    });
    view! {
        <li style:padding-left=indent>
            <label class="toggle">
                <input
                    type="checkbox"
                    prop:checked=is_all
                    prop:indeterminate=move || ticked.get() != 0 && !is_all()
                    on:change=move |_| {
                        let on = !untrack(is_all);
                        overrides.update(|overrides| overrides.tick(&files.read_untracked()[own.get_untracked()], on));
                    }
                />
                <span class="location">{name} {(kind == RowKind::Folder).then_some("/")}</span>
            </label>
            <small>{why}</small>
            {fold}
        </li>
    }
    .into_any()
}

/// Asks for the user's say on what is shaped like a key.
#[component]
pub fn KeyWarning(outgoing: Outgoing) -> impl IntoView {
    let keys = Memo::new(move |_| outgoing.planned.get().map(|planned| planned.plan.keys.clone()).unwrap_or_default());
    let allow = move |on: bool| outgoing.allowed_keys.set(if on { keys.get() } else { Vec::new() });
    let locations = move || {
        let location = |key: &Fact| {
            let place = format!("{}:{}", key.path, key.line);
            view! { <li><span class="location">{place}</span> " " <small>{key.note.to_string()} " · " {key.excerpt.clone()}</small></li> }
        };
        keys.read().iter().map(location).collect_view()
    };
    view! {
        <Show when=move || !keys.read().is_empty()>
            <div class="aside trouble keys">
                <p role="alert">{say!("Whoever gets the files can read what is shaped like a key in:")}</p>
                <ul tabindex="0" aria-label=say!("Places shaped like a key")>{locations}</ul>
                <Toggle label=say!("Send it anyway") on=Signal::derive(move || outgoing.allows(&keys.read())) on_change=allow />
            </div>
        </Show>
    }
}
