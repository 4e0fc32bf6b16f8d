//! The GitHub import. The worker reads each reply and says what to fetch next; the page makes the requests, which are the
//! only ones that leave our origin.

use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::github::{Download, Fetch, Import, ImportError, Pinned, Reply, Request, Target};
use skillpeek_exchange::link::Content;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use crate::browser::{self, on_demand};
use crate::document::{Document, Opening, UnreadSource, Workspace};
use crate::engine::{Engine, Job};
use crate::say::explain;

const DOWNLOADS_AT_ONCE: usize = 8;

/// What has come in: from the user, or from GitHub.
#[derive(Serialize, Deserialize)]
pub enum ImportStep {
    Address(String),
    Commit(Pinned),
    Replied(Import, Reply),
    Fetched(Download, Vec<(Fetch, Reply)>),
}

#[derive(Serialize, Deserialize)]
pub enum Next {
    Request(Import),
    Fetch(Download, Vec<Fetch>),
    Open(Download, Folder),
}

impl Job for ImportStep {
    type Output = Result<Next, Sentence>;

    fn run(self, _: &Folder) -> Self::Output {
        self.next().map_err(explain)
    }
}

impl ImportStep {
    fn next(self) -> Result<Next, ImportError> {
        let download = match self {
            Self::Address(address) => return Ok(Next::Request(Import::new(Target::parse(&address)?))),
            Self::Commit(pinned) => return Ok(Next::Request(Import::pinned(pinned))),
            Self::Replied(mut import, reply) => match import.reply(reply)? {
                Some(download) => download,
                None => return Ok(Next::Request(import)),
            },
            Self::Fetched(mut download, replies) => {
                replies.into_iter().try_for_each(|(fetch, reply)| download.receive(&fetch, reply))?;
                download
            }
        };
        match download.wanted()? {
            wanted if wanted.is_empty() => download.folder().map(|folder| Next::Open(download, folder)),
            wanted => Ok(Next::Fetch(download, wanted)),
        }
    }
}

pub async fn import(engine: Engine, first: ImportStep) -> Result<Document, Sentence> {
    let follow =
        on_demand!(views, |engine, first| Box::pin(follow(engine, first)) => fn(Engine, ImportStep) -> Opening);
    follow.await?(engine, first).await
}

async fn follow(engine: Engine, mut step: ImportStep) -> Result<Document, Sentence> {
    loop {
        step = match engine.run(step).await?? {
            Next::Request(import) => {
                let Request { url, accept } = import.request();
                ImportStep::Replied(import, get(&url, Some(accept)).await?)
            }
            Next::Fetch(download, wanted) => ImportStep::Fetched(download, fetch_all(engine.workspace, wanted).await?),
            Next::Open(download, folder) => return Ok(document(engine.workspace, download, folder)),
        };
    }
}

/// Stops at the first refusal, which the worker then explains.
async fn fetch_all(workspace: Workspace, wanted: Vec<Fetch>) -> Result<Vec<(Fetch, Reply)>, Sentence> {
    let (total, mut fetched) = (wanted.len(), Vec::new());
    let fetch = async |fetch: Fetch| get(&fetch.url, None).await.map(|reply| (fetch, reply));
    let mut replies = stream::iter(wanted).map(fetch).buffer_unordered(DOWNLOADS_AT_ONCE);
    while let Some((fetch, reply)) = replies.next().await.transpose()? {
        let is_refusal = !matches!(reply.status, 200 | 404);
        fetched.push((fetch, reply));
        workspace.activity.advance(fetched.len(), Some(total));
        if is_refusal {
            break;
        }
    }
    Ok(fetched)
}

fn document(workspace: Workspace, download: Download, folder: Folder) -> Document {
    let mut document = Document::new(folder, ViewState { file: download.open, ..ViewState::default() });
    for (path, file) in document.folder.files.iter().filter(|(_, file)| file.bytes().is_none()) {
        document.origin.unread.note(file, UnreadSource::Url(download.pinned.raw_url(path)));
    }
    download.truncated.into_iter().for_each(|truncated| workspace.notices.warn(explain(truncated)));
    document.origin.source = Some(Content::GitHub(download.pinned));
    document
}

async fn get(url: &str, accept: Option<&str>) -> Result<Reply, Sentence> {
    let Some((response, body)) = browser::get(url, accept).await else {
        return Err(t!("GitHub could not be reached. Check your connection, or download the folder and drop it here."));
    };
    let headers = Reply::HEADERS.iter().filter_map(|name| Some(((*name).to_owned(), response.headers().get(name)?)));
    Ok(Reply { status: response.status(), headers: headers.collect(), body, now: js_sys::Date::now() as u64 / 1000 })
}
