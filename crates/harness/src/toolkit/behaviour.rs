//! What a harness's folder has to supply.

use skillpeek_source::PerFile;

use super::{CatalogBuilder, Context, Message, Reading};
use crate::{Catalog, Profile};

/// A harness's facts, and the steps of its story up to activation.
pub struct Behaviour {
    pub profile: Profile,
    /// Reads a skill's main file.
    pub reading: PerFile<Reading>,
    /// Finds the skills, settles their names and order, and fits them to the budget.
    pub list: fn(&mut CatalogBuilder),
    /// Writes the whole catalog as sent.
    pub frame: fn(Context, &Catalog, &mut Message),
}
