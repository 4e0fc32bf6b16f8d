//! A file of a live folder, which is read again only once its size or its time has changed.

use std::cell::RefCell;

use skillpeek_source::File;

use crate::browser::disk::Handle;

pub struct Tracked {
    handle: Handle,
    /// Empty until something has needed the file.
    snapshot: RefCell<Option<web_sys::File>>,
    /// What was read of that snapshot.
    pub file: RefCell<Option<File>>,
}

impl Tracked {
    pub fn new(handle: Handle) -> Self {
        Self { handle, snapshot: RefCell::default(), file: RefCell::default() }
    }

    pub async fn open(&self) -> Option<web_sys::File> {
        if self.snapshot.borrow().is_none() {
            self.snapshot.replace(self.handle.snapshot().await.ok());
        }
        self.snapshot.borrow().clone()
    }

    /// Whether it was opened and has changed since, in which case it is forgotten.
    pub async fn has_changed(&self) -> bool {
        let stamp = |file: &web_sys::File| (file.size(), file.last_modified());
        let Some(known) = self.snapshot.borrow().as_ref().map(stamp) else { return false };
        let has_changed = !self.handle.snapshot().await.is_ok_and(|now| stamp(&now) == known);
        if has_changed {
            self.forget();
        }
        has_changed
    }

    pub fn forget(&self) {
        self.snapshot.take();
        self.file.take();
    }
}
