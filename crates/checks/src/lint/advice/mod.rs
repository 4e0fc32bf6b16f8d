//! Advice on how a skill is written. What rests on wording knows English and Russian, and is silent otherwise.

mod length;
mod prose;
mod routing;
mod scripts;
mod sections;

pub(super) use prose::language;
pub(super) use sections::shorten;

use super::Rule;
use super::subject::Subject;

pub(super) const RULES: &[&Rule] = &[
    &routing::WITHOUT_WHEN,
    &routing::RISKY,
    &routing::ALWAYS_ON,
    &length::EMPTY_BODY,
    &length::LONG_BODY,
    &prose::FILLER,
    &prose::NO_GOTCHAS,
    &scripts::SHOULD_BE_SCRIPT,
];

pub(super) fn check(subject: &mut Subject) {
    routing::check(subject);
    length::check(subject);
    prose::check(subject);
    scripts::check(subject);
}
