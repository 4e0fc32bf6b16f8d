//! What to tell someone before they copy a link.

use skillpeek_source::format::{byte_size, in_words, plural};

use super::files::carried;
use super::{Link, Source};

/// The most characters that each takes in one message.
const CHAT_TOOLS: [(&str, usize); 3] = [("Discord", 2_000), ("Telegram", 4_096), ("Slack", 40_000)];

/// The longest address that Firefox opens. Chromium's limit is twice that.
const BROWSERS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Of the whole address, in characters.
    pub length: usize,
    /// What the link holds, as a sentence.
    pub contents: String,
    /// The files that keep only their name and size.
    pub left_out: Vec<(String, u64)>,
    /// A sentence that says where the link will not fit. `None` if it fits everywhere.
    pub too_long: Option<String>,
}

/// `url` is the whole address: the site, `#`, and the encoded `link`.
pub fn summary(link: &Link, url: &str) -> Summary {
    let mut left_out = Vec::new();
    let source = match &link.source {
        Source::Builtin(id) => format!("The name of {id}, but no files"),
        Source::GitHub(pinned) => format!("The address of {} on GitHub, but no files", pinned.label()),
        Source::Files(folder) => {
            let absent = folder.files.iter().filter(|(_, file)| carried(file).is_none());
            left_out.extend(absent.map(|(path, file)| (path.clone(), file.size())));
            let bytes: usize = folder.files.values().filter_map(carried).map(<[u8]>::len).sum();
            let files = plural(folder.files.len() - left_out.len(), "file");
            format!("The whole text of {files} ({})", byte_size(bytes as u64))
        }
    };
    let typed = !link.state.settings.arguments.is_empty() || !link.state.extras.is_empty();
    let view = if typed { "the view, the settings and what was typed into them" } else { "the view and the settings" };
    Summary { length: url.len(), contents: format!("{source}; {view}."), left_out, too_long: too_long(url.len()) }
}

fn too_long(length: usize) -> Option<String> {
    if length > BROWSERS {
        return Some("It is too long for chat tools, and for some browsers to open. Send a zip instead.".to_owned());
    }
    let tools = in_words(CHAT_TOOLS.iter().filter(|(_, most)| length > *most).map(|(tool, _)| *tool));
    (!tools.is_empty()).then(|| format!("It is too long for one message in {tools}. Send a zip there instead."))
}
