//! Where a document is saved.

use std::cell::RefCell;
use std::rc::Rc;

use skillpeek_exchange::draft::Head;
use skillpeek_source::Folder;

/// A document's place in the store, shared by every copy of the document in this tab.
#[derive(Clone)]
pub struct DraftSlot(pub(super) Rc<RefCell<Stored>>);

pub(super) struct Stored {
    pub key: String,
    /// What this tab last read or wrote there.
    pub head: Option<Head>,
    pub folder: Folder,
}

impl DraftSlot {
    pub fn new() -> Self {
        Self(Rc::new(RefCell::new(Stored::blank())))
    }

    pub fn key(&self) -> String {
        self.0.borrow().key.clone()
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Stored {
    pub fn blank() -> Self {
        let key = format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e15) as u64);
        Self { key, head: None, folder: Folder::default() }
    }
}
