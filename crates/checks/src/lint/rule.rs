//! What a rule is, and what it reports.

use serde::{Deserialize, Serialize};
use skillpeek_harness::Harness;
use skillpeek_source::Folder;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::lines::{Position, Span};

use super::Doubt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub fn label(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub path: String,
    pub span: Span,
    pub start: Position,
    /// What happens, and in which harnesses. Code is set in backticks.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Empty where the finding does not depend on the harness.
    pub harnesses: Vec<Harness>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// A command, such as "Quote the description".
    pub title: String,
    pub standing: Standing,
    pub changes: Vec<Change>,
}

/// Whether "Fix all" may apply a fix. A rule can only put one forward; the gate alone makes it safe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// It rests on a choice or a guess.
    OnRequest,
    /// The author's intent seems plain, and [`super::Linter::prove`] has yet to try it.
    Plain,
    Doubted(Doubt),
    Safe,
}

impl Rule {
    /// Every rule ends with this. The page shows only findings, so the manual's text stays out of its download.
    pub(crate) const fn lean(self) -> Self {
        const NONE: Sample = Sample::Files(&[]);
        if cfg!(target_family = "wasm") {
            Self { summary: "", origin: "", bad: NONE, good: NONE, ..self }
        } else {
            self
        }
    }

    pub(crate) fn at(&self, folder: &Folder, path: &str, span: Span, message: String) -> Finding {
        Finding {
            rule: self.id.to_owned(),
            severity: self.severity,
            path: path.to_owned(),
            start: folder.files.get(path).map_or(Position { line: 1, column: 1 }, |file| file.position(span.start)),
            span,
            message,
            help: String::new(),
            harnesses: Vec::new(),
            fix: None,
        }
    }
}

impl Finding {
    /// Whether it is mended by [`skillpeek_source::code_page::converted`], once the user has said from which.
    pub fn needs_code_page(&self) -> bool {
        self.rule == super::arrival::ENCODING.id && self.fix.is_none()
    }

    pub(crate) fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    pub(crate) fn harnesses(self, harnesses: &[Harness]) -> Self {
        Self { harnesses: harnesses.to_vec(), ..self }
    }

    pub(crate) fn fix(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }
}

impl Fix {
    pub fn is_safe(&self) -> bool {
        self.standing == Standing::Safe
    }

    /// Why the gate held it back, if it did.
    pub fn doubt(&self) -> Option<&Doubt> {
        if let Standing::Doubted(doubt) = &self.standing { Some(doubt) } else { None }
    }

    /// A fix that is applied only on request, unless it is then marked [`Fix::plain`].
    pub(crate) fn new(title: &str, changes: Vec<Change>) -> Self {
        Self { title: title.to_owned(), standing: Standing::OnRequest, changes }
    }

    pub(crate) fn edits(title: &str, path: &str, edits: Vec<Edit>) -> Self {
        Self::new(title, vec![Change::Edit { path: path.to_owned(), edits }])
    }

    pub(crate) fn replace(title: &str, path: &str, span: Span, text: &str) -> Self {
        Self::edits(title, path, vec![Edit { span, text: text.to_owned() }])
    }

    pub(crate) fn plain(self) -> Self {
        Self { standing: Standing::Plain, ..self }
    }

    pub(crate) fn plain_if(self, is_plain: bool) -> Self {
        if is_plain { self.plain() } else { self }
    }
}
