//! Requests: our own files, and the GitHub import.

use gloo::net::http::{Request, Response};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use web_sys::AbortController;

/// Stops the request if its future is dropped, which is how an import is cancelled.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// The response and its body, or `None` if none came.
pub async fn get(url: &str, accept: Option<&str>) -> Option<(Response, Vec<u8>)> {
    let abort = AbortOnDrop(AbortController::new().ok()?);
    let request = Request::get(url).header("accept", accept.unwrap_or("*/*")).abort_signal(Some(&abort.0.signal()));
    let response = request.send().await.ok()?;
    let body = response.binary().await.ok()?;
    Some((response, body))
}

/// A file of this release. web/boot.ts notes where that is.
pub fn asset_url(path: &str) -> String {
    gloo::utils::document_element().get_attribute("data-release").unwrap_or_default() + path
}

pub async fn fetch_asset(path: &str) -> Result<Vec<u8>, Sentence> {
    match get(&asset_url(path), None).await {
        Some((response, body)) if response.ok() => Ok(body),
        Some(_) => Err(t!("This site has no `{path}`. If it has just been updated, reload the page.", path)),
        None => Err(t!("`{path}` could not be loaded. Check your connection and try again.", path)),
    }
}
