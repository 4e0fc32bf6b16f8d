use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::json;
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::routing::{self, Answer, Request, Router, TESTS_FILE, Votes};
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::{Harness, Skill, set_up};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::config;
use crate::disk::Input;
use crate::judge::{Judge, Judging};
use crate::options::{self, Format, NO_SKILL, Setup, Source, analyse, choose_skill};
use crate::terminal::{BOLD, CYAN, DIM, PLAIN, Printout, RED, YELLOW, note, print_json};

/// Run the trigger tests in each skill's evals/triggers.json
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek test skills
  skillpeek test . --skill tides --harness claude-code
  skillpeek test . --judge 'ollama run llama3.2 --nowordwrap' --repeats 3

Descriptions may be a stranger's text, so give a judge no tools; docs/routing.md has commands for Claude Code and Codex.

The exit status is 1 if a request goes the wrong way, and otherwise 2 if one could not be judged.")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Test only this skill, still against all the others; repeat it for more
    #[arg(long = "skill", value_name = "NAME")]
    skills: Vec<String>,
    /// Judge by the catalog as this harness sends it [default: whole descriptions]
    #[arg(long, value_name = "ID", value_parser = options::harness())]
    harness: Option<Harness>,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Serialize)]
struct Tested<'a> {
    skill: &'a str,
    path: &'a str,
    query: String,
    should_trigger: bool,
    /// Both are `None` if the judge left it unclear.
    triggered: Option<bool>,
    passed: Option<bool>,
    why: Sentence,
    #[serde(flatten)]
    runs: Option<Runs>,
}

#[derive(Serialize)]
struct Runs {
    runs: usize,
    unclear: usize,
    rate: Option<f64>,
}

/// A file of tests that cannot be read.
#[derive(Serialize)]
struct Fault {
    path: String,
    message: Sentence,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let (input, settings) = options.setup.open(&options.source, options.harness.as_slice())?;
    let analysis = analyse(&input.folder, &settings);
    ensure!(!analysis.skills().is_empty(), NO_SKILL);
    let (mut suites, mut faults) = (Vec::new(), Vec::new());
    for skill in chosen(options, &input, &analysis)? {
        match routing::tests_of(&input.folder, skill) {
            Ok(requests) => suites.extend((!requests.is_empty()).then_some((skill, requests))),
            Err(message) => faults.push(Fault { path: routing::tests_path(skill).unwrap_or_default(), message }),
        }
    }
    ensure!(
        !suites.is_empty() || !faults.is_empty(),
        t!(
            "no trigger tests found; a skill keeps them in {file}, as {sample}",
            file = TESTS_FILE,
            sample = routing::SAMPLE_TESTS
        )
    );
    faults.iter().for_each(|it| note(t!("{path}: {message}", path = input.shown(&it.path), message = it.message)));
    let losses =
        suites.iter().filter_map(|(skill, _)| Some((skill, routing::loss(&analysis, options.harness?, &skill.path)?)));
    losses.for_each(|(skill, message)| note(t!("{path}: {message}", path = input.shown(&skill.path), message)));
    let results = results(options, &routing::router(&analysis, options.harness), &suites);
    match options.format {
        Format::Json => print_json(&json!({"results": results, "faults": faults, "set_up": set_up::line(&analysis)}))?,
        Format::Text => {
            let mut out = Printout::default();
            results.chunk_by(|one, other| one.path == other.path).for_each(|own| add_skill(&mut out, own, &input));
            out.line(BOLD, tally(&results, faults.len())).line(DIM, set_up::line(&analysis));
            if options.judging.judge.is_none() {
                out.line(DIM, t!("The judge was a ranking that matches words. --judge asks a model of yours."));
            }
            out.print()?;
        }
    }
    let has = |passed| results.iter().any(|result| result.passed == passed);
    Ok(ExitCode::from(if has(Some(false)) { 1 } else { 2 * u8::from(has(None) || !faults.is_empty()) }))
}

/// Those that were named, or else those that lint checks.
fn chosen<'a>(options: &Options, input: &Input, analysis: &'a Analysis) -> Result<Vec<&'a Skill>> {
    let mut skills =
        options.skills.iter().map(|name| choose_skill(analysis, Some(name))).collect::<Result<Vec<_>>>()?;
    if skills.is_empty() {
        let config = config::find(input, analysis, &[]).0;
        skills = lint::linter(analysis, config.clone()).own_skills();
        skills.retain(|skill| !config.excludes(&skill.path));
    }
    skills.sort_by_key(|skill| &skill.path);
    skills.dedup();
    Ok(skills)
}

