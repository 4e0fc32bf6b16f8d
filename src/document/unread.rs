//! Where to get the files that were not read when the folder was opened.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use skillpeek_source::File;
use web_sys::Blob;

use crate::browser;

#[derive(Clone)]
pub enum UnreadSource {
    Blob(Blob),
    Url(String),
}

/// By the file's identity rather than its path, so that it survives a rename. Holding the file keeps that unique.
#[derive(Clone, Default)]
pub struct Unread(Rc<RefCell<HashMap<usize, (File, UnreadSource)>>>);

impl Unread {
    pub fn note(&self, file: &File, source: UnreadSource) {
        self.0.borrow_mut().insert(file.identity(), (file.clone(), source));
    }

    pub fn source(&self, file: &File) -> Option<UnreadSource> {
        self.0.borrow().get(&file.identity()).map(|(_, source)| source.clone())
    }

    /// The file with its bytes, or `None` if they are not to be had, as when it came in a link.
    pub async fn complete(&self, file: &File) -> Option<File> {
        if file.bytes().is_some() {
            return Some(file.clone());
        }
        let bytes = match self.source(file)? {
            UnreadSource::Blob(blob) => browser::read(&blob).await?,
            UnreadSource::Url(url) => {
                browser::get(&url, None).await.filter(|(response, _)| response.ok()).map(|(_, body)| body)?
            }
        };
        Some(file.with_bytes(bytes))
    }
}
