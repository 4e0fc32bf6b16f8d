//! Text in one file that may name another. What it does name depends on the folder: see [`super::index`].

use rustc_hash::FxHashSet;
use skillpeek_source::File;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::is_markdown;

use super::role;

/// Longer text is data, not a path.
pub(super) const LONGEST_PATH: usize = 400;
const LONGEST_WORD: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub span: Span,
    pub place: Place,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Link,
    /// The words of a link, which lead wherever its target does.
    Label,
    CodeSpan,
    CodeBlock,
    Prose,
    /// The frontmatter or a comment.
    Aside,
    Script,
    /// A file that is neither Markdown nor a script.
    Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Path,
    /// A whole code span or string with no dot or slash, such as `Makefile` or `templates`.
    Word,
    /// A shell's variable that starts no path, such as `$SKILL_DIR`.
    Variable,
    /// Strings that a script joins into a path: `assets" / "logo.svg`.
    Joined,
    /// Python's `core.tide`.
    Module,
    /// A name after `import`, which may be a module of the package whose name starts at this offset.
    Member(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Markdown,
    Python,
    Script,
    Data,
}

impl Syntax {
    pub fn of(path: &str, file: &File) -> Self {
        let first_line = || file.text().and_then(|text| text.lines().next()).unwrap_or_default();
        if is_markdown(path) {
            Self::Markdown
        } else if !role::is_script(path, file) {
            Self::Data
        } else if path.ends_with(".py") || first_line().contains("python") {
            Self::Python
        } else {
            Self::Script
        }
    }
}

/// Whether `text` could be a [`Form::Word`].
pub(super) fn is_word(text: &str) -> bool {
    (3..LONGEST_WORD).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// A quick test that turns away most of the text that only looks like a path, before any real work is done on it.
///
/// It holds the parts of paths that matter to one skill, as hashes that ignore letter case.
pub(super) struct Prefilter(FxHashSet<u32>);

/// Letters outside ASCII are left out, since their case cannot be folded a byte at a time.
fn extended(hash: u32, byte: u8) -> u32 {
    if byte.is_ascii() { hash.wrapping_mul(31).wrapping_add(u32::from(byte | 0x20)) } else { hash }
}

impl Prefilter {
    pub fn new<'a>(parts: impl Iterator<Item = &'a str>) -> Self {
        Self(parts.filter(|part| !part.is_empty()).map(|part| part.bytes().fold(0, extended)).collect())
    }

    /// False only if the mention neither names a file of the skill nor could have been meant to.
    pub fn may_match(&self, text: &str, mention: &Mention) -> bool {
        let written = &text.as_bytes()[mention.span.clone()];
        let is_anchored =
            matches!(written, [b'.', b'.' | b'/' | b'\\', ..] | [b'S', b'K', ..] | [b'$' | b'%' | b'[', ..]);
        if is_anchored || mention.place == Place::Link || mention.form == Form::Joined {
            return true;
        }
        let mut hash = 0;
        for (at, &byte) in written.iter().enumerate() {
            match byte {
                b'*' | b'<' | b'{' => return written.iter().any(u8::is_ascii_alphanumeric),
                b'\\' if written.get(at + 1) == Some(&b'_') => return true,
                b'/' | b'\\' if self.0.contains(&hash) => return true,
                b'/' | b'\\' => hash = 0,
                b'.' if mention.form == Form::Module => hash = 0,
                _ => hash = extended(hash, byte),
            }
        }
        self.0.contains(&hash)
    }
}
