//! Trying skills out as switched off or manual-only, and making that so in the files.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Doubt};
use skillpeek_harness::Settings;
use skillpeek_source::change::Change;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Switch {
    On,
    ManualOnly,
    Off,
}

impl Switch {
    pub const ALL: [Self; 3] = [Self::On, Self::ManualOnly, Self::Off];

    pub fn label(self) -> Sentence {
        match self {
            Self::On => t!("On"),
            Self::ManualOnly => t!("Manual"),
            Self::Off => t!("Off"),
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
        for (switch, paths) in [(Self::Off, &mut settings.switched_off), (Self::ManualOnly, &mut settings.manual_only)]
        {
            if switch == self {
                paths.insert(path.into());
            } else {
                paths.remove(path);
            }
        }
    }
}

/// What it takes to make the switches in the settings real.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SwitchChanges {
    /// Nothing is deleted: what is switched off gets `.off` after its file's name, which no harness reads.
    pub changes: Vec<Change>,
    pub refused: Vec<Refusal>,
}

/// A file that cannot safely be made manual-only as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub path: String,
    pub doubt: Doubt,
}

pub fn switches_as_changes(analysis: &Analysis) -> SwitchChanges {
    let paths = analysis.registry().items.iter().filter_map(|item| item.node.path.as_deref());
    let switched_to = |switch| paths.clone().filter(move |path| Switch::of(analysis.settings, path) == switch);
    let (mut planned, manual) = (SwitchChanges::default(), Vec::from_iter(switched_to(Switch::ManualOnly)));
    for (path, changes) in manual.iter().zip(lint::make_manual_only(analysis, &manual)) {
        match changes {
            Ok(changes) => planned.changes.extend(changes),
            Err(doubt) => planned.refused.push(Refusal { path: (*path).to_owned(), doubt }),
        }
    }
    for path in switched_to(Switch::Off) {
        let mut to = format!("{path}.off");
        while analysis.folder.files.contains_key(&to) || analysis.folder.under(&to).next().is_some() {
            to.push_str(".off");
        }
        planned.changes.push(Change::Rename { from: path.to_owned(), to });
    }
    planned
}
