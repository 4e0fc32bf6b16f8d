//! What one skill costs at each level of disclosure.

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{Tree, Usage};
use skillpeek_harness::meter::Tokens;
use skillpeek_harness::{Activation, Caller, Harness, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    pub always: Tokens,
    pub on_activation: Tokens,
    pub on_demand: Tokens,
}

pub fn levels(analysis: &Analysis, harness: Harness, skill: &Skill, tree: &Tree) -> Levels {
    Levels::of(analysis, harness, skill, tree, loading(analysis, harness, skill).as_ref())
}

impl Levels {
    pub(crate) fn of(
        analysis: &Analysis,
        harness: Harness,
        skill: &Skill,
        tree: &Tree,
        loading: Option<&Activation>,
    ) -> Self {
        let meter = analysis.meter(harness);
        let read = tree.files.iter().filter(|node| node.usage == Usage::Read && node.hops.is_some_and(|hops| hops > 0));
        Self {
            always: entry_tokens(analysis, harness, skill),
            on_activation: activation_tokens(analysis, harness, loading),
            on_demand: read.filter_map(|node| analysis.folder.files.get(&node.path)).map(|file| meter.file(file)).sum(),
        }
    }
}

/// The activation by the model, or failing that by the user.
pub(crate) fn loading(analysis: &Analysis, harness: Harness, skill: &Skill) -> Option<Activation> {
    [Caller::Model, Caller::User]
        .into_iter()
        .map(|by| analysis.activation(harness, skill, by))
        .find(|sent| !sent.refused)
}

pub(crate) fn activation_tokens(analysis: &Analysis, harness: Harness, loading: Option<&Activation>) -> Tokens {
    loading.map_or(Some(0), |sent| analysis.meter(harness).parts(&sent.parts))
}

/// What the skill's catalog entry adds to every request.
pub fn entry_tokens(analysis: &Analysis, harness: Harness, skill: &Skill) -> Tokens {
    let catalog = analysis.catalog(harness);
    let entry = catalog.verdicts.get(&skill.path).and_then(|verdict| catalog.entries.get(verdict.entry?));
    entry.map_or(Some(0), |entry| analysis.meter(harness).text(&entry.text))
}
