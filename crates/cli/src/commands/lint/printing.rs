//! The results in each format.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use skillpeek_checks::lint::{Finding, Severity};
use skillpeek_harness::Placement;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_views::FindingCounts;

use super::checking::Checked;
use super::fixing::Written;
use super::options::{Format, Options};
use crate::findings::{github, json, sarif, text};
use crate::terminal::{BOLD, DIM, Printout, print_json};

#[derive(Serialize)]
struct Json<'a> {
    skills: usize,
    /// Both are of the first `PATH`.
    placement: Placement,
    set_up: &'a Sentence,
    fixed: Vec<&'a str>,
    findings: Vec<json::Item<'a>>,
}

pub fn print(options: &Options, all: &[Checked], written: &[Written]) -> Result<()> {
    let findings = all.iter().flat_map(|checked| &checked.findings);
    let shown = findings.filter(|located| options.shows_hints() || located.finding.severity != Severity::Hint);
    let checkout = Path::new(".").canonicalize().unwrap_or_default();
    let mut out = Printout::default();
    match options.format {
        Format::Json => {
            return print_json(&Json {
                skills: all.iter().map(|checked| checked.skills).sum(),
                placement: all[0].placement,
                set_up: &all[0].set_up,
                fixed: written.iter().map(|file| file.path.as_str()).collect(),
                findings: all.iter().flat_map(|checked| json::items(&checked.findings)).collect(),
            });
        }
        Format::Sarif => return print_json(&sarif::log(shown, &checkout)),
        Format::Github => shown.for_each(|located| github::add(&mut out, located, &checkout)),
        Format::Text => {
            shown.for_each(|located| text::add(&mut out, located));
            for file in written {
                out.line(DIM, t!("Fixed {path}", path = file.shown));
            }
            for line in BTreeSet::from_iter(all.iter().map(|checked| checked.set_up.to_string())) {
                out.line(DIM, line);
            }
            summarise(&mut out, options, all);
        }
    }
    out.print()
}

fn summarise(out: &mut Printout, options: &Options, all: &[Checked]) {
    let findings = || all.iter().flat_map(|checked| &checked.findings).map(|located| &located.finding);
    let counts = FindingCounts::of(findings());
    let is_shown =
        |severity: &Severity| counts.get(*severity) > 0 && (*severity != Severity::Hint || options.shows_hints());
    let found = Sentence::list(Severity::ALL.into_iter().filter(is_shown).map(|severity| counts.label(severity)));
    let (things, rules) = (things(all), Sentence::choice(&options.rules));
    out.add(
        BOLD,
        match (found.is_empty(), things.is_empty()) {
            (true, true) => t!("Nothing was checked."),
            (false, true) => t!("{found}, and no skill was checked.", found),
            (true, false) if !rules.is_empty() => t!("No finding of {rules} in {things}.", rules, things),
            (true, false) => t!("No errors or warnings in {things}.", things),
            (false, false) => t!("{found} in {things}.", found, things),
        },
    );
    let is_fixable = |it: &&Finding| it.fix.as_ref().is_some_and(|fix| fix.is_safe() || !options.rules.is_empty());
    let fixable = findings().filter(is_fixable).count();
    if fixable > 0 && !options.fix {
        out.add(DIM, " ").add(DIM, t!(fixable => "--fix mends {count} finding." | "--fix mends {count} findings."));
    }
    if counts.hints > 0 && !options.shows_hints() {
        out.add(DIM, " ").add(DIM, t!(counts.hints => "--hints shows {count} hint." | "--hints shows {count} hints."));
    }
    out.end_line();
}

/// What was checked: `2 skills and 1 subagent`.
fn things(all: &[Checked]) -> Sentence {
    let sum = |count: fn(&Checked) -> usize| Some(all.iter().map(count).sum::<usize>()).filter(|sum| *sum > 0);
    let kinds = [
        sum(|it| it.skills).map(|sum| t!(sum => "{count} skill" | "{count} skills")),
        sum(|it| it.commands).map(|sum| t!(sum => "{count} command" | "{count} commands")),
        sum(|it| it.subagents).map(|sum| t!(sum => "{count} subagent" | "{count} subagents")),
        sum(|it| it.other_files).map(|sum| t!(sum => "{count} file" | "{count} files")),
    ];
    Sentence::list(kinds.into_iter().flatten())
}
