//! The requests, each with its verdict, and the ranking of the one being looked at.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use skillpeek_checks::routing::{self, Hit, MOST_REQUESTS, Match, Report, Request, TESTS_FILE, Tried};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::state::Tester;
use crate::browser;
use crate::engine::{Answer, Engine, Job};
use crate::say::say;
use crate::ui::{percent, say_with, single_click};

/// `shown` is the index of the request whose ranking is open.
#[component]
pub fn Requests(test: Tester, report: Answer<Report>, shown: RwSignal<usize>) -> impl IntoView {
    let engine = Engine::get();
    let group = move |should: bool| {
        // The last row is blank, and typing in it adds a request.
        let rows = Memo::new(move |_| {
            let requests = test.requests.read();
            let own: Vec<_> = requests.iter().filter(|request| request.should_trigger == should).collect();
            let has_room = requests.len() < MOST_REQUESTS && test.in_file.read().is_ok();
            own.len() + usize::from(has_room && own.last().is_none_or(|last| !last.is_blank()))
        });
        let row = move |nth| view! { <Row test report shown should nth /> };
        view! {
            <div>
                <h3 class="small-heading">{title(should)}</h3>
                <ul><For each=move || 0..rows.get() key=|nth| *nth children=row /></ul>
            </div>
        }
    };
    let save = move |_| {
        let requests = Vec::from_iter(test.requests.get().into_iter().filter(|request| !request.is_blank()));
        browser::download("requests.json", routing::write_requests(&requests).as_bytes());
    };
    let tally = Memo::new(move |_| report.get().map(|report| report.tally.to_string()).unwrap_or_default());
    view! {
        {group(true)}
        {group(false)}
        <div class="row">
            <b class="grow" role="status">{tally}</b>
            <label class="routing-load small">
                {say!("Load requests")}
                <input class="visually-hidden" type="file" accept=".json,application/json" on:change=move |event| load(engine, test, &event) />
            </label>
            <button class="small" disabled=move || tally.read().is_empty() on:click=save>{say!("Save requests")}</button>
        </div>
        {move || whereabouts(test)}
    }
}

/// Where the requests are kept, and what stands in the way of that.
fn whereabouts(test: Tester) -> AnyView {
    let Some(path) = test.file_path.get() else {
        return view! { <p class="muted">{say!("This skill has no folder, so its requests stay with the draft.")}</p> }
            .into_any();
    };
    let file = match test.workspace.file(&path) {
        Some(_) => {
            view! { <button class="link" on:click=move |_| test.workspace.show(&path, None)>{TESTS_FILE}</button> }
                .into_any()
        }
        None => view! { <code>{TESTS_FILE}</code> }.into_any(),
    };
    match (test.in_file.get(), test.loose.read().len()) {
        (Err(fault), _) => {
            view! { <p class="aside trouble">{say_with!("{file} cannot be read: {fault}.", file = file, fault = fault.to_string())}</p> }.into_any()
        }
        (_, 0) => {
            let command = view! { <code>"skillpeek test"</code> };
            view! { <p class="muted">{say_with!("Requests are kept in {file}, which {command} runs.", file = file, command = command)}</p> }.into_any()
        }
        (_, loose) => view! {
            <p class="aside row">
                <span class="grow">{say!(loose => "{count} request is kept with this draft or link, and not with the skill." | "{count} requests are kept with this draft or link, and not with the skill.")}</span>
                <button class="small" on:click=move |_| test.move_to_file()>{say!("Move to {file}", file = TESTS_FILE)}</button>
            </p>
        }
        .into_any(),
    }
}

fn title(should: bool) -> String {
    if should { say!("Should trigger it") } else { say!("Should not trigger it") }
}

#[derive(Serialize, Deserialize)]
pub struct ReadRequests(File);

impl Job for ReadRequests {
    type Output = Result<Vec<Request>, Sentence>;

    fn run(self, _: &Folder) -> Self::Output {
        routing::read_requests(&self.0)
    }
}

fn load(engine: Engine, test: Tester, event: &web_sys::Event) {
    let Some(chosen) = browser::chosen_files(event).pop() else { return };
    let (working, path) = (test.workspace.activity.working(), test.path.get_untracked());
    spawn_local(async move {
        let (name, size) = (chosen.name(), chosen.size() as u64);
        let bytes = if File::worth_reading(&name, size) { browser::read(&chosen).await } else { None };
        match engine.run(ReadRequests(bytes.map_or(File::unread(size), File::new))).await {
            // The tab or the skill may have been left meanwhile.
            Ok(Ok(_)) if test.path.try_get_untracked() != Some(path) => {}
            Ok(Ok(requests)) => test.add(requests, t!("Loaded the requests in `{name}`.", name)),
            Ok(Err(error)) => test.workspace.notices.warn(t!("Nothing was loaded from {name}: {error}.", name, error)),
            Err(trouble) => test.workspace.notices.warn(trouble),
        }
        drop(working);
    });
}

