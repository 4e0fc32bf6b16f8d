//! The address bar and the history: what opens first, links, and Back and Forward.

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::{self, Content, Link, LinkError};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::browser::on_demand;
use crate::document::{Document, address, drafts};
use crate::engine::Engine;
use crate::intake::{FIRST_EXAMPLE, fetch_content, follow_link};
use crate::say::explain;

/// Browsers throttle history updates, so those that typing causes wait for a pause.
const PAUSE_MS: u32 = 250;
/// How many earlier documents stay in memory for Back. Drafts and links outlast this.
const REMEMBERED: usize = 8;

/// What a history entry holds beside its address.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    draft: String,
    state: ViewState,
}

impl Entry {
    fn of(document: &Document) -> Self {
        Self { draft: document.origin.draft.key(), state: document.state.clone() }
    }

    fn current() -> Option<Self> {
        serde_json::from_str(&history().state().ok()?.as_string()?).ok()
    }

    /// Whether moving from here to `other` is a step that Back should undo.
    fn is_a_step_before(&self, other: &Self) -> bool {
        self.state.view != other.state.view || (self.state.file != other.state.file && self.state.file.is_some())
    }
}

#[derive(Clone, Copy)]
struct Navigation {
    engine: Engine,
    /// The open document comes last.
    visited: StoredValue<Vec<Document>, LocalStorage>,
    /// The next document to open belongs to the current history entry, and adds none.
    arriving: StoredValue<bool>,
    waiting: StoredValue<Option<Timeout>, LocalStorage>,
    /// `None` until an address first needs it.
    encode: RwSignal<Option<Encode>>,
}

type Encode = fn(&Link) -> Result<String, LinkError>;

pub fn start(engine: Engine) {
    let (visited, waiting) = (StoredValue::new_local(Vec::new()), StoredValue::new_local(None));
    let workspace = engine.workspace;
    let navigation =
        Navigation { engine, visited, arriving: StoredValue::new(false), waiting, encode: RwSignal::new(None) };
    navigation.arrive();
    EventListener::new(&window(), "popstate", move |_| navigation.arrive()).forget();
    EventListener::new(&window(), "pagehide", move |_| navigation.flush()).forget();
    Effect::new(move |last_number: Option<u32>| {
        let document_number = workspace.document_number.get();
        workspace.state.track();
        workspace.origin.track();
        navigation.encode.track();
        if document_number > 0 {
            navigation.record(last_number != Some(document_number));
        }
        document_number
    });
}

impl Navigation {
    /// Opens what the current history entry names.
    fn arrive(self) {
        let Self { engine, visited, arriving, waiting, .. } = self;
        let workspace = engine.workspace;
        waiting.set_value(None);
        let entry = Entry::current();
        let is_named = |document: &&Document| entry.as_ref().is_some_and(|it| it.draft == document.origin.draft.key());
        let known = visited.read_value().iter().find(is_named).cloned();
        if let (Some(known), Some(Entry { state, .. })) = (known, entry.clone()) {
            // Settings and typed requests are work, which going back must not undo.
            let state = ViewState { settings: known.state.settings, extras: known.state.extras, ..state };
            arriving.set_value(true);
            if known.origin.draft.is(&workspace.origin.read_untracked().draft) {
                workspace.state.set(state);
            } else {
                workspace.open(Document { state, ..known });
            }
            return;
        }
        let fragment = location().hash().unwrap_or_default().trim_start_matches('#').to_owned();
        workspace.load(t!("Opening"), async move {
            let mut found = find(engine, entry, fragment).await;
            if let (Err(trouble), 0) = (&found, workspace.document_number.get_untracked()) {
                workspace.notices.warn(trouble.clone());
                found = first_example(engine).await;
            }
            arriving.set_value(found.is_ok());
            found
        });
    }

    fn record(self, opened: bool) {
        let document = self.engine.workspace.document();
        let (entry, address) = (Entry::of(&document), self.address_of(&document));
        let mut visited = self.visited.write_value();
        visited.retain(|other| !other.origin.draft.is(&document.origin.draft));
        visited.push(document);
        if visited.len() > REMEMBERED {
            visited.remove(0);
        }
        let (before, arriving) = (Entry::current(), std::mem::take(&mut *self.arriving.write_value()));
        let is_step = !arriving && before.as_ref().is_some_and(|before| opened || before.is_a_step_before(&entry));
        let moved = location().href().ok().as_ref() != Some(&address);
        let urgent = arriving || is_step || moved || before.as_ref().is_none_or(|before| before.draft != entry.draft);
        self.waiting.set_value(None);
        if urgent {
            write(&entry, &address, is_step);
        } else if before.as_ref() != Some(&entry) {
            self.waiting.set_value(Some(Timeout::new(PAUSE_MS, move || write(&entry, &address, false))));
        }
    }

    /// The address bar shows a link only while that link is true to the files.
    fn address_of(self, Document { origin, state, .. }: &Document) -> String {
        let fragment = match &origin.source {
            Some(Content::Builtin(id)) if id == FIRST_EXAMPLE && *state == ViewState::default() => {
                origin.fragment.clone()
            }
            // Typed requests go into a link only when the user shares it.
            Some(source)
                if state.extras.is_empty()
                    && let Some(encode) = self.encoder() =>
            {
                encode(&Link { source: source.clone(), state: state.clone() }).ok()
            }
            _ => origin.fragment.clone(),
        };
        address::with_fragment(fragment.as_deref())
    }

    /// Fetches it if it is not there, after which the address is written again.
    fn encoder(self) -> Option<Encode> {
        let encode = self.encode.get_untracked();
        if encode.is_none() {
            let working = self.engine.workspace.activity.working();
            spawn_local(async move {
                if let Ok(encode) = on_demand!(intake, link::encode => Encode).await {
                    self.encode.set(Some(encode));
                }
                drop(working);
            });
        }
        encode
    }

    fn flush(self) {
        let document = self.engine.workspace.document();
        if self.waiting.write_value().take().is_some() {
            write(&Entry::of(&document), &self.address_of(&document), false);
        }
    }
}

async fn find(engine: Engine, entry: Option<Entry>, fragment: String) -> Result<Document, Sentence> {
    if let Some(entry) = &entry
        && let Ok(draft) = drafts::load(entry.draft.clone()).await
    {
        return Ok(draft);
    }
    if !fragment.is_empty() {
        let document = follow_link(engine, fragment).await?.ok_or_else(|| explain(LinkError::NotALink))?;
        return Ok(Document { state: entry.map_or(document.state, |entry| entry.state), ..document });
    }
    if entry.is_none()
        && let Some((latest, _)) = drafts::list().await.into_iter().next()
        && let Ok(draft) = drafts::load(latest).await
    {
        return Ok(draft);
    }
    first_example(engine).await
}

async fn first_example(engine: Engine) -> Result<Document, Sentence> {
    fetch_content(engine, Content::Builtin(FIRST_EXAMPLE.to_owned()), ViewState::default()).await
}

/// A refusal, such as for an address that is too long, leaves the old entry standing.
fn write(entry: &Entry, address: &str, new: bool) {
    let write = if new { web_sys::History::push_state_with_url } else { web_sys::History::replace_state_with_url };
    _ = write(&history(), &serde_json::to_string(entry).unwrap_or_default().into(), "", Some(address));
}

fn history() -> web_sys::History {
    gloo::utils::history()
}
