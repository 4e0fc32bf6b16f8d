//! The one line that says which set-up an answer is for.

use std::collections::BTreeSet;

use skillpeek_source::paths::HOME;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::{Contents, Installation, Placement};

/// What the folder is taken as, such as `a skills directory`.
pub fn taken_as(installation: &Installation) -> Sentence {
    let Contents { placement, cwd, .. } = &installation.contents;
    match placement {
        Placement::Collection if installation.is_library() || installation.skills().is_empty() => {
            t!("a collection, each skill installed by itself")
        }
        Placement::Collection => t!("one skill, installed by itself"),
        Placement::Plugin => plugins(installation),
        Placement::Root => t!("a skills directory"),
        Placement::Project if cwd.is_empty() => t!("a project, started at its top"),
        Placement::Project => t!("a project, started in `{cwd}`", cwd),
    }
}

pub fn line(installation: &Installation) -> Sentence {
    let what = taken_as(installation);
    let home = if has_home(installation) { t!("with a home folder") } else { t!("with an empty home folder") };
    match &installation.contents.guess {
        Some(guess) => t!("Taken as {what}, {home}. That is a guess: {why}.", what, home, why = guess.why()),
        None => t!("Taken as {what}, {home}.", what, home),
    }
}

fn plugins(installation: &Installation) -> Sentence {
    let chosen = Vec::from_iter(installation.offered_plugins().filter(|plugin| !plugin.is_passed_over));
    match chosen[..] {
        _ if !installation.is_marketplace() => t!("a plugin"),
        [] => t!("a marketplace"),
        [only] => t!("a marketplace with `{id}` installed", id = only.id),
        _ if installation.judges_plugins_apart() => {
            t!("a marketplace, each of its {count} plugins installed by itself", count = chosen.len())
        }
        _ => t!("a marketplace with {count} plugins installed together", count = chosen.len()),
    }
}

/// The folders below a project's top that have skills, commands or subagents of their own.
pub fn packages<'a>(installation: &'a Installation) -> BTreeSet<&'a str> {
    let contents = &installation.contents;
    let of_skills = contents.places.iter().filter_map(|place| place.package.as_deref());
    let others = contents.commands.iter().chain(&contents.subagents).map(|definition| definition.base.as_str());
    of_skills.chain(others).filter(|dir| !matches!(*dir, "" | HOME)).collect()
}

pub fn has_home(installation: &Installation) -> bool {
    installation.folder.under(HOME).next().is_some()
}
