//! What the page and the worker say to each other.

use js_sys::Uint8Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use skillpeek_checks::Analysis;
use skillpeek_harness::{Settings, TokenizerId};
use skillpeek_source::Folder;
use skillpeek_source::change::Change;
use wasm_bindgen::JsCast;
use web_sys::MessageEvent;

/// The worker can find it by this name. Only src/handlers.rs implements it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not listed in src/handlers.rs")]
pub trait Listed: Serialize + DeserializeOwned + 'static {
    const NAME: &str;
}

/// Something that a view wants to know about the open folder.
pub trait Question: Listed {
    type Answer: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Runs in the worker. The folder may have changed since the question was put, so a path may lead nowhere.
    fn answer(self, analysis: &Analysis) -> Self::Answer;
}

/// A [`Question`] about two folders: as it was opened, and as it is.
pub trait Comparing: Listed {
    type Answer: Serialize + DeserializeOwned + Send + Sync + 'static;

    fn answer(self, opened: &Analysis, now: &Analysis) -> Self::Answer;
}

/// Work for which the open folder is not analysed, so it can be done even if analysing that would fail.
pub trait Job: Listed {
    type Output: Serialize + DeserializeOwned;

    /// Runs in the worker.
    fn run(self, open: &Folder) -> Self::Output;
}

/// A question or a job, from bytes to bytes.
#[derive(Clone, Copy)]
pub enum Handler {
    Question(fn(&Analysis, &[u8]) -> Vec<u8>),
    Comparing(fn(&Analysis, &Analysis, &[u8]) -> Vec<u8>),
    Job(fn(&Folder, &[u8]) -> Vec<u8>),
}

impl Handler {
    pub const fn question<Q: Question>() -> Self {
        Self::Question(|analysis, input| encode(&decode::<Q>(input).answer(analysis)))
    }

    pub const fn comparing<C: Comparing>() -> Self {
        Self::Comparing(|opened, now, input| encode(&decode::<C>(input).answer(opened, now)))
    }

    pub const fn job<J: Job>() -> Self {
        Self::Job(|open, input| encode(&decode::<J>(input).run(open)))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Open(Folder),
    /// Changes to the folder as it was opened.
    FillIn(Vec<Change>),
    Vocabulary(TokenizerId, ByteBuf),
    Ask {
        name: String,
        changes: Vec<Change>,
        settings: Settings,
        questions: Vec<Asked>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Asked {
    pub id: u32,
    /// Its [`Listed::NAME`].
    pub name: String,
    pub input: ByteBuf,
    /// It is about the folder as it was opened.
    pub of_opened: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The code that answers a question could not be fetched.
    NotLoaded,
    /// `lacks` are the tokenizers that the answer would have used.
    Answer {
        id: u32,
        answer: ByteBuf,
        lacks: Vec<TokenizerId>,
    },
    Vocabulary {
        id: TokenizerId,
        is_valid: bool,
    },
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("messages are plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("both ends are the same module")
}

pub fn pack(message: &impl Serialize) -> Uint8Array {
    encode(message).as_slice().into()
}

pub fn unpack<T: DeserializeOwned>(event: &web_sys::Event) -> T {
    decode(&event.unchecked_ref::<MessageEvent>().data().unchecked_into::<Uint8Array>().to_vec())
}
