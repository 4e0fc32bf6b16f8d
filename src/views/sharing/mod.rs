//! The ways out: a link, a zip, a patch and the report.

mod checklist;
mod download;
mod outgoing;
mod patch;
mod share;

pub use download::{DownloadMenu, MakeReport, UploadRefusals};
pub use outgoing::{FindKeys, WhatGoes, download_at_once};
pub use patch::MakePatch;
pub use share::SharePanel;
