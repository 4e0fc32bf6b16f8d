//! A question that stands for as long as the view that put it.

use std::sync::Arc;

use leptos::prelude::*;
use skillpeek_harness::TokenizerId;

use super::protocol::{Asked, decode, encode};
use super::{Engine, Question};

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

fn subscribe<Q: Question>(of_opened: bool, question: impl Fn() -> Option<Q> + 'static) -> Answer<Q::Answer> {
    let (answer, set_answer) = signal(None);
    let publish = move |bytes: Option<&[u8]>| set_answer.set(bytes.map(|bytes| Arc::new(decode(bytes))));
    let question = move || question().as_ref().map(encode);
    Engine::get().subscribe(std::any::type_name::<Q>(), of_opened, Box::new(question), Box::new(publish));
    answer
}

type Publish = Box<dyn Fn(Option<&[u8]>)>;

pub struct Subscription {
    pub id: u32,
    pub of_opened: bool,
    pub outdated: bool,
    /// The tokenizers that its last answer had to do without.
    pub lacks: Vec<TokenizerId>,
    handler: &'static str,
    question: Option<Vec<u8>>,
    answer: Option<Vec<u8>>,
    publish: Publish,
}

impl Subscription {
    /// The question, if it needs asking; it then counts as asked.
    pub fn due(&mut self) -> Option<Asked> {
        let question = std::mem::take(&mut self.outdated).then_some(self.question.as_ref())??.clone().into();
        Some(Asked { subscription: self.id, handler: self.handler.to_owned(), question, of_opened: self.of_opened })
    }

    pub fn deliver(&mut self, answer: Vec<u8>, lacks: Vec<TokenizerId>) {
        self.lacks = lacks;
        if self.question.is_some() {
            self.set_answer(Some(answer));
        }
    }

    /// An answer that has not changed redraws nothing.
    fn set_answer(&mut self, answer: Option<Vec<u8>>) {
        if self.answer != answer {
            (self.publish)(answer.as_deref());
            self.answer = answer;
        }
    }
}

impl Engine {
    fn subscribe(
        self,
        handler: &'static str,
        of_opened: bool,
        question: Box<dyn Fn() -> Option<Vec<u8>>>,
        publish: Publish,
    ) {
        let id = {
            let mut inner = self.inner.write_value();
            let id = inner.next_subscription;
            inner.next_subscription += 1;
            let lacks = Vec::new();
            let new =
                Subscription { id, of_opened, outdated: false, lacks, handler, question: None, answer: None, publish };
            inner.subscriptions.push(new);
            id
        };
        on_cleanup(move || _ = self.inner.try_update_value(|inner| inner.subscriptions.retain(|it| it.id != id)));
        Effect::new(move |last_number: Option<u32>| {
            let (document_number, question) = (self.workspace.document_number.get(), question());
            let mut inner = self.inner.write_value();
            let Some(own) = inner.subscriptions.iter_mut().find(|it| it.id == id) else { return document_number };
            if question.is_none() || last_number != Some(document_number) {
                own.set_answer(None);
            }
            if own.question != question {
                own.question = question;
                drop(inner);
                self.invalidate(|it| it.id == id);
            }
            document_number
        });
    }
}
