use std::collections::{BTreeSet, HashSet};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use serde::Serialize;
use skillpeek_checks::Analysis;
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::lint::{self, Config, Severity};
use skillpeek_harness::{Harness, Placement, Settings, set_up};
use skillpeek_source::code_page::{self, CodePage};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};
use skillpeek_views::FindingCounts;

use crate::config;
use crate::disk::{Input, InputKind, Purpose};
use crate::findings::{Located, github, json, sarif, text};
use crate::options::{self, NO_SKILL, Setup, analyse};
use crate::terminal::{BOLD, DIM, Printout, fail, note, print_json};

/// Find what stops skills from arriving whole in each harness
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek lint
  skillpeek lint skills/deploy skills/review --fix
  skillpeek lint . --harness claude-code --harness codex --hints
  skillpeek lint . --format github --token-ceiling 4000

Rules are switched off in .skillpeek.yaml, in PATH or above it:  off: [filler, long-body]")]
pub struct Options {
    /// Folders, SKILL.md files, or .zip or .skill archives; each is checked by itself
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// A harness that matters; repeat it for more [default: all]
    #[arg(long = "harness", value_name = "ID", value_parser = options::harness(), value_delimiter = ',')]
    harnesses: Vec<Harness>,
    /// Apply the fixes that are proven harmless, and report what is left
    #[arg(long)]
    fix: bool,
    /// The code page, such as windows-1251, of skills for --fix to convert to UTF-8, or of names in an archive
    #[arg(long, value_name = "CODE_PAGE")]
    encoding: Option<CodePage>,
    /// Show advice too; JSON always has it
    #[arg(long)]
    hints: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    strict: bool,
    /// Fail if a harness's catalog entries take more tokens than this
    #[arg(long, value_name = "TOKENS")]
    token_ceiling: Option<usize>,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Default)]
struct Results<'a> {
    findings: Vec<Located<'a>>,
    skills: usize,
    /// There is a skill, a command or a subagent to report on.
    has_content: bool,
    fixed: Vec<Fixed>,
    /// For each `PATH`.
    set_ups: Vec<(Placement, Sentence)>,
}

/// A file that `--fix` wrote.
struct Fixed {
    path: String,
    /// As the user would type it.
    shown: String,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let settings = options.setup.settings(&options.paths[0], &options.harnesses)?;
    let (mut inputs, mut failure) = (Vec::new(), None);
    let mut seen = HashSet::new();
    let read = |path: &PathBuf| {
        let mut input = Input::read(path, Purpose::Analyse, options.encoding)?;
        options.setup.complete(&mut input, &settings).map(|()| input)
    };
    for input in options.paths.par_iter().map(read).collect::<Vec<_>>() {
        match input {
            Ok(input) if seen.insert((input.root.clone(), input.folder.name.clone(), input.kind.clone())) => {
                inputs.push(input)
            }
            Ok(_) => {}
            Err(error) => failure = Some(fail(&error)),
        }
    }
    let fixed = if options.fix { fix(options, &settings, &mut inputs, &mut failure)? } else { Vec::new() };
    // The process is about to end, and freeing a large library takes a good part of the run.
    let inputs = ManuallyDrop::new(inputs);
    let mut results = ManuallyDrop::new(Results { fixed, ..Results::default() });
    let checked: Vec<_> = inputs.par_iter().map(|input| check(options, &settings, input)).collect();
    if checked.iter().all(|checked| !checked.has_content) {
        return failure.map_or_else(|| bail!(NO_SKILL), Ok);
    }
    for (input, checked) in inputs.iter().zip(checked) {
        if !checked.has_content {
            note(t!("there is no skill in {path}", path = input.path.to_string_lossy()));
        }
        results.skills += checked.skills;
        results.set_ups.extend(checked.set_ups);
        results.findings.extend(checked.findings);
    }
    print(options, &results)?;
    let worst_allowed = if options.strict { Severity::Hint } else { Severity::Warning };
    let passes = results.findings.iter().all(|located| located.finding.severity >= worst_allowed);
    Ok(failure.unwrap_or(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}

fn configure<'a>(options: &Options, input: &'a Input, analysis: &Analysis) -> (Config, Vec<Located<'a>>) {
    let (mut config, findings) = config::find(input, analysis, &options.harnesses);
    config.token_ceiling = options.token_ceiling.or(config.token_ceiling);
    (config, findings)
}

fn check<'a>(options: &Options, settings: &Settings, input: &'a Input) -> Results<'a> {
    let analysis = ManuallyDrop::new(analyse(&input.folder, settings));
    let (config, mut findings) = configure(options, input, &analysis);
    // Each skill's findings need every catalog, so threads would otherwise queue for them one by one.
    Harness::REAL.par_iter().for_each(|&harness| _ = analysis.catalog(harness));
    let linter = lint::linter(&analysis, config);
    let skills = linter.own_skills();
    let (of_folder, mut found): (_, Vec<_>) =
        rayon::join(|| linter.folder(), || skills.par_iter().flat_map_iter(|skill| linter.skill(skill)).collect());
    found.extend(of_folder);
    linter.prove(&mut found);
    findings.par_extend(linter.gather(found).into_par_iter().map(|finding| Located::new(input, finding)));
    let passed_over = analysis.contents.passed_over.len() + analysis.skills().len() - skills.len();
    if passed_over > 0 {
        note(t!(passed_over =>
            "passed over {count} skill in dependencies, fixtures or translations, or ignored by git; name a skill's folder to check it" |
            "passed over {count} skills in dependencies, fixtures or translations, or ignored by git; name a skill's folder to check it"
        ));
    }
    let (has_content, set_ups) = (
        passed_over > 0 || !analysis.is_empty() || analysis.placement() == Placement::Plugin,
        vec![(analysis.placement(), set_up::line(&analysis))],
    );
    Results { findings, skills: skills.len(), has_content, set_ups, fixed: Vec::new() }
}

