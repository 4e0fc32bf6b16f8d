//! The page's side of the worker. A view puts a question with [`ask`] and gets a signal that stays up to date.
//!
//! One batch of questions is out at a time, so answers arrive in order and typing never builds up a queue.

mod connection;
mod protocol;
mod selection;
mod subscription;
mod vocabulary;
pub mod worker;

pub use protocol::{Handler, Question};
pub use selection::{FindSkills, Focus, Selection};
pub use subscription::{Answer, ask, ask_of_opened};

use connection::Connection;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use protocol::Reply;
use skillpeek_harness::TokenizerId;
use subscription::Subscription;

use crate::document::{Topic, Working, Workspace};

/// Analysis that takes longer than this gets a progress bar.
const SLOW_MS: u32 = 300;

#[derive(Clone, Copy)]
pub struct Engine {
    pub workspace: Workspace,
    inner: StoredValue<Inner, LocalStorage>,
    /// Every answer on screen is about the folder as it now is, so its spans and fixes can be trusted.
    pub settled: RwSignal<bool>,
    /// No answer will come until the user asks again or changes something.
    pub halted: RwSignal<bool>,
    /// The vocabularies that are on their way.
    fetching: RwSignal<Vec<TokenizerId>>,
}

#[derive(Default)]
struct Inner {
    connection: Option<Connection>,
    subscriptions: Vec<Subscription>,
    next_subscription: u32,
    /// Answers still to come from the batch that is out.
    awaited: usize,
    batch: Option<Batch>,
    /// The worker died, and nothing has been answered in full since.
    just_restarted: bool,
}

struct Batch {
    _working: Working,
    _slow: Timeout,
    shows_progress: bool,
}

impl Engine {
    pub fn start(workspace: Workspace) -> Self {
        let (inner, settled) = (StoredValue::new_local(Inner::default()), RwSignal::new(true));
        let engine = Self { workspace, inner, settled, halted: RwSignal::new(false), fetching: RwSignal::default() };
        engine.connect();
        let settings = workspace.select(|state| state.settings.clone());
        Effect::new(move || {
            workspace.folder.track();
            engine.invalidate(|subscription| !subscription.of_opened);
        });
        Effect::new(move || {
            // A memo that is never read never follows its sources.
            drop(settings.read());
            workspace.document_number.track();
            engine.invalidate(|_| true);
        });
        engine
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Settled, and no count is still to come.
    pub fn is_complete(self) -> bool {
        self.settled.get() && self.fetching.read().is_empty()
    }

    fn connect(self) {
        let connection =
            Connection::open(move |reply| self.receive(reply), move || queue_microtask(move || self.died()));
        self.inner.write_value().connection = connection;
    }

    fn invalidate(self, affected: impl Fn(&Subscription) -> bool) {
        self.inner.write_value().subscriptions.iter_mut().filter(|it| affected(it)).for_each(|it| it.outdated = true);
        self.settled.set(false);
        self.halted.set(false);
        let working = self.workspace.activity.working();
        // Waits for the other effects of the same change, so that their questions go in one batch.
        queue_microtask(move || {
            self.send_batch();
            drop(working);
        });
    }

    fn send_batch(self) {
        let Workspace { folder, state, origin, document_number, activity, notices, .. } = self.workspace;
        if self.inner.read_value().awaited > 0 || document_number.get_untracked() == 0 {
            return;
        }
        let questions: Vec<_> =
            self.inner.write_value().subscriptions.iter_mut().filter_map(Subscription::due).collect();
        if questions.is_empty() {
            self.end_batch();
            return self.settled.set(true);
        }
        if self.inner.read_value().connection.is_none() {
            notices.clear(Topic::Worker);
            self.connect();
        }
        let inner = &mut *self.inner.write_value();
        let Some(connection) = &mut inner.connection else {
            self.halted.set(true);
            return notices.warn("This browser would not start the worker that analyses skills.");
        };
        if connection.document_number != Some(document_number.get_untracked()) {
            connection.begin(document_number.get_untracked(), &origin.read_untracked().opened);
        }
        inner.awaited = questions.len();
        connection.ask(&folder.read_untracked(), state.read_untracked().settings.clone(), questions);
        let shows_progress = inner.batch.as_ref().is_some_and(|earlier| earlier.shows_progress);
        let _slow = Timeout::new(SLOW_MS, move || self.show_progress());
        inner.batch = Some(Batch { _working: activity.working(), _slow, shows_progress });
    }

    fn show_progress(self) {
        if let Some(batch) = self.inner.write_value().batch.as_mut().filter(|_| !self.workspace.is_loading()) {
            batch.shows_progress = true;
            self.workspace.activity.begin("Analysing", move || self.halt("Analysis was cancelled."));
        }
    }

    fn end_batch(self) {
        let Some(batch) = self.inner.write_value().batch.take() else { return };
        if batch.shows_progress && !self.workspace.is_loading() {
            self.workspace.activity.end();
        }
    }

    fn receive(self, reply: Reply) {
        let (subscription, answer, lacks) = match reply {
            Reply::Answer { subscription, answer, lacks } => (subscription, answer, lacks),
            Reply::Vocabulary { id, sound } => return self.vocabulary_arrived(id, sound),
            Reply::NotLoaded => return queue_microtask(move || self.halt(crate::lazy::NOT_LOADED)),
        };
        lacks.iter().for_each(|id| self.fetch_vocabulary(*id));
        let mut inner = self.inner.write_value();
        let current = inner.connection.as_ref().and_then(|it| it.document_number)
            == Some(self.workspace.document_number.get_untracked());
        if let Some(found) = inner.subscriptions.iter_mut().find(|it| it.id == subscription).filter(|_| current) {
            found.deliver(answer.into_vec(), lacks);
        }
        inner.awaited -= 1;
        if inner.awaited == 0 {
            inner.just_restarted = false;
            drop(inner);
            self.invalidate(|_| false);
        }
    }

    fn died(self) {
        if std::mem::replace(&mut self.inner.write_value().just_restarted, true) {
            return self.halt("The analysis keeps failing on this folder. Your text is safe, and can be downloaded.");
        }
        self.disconnect();
        self.workspace.notices.tell("The analysis stopped unexpectedly and was restarted. Your text is safe.");
        self.invalidate(|_| true);
    }

    /// Stops until the user asks again or changes something.
    fn halt(self, why: &str) {
        self.disconnect();
        self.inner.write_value().subscriptions.iter_mut().for_each(|it| it.outdated = true);
        self.halted.set(true);
        let why = format!("{why} The results shown may be out of date.");
        self.workspace.notices.offer(Topic::Worker, why, "Try again", move || self.invalidate(|_| true));
    }

    fn disconnect(self) {
        self.inner.update_value(|inner| (inner.connection, inner.awaited) = (None, 0));
        self.fetching.write().clear();
        self.end_batch();
    }
}
