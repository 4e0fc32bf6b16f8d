//! The worker, and the page's side of it. Whatever comes from a user is parsed there, where a panic can be survived.
//!
//! A view puts a [`Question`] with [`ask`], and gets a signal that stays up to date. Work that is done once and needs no
//! analysis, such as unpacking a zip, is a [`Job`] for [`Engine::run`].

mod asking;
mod client;
mod connection;
mod protocol;
mod selection;
mod subscription;
mod worker;

pub use asking::{Answer, ask, ask_of_both, ask_of_opened, ask_on_request};
pub use client::Engine;
pub use protocol::{Comparing, Handler, Job, Listed, Question};
pub use selection::{FindSkills, Focus, Selection};
pub use worker::serve;
