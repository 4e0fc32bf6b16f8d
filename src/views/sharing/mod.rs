//! The ways out: a link, a zip and the report.

mod checklist;
mod download;
mod outgoing;
mod share;

pub use download::DownloadMenu;
pub use outgoing::rescue;
pub use share::SharePanel;

use crate::engine::Handler;

pub const QUESTIONS: &[Handler] = &[Handler::of::<download::Package>(), Handler::of::<outgoing::WhatGoes>()];
