//! Turns files from the user's disk into a document.

use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use skillpeek_exchange::intake::{self, Need};
use skillpeek_exchange::{ViewState, archive};
use skillpeek_source::limits::Tally;
use skillpeek_source::paths::extension;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::skill_check::holding_a_skill;
use super::zip;
use crate::browser::{self, on_demand};
use crate::document::{Document, Opening, Unread, UnreadSource};
use crate::engine::{Engine, Job};
use crate::say::explain;

const READS_AT_ONCE: usize = 64;

/// A path, and its file unless that could not be opened.
pub type LocalFile = (String, Option<web_sys::File>);

/// What to take of each of these paths.
#[derive(Serialize, Deserialize)]
pub struct ChooseFiles(Vec<String>);

impl Job for ChooseFiles {
    type Output = Result<Vec<Need>, Sentence>;

    fn run(self, _: &Folder) -> Self::Output {
        intake::needs(&self.0.iter().map(String::as_str).collect::<Vec<_>>()).map_err(explain)
    }
}

/// Files from an input or a drop. Those of a picked folder know their path, which starts with the folder's name.
pub fn open_picked(engine: Engine, files: Vec<web_sys::File>) -> Opening {
    let open = on_demand!(intake, |engine, files| Box::pin(open_files(engine, files)) => fn(Engine, Vec<web_sys::File>) -> Opening);
    Box::pin(async move { open.await?(engine, files).await })
}

async fn open_files(engine: Engine, files: Vec<web_sys::File>) -> Result<Document, Sentence> {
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
    let mut files: Vec<LocalFile> = files.into_iter().map(place).collect();
    if let ([(path, Some(file))], "") = (files.as_mut_slice(), name.as_str()) {
        if archive::is_archive(path) {
            return zip::open(engine, file.clone(), None).await;
        }
        // A download such as `SKILL (1).md` is still meant as the skill. `skill.md` is a mistake worth showing.
        if matches!(extension(path).as_str(), "md" | "markdown" | "txt") && !path.eq_ignore_ascii_case("SKILL.md") {
            engine
                .workspace
                .notices
                .tell(t!("`{path}` is opened as `SKILL.md`, the name that harnesses look for.", path = *path));
            "SKILL.md".clone_into(path);
        }
    }
    open(engine, name, files).await
}

pub async fn open(engine: Engine, name: String, mut files: Vec<LocalFile>) -> Result<Document, Sentence> {
    files.retain(|(path, _)| !Folder::skips(path));
    let needs = engine.run(ChooseFiles(files.iter().map(|(path, _)| path.clone()).collect())).await??;
    let (mut tally, mut wanted) = (Tally::default(), Vec::new());
    for ((path, file), need) in files.into_iter().zip(needs).filter(|(_, need)| *need != Need::Nothing) {
        let now = need.admit(&path, file.as_ref().map_or(0, |file| file.size() as u64), &mut tally).map_err(explain)?;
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
            engine.workspace.activity.advance(folder.files.len(), Some(total));
        }
    }
    if let Some(first) = failed.first() {
        engine.workspace.notices.warn(t!(
            failed.len() => "Left out {count} file that could not be read, such as `{first}`."
                | "Left out {count} files that could not be read, such as `{first}`.",
            first
        ));
    }
    let mut document = Document::new(folder, ViewState::default());
    document.origin.unread = unread.clone();
    holding_a_skill(engine, document).await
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
