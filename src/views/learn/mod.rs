//! The Learn view, and the panel beside an exercise. Their words are in the learner's language, as the exercises' are.

mod goals;
mod list;
mod panel;
mod progress;

pub use goals::CheckGoals;
pub use list::ExerciseList;
pub use panel::ExercisePanel;
