//! A folder as an archive.

use std::io::Write;

use rawzip::path::EntryPath;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use skillpeek_checks::Analysis;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use super::ArchiveError;

/// 2 January 1980: the first date that the format can hold in every time zone.
const MODIFIED: i64 = 315_619_200;

/// The same folder always gives the same bytes: entries are in order of path and carry one fixed time.
pub fn write(folder: &Folder) -> Result<Vec<u8>, ArchiveError> {
    let top = top_folder(folder);
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (path, file) in &folder.files {
        let bytes = file.bytes().ok_or_else(|| ArchiveError::Unread(path.clone()))?;
        // A browser cannot see modes, so a shebang counts too.
        let executable = file.executable || bytes.starts_with(b"#!");
        let added = add(&mut archive, format!("{top}/{path}"), bytes, executable);
        added.ok_or_else(|| ArchiveError::Name(path.clone()))?;
    }
    archive.finish().map_err(|_| ArchiveError::Damaged)
}

/// The name of the archive's top folder, which also suits the archive itself.
pub fn top_folder(folder: &Folder) -> String {
    let name = if folder.name.is_empty() { own_name(folder) } else { folder.name.clone() };
    let name = name.replace(['/', '\\'], "-");
    if Folder::is_safe_path(&name) { name } else { "skills".to_owned() }
}

fn own_name(folder: &Folder) -> String {
    let settings = Settings::default();
    let analysis = Analysis::new(folder, &settings, |_| None);
    let at_top = analysis.skills().iter().find(|skill| skill.dir.as_deref() == Some(""));
    // A `name` that starts with a dot would unpack as a hidden folder, and read back as a project's.
    at_top.map(|skill| skill.name.trim_start_matches('.').to_owned()).unwrap_or_default()
}

/// `None` for a path that would unpack under another name, or is too long. Writing to memory fails on nothing else.
fn add(archive: &mut ZipArchiveWriter<Vec<u8>>, path: String, bytes: &[u8], executable: bool) -> Option<()> {
    if !Folder::is_safe_path(&path) || path.contains('\\') {
        return None;
    }
    // The conformant form would drop all before a colon as a drive.
    let path = if path.contains(':') { EntryPath::verbatim(path.into_bytes()) } else { EntryPath::conformant(path) };
    let (mut entry, _) = archive
        .new_file(path)
        .compression_method(CompressionMethod::DEFLATE)
        .last_modified(UtcDateTime::from_unix(MODIFIED))
        .unix_permissions(if executable { 0o100_755 } else { 0o100_644 })
        .start()
        .ok()?;
    entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 6)).ok()?;
    entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).ok().map(drop)
}
