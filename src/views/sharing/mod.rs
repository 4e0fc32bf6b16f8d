//! The ways out: a link, a zip and the report.

mod checklist;
mod download;
mod outgoing;
mod share;

pub use download::{DownloadMenu, MakeReport, UploadRefusals};
pub use outgoing::{FindKeys, WhatGoes, download_at_once};
pub use share::SharePanel;
