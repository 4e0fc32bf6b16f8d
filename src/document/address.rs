//! The page's own addresses.

use leptos::prelude::location;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::{self, Content, Link};

pub fn with_fragment(fragment: Option<&str>) -> String {
    let href = location().href().unwrap_or_default();
    let page = href.split('#').next().unwrap_or_default();
    fragment.map_or(page.to_owned(), |fragment| format!("{page}#{fragment}"))
}

/// An `href` that opens one of our own examples, templates or exercises.
pub fn of_builtin(id: String, state: ViewState) -> String {
    format!("#{}", link::encode(&Link { source: Content::Builtin(id), state }).unwrap_or_default())
}
