//! The list of harnesses. Each has a folder here that exports a `BEHAVIOUR`, its `SOURCES`, an `install` and an `activate`,
//! and sees no other harness.

use serde::{Deserialize, Serialize};
use skillpeek_source::sentence::{Hole, Sentence};

use crate::contents::Plugins;
use crate::toolkit::{Behaviour, Call, Context, Sources};
use crate::{Activation, Model, Profile};

/// Each line is `Variant in folder as "id"`. Links and configurations store the id.
macro_rules! harnesses {
    (real { $($real:ident in $folder:ident as $id:literal,)+ } formats { $($formats:tt)+ }) => {
        harnesses!($($real in $folder as $id,)+ $($formats)+);

        impl Harness {
            /// Those that run skills.
            pub const REAL: [Self; [$($id),+].len()] = [$(Self::$real),+];

            /// Where it finds things to run. Kept out of [`Behaviour`], like [`Self::activate`].
            pub(crate) fn sources(self) -> &'static Sources {
                match self {
                    $(Self::$real => &$folder::SOURCES,)+
                    _ => &Sources::NONE,
                }
            }
        }
    };
    ($($variant:ident in $folder:ident as $id:literal,)+) => {
        $(pub mod $folder;)+

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Harness {
            $(#[serde(rename = $id)] $variant,)+
        }

        impl Harness {
            /// The real ones, and then those that only have a catalog format.
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$variant),+];

            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)+
                }
            }

            pub(crate) fn behaviour(self) -> &'static Behaviour {
                match self {
                    $(Self::$variant => &$folder::BEHAVIOUR,)+
                }
            }

            /// Reads the manifests of the plugins that it installs. Of the contents it is told only where the folder is.
            /// Kept out of [`Behaviour`] for [`crate::readers`].
            pub(crate) fn install(self, context: Context) -> Plugins {
                match self {
                    $(Self::$variant => $folder::install(context),)+
                }
            }

            /// Kept out of [`Behaviour`], so that the page can load this code after its first screen.
            pub(crate) fn activate(self, call: &Call) -> Activation {
                match self {
                    $(Self::$variant => $folder::activate(call),)+
                }
            }
        }
    };
}

harnesses! {
    real {
        ClaudeCode in claude_code as "claude-code",
        Codex in codex as "codex",
        Pi in pi as "pi",
        OpenCode in opencode as "opencode",
        Gemini in gemini as "gemini",
        Copilot in copilot as "copilot",
    }
    formats {
        Reference in reference as "reference",
    }
}

impl Default for Harness {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl Hole for Harness {
    fn fill(&self) -> Sentence {
        Sentence::verbatim(self.title())
    }
}

impl Harness {
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|harness| harness.id() == id)
    }

    pub fn is_real(self) -> bool {
        Self::REAL.contains(&self)
    }

    pub fn profile(self) -> &'static Profile {
        &self.behaviour().profile
    }

    pub fn title(self) -> &'static str {
        self.profile().title
    }

    /// The default comes first.
    pub fn models(self) -> &'static [Model] {
        self.profile().models
    }
}
