//! The Learn view, and the panel beside an exercise.

mod goals;
mod list;
mod panel;
mod progress;

pub use list::ExerciseList;
pub use panel::ExercisePanel;

use leptos::prelude::*;

use crate::engine::Handler;

pub const QUESTIONS: &[Handler] =
    &[Handler::of::<goals::CheckGoals>(), Handler::of::<crate::views::timeline::DrawTimeline>()];

/// An exercise's Markdown.
fn markdown(text: &str) -> AnyView {
    view! { <div class="prose-text" inner_html=skillpeek_views::learn::html(text)></div> }.into_any()
}
