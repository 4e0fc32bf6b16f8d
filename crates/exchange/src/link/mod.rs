//! Permalinks: everything after the `#`, such as `v1/examples/payments&harness=pi&end`.

mod error;
mod files;
mod fragment;
mod packed;
mod state;
mod summary;
mod text;

pub use error::LinkError;
pub use fragment::{Content, Link, decode, encode};
pub use summary::{Summary, summary};
