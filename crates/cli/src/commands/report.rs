use std::mem::ManuallyDrop;

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use skillpeek_checks::audit;
use skillpeek_harness::{Harness, set_up};
use skillpeek_views::report;

use crate::config;

use crate::options::{self, Format, NO_SKILL, Setup, Source, analyse, choose_skill};
use crate::terminal::{PLAIN, Printout, print_json};

/// Write the verdicts, costs, findings and audit as Markdown, for a pull request
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek report my-skill | gh pr comment --body-file -
  skillpeek report . >> \"$GITHUB_STEP_SUMMARY\"")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// One skill's folder [default: all skills]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// A harness that matters; repeat it for more [default: all]
    #[arg(long = "harness", value_name = "ID", value_parser = options::harness(), value_delimiter = ',')]
    harnesses: Vec<Harness>,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    // The process is about to end, and freeing a large library takes a good part of the run.
    let (input, settings) = &*ManuallyDrop::new(options.setup.open(&options.source, &options.harnesses)?);
    let analysis = ManuallyDrop::new(analyse(&input.folder, settings));
    ensure!(audit::has_subject(&analysis), NO_SKILL);
    let skill = options.skill.as_deref().map(|name| choose_skill(&analysis, Some(name))).transpose()?;
    let (config, _) = config::find(input, &analysis, &options.harnesses);
    if skill.is_none() {
        super::audit::prepare(&analysis);
    }
    let markdown =
        report::markdown_under(config, &analysis, skill, |count, work| (0..count).into_par_iter().for_each(work));
    match options.format {
        Format::Json => print_json(&json!({"markdown": markdown, "set_up": set_up::line(&analysis)})),
        Format::Text => Printout::default().block(PLAIN, &markdown).print(),
    }
}
