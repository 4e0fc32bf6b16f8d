//! Findings as people and CI systems read them.

mod edits;
pub mod github;
pub mod json;
pub mod sarif;
pub mod text;

use std::path::Path;

use skillpeek_checks::lint::Finding;
use skillpeek_source::File;
use skillpeek_source::lines::Position;
use skillpeek_source::paths::relative;

use crate::disk::{Input, below};

/// A finding, with the `PATH` that it was found under and the file that it points into.
pub struct Located<'a> {
    pub finding: Finding,
    pub input: &'a Input,
    pub file: Option<File>,
}

impl<'a> Located<'a> {
    pub fn new(input: &'a Input, mut finding: Finding) -> Self {
        finding.mask_keys(&input.folder);
        Self { file: input.folder.files.get(&finding.path).cloned(), finding, input }
    }

    /// Just after its last character.
    fn end(&self) -> Position {
        self.file.as_ref().map_or(self.finding.start, |file| file.position(self.finding.span.end))
    }

    /// What happens, and what to do.
    fn advice(&self) -> String {
        format!("{} {}", self.finding.message, self.finding.help).trim_end().to_owned()
    }

    /// CI systems look a file up from the top of the checkout, which is where they run us. For a `PATH` outside it,
    /// the path stays relative to `PATH`.
    fn path_from(&self, checkout: &Path, path: &str) -> String {
        if let Some(here) = below(&self.input.root, checkout).filter(|_| !self.input.named.is_empty()) {
            return relative(&here, path);
        }
        let above = self.input.root.strip_prefix(checkout).unwrap_or(Path::new(""));
        let mut parts: Vec<_> = above.iter().map(|part| part.to_string_lossy()).collect();
        for part in path.split('/') {
            if part != ".." || parts.pop_if(|last| last != "..").is_none() {
                parts.push(part.into());
            }
        }
        parts.join("/")
    }
}
