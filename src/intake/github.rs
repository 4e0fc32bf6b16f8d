//! Makes the requests that a GitHub import plans. They are the only ones that leave our origin.

use futures_util::{StreamExt, stream};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::github::{Import, Pinned, Reply, Request, Target};
use skillpeek_exchange::link::Source;

use super::sentence;
use crate::browser::{self, Fetched};
use crate::document::{Document, UnreadSource, Workspace};

const DOWNLOADS_AT_ONCE: usize = 8;

pub enum Wanted {
    Address(String),
    Commit(Pinned),
}

pub async fn import(workspace: Workspace, wanted: Wanted) -> Result<Document, String> {
    let mut import = match wanted {
        Wanted::Address(address) => Import::new(Target::parse(&address).map_err(sentence)?),
        Wanted::Commit(pinned) => Import::pinned(pinned),
    };
    let mut download = loop {
        let Request { url, accept } = import.request();
        if let Some(download) = import.reply(get(&url, Some(accept)).await?).map_err(sentence)? {
            break download;
        }
    };
    // Symbolic links can bring in a further round.
    while let wanted = download.wanted().map_err(sentence)?
        && !wanted.is_empty()
    {
        let replies = stream::iter(&wanted).map(async |fetch| (fetch, get(&fetch.url, None).await));
        let mut replies = replies.buffer_unordered(DOWNLOADS_AT_ONCE).enumerate();
        while let Some((done, (fetch, reply))) = replies.next().await {
            download.receive(fetch, reply?).map_err(sentence)?;
            workspace.activity.advance(done + 1, Some(wanted.len()));
        }
    }
    let state = ViewState { file: download.open.clone(), ..ViewState::default() };
    let mut document = Document::new(download.folder().map_err(sentence)?, state);
    for (path, file) in document.folder.files.iter().filter(|(_, file)| file.bytes().is_none()) {
        document.origin.unread.note(file, UnreadSource::Url(download.pinned.raw_url(path)));
    }
    download.truncated.into_iter().for_each(|truncated| workspace.notices.warn(sentence(truncated)));
    document.origin.source = Some(Source::GitHub(download.pinned));
    Ok(document)
}

async fn get(url: &str, accept: Option<&str>) -> Result<Reply, String> {
    let unreachable = "GitHub could not be reached. Check your connection, or download the folder and drop it here.";
    let Fetched { status, headers, body } = browser::get(url, accept).await.ok_or(unreachable)?;
    let headers = Reply::HEADERS.iter().filter_map(|name| Some(((*name).to_owned(), headers.get(name).ok()??)));
    Ok(Reply { status, headers: headers.collect(), body, now: js_sys::Date::now() as u64 / 1000 })
}
