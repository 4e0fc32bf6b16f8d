//! GitHub addresses: as people paste them, and pinned to a commit.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use skillpeek_source::Folder;
use skillpeek_source::paths::join;

use super::ImportError;

/// What an address names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub owner: String,
    pub repo: String,
    /// A revision and then a path; empty for the default branch. A branch may have slashes in its name, so only the
    /// repository knows where one ends and the other starts.
    pub rest: String,
}

impl Target {
    pub fn parse(address: &str) -> Result<Self, ImportError> {
        Self::of(address).ok_or(ImportError::NotGitHub)
    }

    fn of(address: &str) -> Option<Self> {
        let address = address.trim().trim_matches(['<', '>', '"', '\'', '`']);
        let address = percent_decode_str(address.split(['?', '#']).next()?).decode_utf8().ok()?;
        let address = address.split_once("://").map_or(&*address, |(_, rest)| rest);
        let address = address.strip_prefix("git@").unwrap_or(address).replacen("github.com:", "github.com/", 1);
        let parts: Vec<&str> = address.split('/').filter(|part| !part.is_empty()).collect();
        let host = parts.first()?.to_ascii_lowercase();
        let (owner, repo, rest) = match (host.trim_start_matches("www."), &parts[1..]) {
            ("github.com", [owner, repo, "tree" | "blob" | "raw" | "blame" | "edit" | "commit", rest @ ..])
            | ("github.com", [owner, repo, "releases", "tag", rest @ ..])
            | ("raw.githubusercontent.com", [owner, repo, rest @ ..]) => (*owner, *repo, rest),
            ("github.com", [owner, repo]) => (*owner, *repo, &[][..]),
            // `owner/repository`, as installers take it. An owner's name has no dot, and a host's has.
            (_, [repo]) => (parts[0], *repo, &[][..]),
            _ => return None,
        };
        let rest = if let ["refs", "heads" | "tags", rest @ ..] = rest { rest } else { rest }.join("/");
        let repo = repo.strip_suffix(".git").unwrap_or(repo);
        is_valid(owner, repo, &rest).then(|| Self { owner: owner.to_owned(), repo: repo.to_owned(), rest })
    }
}

/// A folder or file at one commit, which never changes. It prints as `owner/repo/commit/path`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pinned {
    pub owner: String,
    pub repo: String,
    pub commit: String,
    /// Empty for the whole repository.
    pub path: String,
}

impl Pinned {
    /// Reads what [`fmt::Display`] wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.splitn(4, '/').map(str::to_owned);
        let (owner, repo, commit) = (parts.next()?, parts.next()?, parts.next()?);
        let path = parts.next().unwrap_or_default();
        (is_valid(&owner, &repo, &path) && is_commit(&commit)).then_some(Self { owner, repo, commit, path })
    }

    /// `owner/repo/path`, for people.
    pub fn label(&self) -> String {
        join(&format!("{}/{}", self.owner, self.repo), &self.path)
    }

    /// Where to fetch a file that the import left unread, by its path in the imported folder.
    pub fn raw_url(&self, file: &str) -> String {
        format!("https://raw.githubusercontent.com/{}", escape(&join(&self.to_string(), file)))
    }
}

impl fmt::Display for Pinned {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}/{}", self.owner, self.repo, join(&self.commit, &self.path))
    }
}

pub fn is_commit(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// For the path of a URL.
pub fn escape(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');
    utf8_percent_encode(path, ESCAPED).collect()
}

/// No part may be able to steer a request to another repository or endpoint.
fn is_valid(owner: &str, repo: &str, path: &str) -> bool {
    let is_name = |name: &str, marks: &str| {
        Folder::is_safe_path(name) && name.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    is_name(owner, "-_") && is_name(repo, "-_.") && (path.is_empty() || Folder::is_safe_path(path))
}
