//! Rules on commands and subagents, and on how they connect to skills. All of them are about Claude Code.

mod definitions;
mod links;

use skillpeek_harness::Harness;

use super::{Finding, Rule};
use crate::Analysis;
use crate::wiring::NodeKind;

pub(super) const RULES: &[&[Rule]] = &[definitions::RULES, links::RULES];

/// The findings in commands and subagents.
pub(super) fn check(analysis: &Analysis) -> Vec<Finding> {
    let items = &analysis.registry().items;
    let others = (0..items.len()).filter(|&index| items[index].node.kind != NodeKind::Skill);
    others.flat_map(|index| check_item(analysis, index)).collect()
}

/// The findings in a skill's main file.
pub(super) fn check_skill(skill: &mut super::subject::Subject) {
    if let Some(index) = skill.analysis.registry().at(skill.path) {
        skill.findings.extend(check_item(skill.analysis, index));
    }
}

fn check_item(analysis: &Analysis, index: usize) -> Vec<Finding> {
    let Some(subject) = definitions::Subject::of(analysis, index) else { return Vec::new() };
    let findings = definitions::check(&subject).into_iter().chain(links::check(&subject));
    findings.map(|finding| finding.harnesses(&[Harness::ClaudeCode]).placed(subject.path, Some(subject.file))).collect()
}
