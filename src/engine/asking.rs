//! The ways in which a view puts a question.

use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::client::Engine;
use super::protocol::{Comparing, Listed, Question, decode, encode};
use super::subscription::{Publish, Subscription};

/// `None` until the first answer about this document. After an edit the last answer stays until the next replaces it.
pub type Answer<A> = ReadSignal<Option<Arc<A>>>;

/// Asks again whenever the folder, the settings or the question changes. `None` asks nothing.
pub fn ask<Q: Question>(question: impl Fn() -> Option<Q> + 'static) -> Answer<Q::Answer> {
    subscribe(false, question)
}

/// As [`ask`], about the folder as it was opened.
pub fn ask_of_opened<Q: Question>(question: impl Fn() -> Option<Q> + 'static) -> Answer<Q::Answer> {
    subscribe(true, question)
}

/// As [`ask`], about that folder and today's.
pub fn ask_of_both<C: Comparing>(question: impl Fn() -> Option<C> + 'static) -> Answer<C::Answer> {
    subscribe(false, question)
}

/// Asks only when the returned signal is set, and calls `act` once, with an answer that is about the folder as it then
/// is. That makes it safe to apply changes that the answer holds.
pub fn ask_on_request<Q: Question + Clone + Send + Sync>(
    act: impl Fn(&Q, &Q::Answer) + 'static,
) -> WriteSignal<Option<Q>> {
    let (settled, (wanted, request)) = (Engine::get().settled, signal(None));
    let answer = ask(move || wanted.get());
    Effect::new(move || {
        if let Some(answer) = answer.get().filter(|_| settled.get())
            && let Some(question) = wanted.get_untracked()
        {
            request.set(None);
            untrack(|| act(&question, &answer));
        }
    });
    request
}

fn subscribe<Q: Listed, A: DeserializeOwned + Send + Sync + 'static>(
    of_opened: bool,
    question: impl Fn() -> Option<Q> + 'static,
) -> Answer<A> {
    let (answer, set_answer) = signal(None);
    let publish = move |bytes: Option<&[u8]>| set_answer.set(bytes.map(|bytes| Arc::new(decode(bytes))));
    follow(Q::NAME, of_opened, Box::new(move || question().as_ref().map(encode)), Box::new(publish));
    answer
}

/// The part that is the same for every type of question, and so is compiled once.
fn follow(name: &'static str, of_opened: bool, question: Box<dyn Fn() -> Option<Vec<u8>>>, publish: Publish) {
    let engine = Engine::get();
    let id = engine.new_id();
    engine.subscribe(Subscription::new(id, name, of_opened, publish));
    Effect::new(move |last_number: Option<u32>| {
        let document_number = engine.workspace.document_number.get();
        engine.put(id, question(), last_number != Some(document_number));
        document_number
    });
}
