//! Bytes as part of a link: zlib, whose checksum catches a changed link, then base64.

use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::inflate::TINFLStatus;
use skillpeek_source::limits::LINK_BYTES;

use super::LinkError;

/// base64url with `.` for its `_`, which chat tools read as emphasis.
const BASE64: GeneralPurpose = match Alphabet::new("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.") {
    Ok(alphabet) => GeneralPurpose::new(&alphabet, NO_PAD),
    Err(_) => panic!("the alphabet has 64 distinct characters"),
};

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
