//! Whatever is open stays open when the new input has nothing to show.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_exchange::ViewState;
use skillpeek_harness::{Placement, Settings};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::{Folder, t};

use crate::document::{Document, LibraryTab};
use crate::engine::{Engine, Job};

pub const WHAT_TO_BRING: Phrase =
    Phrase("Drop a folder that holds a `SKILL.md`, that file itself or a zip, or paste the skill's text.");

/// So many skills are sooner read one by one than summed up.
const FEW: usize = 3;

#[derive(Serialize, Deserialize)]
pub struct FindAnySkill(Folder);

impl Job for FindAnySkill {
    /// Whether there are many, or `None` if there is nothing to show.
    type Output = Option<bool>;

    fn run(self, _: &Folder) -> Option<bool> {
        let settings = Settings::default();
        let analysis = Analysis::new(&self.0, &settings, |_| None);
        // A plugin with nothing but hooks or servers still has an audit.
        let has_any = !analysis.is_empty() || analysis.placement() == Placement::Plugin;
        // A folder that is itself a skill is that one, whatever lies inside it.
        let skills = analysis.skills();
        has_any.then(|| skills.len() > FEW && skills.iter().all(|skill| skill.dir.as_deref() != Some("")))
    }
}

/// Puts many skills on their overview, unless the view is already named. False if there is nothing to show.
pub async fn choose_view(engine: Engine, document: &mut Document) -> Result<bool, Sentence> {
    let are_many = engine.run(FindAnySkill(document.folder.clone())).await?;
    if are_many == Some(true) && names_no_view(&document.state) {
        LibraryTab::Overview.show_in(&mut document.state);
    }
    Ok(are_many.is_some())
}

pub fn names_no_view(ViewState { view, tab, skill, file, exercise, .. }: &ViewState) -> bool {
    view.is_empty() && tab.is_empty() && [skill, file, exercise].iter().all(|named| named.is_none())
}

pub async fn holding_a_skill(engine: Engine, mut document: Document) -> Result<Document, Sentence> {
    if choose_view(engine, &mut document).await? {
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
