//! The editor's JavaScript, loaded on demand. web/editor/editor.ts is the other side.

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;

use crate::browser::asset_url;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = "import")]
    fn import_module(url: &str) -> Promise;

    #[derive(Clone)]
    pub type Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, path: &str, text: &str);
    #[wasm_bindgen(method)]
    pub fn forget(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn underline(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn select(this: &Editor, from: usize, to: usize);
    #[wasm_bindgen(method, getter)]
    pub fn dom(this: &Editor) -> HtmlElement;
}

/// `host` holds the methods of the `Host` interface, by name.
pub async fn load(host: Vec<(&str, JsValue)>) -> Result<Editor, JsValue> {
    let module = JsFuture::from(import_module(&asset_url("editor.js"))).await?;
    let methods = Object::new();
    for (name, method) in host {
        Reflect::set(&methods, &name.into(), &method)?;
    }
    let class: Function = Reflect::get(&module, &"Editor".into())?.unchecked_into();
    Ok(Reflect::construct(&class, &Array::of1(&methods))?.unchecked_into())
}
