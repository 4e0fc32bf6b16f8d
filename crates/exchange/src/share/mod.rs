//! What leaves with a link or a zip. Only what a harness reads goes, and the user has the last word on each file.

mod definitions;
mod install;
mod links;
mod note;
mod plan;
mod plugins;
mod private;
mod reason;
mod settings;
mod skills;
mod sorter;

pub use install::Installable;
pub use plan::{Item, Overrides, Plan};
pub(crate) use private::is_private_path;
pub use reason::Reason;
pub use sorter::{GIT_IGNORE_FILES, Surroundings};

use skillpeek_checks::Analysis;
use skillpeek_checks::lint::Config;
use skillpeek_source::Folder;
use skillpeek_source::paths::is_at_home;
use sorter::Sorter;

use crate::intake::is_main_file;

/// Decides for every file whether it goes, stays, or stays but for what the results need to know of it.
pub fn plan(analysis: &Analysis, surroundings: &Surroundings, overrides: &Overrides) -> Plan {
    let folder = analysis.folder;
    let mut sorter = Sorter::new(analysis, surroundings);
    sorter.take(Config::file_in(folder).map_or(Config::FILE, |(path, _)| path), Reason::Config);
    plugins::offer(analysis, &mut sorter);
    definitions::offer(analysis, &mut sorter);
    skills::offer(analysis, &mut sorter);
    overrides.added.iter().for_each(|path| sorter.add(path));
    sorter.hold_back_symlinks();
    let is_beside = |path: &str| !overrides.is_link && overrides.only.is_none() && is_at_home(path);
    let mut plan =
        Plan::of(folder, overrides, |path| if is_beside(path) { Reason::AtHome } else { sorter.reason(path) });
    if overrides.is_link && overrides.only.is_none() {
        plan.add_settings(settings::reduced(analysis), overrides);
    }
    plan.installable = Installable::of(analysis.skills(), &plan.files(folder));

    // In a skill's own folder the note would be one more of its files.
    let is_one_skill = analysis.skills().iter().any(|skill| skill.dir.as_deref() == Some(""))
        && plan.items.iter().all(|item| item.reason != Reason::Unreached);
    if overrides.only.is_none()
        && !is_one_skill
        && let Some(note) = note::of(analysis, &plan.files(folder))
    {
        plan.add_note(&note, overrides);
    }
    plan
}

/// For when the folder cannot be analysed: the skills' main files, and what the user edited or ticked.
pub fn bare_plan(folder: &Folder, overrides: &Overrides) -> Plan {
    Plan::of(folder, overrides, |path| if is_main_file(path) { Reason::Skill } else { Reason::Unread })
}
