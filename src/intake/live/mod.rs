//! A live folder: one that the page follows on the disk, and writes its changes back to.

mod opening;
mod session;
mod survey;
mod writing;

pub use opening::open_live;
pub use session::{Live, Status};
