//! What is open, where it is kept, and what the page has to say about it.

mod activity;
mod autosave;
pub mod drafts;
mod notices;
mod unread;
mod workspace;

pub use activity::{Activity, ProgressBar, Working};
pub use autosave::{DraftSlot, autosave};
pub use notices::{NoticeList, Notices, Topic};
pub use unread::{Unread, UnreadSource};
pub use workspace::{Document, View, Workspace};
