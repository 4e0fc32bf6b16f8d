//! Small components that every view shares.

mod code_page;
mod controls;
mod findings;
mod marked;

pub use code_page::{Decoder, OnCodePage, code_page_chooser};
pub use controls::{CopyButton, Fold, Menu, PathForm, SelectField, Tabs, Toggle, close_menus};
pub use findings::{FindingList, apply_fix, fix_preview};
pub use marked::{MarkedText, Parts};

use leptos::prelude::*;
use skillpeek_harness::Outcome;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_source::lines::Span;
use skillpeek_source::paths::inside;

use crate::document::{View, Workspace};
use crate::engine::Selection;

/// A message of ours, with `code` in backticks. It is always inserted as text.
#[component]
pub fn RichText(#[prop(into)] text: String) -> impl IntoView {
    // An odd number of backticks means that the user's own text holds one.
    let paired = text.matches('`').count().is_multiple_of(2);
    let piece = |(at, piece): (usize, &str)| match at % 2 {
        0 => piece.to_owned().into_any(),
        _ => view! { <code>{piece.to_owned()}</code> }.into_any(),
    };
    text.split(|letter| paired && letter == '`').enumerate().map(piece).collect_view()
}

/// A token count as text. Nothing at all is no estimate.
pub fn count(tokens: Tokens, basis: Basis) -> String {
    if tokens == Some(0) { "0".to_owned() } else { basis.format(tokens).to_string() }
}

/// A token count that says on hover which tokenizer made it.
#[component]
pub fn Count(tokens: Tokens, basis: Basis) -> impl IntoView {
    view! { <span class="count" title=format!("Tokens: {}", basis.label())>{count(tokens, basis)}</span> }
}

/// A sign for an outcome. Put the outcome in words beside it.
#[component]
pub fn OutcomeSign(outcome: Outcome) -> impl IntoView {
    let (class, sign) = match outcome {
        Outcome::Whole => ("sign good", "✓"),
        Outcome::Altered | Outcome::Cut | Outcome::NameOnly => ("sign warn", "◐"),
        Outcome::Hidden => ("sign muted", "○"),
        Outcome::Dropped | Outcome::NotFound => ("sign bad", "✗"),
    };
    view! { <span class=class aria-hidden="true">{sign}</span> }
}

/// A share of a whole as a CSS width.
pub fn percent(part: usize, whole: usize) -> String {
    format!("{}%", (part as u64 * 100).div_ceil(whole.max(1) as u64).min(100))
}

/// A path whose folders give way before its file name does.
#[component]
pub fn PathName(path: String) -> impl IntoView {
    let (dir, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
    let (dir, name) = ((!dir.is_empty()).then(|| dir.to_owned()), name.to_owned());
    view! { <span class="name"><span class="dir">{dir}</span><span>{name}</span></span> }
}

/// `path:line`, which leads to those characters. Beside the editor the path is relative to the selected skill.
#[component]
pub fn SourceLink(path: String, #[prop(into)] span: Signal<Span>, line: usize) -> impl IntoView {
    let workspace = Workspace::get();
    let beside_editor = View::of(&workspace.state.read_untracked()) == View::Skill;
    let dir = Selection::get().skill.get_untracked().and_then(|skill| skill.dir).filter(|_| beside_editor);
    let place = format!("{}:{line}", dir.and_then(|dir| inside(&dir, &path)).unwrap_or(&path));
    view! { <button class="link location" on:click=move |_| workspace.show(&path, Some(span.get()))>{place}</button> }
}
