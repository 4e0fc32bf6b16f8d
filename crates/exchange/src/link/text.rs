//! Text as a readable part of a link.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::LinkError;

/// Chat tools read `_`, `*` and `~` as emphasis, and end a link at a bracket or a quote.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'/');

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).collect()
}

pub fn unescape(text: &str) -> Result<String, LinkError> {
    percent_decode_str(text).decode_utf8().map(String::from).map_err(|_| LinkError::Damaged)
}

pub fn is_slug(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
