//! Turns files from the user's disk into a document.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::{StreamExt, stream};
use js_sys::Promise;
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use skillpeek_exchange::intake::{self, Hides, Listing, Need};
use skillpeek_exchange::{ViewState, archive};
use skillpeek_harness::unseen;
use skillpeek_source::limits::Tally;
use skillpeek_source::paths::extension;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::FileSystemFileEntry;

use super::skill_check::holding_a_skill;
use super::tracked::Tracked;
use super::zip;
use crate::browser::{self, on_demand};
use crate::document::{Document, Opening, Unread, UnreadSource, Workspace};
use crate::engine::{Engine, Job};
use crate::say::explain;

const READS_AT_ONCE: usize = 64;

/// A file that the browser has listed. One from a drop has yet to be opened, which is slow, so most never are.
#[derive(Clone)]
pub enum Listed {
    Picked(web_sys::File),
    Dropped(FileSystemFileEntry),
    Live(Rc<Tracked>),
}

impl Listed {
    async fn open(self) -> Option<web_sys::File> {
        match self {
            Self::Picked(file) => Some(file),
            Self::Dropped(entry) => {
                let file = Promise::new(&mut |read, failed| entry.file_with_callback_and_callback(&read, &failed));
                JsFuture::from(file).await.ok().map(JsCast::unchecked_into)
            }
            Self::Live(tracked) => tracked.open().await,
        }
    }

    /// As [`read_file`], from what [`Self::open`] gave.
    async fn read(&self, source: web_sys::File, now: bool, unread: &Unread) -> Option<File> {
        let Self::Live(tracked) = self else { return read_file(source, now, unread).await };
        let known = tracked.file.take().filter(|file| file.is_read() == now);
        let file = match known {
            Some(file) if now => file,
            Some(file) => {
                unread.note(&file, UnreadSource::Blob(source.into()));
                file
            }
            None => read_file(source, now, unread).await?,
        };
        tracked.file.replace(Some(file.clone()));
        Some(file)
    }
}

/// What to take of each of these paths.
#[derive(Serialize, Deserialize)]
pub struct ChooseFiles {
    paths: Vec<String>,
    /// Those to read however large the repository is.
    also: Vec<String>,
    /// In the second round, the first one's answer and what it led to.
    first: Option<(Vec<Need>, Folder)>,
}

impl Job for ChooseFiles {
    type Output = Result<Vec<Need>, Sentence>;

    fn run(self, _: &Folder) -> Self::Output {
        let paths = Vec::from_iter(self.paths.iter().map(String::as_str));
        match &self.first {
            None => intake::needs(&paths, &self.also).map_err(explain),
            Some((needs, folder)) => Ok(intake::named(folder, &paths, needs)),
        }
    }
}

/// Files from an input or a drop. Those of a picked folder know their path, which starts with the folder's name.
pub fn open_picked(engine: Engine, files: Vec<web_sys::File>) -> Opening {
    let open = on_demand!(intake, |engine, files| Box::pin(open_files(engine, files)) => fn(Engine, Vec<web_sys::File>) -> Opening);
    Box::pin(async move { open.await?(engine, files).await })
}

/// The picked folder's name, and each file with its path in that.
pub(super) fn place(files: Vec<web_sys::File>) -> (String, Vec<(String, Listed)>) {
    let mut name = String::new();
    let place = |file: web_sys::File| {
        let relative = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|it| it.as_string());
        match relative.as_ref().and_then(|path| path.split_once('/')) {
            Some((top, path)) => {
                top.clone_into(&mut name);
                (path.to_owned(), Listed::Picked(file))
            }
            None => (file.name(), Listed::Picked(file)),
        }
    };
    let files = files.into_iter().map(place).collect();
    (name, files)
}

