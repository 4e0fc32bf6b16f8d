//! A question that stands for as long as the view that put it.

use skillpeek_harness::TokenizerId;

use super::protocol::Asked;

pub type Publish = Box<dyn Fn(Option<&[u8]>)>;

pub struct Subscription {
    pub id: u32,
    pub of_opened: bool,
    pub outdated: bool,
    /// The tokenizers that its last answer had to do without.
    pub lacks: Vec<TokenizerId>,
    name: &'static str,
    question: Option<Vec<u8>>,
    answer: Option<Vec<u8>>,
    publish: Publish,
}

impl Subscription {
    pub fn new(id: u32, name: &'static str, of_opened: bool, publish: Publish) -> Self {
        Self { id, of_opened, outdated: false, lacks: Vec::new(), name, question: None, answer: None, publish }
    }

    /// Says whether the question is another than before.
    pub fn put(&mut self, question: Option<Vec<u8>>, is_new_document: bool) -> bool {
        if question.is_none() || is_new_document {
            self.set_answer(None);
        }
        std::mem::replace(&mut self.question, question) != self.question
    }

    /// The question, if it needs asking; it then counts as asked.
    pub fn due(&mut self) -> Option<Asked> {
        let input = std::mem::take(&mut self.outdated).then_some(self.question.as_ref())??.clone().into();
        Some(Asked { id: self.id, name: self.name.to_owned(), input, of_opened: self.of_opened })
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
