//! Follows the open document's folder, and saves to it. One task does both in turn, so neither sees the other half done.

use std::cell::RefCell;
use std::collections::BTreeSet;

use futures_channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_exchange::live::{self, Clash, Keep, Save, Stage};
use skillpeek_source::paths::parent;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use super::survey::{Stopped, Survey};
use super::writing::carry_out;
use crate::browser::disk::{Access, Handle, Refused};
use crate::document::{Document, Working, Workspace};
use crate::engine::{Engine, Selection};
use crate::intake::local::Reader;
use crate::say::explain;

const PAUSE_MS: u32 = 300;
/// How long an editor may take between clearing a file away and writing it again.
const MIDWAY_MS: u32 = 200;
const MOST_REASONS: usize = 3;

thread_local! {
    /// From the opening of a folder to its session, which then need not read it again.
    static FRESH: RefCell<Option<Survey>> = const { RefCell::new(None) };
}

pub(super) fn hand_over(survey: Survey) {
    FRESH.set(Some(survey));
}

#[derive(Clone, PartialEq)]
pub enum Status {
    Following,
    NeedsPermission,
    Stopped(Sentence),
}

/// It lasts as long as the owner that started it.
#[derive(Clone, Copy)]
pub struct Live {
    pub status: RwSignal<Status>,
    pub clashes: RwSignal<Vec<Clash>>,
    workspace: Workspace,
    root: StoredValue<Handle, LocalStorage>,
    requests: StoredValue<UnboundedSender<(Access, Working)>, LocalStorage>,
}

struct Session {
    live: Live,
    engine: Engine,
    selection: Selection,
    document_number: u32,
    /// As it was last read. `None` has it read again.
    disk: Option<Folder>,
}

impl Live {
    pub fn start(root: Handle) -> Self {
        let (engine, (sender, requests)) = (Engine::get(), unbounded());
        let workspace = engine.workspace;
        _ = sender.unbounded_send((Access::Read, workspace.activity.working()));
        let live = Self {
            status: RwSignal::new(Status::Following),
            clashes: RwSignal::default(),
            workspace,
            root: StoredValue::new_local(root.clone()),
            requests: StoredValue::new_local(sender),
        };
        let document_number = workspace.document_number.get_untracked();
        spawn_local(
            Session { live, engine, selection: Selection::get(), document_number, disk: None }.run(root, requests),
        );
        live
    }

    /// Call it from a click or a key. To read is to look now, and to write is to save.
    pub fn ask_to(self, access: Access) {
        let (root, requests) = (self.root.get_value(), self.requests.get_value());
        let (working, notices) = (self.workspace.activity.working(), self.workspace.notices);
        spawn_local(async move {
            match (root.ask_for(access).await, access) {
                (true, _) => _ = requests.unbounded_send((access, working)),
                (false, Access::Read) => notices.warn(t!("The browser did not allow it. Your changes stay in the draft.")),
                (false, Access::Write) => notices.warn(t!(
                    "Nothing was saved, since the browser did not allow it. Your changes stay in the draft, and Download has them as a patch."
                )),
            }
        });
    }

    pub fn settle(self, clash: &Clash, keep: Keep) {
        if self.workspace.rework(&mut |work, state| live::settle(work, clash, keep, state)) {
            self.clashes.write().retain(|other| other.path != clash.path);
            if self.workspace.folder.read_untracked().files.contains_key(&clash.path) {
                self.workspace.show(&clash.path, None);
            }
        }
    }
}

impl Session {
    async fn run(mut self, root: Handle, mut requests: UnboundedReceiver<(Access, Working)>) {
        let (mut survey, mut pause) = (FRESH.take().filter(|survey| survey.root == root), PAUSE_MS);
        while self.is_current() {
            let request = match select(requests.next(), TimeoutFuture::new(pause)).await {
                Either::Left((None, _)) => return,
                Either::Left((request, _)) => request,
                Either::Right(_) if document().hidden() => continue,
                Either::Right(_) => None,
            };
            let (started, mut status) = (js_sys::Date::now(), Status::NeedsPermission);
            if root.allows(Access::Read).await {
                let survey = match &mut survey {
                    Some(survey) => survey,
                    None => survey.insert(Survey::new(root.clone()).await),
                };
                let outcome = match request {
                    Some((Access::Write, _)) => self.save(survey).await,
                    _ => self.follow(survey).await,
                };
                status = outcome.err().unwrap_or(Status::Following);
            }
            if status != Status::Following {
                // Anything may happen to the folder meanwhile.
                (survey, self.disk) = (None, None);
            }
            if self.live.status.try_get_untracked().is_some_and(|shown| shown != status) {
                self.live.status.set(status.clone());
            }
            // A folder that is slow to look at, or keeps changing, gets at most half of the time, and a tenth if it fails.
            let share = if status == Status::Following { 1 } else { 9 };
            pause = if request.is_some() && share == 1 {
                PAUSE_MS
            } else {
                PAUSE_MS.max(share * (js_sys::Date::now() - started) as u32)
            };
        }
    }

    fn is_current(&self) -> bool {
        !self.live.status.is_disposed() && self.engine.workspace.document_number.get_untracked() == self.document_number
    }

