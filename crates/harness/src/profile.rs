//! The facts about a harness that need no folder. Whatever else has to tell harnesses apart asks here.

use skillpeek_source::lines::Span;
use skillpeek_source::sentence::{Hole, Phrase, Sentence};
use skillpeek_source::{t, yaml};

use crate::TokenizerId;

#[derive(Debug)]
pub struct Profile {
    pub title: &'static str,
    /// The release that the model was checked against.
    pub version: &'static str,
    /// Where a project's skills go, such as `.claude/skills`.
    pub project_root: &'static str,
    /// Where a user's own skills go, such as `~/.claude/skills`.
    pub home_root: &'static str,
    /// Every skills directory that it reads in a project, in its own order.
    pub project_roots: &'static [&'static str],
    /// The same in the home folder.
    pub home_roots: &'static [&'static str],
    /// What else it reads in the home folder, besides its settings, as far as we model it. Nothing else is opened there.
    pub home_files: &'static [&'static str],
    /// Where in the home folder it unpacks its bundled skills, which are counted without being read.
    pub bundled_root: Option<&'static str>,
    /// The folder that it makes at home, which shows that the user has it.
    pub own_folder: &'static str,
    /// The environment variables that move something of its own out of the home folder.
    pub moves: &'static [Move],
    /// It loads a package's skills as soon as it touches a file there. The others have to be started there.
    pub follows_work: bool,
    /// It calls a skill after its folder, whatever the `name` field says.
    pub names_by_folder: bool,
    /// The files and folders that set it up, in a project or a plugin.
    pub settings_files: &'static [&'static str],
    /// The files, in lower case, that hold a user's own settings. Sharing leaves them out even inside a skill.
    pub personal_files: &'static [&'static str],
    /// The files that make their folder's parent a plugin, in its own order.
    pub plugin_manifests: &'static [&'static str],
    /// The files that mark a folder as a marketplace or a plugin that is made for this harness.
    pub own_manifests: &'static [&'static str],
    /// The names of the files whose patterns it obeys, in rising order of weight.
    pub ignore_files: &'static [&'static str],
    pub instructions: InstructionFiles,
    /// The default comes first.
    pub models: &'static [Model],
    /// The frontmatter fields of a skill that it acts on.
    pub fields: &'static [&'static str],
    /// How an author makes a skill manual-only. `None` if that cannot be done.
    pub manual_only: Option<ManualOnly>,
    /// It puts arguments or a command's output into the body.
    pub rewrites_body: bool,
    /// It sends a file whole that is shorter than this in both ways, whatever it wraps round it.
    pub never_cuts: Length,
    /// Its subagents are modelled, and their list is sent with every request.
    pub has_subagents: bool,
    /// If it sends names only out of the box, the setting that switches descriptions on.
    pub descriptions_switch: Option<&'static str>,
    /// When the catalog overflows, the most used skills keep their descriptions.
    pub favours_often_used: bool,
    pub lifetime: Lifetime,
    /// What was not, or cannot be, checked against the real program.
    pub unverified: &'static [Phrase],
}

impl Profile {
    /// What a harness need not say again.
    pub(crate) const USUAL: Self = Self {
        title: "",
        version: "",
        project_root: ".agents/skills",
        home_root: "~/.agents/skills",
        project_roots: &[],
        home_roots: &[],
        home_files: &[],
        bundled_root: None,
        own_folder: "",
        moves: &[],
        follows_work: false,
        names_by_folder: false,
        settings_files: &[],
        personal_files: &[],
        plugin_manifests: &[],
        own_manifests: &[],
        ignore_files: &[],
        instructions: InstructionFiles::NONE,
        models: &[],
        fields: &["name", "description"],
        manual_only: None,

        rewrites_body: false,
        never_cuts: Length { bytes: 39_000, lines: 1_900 },
        has_subagents: false,
        descriptions_switch: None,
        favours_often_used: false,
        lifetime: Lifetime::USUAL,
        unverified: &[],
    };
}

/// With `variable` set, what would be at `from` in the home folder is at `to` in the folder that it names.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub variable: &'static str,
    pub from: &'static str,
    pub to: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum ManualOnly {
    /// `disable-model-invocation: true` in the frontmatter.
    Flag,
    Companion(Companion),
}

