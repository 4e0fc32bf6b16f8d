//! An archive as a folder.

use std::collections::HashMap;

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, CreatorSystem, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};
use skillpeek_source::code_page::Decode;
use skillpeek_source::limits::{self, OverLimit, Tally};
use skillpeek_source::paths::{extension, file_name, inside, join};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder, t};

use super::ArchiveError;
use crate::intake::{self, Need};
use crate::symlinks::{self, Resolved};

/// Of what lies outside the skills and is not read. A draft stores it all.
const MOST_OTHER_BYTES_HELD: u64 = 25_000_000;

/// Whether a file of this name is meant as an archive.
pub fn is_archive(name: &str) -> bool {
    matches!(extension(name).as_str(), "zip" | "skill")
}

/// An archive stands for the folder that was zipped: if everything lies in one top folder, that is the folder, and
/// paths are relative to it. Otherwise the folder is named after the archive.
pub fn read(bytes: &[u8], archive_name: &str) -> Result<Folder, ArchiveError> {
    read_with(bytes, archive_name, None, &[])
}

/// The same, with names that are not UTF-8 taken to be in `code_page`, and with `also` as for [`intake::needs`].
pub fn read_with(
    bytes: &[u8],
    archive_name: &str,
    code_page: Option<Decode>,
    also: &[String],
) -> Result<Folder, ArchiveError> {
    let unreadable = if bytes.starts_with(b"PK") { ArchiveError::Damaged } else { ArchiveError::NotZip };
    let archive = ZipArchive::from_slice(bytes).map_err(|_| unreadable)?;
    let (stored, records) = list(&archive, code_page)?;
    let top = single_top_folder(&stored);
    let (found, links) = symlinks::resolve(&stored, top.unwrap_or_default())?;
    if found.is_empty() {
        return Err(ArchiveError::Empty);
    }
    let name = top.map_or(named_after(archive_name), |top| without_branch(top, archive.comment().as_bytes()));
    let mut folder = Folder { name: name.to_owned(), links, ..Folder::default() };

    let paths = Vec::from_iter(found.iter().map(|found| found.path.as_str()));
    let first = intake::needs(&paths, also)?;
    let mut unpacker = Unpacker { archive: &archive, records, read: Tally::default(), held: Tally::default() };
    unpacker.unpack(&found, &first, &mut folder)?;
    unpacker.unpack(&found, &intake::named(&folder, &paths, &first), &mut folder)?;
    Ok(folder)
}

/// What to tell of an archive with `\` in its names, as Windows PowerShell writes them. The folder no longer shows that.
pub fn backslashes(bytes: &[u8]) -> Option<Sentence> {
    let archive = ZipArchive::from_slice(bytes).ok()?;
    // In a code page such as Shift JIS, that byte may be half of a letter.
    let has_one = |record: ZipFileHeaderRecord| {
        str::from_utf8(record.file_path().as_bytes()).is_ok_and(|name| name.contains('\\'))
    };
    let is_refused = archive.entries().map_while(Result::ok).any(has_one);
    is_refused.then(|| {
        t!("This zip has `\\` in its names, which claude.ai refuses. A zip that Skillpeek makes of it has `/`.")
    })
}

type Archive<'a> = ZipSliceArchive<&'a [u8]>;
type Records<'a> = HashMap<String, ZipFileHeaderRecord<'a>>;

/// Checks every name. Only links are inflated; each other file is unread.
fn list<'a>(archive: &'a Archive, code_page: Option<Decode>) -> Result<(Folder, Records<'a>), ArchiveError> {
    let (mut stored, mut records, mut compressed) = (Folder::default(), Records::new(), 0_u64);
    let mut links = Tally::default();
    for record in archive.entries() {
        let record = record.map_err(|_| ArchiveError::Damaged)?;
        let name = name_of(&record, code_page)?;
        let path = name.strip_suffix('/').unwrap_or(&name);
        if !path.is_empty() && !Folder::is_safe_path(path) {
            return Err(ArchiveError::Unsafe(name));
        }
        if path.is_empty() || name.ends_with('/') || is_folder(&record) || Folder::skips(path) {
            continue;
        }
        // Entries that share their data would have us inflate it again and again.
        compressed = compressed.saturating_add(record.compressed_size_hint());
        if compressed > archive.get_ref().len() as u64 {
            return Err(ArchiveError::Damaged);
        } else if records.len() == limits::ENTRIES {
            return Err(OverLimit::Entries(name).into());
        } else if records.get(path).is_some_and(|earlier| is_repeat(archive, earlier, &record)) {
            continue;
        } else if stored.check_free(path).is_err() {
            return Err(ArchiveError::Duplicate(name));
        }
        // Sizes get added up, so one that no real file has must not overflow the sum.
        let size = record.uncompressed_size_hint().min(1 << 44);
        let mut file = File::unread(size);
        if !record.mode().is_symlink() {
            file.executable = record.mode().permissions() & 0o100 != 0;
            let is_from_unix = record.version_made_by().creator_system() == CreatorSystem::UNIX;
            file.mode_is_known = is_from_unix && record.mode().permissions() != 0;
        } else if path.matches("node_modules/").count() > 1 {
            // Between packages there may be any number. A link to a package's skill leads only through the project's own.
            continue;
        } else {
            links.admit(path, size)?;
            file = File::new(inflate(archive, &record, path)?);
            stored.links.insert(name.clone(), Symlink::unknown(path));
        }
        stored.files.insert(name.clone(), file);
        records.insert(name, record);
    }
    Ok((stored, records))
}

