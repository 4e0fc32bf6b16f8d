//! The views and their tabs, which links and drafts store by id.

use skillpeek_exchange::ViewState;
use skillpeek_source::sentence::Phrase;

/// One of a row of tabs. Declare them with [`tabs!`].
pub trait Tab: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &[Self];

    fn id(self) -> &'static str;

    fn title(self) -> Phrase;

    /// An id that this release does not know stands for the first tab.
    fn from_id(id: &str) -> Self {
        Self::ALL.iter().copied().find(|tab| tab.id() == id).unwrap_or(Self::ALL[0])
    }
}

/// An enum of tabs in their order on screen, each with its id and its title.
macro_rules! tabs {
    ($visibility:vis enum $name:ident { $($tab:ident = ($id:literal, $title:expr),)+ }) => {
        #[derive(Clone, Copy, PartialEq)]
        $visibility enum $name { $($tab),+ }

        impl $crate::document::Tab for $name {
            const ALL: &[Self] = &[$(Self::$tab),+];

            fn id(self) -> &'static str {
                match self { $(Self::$tab => $id),+ }
            }

            fn title(self) -> skillpeek_source::sentence::Phrase {
                match self { $(Self::$tab => $title),+ }
            }
        }
    };
}
pub(crate) use tabs;

tabs! {
    pub enum View {
        Skill = ("", Phrase("Skill")),
        Library = ("library", Phrase("Library")),
        Changes = ("changes", Phrase("Changes")),
        Learn = ("learn", Phrase("Learn")),
    }
}

tabs! {
    pub enum SkillTab {
        Catalog = ("", Phrase("Catalog")),
        Activation = ("activation", Phrase("Activation")),
        Tree = ("tree", Phrase("Tree")),
        Compare = ("compare", Phrase("Compare")),
        Context = ("context", Phrase("Context")),
        Triggers = ("triggers", Phrase("Triggers")),
        Audit = ("install", Phrase("Before you install")),
    }
}

tabs! {
    pub enum LibraryTab {
        Overview = ("overview", Phrase("Overview")),
        Skills = ("", Phrase("Skills")),
        Budget = ("budget", Phrase("Budget")),
        Graph = ("graph", Phrase("Graph")),
        Roster = ("roster", Phrase("Commands and subagents")),
        Triggers = ("triggers", Phrase("Triggers")),
    }
}

impl View {
    pub fn of(state: &ViewState) -> Self {
        Self::from_id(&state.view)
    }
}

impl LibraryTab {
    pub fn show_in(self, state: &mut ViewState) {
        (state.view, state.tab) = (View::Library.id().into(), self.id().into());
    }
}

impl SkillTab {
    /// These need the whole width.
    pub fn hides_editor(self) -> bool {
        matches!(self, Self::Tree | Self::Compare | Self::Context)
    }
}
