//! Findings and their fixes.
//!
//! A rule file holds a small family of rules: their entries in the table, then their checks. [`Linter`] runs them. What a
//! harness does is asked of [`skillpeek_harness`], and what a reference leads to of [`crate::tree`].

// What a finding is, and what every rule works with.
mod config;
mod doubt;
mod editions;
mod finding;
mod language;
mod patterns;
mod phrasing;
mod rule;
mod scope;
mod settings;
mod silence;
mod subject;

// Working a fix out, proving it harmless, and showing it.
mod diff;
mod fixes;
mod gate;
mod slimming;

// The rules.
mod activation;
mod advice;
mod arrival;
mod catalog;
mod coverage;
mod frontmatter;
mod hooks;
mod launch;
mod manifests;
mod manual_only;
mod packaging;
mod references;
mod starts;
mod symlinks;
mod wiring;

// Running and explaining them.
mod explain;
mod linter;
mod repeats;

pub use advice::wants_slimming;
pub use arrival::needs_code_page;
pub use catalog::is_about_catalog;
pub use config::Config;
pub use diff::{DiffLine, FileDiff, preview};
pub use doubt::Doubt;
pub use editions::is_set_aside;
pub use explain::{Explanation, Section, explain, rule};
pub use finding::{Drafted, Finding, Fix, Severity, Standing};
pub use fixes::confirm_drafted;
pub use frontmatter::may_rename_folder;
pub use linter::{
    FAMILIES, Fixed, Linter, config, everywhere, fix_all, in_folder, in_skill, in_upload, in_upload_of_folder,
    is_manual_only, linter, make_manual_only, read_config, rule_ids, rules, stop_manual_only,
};
pub use phrasing::excerpt;
pub use rule::{Rule, Sample};
pub use slimming::{Occasion, Suggestion, draft_move, seldom_needed};
