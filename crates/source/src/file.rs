//! One file: its bytes, its text, and what has been worked out from them.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::lines::{Edit, Lines, Position};
use crate::order::OrderBy;
use crate::paths::extension;

/// Extensions of files that are never text, so need not be read to be reported on.
const BINARY_EXTENSIONS: &[&str] = &[
    "7z", "a", "avi", "avif", "bin", "bmp", "bz2", "class", "db", "dll", "dmg", "doc", "docx", "dylib", "eot", "exe",
    "flac", "gif", "gz", "heic", "ico", "jar", "jpeg", "jpg", "m4a", "mov", "mp3", "mp4", "node", "o", "ogg", "onnx",
    "otf", "parquet", "pdf", "png", "ppt", "pptx", "psd", "pyc", "rlib", "rmeta", "skill", "so", "sqlite", "tar",
    "tgz", "tif", "tiff", "ttf", "wasm", "wav", "webm", "webp", "woff", "woff2", "xls", "xlsx", "xz", "zip", "zst",
];

/// Immutable and cheap to clone. An edit makes a new file, so what was derived from the others stays valid.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct File {
    content: Arc<Content>,
    pub executable: bool,
    /// Whether `executable` was read from a mode. A browser, Windows and many zips give none.
    pub mode_is_known: bool,
}

