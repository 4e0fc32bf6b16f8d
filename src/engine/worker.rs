//! The worker's side: it holds a copy of the folder and answers questions about it.

use std::cell::{LazyCell, RefCell};
use std::sync::OnceLock;

use futures_channel::mpsc;
use futures_util::StreamExt;
use gloo::events::EventListener;
use skillpeek_checks::Analysis;
use skillpeek_harness::{Tokenizer, TokenizerId, readers};
use skillpeek_source::Folder;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::DedicatedWorkerGlobalScope;

use super::protocol::{Asked, Handler, Reply, Request, pack, unpack};
use crate::browser::Loading;

static TOKENIZERS: [OnceLock<Tokenizer>; TokenizerId::ALL.len()] = [const { OnceLock::new() }; _];

thread_local! {
    static LACKED: RefCell<Vec<TokenizerId>> = RefCell::default();
}

pub fn serve(find_handler: fn(&str, bool) -> Loading<Handler>) {
    let (sender, mut requests) = mpsc::unbounded();
    EventListener::new(&scope(), "message", move |event| _ = sender.unbounded_send(unpack(event))).forget();
    spawn_local(async move {
        let (mut opened, mut folder) = (Folder::default(), Folder::default());
        while let Some(request) = requests.next().await {
            match request {
                Request::Open(new) => (opened, folder) = (new.clone(), new),
                Request::FillIn(changes) => opened.mirror(changes),
                Request::Vocabulary(id, packed) => {
                    let loaded = Tokenizer::load(id, &packed).map(|loaded| TOKENIZERS[id as usize].set(loaded));
                    reply(&Reply::Vocabulary { id, is_valid: loaded.is_ok() });
                }
                Request::Ask { name, changes, settings, questions } => {
                    folder.name = name;
                    folder.mirror(changes);
                    let analyses =
                        [&folder, &opened].map(|it| LazyCell::new(|| Analysis::new(it, &settings, tokenizer)));
                    for Asked { id, name, input, of_opened } in questions {
                        let needs_readers =
                            readers::are_missing_for(if of_opened { &opened } else { &folder }, &settings);
                        let answer = match find_handler(&name, needs_readers).await {
                            Ok(Handler::Question(answer)) => Some(answer(&analyses[usize::from(of_opened)], &input)),
                            Ok(Handler::Comparing(answer)) => Some(answer(&analyses[1], &analyses[0], &input)),
                            Ok(Handler::Job(run)) => Some(run(&folder, &input)),
                            Err(_) => None,
                        };
                        let lacks = LACKED.take();
                        reply(&answer.map_or(Reply::NotLoaded, |answer| Reply::Answer {
                            id,
                            answer: answer.into(),
                            lacks,
                        }));
                    }
                }
            }
        }
    });
}

fn tokenizer(id: TokenizerId) -> Option<&'static Tokenizer> {
    let loaded = TOKENIZERS[id as usize].get();
    LACKED.with_borrow_mut(|lacked| {
        if loaded.is_none() && !lacked.contains(&id) {
            lacked.push(id);
        }
    });
    loaded
}

fn reply(reply: &Reply) {
    scope().post_message(&pack(reply)).expect("bytes can always be posted");
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
