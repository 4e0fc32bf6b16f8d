use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;
use skillpeek_checks::lint::{self, Explanation, Section};
use skillpeek_source::t;

use crate::findings::text::style;
use crate::options::{Format, no_rule, retired};
use crate::terminal::{BOLD, DIM, PLAIN, Printout, print_json};

/// Say what a lint rule is about, or list the rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek explain
  skillpeek explain invalid-yaml")]
pub struct Options {
    /// A rule's id, as a finding gives it [default: list them all]
    #[arg(value_name = "RULE")]
    rule: Option<String>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let Some(id) = &options.rule else { return list(options.format) };
    match (lint::rule(id).map_err(|why| anyhow!(no_rule(&why)))?, options.format) {
        (Some(rule), Format::Text) => show(&lint::explain(rule)),
        (Some(rule), Format::Json) => print_json(&lint::explain(rule)),
        (None, Format::Text) => Printout::default().line(PLAIN, retired(id)).print(),
        (None, Format::Json) => print_json(&json!({"rule": id, "retired": true})),
    }
}

fn show(Explanation { rule, severity, summary, sections }: &Explanation) -> Result<()> {
    let mut out = Printout::default();
    out.add(style(*severity), format!("{}[{rule}]", severity.label())).line(BOLD, format!(": {summary}"));
    for Section { title, text, sample } in sections {
        out.end_line().line(BOLD, title);
        if !text.is_empty() {
            out.line(if sample.is_empty() { PLAIN } else { DIM }, format!("  {text}"));
        }
        sample.lines().for_each(|line| _ = out.add(DIM, "  | ").block(PLAIN, line).end_line());
    }
    out.print()
}

fn list(format: Format) -> Result<()> {
    if format == Format::Json {
        return print_json(&json!({"rules": Vec::from_iter(lint::rules().map(lint::explain))}));
    }
    let (mut out, width) = (Printout::default(), lint::rules().map(|rule| rule.id.len()).max().unwrap_or(0));
    for (family, rules) in lint::FAMILIES {
        out.line(BOLD, family);
        for rule in rules.iter().copied().flatten() {
            out.add(PLAIN, format!("  {:width$} ", rule.id));
            out.add(style(rule.severity), format!("{:8}", rule.severity.label())).line(PLAIN, rule.summary);
        }
        out.end_line();
    }
    out.line(DIM, t!("`skillpeek explain RULE` says more about one.")).print()
}
