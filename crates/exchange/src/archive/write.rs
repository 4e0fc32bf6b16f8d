//! A folder as an archive.

use std::collections::BTreeMap;
use std::io::Write;

use rawzip::path::EntryPath;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use skillpeek_checks::Analysis;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_source::paths::{ancestors, join, parent, relative, upwards};

use super::ArchiveError;
use crate::intake::is_main_file;

/// 2 January 1980: the first date that the format can hold in every time zone.
const MODIFIED: i64 = 315_619_200;

const PLAIN: u32 = 0o100_644;
const EXECUTABLE: u32 = 0o100_755;
const SYMLINK: u32 = 0o120_777;

/// The same folder always gives the same bytes: entries are in order of path and carry one fixed time.
pub fn write(folder: &Folder) -> Result<Vec<u8>, ArchiveError> {
    write_in(&top_folder(folder), folder)
}

/// The same with no top folder, to be unpacked into a folder that exists.
pub fn write_contents(folder: &Folder) -> Result<Vec<u8>, ArchiveError> {
    write_in("", folder)
}

fn write_in(top: &str, folder: &Folder) -> Result<Vec<u8>, ArchiveError> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    let links = written_links(folder);
    let is_behind_link = |path: &str| upwards(path).any(|at| links.contains_key(at));
    for (path, file) in folder.files.iter().filter(|(path, _)| !is_behind_link(path)) {
        let bytes = file.bytes().ok_or_else(|| ArchiveError::Unread(path.clone()))?;
        // A browser cannot see modes, so a shebang counts too.
        let mode = if file.executable || bytes.starts_with(b"#!") { EXECUTABLE } else { PLAIN };
        add(&mut archive, join(top, path), bytes, mode).ok_or_else(|| ArchiveError::Name(path.clone()))?;
    }
    for (path, target) in links {
        let added = add(&mut archive, join(top, path), relative(parent(path), target).as_bytes(), SYMLINK);
        added.ok_or_else(|| ArchiveError::Name(path.to_owned()))?;
    }
    archive.finish().map_err(|_| ArchiveError::Damaged)
}

/// The links that stay links, with their targets: those that show exactly what lies at a real path of the folder.
/// One inside a skill becomes a copy, since a skill is moved or uploaded by itself, and many unpackers make no links.
fn written_links(folder: &Folder) -> BTreeMap<&str, &str> {
    let mut links = BTreeMap::new();
    for (path, link) in folder.links.iter().filter(|(_, link)| Folder::is_safe_path(&link.target)) {
        let (path, target) = (path.as_str(), link.target.as_str());
        let own = if is_main_file(path) { parent(path) } else { path };
        let is_in_skill = own.is_empty() || ancestors(own).any(|dir| folder.files.contains_key(&join(dir, "SKILL.md")));
        let is_real = !upwards(target).any(|at| folder.is_link(at));
        let shown = |at| (folder.files.get(at), folder.subfolder(at).files);
        let is_whole = || shown(path) == shown(target) && shown(path) != Default::default();
        if !is_in_skill && is_real && !ancestors(path).any(|dir| links.contains_key(dir)) && is_whole() {
            links.insert(path, target);
        }
    }
    links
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
fn add(archive: &mut ZipArchiveWriter<Vec<u8>>, path: String, bytes: &[u8], mode: u32) -> Option<()> {
    if !Folder::is_safe_path(&path) || path.contains('\\') {
        return None;
    }
    // The conformant form would drop all before a colon as a drive.
    let path = if path.contains(':') { EntryPath::verbatim(path.into_bytes()) } else { EntryPath::conformant(path) };
    let (mut entry, _) = archive
        .new_file(path)
        .compression_method(CompressionMethod::DEFLATE)
        .last_modified(UtcDateTime::from_unix(MODIFIED))
        .unix_permissions(mode)
        .start()
        .ok()?;
    entry.write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 6)).ok()?;
    entry.finish(DataDescriptorOutput::new(rawzip::crc32(bytes), bytes.len() as u64)).ok().map(drop)
}
