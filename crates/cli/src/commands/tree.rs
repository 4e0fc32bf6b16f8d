use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{Breakage, Broken, Tree, TreeFile, Usage};
use skillpeek_harness::meter::{Meter, Tokens};
use skillpeek_harness::{Harness, Settings, Skill, TokenizerId, set_up};
use skillpeek_source::format::byte_size;
use skillpeek_source::paths::{inside, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_views::levels;

use crate::options::{self, Format, Setup, Source, analyse, choose_skill};
use crate::terminal::{BOLD, DIM, PLAIN, Printout, RED, YELLOW, print_json};

/// Show which files a skill leads the model to, and what each costs
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek tree my-skill
  skillpeek tree skills --skill deploy --harness codex")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The skill's folder [default: the only skill]
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
    /// Count as this harness does
    #[arg(long, value_name = "ID", value_parser = options::harness(), default_value = "claude-code")]
    harness: Harness,
    /// [default: the harness's own]
    #[arg(long, value_name = "ID", value_parser = options::tokenizer())]
    tokenizer: Option<TokenizerId>,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let (input, settings) = options.setup.open(&options.source, &[options.harness])?;
    let settings = Settings { tokenizer: options.tokenizer, ..settings };
    let analysis = analyse(&input.folder, &settings);
    let skill = choose_skill(&analysis, options.skill.as_deref())?;
    let (tree, meter) = (analysis.tree(skill), analysis.meter(options.harness));
    match options.format {
        Format::Json => print_json(&json(&analysis, &tree, meter)),
        Format::Text => text(&analysis, options.harness, skill, &tree).line(DIM, set_up::line(&analysis)).print(),
    }
}

fn tokens(analysis: &Analysis, node: &TreeFile, meter: Meter) -> Tokens {
    meter.file(analysis.folder.files.get(&node.path)?)
}

fn usage_id(node: &TreeFile) -> &'static str {
    match node.usage {
        Usage::Read => "read",
        Usage::Run => "run",
        Usage::Copied => "copied",
    }
}

/// Scripts may test for these words, so they are not translated.
fn breakage_id(kind: Breakage) -> &'static str {
    match kind {
        Breakage::Missing => "is missing",
        Breakage::WrongCase => "has the wrong letter case",
        Breakage::Decomposed => "stores its accents another way",
        Breakage::LeavesFolder => "leaves the skill's folder",
    }
}

fn json(analysis: &Analysis, tree: &Tree, meter: Meter) -> Value {
    let files = tree.files.iter().map(|node| {
        json!({
            "path": node.path,
            "reached": node.hops.is_some(),
            "tokens": tokens(analysis, node, meter),
            "bytes": node.size,
            "binary": node.binary,
            "hops": node.hops,
            "usage": usage_id(node),
            "from": node.via.map(|edge| json!({"path": tree.edges[edge].from, "line": tree.edges[edge].line})),
        })
    });
    let reference = |broken: &Broken| {
        json!({
            "path": broken.path,
            "line": broken.line,
            "target": broken.target,
            "reason": breakage_id(broken.kind),
            "near_match": broken.near_match,
        })
    };
    json!({
        "tokenizer": meter.basis.tokenizer,
        "estimate": meter.basis.estimate,
        "set_up": set_up::line(analysis),
        "files": files.collect::<Value>(),
        "broken": tree.broken.iter().map(reference).collect::<Value>(),
        "outside": tree.outside.iter().map(reference).collect::<Value>(),
    })
}

fn text(analysis: &Analysis, harness: Harness, skill: &Skill, tree: &Tree) -> Printout {
    /// A longer chain is drawn flat, or its indentation would outgrow the screen.
    const DEEPEST: usize = 12;
    let (meter, levels) = (analysis.meter(harness), levels::levels(analysis, harness, skill, tree));
    let [always, activated, demanded] =
        [levels.always, levels.on_activation, levels.on_demand].map(|tokens| meter.basis.format(tokens));
    let mut out = Printout::default();
    let headline = t!(
        "{name}: {always} tokens always, {activated} on activation, {demanded} on demand",
        name = skill.name,
        always,
        activated,
        demanded
    );
    out.line(BOLD, headline);
    out.line(DIM, t!("In {harness} · {basis}", harness, basis = meter.basis.label())).end_line();
    let local = |path: &str| inside(parent(&skill.path), path).unwrap_or(path).to_owned();
    let row = |out: &mut Printout, node: &TreeFile, depth: usize| {
        let cost = if node.binary { byte_size(node.size) } else { meter.basis.format(tokens(analysis, node, meter)) };
        let branch = if depth == 0 { String::new() } else { format!("{}└ ", "  ".repeat(depth.min(DEEPEST) - 1)) };
        let style = if node.usage == Usage::Read && node.hops.is_some() { PLAIN } else { DIM };
        out.add(style, format!("{cost:>9}  ")).add(DIM, branch).add(PLAIN, local(&node.path));
        if let Some(edge) = node.via {
            out.add(DIM, format!("  {}", reached(node.usage, tree.edges[edge].line)));
        }
        out.end_line();
    };
    for node in &tree.files {
        node.hops.inspect(|&hops| row(&mut out, node, hops));
    }
    for (title, housekeeping) in [(t!("Never reached"), false), (t!("Not for the model"), true)] {
        let files = tree.files.iter().filter(|node| node.hops.is_none() && node.housekeeping == housekeeping);
        for (at, node) in files.enumerate() {
            if at == 0 {
                out.end_line().line(BOLD, &title);
            }
            row(&mut out, node, 0);
        }
    }
    for (style, title, references) in
        [(RED, t!("Broken"), &tree.broken), (YELLOW, t!("Works only in place"), &tree.outside)]
    {
        if !references.is_empty() {
            out.end_line().line(style, title);
        }
        for broken in references {
            out.line(PLAIN, format!("  {}:{}  {}", local(&broken.path), broken.line, fault(broken)));
        }
    }
    out
}

fn reached(usage: Usage, line: usize) -> Sentence {
    // A line's number has no marks between its thousands.
    let line = line.to_string();
    match usage {
        Usage::Read => t!("read, from line {line}", line),
        Usage::Run => t!("run, from line {line}", line),
        Usage::Copied => t!("copied, from line {line}", line),
    }
}

fn fault(Broken { target, kind, near_match, .. }: &Broken) -> Sentence {
    let fault = match kind {
        Breakage::Missing => t!("{target} is missing", target),
        Breakage::WrongCase => t!("{target} has the wrong letter case", target),
        Breakage::Decomposed => t!("{target} stores its accents another way", target),
        Breakage::LeavesFolder => t!("{target} leaves the skill's folder", target),
    };
    let suggestion = near_match.as_ref().map(|path| t!("did you mean {path}?", path));
    Sentence::separated([fault].into_iter().chain(suggestion), "; ")
}
