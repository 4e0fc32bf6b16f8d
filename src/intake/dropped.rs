//! Walks whatever was dropped.

use futures_util::future::join_all;
use js_sys::{Array, Promise};
use skillpeek_source::Folder;
use skillpeek_source::limits::Tally;
use skillpeek_source::sentence::Sentence;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::local::{self, LocalFile};
use crate::browser::{listed, on_demand};
use crate::document::{Document, Opening, Workspace};
use crate::engine::Engine;
use crate::say::explain;

/// Takes the entries at once, since the browser empties the transfer after its event.
pub fn open(engine: Engine, transfer: &DataTransfer) -> Opening {
    let items = transfer.items();
    let entries: Vec<_> = (0..items.length()).filter_map(|at| items.get(at)?.webkit_get_as_entry().ok()?).collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return local::open_picked(engine, listed(transfer.files()));
    }
    let open = on_demand!(intake, |engine, entries| Box::pin(open_entries(engine, entries)) => fn(Engine, Vec<FileSystemEntry>) -> Opening);
    Box::pin(async move { open.await?(engine, entries).await })
}

async fn open_entries(engine: Engine, entries: Vec<FileSystemEntry>) -> Result<Document, Sentence> {
    let (name, top) = match entries.as_slice() {
        [folder] => (folder.name(), children(folder).await),
        _ => (String::new(), entries),
    };
    local::open(engine, name, walk(engine.workspace, top).await?).await
}

async fn walk(workspace: Workspace, top: Vec<FileSystemEntry>) -> Result<Vec<LocalFile>, Sentence> {
    let (mut found, mut tally) = (Vec::new(), Tally::default());
    let mut folders = vec![(String::new(), top)];
    while let Some((dir, entries)) = folders.pop() {
        let (mut files, mut below) = (Vec::new(), Vec::new());
        for entry in entries {
            let path = skillpeek_source::paths::join(&dir, &entry.name());
            if Folder::skips(&path) {
                continue;
            }
            if entry.is_directory() {
                below.push(async move { (path, children(&entry).await) });
            } else {
                tally.admit(&path, 0).map_err(explain)?;
                files.push(async move { (path, file(&entry).await) });
            }
        }
        found.extend(join_all(files).await);
        folders.extend(join_all(below).await);
        workspace.activity.advance(found.len(), None);
    }
    Ok(found)
}

/// A reader gives at most 100 entries a call, and an empty list at the end.
async fn children(folder: &FileSystemEntry) -> Vec<FileSystemEntry> {
    let reader = folder.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
    let mut all = Vec::new();
    loop {
        let page = Promise::new(&mut |read, failed| _ = reader.read_entries_with_callback_and_callback(&read, &failed));
        match JsFuture::from(page).await.map(JsCast::unchecked_into::<Array>) {
            Ok(page) if page.length() > 0 => all.extend(page.iter().map(JsCast::unchecked_into)),
            _ => return all,
        }
    }
}

async fn file(entry: &FileSystemEntry) -> Option<web_sys::File> {
    let entry: &FileSystemFileEntry = entry.unchecked_ref();
    let file = Promise::new(&mut |read, failed| entry.file_with_callback_and_callback(&read, &failed));
    JsFuture::from(file).await.ok().map(JsCast::unchecked_into)
}
