//! Fetches a vocabulary the first time that an answer lacks it.

use leptos::prelude::*;
use leptos::task::spawn_local;
use skillpeek_harness::TokenizerId;

use super::Engine;
use super::protocol::Request;
use crate::browser::fetch_asset;
use crate::document::Topic;

impl Engine {
    pub(super) fn fetch_vocabulary(self, id: TokenizerId) {
        match &mut self.inner.write_value().connection {
            Some(connection) if !connection.vocabularies.contains(&id) => connection.vocabularies.push(id),
            _ => return,
        }
        self.fetching.write().push(id);
        let working = self.workspace.activity.working();
        spawn_local(async move {
            let Ok(packed) = fetch_asset(&format!("vocab/{}.bin", id.id())).await else {
                return self.vocabulary_failed(id);
            };
            if let Some(connection) = &mut self.inner.write_value().connection {
                connection.unpacking.push(working);
                connection.send(&Request::Vocabulary(id, packed.into()));
            }
        });
    }

    pub(super) fn vocabulary_arrived(self, id: TokenizerId, sound: bool) {
        if sound {
            self.invalidate(|subscription| subscription.lacks.contains(&id));
            self.fetching.write().retain(|other| *other != id);
        } else {
            self.vocabulary_failed(id);
        }
        self.inner.write_value().connection.as_mut().and_then(|connection| connection.unpacking.pop());
    }

    fn vocabulary_failed(self, id: TokenizerId) {
        self.fetching.write().retain(|other| *other != id);
        let text = format!("The `{}` vocabulary could not be loaded, so some token counts are missing.", id.id());
        self.workspace.notices.offer(Topic::Vocabulary, text, "Retry", move || {
            self.inner.write_value().connection.iter_mut().for_each(|connection| connection.vocabularies.clear());
            self.invalidate(|subscription| !subscription.lacks.is_empty());
        });
    }
}
