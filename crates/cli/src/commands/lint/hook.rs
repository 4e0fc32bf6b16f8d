//! `skillpeek hook`: lints the file that Claude Code has just written, and hands the findings back to the model.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Parser};
use serde::Deserialize;
use serde_json::json;
use skillpeek_checks::lint::Severity;
use skillpeek_exchange::intake::{self, Need, is_main_file};
use skillpeek_harness::MAIN_FILE;
use skillpeek_source::t;

use super::checking::check;
use super::{inputs, options};
use crate::disk::{InputKind, Named};
use crate::findings::text;
use crate::terminal::{PLAIN, Printout, print_json};

/// The rest come after the next edit, and the model's context is not free.
const MOST_FINDINGS: usize = 10;

/// As a PostToolUse hook of Claude Code, lint the file that was edited
#[derive(Args)]
#[command(after_help = "\
It reads the event from standard input, and prints the file's errors and warnings as context for
the model. If there are none, or the file has no part in a skill, it prints nothing.

Examples:
  echo '{\"tool_input\": {\"file_path\": \"skills/deploy/SKILL.md\"}}' | skillpeek hook")]
pub struct Options {}

#[derive(Deserialize)]
struct Event {
    tool_input: ToolInput,
}

#[derive(Deserialize)]
struct ToolInput {
    file_path: Option<PathBuf>,
}

#[derive(Parser)]
struct Lint {
    #[command(flatten)]
    options: options::Options,
}

pub fn run() -> Result<()> {
    let event: Event =
        serde_json::from_reader(io::stdin().lock()).context(t!("standard input is not the event of a hook"))?;
    let Some(file) = event.tool_input.file_path.filter(|file| may_matter(file)) else { return Ok(()) };
    let Lint { options } = Lint::try_parse_from([Path::new("lint"), Path::new("--"), &file])?;
    let settings = options.setup.settings(&inputs::first_folder(&options), &[])?;
    let mut read = inputs::read(&options, &settings).into_iter().collect::<Result<Vec<_>>>()?;
    // `lint` takes a lone Markdown file for a skill because it was asked to, which here nobody has.
    read.retain(|input| !matches!(&input.kind, InputKind::File(name) if !is_main_file(name)));
    let mut findings = Vec::from_iter(read.iter().flat_map(|input| check(&options, &settings, input).findings));
    findings.retain(|located| located.finding.severity != Severity::Hint);
    if findings.is_empty() {
        return Ok(());
    }
    findings.sort_by_key(|located| located.finding.severity);
    let mut out = Printout::default();
    out.line(PLAIN, t!("`skillpeek lint` found this after the edit:")).end_line();
    findings.iter().take(MOST_FINDINGS).for_each(|located| text::add(&mut out, located));
    if let more @ 1.. = findings.len().saturating_sub(MOST_FINDINGS) {
        out.line(PLAIN, t!(more => "There is {count} more finding." | "There are {count} more findings."));
    }
    let context = out.unstyled();
    print_json(
        &json!({"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": context.trim_end()}}),
    )
}

/// Goes by names alone, so that an edit to a repository's source code does not cost a reading of it.
fn may_matter(file: &Path) -> bool {
    let Some((top, named)) = Named::in_context(file).filter(|_| file.is_file()) else {
        return file.is_file() && file.file_name().is_some_and(|name| is_main_file(&name.to_string_lossy()));
    };
    let whole = top.join(&named.path);
    whole.ancestors().take_while(|dir| dir.starts_with(&top)).any(|dir| dir.join(MAIN_FILE).is_file())
        || intake::needs(&[&named.path], &[]).is_ok_and(|needs| needs == [Need::Bytes])
}
