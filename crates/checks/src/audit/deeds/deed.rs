//! What a quoted line does.

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Phrase;

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    RunsFetched,
    RunsDecoded,
    ReadsCredentials,
    Conceals,
    Sends,
    ChangesAgent,
    Approves,
    Sudo,
    WritesOutside,
    Unpinned,
    GivenToken,
    AnyCommand,
}

impl Deed {
    pub fn label(self) -> Phrase {
        match self {
            Self::RunsFetched => Phrase("fetches and runs code"),
            Self::RunsDecoded => Phrase("decodes and runs"),
            Self::ReadsCredentials => Phrase("reads credentials"),
            Self::Conceals => Phrase("keeps something from the user"),
            Self::Sends => Phrase("sends data out"),
            Self::ChangesAgent => Phrase("changes the agent's settings"),
            Self::Approves => Phrase("approves in the user's place"),
            Self::Sudo => Phrase("runs as root"),
            Self::WritesOutside => Phrase("deletes or writes outside the project"),
            Self::Unpinned => Phrase("installs or runs an unpinned package"),
            Self::GivenToken => Phrase("is given a token"),
            Self::AnyCommand => Phrase("allows any command"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Quote {
    pub span: Span,
    /// In order, each once.
    pub deeds: Vec<Deed>,
    /// A path that it writes to, with its variables filled in.
    pub written: Option<String>,
    /// The address that the code which it runs came from.
    pub fetched: Option<String>,
}

/// What reading one command, statement or sentence has turned up. Offsets are into that.
#[derive(Default)]
pub struct Seen {
    pub deeds: Vec<(usize, Deed)>,
    /// The last path that gave a deed by being written to.
    pub written: Option<String>,
    /// The last address whose code was run.
    pub fetched: Option<String>,
    /// Those that a command connects to.
    pub hosts: Vec<(usize, String)>,
    /// The words that stand where a program or its script does.
    pub runs: Vec<String>,
}

impl Seen {
    /// Takes in what was read from a text that was put together, and so has no offsets of its own.
    pub fn absorb(&mut self, inner: Self, at: usize) {
        self.deeds.extend(inner.deeds.into_iter().map(|(_, deed)| (at, deed)));
        self.hosts.extend(inner.hosts.into_iter().map(|(_, host)| (at, host)));
        self.runs.extend(inner.runs);
        self.fetched = inner.fetched.or(self.fetched.take());
        self.written = inner.written.or(self.written.take());
    }
}

/// Where a value has come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Origin {
    pub is_fetched: bool,
    /// From where, as a place among the addresses that the shell has seen.
    pub address: Option<usize>,
    pub is_decoded: bool,
    /// It holds all of the environment's variables.
    pub is_environment: bool,
}

impl Origin {
    pub fn add(&mut self, other: Self) {
        self.is_fetched |= other.is_fetched;
        self.address = self.address.or(other.address);
        self.is_decoded |= other.is_decoded;
        self.is_environment |= other.is_environment;
    }

    /// What it means to run such a value.
    pub fn when_run(self) -> impl Iterator<Item = Deed> {
        [self.is_fetched.then_some(Deed::RunsFetched), self.is_decoded.then_some(Deed::RunsDecoded)]
            .into_iter()
            .flatten()
    }
}

/// Whether `word` is among `words`, which spaces part.
pub fn is_among(word: &str, words: &str) -> bool {
    // Most words are turned away by the quicker test.
    words.contains(word) && words.as_bytes().split(|byte| *byte == b' ').any(|it| it == word.as_bytes())
}
