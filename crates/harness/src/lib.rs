//! What each harness does with a folder: find, parse, list, fit the budget, activate.
//!
//! Each harness has a module that tells its story in that order and exports a [`Behaviour`] and `activate`. The other
//! modules are what they share.

mod claude_code;
mod codex;
mod copilot;
mod gemini;
mod opencode;
mod pi;
mod reference;

pub mod absent;
mod blame;
mod draft;
pub mod fields;
pub mod ignore;
mod installation;
mod installed;
pub mod instructions;
mod listing;
mod message;
pub mod meter;
mod placeholders;
mod reading;
mod report;
mod settings;
mod unicode;

pub use claude_code::subagents;
pub use claude_code::{Fields, Subagent, SubagentEntry, Tools, claude_code_fields, is_claude_code_command};
pub use codex::CodexPolicy;
pub use installation::Installation;
pub use installed::{Definition, Plugin};
pub use installed::{Installed, UNNAMED};
pub use listing::sorted;
pub use report::*;
pub use settings::Settings;
pub use skillpeek_tokens::{Tokenizer, TokenizerId};

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::Phrase;
use skillpeek_source::{File, PerFile};

use self::listing::Listing;
use self::message::{Call, Message};
use self::reading::{Reading, Source};

/// Where a project is taken to be, in every path that is shown.
const PROJECT: &str = "/home/user/project";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Harness {
    #[default]
    ClaudeCode,
    Codex,
    Pi,
    #[serde(rename = "opencode")]
    OpenCode,
    Gemini,
    Copilot,
    /// The specification's library. It has a catalog format but runs nothing.
    Reference,
}

impl Harness {
    pub const REAL: [Self; 6] = [Self::ClaudeCode, Self::Codex, Self::Pi, Self::OpenCode, Self::Gemini, Self::Copilot];
    pub const ALL: [Self; 7] =
        [Self::ClaudeCode, Self::Codex, Self::Pi, Self::OpenCode, Self::Gemini, Self::Copilot, Self::Reference];

    fn behaviour(self) -> &'static Behaviour {
        match self {
            Self::ClaudeCode => &claude_code::BEHAVIOUR,
            Self::Codex => &codex::BEHAVIOUR,
            Self::Pi => &pi::BEHAVIOUR,
            Self::OpenCode => &opencode::BEHAVIOUR,
            Self::Gemini => &gemini::BEHAVIOUR,
            Self::Copilot => &copilot::BEHAVIOUR,
            Self::Reference => &reference::BEHAVIOUR,
        }
    }

    /// Kept out of [`Behaviour`], so that the page can load this code after its first screen.
    fn activate(self, call: &Call) -> Activation {
        match self {
            Self::ClaudeCode => claude_code::activate(call),
            Self::Codex => codex::activate(call),
            Self::Pi => pi::activate(call),
            Self::OpenCode => opencode::activate(call),
            Self::Gemini => gemini::activate(call),
            Self::Copilot => copilot::activate(call),
            Self::Reference => reference::activate(),
        }
    }

    pub fn profile(self) -> &'static Profile {
        &self.behaviour().profile
    }

    fn read(self, file: &File) -> Arc<Reading> {
        static READING: PerFile<Reading, Harness> =
            PerFile(|file, harness| Reading::of(&Source::of(file), harness.behaviour().parse));
        READING.with(file, self)
    }

    pub fn id(self) -> &'static str {
        self.profile().id
    }

    pub fn title(self) -> &'static str {
        self.profile().title
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|harness| harness.id() == id)
    }

    /// The default comes first.
    pub fn models(self) -> &'static [Model] {
        self.profile().models
    }

    pub fn model(self, settings: &Settings) -> &'static Model {
        let chosen = settings.models.get(&self);
        self.models().iter().find(|model| chosen.is_some_and(|id| id == model.id)).unwrap_or(&self.models()[0])
    }

    pub fn window(self, settings: &Settings) -> u32 {
        settings.windows.get(&self).copied().unwrap_or(self.model(settings).window)
    }
}

/// One harness: its facts and the steps of its story.
struct Behaviour {
    profile: Profile,
    /// Reads one file. An error drops the skill.
    parse: reading::Parse,
    /// Finds the skills, settles their names and order, and fits them to the budget.
    list: fn(&mut Listing),
    /// Writes the whole catalog as sent.
    frame: fn(&Installation, &mut Message),
}

/// The fixed facts about a harness.
#[derive(Debug)]
pub struct Profile {
    pub id: &'static str,
    pub title: &'static str,
    /// The release that the model was checked against.
    pub version: &'static str,
    /// Where a project's skills go, such as `.claude/skills`.
    pub project_root: &'static str,
    /// Where a user's own skills go, such as `~/.claude/skills`.
    pub home_root: &'static str,
    /// Every skills directory that it reads in a project, in its own order.
    pub project_roots: &'static [&'static str],
    pub models: &'static [Model],
    /// The frontmatter fields of a skill that it acts on.
    pub fields: &'static [&'static str],
    /// How an author makes a skill manual-only. `None` if that cannot be done.
    pub manual_only: Option<Phrase>,
    /// It takes a plugin's skills as a plugin's, under that name, where the others get them one by one.
    pub loads_plugins: bool,
    /// It puts arguments or a command's output into the body.
    pub rewrites_body: bool,
    pub lifetime: Lifetime,
    /// What was not, or cannot be, checked against the real program.
    pub unverified: &'static [Phrase],
}

