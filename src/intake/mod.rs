//! The ways in: drop, pick, paste, a link, GitHub, and our own examples.

mod dropped;
pub mod exercises;
pub mod github;
mod listeners;
mod local;

pub use listeners::{FILE_INPUT, FOLDER_INPUT, Inputs};
pub use local::read_file;

use skillpeek_checks::Analysis;
use skillpeek_exchange::link::{self, Source};
use skillpeek_exchange::{ViewState, archive};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::browser::fetch_asset;
use crate::document::{Document, Workspace};
use crate::lazy;

pub const FIRST_EXAMPLE: &str = "examples/payments";
const WHAT_TO_BRING: &str =
    "Drop a folder that holds a `SKILL.md`, that file itself or a zip, or paste the skill's text.";

/// Opens whatever was pasted: a skill's text, a GitHub address, or one of our own links.
pub fn open_text(workspace: Workspace, text: &str) {
    let line = text.trim();
    let is_address = !line.contains(char::is_whitespace) && (line.contains("://") || line.starts_with("github.com/"));
    let is_ours = |fragment: &&str| !matches!(link::decode(fragment), Err(link::LinkError::NotALink));
    if line.is_empty() {
        workspace.notices.warn(format!("There was nothing in that. {WHAT_TO_BRING}"));
    } else if !is_address {
        let mut document = Document::new(Folder::new("", [("SKILL.md", text)]), ViewState::default());
        document.origin.kept = true;
        workspace.load("Reading", async { holding_a_skill(document) });
    } else if let Some(fragment) = line.split_once('#').map(|(_, fragment)| fragment).filter(is_ours) {
        workspace.load("Opening the link", follow_link(workspace, fragment.to_owned()));
    } else {
        open_github(workspace, line);
    }
}

pub fn open_github(workspace: Workspace, url: &str) {
    let wanted = github::Wanted::Address(url.to_owned());
    workspace.load("Importing from GitHub", async move {
        holding_a_skill((lazy::load().await?.import)(workspace, wanted).await?)
    });
}

pub fn open_builtin(workspace: Workspace, id: &str, state: ViewState) {
    workspace.load("Opening", fetch_source(workspace, Source::Builtin(id.to_owned()), state));
}

pub async fn follow_link(workspace: Workspace, fragment: String) -> Result<Document, String> {
    let link = link::decode(&fragment).map_err(sentence)?;
    let mut document = fetch_source(workspace, link.source, link.state).await?;
    // An exercise may have resumed an attempt, which the link does not describe.
    document.origin.fragment = (!document.origin.kept).then_some(fragment);
    Ok(document)
}

pub async fn fetch_source(workspace: Workspace, source: Source, state: ViewState) -> Result<Document, String> {
    match source {
        Source::Files(folder) => Ok(Document::new(folder, state)),
        Source::GitHub(pinned) => {
            Ok(Document { state, ..(lazy::load().await?.import)(workspace, github::Wanted::Commit(pinned)).await? })
        }
        Source::Builtin(id) => {
            let mut document = match id.strip_prefix("exercises/") {
                Some(exercise) => (lazy::load().await?.open_exercise)(exercise.to_owned(), state).await?,
                None => Document::new(fetch_content(&id).await?, state),
            };
            document.origin.source = (!document.origin.kept).then_some(Source::Builtin(id));
            Ok(document)
        }
    }
}

/// A folder under `public/`, as the site's build packed it.
pub async fn fetch_content(id: &str) -> Result<Folder, String> {
    archive::read(&fetch_asset(&format!("{id}.zip")).await?, id).map_err(sentence)
}

/// Whatever is open stays open when the new input has nothing to show.
fn holding_a_skill(document: Document) -> Result<Document, String> {
    let Folder { name, files } = &document.folder;
    if !Analysis::new(&document.folder, &Settings::default(), |_| None).is_empty() {
        return Ok(document);
    }
    let trouble = match files.first_key_value() {
        None if name.is_empty() => "There were no files in that.".to_owned(),
        None => format!("The folder `{name}` is empty."),
        Some((path, _)) if name.is_empty() && files.len() == 1 => format!("`{path}` is not a skill."),
        Some(_) if name.is_empty() => "There is no skill among those files.".to_owned(),
        Some(_) => format!("There is no skill in `{name}`."),
    };
    Err(format!("{trouble} {WHAT_TO_BRING}"))
}

/// An error's text as a sentence.
pub fn sentence(error: impl ToString) -> String {
    let text = error.to_string();
    let mut rest = text.chars();
    let first: String = rest.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}.", rest.as_str().trim_end_matches('.'))
}
