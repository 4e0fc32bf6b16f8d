//! The skills that take the most room once they are used.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_harness::Harness;
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_source::order::OrderBy;

use crate::levels::{self, Levels};
use crate::namesakes::SkillName;

const MOST: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub harness: Harness,
    pub basis: Basis,
    /// By their tokens on activation. Empty if the harness loads none, or until its vocabulary is at hand.
    pub heaviest: Vec<Weight>,
    /// On activation, among those that load. `None` until the vocabulary is at hand.
    pub median: Tokens,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub skill: SkillName,
    pub levels: Levels,
}

/// `tokens` are those of each of `skills` on activation.
pub(super) fn of(analysis: &Analysis, harness: Harness, skills: &[SkillName], tokens: &[Tokens]) -> Weights {
    let mut loaded = Vec::from_iter((0..skills.len()).filter(|&at| tokens[at] > Some(0)));
    loaded.order_by(|&at| Reverse(tokens[at]));
    let weight = |&at: &usize| {
        let skill = analysis.skill(&skills[at].path)?;
        Some(Weight {
            skill: skills[at].clone(),
            levels: levels::levels(analysis, harness, skill, &analysis.tree(skill)),
        })
    };
    Weights {
        harness,
        basis: analysis.meter(harness).basis,
        heaviest: loaded.iter().take(MOST).filter_map(weight).collect(),
        median: match loaded.len() {
            0 => (!tokens.contains(&None)).then_some(0),
            all => tokens[loaded[(all - 1) / 2]].zip(tokens[loaded[all / 2]]).map(|(more, less)| more.midpoint(less)),
        },
    }
}
