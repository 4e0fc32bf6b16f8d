//! Turns files from the user's disk into a document.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::archive::{self, ArchiveError};
use skillpeek_exchange::intake::{self, Need};
use skillpeek_source::format::plural;
use skillpeek_source::limits::{self, OverLimit, Tally};
use skillpeek_source::paths::extension;
use skillpeek_source::{File, Folder};

use super::{holding_a_skill, sentence};
use crate::document::{Document, Unread, UnreadSource, Workspace};
use crate::ui::{Decoder, OnCodePage};
use crate::{browser, lazy};

const READS_AT_ONCE: usize = 64;

/// A path, and its file unless that could not be opened.
pub type Found = (String, Option<web_sys::File>);

/// Files from an input or a drop. Those of a picked folder know their path, which starts with the folder's name.
pub async fn open_picked(workspace: Workspace, files: Vec<web_sys::File>) -> Result<Document, String> {
    let mut name = String::new();
    let place = |file: web_sys::File| {
        let relative = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
        match relative.as_ref().and_then(|path| path.split_once('/')) {
            Some((top, path)) => {
                top.clone_into(&mut name);
                (path.to_owned(), Some(file))
            }
            None => (file.name(), Some(file)),
        }
    };
    let mut files: Vec<Found> = files.into_iter().map(place).collect();
    if let ([(path, Some(file))], "") = (files.as_mut_slice(), name.as_str()) {
        if archive::is_archive(path) {
            return open_archive(workspace, file).await;
        }
        // A download such as `SKILL (1).md` is still meant as the skill. `skill.md` is a slip worth showing.
        if matches!(extension(path).as_str(), "md" | "markdown" | "txt") && !path.eq_ignore_ascii_case("SKILL.md") {
            workspace.notices.tell(format!("`{path}` is opened as `SKILL.md`, the name that harnesses look for."));
            "SKILL.md".clone_into(path);
        }
    }
    open(workspace, name, files).await
}

async fn open_archive(workspace: Workspace, file: &web_sys::File) -> Result<Document, String> {
    if file.size() as u64 > limits::FOLDER_BYTES {
        return Err(sentence(OverLimit::Bytes));
    }
    let bytes = browser::read(file).await.ok_or_else(|| format!("`{}` could not be read.", file.name()))?;
    unpack(workspace, bytes.into(), file.name(), None)
}

fn unpack(workspace: Workspace, bytes: Arc<[u8]>, name: String, decoder: Option<Decoder>) -> Result<Document, String> {
    let folder = archive::read_with(&bytes, &name, decoder.as_deref());
    if let Err(ArchiveError::CodePage(sample)) = folder.as_ref().map_err(Clone::clone) {
        let again: OnCodePage = Arc::new(move |decoder| {
            let (bytes, name) = (bytes.clone(), name.clone());
            workspace.load("Reading files", async move { unpack(workspace, bytes, name, Some(decoder)) });
        });
        workspace.notices.ask("Its names:", move || lazy::code_page_chooser(sample.clone(), again.clone()));
    }
    holding_a_skill(Document::new(folder.map_err(sentence)?, ViewState::default()))
}

pub async fn open(workspace: Workspace, name: String, mut files: Vec<Found>) -> Result<Document, String> {
    files.retain(|(path, _)| !Folder::skips(path));
    let needs = intake::needs(&files.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>()).map_err(sentence)?;
    let (mut tally, mut wanted) = (Tally::default(), Vec::new());
    for ((path, file), need) in files.into_iter().zip(needs).filter(|(_, need)| *need != Need::Nothing) {
        let now =
            need.admit(&path, file.as_ref().map_or(0, |file| file.size() as u64), &mut tally).map_err(sentence)?;
        wanted.push((path, file, now));
    }
    let (total, unread) = (wanted.len(), &Unread::default());
    let read = async |(path, file, now)| match file {
        Some(file) => (read_file(file, now, unread).await, path),
        None => (None, path),
    };
    let mut reads = stream::iter(wanted).map(read).buffer_unordered(READS_AT_ONCE);
    let (mut folder, mut failed) = (Folder { name, ..Folder::default() }, Vec::new());
    while let Some((file, path)) = reads.next().await {
        match file {
            Some(file) => _ = folder.files.insert(path, file),
            None => failed.push(path),
        }
        if folder.files.len().is_multiple_of(READS_AT_ONCE) {
            workspace.activity.advance(folder.files.len(), Some(total));
        }
    }
    if let Some(first) = failed.first() {
        let failed = plural(failed.len(), "file");
        workspace.notices.warn(format!("Left out {failed} that could not be read, such as `{first}`."));
    }
    let mut document = Document::new(folder, ViewState::default());
    document.origin.unread = unread.clone();
    holding_a_skill(document)
}

/// Reads a file `now`, or notes where to get it later.
pub async fn read_file(source: web_sys::File, now: bool, unread: &Unread) -> Option<File> {
    if now {
        return browser::read(&source).await.map(File::new);
    }
    let file = File::unread(source.size() as u64);
    unread.note(&file, UnreadSource::Blob(source.into()));
    Some(file)
}
