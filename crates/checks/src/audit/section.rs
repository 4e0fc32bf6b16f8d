//! The parts of an audit.

use serde::{Deserialize, Serialize};
use skillpeek_harness::actions::Moment;
use skillpeek_source::sentence::Phrase;

use super::fact::Fact;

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
    /// Only in an audit that is shortened.
    Further,
    Scripts,
    Unreached,
    Linked,
    Ignored,
}

impl Section {
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::Session, Self::Load, Self::Unasked, Self::Chosen, Self::Hidden, Self::Keys, Self::Hosts, Self::Unread,
        Self::Further, Self::Scripts, Self::Unreached, Self::Linked, Self::Ignored,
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
            Self::Further => Phrase("More behind the hooks and commands"),
            Self::Scripts => Phrase("Scripts that the model may run"),
            Self::Unreached => Phrase("Lines in files that nothing leads to"),
            Self::Linked => Phrase("Hosts that are only linked to"),
            Self::Ignored => Phrase("Other files that nothing names, not read"),
        }
    }

    pub fn explanation(self) -> Phrase {
        match self {
            Self::Session => Phrase("At the start or on an event, with no skill in use."),
            Self::Load => Phrase("Commands run before the model reads the text; hooks stay on."),
            Self::Unasked => Phrase("No prompt stops these. A skill's own count once it is active."),
            Self::Chosen => Phrase("Lines of instructions and scripts, the most telling first."),
            Self::Hidden => Phrase("The model reads this, but a rendered page or an editor does not show it."),
            Self::Keys => Phrase("Text with the form of a password or an access key. It may be a sample."),
            Self::Hosts => Phrase("Naming one is not contacting it."),
            Self::Unread => Phrase("Nothing above covers what is in these."),
            Self::Further => Phrase("The scripts and lines that are only counted above."),
            Self::Scripts => Phrase("Each was read. If the model runs one, it has your rights."),
            Self::Unreached => Phrase("They are installed too, so a script or the model can still come upon them."),
            Self::Linked => Phrase("Addresses in text and comments."),
            Self::Ignored => Phrase("They are installed with the plugin."),
        }
    }

    /// It is neither cut nor folded, or a row of harmless hooks could push another out of sight.
    pub fn is_shown_whole(self) -> bool {
        matches!(self, Self::Session | Self::Load | Self::Unasked)
    }

    /// It is shown only on request.
    pub fn is_folded(self) -> bool {
        matches!(self, Self::Further | Self::Scripts | Self::Unreached | Self::Linked | Self::Ignored)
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

impl Group {
    pub fn total(&self) -> usize {
        self.facts.len() + self.more
    }
}