/// Fixes each `PATH` on disk and reads it again, so that what is reported is what is there.
fn fix(
    options: &Options,
    settings: &Settings,
    inputs: &mut [Input],
    failure: &mut Option<ExitCode>,
) -> Result<Vec<Fixed>> {
    if let Some(archive) = inputs.iter().find(|input| input.kind == InputKind::Archive) {
        bail!(t!("--fix cannot change an archive; unpack {path} first", path = archive.path.to_string_lossy()));
    }
    let is_misread = |input: &&Input| configure(options, input, &analyse(&input.folder, settings)).0.has_faults;
    if let Some(input) = inputs.iter().find(is_misread) {
        let path = input.path.to_string_lossy();
        let error = anyhow!(t!("nothing is fixed, since the config for {path} cannot be understood", path));
        *failure = Some(fail(&error));
        return Ok(Vec::new());
    }
    let mut fixed = Vec::new();
    for input in inputs.iter_mut() {
        // One `PATH` may lie inside another.
        if !fixed.is_empty() {
            input.refresh(settings)?;
        }
        let converted = options.encoding.map(|code_page| convert(options, settings, input, code_page));
        let analysis = analyse(converted.as_ref().unwrap_or(&input.folder), settings);
        let mended = lint::linter(&analysis, configure(options, input, &analysis).0).fix_all(None);
        for written in input.write(&mended)? {
            match written {
                Ok(path) => fixed.push(Fixed { shown: input.shown(&path), path }),
                Err(error) => *failure = Some(fail(&error)),
            }
        }
    }
    if !fixed.is_empty() {
        inputs.iter_mut().try_for_each(|input| input.refresh(settings))?;
    }
    Ok(fixed)
}

/// The folder with each file that is reported for its code page saved again as UTF-8. It shows how each then reads.
fn convert(options: &Options, settings: &Settings, input: &Input, code_page: CodePage) -> Folder {
    let (analysis, mut folder) = (analyse(&input.folder, settings), input.folder.clone());
    for path in lint::linter(&analysis, configure(options, input, &analysis).0).in_code_pages() {
        let Some(file) = code_page::converted(&folder.files[&path], &|bytes| code_page.decode(bytes)) else {
            note(t!("{path} cannot be in that code page, so it is not converted", path = input.shown(&path)));
            continue;
        };
        let sample = code_page::sample(file.text().unwrap_or_default());
        note(t!("{path} now reads “{sample}”", path = input.shown(&path), sample = masked_quote(Some(&file), &sample)));
        folder.files.insert(path, file);
    }
    folder
}

fn print(options: &Options, results: &Results) -> Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        skills: usize,
        /// Both are of the first `PATH`.
        placement: Placement,
        set_up: &'a Sentence,
        fixed: Vec<&'a str>,
        findings: Vec<json::Item<'a>>,
    }
    let Results { findings, skills, fixed, set_ups, .. } = results;
    let shown = findings.iter().filter(|located| options.hints || located.finding.severity != Severity::Hint);
    let checkout = Path::new(".").canonicalize().unwrap_or_default();
    let mut out = Printout::default();
    match options.format {
        Format::Json => {
            let fixed = fixed.iter().map(|file| file.path.as_str()).collect();
            let (placement, set_up) = &set_ups[0];
            return print_json(&Json {
                skills: *skills,
                placement: *placement,
                set_up,
                fixed,
                findings: json::items(findings),
            });
        }
        Format::Sarif => return print_json(&sarif::log(shown, &checkout)),
        Format::Github => shown.for_each(|located| github::add(&mut out, located, &checkout)),
        Format::Text => {
            shown.for_each(|located| text::add(&mut out, located));
            for file in fixed {
                out.line(DIM, t!("Fixed {path}", path = file.shown));
            }
            for line in BTreeSet::from_iter(set_ups.iter().map(|(_, line)| line.to_string())) {
                out.line(DIM, line);
            }
            summarise(&mut out, options, results);
        }
    }
    out.print()
}

fn summarise(out: &mut Printout, options: &Options, results: &Results) {
    let findings = || results.findings.iter().map(|located| &located.finding);
    let counts = FindingCounts::of(findings());
    let shown = [Severity::Error, Severity::Warning].into_iter().chain(options.hints.then_some(Severity::Hint));
    let found =
        Sentence::list(shown.filter(|&severity| counts.get(severity) > 0).map(|severity| counts.label(severity)));
    let summary = if found.is_empty() {
        t!(results.skills => "No errors or warnings in {count} skill." | "No errors or warnings in {count} skills.")
    } else {
        t!(results.skills => "{found} in {count} skill." | "{found} in {count} skills.", found)
    };
    out.add(BOLD, summary);
    let fixable = findings().filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe())).count();
    if fixable > 0 && !options.fix {
        out.add(DIM, " ").add(DIM, t!(fixable => "--fix mends {count} finding." | "--fix mends {count} findings."));
    }
    if counts.hints > 0 && !options.hints {
        out.add(DIM, " ").add(DIM, t!(counts.hints => "--hints shows {count} hint." | "--hints shows {count} hints."));
    }
    out.end_line();
}
