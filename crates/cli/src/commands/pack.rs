use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use skillpeek_checks::lint;
use skillpeek_exchange::archive;
use skillpeek_harness::{Placement, Settings, set_up};
use skillpeek_source::format::byte_size;
use skillpeek_source::{Folder, t};

use crate::disk;
use crate::findings::{self, Located};
use crate::options::{Format, Source, analyse, choose_skill};
use crate::sharing::{Carrier, Sharing};
use crate::terminal::{BOLD, DIM, Printout, note, print_json};

/// Zip a skill, and check it against claude.ai's upload rules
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
    #[command(flatten)]
    sharing: Sharing,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(options: &Options) -> Result<()> {
    let target = |folder: &Folder| {
        options.archive.clone().unwrap_or_else(|| format!("{}.zip", archive::top_folder(folder)).into())
    };
    let settings = Settings::default();
    let sent = options.sharing.gather(options.sharing.read(&options.source)?, &settings, Carrier::Zip(&target))?;
    let (input, path) = (&sent.input, target(&sent.input.folder));
    let name = path.to_string_lossy();
    ensure!(options.force || path.symlink_metadata().is_err(), t!("{name} exists; --force would replace it", name));
    let analysis = analyse(&input.folder, &settings);
    let problems = match choose_skill(&analysis, None) {
        Ok(skill) => lint::in_upload_of_folder(&analysis, skill),
        Err(_) if analysis.skills().is_empty() => Vec::new(),
        Err(_) => {
            note(t!("this archive holds several skills, and claude.ai takes one in each"));
            // A plugin or a project is not packed for an upload of skills.
            let is_library = matches!(analysis.placement(), Placement::Collection | Placement::Root);
            analysis
                .skills()
                .iter()
                .filter(|_| is_library)
                .flat_map(|skill| lint::in_upload(&analysis, skill))
                .collect()
        }
    };
    let problems: Vec<Located> = problems.into_iter().map(|finding| Located::new(input, finding)).collect();
    let bytes = archive::write(&input.folder)?;
    disk::replace(&path, &bytes, options.force).with_context(|| t!("cannot write {name}", name))?;

    let files = input.folder.files.len();
    if options.format == Format::Json {
        let findings = findings::json::items(&problems);
        let (bytes, stayed) = (bytes.len(), sent.stayed_json());
        return print_json(
            &json!({"path": name, "files": files, "bytes": bytes, "findings": findings, "stayed": stayed, "set_up": set_up::line(&analysis)}),
        );
    }
    let mut out = Printout::default();
    problems.iter().for_each(|located| findings::text::add(&mut out, located));
    let size = byte_size(bytes.len() as u64);
    let wrote = t!(files => "Wrote {name}: {count} file, {size}." | "Wrote {name}: {count} files, {size}.", name, size);
    out.line(DIM, set_up::line(&analysis)).line(BOLD, wrote).print()
}
