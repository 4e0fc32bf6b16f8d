use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use skillpeek_exchange::ViewState;
use skillpeek_exchange::link::{self, Link};
use skillpeek_harness::{Harness, set_up};
use skillpeek_source::format::byte_size;
use skillpeek_source::t;

use crate::options::{self, Format, Setup, Source, analyse};
use crate::sharing::{Carrier, Sent, Sharing};
use crate::terminal::{PLAIN, Printout, note, print_json};

/// Make a link that opens the files in the playground; nothing is uploaded
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek link my-skill
  skillpeek link my-skill --harness pi --base https://example.org/skillpeek/")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    playground: Playground,
    /// The harness that the link opens on
    #[arg(long, value_name = "ID", value_parser = options::harness(), default_value = "claude-code")]
    harness: Harness,
    #[command(flatten)]
    sharing: Sharing,
    #[command(flatten)]
    setup: Setup,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Args)]
pub struct Playground {
    /// Where the playground is served
    #[arg(long, value_name = "URL", env = "SKILLPEEK_BASE", default_value = env!("CARGO_PKG_HOMEPAGE"))]
    base: String,
}

pub fn run(options: &Options) -> Result<()> {
    let settings = options.setup.settings(&options.source.path, &[])?;
    let mut input = options.sharing.read(&options.source)?;
    options.setup.complete(&mut input, &settings)?;
    let sent = options.sharing.gather(input, &settings, Carrier::Link)?;
    print(
        sent,
        ViewState { harness: options.harness, settings, ..ViewState::default() },
        &options.playground,
        options.format,
    )
}

pub fn print(sent: Sent, state: ViewState, Playground { base }: &Playground, format: Format) -> Result<()> {
    let set_up = set_up::line(&analyse(&sent.input.folder, &state.settings));
    let stayed = sent.stayed_json();
    let link = Link { source: link::Content::Files(sent.input.folder), state };
    let base = base.split_once('#').map_or(base.as_str(), |(base, _)| base);
    let url = format!("{base}#{}", link::encode(&link)?);
    let summary = link::summary(&link, &url);
    if format == Format::Json {
        let left_out = summary.left_out.iter().map(|(path, bytes)| json!({"path": path, "bytes": bytes}));
        return print_json(&json!({
            "url": url,
            "set_up": set_up,
            "length": summary.length,
            "contents": summary.contents,
            "left_out": left_out.collect::<Value>(),
            "stayed": stayed,
            "too_long": summary.too_long,
        }));
    }
    Printout::default().line(PLAIN, url).print()?;
    note(set_up);
    let contents = summary.contents;
    note(t!(summary.length
        => "the link has {count} character. {contents}" | "the link has {count} characters. {contents}", contents));
    for (path, bytes) in summary.left_out {
        note(t!("{path} keeps only its name and size ({size})", path, size = byte_size(bytes)));
    }
    summary.too_long.inspect(|advice| note(t!("{advice} `skillpeek pack` makes one.", advice)));
    Ok(())
}
