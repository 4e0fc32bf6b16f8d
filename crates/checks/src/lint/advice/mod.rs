//! Advice on how a skill is written. What rests on wording knows English and Russian, and is silent otherwise.

mod length;
mod prose;
mod routing;
mod scripts;

pub use length::wants_slimming;
pub(super) use routing::WITHOUT_WHEN;

use skillpeek_source::words::{self, fold, lists};

use super::Rule;
use super::subject::Subject;

pub(super) const RULES: &[&[Rule]] = &[routing::RULES, length::RULES, prose::RULES, scripts::RULES];

pub(super) fn check(subject: &mut Subject) {
    let description = fold(subject.front.text("description").unwrap_or_default());
    if lists::RETIRED_OPENINGS.has_any(words::split(&description).next()) {
        return;
    }
    routing::check(subject);
    length::check(subject);
    prose::check(subject);
    scripts::check(subject);
}
