//! The Learn view, the panel beside an exercise, and the context timeline.

mod attempt;
mod goals;
mod list;
mod panel;
mod progress;
mod timeline;
mod window;

pub use attempt::opening;
pub use list::ExerciseList;
pub use panel::ExercisePanel;
pub use timeline::Timeline;

use leptos::prelude::*;

use crate::engine::Handler;

pub const QUESTIONS: &[Handler] = &[Handler::of::<goals::Check>(), Handler::of::<timeline::Draw>()];

/// An exercise's Markdown.
fn markdown(text: &str) -> AnyView {
    view! { <div class="prose-text" inner_html=skillpeek_views::learn::html(text)></div> }.into_any()
}
