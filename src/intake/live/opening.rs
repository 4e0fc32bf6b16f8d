//! From the browser's picker to a document that follows the folder.

use leptos::task::spawn_local;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::session::{hand_over, stopped};
use super::survey::{Stopped, Survey};
use crate::browser::disk::{self, Handle};
use crate::browser::on_demand;
use crate::document::{Document, Opening, drafts};
use crate::engine::Engine;
use crate::intake::local;

/// Call it from a click, without which the browser shows no picker.
pub fn open_live(engine: Engine) {
    let workspace = engine.workspace;
    spawn_local(async move {
        let Some(picked) = disk::pick().await.transpose() else { return };
        let open = on_demand!(views, |engine, root| Box::pin(open(engine, root)) => fn(Engine, Handle) -> Opening);
        workspace.load(t!("Reading files"), async move {
            let root = picked.map_err(|_| t!("The browser would not open a live folder here."))?;
            open.await?(engine, root).await
        });
    });
}

async fn open(engine: Engine, root: Handle) -> Result<Document, Sentence> {
    let workspace = engine.workspace;
    let mut own_drafts = Vec::new();
    for (key, head) in drafts::list().await.into_iter().filter(|(_, head)| head.is_live) {
        if let Some(known) = drafts::live_folder(&key).await
            && known.is(&root).await
        {
            own_drafts.push(match workspace.find(|origin, _| origin.draft.holds(&key, &head)) {
                Some(document) => document,
                None => drafts::load(key).await?,
            });
        }
    }
    // The newest with changes that are not saved yet. A tab that only followed the folder may have left a newer one.
    if let Some(mut document) = own_drafts.into_iter().min_by_key(|it| it.folder == it.origin.opened) {
        document.origin.live = Some(root);
        return Ok(document);
    }
    let (name, mut survey) = (root.name(), Survey::new(root.clone()).await);
    let looked = survey.look(&|entries| workspace.activity.advance(entries, None)).await;
    looked.map_err(|why: Stopped| stopped(why, &name))?;
    let mut document = local::open(engine, name, survey.files(), Some(survey.folders())).await?;
    (document.origin.live, document.origin.kept) = (Some(root), true);
    hand_over(survey);
    Ok(document)
}
