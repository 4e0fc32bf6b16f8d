//! The options that several commands share, and the analysis that they ask for.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Harness, Placement, Settings, Skill, Tokenizer, TokenizerId};
use skillpeek_source::code_page::CodePage;
use skillpeek_source::sentence::{Hole, Phrase, Sentence};
use skillpeek_source::{Folder, t};

use crate::disk::{Input, Purpose};

#[derive(Args)]
pub struct Source {
    /// A folder, a SKILL.md, or a .zip or .skill archive
    #[arg(default_value = ".")]
    pub path: PathBuf,
    /// The code page of names in an archive that are not UTF-8, such as cp866 or gbk
    #[arg(long, value_name = "CODE_PAGE")]
    encoding: Option<CodePage>,
}

impl Source {
    pub fn read(&self, purpose: Purpose) -> Result<Input> {
        Input::read(&self.path, purpose, self.encoding)
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Setup {
    /// Where the folder is taken to be [default: a guess]
    #[arg(long = "as", value_enum, value_name = "PLACEMENT")]
    placement: Option<As>,
    /// The context window, which sizes the catalog's budget [default: the model's own]
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u32).range(1..))]
    context_window: Option<u32>,
    /// Switch on descriptions in Codex's catalog
    #[arg(long)]
    descriptions: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum As {
    /// One skill, or a repository of them at any depth, each installed under its own name
    Collection,
    /// A skills directory such as .claude/skills, searched as it stands
    Root,
    /// A project with .claude/, .agents/ and the like
    Project,
}

impl Setup {
    pub fn settings(&self) -> Settings {
        let windows = self.context_window.into_iter().flat_map(|window| Harness::ALL.map(|harness| (harness, window)));
        Settings {
            placement: self.placement.map(|placement| match placement {
                As::Collection => Placement::Collection,
                As::Root => Placement::Root,
                As::Project => Placement::Project,
            }),
            windows: windows.collect(),
            codex_descriptions: self.descriptions,
            ..Settings::default()
        }
    }

    /// The settings when only `chosen` matter. Choosing none chooses all.
    pub fn settings_for(&self, chosen: &[Harness]) -> Settings {
        let ignored = Harness::REAL.into_iter().filter(|harness| !chosen.is_empty() && !chosen.contains(harness));
        Settings { ignored_harnesses: ignored.collect(), ..self.settings() }
    }
}

pub fn harness() -> impl TypedValueParser<Value = Harness> {
    PossibleValuesParser::new(Harness::ALL.map(Harness::id))
        .try_map(|id| Harness::from_id(&id).ok_or("no such harness"))
}

pub fn tokenizer() -> impl TypedValueParser<Value = TokenizerId> {
    let named = |id: String| TokenizerId::ALL.into_iter().find(|known| known.id() == id).ok_or("no such tokenizer");
    PossibleValuesParser::new(TokenizerId::ALL.map(TokenizerId::id)).try_map(named)
}

pub fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Analysis<'a> {
    Analysis::new(folder, settings, |id| Some(Tokenizer::bundled(id)))
}

pub const NO_SKILL: Phrase = Phrase("no skill found; a skill is a folder with a SKILL.md in it");

/// The skill of that folder name or path. With no name, the one at the top or the only one.
pub fn choose_skill<'a>(analysis: &'a Analysis, name: Option<&str>) -> Result<&'a Skill> {
    let skills = analysis.skills();
    let found = match (name.map(|name| name.trim_end_matches('/')), skills) {
        (_, []) => bail!(NO_SKILL),
        (None, [only]) => Some(only),
        (None, _) => skills.iter().find(|skill| skill.dir.as_deref() == Some("")),
        (Some(name), _) => (skills.iter().find(|skill| skill.path == name || skill.dir.as_deref() == Some(name)))
            .or_else(|| skills.iter().find(|skill| skill.name == name)),
    };
    found.with_context(|| {
        const SHOWN: usize = 8;
        let names = skills.iter().take(SHOWN).map(|skill| skill.name.fill());
        let others = (skills.len() > SHOWN).then(|| t!(skills.len() - SHOWN => "{count} other" | "{count} others"));
        let names = Sentence::list(names.chain(others));
        match name {
            Some(name) => t!("no skill is called “{name}”; the folder holds {names}", name, names),
            None => t!("choose a skill with --skill; the folder holds {names}", names),
        }
    })
}
