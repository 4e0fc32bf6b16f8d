use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use skillpeek_checks::Analysis;
use skillpeek_harness::{
    Budget, FaultKind, Harness, Notice, NoticeKind, Outcome, Settings, Spot, Verdict, set_up, subagents,
};
use skillpeek_source::t;

use crate::options::{self, Format, NO_SKILL, Setup, Source, analyse};
use crate::terminal::{BOLD, DIM, PLAIN, Printout, RED, YELLOW, note, print_json};

/// Show the entries that a harness puts into every request, and the skills that it leaves out
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek catalog my-skill --harness pi
  skillpeek catalog .claude/skills --as root --context-window 200000 --format json")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "ID", value_parser = options::harness(), default_value = "claude-code")]
    harness: Harness,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let (input, settings) = options.setup.open(&options.source, &[options.harness])?;
    let settings = Settings { all_plugins: true, ..settings };
    let analysis = analyse(&input.folder, &settings);
    if analysis.skills().is_empty() {
        note(NO_SKILL);
    }
    for fault in analysis.manifest_faults(options.harness).filter(|fault| fault.kind == FaultKind::Remote) {
        note(fault.message.clone());
    }
    match options.format {
        Format::Json => print_json(&json(&analysis, options.harness)),
        Format::Text => text(&analysis, options.harness).print(),
    }
}

pub fn json(analysis: &Analysis, harness: Harness) -> Value {
    let catalog = analysis.catalog(harness);
    let entries = catalog.entries.iter().map(|entry| {
        let verdict = catalog.verdicts.get(&entry.path);
        json!({
            "name": entry.name,
            "text": entry.text,
            "varies": entry.varies,
            "may_be_absent": entry.may_be_absent,
            "path": entry.path,
            "outcome": verdict.map(|verdict| verdict.outcome),
            "reason": verdict.map(reason),
            "cause_at": verdict.map(cause_at),
        })
    });
    let unlisted = catalog.verdicts.iter().filter(|(_, verdict)| verdict.entry.is_none());
    let unlisted = unlisted.map(|(path, verdict)| {
        json!({"path": path, "outcome": verdict.outcome, "reason": reason(verdict), "cause_at": cause_at(verdict)})
    });
    let subagents = if harness.profile().has_subagents { subagents::listed(analysis) } else { Vec::new() };
    let subagents =
        subagents.iter().map(|entry| json!({"name": entry.name, "text": entry.text, "varies": entry.varies}));
    let notice = |notice: &Notice| {
        let (Spot { path, line, .. }, message) = (&notice.spot, notice.sentence(harness).to_string());
        json!({"kind": notice.kind, "path": path, "line": line, "message": message})
    };
    json!({
        "harness": harness,
        "version": harness.profile().version,
        "placement": analysis.placement(),
        "set_up": set_up::line(analysis),
        "entries": entries.collect::<Value>(),
        "unlisted": unlisted.collect::<Value>(),
        "subagents": subagents.collect::<Value>(),
        "budget": catalog.budget,
        "notices": catalog.notices.iter().map(notice).collect::<Value>(),
    })
}

/// Empty for a skill that is listed whole.
pub fn reason(verdict: &Verdict) -> String {
    verdict.main_reason().map_or(String::new(), |reason| reason.message.to_string())
}

/// `null` unless the cause lies in another file than the skill's.
fn cause_at(verdict: &Verdict) -> Value {
    verdict.caused_at().map_or(Value::Null, |spot| json!({"path": spot.path, "line": spot.line}))
}

fn text(analysis: &Analysis, harness: Harness) -> Printout {
    let catalog = analysis.catalog(harness);
    let mut out = Printout::default();
    summary(&mut out, analysis, harness);
    out.line(DIM, set_up::line(analysis));
    if !catalog.entries.is_empty() {
        out.end_line();
    }
    for entry in &catalog.entries {
        out.block(PLAIN, entry.text.trim_end_matches('\n')).end_line();
    }
    troubles(&mut out, catalog.verdicts.iter(), usize::MAX);
    out
}

/// What the catalog holds and costs, and what is amiss in the settings.
pub fn summary(out: &mut Printout, analysis: &Analysis, harness: Harness) {
    let (catalog, meter) = (analysis.catalog(harness), analysis.meter(harness));
    let tokens = meter.basis.format(catalog.entries.iter().map(|entry| meter.text(&entry.text)).sum());
    let headline = t!(catalog.entries.len() =>
        "{harness} {version} lists {count} skill in {tokens} tokens" |
        "{harness} {version} lists {count} skills in {tokens} tokens",
        harness, version = harness.profile().version, tokens,
    );
    out.add(BOLD, headline);
    out.line(DIM, format!(" · {}", meter.basis.label()));
    if let Some(Budget { wanted, limit, unit, bundled, .. }) = &catalog.budget {
        let needs = t!(
            "The catalog needs {wanted} of {limit} {unit}; bundled skills take {bundled}.",
            wanted,
            limit,
            unit,
            bundled
        );
        out.line(if wanted > limit { YELLOW } else { DIM }, needs);
    }
    notices(out, analysis, harness);
}

pub fn notices(out: &mut Printout, analysis: &Analysis, harness: Harness) {
    for notice in &analysis.catalog(harness).notices {
        let style = if notice.kind == NoticeKind::Stops { RED } else { YELLOW };
        out.line(style, format!("{}: {}", notice.spot, notice.sentence(harness)));
    }
}

/// Those that are not listed whole, by cause, with at `most` so many paths for each.
pub fn troubles<'a>(out: &mut Printout, verdicts: impl Iterator<Item = (&'a String, &'a Verdict)>, most: usize) {
    let mut troubled: Vec<_> = verdicts.filter(|(_, verdict)| verdict.outcome != Outcome::Whole).collect();
    troubled.sort_by_key(|(_, verdict)| (verdict.outcome, reason(verdict)));
    for alike in troubled.chunk_by(|(_, a), (_, b)| a.outcome == b.outcome && reason(a) == reason(b)) {
        let verdict = alike[0].1;
        let style = match verdict.outcome {
            Outcome::Dropped | Outcome::NotFound => RED,
            Outcome::Deferred => DIM,
            _ if verdict.is_harness_default() => DIM,
            _ => YELLOW,
        };
        out.end_line().add(style, verdict.outcome.label()).line(PLAIN, format!(": {}", reason(verdict)));
        for (path, verdict) in alike.iter().take(most) {
            out.add(PLAIN, format!("  {path}"));
            out.line(DIM, verdict.caused_at().map_or(String::new(), |spot| format!(" · {spot}")));
        }
        if alike.len() > most {
            out.line(DIM, format!("  {}", t!("and {count} more", count = alike.len() - most)));
        }
    }
}
