//! What lint reports, and what it offers to do about it.

use serde::{Deserialize, Serialize};
use skillpeek_harness::Harness;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::lines::{Position, Span};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder};

use super::doubt::Doubt;
use crate::audit::masked_quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Hint,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Hint];

    /// As configs, JSON and CI systems spell it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    pub path: String,
    pub span: Span,
    pub start: Position,
    /// What happens, and in which harnesses. Code is set in backticks.
    pub message: Sentence,
    /// What to do about it.
    pub help: Sentence,
    /// Empty where the finding does not depend on the harness.
    pub harnesses: Vec<Harness>,
    pub fix: Option<Fix>,
    /// The other files that it stands for, once it has been [gathered](super::Linter::gather).
    pub also_in: Vec<String>,
    /// The paths, as written, that lead nowhere, if it stands for all that have one cause.
    #[serde(skip)]
    pub targets: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// A command, such as "Quote the description".
    pub title: Sentence,
    pub standing: Standing,
    pub changes: Vec<Change>,
}

/// Whether "Fix all" may apply a fix. A rule can only put one forward; the gate alone makes it safe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    /// It rests on a choice or a guess.
    OnRequest,
    /// It writes words for the author, who should see and may change them first.
    Drafted(Drafted),
    /// The author's intent seems plain, and [`super::Linter::prove`] has yet to try it.
    Plain,
    Doubted(Doubt),
    Safe,
}

/// The two fields that a text without frontmatter is offered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drafted {
    pub path: String,
    /// In the script of `named_by`.
    pub name: String,
    /// The title, or whatever else the name was made from.
    pub named_by: String,
    pub description: String,
}

impl Finding {
    /// Masks any key that its words quote. Its fix still writes what the author wrote.
    pub fn mask_keys(&mut self, folder: &Folder) {
        let (file, title) = (folder.files.get(&self.path), self.fix.as_mut().map(|fix| &mut fix.title));
        for words in [&mut self.message, &mut self.help].into_iter().chain(title) {
            *words = Sentence::verbatim(masked_quote(file, &words.to_string()));
        }
    }

    pub(crate) fn placed(self, path: &str, file: Option<&File>) -> Self {
        Self { path: path.to_owned(), start: file.map_or(self.start, |file| file.position(self.span.start)), ..self }
    }

    pub(crate) fn help(self, help: Sentence) -> Self {
        Self { help, ..self }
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

    /// Whether it is safe, or may yet prove so.
    pub fn is_put_forward(&self) -> bool {
        matches!(self.standing, Standing::Plain | Standing::Safe)
    }

    /// Why the gate held it back, if it did.
    pub fn doubt(&self) -> Option<&Doubt> {
        if let Standing::Doubted(doubt) = &self.standing { Some(doubt) } else { None }
    }

    /// A fix that is applied only on request, unless it is then marked [`Fix::plain`].
    pub(crate) fn new(title: Sentence, changes: Vec<Change>) -> Self {
        Self { title, standing: Standing::OnRequest, changes }
    }

    pub(crate) fn edits(title: Sentence, path: &str, edits: Vec<Edit>) -> Self {
        Self::new(title, vec![Change::Edit { path: path.to_owned(), edits }])
    }

    pub(crate) fn replace(title: Sentence, path: &str, span: Span, text: &str) -> Self {
        Self::edits(title, path, vec![Edit { span, text: text.to_owned() }])
    }

    /// Each place is a path, a span there and its new text. `None` if there is none.
    pub(crate) fn replace_all<'a>(
        title: Sentence,
        places: impl Iterator<Item = (&'a str, Span, &'a str)>,
    ) -> Option<Self> {
        let change = |(path, span, text): (&str, Span, &str)| Change::Edit {
            path: path.to_owned(),
            edits: vec![Edit { span, text: text.to_owned() }],
        };
        let changes: Vec<Change> = places.map(change).collect();
        (!changes.is_empty()).then(|| Self::new(title, Change::joined(changes.iter())))
    }

    pub(crate) fn plain(self) -> Self {
        Self { standing: Standing::Plain, ..self }
    }

    pub(crate) fn plain_if(self, is_plain: bool) -> Self {
        if is_plain { self.plain() } else { self }
    }
}
