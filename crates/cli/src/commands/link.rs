use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use skillpeek_core::text::{byte_size, thousands};
use skillpeek_core::{Harness, Settings};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::{self, Link};

use crate::disk::Purpose;
use crate::options::{self, Format, NO_SKILL, Output, Setup, Source, analyse};
use crate::terminal::{PLAIN, Page, note, print_json};

/// Make a link that opens the files in the playground; nothing is uploaded
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek link my-skill
  skillpeek link my-skill --harness pi --base https://example.org/skillpeek/")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Where the playground is served
    #[arg(long, value_name = "URL", env = "SKILLPEEK_BASE", default_value = "http://localhost:8080/")]
    base: String,
    /// The harness that the link opens on
    #[arg(long, value_name = "ID", value_parser = options::harness(), default_value = "claude-code")]
    harness: Harness,
    /// Also include .env files, node_modules and caches
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    output: Output,
}

pub fn run(options: &Options) -> Result<()> {
    let input = options.source.read(Purpose::Share { binaries: false, all: options.all })?;
    ensure!(!analyse(&input.folder, &Settings::default()).skills().is_empty(), NO_SKILL);
    let state = ViewState { harness: options.harness, settings: options.setup.settings(), ..ViewState::default() };
    let link = Link { source: link::Source::Files(input.folder), state };
    let base = options.base.split_once('#').map_or(options.base.as_str(), |(base, _)| base);
    let url = format!("{base}#{}", link::encode(&link)?);
    let summary = link::summary(&link, &url);
    if options.output.format == Format::Json {
        let left_out = summary.left_out.iter().map(|(path, bytes)| json!({"path": path, "bytes": bytes}));
        return print_json(&json!({
            "url": url,
            "length": summary.length,
            "contents": summary.contents,
            "left_out": left_out.collect::<Value>(),
            "too_long": summary.too_long,
        }));
    }
    Page::default().line(PLAIN, url).print()?;
    note(format!("the link has {} characters. {}", thousands(summary.length), summary.contents));
    for (path, bytes) in summary.left_out {
        note(format!("{path} keeps only its name and size ({})", byte_size(bytes)));
    }
    summary.too_long.inspect(|advice| note(format!("{advice} `skillpeek pack` makes one.")));
    Ok(())
}
