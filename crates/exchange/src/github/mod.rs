//! Importing from a public GitHub repository. This says what to request and reads the replies; the caller fetches.
//!
//! An [`Import`] asks the API for the commit and its listing, usually in two calls. It ends in a [`Download`], which
//! asks for raw files; those do not count against the API's rate limit.

mod address;
mod download;
mod error;
mod import;
mod needed;
mod reply;

pub(crate) use address::is_commit;
pub use address::{Pinned, Target};
pub use download::{Download, Fetch};
pub use error::ImportError;
pub use import::{Import, Request};
pub use reply::Reply;
