//! A document: a folder, the way that it is being looked at, and where it came from.

use std::collections::BTreeSet;

use futures_util::future::LocalBoxFuture;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::Content;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder};

use super::draft_slot::DraftSlot;
use super::unread::Unread;

/// A folder to open, or one that was open.
#[derive(Clone)]
pub struct Document {
    pub folder: Folder,
    pub state: ViewState,
    pub origin: Origin,
}

/// A document on its way, or why there is none.
pub type Opening = LocalBoxFuture<'static, Result<Document, Sentence>>;

/// Where a document came from, and where it is kept.
#[derive(Clone)]
pub struct Origin {
    /// The folder as it was opened.
    pub opened: Folder,
    /// The files that had been edited before that, if it is a draft.
    pub edited_earlier: BTreeSet<String>,
    /// What a link can name instead of holding the files, until they are edited.
    pub source: Option<Content>,
    /// The link that the address bar shows, until the files are edited.
    pub fragment: Option<String>,
    /// It holds the user's own work, so it is saved as a draft.
    pub kept: bool,
    pub draft: DraftSlot,
    pub unread: Unread,
}

impl Document {
    pub fn new(folder: Folder, state: ViewState) -> Self {
        let (opened, draft, unread) = (folder.clone(), DraftSlot::new(), Unread::default());
        let edited_earlier = BTreeSet::new();
        let origin = Origin { opened, edited_earlier, source: None, fragment: None, kept: false, draft, unread };
        Self { folder, state, origin }
    }

    /// The files that the user has changed or made.
    pub fn edited(&self) -> BTreeSet<String> {
        let Origin { opened, edited_earlier, .. } = &self.origin;
        let is_edited = |(path, file): &(&String, &File)| {
            edited_earlier.contains(*path) || !opened.files.get(*path).is_some_and(|old| old.is(file))
        };
        self.folder.files.iter().filter(is_edited).map(|(path, _)| path.clone()).collect()
    }
}
