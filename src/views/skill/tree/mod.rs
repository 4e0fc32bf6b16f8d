//! The disclosure tree, as a list that opens files and as a picture.

mod pane;
mod picture;
mod rows;
mod slimming;
mod state;
mod tab;

pub use pane::TreePane;
pub use picture::SmallPicture;
pub use slimming::{DraftMove, PlanStep, SeldomNeeded};
pub use state::{LevelsAsOpened, MeasureTree, TreeState};
pub use tab::TreeTab;
