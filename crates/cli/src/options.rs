//! The options that several commands share, and the analysis that they ask for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Harness, Placement, Preset, Settings, Skill, Tokenizer, TokenizerId};
use skillpeek_source::code_page::CodePage;
use skillpeek_source::paths::{climbs_out, resolve};
use skillpeek_source::sentence::{Hole, Phrase, Sentence, first_few};
use skillpeek_source::{Folder, t};

use crate::disk::{Home, Input, Purpose, path_in};

/// How many choices an error names.
const NAMED: usize = 8;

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
    /// A plugin of the marketplace to install; repeat it for several together [default: each by itself, but all together for `catalog` and `activate`]
    #[arg(long = "plugin", value_name = "NAME")]
    plugins: Vec<String>,
    /// The user's home folder, with its personal skills, settings and plugins [default: an empty one]
    #[arg(long, value_name = "DIR")]
    pub home: Option<PathBuf>,
    /// The folder inside the project where the harness is started [default: its top]
    #[arg(long, value_name = "DIR")]
    pub cwd: Option<PathBuf>,
    /// The model, for each harness that has it; repeat it for more [default: each harness's own]
    #[arg(long = "model", value_name = "ID", value_parser = model(), value_delimiter = ',')]
    models: Vec<String>,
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
    /// A plugin, or a marketplace of them, installed by its manifests
    Plugin,
}

impl Setup {
    /// Reads `source` for analysis. Only the `chosen` harnesses matter, and choosing none chooses all.
    pub fn open(&self, source: &Source, chosen: &[Harness]) -> Result<(Input, Settings)> {
        let mut input = source.read(Purpose::Analyse)?;
        let settings = self.settings(&source.path, chosen)?;
        self.complete(&mut input, &settings)?;
        Ok((input, settings))
    }

    /// Adds the home folder, and refuses a plugin that the folder does not have.
    pub fn complete(&self, input: &mut Input, settings: &Settings) -> Result<()> {
        self.home.as_ref().map_or(Ok(()), |home| input.add_home(Home::at(home)?, settings))?;
        if self.plugins.is_empty() && Preset::file_in(&input.folder).is_none() {
            return Ok(());
        }
        let analysis = analyse(&input.folder, settings);
        let ids = BTreeSet::from_iter(analysis.offered_plugins().map(|plugin| plugin.id.as_str()));
        // A marketplace that cannot be read has no names, and its verdicts say why.
        match analysis.chosen_plugins().iter().find(|name| !ids.is_empty() && !ids.contains(name.as_str())) {
            Some(name) => bail!(t!(
                "no plugin is called “{name}”; the folder has {names}",
                name,
                names = first_few(ids.into_iter().map(|id| id.fill()), NAMED)
            )),
            None => Ok(()),
        }
    }

    pub fn settings(&self, path: &Path, chosen: &[Harness]) -> Result<Settings> {
        let ignored = Harness::REAL.into_iter().filter(|harness| !chosen.is_empty() && !chosen.contains(harness));
        let windows = self.context_window.into_iter().flat_map(|window| Harness::ALL.map(|harness| (harness, window)));
        let placement = self.placement.or((!self.plugins.is_empty()).then_some(As::Plugin));
        ensure!(self.plugins.is_empty() || matches!(placement, Some(As::Plugin)), t!("--plugin needs --as plugin"));
        Ok(Settings {
            plugins: (!self.plugins.is_empty()).then(|| self.plugins.clone()),
            placement: placement.map(|placement| match placement {
                As::Collection => Placement::Collection,
                As::Root => Placement::Root,
                As::Project => Placement::Project,
                As::Plugin => Placement::Plugin,
            }),
            windows: windows.collect(),
            codex_descriptions: self.descriptions,
            cwd: self.cwd(path)?,
            models: self.models(if chosen.is_empty() { &Harness::ALL } else { chosen })?,
            ignored_harnesses: ignored.collect(),
            now: self.home.as_ref().map(|_| now()),
            ..Settings::default()
        })
    }

    fn cwd(&self, project: &Path) -> Result<String> {
        let Some(typed) = &self.cwd else { return Ok(String::new()) };
        let cwd = path_in(project, typed);
        let is_there = project.is_file() || project.join(&cwd).is_dir();
        let is_inside = !Path::new(&cwd).has_root() && !climbs_out(&resolve("", &cwd));
        ensure!(is_there && is_inside, t!("--cwd {dir} is not a folder in the project", dir = typed.to_string_lossy()));
        Ok(resolve("", &cwd).into())
    }

    fn models(&self, harnesses: &[Harness]) -> Result<BTreeMap<Harness, String>> {
        let mut chosen = BTreeMap::new();
        for id in &self.models {
            let having = Vec::from_iter(harnesses.iter().filter(|it| it.models().iter().any(|model| model.id == id)));
            let others = Sentence::list(model_ids(harnesses));
            ensure!(
                !having.is_empty(),
                t!("{id} is not a model of the chosen harness, which has {others}", id, others)
            );
            chosen.extend(having.into_iter().map(|&harness| (harness, id.clone())));
        }
        Ok(chosen)
    }
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

fn model_ids(harnesses: &[Harness]) -> BTreeSet<&'static str> {
    harnesses.iter().flat_map(|harness| harness.models()).map(|model| model.id).collect()
}

fn model() -> PossibleValuesParser {
    PossibleValuesParser::new(model_ids(&Harness::ALL))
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

pub fn no_rule(why: &Sentence) -> Sentence {
    t!("{why}; `skillpeek explain` lists the rules", why)
}

pub fn retired(rule: &str) -> Sentence {
    t!("`{rule}` is retired: nothing reports it, and it may be taken out of configs and comments", rule)
}

/// The skill of that folder name or path, or that a harness calls so. With no name, the one at the top or the only one.
pub fn choose_skill<'a>(analysis: &'a Analysis, name: Option<&str>) -> Result<&'a Skill> {
    let skills = analysis.skills();
    let found = match (name.map(|name| name.trim_end_matches('/')), skills) {
        (_, []) => bail!(NO_SKILL),
        (None, [only]) => Some(only),
        (None, _) => skills.iter().find(|skill| skill.dir.as_deref() == Some("")),
        (Some(name), _) => (skills.iter().find(|skill| skill.path == name || skill.dir.as_deref() == Some(name)))
            .or_else(|| skills.iter().find(|skill| skill.name == name))
            .or_else(|| skills.iter().find(|skill| is_listed_as(analysis, skill, name))),
    };
    found.with_context(|| {
        let names = first_few(skills.iter().map(|skill| skill.name.fill()), NAMED);
        match (name, name.and_then(|name| closest(skills, name))) {
            (Some(name), Some(meant)) => t!("no skill is called “{name}”; did you mean “{meant}”?", name, meant),
            (Some(name), None) => t!("no skill is called “{name}”; the folder holds {names}", name, names),
            (None, _) => t!("choose a skill with --skill; the folder holds {names}", names),
        }
    })
}

fn closest<'a>(skills: &'a [Skill], name: &str) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distances = skills.iter().map(|skill| (strsim::osa_distance(&skill.name.to_lowercase(), &name), &*skill.name));
    distances.min().filter(|(distance, _)| *distance <= name.len() / 4).map(|(_, meant)| meant)
}

fn is_listed_as(analysis: &Analysis, skill: &Skill, name: &str) -> bool {
    let mut verdicts = Harness::REAL.into_iter().filter_map(|it| analysis.catalog(it).verdicts.get(&skill.path));
    verdicts.any(|verdict| verdict.name.as_deref() == Some(name))
}
