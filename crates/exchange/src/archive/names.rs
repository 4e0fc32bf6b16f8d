//! Entry names, in the encodings and spellings that archivers use.

use rawzip::ZipFileHeaderRecord;
use rawzip::extra_fields::ExtraFieldId;
use skillpeek_source::code_page::Decode;

use super::ArchiveError;

/// The entry's name with `/` between its parts. It may still be unsafe.
pub fn of(record: &ZipFileHeaderRecord, code_page: Option<Decode>) -> Result<String, ArchiveError> {
    let raw = record.file_path().as_bytes();
    // macOS and Linux write UTF-8 without setting the flag that says so. Windows writes its code page and not which.
    let name = str::from_utf8(raw).ok().or_else(|| unicode_path(record)).map(str::to_owned);
    let name = name.or_else(|| code_page?(raw)).ok_or_else(|| ArchiveError::CodePage(raw.to_vec()))?;
    Ok(name.replace('\\', "/").trim_start_matches("./").replace("/./", "/"))
}

/// Info-ZIP's extra field, which counts only while its checksum matches the plain name.
fn unicode_path<'a>(record: &'a ZipFileHeaderRecord) -> Option<&'a str> {
    let (_, field) = record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
    let checksum = rawzip::crc32(record.file_path().as_bytes()).to_le_bytes();
    str::from_utf8(field.strip_prefix(&[1])?.strip_prefix(&checksum)?).ok()
}
