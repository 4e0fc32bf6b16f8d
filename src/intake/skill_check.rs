//! Whatever is open stays open when the new input has nothing to show.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Placement, Settings};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::{Folder, t};

use crate::document::Document;
use crate::engine::{Engine, Job};

pub const WHAT_TO_BRING: Phrase =
    Phrase("Drop a folder that holds a `SKILL.md`, that file itself or a zip, or paste the skill's text.");

#[derive(Serialize, Deserialize)]
pub struct FindAnySkill(Folder);

impl Job for FindAnySkill {
    type Output = bool;

    fn run(self, _: &Folder) -> bool {
        let settings = Settings::default();
        let analysis = Analysis::new(&self.0, &settings, |_| None);
        // A plugin with nothing but hooks or servers still has an audit.
        !analysis.is_empty() || analysis.placement() == Placement::Plugin
    }
}

pub async fn holding_a_skill(engine: Engine, document: Document) -> Result<Document, Sentence> {
    if engine.run(FindAnySkill(document.folder.clone())).await? {
        return Ok(document);
    }
    let Folder { name, files, .. } = &document.folder;
    let trouble = match files.first_key_value() {
        None if name.is_empty() => t!("There were no files in that."),
        None => t!("The folder `{name}` is empty.", name),
        Some((path, _)) if name.is_empty() && files.len() == 1 => t!("`{path}` is not a skill.", path),
        Some(_) if name.is_empty() => t!("There is no skill among those files."),
        Some(_) => t!("There is no skill in `{name}`.", name),
    };
    Err(Sentence::paragraph([trouble, WHAT_TO_BRING.into()]))
}