fn results<'a>(options: &Options, router: &Router, suites: &[(&'a Skill, Vec<Request>)]) -> Vec<Tested<'a>> {
    // No model could choose a skill that is not listed, so none is asked.
    let is_listed = |skill: &Skill| router.candidate(&skill.path).is_some();
    let counts = suites.iter().filter(|(skill, _)| is_listed(skill)).map(|(_, requests)| requests.len());
    let (mut judge, mut results) = (Judge::new(&options.judging, counts), Vec::new());
    for (skill, requests) in suites {
        let votes = judge.as_mut().filter(|_| is_listed(skill)).map(|it| it.votes(router, &skill.path, requests));
        for (at, request) in requests.iter().enumerate() {
            let (votes, query) = (votes.as_ref().map(|votes| &votes[at]), masked_quote(None, &request.query));
            let (passed, why) = match votes {
                Some(votes) => (votes.passed(options.judging.rate), choices(votes)),
                None => {
                    let trial = router.trial(&skill.path, request);
                    // The reason quotes words of the request, which may be pieces of a key.
                    (Some(trial.passed), if query == request.query { trial.summary } else { trial.label().into() })
                }
            };
            let runs = votes.map(|votes| {
                let ((right, wrong), runs) = (votes.counts(), votes.0.len());
                Runs { runs, unclear: runs - right - wrong, rate: votes.rate(request) }
            });
            let (should_trigger, triggered) = (request.should_trigger, passed.map(|it| it == request.should_trigger));
            results.push(Tested {
                skill: &skill.name,
                path: &skill.path,
                query,
                should_trigger,
                triggered,
                passed,
                why,
                runs,
            });
        }
    }
    results
}

fn choices(votes: &Votes) -> Sentence {
    let mut counts = BTreeMap::<String, usize>::new();
    for answer in &votes.0 {
        let said = match answer {
            Some(Answer::Clear { picked: Some(name), .. }) => t!("chose {name}", name),
            Some(Answer::Clear { picked: None, .. }) => t!("chose no skill"),
            Some(Answer::Unclear) => t!("was unclear"),
            None => t!("gave no answer"),
        };
        *counts.entry(said.into()).or_default() += 1;
    }
    let counted = |(said, count): (String, usize)| match votes.0.len() {
        1 => Sentence::verbatim(said),
        runs => t!("{said} in {count} of {runs} runs", said, count, runs),
    };
    t!("The model {choices}.", choices = Sentence::list(counts.into_iter().map(counted)))
}

/// No line opens with the author's text, which a CI system could take for a command.
fn add_skill(out: &mut Printout, results: &[Tested], input: &Input) {
    out.add(DIM, "▸ ").line(BOLD, input.shown(results[0].path));
    for Tested { query, should_trigger, passed, why, .. } in results {
        let (style, sign) = match passed {
            Some(true) => (CYAN, "  ✓ "),
            Some(false) => (RED, "  ✗ "),
            None => (YELLOW, "  ? "),
        };
        let query = Vec::from_iter(query.split_whitespace()).join(" ");
        let request = match should_trigger {
            true => t!("“{query}” should trigger it.", query),
            false => t!("“{query}” should not trigger it.", query),
        };
        out.add(style, sign).add(PLAIN, request).line(DIM, format!(" {why}"));
    }
    out.end_line();
}

fn tally(results: &[Tested], faults: usize) -> Sentence {
    let count = |passed| results.iter().filter(|result| result.passed == passed).count();
    let (wrong, unclear) = (count(Some(false)), count(None));
    let parts = [
        Some(t!("{passed} of {all} as expected", passed = count(Some(true)), all = results.len())),
        (wrong > 0).then(|| t!("{wrong} the wrong way", wrong)),
        (unclear > 0).then(|| t!("{unclear} with no clear answer", unclear)),
        (faults > 0).then(|| t!(faults => "{count} file that cannot be read" | "{count} files that cannot be read")),
    ];
    t!("{parts}.", parts = Sentence::separated(parts.into_iter().flatten(), "; "))
}