/// How a file came to us does not make it another file.
impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content && self.executable == other.executable
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Content {
    stored: Stored,
    /// Only for [`Stored::Bytes`].
    #[serde(skip)]
    decoded: OnceLock<Decoded>,
    #[serde(skip)]
    derived: Mutex<Vec<Derived>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Stored {
    /// Valid UTF-8 within the limit, which is nearly every file, is held once and never decoded.
    Text(String),
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Unread(u64),
    Held(#[serde(with = "serde_bytes")] Vec<u8>),
}

/// The address of a [`PerFile`], and a key with its result.
type Derived = (usize, Box<dyn Any + Send + Sync>);

/// Something that is worked out once for each file, and kept with it. Declare it as a `static`, private to the module that
/// needs it. The function can capture nothing, so its result depends on the file and the key alone and is never stale.
pub struct PerFile<T, K = ()>(pub fn(&File, K) -> T);

impl<T: Any + Send + Sync, K: Any + Copy + PartialEq + Send + Sync> PerFile<T, K> {
    pub fn with(&'static self, file: &File, key: K) -> Arc<T> {
        let address = std::ptr::from_ref(self).addr();
        let derived = || file.content.derived.lock().unwrap_or_else(PoisonError::into_inner);
        let known = derived().iter().filter(|(owner, _)| *owner == address).find_map(|(_, entry)| {
            entry.downcast_ref::<(K, Arc<T>)>().filter(|(other, _)| *other == key).map(|(_, value)| value.clone())
        });
        known.unwrap_or_else(|| {
            let value = Arc::new((self.0)(file, key));
            derived().push((address, Box::new((key, value.clone()))));
            value
        })
    }
}

impl<T: Any + Send + Sync> PerFile<T> {
    pub fn of(&'static self, file: &File) -> Arc<T> {
        self.with(file, ())
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.stored == other.stored
    }
}

impl Eq for Content {}

#[derive(Debug)]
enum Decoded {
    Binary,
    Lossy(String),
    Utf16 { text: String, big_endian: bool },
}

impl File {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::of(match bytes.len() as u64 > limits::TEXT_FILE_BYTES || starts_as_utf16(&bytes).is_some() {
            true => Stored::Bytes(bytes),
            false => String::from_utf8(bytes).map_or_else(|invalid| Stored::Bytes(invalid.into_bytes()), Stored::Text),
        })
    }

    /// A file known only by its size.
    pub fn unread(size: u64) -> Self {
        Self::of(Stored::Unread(size))
    }

    /// A file that is unread as far as analysis goes, but whose bytes are kept for a download, having no other source.
    pub fn held(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(Stored::Held(bytes.into()))
    }

    /// The file as it would be had it come from a disk at `path`, where only what is [`File::worth_reading`] is read.
    pub fn as_found_at(&self, path: &str) -> Self {
        match self.bytes().filter(|bytes| !bytes.is_empty() && !Self::worth_reading(path, self.size())) {
            Some(bytes) => Self { content: Self::held(bytes).content, ..*self },
            None => self.clone(),
        }
    }

    /// Whether analysis has looked at its bytes.
    pub fn is_read(&self) -> bool {
        !matches!(self.content.stored, Stored::Unread(_) | Stored::Held(_))
    }

    fn of(stored: Stored) -> Self {
        let content = Content { stored, decoded: OnceLock::new(), derived: Mutex::default() };
        Self { content: Arc::new(content), executable: false, mode_is_known: false }
    }

    /// Whether analysis can use this file's bytes. If not, [`File::unread`] serves as well.
    pub fn worth_reading(path: &str, size: u64) -> bool {
        size <= limits::TEXT_FILE_BYTES && !BINARY_EXTENSIONS.contains(&extension(path).as_str())
    }

    /// Whether analysis would use the file at `path`, but its bytes have not come.
    pub fn is_awaited(&self, path: &str) -> bool {
        self.bytes().is_none() && Self::worth_reading(path, self.size())
    }

    pub fn size(&self) -> u64 {
        match &self.content.stored {
            Stored::Unread(size) => *size,
            _ => self.bytes().unwrap_or_default().len() as u64,
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.content.stored {
            Stored::Text(text) => Some(text.as_bytes()),
            Stored::Bytes(bytes) | Stored::Held(bytes) => Some(bytes),
            Stored::Unread(_) => None,
        }
    }

    /// The text that the author sees and that every span points into, with its BOM and line ends.
    /// `None` for a binary or unread file. A harness decodes [`File::bytes`] in its own way.
    pub fn text(&self) -> Option<&str> {
        match (&self.content.stored, self.decoded()) {
            (Stored::Text(text), _) | (_, Some(Decoded::Lossy(text) | Decoded::Utf16 { text, .. })) => Some(text),
            _ => None,
        }
    }

    pub fn is_utf16(&self) -> bool {
        matches!(self.decoded(), Some(Decoded::Utf16 { .. }))
    }

    fn decoded(&self) -> Option<&Decoded> {
        let Stored::Bytes(bytes) = &self.content.stored else { return None };
        (self.size() <= limits::TEXT_FILE_BYTES).then(|| self.content.decoded.get_or_init(|| decode(bytes)))
    }

    pub fn lines(&self) -> Arc<Lines> {
        static LINES: PerFile<Lines> = PerFile(|file, ()| Lines::of(file.text().unwrap_or_default()));
        LINES.of(self)
    }

    pub fn position(&self, offset: usize) -> Position {
        self.lines().position(self.text().unwrap_or_default(), offset)
    }

    /// The same for a file and its clones, and for no other file while one of them lives. It says nothing of links.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.content).addr()
    }

    /// Whether both came from the same read or edit. Quicker than comparing bytes.
    pub fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity() && self.executable == other.executable
    }

    /// The file after `edits`, in its own encoding. Bytes outside them stay, even those that are not valid UTF-8.
    /// `None` if the edits overlap or do not fit the text.
    pub fn edited(&self, edits: &[Edit]) -> Option<Self> {
        let (text, bytes) = (self.text()?, self.bytes()?);
        let mut edits: Vec<&Edit> = edits.iter().collect();
        edits.order_by(|edit| (edit.span.start, edit.span.end));
        let (mut rest, mut done, mut result) = (bytes, 0, Vec::with_capacity(bytes.len()));
        for edit in edits {
            let kept = self.stored_len(text.get(done..edit.span.start)?, rest);
            let removed = self.stored_len(text.get(edit.span.clone())?, &rest[kept..]);
            result.extend_from_slice(&rest[..kept]);
            match self.decoded() {
                Some(Decoded::Utf16 { big_endian, .. }) => {
                    let unit = if *big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                    result.extend(edit.text.encode_utf16().flat_map(unit));
                }
                _ => result.extend_from_slice(edit.text.as_bytes()),
            }
            (rest, done) = (&rest[kept + removed..], edit.span.end);
        }
        result.extend_from_slice(rest);
        Some(self.with_bytes(result))
    }

    /// The same file with other content.
    pub fn with_bytes(&self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { content: Self::new(bytes).content, ..*self }
    }

    /// How many of the leading `bytes` decode to `text`.
    fn stored_len(&self, text: &str, bytes: &[u8]) -> usize {
        match self.decoded() {
            None => return text.len(),
            Some(Decoded::Utf16 { .. }) => return text.encode_utf16().count() * 2,
            Some(_) => {}
        }
        let (mut left, mut stored) = (text.len(), 0);
        // No character is stored longer than it decodes, so the rest of a long file need not be scanned.
        for chunk in bytes[..bytes.len().min(left + 3)].utf8_chunks() {
            if left <= chunk.valid().len() {
                break;
            }
            left -= chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
            stored += chunk.valid().len() + chunk.invalid().len();
        }
        stored + left
    }
}

/// Whether the bytes are big-endian, if they open with UTF-16's BOM or with two of its ASCII characters.
fn starts_as_utf16(bytes: &[u8]) -> Option<bool> {
    match bytes {
        [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(false),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => Some(true),
        _ => None,
    }
}

/// UTF-16 is decoded because one harness reads such a file, and its author must be able to see it.
fn decode(bytes: &[u8]) -> Decoded {
    match starts_as_utf16(bytes) {
        Some(big_endian) => {
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
            let text = String::from_utf16_lossy(&units);
            // Without a BOM, only flawless text tells it from data that opens the same way.
            let is_flawless = || bytes.len().is_multiple_of(2) && !text.contains(['\0', char::REPLACEMENT_CHARACTER]);
            if text.starts_with('\u{feff}') || is_flawless() {
                Decoded::Utf16 { text, big_endian }
            } else {
                Decoded::Binary
            }
        }
        None if bytes.contains(&0) => Decoded::Binary,
        None => Decoded::Lossy(String::from_utf8_lossy(bytes).into_owned()),
    }
}
