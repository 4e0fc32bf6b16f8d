//! Our own links, and whatever one can name.

use serde::{Deserialize, Serialize};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::{self, Content, Link, LinkError};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use super::builtin::fetch_builtin;
use super::exercises;
use super::github;
use super::skill_check::{choose_view, names_no_view};
use crate::browser::on_demand;
use crate::document::{Document, Opening, Workspace};
use crate::engine::{Engine, Job};
use crate::say::explain;

#[derive(Serialize, Deserialize)]
pub struct ReadLink(String);

impl Job for ReadLink {
    /// `None` if the fragment belongs to something else.
    type Output = Result<Option<Link>, Sentence>;

    fn run(self, _: &Folder) -> Self::Output {
        match link::decode(&self.0) {
            Err(LinkError::NotALink) => Ok(None),
            link => link.map(Some).map_err(explain),
        }
    }
}

/// `None` if the fragment is not one of our links.
pub async fn follow_link(engine: Engine, fragment: String) -> Result<Option<Document>, Sentence> {
    let Some(link) = engine.run(ReadLink(fragment.clone())).await?? else { return Ok(None) };
    let mut document = fetch_content(engine, link.source, link.state).await?;
    if names_no_view(&document.state) {
        choose_view(engine, &mut document).await?;
    }
    // An exercise may have resumed an attempt, which the link does not describe.
    document.origin.fragment = (!document.origin.kept).then_some(fragment);
    Ok(Some(document))
}

pub fn open_builtin(engine: Engine, id: &str, state: ViewState) {
    engine.workspace.load(t!("Opening"), fetch_content(engine, Content::Builtin(id.to_owned()), state));
}

pub async fn fetch_content(engine: Engine, source: Content, state: ViewState) -> Result<Document, Sentence> {
    match source {
        Content::Files(folder) => Ok(Document::new(folder, state)),
        Content::GitHub(pinned) => Ok(Document { state, ..github::import(engine, pinned.into()).await? }),
        Content::Builtin(id) => {
            let mut document = match id.strip_prefix("exercises/") {
                Some(exercise) => {
                    let open = on_demand!(views, |workspace, id, state| Box::pin(exercises::open(workspace, id, state)) => fn(Workspace, String, ViewState) -> Opening);
                    open.await?(engine.workspace, exercise.to_owned(), state).await?
                }
                None => Document::new(fetch_builtin(&id).await?, state),
            };
            document.origin.source = (!document.origin.kept).then_some(Content::Builtin(id));
            Ok(document)
        }
    }
}
