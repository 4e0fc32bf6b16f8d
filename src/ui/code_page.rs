//! Asks which code page some bytes are in, by showing them in each.

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use skillpeek_checks::Analysis;
use skillpeek_source::change::Change;
use skillpeek_source::code_page::{self, CodePage, Sample};
use skillpeek_source::{Folder, t};

use crate::engine::{Engine, Job, Question, ask_on_request};
use crate::say::say;

#[derive(Serialize, Deserialize)]
pub struct SampleCodePages(ByteBuf);

impl Job for SampleCodePages {
    type Output = Vec<Sample>;

    fn run(self, _: &Folder) -> Vec<Sample> {
        code_page::samples(&self.0)
    }
}

/// `on_choose` gets the code page's label.
pub fn code_page_chooser(bytes: Vec<u8>, on_choose: Callback<String>) -> AnyView {
    let (engine, samples, chosen) = (Engine::get(), RwSignal::new(Vec::new()), RwSignal::new(String::new()));
    spawn_local(
        async move { _ = samples.try_set(engine.run(SampleCodePages(bytes.into())).await.unwrap_or_default()) },
    );
    let option = |Sample { label, title, text }| view! { <option value=label>{format!("{text} — {title}")}</option> };
    view! {
        <span class="row code-page">
            <select aria-label=say!("Code page") on:change=move |event| chosen.set(event_target_value(&event))>
                <option value="">{say!("Which reads right?")}</option>
                {move || samples.get().into_iter().map(option).collect_view()}
            </select>
            <button class="small" disabled=move || chosen.read().is_empty() on:click=move |_| on_choose.run(chosen.get())>{say!("Convert")}</button>
        </span>
    }
    .into_any()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ConvertFile {
    path: String,
    code_page: String,
}

impl Question for ConvertFile {
    type Answer = Option<Change>;

    fn answer(self, analysis: &Analysis) -> Option<Change> {
        let page: CodePage = self.code_page.parse().ok()?;
        let file = code_page::converted(analysis.folder.files.get(&self.path)?, &|bytes| page.decode(bytes))?;
        Some(Change::Write { path: self.path, file })
    }
}

/// The chooser for one of the folder's files, which it saves again as UTF-8.
pub fn file_converter(path: String) -> Option<AnyView> {
    let workspace = Engine::get().workspace;
    let bytes = untrack(|| workspace.file(&path))?.bytes()?.to_vec();
    let convert = ask_on_request(move |_: &ConvertFile, change| {
        if change.is_some() {
            workspace.apply(t!("Converted to UTF-8."), change.as_slice());
        }
    });
    let choose = move |code_page| convert.set(Some(ConvertFile { path: path.clone(), code_page }));
    Some(code_page_chooser(bytes, Callback::new(choose)))
}
