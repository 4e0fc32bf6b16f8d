//! The pictures, as SVG that holds no script and no style sheet. The page, its downloads and the command line show the same ones.

mod context;
mod lettering;
mod svg;
pub mod tree;

pub use context::context;
pub use svg::{Colour, Picture, Theme};