/// What becomes of an activated skill. Every harness sends the catalog with every request, after compaction too.
#[derive(Debug)]
pub struct Lifetime {
    /// What is kept once the turn ends, as a sentence.
    pub after_turn: Phrase,
    /// What is kept once the conversation is compacted, as a sentence.
    pub after_compaction: Phrase,
    /// `after_compaction` was seen in the real program.
    pub is_compaction_checked: bool,
    /// How much of the used skills is sent again after compaction. `None` if only a summary is left.
    pub restored: Option<Restored>,
    pub spared: Spared,
    /// Compaction was never seen in the running program.
    pub compaction_unverified: bool,
}

/// What of the chat itself is left word for word after compaction.
#[derive(Clone, Copy, Debug)]
pub enum Spared {
    Nothing,
    /// What the user typed.
    Prompts,
    /// The latest tokens, as many as this gives for a window.
    Latest(fn(usize) -> usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Restored {
    pub tokens_per_skill: usize,
    pub tokens_in_all: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub id: &'static str,
    pub title: Phrase,
    pub window: u32,
    /// `None` where we can only estimate.
    pub tokenizer: Option<TokenizerId>,
    /// Where the catalog sits in a request, as a sentence.
    pub position: Phrase,
    pub wrapping: Wrapping,
}

/// What stands round the catalog in a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    None,
    /// A `<system-reminder>` element.
    Reminder,
}

impl Model {
    /// For a harness that works with any provider and whose catalog does not depend on the model.
    const fn any(position: Phrase) -> [Self; 3] {
        let (tokenizer, wrapping) = (Some(TokenizerId::O200k), Wrapping::None);
        let gpt = Self { id: "gpt", title: Phrase("A GPT model"), window: 200_000, tokenizer, position, wrapping };
        [
            gpt,
            Self { id: "claude", title: Phrase("A Claude model"), tokenizer: Some(TokenizerId::Claude), ..gpt },
            Self { id: "gemini", title: Phrase("A Gemini model"), window: 1_048_576, tokenizer: None, ..gpt },
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    Collection,
    Root,
    Project,
}

/// Something that looks meant as a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    /// Its main file, which identifies it: `billing/SKILL.md`, or a near miss such as `billing/skill.md`.
    pub path: String,
    /// The folder whose files are its resources; empty at the top. `None` for a loose Markdown file.
    pub dir: Option<String>,
    /// The name of the folder that it is installed as.
    pub name: String,
    pub plugin: Option<String>,
}

pub(crate) fn catalog(installation: &Installation, harness: Harness) -> Catalog {
    let mut listing = Listing::new(installation, harness);
    (harness.behaviour().list)(&mut listing);
    listing.catalog
}

impl Installation<'_> {
    /// The description as the model would get it if there were room, and in Codex if descriptions were on.
    /// `None` if the harness cannot load the file at `path`.
    pub fn description(&self, harness: Harness, path: &str) -> Option<String> {
        let reading = harness.read(self.folder.files.get(path)?);
        reading.loads.then(|| reading.description.clone())
    }

    /// The skill's entry, with what differs from the author's text marked. `None` if it has no entry.
    pub fn marked_entry(&self, harness: Harness, skill: &Skill) -> Option<Marked> {
        let catalog = self.catalog(harness);
        Some(listing::marked(self, harness, &catalog.entries[catalog.verdicts.get(&skill.path)?.entry?]))
    }

    /// The whole catalog as sent: frame, prose, bundled skills and entries.
    pub fn catalog_parts(&self, harness: Harness) -> Vec<Part> {
        let mut message = Message::default();
        (harness.behaviour().frame)(self, &mut message);
        message.parts
    }

    /// What enters the context when the skill is activated with [`Settings::arguments`].
    pub fn activation(&self, harness: Harness, skill: &Skill, by: Caller) -> Activation {
        self.activation_with(harness, &skill.path, by, &self.settings.arguments)
    }

    /// The same with other arguments, for the skill or command at `path`.
    pub fn activation_with(&self, harness: Harness, path: &str, by: Caller, arguments: &str) -> Activation {
        message::activation(self, harness, path, by, arguments)
    }

    /// Each `$N` that is rewritten, each command that is run and each cut, for either caller, when the skill or command
    /// at `path` is given ten arguments. Most files need no more than a quick scan.
    pub fn hazards(&self, harness: Harness, path: &str) -> Vec<Hazard> {
        message::hazards(self, harness, path)
    }
}
