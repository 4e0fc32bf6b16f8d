//! Sentences and paths on screen.

use leptos::prelude::*;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::inside;
use skillpeek_source::sentence::Sentence;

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

/// A whole sentence in which every hole is a view: `say_with!("Types {command}", command = view! { <code>…</code> })`.
macro_rules! say_with {
    ($english:literal, $($name:ident = $view:expr),+ $(,)?) => {
        $crate::ui::fill_with_views(
            skillpeek_source::t!($english, $($name = concat!("\0", stringify!($name), "\0")),+),
            vec![$((stringify!($name), $view.into_any())),+],
        )
    };
}
pub(crate) use say_with;

/// In `sentence`, each view's name stands between two NULs.
pub fn fill_with_views(sentence: Sentence, mut views: Vec<(&str, AnyView)>) -> Vec<AnyView> {
    let piece = |piece: &str| match views.iter().position(|(name, _)| *name == piece) {
        Some(at) => views.swap_remove(at).1,
        None => piece.to_owned().into_any(),
    };
    sentence.to_string().split('\0').filter(|piece| !piece.is_empty()).map(piece).collect()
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
pub fn SourceLink(path: String, #[prop(into)] span: Signal<Span>, #[prop(into)] line: Option<usize>) -> impl IntoView {
    let workspace = Workspace::get();
    let beside_editor = View::of(&workspace.state.read_untracked()) == View::Skill;
    let dir = Selection::get().skill.get_untracked().and_then(|skill| skill.dir).filter(|_| beside_editor);
    let shown = dir.and_then(|dir| inside(&dir, &path)).unwrap_or(&path);
    let location = line.map_or_else(|| shown.to_owned(), |line| format!("{shown}:{line}"));
    view! { <button class="link location" on:click=move |_| workspace.show(&path, Some(span.get()))>{location}</button> }
}
