//! What a harness is built from. Nothing here knows which harnesses there are.

mod actions;
mod builder;
mod configuration;
mod context;
mod diagnosis;
mod found;
mod input;
mod manifest;
mod marketplace;
mod message;
pub mod placeholders;
mod places;
mod plugins;
mod reading;
mod search;
mod traced;
mod unicode;

pub use actions::{Action, ActionKind, ActionReader, Form, Holds, Keys, Moment, Sources};
pub use builder::{Behaviour, CatalogBuilder, Configurable};
pub use configuration::*;
pub use context::{Call, Context, Trial};
pub use found::Found;
pub use input::Input;
pub use manifest::{Manifest, json_text, one_or_many};
pub use marketplace::Listed;
pub use message::{Bundled, Frame, Message, leading_lines, marked_entry};
pub use places::{HOME_DIR, PROJECT, Root, absolute, site};
pub use plugins::{IN_PLUGIN, PLUGIN_SITE, SkillFolders, files_in, is_outermost_skill, json_path, skills_below};
pub use reading::Reading;
pub use search::{Place, walk_order};
pub use traced::{Rewrite, TracedText, escaped, quote, with_loss, xml};
pub use unicode::{Class, collation_key, is_listed_sequence, is_skin_tone};
