//! `skillpeek lint`: reads each `PATH`, fixes it if asked, checks it and prints the results.

mod checking;
mod fixing;
pub mod hook;
mod inputs;
mod options;
mod printing;

pub use options::Options;

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use anyhow::{Result, bail};
use rayon::prelude::*;
use skillpeek_checks::lint::{self, Severity};
use skillpeek_source::t;

use self::checking::{Checked, check};
use crate::options::{NO_SKILL, retired};
use crate::terminal::{fail, note};

pub fn run(options: &Options) -> Result<ExitCode> {
    options.rules.iter().filter(|id| matches!(lint::rule(id), Ok(None))).for_each(|id| note(retired(id)));
    let settings = options.setup.settings(&inputs::first_folder(options), &options.harnesses)?;
    let (mut inputs, mut failure, mut written) = (Vec::new(), None, Vec::new());
    for input in inputs::read(options, &settings) {
        match input {
            Ok(input) => inputs.push(input),
            Err(error) => failure = Some(fail(&error)),
        }
    }
    if (options.fix || options.diff) && !inputs.is_empty() {
        written = fixing::fix(options, &settings, &mut inputs, &mut failure)?;
    }
    // The process is about to end, and freeing a large library takes a good part of the run.
    let inputs = ManuallyDrop::new(inputs);
    let all = ManuallyDrop::new(inputs.par_iter().map(|input| check(options, &settings, input)).collect::<Vec<_>>());
    if all.iter().all(|checked| !checked.has_content) {
        return failure.map_or_else(|| bail!(NO_SKILL), Ok);
    }
    // A file that has no part in a skill is no surprise, since a hook passes whatever has changed.
    let is_idle = |it: &&Checked| it.is_nothing() && it.findings.is_empty() && it.input.named.is_empty();
    for Checked { input, has_content, .. } in all.iter().filter(is_idle) {
        let path = input.path.to_string_lossy();
        note(match has_content {
            true => t!("nothing was checked in {path}: all of it is excluded or passed over", path),
            false => t!("there is no skill in {path}", path),
        });
    }
    if !options.diff {
        printing::print(options, &all, &written)?;
    }
    let worst_allowed = if options.strict { Severity::Hint } else { Severity::Warning };
    let mut findings = all.iter().flat_map(|checked| &checked.findings);
    let passes = findings.all(|located| located.finding.severity >= worst_allowed)
        && !(options.strict && all.iter().all(|checked| is_idle(&checked)));
    Ok(failure.unwrap_or(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}
