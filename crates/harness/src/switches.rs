//! Making the skills that are tried as off or manual-only so in one harness's own settings.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skillpeek_source::change::Change;
use skillpeek_source::paths::{is_at_home, join};
use skillpeek_source::{File, Folder};

use crate::toolkit::{Addition, Wish, with_additions};
use crate::{Harness, Installation, Placement, Settings, subagents};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InSettings {
    /// To the project's file.
    pub changes: Vec<Change>,
    /// The paths of the skills, commands and subagents that those changes switch.
    pub switched: BTreeSet<String>,
    /// A file at home, and what to add to it. We do not write it, since we hold only a part of it.
    pub at_home: Option<(String, String)>,
    /// Those for which the harness has no such setting, or another setting would overrule it.
    pub unable: Vec<String>,
}

/// A path, the site of the settings file for it, and what to add there.
type Planned<'a> = (&'a str, String, Addition);

pub fn in_settings(installation: &Installation, harness: Harness) -> InSettings {
    let Settings { switched_off, manual_only, .. } = installation.settings;
    let untried = installation.settings.untried();
    let before = Installation::new(installation.folder, &untried, installation.tokenizers);
    let mut planned = plan(&before, harness, switched_off, manual_only);

    // Whether a setting has its effect depends on all the others, so it is tried.
    let mut folder = before.folder.clone();
    folder.files.extend(written(&before, &planned, before.folder));
    let after = Installation::new(&folder, &untried, installation.tokenizers);
    let denied = subagents::all(&after).into_iter().filter(|it| it.switched_off.is_some()).map(|it| it.file.path);
    let denied = BTreeSet::from_iter(denied);
    planned.retain(|(path, ..)| match after.catalog(harness).verdicts.get(*path) {
        Some(verdict) => verdict.entry.is_none() && !verdict.model_can_invoke,
        None => denied.contains(*path),
    });

    let able = BTreeSet::from_iter(planned.iter().map(|(path, ..)| *path));
    let unable = switched_off.union(manual_only).filter(|path| !able.contains(path.as_str())).cloned().collect();
    let (at_home, in_project): (Vec<_>, Vec<_>) = planned.into_iter().partition(|(_, site, _)| is_at_home(site));
    let change = |(path, file)| Change::Write { path, file };
    let to_paste = |(path, file): (String, File)| Some((path, file.text()?.to_owned()));
    InSettings {
        changes: written(&before, &in_project, before.folder).into_iter().map(change).collect(),
        switched: in_project.iter().map(|(path, ..)| path.to_string()).collect(),
        at_home: written(&before, &at_home, &Folder::default()).pop().and_then(to_paste),
        unable,
    }
}

fn plan<'a>(
    installation: &Installation,
    harness: Harness,
    off: &'a BTreeSet<String>,
    manual: &'a BTreeSet<String>,
) -> Vec<Planned<'a>> {
    let subagents = subagents::all(installation).into_iter().filter(|_| harness.profile().has_subagents);
    let subagents = BTreeMap::from_iter(subagents.filter_map(|it| Some((it.file.path, it.entry.ok()?.name))));
    let planned = |path: &'a String| {
        let verdict = installation.catalog(harness).verdicts.get(path);
        let wish = Wish {
            name: verdict.map_or_else(|| subagents.get(path), |verdict| verdict.name.as_ref())?,
            location: verdict.map_or("", |verdict| &verdict.location),
            is_subagent: verdict.is_none(),
            is_manual: !off.contains(path),
        };
        let assignment = (harness.behaviour().settings.switch)(&wish)?;
        let in_project =
            assignment.in_project.filter(|_| installation.placement() == Placement::Project && !is_at_home(path));
        let site = in_project.map_or(assignment.at_home.into(), |file| join(&installation.contents.cwd, file));
        Some((path.as_str(), site, assignment.addition))
    };
    off.union(manual).filter_map(planned).collect()
}

/// Each settings file of `folder` with what is planned for it, by its path.
fn written(installation: &Installation, planned: &[Planned], folder: &Folder) -> Vec<(String, File)> {
    let mut by_site: BTreeMap<&str, Vec<&Addition>> = BTreeMap::new();
    planned.iter().for_each(|(_, site, addition)| by_site.entry(site).or_default().push(addition));
    let write = |(site, mut additions): (&str, Vec<&Addition>)| {
        let path = installation.context(Harness::default()).path_of(site)?;
        let file = folder.files.get(path);
        (file.is_some() || folder.check_free(path).is_ok()).then_some(())?;
        Some((path.to_owned(), with_additions(file, &mut additions)?))
    };
    by_site.into_iter().filter_map(write).collect()
}
