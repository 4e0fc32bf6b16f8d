//! What a harness is built from. Nothing here knows which harnesses there are.

mod behaviour;
mod builder;
mod call;
mod context;
mod diagnosis;
mod found;
mod input;
mod message;
mod order;
pub mod placeholders;
mod reading;
mod search;
mod traced;
mod unicode;

pub use behaviour::Behaviour;
pub use builder::CatalogBuilder;
pub use call::Call;
pub use context::{Context, PROJECT, Trial};
pub use found::Found;
pub use input::Input;
pub use message::{Bundled, Message, leading_lines, marked_entry};
pub use order::{sorted, walk_order};
pub use reading::Reading;
pub use traced::{Rewrite, TracedText, escaped, quote, with_loss, xml};
pub use unicode::{Class, collation_key};