/// A YAML file in a skill's folder, whose `key` under `table` is false in a manual-only skill.
#[derive(Clone, Copy, Debug)]
pub struct Companion {
    pub file: &'static str,
    pub table: &'static str,
    pub key: &'static str,
}

impl Hole for ManualOnly {
    fn fill(&self) -> Sentence {
        match self {
            Self::Flag => t!("`disable-model-invocation: true`"),
            Self::Companion(Companion { file, table, key }) => {
                t!("`{table}.{key}: false` in `{file}`", table, key, file)
            }
        }
    }
}

impl Companion {
    /// Where the key's value stands, even in a file that is not valid YAML.
    pub fn value(&self, text: &str) -> Option<Span> {
        let mut start = 0;
        text.split_inclusive('\n').find_map(|line| {
            start += line.len();
            let (before, after) = line.split_once(self.key).filter(|(before, _)| !before.contains('#'))?;
            let rest = after.trim_start().strip_prefix(':')?.trim_start_matches([' ', '\t']);
            let value = rest.split(|c: char| c.is_whitespace() || before.contains('{') && ",}".contains(c)).next()?;
            Some(start - rest.len()..start - rest.len() + value.len())
        })
    }

    /// The same, if its author means it as a no.
    pub fn asking(&self, text: &str) -> Option<Span> {
        self.value(text).filter(|value| yaml::means_false(text[value.clone()].trim_matches(['"', '\''])))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub bytes: usize,
    pub lines: usize,
}

/// How a harness finds `AGENTS.md` and its kin, as observed with a marker in each file.
#[derive(Debug)]
pub struct InstructionFiles {
    /// It reads every file of the first group of which any exists.
    pub groups: &'static [&'static [&'static str]],
    pub rules: &'static [RulesFolder],
    /// How many `@path` imports deep it goes.
    pub import_depth: usize,
    /// The files whose imports it does not follow.
    pub without_imports: &'static [&'static str],
    /// Of each file.
    pub most_bytes: usize,
    /// It sends equal texts once.
    pub skips_copies: bool,
}

impl InstructionFiles {
    pub(crate) const NONE: Self = Self {
        groups: &[],
        rules: &[],
        import_depth: 0,
        without_imports: &[],
        most_bytes: usize::MAX,
        skips_copies: false,
    };
}

/// A folder whose Markdown files are instructions too.
#[derive(Debug)]
pub struct RulesFolder {
    pub dir: &'static str,
    /// The field that limits a file to certain paths, and so keeps it out of other requests.
    pub scope_field: &'static str,
}

/// What becomes of an activated skill. Every harness sends the catalog with every request, after compaction too.
#[derive(Debug)]
pub struct Lifetime {
    /// What is kept once the turn ends, as a sentence.
    pub after_turn: Phrase,
    /// What is kept once the conversation is compacted, as a sentence.
    pub after_compaction: Phrase,
    /// How much of the used skills is sent again after compaction. `None` if only a summary is left.
    pub restored: Option<Restored>,
    pub spared: Spared,
    /// Compaction was never seen in the running program.
    pub compaction_unverified: bool,
}

impl Lifetime {
    pub(crate) const USUAL: Self = Self {
        after_turn: Phrase("The skill stays in the history and is sent with every later request."),
        after_compaction: Phrase("The skill is taken to be summarised with the rest of the history."),
        compaction_unverified: true,
        restored: None,
        spared: Spared::Nothing,
    };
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
    /// A `<system-reminder>` element stands round the catalog.
    pub in_reminder: bool,
}

impl Model {
    /// For a harness that works with any provider and whose catalog does not depend on the model.
    pub(crate) const fn any(position: Phrase) -> [Self; 3] {
        let (tokenizer, in_reminder) = (Some(TokenizerId::O200k), false);
        let gpt = Self { id: "gpt", title: Phrase("A GPT model"), window: 200_000, tokenizer, position, in_reminder };
        [
            gpt,
            Self { id: "claude", title: Phrase("A Claude model"), tokenizer: Some(TokenizerId::Claude), ..gpt },
            Self { id: "gemini", title: Phrase("A Gemini model"), window: 1_048_576, tokenizer: None, ..gpt },
        ]
    }
}