fn is_repeat(archive: &Archive, one: &ZipFileHeaderRecord, other: &ZipFileHeaderRecord) -> bool {
    let stored = |record: &ZipFileHeaderRecord| {
        let data = archive.get_entry(record.wayfinder()).ok().map(|entry| entry.data());
        (data, record.compression_method(), record.mode().value())
    };
    stored(one) == stored(other)
}

struct Unpacker<'a> {
    archive: &'a Archive<'a>,
    records: Records<'a>,
    read: Tally,
    /// A download cannot go back to the archive, so what it may need is unpacked even if analysis has no use for it.
    held: Tally,
}

impl Unpacker<'_> {
    /// Checks the declared sizes before anything is inflated.
    fn unpack(&mut self, found: &[Resolved], needs: &[Need], folder: &mut Folder) -> Result<(), ArchiveError> {
        let mut wanted = Vec::new();
        for (found, need) in found.iter().zip(needs).filter(|(_, need)| need.is_listed()) {
            let (path, size) = (found.path.as_str(), found.file.size());
            let is_read = need.admit(path, size, &mut self.read)?;
            self.held.admit(path, if *need == Need::Bytes { size } else { 0 })?;
            wanted.push((
                found,
                is_read,
                is_read || *need == Need::Bytes || self.held.can_spare(size, MOST_OTHER_BYTES_HELD),
            ));
        }
        for (Resolved { path, source, file }, is_read, is_unpacked) in wanted {
            let bytes = is_unpacked.then(|| inflate(self.archive, &self.records[*source], source)).transpose()?;
            let mut unpacked = bytes.map_or(file.clone(), if is_read { File::new } else { File::held });
            (unpacked.executable, unpacked.mode_is_known) = (file.executable, file.mode_is_known);
            folder.files.insert(path.clone(), unpacked);
        }
        Ok(())
    }
}

/// The entry's name with `/` between its parts. It may still be unsafe.
fn name_of(record: &ZipFileHeaderRecord, code_page: Option<Decode>) -> Result<String, ArchiveError> {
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

fn is_folder(record: &ZipFileHeaderRecord) -> bool {
    const TYPE: u32 = 0o170_000;
    const FOLDER: u32 = 0o040_000;
    record.mode().value() & TYPE == FOLDER
}

fn inflate(archive: &Archive, record: &ZipFileHeaderRecord, path: &str) -> Result<Vec<u8>, ArchiveError> {
    if record.flags().is_encrypted() {
        return Err(ArchiveError::Encrypted(path.to_owned()));
    }
    let damaged = || ArchiveError::DamagedFile(path.to_owned());
    let data = archive.get_entry(record.wayfinder()).map_err(|_| damaged())?.data();
    let size = record.uncompressed_size_hint() as usize;
    let bytes = match record.compression_method() {
        CompressionMethod::STORE => data.to_vec(),
        // Some archivers give an empty file no data at all.
        CompressionMethod::DEFLATE if data.is_empty() => Vec::new(),
        CompressionMethod::DEFLATE => {
            miniz_oxide::inflate::decompress_to_vec_with_limit(data, size + 1).map_err(|_| damaged())?
        }
        method => return Err(ArchiveError::Method { path: path.to_owned(), method: method.to_string() }),
    };
    if bytes.len() == size && rawzip::crc32(&bytes) == record.crc32() { Ok(bytes) } else { Err(damaged()) }
}

/// A lone `.claude` is a project's content, not a wrapper.
fn single_top_folder(stored: &Folder) -> Option<&str> {
    let (top, _) = stored.files.keys().next()?.split_once('/')?;
    let holds_all = inside(top, stored.files.keys().next_back()?).is_some();
    let is_wrapper = !top.starts_with('.') || stored.files.contains_key(&join(top, "SKILL.md"));
    (holds_all && is_wrapper).then_some(top)
}

/// GitHub calls the top folder `repository-branch`, and leaves the commit as the archive's comment.
fn without_branch<'a>(top: &'a str, comment: &[u8]) -> &'a str {
    let commit = str::from_utf8(comment).ok().filter(|comment| crate::github::is_commit(comment));
    match (top.rsplit_once('-'), commit) {
        (Some((name, branch)), Some(commit)) if ["main", "master", commit].contains(&branch) => name,
        _ => top,
    }
}

/// Empty where the archive's name says nothing, so that the skill's own name stands in.
fn named_after(archive_name: &str) -> &str {
    let name = file_name(archive_name);
    let stem = name.rsplit_once('.').filter(|_| is_archive(name)).map_or(name, |(stem, _)| stem);
    // A browser saves a second download as `name (1).zip`.
    let copy = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    let stem = copy.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(stem, _)| stem.trim_end());
    // That is what macOS calls any archive of several files.
    if stem == "Archive" || !Folder::is_safe_path(stem) { "" } else { stem }
}
