//! Browser services behind plain functions.

pub mod disk;
mod dom;
mod http;
mod pieces;
mod raster;

pub use dom::{chosen_files, copy, download, element, follow_width, listed, read};
pub use http::{NoAnswer, asset_url, fetch_asset, get_in_time};
pub(crate) use pieces::on_demand;
pub use pieces::{Loading, NotLoaded};
pub use raster::png;
