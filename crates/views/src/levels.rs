//! What one skill costs at each level of disclosure.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{Tree, Usage};
use skillpeek_harness::meter::Tokens;
use skillpeek_harness::{Caller, Harness, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    pub always: Tokens,
    pub on_activation: Tokens,
    pub on_demand: Tokens,
}

pub fn levels(analysis: &Analysis, harness: Harness, skill: &Skill, tree: &Tree) -> Levels {
    let meter = analysis.meter(harness);
    let read = tree.files.iter().filter(|node| node.usage == Usage::Read && node.hops.is_some_and(|hops| hops > 0));
    let mut activations = [Caller::Model, Caller::User].into_iter().map(|by| analysis.activation(harness, skill, by));
    Levels {
        always: entry_tokens(analysis, harness, skill),
        on_activation: activations.find(|sent| !sent.refused).map_or(Some(0), |sent| meter.parts(&sent.parts)),
        on_demand: read.filter_map(|node| analysis.folder.files.get(&node.path)).map(|file| meter.file(file)).sum(),
    }
}

/// What the skill's catalog entry adds to every request.
pub fn entry_tokens(analysis: &Analysis, harness: Harness, skill: &Skill) -> Tokens {
    let catalog = analysis.catalog(harness);
    let entry = catalog.verdicts.get(&skill.path).and_then(|verdict| catalog.entries.get(verdict.entry?));
    entry.map_or(Some(0), |entry| analysis.meter(harness).text(&entry.text))
}
