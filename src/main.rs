//! The page and its worker, which are one WebAssembly module. They present what the crates report and decide nothing.
//!
//! Each module may use only those that are declared before it.

mod say;

mod browser;

mod document;

mod engine;

mod ui;

mod intake;

mod navigation;

mod views;

mod app;
mod handlers;

fn main() {
    match web_sys::window() {
        Some(_) => app::mount(),
        None => engine::serve(handlers::find),
    }
}
