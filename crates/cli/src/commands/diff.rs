use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use skillpeek_checks::lint::Severity;
use skillpeek_checks::{Analysis, audit};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::code_page::CodePage;
use skillpeek_source::t;
use skillpeek_views::comparison::{self, Comparison, Point, Run, Side, Summary, Tone};
use skillpeek_views::diff::Kind;

use crate::config;
use crate::disk::{Input, Purpose, below};
use crate::findings::{self, Located};
use crate::options::{self, NO_SKILL, Setup, analyse};
use crate::terminal::{BOLD, CYAN, DIM, PLAIN, Printout, RED, YELLOW, print_json};

/// Show what a change does to each skill, and only the findings that are new
#[derive(Args)]
#[command(
    override_usage = "skillpeek diff [OPTIONS] OLD NEW\n       skillpeek diff [OPTIONS] [PATH] --base REF",
    after_help = "\
Examples:
  skillpeek diff --base HEAD
  skillpeek diff skills --base origin/main --format markdown >> \"$GITHUB_STEP_SUMMARY\"
  skillpeek diff plugin-1.0.zip plugin-1.1.zip

The exit status is 1 if there is a new error, or a verdict or a trigger test got worse."
)]
pub struct Options {
    /// The old and the new folder or archive; with --base, one folder [default: .]
    #[arg(value_name = "PATH", num_args = 0..=2)]
    paths: Vec<PathBuf>,
    /// Compare with git's branch, tag or commit, at the point where this branch left it
    #[arg(long, value_name = "REF")]
    base: Option<String>,
    /// A harness that matters; repeat it for more. Text shows the first one's entries and tokens [default: all]
    #[arg(long = "harness", value_name = "ID", value_parser = options::harness(), value_delimiter = ',')]
    harnesses: Vec<Harness>,
    /// The code page of names in an archive that are not UTF-8, such as cp866 or gbk
    #[arg(long, value_name = "CODE_PAGE")]
    encoding: Option<CodePage>,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// Fits a comment on a pull request
    Markdown,
    /// Annotations of the new findings, for GitHub Actions
    Github,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    // The process is about to end, and freeing a large library takes a good part of the run.
    let (old, new, settings) = &*ManuallyDrop::new(read(options)?);
    let [before, after] = &*ManuallyDrop::new([old, new].map(|input| analyse(&input.folder, settings)));
    ensure!(audit::has_subject(before) || audit::has_subject(after), NO_SKILL);
    let (old_side, new_side) = rayon::join(|| side(options, old, before), || side(options, new, after));
    let matter = new_side.harnesses.as_slice();
    let lead = options.harnesses.first().or(matter.first()).copied().unwrap_or_default();
    let counted = match options.format {
        Format::Json => matter,
        Format::Text | Format::Markdown => &[lead],
        Format::Github => &[],
    };
    let comparison = comparison::compare(&old_side, &new_side, counted);
    print(options.format, &comparison, &comparison.summary(lead), new)?;
    Ok(if comparison.is_worse() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn read(options: &Options) -> Result<(Input, Input, Settings)> {
    let open = |path: &Path| Input::read(path, Purpose::Analyse, options.encoding);
    let (mut old, mut new) = match (&options.base, options.paths.as_slice()) {
        (Some(name), [] | [_]) => {
            let mut new = open(options.paths.first().map_or(Path::new("."), PathBuf::as_path))?;
            (new.at_commit(name)?, new)
        }
        (None, [old, new]) if old.exists() || new.exists() => (open(old)?, open(new)?),
        (None, [old, _]) => {
            bail!(t!("neither path exists; to compare with a commit, give `--base {old}`", old = old.to_string_lossy()))
        }
        _ => bail!(t!("give two paths, the old and the new, or --base with at most one")),
    };
    // Two copies of one skill lie in folders of different names, which is no change to the skill.
    old.folder.name.clone_from(&new.folder.name);
    // What is worked out from a file is kept with it, and so need not be worked out twice.
    for (path, file) in &mut old.folder.files {
        new.folder.files.get(path).filter(|same| *same == file).into_iter().for_each(|same| *file = same.clone());
    }
    let settings = options.setup.settings(&new.path, &options.harnesses)?;
    options.setup.complete(&mut new, &settings)?;
    // A plugin that is asked for may be new, so only the home folder is added.
    new.home.clone().map_or(Ok(()), |home| old.add_home(home, &settings))?;
    Ok((old, new, settings))
}

fn side<'a>(options: &Options, input: &Input, analysis: &'a Analysis) -> Side<'a> {
    super::audit::prepare(analysis);
    let (config, faults) = config::find(input, analysis, &options.harnesses);
    Side::new(analysis, config).with_findings(faults.into_iter().map(|fault| fault.finding))
}

