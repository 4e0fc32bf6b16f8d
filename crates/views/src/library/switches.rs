//! Trying skills out as switched off or manual-only, and making that so in the files.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Doubt};
use skillpeek_checks::wiring::{self, Edge, EdgeKind, Fault};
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

    /// What the skill, command or subagent at `path` is being tried out as.
    pub fn tried(settings: &Settings, path: &str) -> Option<Self> {
        let all = [&settings.switched_on, &settings.manual_only, &settings.switched_off];
        Self::ALL.into_iter().zip(all).rfind(|(_, paths)| paths.contains(path)).map(|(switch, _)| switch)
    }

    pub(super) fn set(tried: Option<Self>, settings: &mut Settings, path: &str) {
        let all = [&mut settings.switched_on, &mut settings.manual_only, &mut settings.switched_off];
        for (switch, paths) in Self::ALL.into_iter().zip(all) {
            _ = if tried == Some(switch) { paths.insert(path.into()) } else { paths.remove(path) };
        }
    }
}

/// What it takes to make the switches in the settings real.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SwitchChanges {
    /// Nothing is deleted: what is switched off gets `.off` after its file's name, which no harness reads.
    pub changes: Vec<Change>,
    pub refused: Vec<Refusal>,
    /// One for each command, subagent or skill that stays, and relies on one that it could no longer reach.
    pub broken: Vec<Sentence>,
}

/// A file that cannot safely be switched as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub path: String,
    pub doubt: Doubt,
}

pub fn switches_as_changes(analysis: &Analysis) -> SwitchChanges {
    let paths = analysis.registry().items.iter().filter_map(|item| item.node.path.as_deref());
    let switched_to = |switch| paths.clone().filter(move |path| Switch::tried(analysis.settings, path) == Some(switch));
    let [manual, on] = [Switch::ManualOnly, Switch::On].map(|switch| Vec::from_iter(switched_to(switch)));
    let results = lint::make_manual_only(analysis, &manual).into_iter().chain(lint::stop_manual_only(analysis, &on));
    let mut planned = SwitchChanges { broken: broken(analysis), ..SwitchChanges::default() };
    for (path, changes) in manual.iter().chain(&on).zip(results) {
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

fn broken(analysis: &Analysis) -> Vec<Sentence> {
    let graph = wiring::graph(analysis);
    let stays =
        |at: usize| graph.nodes[at].path.as_ref().is_some_and(|it| !analysis.settings.switched_off.contains(it));
    let sentence = |edge: &Edge| {
        let (from, to) = (graph.nodes[edge.from].label(), graph.nodes[edge.to].label());
        match edge.kind {
            EdgeKind::Preloads => t!("`{from}` preloads `{to}`, and would start without it.", from, to),
            _ => t!("`{from}` calls on `{to}`, and could no longer reach it.", from, to),
        }
    };
    graph.edges.iter().filter(|edge| edge.fault == Some(Fault::TriedOut) && stays(edge.from)).map(sentence).collect()
}
