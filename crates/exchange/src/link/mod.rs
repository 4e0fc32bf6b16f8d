//! Permalinks: everything after the `#`, such as `v1/examples/payments&harness=pi&end`.

mod files;
mod packed;
mod state;
mod summary;

pub use summary::{Summary, summary};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use skillpeek_source::Folder;
use skillpeek_source::limits::OverLimit;

use crate::ViewState;
use crate::github::Pinned;

const VERSION: u32 = 1;

/// Closes every link, so that one cut short is never taken for a whole one.
const END: &str = "&end";

/// Chat tools read `_`, `*` and `~` as emphasis, and end a link at a bracket or a quote.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'/');

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub source: Source,
    pub state: ViewState,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Something that the site itself serves, such as `examples/payments` or `exercises/first-skill`.
    Builtin(String),
    GitHub(Pinned),
    Files(Folder),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The fragment is empty or belongs to something else.
    #[error("this is not a Skillpeek link")]
    NotALink,
    #[error("this link was cut short on its way here; ask the sender for the whole link, or for a zip")]
    CutShort,
    #[error("this link was made by a newer Skillpeek; reload the page to update")]
    Newer,
    #[error("this link was changed on its way here; ask the sender for it again, or for a zip")]
    Damaged,
    #[error("this is more than the limit of 20 MB for a link; share a zip instead")]
    TooLarge,
    #[error("“{0}” is not a safe name or path for a link")]
    Unsafe(String),
    #[error(transparent)]
    Limit(#[from] OverLimit),
}

/// The fragment, without its `#`.
pub fn encode(link: &Link) -> Result<String, LinkError> {
    let source = match &link.source {
        Source::Builtin(id) => checked_id(id)?.to_owned(),
        Source::GitHub(pinned) => format!("github/{}", escape(&checked_pin(&pinned.to_string())?.to_string())),
        Source::Files(folder) => format!("files/{}", files::encode(folder)?),
    };
    Ok(format!("v{VERSION}/{source}{}{END}", state::encode(&link.state)?))
}

/// Takes the fragment with or without its `#`.
pub fn decode(fragment: &str) -> Result<Link, LinkError> {
    let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
    let versioned = fragment.strip_prefix('v').ok_or(LinkError::NotALink)?;
    let rest = versioned.trim_start_matches(|c: char| c.is_ascii_digit());
    let version = &versioned[..versioned.len() - rest.len()];
    let rest = match (version.parse::<u32>(), rest.strip_prefix('/')) {
        (Ok(VERSION), Some(rest)) => rest,
        (Ok(2..), _) => return Err(LinkError::Newer),
        _ if rest.is_empty() => return Err(LinkError::CutShort),
        _ => return Err(LinkError::NotALink),
    };
    // What follows the end is the full stop or bracket of the sentence that the link stood in.
    let rest = rest.replace("&amp;", "&");
    let (rest, _) = rest.split_once(END).ok_or(LinkError::CutShort)?;
    let (source, fields) = rest.split_once('&').unwrap_or((rest, ""));
    let source = unescape(source)?;
    let source = match source.split_once('/') {
        Some(("github", pinned)) => Source::GitHub(checked_pin(pinned)?),
        Some(("files", packed)) => Source::Files(files::decode(packed)?),
        _ => Source::Builtin(checked_id(&source)?.to_owned()),
    };
    Ok(Link { source, state: state::decode(fields)? })
}

/// The page fetches by id, so an id must not be able to name anything else on the site.
fn checked_id(id: &str) -> Result<&str, LinkError> {
    match id.split_once('/') {
        Some((kind, name)) if !matches!(kind, "github" | "files") && is_slug(kind) && is_slug(name) => Ok(id),
        _ => Err(LinkError::Unsafe(id.to_owned())),
    }
}

fn is_slug(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

fn checked_pin(text: &str) -> Result<Pinned, LinkError> {
    Pinned::parse(text).ok_or_else(|| LinkError::Unsafe(text.to_owned()))
}

fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).collect()
}

fn unescape(text: &str) -> Result<String, LinkError> {
    percent_decode_str(text).decode_utf8().map(String::from).map_err(|_| LinkError::Damaged)
}