    async fn follow(&mut self, survey: &mut Survey) -> Result<(), Status> {
        let mut read = self.read(survey).await?;
        let opened = || self.engine.workspace.origin.read_untracked().opened.clone();
        if let Some(disk) = read.take_if(|disk| live::may_be_midway(&self.disk.clone().unwrap_or_else(opened), disk)) {
            let _working = self.engine.workspace.activity.working();
            TimeoutFuture::new(MIDWAY_MS).await;
            for change in self.disk.iter().flat_map(|last| last.changes_to(&disk)) {
                // Its whole folder may be what is being replaced.
                [change.path(), parent(change.path())].into_iter().for_each(|path| survey.attend_to(path));
            }
            read = self.read(survey).await?.or(Some(disk));
        }
        let has_clashes = self.live.clashes.try_with_untracked(|clashes| !clashes.is_empty()) == Some(true);
        if !self.is_current() || read.is_none() && !has_clashes {
            return Ok(());
        }
        self.disk = read.or(self.disk.take());
        let (Some(disk), mut clashes) = (&self.disk, Vec::new()) else { return Ok(()) };
        self.engine.workspace.rework(&mut |work, state| {
            let followed = live::follow(work, disk, state);
            clashes = followed.clashes;
            followed.has_changed
        });
        if self.live.clashes.with_untracked(|shown| *shown != clashes) {
            self.live.clashes.set(clashes);
        }
        Ok(())
    }

    /// The folder, if it may have changed.
    async fn read(&self, survey: &mut Survey) -> Result<Option<Folder>, Status> {
        let (workspace, name) = (self.engine.workspace, survey.root.name());
        let skill = self.selection.skill.get_untracked().map(|skill| skill.path);
        skill.iter().chain(&self.selection.file.get_untracked()).for_each(|path| survey.attend_to(path));
        let has_changed = survey.look(&|_| ()).await.map_err(|why| match why {
            Stopped::Refused(Refused::Denied) => Status::NeedsPermission,
            why => Status::Stopped(stopped(why, &name)),
        })?;
        if !has_changed && self.disk.is_some() || !self.is_current() {
            return Ok(None);
        }
        let Document { folder, origin, .. } = workspace.document();
        let mut reader = Reader::default();
        let wanted = live::wanted(&origin.opened, &folder);
        reader.read_needed(self.engine, &survey.files(), wanted).await.map_err(Status::Stopped)?;
        let Reader { folder: mut disk, unread, failed, .. } = reader;
        // A snapshot can be read only while its file stays as it was, so the document gets the newest.
        for (path, file) in &disk.files {
            if let Some(source) = unread.source(file) {
                let known = origin.opened.files.get(path).filter(|known| *known == file);
                known.into_iter().chain([file]).for_each(|file| origin.unread.note(file, source.clone()));
            }
        }
        // What cannot be read just now is not therefore deleted.
        disk.files.extend(origin.opened.only(failed.iter().map(String::as_str)).files);
        Ok(Some(disk))
    }

    async fn save(&mut self, survey: &mut Survey) -> Result<(), Status> {
        let workspace = self.engine.workspace;
        self.follow_afresh(survey, &unsaved(workspace)).await.inspect_err(|_| {
            workspace.notices.warn(t!("Nothing was saved, since the folder cannot be read."));
        })?;
        let Some(clashes) = self.live.clashes.try_get_untracked().filter(|_| self.is_current()) else { return Ok(()) };
        let (saves, unread) = (unsaved(workspace), workspace.origin.read_untracked().unread.clone());
        let (mut done, mut left, mut reasons) = (Vec::new(), BTreeSet::new(), Vec::new());
        let mut last_stage = Stage::Remove;
        for save in &saves {
            let path = save.path();
            let outcome = match () {
                _ if left.contains(path) => continue,
                _ if clashes.iter().any(|clash| clash.path == path) => {
                    Err(t!("`{path}` has changed on disk too, so choose what to keep.", path))
                }
                _ if save.stage() > last_stage => Err(t!("`{path}` waits until that is saved.", path)),
                _ => carry_out(&survey.root, save, &unread).await,
            };
            match outcome {
                Ok(()) => done.push(save),
                Err(reason) => {
                    last_stage = last_stage.min(save.stage());
                    left.insert(path);
                    reasons.push(reason);
                }
            }
        }
        // Another document may have been opened. This one then finds on its return that the disk agrees with it.
        if self.is_current() {
            workspace.rework(&mut |work, _| {
                done.iter().for_each(|save| save.record(&mut work.opened));
                !done.is_empty()
            });
        }
        let saved = BTreeSet::from_iter(done.iter().map(|save| save.path())).difference(&left).count();
        let summary = match left.len() {
            0 if saved == 0 => t!("There is nothing to save."),
            0 => t!(saved => "Saved {count} file." | "Saved {count} files."),
            left => t!(left => "{count} change was not saved." | "{count} changes were not saved."),
        };
        match reasons.is_empty() {
            true => workspace.notices.tell(summary),
            false => {
                reasons.truncate(MOST_REASONS);
                workspace.notices.warn(Sentence::paragraph([summary].into_iter().chain(reasons)));
            }
        }
        self.follow_afresh(survey, &saves).await
    }

    async fn follow_afresh(&mut self, survey: &mut Survey, saves: &[Save]) -> Result<(), Status> {
        for save in saves {
            survey.doubt(save.path());
            if let Save::Move { from, .. } = save {
                survey.doubt(from);
            }
        }
        self.disk = None;
        self.follow(survey).await
    }
}

fn unsaved(workspace: Workspace) -> Vec<Save> {
    let Document { folder, history, origin, .. } = workspace.document();
    live::unsaved(&origin.opened, &folder, &history)
}

pub(super) fn stopped(why: Stopped, name: &str) -> Sentence {
    match why {
        Stopped::TooLarge(limit) => explain(limit),
        Stopped::Refused(Refused::Missing) => t!("The folder `{name}` is no longer where it was.", name),
        Stopped::Refused(_) => t!("The browser cannot read the folder `{name}`.", name),
    }
}