fn print(format: Format, comparison: &Comparison, summary: &Summary, new: &Input) -> Result<()> {
    let located = Vec::from_iter(comparison.findings.iter().map(|finding| Located::new(new, finding.clone())));
    let (checkout, mut out) = (Path::new(".").canonicalize().unwrap_or_default(), Printout::default());
    match format {
        Format::Json => return print_json(&as_json(comparison, summary, &located)),
        Format::Text => add_summary(&mut out, summary, new),
        Format::Markdown => {
            let above = below(&checkout, &new.root).filter(|dir| !dir.is_empty()).map(|dir| dir + "/");
            out.block(PLAIN, &comparison::markdown(summary, &above.unwrap_or_default()));
        }
        Format::Github => {
            let shown = located.iter().filter(|located| located.finding.severity != Severity::Hint);
            shown.for_each(|located| findings::github::add(&mut out, located, &checkout));
        }
    }
    out.print()
}

fn as_json(comparison: &Comparison, summary: &Summary, located: &[Located]) -> Value {
    let facts = |runs: &[Run]| {
        let fact = |run: &Run| {
            let mut fact = super::audit::as_json(&run.fact, run.section);
            fact["skill"] = json!(run.skill);
            fact
        };
        Value::from_iter(runs.iter().map(fact))
    };
    json!({
        "worse": comparison.is_worse(), "headline": summary.headline, "skills": comparison.skills,
        "findings": findings::json::items(located), "mended": comparison.mended, "remaining": comparison.remaining,
        "facts": facts(&comparison.runs), "facts_gone": facts(&comparison.stopped), "set_up": comparison.set_up,
        "config_changed": comparison.has_new_config, "unchecked": comparison.unchecked,
    })
}

fn add_summary(out: &mut Printout, summary: &Summary, new: &Input) {
    out.line(if summary.tone == Tone::Worse { RED } else { BOLD }, &summary.headline);
    add_points(out, &summary.points, "", new);
    for detail in &summary.details {
        out.end_line().add(DIM, "▸ ").add(BOLD, new.shown(&detail.path)).line(PLAIN, format!(" {}", detail.change));
        for line in &detail.entry {
            out.add(DIM, if line.kind == Kind::Removed { "  - " } else { "  + " });
            line.pieces.iter().for_each(|(text, marked)| _ = out.add(if *marked { BOLD } else { PLAIN }, text));
            out.end_line();
        }
        add_points(out, &detail.points, "  ", new);
    }
    if !summary.elsewhere.is_empty() {
        out.end_line().add(DIM, "▸ ").line(BOLD, t!("Elsewhere"));
        add_points(out, &summary.elsewhere, "  ", new);
    }
    out.end_line().line(DIM, &summary.closing);
}

/// No line opens with the author's text, which a CI system could take for a command.
fn add_points(out: &mut Printout, points: &[Point], indent: &str, new: &Input) {
    for Point { tone, text, quote, place } in points {
        let style = match tone {
            Tone::Worse => RED,
            Tone::Notable => YELLOW,
            Tone::Better => CYAN,
            Tone::Plain => DIM,
        };
        out.add(style, format!("{indent}{} ", tone.sign())).add(PLAIN, text);
        if let Some((path, line)) = place {
            out.add(DIM, format!("  {}{}", new.shown(path), line.map(|line| format!(":{line}")).unwrap_or_default()));
        }
        out.end_line();
        quote.iter().for_each(|quote| _ = out.add(DIM, format!("{indent}  │ ")).line(PLAIN, quote));
    }
}
