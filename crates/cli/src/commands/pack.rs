use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use skillpeek_core::Settings;
use skillpeek_core::text::{byte_size, plural};
use skillpeek_exchange::archive;

use crate::disk::{self, Purpose};
use crate::findings::{self, Located};
use crate::options::{Format, NO_SKILL, Output, Source, analyse, choose_skill};
use crate::terminal::{BOLD, Page, note, print_json};

/// Zip a skill, and check it against claude.ai's reported upload rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  skillpeek pack my-skill
  skillpeek pack my-skill --output dist/my-skill.skill --force")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The archive to write [default: NAME.zip]
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    archive: Option<PathBuf>,
    /// Replace the archive if it exists
    #[arg(long)]
    force: bool,
    /// Also include .env files, node_modules and caches
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: Output,
}

pub fn run(options: &Options) -> Result<()> {
    let mut input = options.source.read(Purpose::Share { binaries: true, all: options.all })?;
    let path = options.archive.clone().unwrap_or_else(|| format!("{}.zip", archive::top_folder(&input.folder)).into());
    ensure!(options.force || path.symlink_metadata().is_err(), "{} exists; --force would replace it", path.display());
    if let Ok(earlier) = path.canonicalize() {
        input.folder.files.retain(|file, _| input.root.join(file) != earlier);
    }
    let settings = Settings::default();
    let analysis = analyse(&input.folder, &settings);
    ensure!(!analysis.skills().is_empty(), NO_SKILL);
    let problems = match choose_skill(&analysis, None) {
        Ok(skill) => analysis.packaging(skill),
        Err(_) => {
            note("this archive holds several skills, and claude.ai takes one in each");
            Vec::new()
        }
    };
    let problems: Vec<Located> = problems.into_iter().map(|finding| Located::new(&input, finding)).collect();
    let bytes = archive::write(&input.folder)?;
    disk::replace(&path, &bytes, options.force).with_context(|| format!("cannot write {}", path.display()))?;

    let files = input.folder.files.len();
    if options.output.format == Format::Json {
        let (path, findings) = (path.to_string_lossy(), findings::json::items(&problems));
        return print_json(&json!({"path": path, "files": files, "bytes": bytes.len(), "findings": findings}));
    }
    let mut page = Page::default();
    problems.iter().for_each(|located| findings::text::add(&mut page, located));
    let size = byte_size(bytes.len() as u64);
    page.line(BOLD, format!("Wrote {}: {}, {size}.", path.display(), plural(files, "file"))).print()
}
