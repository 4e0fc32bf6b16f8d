//! Text as a harness sends it, with what differs from the author's marked.

use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use skillpeek_harness::meter::Basis;
use skillpeek_harness::{Mark, MarkKind, Marked, Part};
use skillpeek_source::format::byte_size;
use skillpeek_source::lines::Span;

use super::figures::tokens_in_words;
use crate::document::Workspace;
use crate::say::say;

/// Past these the rest is shown unmarked, or not at all, so that drawing never stalls typing.
const MOST_MARKS: usize = 500;
const MOST_BYTES: usize = 400_000;
const MOST_WRAPPED_BYTES: usize = 4_000;

/// Its `textContent` is exactly the text: reasons live in attributes. A mark leads to its source in the file at `path`.
#[component]
pub fn MarkedText(marked: Marked, path: String, #[prop(optional)] boundaries: Vec<usize>) -> impl IntoView {
    let Marked { text, marks } = marked;
    let (mut pieces, mut done) = (Vec::new(), 0);
    for mark in marks.into_iter().take(MOST_MARKS) {
        pieces.push(run(&text, done..mark.range.start, &boundaries));
        done = mark.range.end;
        pieces.push(marked_run(run(&text, mark.range.clone(), &boundaries), mark, path.clone()));
    }
    pieces.push(run(&text, done..text.len(), &boundaries));
    pieces
}

/// A stretch of text, with alternate tokens shaded if there are `boundaries`.
fn run(text: &str, span: Span, boundaries: &[usize]) -> AnyView {
    let slice = |span: Span| text.get(span).unwrap_or_default().to_owned();
    // Leptos draws an empty string as a space.
    if span.is_empty() {
        return ().into_any();
    }
    if boundaries.is_empty() {
        // A location wraps at its slashes, or it would jump to a line of its own and seem to leave a blank one.
        let piece = |piece: &str| view! { {piece.to_owned()}<wbr /> };
        return match text.len() < MOST_WRAPPED_BYTES {
            true => slice(span).split_inclusive('/').map(piece).collect_view().into_any(),
            false => slice(span).into_any(),
        };
    }
    let (mut tokens, mut start) = (Vec::new(), span.start);
    for (at, &end) in boundaries.iter().enumerate().skip(boundaries.partition_point(|&end| end <= span.start)) {
        let end = end.min(span.end);
        if start < end {
            tokens
                .push(view! { <span class=if at % 2 == 0 { "token" } else { "token odd" }>{slice(start..end)}</span> });
        }
        start = end;
    }
    tokens.into_any()
}

fn marked_run(content: AnyView, Mark { range, kind, reason, source }: Mark, path: String) -> AnyView {
    let workspace = Workspace::get();
    let (id, label) = match kind {
        MarkKind::Cut => ("cut", say!("cut")),
        MarkKind::Escaped => ("escaped", say!("escaped")),
        MarkKind::Joined => ("joined", say!("joined")),
        MarkKind::Substituted if range.is_empty() => ("lost", say!("erased")),
        MarkKind::Substituted => ("substituted", say!("substituted")),
        MarkKind::Lost => ("lost", say!("lost")),
        MarkKind::WouldRun => ("would run", say!("would run")),
    };
    let onward = source.is_some().then(|| say!("Tap again to see it in the file."));
    let go = move || source.iter().for_each(|span| workspace.show(&path, Some(span.clone())));
    let on_key = {
        let go = go.clone();
        move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                go();
            }
        }
    };
    // A finger cannot hover, so its first tap only brings the focus, and with that the reason.
    let is_first_tap = StoredValue::new(false);
    let on_press = move |event: PointerEvent| {
        let has_focus = event_target::<web_sys::Element>(&event).closest(".mark:focus").ok().flatten().is_some();
        is_first_tap.set_value(event.pointer_type() != "mouse" && !has_focus);
    };
    let on_click = move |_| {
        if !std::mem::take(&mut *is_first_tap.write_value()) {
            go();
        }
    };
    view! {
        <span
            class="mark"
            class:gap=range.is_empty()
            role="button"
            tabindex="0"
            data-kind=id
            data-label=label.clone()
            aria-label=format!("{label}: {reason}")
            data-reason=reason.to_string().replace('`', "")
            data-onward=onward
            on:pointerdown=on_press
            on:click=on_click
            on:keydown=on_key
        >
            {content}
        </span>
    }
    .into_any()
}

/// Text, and the harness's own prose as labelled blocks of its size.
#[component]
pub fn Parts(parts: Vec<Part>, path: String, basis: Basis) -> impl IntoView {
    let mut room = MOST_BYTES;
    let part = |part| match part {
        _ if room == 0 => ().into_any(),
        Part::Text(mut marked) => {
            let fits = marked.text.floor_char_boundary(room);
            room = room.saturating_sub(marked.text.len());
            marked.text.truncate(fits);
            marked.marks.retain(|mark| mark.range.end <= fits);
            let rest = (room == 0)
                .then(|| view! { <span class="prose">{say!("The rest is counted, but too long to show")}</span> });
            view! { <MarkedText marked path=path.clone() /> {rest} }.into_any()
        }
        Part::Prose(prose) => {
            let tokens = tokens_in_words(Some(basis.of_prose(&prose)), basis);
            let size = byte_size(prose.size.bytes as u64);
            view! { <span class="prose">{format!("{} · {size} · {tokens}", prose.label)}</span> }.into_any()
        }
        Part::Varies { text, reason } => {
            let reason = reason.to_string().replace('`', "");
            view! { <span class="mark" tabindex="0" data-kind="varies" data-label=say!("varies") data-reason=reason>{text}</span> }.into_any()
        }
    };
    view! { <pre class="sent">{parts.into_iter().map(part).collect_view()}</pre> }
}
