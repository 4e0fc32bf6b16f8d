//! Files, the clipboard and elements.

use std::time::Duration;

use gloo::file::futures::read_as_bytes;
use gloo::file::{Blob, ObjectUrl};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, ResizeObserver};

/// Hands `bytes` to the browser as a file to save.
pub fn download(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(Blob::new(bytes));
    let link: HtmlAnchorElement = document().create_element("a").expect("`a` is an element").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(url), Duration::from_secs(60));
}

/// False if the browser refuses, as it does on a page served without HTTPS.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub async fn read(blob: &web_sys::Blob) -> Option<Vec<u8>> {
    read_as_bytes(&blob.clone().into()).await.ok()
}

/// The files chosen in an `<input type="file">`, which is emptied so that the same ones can be chosen again.
pub fn chosen_files(event: &web_sys::Event) -> Vec<web_sys::File> {
    let input: web_sys::HtmlInputElement = event_target(event);
    let files = listed(input.files());
    input.set_value("");
    files
}

pub fn listed(files: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    files.map_or(Vec::new(), |files| (0..files.length()).filter_map(|at| files.get(at)).collect())
}

pub fn element(id: &str) -> Option<web_sys::HtmlElement> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

/// The width of `frame` in pixels, as it changes. 0 while it is hidden.
pub fn follow_width(frame: NodeRef<Div>) -> Memo<i32> {
    let resized = Trigger::new();
    let notify = Closure::<dyn Fn()>::new(move || request_animation_frame(move || resized.notify()));
    let observer = ResizeObserver::new(notify.as_ref().unchecked_ref()).ok();
    let watching = StoredValue::new_local((observer, notify));
    frame.on_load(move |frame| watching.with_value(|(observer, _)| observer.iter().for_each(|it| it.observe(&frame))));
    on_cleanup(move || {
        _ = watching.try_with_value(|(observer, _)| observer.iter().for_each(ResizeObserver::disconnect))
    });
    Memo::new(move |_| {
        resized.track();
        frame.get().map_or(0, |frame| frame.client_width())
    })
}
