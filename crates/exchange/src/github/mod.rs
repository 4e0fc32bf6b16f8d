//! Importing from a public GitHub repository. This says what to request and reads the replies; the caller fetches.
//!
//! An [`Import`] asks the API for the commit and its listing, usually in two calls. It ends in a [`Download`], which
//! asks for raw files; those do not count against the API's rate limit.

mod address;
mod download;
mod import;
mod needed;

pub(crate) use address::is_commit;
pub use address::{Pinned, Target};
pub use download::{Download, Fetch};
pub use import::{Import, Request};
use serde::{Deserialize, Serialize};
use skillpeek_source::format::plural;
use skillpeek_source::limits::OverLimit;

/// What came back. A network failure is the caller's to report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reply {
    pub status: u16,
    /// Those of [`Reply::HEADERS`] that were sent.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// When it arrived, in seconds since 1970.
    pub now: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("this is not the address of a GitHub repository, folder or file, such as github.com/owner/repository")]
    NotGitHub,
    #[error("GitHub has no public repository {0}; if it is private, download it as a zip and drop that here")]
    NoRepository(String),
    #[error("the repository has no branch, tag or commit “{0}”")]
    NoRevision(String),
    #[error("the repository has no “{0}” on that branch")]
    NoPath(String),
    #[error("this repository is empty")]
    Empty,
    #[error("there is no SKILL.md in {0}")]
    NoSkills(String),
    #[error("{0} is too large for GitHub to list whole; give the address of the folder that holds the skills")]
    Truncated(String),
    #[error(
        "GitHub's limit for visitors who are not signed in is used up on this network; try again in {}, \
         or download the repository as a zip and drop that here",
        plural(*.minutes, "minute")
    )]
    RateLimit { minutes: usize },
    #[error("GitHub answered with status {0}; try again later")]
    Status(u16),
    #[error("GitHub's answer could not be read; a proxy or a sign-in page may be in the way")]
    Unreadable,
    #[error(transparent)]
    Limit(#[from] OverLimit),
}

impl Reply {
    pub const HEADERS: [&str; 3] = ["retry-after", "x-ratelimit-remaining", "x-ratelimit-reset"];

    /// The body, or the failure that any request may meet.
    pub fn into_body(self) -> Result<Vec<u8>, ImportError> {
        match self.seconds_to_wait() {
            Some(seconds) => Err(ImportError::RateLimit { minutes: seconds.div_ceil(60).clamp(1, 60) as usize }),
            None if self.status == 200 => Ok(self.body),
            None => Err(ImportError::Status(self.status)),
        }
    }

    /// In the order that GitHub's documentation gives.
    fn seconds_to_wait(&self) -> Option<u64> {
        if !matches!(self.status, 403 | 429) {
            return None;
        }
        let [retry_after, remaining, reset] = Self::HEADERS.map(|wanted| {
            let (_, value) = self.headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            value.trim().parse::<u64>().ok()
        });
        let until_reset = reset.filter(|_| remaining == Some(0)).map(|reset| reset.saturating_sub(self.now));
        retry_after.or(until_reset).or((self.status == 429 || self.says("rate limit")).then_some(60))
    }

    fn says(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.body).contains(words)
    }
}
