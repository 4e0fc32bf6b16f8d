//! What a harness lists, and its verdict on each skill.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::{Hole, Phrase, Sentence};
use skillpeek_source::yaml::Value;
use skillpeek_source::{File, t};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    /// The folder's own entries, in the order sent.
    pub entries: Vec<Entry>,
    /// By path: one for every skill, and for every command where the harness lists commands.
    pub verdicts: BTreeMap<String, Verdict>,
    /// `None` where the harness sends everything.
    pub budget: Option<Budget>,
    /// What is amiss in the settings files that it reads.
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub kind: NoticeKind,
    /// A clause with no final stop.
    pub message: Sentence,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    /// A mistake that keeps the harness from starting.
    Stops,
    /// A mistake that makes it do without the whole file.
    Ignored,
    /// A setting in a file where it does nothing.
    NoEffect,
    /// Something that may change the answer, in a way that we do not follow.
    NotModelled,
}

impl Notice {
    pub fn sentence(&self, harness: impl Hole) -> Sentence {
        let why = &self.message;
        match self.kind {
            NoticeKind::Stops => t!("{harness} does not start: {why}.", harness, why),
            NoticeKind::Ignored => t!("{harness} ignores every setting in this file: {why}.", harness, why),
            NoticeKind::NoEffect => t!("{harness} ignores this: {why}.", harness, why),
            NoticeKind::NotModelled => t!("The answer for {harness} may differ: {why}.", harness, why),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub path: String,
    pub name: String,
    pub text: String,
    /// As much of the description as the model gets, without escapes.
    pub description: String,
    /// Where the description stands in `text`; empty if none is sent.
    pub description_at: Span,
    /// In the budget's unit; 0 where there is no budget.
    pub cost: usize,
    /// The harness picks at random among the skills of this name, or among the names of this file.
    pub varies: bool,
    /// Chance may also leave it out.
    pub may_be_absent: bool,
    /// The harness has a record that the user has called it.
    pub is_used: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub limit: usize,
    /// Such as `columns`. Never tokens.
    pub unit: Sentence,
    /// What is sent, bundled skills included.
    pub used: usize,
    /// What it would take to send everything.
    pub wanted: usize,
    pub bundled: usize,
    /// How the limit comes about and how the harness cuts, in a sentence or two.
    pub rule: Sentence,
    /// The setting that makes the limit what it is.
    pub set_at: Option<Spot>,
    /// If too much is wanted, the setting that would make room for it all, as it is written.
    pub enough: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub outcome: Outcome,
    /// Index into [`Catalog::entries`].
    pub entry: Option<usize>,
    /// Why the outcome is not `Whole`, the weightiest first, then anything else worth knowing.
    pub reasons: Vec<Reason>,
    /// The name that the harness knows it by, if it loaded.
    pub name: Option<String>,
    /// The absolute path at which the harness found it, if it loaded.
    pub location: String,
    /// The skill's path through a symbolic link, if that is how the harness came upon it.
    pub through: Option<String>,
    pub model_can_invoke: bool,
    /// What the user types, such as `/skill:billing`. `None` if the user cannot invoke it.
    pub user_types: Option<String>,
}

impl Verdict {
    /// For a file that the harness does not get as far as reading.
    pub(crate) fn refusal(reason: Reason) -> Self {
        Self {
            outcome: reason.outcome,
            entry: None,
            reasons: vec![reason],
            name: None,
            location: String::new(),
            through: None,
            model_can_invoke: false,
            user_types: None,
        }
    }

    pub fn has(&self, cause: Cause) -> bool {
        self.reasons.iter().any(|reason| reason.cause == cause)
    }

    /// Why the skill is not listed whole, if it is not.
    pub fn main_reason(&self) -> Option<&Reason> {
        self.reasons.first().filter(|_| self.outcome != Outcome::Whole)
    }

    /// Whether all that is lost is what the harness leaves out of every skill, which no author can change.
    pub fn is_harness_default(&self) -> bool {
        self.main_reason().is_some_and(|reason| reason.cause == Cause::NamesOnlyMode)
    }

    /// Why the model gets less than the author meant it to, and than the harness could send, if it does.
    pub fn loss(&self) -> Option<&Reason> {
        self.main_reason().filter(|reason| {
            !matches!(reason.outcome, Outcome::Hidden | Outcome::Deferred | Outcome::Unknown)
                && !matches!(reason.cause, Cause::NamesOnlyMode | Cause::SwitchedOff)
        })
    }

    /// Where the main reason lies, if that is in another file.
    pub fn caused_at(&self) -> Option<&Spot> {
        self.main_reason()?.elsewhere.as_deref()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Whole,
    /// Listed with other words than the author wrote.
    Altered,
    Cut,
    NameOnly,
    /// Left out on purpose.
    Hidden,
    /// A package's skill, which loads when work reaches that package.
    Deferred,
    /// It depends on what a browser did not show, or an import did not get.
    Unknown,
    Dropped,
    NotFound,
}

impl Outcome {
    pub fn label(self) -> Phrase {
        match self {
            Self::Whole => Phrase("listed whole"),
            Self::Altered => Phrase("altered"),
            Self::Cut => Phrase("cut"),
            Self::NameOnly => Phrase("name only"),
            Self::Hidden => Phrase("hidden"),
            Self::Deferred => Phrase("deferred"),
            Self::Unknown => Phrase("cannot tell"),
            Self::Dropped => Phrase("dropped"),
            Self::NotFound => Phrase("not found"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub cause: Cause,
    /// What this alone does to the skill. [`Outcome::Whole`] for a remark that costs it nothing.
    pub outcome: Outcome,
    /// A clause that can follow "pi drops this skill: ", with no final stop.
    pub message: Sentence,
    /// The same said of several harnesses, where `message` calls the harness "it". See [`Reason::message_for`].
    pub of_several: Option<Box<Sentence>>,
    /// The characters at fault, in the skill's main file.
    pub span: Option<Span>,
    /// In a clash of names or folders, the path of the other file.
    pub rival: Option<Arc<String>>,
    /// The setting or the line of a manifest that is the cause, where that is not in the skill's own file.
    pub elsewhere: Option<Box<Spot>>,
}

/// Some characters of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub path: String,
    pub span: Span,
    /// Where `span` starts, counted from 1.
    pub line: usize,
}

impl Spot {
    pub fn new(path: &str, file: &File, span: Span) -> Self {
        Self { path: path.into(), line: file.lines().line(span.start), span }
    }
}

impl Display for Spot {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.path, self.line)
    }
}

impl Reason {
    pub fn new(cause: Cause, outcome: Outcome, message: Sentence, span: Option<Span>) -> Self {
        Self { cause, outcome, message, of_several: None, span, rival: None, elsewhere: None }
    }

    pub(crate) fn dropped(cause: Cause, message: Sentence, span: Option<Span>) -> Self {
        Self::new(cause, Outcome::Dropped, message, span)
    }

    pub(crate) fn not_found(cause: Cause, message: Sentence) -> Self {
        Self::new(cause, Outcome::NotFound, message, None)
    }

    pub(crate) fn or_of_several(self, message: Sentence) -> Self {
        Self { of_several: Some(Box::new(message)), ..self }
    }

    pub(crate) fn with_rival(self, path: &str) -> Self {
        Self { rival: Some(Arc::new(path.into())), ..self }
    }

    pub fn caused_at(self, spot: Spot) -> Self {
        Self { elsewhere: Some(Box::new(spot)), ..self }
    }

    pub fn not_a_flag(key: &str, value: &Value, span: Option<Span>) -> Self {
        let message = t!("`{key}` is {kind}, not an unquoted `true` or `false`", key, kind = value.kind());
        Self::dropped(Cause::FieldType, message, span)
    }

    pub(crate) fn same_file(other: &str) -> Self {
        let message = t!("it is the same file as `{other}`, which is loaded once", other);
        Self::new(Cause::SameFile, Outcome::Hidden, message, None)
    }

    /// Files load at the same time, and the last to finish keeps the name.
    pub(crate) fn name_raced(name: &str, rival: &str, outcome: Outcome, span: Option<Span>) -> Self {
        let message = t!("`{rival}` has the same name, `{name}`, and which of them wins is random", rival, name);
        Self::new(Cause::NameClash, outcome, message, span).with_rival(rival)
    }

    pub(crate) fn name_lost(name: &str, winner: &str, span: Option<Span>) -> Self {
        let message = t!("`{winner}` has the same name, `{name}`, and wins", winner, name);
        Self::dropped(Cause::NameClash, message, span).with_rival(winner)
    }

    /// The message, said of as many harnesses as share it.
    pub fn message_for(&self, harnesses: usize) -> &Sentence {
        self.of_several.as_deref().filter(|_| harnesses > 1).unwrap_or(&self.message)
    }
}

/// What went wrong, in the author's terms. One mistake has one cause in every harness, so lint can group by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Cause {
    /// The main file is not called exactly `SKILL.md`.
    FileName,
    LooseFile,
    /// Below a category folder.
    TooDeep,
    /// The harness gives up searching before it gets there.
    TooManyFolders,
    InsideSkill,
    /// In a folder that the harness skips: a dot-folder, `node_modules`, an ignored or reserved name.
    SkippedFolder,
    /// A pattern in a `.gitignore` or its like.
    IgnoreFile,
    /// In a project, outside the roots that the harness reads.
    OutsideRoots,
    /// A mistake in a manifest keeps its plugin from loading.
    Manifest,
    /// No plugin's manifest or usual folder takes it in.
    LeftOut,
    /// Its plugin is not chosen, is switched off, or needs something that is not here.
    NotInstalled,
    /// In the skills directory of a package where the harness is not started.
    OtherPackage,
    /// Outside the roots as far as was seen. See [`crate::Settings::unseen_roots`].
    Unseen,
    Symlink,
    FileTooLarge,
    /// An import did not get the file.
    Unread,
    Bom,
    Encoding,
    NoFrontmatter,
    TextBeforeFrontmatter,
    UnclosedFrontmatter,
    /// `---` inside the frontmatter ends it early.
    EarlyFence,
    /// The frontmatter is not valid YAML.
    Yaml,
    /// A ` #` starts a comment inside the description.
    Comment,
    NameMissing,
    NameInvalid,
    DescriptionMissing,
    /// A field holds the wrong kind of value; the span is the value's.
    FieldType,
    DescriptionTooLong,
    NameClash,
    /// A symbolic link leads to a file that is installed under another path.
    SameFile,
    /// In a collection, another skill's folder has the same name and is installed instead.
    FolderClash,
    /// The file asks to be manual-only, and the harness still offers the skill to the model.
    ManualOnlyIgnored,
    ManualOnly,
    PathScoped,
    /// Its owner has switched it off, or its description.
    SwitchedOff,
    /// It is listed, but a setting refuses the model's call.
    Denied,
    /// A faulty settings file keeps the harness from starting.
    NotStarted,
    /// The harness sends no descriptions at all.
    NamesOnlyMode,
    Budget,
}
