//! The command line: reads a folder, asks the engine, prints the answer.

mod commands;
mod config;
mod disk;
mod findings;
mod judge;
mod options;
mod patch;
mod sharing;
mod terminal;

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser};
use commands::{
    activate, audit, catalog, completions, diff, doctor, explain, link, lint, pack, report, route, test, tokens, tree,
};
use skillpeek_source::t;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// See your skill the way each agent sees it.
#[derive(Parser)]
#[command(
    name = "skillpeek",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  skillpeek lint .                          Check every skill in this repository
  skillpeek lint my-skill --fix             Mend what is plainly a slip
  skillpeek diff --base main                See what this branch does to them
  skillpeek test .                          Run their trigger tests
  skillpeek catalog my-skill --harness pi   See the entry that pi sends, or why it sends none
  skillpeek doctor --skill deploy           Ask why a skill does not trigger on this machine
  skillpeek audit their-plugin.zip          List what it can run, before you install it
  skillpeek link my-skill                   Open it in the playground

Exit status: 0; 1 when lint found an error, or diff or test fails; 2 when the command could not do its work."
)]
enum Command {
    Lint(lint::Options),
    Diff(diff::Options),
    Test(test::Options),
    Explain(explain::Options),
    Catalog(catalog::Options),
    Activate(activate::Options),
    Doctor(doctor::Options),
    Audit(audit::Options),
    Tree(tree::Options),
    Tokens(tokens::Options),
    Match(route::Options),
    Report(report::Options),
    Link(link::Options),
    Pack(pack::Options),
    Hook(lint::hook::Options),
    Completions(completions::Options),
}

fn main() -> ExitCode {
    let command = Command::parse();
    let outcome = std::panic::catch_unwind(|| run(command));
    outcome
        .unwrap_or_else(|_| Err(anyhow!(t!("this is a bug in Skillpeek"))))
        .unwrap_or_else(|error| terminal::fail(&error))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Lint(options) => return lint::run(&options),
        Command::Diff(options) => return diff::run(&options),
        Command::Test(options) => return test::run(&options),
        Command::Explain(options) => explain::run(&options),
        Command::Catalog(options) => catalog::run(&options),
        Command::Activate(options) => activate::run(&options),
        Command::Doctor(options) => doctor::run(&options),
        Command::Audit(options) => audit::run(&options),
        Command::Tree(options) => tree::run(&options),
        Command::Tokens(options) => tokens::run(&options),
        Command::Match(options) => route::run(&options),
        Command::Report(options) => report::run(&options),
        Command::Link(options) => link::run(&options),
        Command::Pack(options) => pack::run(&options),
        Command::Hook(_) => lint::hook::run(),
        Command::Completions(options) => completions::run(&options, Command::command()),
    }?;
    Ok(ExitCode::SUCCESS)
}
