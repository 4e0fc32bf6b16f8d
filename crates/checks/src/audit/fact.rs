//! One thing that an audit has found.

use serde::{Deserialize, Serialize};
use skillpeek_harness::Harness;
use skillpeek_harness::actions::{ActionKind, Moment};
use skillpeek_source::File;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::ends_in;
use skillpeek_source::sentence::{Phrase, Sentence};

use super::deeds::Deed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub kind: FactKind,
    /// When its line or its file comes into play. `None` outside an audit.
    pub moment: Option<Moment>,
    pub path: String,
    /// Empty where the fact is about the whole file.
    pub span: Span,
    pub line: usize,
    /// The thing itself, on one line, with keys masked and invisible characters spelt out.
    pub excerpt: String,
    /// A few words on what it is or when it acts. It may be empty.
    pub note: Sentence,
    pub deeds: Vec<Deed>,
    /// The file and the line of the hook, the command or the like that leads to it.
    pub via: Option<(String, usize)>,
    /// Those that look where it is declared.
    pub harnesses: Vec<Harness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FactKind {
    Action(ActionKind),
    /// A line with deeds.
    Quote,
    Script,
    Host,
    Hidden,
    Key,
    Unread,
}

impl FactKind {
    /// `None` where the deeds or the section say it.
    fn label(self) -> Option<Phrase> {
        let Self::Action(kind) = self else { return None };
        Some(match kind {
            ActionKind::Hook => Phrase("Hook"),
            ActionKind::McpServer => Phrase("MCP server"),
            ActionKind::LanguageServer => Phrase("Language server"),
            ActionKind::Monitor => Phrase("Monitor"),
            ActionKind::OnPath => Phrase("On the PATH"),
            ActionKind::Extension => Phrase("Extension"),
            ActionKind::InstallScript => Phrase("Install script"),
            ActionKind::Setting => Phrase("Setting"),
            ActionKind::Environment => Phrase("Variable"),
            ActionKind::Command => Phrase("Command"),
            ActionKind::Tool => Phrase("Pre-approved"),
            ActionKind::PermissionMode => Phrase("Permission"),
            ActionKind::Remote => Phrase("From elsewhere"),
        })
    }
}

impl Fact {
    pub fn label(&self) -> Option<Phrase> {
        self.kind.label().or((self.kind == FactKind::Script && self.via.is_some()).then_some(Phrase("Script")))
    }

    /// Whether its excerpt only repeats its path.
    pub fn is_file(&self) -> bool {
        self.span.is_empty() && ends_in(&self.path, &self.excerpt)
    }

    /// Empty if it has no deeds.
    pub fn does(&self) -> Sentence {
        Sentence::separated(self.deeds.iter().map(|deed| deed.label().into()), ", ")
    }
}

/// A fact within one file, before its text is masked and cut.
#[derive(Clone, Debug)]
pub(super) struct RawFact {
    pub span: Span,
    pub text: String,
    /// Any of the author's words in it are fit to show already.
    pub note: Sentence,
}

impl RawFact {
    pub fn new(span: Span, text: impl Into<String>, note: impl Into<Sentence>) -> Self {
        Self { span, text: text.into(), note: note.into() }
    }

    /// `excerpt` is its text, fit to show.
    pub fn placed(&self, kind: FactKind, path: &str, file: &File, excerpt: String) -> Fact {
        let (path, span, line, note) =
            (path.into(), self.span.clone(), file.lines().line(self.span.start), self.note.clone());
        Fact {
            kind,
            moment: None,
            path,
            span,
            line,
            excerpt,
            note,
            deeds: Vec::new(),
            via: None,
            harnesses: Vec::new(),
        }
    }
}
