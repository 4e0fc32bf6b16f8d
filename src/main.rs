//! The page and its worker, which are one WebAssembly module. They present what the core reports and decide nothing.

mod app;
mod browser;
mod document;
mod engine;
mod intake;
mod lazy;
mod navigation;
mod ui;
mod views;

fn main() {
    match web_sys::window() {
        Some(_) => app::mount(),
        None => engine::worker::serve(),
    }
}
