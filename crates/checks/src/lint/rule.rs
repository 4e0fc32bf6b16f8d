//! What a rule is.

use skillpeek_source::Folder;
use skillpeek_source::lines::{Position, Span};
use skillpeek_source::sentence::Sentence;

use super::finding::{Finding, Severity};

#[derive(Debug)]
pub struct Rule {
    /// Config files name it, so it never changes.
    pub id: &'static str,
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// What the rule rests on: a harness's behaviour, the specification, or advice.
    pub origin: &'static str,
    pub bad: Sample,
    pub good: Sample,
}

/// Shown in the manual and run by the tests. In any text, `«ab×3»` stands for `ababab`.
#[derive(Debug)]
pub enum Sample {
    /// Frontmatter lines of `billing/SKILL.md`. A sound `name` and `description` are added where these have none.
    Fields(&'static str),
    /// The body of `billing/SKILL.md`, below sound frontmatter.
    Body(&'static str),
    /// Paths and their text. A path may end in a note: ` (BOM)`, ` (UTF-16)`, ` (link)`, ` (as root)` for a skills directory
    /// taken as it stands, or ` (×3)` for copies in which `#` is a counter. A `SKILL.md` that starts with `…` gets sound
    /// frontmatter there.
    Files(&'static [(&'static str, &'static str)]),
}

impl Rule {
    pub(crate) fn at(&self, folder: &Folder, path: &str, span: Span, message: Sentence) -> Finding {
        Finding {
            rule: self.id.to_owned(),
            severity: self.severity,
            path: path.to_owned(),
            start: folder.files.get(path).map_or(Position { line: 1, column: 1 }, |file| file.position(span.start)),
            span,
            message,
            help: Sentence::default(),
            harnesses: Vec::new(),
            fix: None,
        }
    }
}
