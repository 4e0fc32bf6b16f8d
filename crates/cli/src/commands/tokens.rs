use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};
use skillpeek_harness::{Tokenizer, TokenizerId};
use skillpeek_source::format::thousands;
use skillpeek_source::limits::TEXT_FILE_BYTES;
use skillpeek_source::sentence::Phrase;
use skillpeek_source::{File, t};

use crate::options::{self, Format};
use crate::terminal::{BOLD, DIM, PLAIN, Printout, print_json};

/// Count the tokens in text files
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek tokens SKILL.md references/*.md --tokenizer claude
  git show HEAD:SKILL.md | skillpeek tokens -")]
pub struct Options {
    /// `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "ID", value_parser = options::tokenizer(), default_value = "o200k")]
    tokenizer: TokenizerId,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let tokenizer = Tokenizer::bundled(options.tokenizer);
    let counts =
        options.files.par_iter().map(|path| count(path, tokenizer).with_context(|| path.display().to_string()));
    let counts: Vec<usize> = counts.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    let files = options.files.iter().map(|path| path.to_string_lossy()).zip(&counts);
    if options.format == Format::Json {
        let files: Value = files.map(|(path, tokens)| json!({"path": path, "tokens": tokens})).collect();
        return print_json(&json!({"tokenizer": options.tokenizer, "files": files}));
    }
    let mut out = Printout::default();
    for (path, tokens) in files {
        out.line(PLAIN, format!("{:>9}  {path}", thousands(tokens)));
    }
    if counts.len() > 1 {
        out.line(BOLD, format!("{:>9}  {}", thousands(counts.iter().sum::<usize>()), t!("in all")));
    }
    out.line(DIM, t!("Tokenizer: {tokenizer}", tokenizer = Phrase(options.tokenizer.label()))).print()
}

fn count(path: &Path, tokenizer: &Tokenizer) -> Result<usize> {
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(TEXT_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= TEXT_FILE_BYTES, t!("this is larger than the limit of 10 MB for a text file"));
    Ok(tokenizer.count(File::new(bytes).text().context(t!("this is not a text file"))?))
}
