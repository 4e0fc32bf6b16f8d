//! The table of all rules.

use skillpeek_source::File;

use super::subject::Subject;
use super::{
    Config, Finding, Rule, activation, advice, arrival, catalog, frontmatter, manual_only, packaging, references,
    wiring,
};

/// Every rule, by family, in the order of the manual.
pub const FAMILIES: &[(&str, &[&Rule])] = &[
    ("Being found", arrival::FOUND),
    ("Being read", arrival::READ),
    ("Fields", frontmatter::RULES),
    ("Manual-only skills", manual_only::RULES),
    ("Activation", activation::RULES),
    ("References", references::RULES),
    ("Advice", advice::RULES),
    ("The whole folder", catalog::RULES),
    ("Commands and subagents", wiring::RULES),
    ("Packaging", packaging::RULES),
];

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    FAMILIES.iter().flat_map(|(_, rules)| rules.iter().copied())
}

/// A check may look at the findings of those before it, so as not to report one cause twice.
pub(super) type Check = fn(&mut Subject);

pub(super) const SKILL_CHECKS: &[Check] = &[
    arrival::check,
    frontmatter::check,
    manual_only::check,
    activation::check,
    references::check,
    wiring::check_skill,
    advice::check,
];

/// Whatever of a config can be understood, and a finding for each part that cannot. `path` labels the findings.
pub fn read_config(path: &str, file: &File) -> (Config, Vec<Finding>) {
    Config::read(path, file, &Vec::from_iter(rules().map(|rule| rule.id)))
}
