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

/// Something that a view wants to know about the folder. List it in the `QUESTIONS` of its module.
pub trait Question: Serialize + DeserializeOwned + 'static {
    type Answer: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Runs in the worker. The folder may have changed since the question was put, so a path may lead nowhere.
    fn answer(self, analysis: &Analysis) -> Self::Answer;
}

pub struct Handler {
    pub name: fn() -> &'static str,
    pub run: fn(&Analysis, &[u8]) -> Vec<u8>,
}

impl Handler {
    pub const fn of<Q: Question>() -> Self {
        Self { name: std::any::type_name::<Q>, run: |analysis, asked| encode(&decode::<Q>(asked).answer(analysis)) }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    Open(Folder),
    Vocabulary(TokenizerId, ByteBuf),
    Ask { name: String, changes: Vec<Change>, settings: Settings, questions: Vec<Asked> },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub subscription: u32,
    pub handler: String,
    pub question: ByteBuf,
    /// It is about the folder as it was opened.
    pub of_opened: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The code that answers a question could not be fetched.
    NotLoaded,
    /// `lacks` are the tokenizers that the answer would have used.
    Answer {
        subscription: u32,
        answer: ByteBuf,
        lacks: Vec<TokenizerId>,
    },
    Vocabulary {
        id: TokenizerId,
        sound: bool,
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
