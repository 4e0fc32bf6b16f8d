//! A reply from GitHub, and the failures that any request may meet.

use serde::{Deserialize, Serialize};

use super::ImportError;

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

    pub(super) fn says(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.body).contains(words)
    }
}
