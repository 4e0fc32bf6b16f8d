//! What each harness does with a folder: find, parse, list, fit the budget, activate.
//!
//! An [`Installation`] is a folder under some [`Settings`]. Ask it what a [`Harness`] makes of each skill:
//!
//! ```
//! use skillpeek_harness::{Cause, Harness, Installation, Outcome, Settings};
//! use skillpeek_source::Folder;
//!
//! let folder = Folder::new("tides", [("SKILL.md", "---\nname: tides\ndescription: Use when: asked about tides\n---\n")]);
//! let settings = Settings::default();
//! let installation = Installation::new(&folder, &settings, |_| None);
//!
//! let listed = installation.catalog(Harness::ClaudeCode);
//! assert_eq!(listed.entries[0].text, "- tides: Use when: asked about tides");
//!
//! let verdict = &installation.catalog(Harness::Pi).verdicts["SKILL.md"];
//! assert_eq!((verdict.outcome, verdict.reasons[0].cause), (Outcome::Dropped, Cause::Yaml));
//! ```
//!
//! The modules stand below in layers, and each uses only those before it.

// What every harness is described in.
mod contents;
pub mod ignore;
mod profile;
mod report;

// What a harness is built from, and the harnesses: a folder each, and their list.
mod harnesses;
mod prelude;
mod toolkit;
pub mod unseen;

// What needs them all.
pub mod fields;
pub mod known_files;
pub mod left_behind;
pub mod meter;
mod preset;
pub mod readers;
mod settings;

// A folder under settings, and what else can be asked of it.
pub mod actions;
pub mod hazards;
mod installation;
pub mod instructions;
mod listing;
mod omissions;
pub mod set_up;
pub mod settings_files;
pub mod subagents;
pub mod switches;

pub use contents::{
    Contents, Definition, Fault, FaultKind, Guess, InstalledPlugin, MAIN_FILE, Placement, Plugin, Remedy, Skill,
    UNNAMED,
};
pub use harnesses::Harness;
pub use harnesses::claude_code::{
    Fields, IGNORED_IN_PLUGINS, Refusal, RefusedCommand, Replaced, Subagent, SubagentEntry, ToolName, Tools,
    claude_code_fields, is_claude_code_command,
};
pub use installation::Installation;
pub use listing::Session;
pub use preset::Preset;
pub use profile::*;
pub use report::*;
pub use settings::Settings;
pub use skillpeek_tokens::{Tokenizer, TokenizerId};
