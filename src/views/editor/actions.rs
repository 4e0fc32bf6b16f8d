//! The File menu: rename, move and delete.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::{Analysis, tree};
use skillpeek_source::change::Change;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::document::Workspace;
use crate::engine::{Question, Selection, ask_on_request};
use crate::say::say;
use crate::ui::{PathForm, close_menus};

#[derive(Clone, Serialize, Deserialize)]
pub struct Rename {
    from: String,
    to: String,
}

impl Question for Rename {
    type Answer = Result<Vec<Change>, Sentence>;

    fn answer(self, analysis: &Analysis) -> Self::Answer {
        let changes = tree::rename(analysis, &self.from, &self.to);
        changes.map_err(|error| t!("Nothing was moved: {error}.", error = error.to_string()))
    }
}

#[component]
pub fn FileActions() -> impl IntoView {
    let (workspace, path) = (Workspace::get(), Selection::get().file.get_untracked().unwrap_or_default());
    let (from, to_delete) = (path.clone(), path.clone());
    let request = ask_on_request(move |Rename { to, .. }, changes| match changes {
        Ok(changes) if workspace.apply(t!("Moved to `{to}`, with its references.", to), changes) => close_menus(),
        Ok(_) => {}
        Err(trouble) => workspace.notices.warn(trouble.clone()),
    });
    let rename = move |to| request.set(Some(Rename { from: from.clone(), to }));
    let delete = move |_| {
        close_menus();
        workspace.apply(t!("Deleted `{path}`.", path = to_delete), &[Change::Remove { path: to_delete.clone() }]);
    };
    view! {
        <PathForm label=say!("Rename or move it") action=say!("Move") path on_submit=rename />
        <button class="item" on:click=delete>{say!("Delete this file")}</button>
    }
}
