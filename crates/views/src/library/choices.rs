//! Trying skills out as switched off or manual-only, and making that so in the files.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Doubt};
use skillpeek_harness::Settings;
use skillpeek_source::change::Change;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    On,
    ManualOnly,
    Off,
}

impl Choice {
    pub const ALL: [Self; 3] = [Self::On, Self::ManualOnly, Self::Off];

    pub fn label(self) -> &'static str {
        match self {
            Self::On => "On",
            Self::ManualOnly => "Manual",
            Self::Off => "Off",
        }
    }

    /// `path` is a skill's, a command's or a subagent's.
    pub fn of(settings: &Settings, path: &str) -> Self {
        if settings.switched_off.contains(path) {
            Self::Off
        } else if settings.manual_only.contains(path) {
            Self::ManualOnly
        } else {
            Self::On
        }
    }

    pub fn set(self, settings: &mut Settings, path: &str) {
        for (choice, paths) in [(Self::Off, &mut settings.switched_off), (Self::ManualOnly, &mut settings.manual_only)]
        {
            if choice == self {
                paths.insert(path.into());
            } else {
                paths.remove(path);
            }
        }
    }
}

/// What it takes to make the choices in the settings real.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChosenChanges {
    /// Nothing is deleted: what is switched off gets `.off` after its file's name, which no harness reads.
    pub changes: Vec<Change>,
    /// The paths that cannot safely be made manual-only as they stand.
    pub refused: Vec<(String, Doubt)>,
}

pub fn choices_as_changes(analysis: &Analysis) -> ChosenChanges {
    let paths = analysis.directory().items.iter().filter_map(|item| item.node.path.as_deref());
    let chosen_as = |choice| paths.clone().filter(move |path| Choice::of(analysis.settings, path) == choice);
    let (mut chosen, manual) = (ChosenChanges::default(), Vec::from_iter(chosen_as(Choice::ManualOnly)));
    for (path, changes) in manual.iter().zip(lint::make_manual_only(analysis, &manual)) {
        match changes {
            Ok(changes) => chosen.changes.extend(changes),
            Err(doubt) => chosen.refused.push(((*path).to_owned(), doubt)),
        }
    }
    for path in chosen_as(Choice::Off) {
        let mut to = format!("{path}.off");
        while analysis.folder.files.contains_key(&to) || analysis.folder.under(&to).next().is_some() {
            to.push_str(".off");
        }
        chosen.changes.push(Change::Rename { from: path.to_owned(), to });
    }
    chosen
}
