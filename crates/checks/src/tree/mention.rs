//! Text in one file that may name another. What it does name depends on the folder: see [`super::index`].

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
