//! The disclosure tree: which files a skill leads the model to, and what each costs.
//!
//! `scan` finds the text in one file that may name another, and `index` says which of the skill's files it does name.
//! `walk` follows those outward from the main file, and hands what names nothing to `broken`.

mod broken;
mod index;
mod intent;
mod launch;
mod mention;
mod near_match;
mod outline;
mod passage;
mod path_scan;
mod program;
mod rename;
mod role;
mod scan;
mod script;
mod slimming;
mod start;
mod symlinks;
mod unresolved;
mod verbs;
mod walk;
mod written_path;

pub use broken::{Breakage, Broken};
pub use launch::Launch;
pub(crate) use launch::scripts_of;
pub use outline::{Section, enclosing, section_at, sections};
pub use program::Programs;
pub use rename::{Caveat, Concern, Renaming, rename, rename_skill_folder};
pub use role::{Usage, is_script};
pub(crate) use role::{is_for_people, is_instructions};
pub use slimming::{SectionMove, Slimming, fold_in, move_out};
pub use start::{Origin, Start};
pub(crate) use start::{PLUGIN_ROOT, is_in_a_home, variable_name};
pub(crate) use symlinks::link_as_text;
pub(crate) use walk::of;
pub use walk::{Naming, Reference, Tree, TreeFile};
pub(crate) use written_path::as_link_target;
pub use written_path::{linked, local_path};
