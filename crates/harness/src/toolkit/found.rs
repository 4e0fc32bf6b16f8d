//! A skill on its way to a verdict.

use std::sync::Arc;

use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder};

use super::{Reading, Root, absolute};
use crate::{Cause, Entry, Outcome, Reason};

/// A file that a harness has found and can load.
pub struct Found<'a> {
    pub path: &'a str,
    pub file: &'a File,
    pub root: Root,
    /// The place of `root` in the harness's own order.
    pub rank: usize,
    /// The file's path below `root`.
    pub at: &'a str,
    /// The plugin that brings it, where the harness gets it that way.
    pub plugin: Option<&'a str>,
    pub reading: Arc<Reading>,
    /// What the harness calls it: at first the name in the file, or else its folder's.
    pub name: String,
    pub reasons: Vec<Reason>,
    pub user_types: Option<String>,
    /// Chance has a part in its entry.
    pub varies: bool,
}

impl Found<'_> {
    pub fn folder_name(&self) -> &str {
        file_name(if self.at.contains('/') { parent(self.at) } else { &self.root.dir })
    }

    /// The absolute path of the file.
    pub fn location(&self) -> String {
        [&absolute(&self.root.dir), "/", self.at].concat()
    }

    pub fn has(&self, cause: Cause) -> bool {
        self.reasons.iter().any(|reason| reason.cause == cause)
    }

    pub fn is_hidden(&self) -> bool {
        self.reasons.iter().any(|reason| reason.outcome >= Outcome::Hidden)
    }

    pub fn name_span(&self) -> Option<Span> {
        Frontmatter::of(self.file).field("name").map(|field| field.value_span.clone())
    }

    pub fn note(&mut self, cause: Cause, outcome: Outcome, message: Sentence) {
        self.reasons.push(Reason::new(cause, outcome, message, None));
    }

    /// Takes it from the user too.
    pub fn switch_off(&mut self, reason: Reason) {
        self.reasons.push(reason);
        self.user_types = None;
    }

    pub fn loses_name_to(&mut self, winner: &str, folder: &Folder) {
        self.reasons.push(if folder.is_same_file(self.path, winner) {
            Reason::same_file(winner)
        } else {
            Reason::name_lost(&self.name, winner, self.name_span())
        });
    }

    /// An entry with the whole description between `before` and `after`.
    pub fn entry(&self, before: &str, after: &str) -> Entry {
        self.entry_with(before, &self.reading.shown.text, &self.reading.description, after)
    }

    /// The XML that the specification suggests, which several harnesses use.
    pub fn xml_entry(&self, name: &str, location: &str) -> Entry {
        let before = ["  <skill>\n    <name>", name, "</name>\n    <description>"].concat();
        self.entry(&before, &["</description>\n    <location>", location, "</location>\n  </skill>"].concat())
    }

    pub fn entry_with(&self, before: &str, shown: &str, description: &str, after: &str) -> Entry {
        Entry {
            path: self.path.into(),
            name: self.name.clone(),
            text: [before, shown, after].concat(),
            description: description.into(),
            description_at: before.len()..before.len() + shown.len(),
            cost: 0,
            varies: self.varies,
            may_be_absent: false,
            is_used: false,
        }
    }
}
