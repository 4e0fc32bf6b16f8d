use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{Breakage, Broken, TreeFile, Usage};
use skillpeek_harness::meter::Tokens;
use skillpeek_harness::{Harness, Settings, TokenizerId, set_up};
use skillpeek_source::format::byte_size;
use skillpeek_source::paths::{inside, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;
use skillpeek_views::disclosure::Disclosure;
use skillpeek_views::picture::{self, Theme};

use crate::options::{self, Setup, Source, analyse, choose_skill};
use crate::terminal::{BOLD, DIM, PLAIN, Printout, RED, YELLOW, print_exactly, print_json};

/// Show which files a skill leads the model to, and what each costs
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek tree my-skill
  skillpeek tree skills --skill deploy --harness codex
  skillpeek tree my-skill --format svg > tree.svg")]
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
    /// Draw the SVG on a dark ground
    #[arg(long)]
    dark: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The picture that the page shows
    Svg,
}

pub fn run(options: &Options) -> Result<()> {
    let (input, settings) = options.setup.open(&options.source, &[options.harness])?;
    let settings = Settings { tokenizer: options.tokenizer, ..settings };
    let analysis = analyse(&input.folder, &settings);
    let disclosure = Disclosure::of(&analysis, options.harness, choose_skill(&analysis, options.skill.as_deref())?);
    match options.format {
        Format::Json => print_json(&json(&analysis, &disclosure)),
        Format::Text => text(&disclosure).line(DIM, set_up::line(&analysis)).print(),
        Format::Svg => {
            let theme = if options.dark { Theme::Dark } else { Theme::Light };
            print_exactly(picture::tree::draw(&disclosure, &picture::tree::Options::to_save(theme)).0.svg.as_bytes())
        }
    }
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

fn json(analysis: &Analysis, disclosure: &Disclosure) -> Value {
    let Disclosure { tree, basis, levels, cut, .. } = disclosure;
    let sections = disclosure.sections.iter().zip(&disclosure.section_tokens).map(|(section, tokens)| {
        json!({
            "title": section.title.to_string(),
            "level": section.level,
            "line": section.line,
            "parent": section.parent,
            "tokens": tokens.whole,
            "own_tokens": tokens.own,
            "sent": disclosure.is_sent(section),
        })
    });
    let files = tree.files.iter().zip(&disclosure.tokens).map(|(node, tokens)| {
        json!({
            "path": node.path,
            "reached": node.hops.is_some(),
            "tokens": tokens,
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
        "tokenizer": basis.tokenizer,
        "estimate": basis.estimate,
        "set_up": set_up::line(analysis),
        "levels": levels,
        "sections": sections.collect::<Value>(),
        "cut": cut.as_ref().map(|cut| json!({"first_line": cut.first_line, "last_line": cut.last_line})),
        "files": files.collect::<Value>(),
        "broken": tree.broken.iter().map(reference).collect::<Value>(),
        "outside": tree.outside.iter().map(reference).collect::<Value>(),
    })
}

fn text(disclosure: &Disclosure) -> Printout {
    /// A longer chain is drawn flat, or its indentation would outgrow the screen.
    const DEEPEST: usize = 12;
    let Disclosure { skill, harness, basis, levels, tree, .. } = disclosure;
    let files = || tree.files.iter().zip(disclosure.tokens.iter().copied());
    let [always, activated, demanded] =
        [levels.always, levels.on_activation, levels.on_demand].map(|tokens| basis.format(tokens));
    let mut out = Printout::default();
    let headline = t!(
        "{name}: {always} tokens always, {activated} on activation, {demanded} on demand",
        name = skill.name,
        always,
        activated,
        demanded
    );
    out.line(BOLD, headline);
    out.line(DIM, t!("In {harness} · {basis}", harness, basis = basis.label()));
    disclosure.loss().into_iter().for_each(|loss| _ = out.line(YELLOW, loss));
    out.end_line();
    let local = |path: &str| inside(parent(&skill.path), path).unwrap_or(path).to_owned();
    let row = |out: &mut Printout, (node, tokens): (&TreeFile, Tokens), depth: usize| {
        let cost = if node.binary { byte_size(node.size) } else { basis.format(tokens) };
        let branch = if depth == 0 { String::new() } else { format!("{}└ ", "  ".repeat(depth.min(DEEPEST) - 1)) };
        let style = if node.usage == Usage::Read && node.hops.is_some() { PLAIN } else { DIM };
        out.add(style, format!("{cost:>9}  ")).add(DIM, branch).add(PLAIN, local(&node.path));
        if let Some(edge) = node.via {
            out.add(DIM, format!("  {}", reached(node.usage, tree.edges[edge].line)));
        }
        out.end_line();
    };
    for file in files() {
        file.0.hops.inspect(|&hops| row(&mut out, file, hops));
    }
    for (title, housekeeping) in [(t!("Never reached"), false), (t!("Not for the model"), true)] {
        let files = files().filter(|(node, _)| node.hops.is_none() && node.housekeeping == housekeeping);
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
            out.line(PLAIN, format!("  {}:{}  {}", local(&broken.path), broken.line, broken.fault()));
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
