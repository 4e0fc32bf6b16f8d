//! What to tell someone before they copy a link.

use std::collections::BTreeMap;

use skillpeek_source::format::byte_size;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::files::{carried, carried_size};
use super::{Content, Link};

/// Each with the characters of its longest message.
const CHAT_TOOLS: [(&str, usize); 3] = [("Discord", 2_000), ("Telegram", 4_096), ("Slack", 40_000)];

/// The longest address that Firefox opens. Chromium's limit is twice that.
const BROWSERS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Of the whole address, in characters.
    pub length: usize,
    /// What the link holds.
    pub contents: Sentence,
    /// The size of each file that keeps only its name and size.
    pub left_out: BTreeMap<String, u64>,
    /// Where the link will not fit. `None` if it fits everywhere.
    pub too_long: Option<Sentence>,
}

/// `url` is the whole address: the site, `#`, and the encoded `link`.
pub fn summary(link: &Link, url: &str) -> Summary {
    let mut left_out = BTreeMap::new();
    let files = match &link.source {
        Content::Builtin(id) => t!("The name of {id}, but no files", id),
        Content::GitHub(pinned) => t!("The address of {folder} on GitHub, but no files", folder = pinned.label()),
        Content::Files(folder) => {
            let unread = folder.files.iter().filter(|(_, file)| carried(file).is_none());
            left_out.extend(unread.map(|(path, file)| (path.clone(), file.size())));
            let size = byte_size(carried_size(folder));
            let count = folder.files.len() - left_out.len();
            t!(count => "The whole text of {count} file ({size})" | "The whole text of {count} files ({size})", size)
        }
    };
    let contents = if link.state.settings.arguments.is_empty() && link.state.extras.is_empty() {
        t!("{files}; the view and the settings.", files)
    } else {
        t!("{files}; the view, the settings and what was typed into them.", files)
    };
    Summary { length: url.len(), contents, left_out, too_long: too_long(url.len()) }
}

fn too_long(length: usize) -> Option<Sentence> {
    if length > BROWSERS {
        return Some(t!("It is too long for chat tools, and for some browsers to open. Send a zip instead."));
    }
    let tools = Sentence::list(CHAT_TOOLS.iter().filter(|(_, longest)| length > *longest).map(|(name, _)| name));
    (!tools.is_empty()).then(|| t!("It is too long for one message in {tools}. Send a zip there instead.", tools))
}
