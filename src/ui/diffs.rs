//! What a change does to a file's lines.

use leptos::prelude::*;
use skillpeek_checks::lint::{DiffLine, FileDiff};
use skillpeek_views::diff::{Kind, Line};

use crate::say::say;

pub fn file_diff(FileDiff { path, note, lines }: FileDiff) -> impl IntoView {
    let line = |line| match line {
        DiffLine::Removed(number, text) => view! { <del>{format!("{number:>3} − {text}")}</del> }.into_any(),
        DiffLine::Added(number, text) => view! { <ins>{format!("{number:>3} + {text}")}</ins> }.into_any(),
        DiffLine::More(lines) => {
            view! { <span class="muted">"      " {say!(lines => "{count} more line" | "{count} more lines")}</span> }
                .into_any()
        }
    };
    view! { <pre class="sent diff"><b>{path} " " <span class="muted">{note.to_string()}</span></b> {lines.into_iter().map(line).collect_view()}</pre> }
}

/// It belongs in an element of the class `lines`.
pub fn diff_line(Line { kind, number, pieces }: &Line) -> AnyView {
    let piece = |(text, marked): &(String, bool)| match marked {
        true => view! { <mark>{text.clone()}</mark> }.into_any(),
        false => text.clone().into_any(),
    };
    let (number, text) = (number.to_string(), pieces.iter().map(piece).collect_view());
    match kind {
        Kind::Same => view! { <div data-line=number><span>{text}</span></div> }.into_any(),
        Kind::Removed => view! { <del data-line=number><span>{text}</span></del> }.into_any(),
        Kind::Added => view! { <ins data-line=number><span>{text}</span></ins> }.into_any(),
        Kind::Gap => view! { <hr /> }.into_any(),
    }
}
