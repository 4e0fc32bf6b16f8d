//! The File System Access API: a folder of the user's that the page may go on reading, and write to.
//!
//! Methods are called by name, so that none of it adds to the JavaScript of a first visit.

use js_sys::{Array, Function, JSON, Promise, Reflect, Uint8Array};
use leptos::prelude::window;
use skillpeek_source::paths::{file_name, parent};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// A file's or a folder's. IndexedDB can store it.
#[derive(Clone, PartialEq)]
pub struct Handle(pub JsValue);

#[derive(Clone, Debug, PartialEq)]
pub enum Refused {
    Missing,
    Denied,
    Unsupported,
    /// The browser holds the name unsafe.
    Name,
    /// In the browser's words.
    Other(String),
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// Ends the browser's reports of changes when it is dropped.
pub struct Observer {
    observer: JsValue,
    _callback: Closure<dyn Fn(Array)>,
}

pub enum Report {
    /// The content of what lies at this path has changed.
    Modified(String),
    /// Something came or went at this path, or the browser has lost track below it.
    Replaced(String),
    /// There will be no more reports.
    Ended,
}

/// A file's new content, which takes its place only at [`Self::close`].
pub struct Pending(JsValue);

pub fn can_pick() -> bool {
    get(&window(), "showDirectoryPicker").is_function()
}

/// `None` if the user has thought better of it.
pub async fn pick() -> Result<Option<Handle>, Refused> {
    match call_raw(&window(), "showDirectoryPicker", &[json(r#"{"id": "skillpeek", "mode": "read"}"#)]).await {
        Err(error) if text(&error, "name") == "AbortError" => Ok(None),
        picked => Ok(Some(Handle(picked?))),
    }
}

impl Handle {
    pub fn name(&self) -> String {
        text(&self.0, "name")
    }

    pub fn is_folder(&self) -> bool {
        text(&self.0, "kind") == "directory"
    }

    pub async fn is(&self, other: &Self) -> bool {
        call(&self.0, "isSameEntry", std::slice::from_ref(&other.0)).await.is_ok_and(|same| same.is_truthy())
    }

    pub async fn allows(&self, access: Access) -> bool {
        self.permission("queryPermission", access).await
    }

    /// Asks the user, if the browser has to. That works only just after a click or a key.
    pub async fn ask_for(&self, access: Access) -> bool {
        self.permission("requestPermission", access).await
    }

    async fn permission(&self, method: &str, access: Access) -> bool {
        let mode = match access {
            Access::Read => r#"{"mode": "read"}"#,
            Access::Write => r#"{"mode": "readwrite"}"#,
        };
        call(&self.0, method, &[json(mode)]).await.is_ok_and(|state| state == "granted")
    }

    pub async fn children(&self) -> Result<Vec<Self>, Refused> {
        let (entries, mut all) = (call(&self.0, "values", &[]).await?, Vec::new());
        loop {
            let next = call(&entries, "next", &[]).await?;
            if get(&next, "done").is_truthy() {
                return Ok(all);
            }
            all.push(Self(get(&next, "value")));
        }
    }

    /// Its size and time as they are now. Its bytes can be read for as long as it stays so.
    pub async fn snapshot(&self) -> Result<web_sys::File, Refused> {
        Ok(call(&self.0, "getFile", &[]).await?.unchecked_into())
    }

    pub async fn folder_at(&self, path: &str, make: bool) -> Result<Self, Refused> {
        let mut folder = self.clone();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            folder = folder.child("getDirectoryHandle", name, make).await?;
        }
        Ok(folder)
    }

    pub async fn file_at(&self, path: &str, make: bool) -> Result<Self, Refused> {
        self.folder_at(parent(path), make).await?.child("getFileHandle", file_name(path), make).await
    }

    async fn child(&self, method: &str, name: &str, make: bool) -> Result<Self, Refused> {
        call(&self.0, method, &[name.into(), json(&format!(r#"{{"create": {make}}}"#))]).await.map(Self)
    }

    /// A file, or a folder that is empty.
    pub async fn remove(&self, path: &str) -> Result<(), Refused> {
        call(&self.folder_at(parent(path), false).await?.0, "removeEntry", &[file_name(path).into()]).await.map(drop)
    }

    /// It replaces any file that is there.
    pub async fn move_to(&self, folder: &Self, name: &str) -> Result<(), Refused> {
        if !get(&self.0, "move").is_function() {
            return Err(Refused::Unsupported);
        }
        call(&self.0, "move", &[folder.0.clone(), name.into()]).await.map(drop)
    }

    pub async fn begin_writing(&self) -> Result<Pending, Refused> {
        call(&self.0, "createWritable", &[]).await.map(Pending)
    }

    /// `None` where the browser cannot report on this folder.
    pub async fn observe(&self, report: impl Fn(Report) + 'static) -> Option<Observer> {
        let callback = Closure::<dyn Fn(Array)>::new(move |records: Array| {
            for record in records {
                let kind = text(&record, "type");
                let paths = ["relativePathComponents", "relativePathMovedFrom"].map(|key| get(&record, key));
                for parts in paths.iter().filter_map(JsCast::dyn_ref::<Array>) {
                    let path = String::from(parts.join("/"));
                    report(if kind == "modified" { Report::Modified(path) } else { Report::Replaced(path) });
                }
                if kind == "errored" {
                    report(Report::Ended);
                }
            }
        });
        let class: Function = get(&window(), "FileSystemObserver").dyn_into().ok()?;
        let observer = Reflect::construct(&class, &Array::of1(callback.as_ref())).ok()?;
        let observer = Observer { observer, _callback: callback };
        call(&observer.observer, "observe", &[self.0.clone(), json(r#"{"recursive": true}"#)]).await.ok()?;
        Some(observer)
    }
}

impl Pending {
    pub async fn write(&self, bytes: &[u8]) -> Result<(), Refused> {
        call(&self.0, "write", &[Uint8Array::from(bytes).into()]).await.map(drop)
    }

    pub async fn close(self) -> Result<(), Refused> {
        call(&self.0, "close", &[]).await.map(drop)
    }

    pub async fn abort(self) {
        _ = call(&self.0, "abort", &[]).await;
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        _ = start(&self.observer, "disconnect", &[]);
    }
}

impl From<JsValue> for Refused {
    fn from(error: JsValue) -> Self {
        match text(&error, "name").as_str() {
            "NotFoundError" => Self::Missing,
            "NotAllowedError" => Self::Denied,
            "NotSupportedError" => Self::Unsupported,
            "TypeError" => Self::Name,
            _ => Self::Other(text(&error, "message")),
        }
    }
}

async fn call(target: &JsValue, method: &str, args: &[JsValue]) -> Result<JsValue, Refused> {
    Ok(call_raw(target, method, args).await?)
}

async fn call_raw(target: &JsValue, method: &str, args: &[JsValue]) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&start(target, method, args)?)).await
}

fn start(target: &JsValue, method: &str, args: &[JsValue]) -> Result<JsValue, JsValue> {
    Reflect::apply(get(target, method).unchecked_ref::<Function>(), target, &Array::from_iter(args))
}

fn get(target: &JsValue, key: &str) -> JsValue {
    Reflect::get(target, &key.into()).unwrap_or_default()
}

fn text(target: &JsValue, key: &str) -> String {
    get(target, key).as_string().unwrap_or_default()
}

fn json(options: &str) -> JsValue {
    JSON::parse(options).unwrap_or_default()
}
