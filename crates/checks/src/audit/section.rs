//! The parts of an audit, and how each is shortened for a reader.

use serde::{Deserialize, Serialize};
use skillpeek_harness::actions::{ActionKind, Moment};
use skillpeek_source::sentence::{Phrase, Sentence};
use skillpeek_source::t;

use super::fact::{Fact, FactKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    Session,
    Load,
    Unasked,
    Chosen,
    Hidden,
    Keys,
    Hosts,
    Unread,
    Scripts,
    Unreached,
    Linked,
    Ignored,
}

impl Section {
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::Session, Self::Load, Self::Unasked, Self::Chosen, Self::Hidden, Self::Keys, Self::Hosts, Self::Unread,
        Self::Scripts, Self::Unreached, Self::Linked, Self::Ignored,
    ];

    pub(super) fn of(moment: Moment) -> Self {
        match moment {
            Moment::Session => Self::Session,
            Moment::Load => Self::Load,
            Moment::Unasked => Self::Unasked,
            Moment::Chosen => Self::Chosen,
        }
    }

    pub fn title(self) -> Phrase {
        match self {
            Self::Session => Phrase("By itself, in every session"),
            Self::Load => Phrase("When a skill or command loads"),
            Self::Unasked => Phrase("Without asking"),
            Self::Chosen => Phrase("If the model chooses to"),
            Self::Hidden => Phrase("Hidden text"),
            Self::Keys => Phrase("Shaped like a key"),
            Self::Hosts => Phrase("Hosts in commands and scripts"),
            Self::Unread => Phrase("Not read"),
            Self::Scripts => Phrase("Scripts that the model may run"),
            Self::Unreached => Phrase("Lines in scripts that nothing names"),
            Self::Linked => Phrase("Hosts that are only linked to"),
            Self::Ignored => Phrase("Other files that nothing names, not read"),
        }
    }

    pub fn explanation(self) -> Phrase {
        match self {
            Self::Session => Phrase("At the start or on an event, with your rights. No skill has to be used."),
            Self::Load => Phrase("Commands run before the model reads the text. Hooks stay on from then."),
            Self::Unasked => Phrase("The model may do this without your say. A skill's tools count once it is active."),
            Self::Chosen => Phrase("Lines of instructions and scripts that are worth a look."),
            Self::Hidden => Phrase("The model reads this, but a rendered page or an editor does not show it."),
            Self::Keys => Phrase("Text with the form of a password or an access key. It may be a sample."),
            Self::Hosts => Phrase("Naming one is not contacting it."),
            Self::Unread => Phrase("Nothing above covers what is in these."),
            Self::Scripts => Phrase("Each was read. If the model runs one, it has your rights."),
            Self::Unreached => {
                Phrase("They are installed too, and a path that is worked out at run time can lead to them.")
            }
            Self::Linked => Phrase("Addresses in text and comments."),
            Self::Ignored => Phrase("They are installed with the plugin, and are no scripts."),
        }
    }

    /// It is shown only on request.
    pub fn is_folded(self) -> bool {
        matches!(self, Self::Scripts | Self::Unreached | Self::Linked | Self::Ignored)
    }

    /// Each of its facts is a name and a few words.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Hosts | Self::Unread | Self::Scripts | Self::Linked | Self::Ignored)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub section: Section,
    /// What a hook or the like leads to follows it.
    pub facts: Vec<Fact>,
    /// How many more there are than are kept.
    pub more: usize,
}

/// In bytes.
const LONGEST_ROW: usize = 300;
const MOST_OCCASIONS: usize = 3;

impl Group {
    pub fn total(&self) -> usize {
        self.facts.len() + self.more
    }

    /// With one row for a file's tools, and one for a command that it gives for many events.
    pub(super) fn shorten(&mut self, most: usize) {
        let mut rows: Vec<(Fact, usize)> = Vec::new();
        let mut last_action = 0;
        for fact in std::mem::take(&mut self.facts) {
            let is_last = last_action + 1 == rows.len();
            match (
                rows.get_mut(last_action).filter(|(row, _)| row.kind == fact.kind && row.path == fact.path),
                fact.kind,
            ) {
                (Some((row, _)), FactKind::Action(ActionKind::Tool)) if is_last && row.excerpt.len() < LONGEST_ROW => {
                    row.excerpt = format!("{}, {}", row.excerpt, fact.excerpt);
                    row.deeds.extend(Vec::from_iter(fact.deeds.into_iter().filter(|deed| !row.deeds.contains(deed))));
                }
                (Some((row, count)), FactKind::Action(ActionKind::Hook)) if row.excerpt == fact.excerpt => {
                    *count += 1;
                    if *count <= MOST_OCCASIONS {
                        row.note = Sentence::separated([row.note.clone(), fact.note], "; ");
                    }
                }
                _ => {
                    last_action = if fact.via.is_none() { rows.len() } else { last_action };
                    rows.push((fact, 1));
                }
            }
        }
        self.more = rows.len().saturating_sub(most);
        let with_count = |(mut row, count): (Fact, usize)| {
            if count > MOST_OCCASIONS {
                let others = t!(count - MOST_OCCASIONS => "and on {count} more event" | "and on {count} more events");
                row.note = Sentence::separated([row.note, others], "; ");
            }
            row
        };
        self.facts = rows.into_iter().take(most).map(with_count).collect();
    }
}
