//! What a rule is.

use skillpeek_source::lines::{Position, Span};
use skillpeek_source::sentence::{Phrase, Sentence};

use super::finding::{Finding, Severity};

#[derive(Debug)]
pub struct Rule {
    /// Config files name it, so it never changes.
    pub id: &'static str,
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// What to do about it, unless a finding can say better.
    pub help: Phrase,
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
    /// Paths and their text. A path may end in a note: ` (BOM)`, ` (UTF-16)`, ` (CRLF)`, ` (mode 644)`,
    /// ` (link)`, ` (dangling link)`, ` (unread)`, ` (as root)` for a skills directory
    /// taken as it stands, or ` (×3)` for copies in which `#` is a counter. A `SKILL.md` that starts with `…` gets sound
    /// frontmatter there.
    Files(&'static [(&'static str, &'static str)]),
}

impl Sample {
    /// As the manual shows it.
    pub fn text(&self) -> String {
        match *self {
            Self::Fields(text) | Self::Body(text) => text.trim_end().to_owned(),
            Self::Files(files) => {
                Vec::from_iter(files.iter().map(|(path, text)| format!("▸ {path}\n{text}").trim_end().to_owned()))
                    .join("\n")
            }
        }
    }
}

impl Rule {
    /// What a rule is where its entry does not say.
    pub(super) const USUAL: Self = {
        const SOUND: Sample = Sample::Files(&[("billing/SKILL.md", "…")]);
        let origin = "Observed in the harnesses";
        Self { id: "", severity: Severity::Hint, summary: "", help: Phrase(""), origin, bad: SOUND, good: SOUND }
    };

    /// A finding that has yet to be [placed](Finding::placed) in its file.
    pub(super) fn at(&self, span: Span, message: Sentence) -> Finding {
        Finding {
            rule: self.id.to_owned(),
            severity: self.severity,
            path: String::new(),
            start: Position { line: 1, column: 1 },
            span,
            message,
            help: self.help.into(),
            harnesses: Vec::new(),
            fix: None,
            also_in: Vec::new(),
            targets: Vec::new(),
        }
    }
}

/// Declares a constant for each rule, and a list of them all. An entry may name [`Phrase`] and the kinds of [`Sample`].
macro_rules! rules {
    ($list:ident: $($name:ident = $severity:ident($id:literal) { $($field:ident: $value:expr,)+ })+) => {
        pub(in crate::lint) const $list: &[$crate::lint::Rule] = &[$($name),+];
        $(#[allow(unused_imports, clippy::needless_update)]
        pub(in crate::lint) const $name: $crate::lint::Rule = {
            use skillpeek_source::sentence::Phrase;
            use $crate::lint::{Rule, Sample::*, Severity};
            Rule { id: $id, severity: Severity::$severity, $($field: $value,)+ ..Rule::USUAL }
        };)+
    };
}
pub(super) use rules;
