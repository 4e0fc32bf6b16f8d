//! Bytes and text as parts of a link.

use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use skillpeek_source::limits::LINK_BYTES;

use super::LinkError;

/// base64url with `.` for its `_`, which chat tools read as emphasis.
const BASE64: GeneralPurpose = match Alphabet::new("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.") {
    Ok(alphabet) => GeneralPurpose::new(&alphabet, NO_PAD),
    Err(_) => panic!("the alphabet has 64 distinct characters"),
};

/// zlib, whose checksum catches a changed link, then base64.
pub fn pack(bytes: &[u8]) -> Result<String, LinkError> {
    if bytes.len() as u64 > LINK_BYTES {
        return Err(LinkError::TooLarge);
    }
    Ok(BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9)))
}

pub fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    // Mail wraps long lines.
    let text: String = text.split_ascii_whitespace().collect();
    let compressed = BASE64.decode(text).map_err(|_| LinkError::Damaged)?;
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, LINK_BYTES as usize).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })
}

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
