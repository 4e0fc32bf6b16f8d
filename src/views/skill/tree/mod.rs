//! The disclosure tree, which is also the way to open a file.

mod pane;
mod rows;
mod state;

pub use pane::TreePane;
pub use state::{LevelsAsOpened, MeasureTree, TreeState};
