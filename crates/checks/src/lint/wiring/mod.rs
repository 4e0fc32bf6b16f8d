//! Rules on commands and subagents, and on how they connect to skills. All of them are about Claude Code.

mod definitions;
mod links;
mod on_load;
mod subagents;

use skillpeek_harness::Harness;

use super::scope::Filter;
use super::{Finding, Rule};
use crate::wiring::NodeKind;

pub(super) const RULES: &[&[Rule]] = &[definitions::RULES, subagents::RULES, on_load::RULES, links::RULES];

/// The findings in commands and subagents.
pub(super) fn check(filter: Filter) -> Vec<Finding> {
    let items = &filter.analysis.registry().items;
    let others = (0..items.len()).filter(|&index| items[index].node.kind != NodeKind::Skill);
    others.flat_map(|index| check_item(filter, index)).collect()
}

/// The findings in a skill's main file.
pub(super) fn check_skill(skill: &mut super::subject::Subject) {
    if let Some(index) = skill.analysis.registry().at(skill.path) {
        let mut findings = check_item(skill.filter, index);
        // A command that is only an example, or whose path is wrong, is reported as that.
        findings.retain(|finding| finding.rule != on_load::COMMAND_REFUSED.id || !skill.has_within(&finding.span));
        skill.findings.extend(findings);
    }
}

fn check_item(filter: Filter, index: usize) -> Vec<Finding> {
    let Some(subject) = definitions::Subject::of(filter.analysis, index) else { return Vec::new() };
    let of_its_kind = match subject.item.node.kind {
        NodeKind::Subagent if subject.item.skipped.is_some() => Vec::new(),
        NodeKind::Subagent => subagents::check(&subject),
        NodeKind::Skill | NodeKind::Command => Vec::from_iter(on_load::check(&subject, filter)),
    };
    let findings = [definitions::check(&subject), of_its_kind, links::check(&subject)].into_iter().flatten();
    findings.map(|finding| finding.harnesses(&[Harness::ClaudeCode]).placed(subject.path, Some(subject.file))).collect()
}