async fn open_files(engine: Engine, files: Vec<web_sys::File>) -> Result<Document, Sentence> {
    let (name, mut files) = place(files);
    if let ([(path, Listed::Picked(file))], "") = (files.as_mut_slice(), name.as_str()) {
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
    open(engine, name, files, None).await
}

/// `folders` are those among the files, where the browser shows them.
pub async fn open(
    engine: Engine,
    name: String,
    files: Vec<(String, Listed)>,
    folders: Option<Vec<String>>,
) -> Result<Document, Sentence> {
    let mut reader = Reader { folder: Folder { name, ..Folder::default() }, ..Reader::default() };
    reader.read_needed(engine, &files, Vec::new()).await?;
    let Reader { folder, unread, failed, .. } = reader;
    if let Some(first) = failed.first() {
        engine.workspace.notices.warn(t!(
            failed.len() => "Left out {count} file that could not be read, such as `{first}`."
                | "Left out {count} files that could not be read, such as `{first}`.",
            first
        ));
    }
    let paths = Vec::from_iter(files.iter().map(|(path, _)| path.as_str()));
    // A pick that lists nothing does not name its folder either.
    let is_folder = folders.is_some() || !folder.name.is_empty() || files.is_empty();
    let hides = if is_folder { what_the_browser_hides() } else { Hides::Nothing };
    let listing = Listing { name: &folder.name, files: &paths, folders: folders.as_deref(), hides };
    let (unseen_roots, may_lack_dot_folders) = (listing.unseen_roots(), listing.may_lack_dot_folders());
    let hidden = if may_lack_dot_folders {
        Some(t!("This browser hides folders such as `.claude`, and symbolic links."))
    } else if hides == Hides::Links && folders.is_none() {
        // Chromium's picker lists a folder only once, and drops the listing if it got there through a link.
        Some(t!("This browser's picker hides symbolic links, and at times the folders that they lead to."))
    } else {
        (!unseen_roots.is_empty()).then(|| t!("This browser hides symbolic links."))
    };
    let hidden = hidden.map(|hidden| Sentence::paragraph([hidden, unseen::WAYS_ROUND.into()]));

    let mut document = Document::new(folder, ViewState::default());
    (document.origin.unread, document.state.settings.unseen_roots) = (unread, unseen_roots);
    let with_hidden = |trouble| Sentence::paragraph([trouble].into_iter().chain(hidden.clone()));
    let document = holding_a_skill(engine, document).await.map_err(with_hidden)?;
    // Whole skills may be missing, of which no verdict can speak.
    hidden.filter(|_| may_lack_dot_folders).into_iter().for_each(|hidden| engine.workspace.notices.warn(hidden));
    Ok(document)
}

/// Nothing in a listing tells this, so it goes by the maker of the browser's engine.
fn what_the_browser_hides() -> Hides {
    let vendor = js_sys::Reflect::get(&window().navigator(), &"vendor".into()).ok().and_then(|it| it.as_string());
    match vendor.as_deref() {
        Some("Google Inc.") => Hides::Links,
        Some("Apple Computer, Inc.") => Hides::LinksAndDotNames,
        _ => Hides::Nothing,
    }
}

#[derive(Default)]
pub(super) struct Reader {
    pub folder: Folder,
    pub unread: Unread,
    pub failed: Vec<String>,
    tally: Tally,
}

impl Reader {
    pub async fn read_needed(
        &mut self,
        engine: Engine,
        files: &[(String, Listed)],
        also: Vec<String>,
    ) -> Result<(), Sentence> {
        let paths = || files.iter().map(|(path, _)| path.clone()).collect();
        let needs = engine.run(ChooseFiles { paths: paths(), also, first: None }).await??;
        self.read(engine.workspace, files, &needs).await?;
        if needs.contains(&Need::IfNamed) {
            let first = Some((needs, self.folder.clone()));
            let needs = engine.run(ChooseFiles { paths: paths(), also: Vec::new(), first }).await??;
            self.read(engine.workspace, files, &needs).await?;
        }
        Ok(())
    }

    pub async fn read(
        &mut self,
        workspace: Workspace,
        files: &[(String, Listed)],
        needs: &[Need],
    ) -> Result<(), Sentence> {
        let wanted = Vec::from_iter(files.iter().zip(needs).filter(|(_, need)| need.is_listed()));
        let (total, unread, tally) = (wanted.len(), &self.unread, &RefCell::new(&mut self.tally));
        let read = async |((path, listed), need): (&(String, Listed), &Need)| {
            let Some(file) = listed.clone().open().await else { return Ok((path.clone(), None)) };
            let now = need.admit(path, file.size() as u64, &mut tally.borrow_mut()).map_err(explain)?;
            Ok::<_, Sentence>((path.clone(), listed.read(file, now, unread).await))
        };
        let mut reads = stream::iter(wanted).map(read).buffer_unordered(READS_AT_ONCE).enumerate();
        while let Some((done, read)) = reads.next().await {
            match read? {
                (path, Some(file)) => _ = self.folder.files.insert(path, file),
                (path, None) => self.failed.push(path),
            }
            if done.is_multiple_of(READS_AT_ONCE) {
                workspace.activity.advance(done, Some(total));
            }
        }
        Ok(())
    }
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
