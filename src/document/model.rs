//! A document: a folder, its history, the way that it is being looked at, and where it came from.

use std::collections::BTreeSet;

use futures_util::future::LocalBoxFuture;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::draft::Provenance;
use skillpeek_exchange::history::History;
use skillpeek_exchange::link::Content;
use skillpeek_source::Folder;
use skillpeek_source::sentence::Sentence;

use super::draft_slot::DraftSlot;
use super::unread::Unread;
use crate::browser::disk::Handle;

/// A folder to open, or one that was open.
#[derive(Clone)]
pub struct Document {
    pub folder: Folder,
    pub history: History,
    pub state: ViewState,
    pub origin: Origin,
}

/// A document on its way, or why there is none.
pub type Opening = LocalBoxFuture<'static, Result<Document, Sentence>>;

/// Where a document came from, and where it is kept.
#[derive(Clone, Default)]
pub struct Origin {
    /// The folder as it was first opened; or if it is `live`, as the disk last had it.
    pub opened: Folder,
    /// The files that had been edited before that, if it is a draft of version 1.
    pub edited_earlier: BTreeSet<String>,
    /// What a link can name instead of holding the files, until they are edited.
    pub source: Option<Content>,
    /// The link that it came by, until the files are edited.
    pub fragment: Option<String>,
    /// The link that Share made, with the state that it is true to, until the files are edited.
    pub shared: Option<(String, ViewState)>,
    pub provenance: Provenance,
    /// It holds the user's own work.
    pub kept: bool,
    pub draft: DraftSlot,
    pub unread: Unread,
    /// The folder on the disk that it follows.
    pub live: Option<Handle>,
}

impl Origin {
    /// What a link brings back is not saved until the user works on it.
    pub fn is_draft(&self) -> bool {
        self.kept || self.provenance == Provenance::Own && self.source.is_none()
    }

    /// Notes whose it is, while its link is still known.
    pub(super) fn trace(&mut self) {
        self.provenance = match (&self.source, &self.fragment) {
            _ if self.kept => self.provenance,
            (Some(Content::Builtin(id)), _) if id.starts_with("templates/") => Provenance::Own,
            (Some(Content::Builtin(_)), _) => Provenance::Example,
            (Some(Content::GitHub(_)), _) => Provenance::GitHub,
            (_, Some(_)) => Provenance::Link,
            _ => self.provenance,
        };
    }
}

impl Document {
    pub fn new(folder: Folder, state: ViewState) -> Self {
        let origin = Origin { opened: folder.clone(), ..Origin::default() };
        Self { folder, history: History::default(), state, origin }
    }

    /// The files that the user has changed or made.
    pub fn edited(&self) -> BTreeSet<String> {
        let Origin { opened, edited_earlier, .. } = &self.origin;
        let is_edited =
            |path: &&String| edited_earlier.contains(*path) || opened.files.get(*path) != self.folder.files.get(*path);
        self.folder.files.keys().filter(is_edited).cloned().collect()
    }
}