/// The `nth` request of those that expect `should`.
#[component]
fn Row(test: Tester, report: Answer<Report>, shown: RwSignal<usize>, should: bool, nth: usize) -> impl IntoView {
    // One past the end while there is no such request.
    let at = move || {
        let requests = test.requests.read();
        (0..requests.len()).filter(|&at| requests[at].should_trigger == should).nth(nth).unwrap_or(requests.len())
    };
    let query = move || test.requests.read().get(at()).map(|request| request.query.clone());
    let id = move |nth: usize| format!("request-{should}-{nth}");
    let focus = move |nth| browser::element(&id(nth)).map(|field| field.focus());
    let typing = move |event| {
        let at = at();
        test.type_in(at, event_target_value(&event), should);
        shown.set(at);
    };
    let next_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            focus(nth + 1);
        }
    };
    let remove = move || {
        test.remove(at());
        focus(nth);
    };
    let result = move || {
        let (report, at) = (report.get()?, at());
        Some(verdict(report.tried.get(at)?.as_ref()?, &report, shown.get() == at))
    };
    view! {
        <li class="routing-request">
            <textarea
                id=id(nth)
                rows="1"
                aria-label=say!("{group}, request {number}", group = title(should), number = nth + 1)
                placeholder=if should { say!("Type a request as a user would") } else { say!("Type one that is close, but not for this skill") }
                prop:value=move || query().unwrap_or_default()
                on:input=typing
                on:focus=move |_| query().iter().for_each(|_| shown.set(at()))
                on:keydown=next_on_enter
            />
            <button class="plain" aria-label=say!("Remove this request") hidden=move || query().is_none() on:click=single_click(remove)>"✕"</button>
            {result}
        </li>
    }
}

fn verdict(Tried { trial, answer }: &Tried, report: &Report, open: bool) -> AnyView {
    let line = |passed: bool, close: bool, lead: String, rest: String| {
        let (class, sign) = if passed { (if close { "warn" } else { "good" }, "✓") } else { ("bad", "✗") };
        let label = if passed { say!("As expected:") } else { say!("Not as expected:") };
        view! {
            <p>
                <b class=class><span class="sign" role="img" aria-label=label>{sign}</span> {lead}</b>
                " " <span class="muted">{rest}</span>
            </p>
        }
    };
    let aside = |text: String| view! { <p class="muted">{text}</p> }.into_any();
    let model = answer.as_ref().map(|answer| match answer {
        routing::Answer::Unclear => aside(say!("The model's answer is unclear.")),
        routing::Answer::Clear { picked, passed } => match picked.clone().unwrap_or_else(|| say!("no skill")) {
            picked if report.is_stale => aside(say!("Stale: the model chose {picked}.", picked)),
            picked => line(*passed, false, say!("The model chose"), picked).into_any(),
        },
    });
    let top = trial.hits.first().map_or(0., |hit| hit.score);
    let ranking = (open && top > 0.).then(|| {
        view! { <ol class="routing-ranking" aria-label=say!("Ranking")>{trial.hits.iter().map(|one| hit(one, &report.path, top)).collect_view()}</ol> }
    });
    (line(trial.passed, trial.close, trial.label().to_string(), trial.summary.to_string()), model, ranking).into_any()
}

fn hit(hit: &Hit, own: &str, top: f64) -> AnyView {
    let word = |Match { said, through, excluded, .. }: &Match| {
        let through = through.as_ref().map(|word| format!(" ≈ {word}")).unwrap_or_default();
        let word = format!("{said}{through}");
        view! { <span class="tag" class:against=*excluded>{if *excluded { say!("not for {word}", word) } else { word }}</span> }
    };
    let tenths = |score: f64| (score * 10.).round() as usize;
    let score = tenths(hit.score);
    view! {
        <li class:own=hit.path == own>
            <span class="muted count">{hit.place}</span>
            <span>{hit.name.clone()}</span>
            <span class="bar"><span style:width=percent(score, tenths(top)) /></span>
            <span class="count">{format!("{}.{}", score / 10, score % 10)}</span>
            <span class="routing-words">{hit.matches.iter().map(word).collect_view()}</span>
        </li>
    }
    .into_any()
}
