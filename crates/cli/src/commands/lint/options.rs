use std::path::PathBuf;

use clap::{Args, ValueEnum};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Config, Finding};
use skillpeek_harness::Harness;
use skillpeek_source::code_page::CodePage;

use crate::config;
use crate::disk::Input;
use crate::findings::Located;
use crate::options::{self, Setup};

/// Find what stops skills from arriving whole in each harness
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek lint
  skillpeek lint skills/deploy skills/review --fix
  skillpeek lint .claude/agents/reviewer.md skills/deploy/references/steps.md
  skillpeek lint . --rule dead-link --diff
  skillpeek lint . --harness claude-code --harness codex --hints
  skillpeek lint . --format github --token-ceiling 4000

`skillpeek explain RULE` says what a rule is about, and how to silence it.")]
pub struct Options {
    /// Folders or .zip or .skill archives, each checked by itself; or files, checked as part of their repository
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,
    /// A harness that matters; repeat it for more [default: all]
    #[arg(long = "harness", value_name = "ID", value_parser = options::harness(), value_delimiter = ',')]
    pub(super) harnesses: Vec<Harness>,
    /// Check only this rule; with --fix, apply all its fixes, safe or not. Repeat it for more
    #[arg(long = "rule", value_name = "ID", value_parser = rule_id, value_delimiter = ',')]
    pub(super) rules: Vec<String>,
    /// Apply the fixes that are proven harmless, and report what is left
    #[arg(long)]
    pub(super) fix: bool,
    /// Write nothing, and print what --fix would change as a patch for `git apply`
    #[arg(long, conflicts_with = "format")]
    pub(super) diff: bool,
    /// The code page, such as windows-1251, of skills for --fix to convert to UTF-8, or of names in an archive
    #[arg(long, value_name = "CODE_PAGE")]
    pub(super) encoding: Option<CodePage>,
    /// Show advice too; JSON always has it
    #[arg(long)]
    hints: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    pub(super) strict: bool,
    /// Fail if a harness's catalog entries take more tokens than this
    #[arg(long, value_name = "TOKENS")]
    token_ceiling: Option<usize>,
    #[command(flatten)]
    pub(super) setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    pub(super) format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

fn rule_id(id: &str) -> Result<String, String> {
    lint::rule(id).map(|_| id.to_owned()).map_err(|why| options::no_rule(&why).to_string())
}

impl Options {
    pub(super) fn configure<'a>(&self, input: &'a Input, analysis: &Analysis) -> (Config, Vec<Located<'a>>) {
        let (mut config, findings) = config::find(input, analysis, &self.harnesses);
        config.token_ceiling = self.token_ceiling.or(config.token_ceiling);
        config.unasked = input.folder.files.keys().filter(|path| !input.covers(path)).cloned().collect();
        (config, findings)
    }

    pub(super) fn shows_hints(&self) -> bool {
        self.hints || !self.rules.is_empty()
    }

    /// Whether it is of a rule and in a file that were asked about.
    pub(super) fn asks_for(&self, input: &Input, finding: &Finding) -> bool {
        (self.rules.is_empty() || self.rules.contains(&finding.rule)) && input.covers(&finding.path)
    }
}
