//! A folder of many skills at a glance: what arrives, what does not and why, the findings by cause, and what weighs most.

mod arrival;
mod causes;
mod rule_groups;
mod weights;

pub use arrival::{Arrival, Effect, Loss};
pub use rule_groups::{GroupFix, GroupKey, RuleGroup, findings_of, fix_of};
pub use weights::{Weight, Weights};

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Config, Finding};
use skillpeek_harness::meter::Tokens;
use skillpeek_harness::{Harness, set_up};
use skillpeek_source::paths::HOME;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

pub use crate::namesakes::SkillName;
use crate::{FindingCounts, levels, namesakes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// Such as `80 skills and 3 commands`.
    pub contents: Sentence,
    pub taken_as: Sentence,
    /// How many of the skills no figure here covers, and whether the figures are those of a trial. Often empty.
    pub caveats: Sentence,
    /// Whether the skills arrive, in one sentence.
    pub headline: Sentence,
    /// One for each harness that matters to the folder's owner.
    pub arrivals: Vec<Arrival>,
    /// The one that hits the most skills first.
    pub losses: Vec<Loss>,
    /// As `lint` counts them.
    pub counts: FindingCounts,
    /// The most severe first.
    pub groups: Vec<RuleGroup>,
    pub weights: Weights,
}

/// Does some work for each number below the given one. A caller that has threads can spread it over them.
pub type Spread = fn(usize, &(dyn Fn(usize) + Sync));

pub fn in_turn(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).for_each(work);
}

/// The weights are those in `harness`.
pub fn overview(analysis: &Analysis, harness: Harness) -> Overview {
    survey(lint::config(analysis), analysis, harness, in_turn).0
}

/// With the findings that its groups stand for. Their words may quote a key.
pub(crate) fn survey(
    config: Config,
    analysis: &Analysis,
    harness: Harness,
    spread: Spread,
) -> (Overview, Vec<Finding>) {
    let linter = lint::linter(analysis, config.clone());
    let harnesses = linter.harnesses();
    // Each skill needs every catalog, so threads would otherwise queue for them one by one.
    spread(Harness::REAL.len(), &|at| _ = analysis.catalog(Harness::REAL[at]));
    // A home folder's skills are followed into the harnesses even where they are not checked.
    let mut followed = config.clone();
    followed.passed_over.retain(|dir| dir != HOME);
    let mut skills = linter.own_skills();
    skills.retain(|skill| !followed.excludes(&skill.path));
    let with_home = (followed.passed_over != config.passed_over).then(|| lint::linter(analysis, followed));
    let examined = Vec::from_iter(skills.iter().map(|_| OnceLock::<(Vec<Finding>, Tokens)>::new()));
    spread(skills.len(), &|at| {
        let loading = levels::loading(analysis, harness, skills[at]);
        _ = examined[at]
            .set((linter.skill(skills[at]), levels::activation_tokens(analysis, harness, loading.as_ref())));
    });
    let (of_skills, tokens): (Vec<_>, Vec<_>) = examined.into_iter().filter_map(OnceLock::into_inner).unzip();
    let names = namesakes::of_skills(skills.iter().copied());

    let of_all = with_home.map(|linter| Vec::from_iter(skills.iter().map(|skill| linter.skill(skill))));
    let fates = arrival::Fates::of(analysis, harnesses, &names, of_all.as_ref().unwrap_or(&of_skills));
    let findings = Vec::from_iter(linter.folder().into_iter().chain(of_skills.into_iter().flatten()));
    let mut groups = rule_groups::of(analysis, &findings);
    let findings = linter.gather(findings);
    rule_groups::count(&mut groups, &findings);
    let overview = Overview {
        contents: contents(analysis),
        taken_as: set_up::taken_as(analysis),
        caveats: caveats(analysis, analysis.skills().len() - skills.len()),
        headline: fates.headline(),
        arrivals: fates.arrivals(),
        losses: fates.losses(),
        counts: FindingCounts::of(&findings),
        groups,
        weights: weights::of(analysis, harness, &names, &tokens),
    };
    (overview, findings)
}

fn contents(analysis: &Analysis) -> Sentence {
    let all = &analysis.contents;
    let (commands, subagents) = (all.commands.len(), all.subagents.len());
    let things = [
        Some(t!(analysis.skills().len() => "{count} skill" | "{count} skills")),
        (commands > 0).then(|| t!(commands => "{count} command" | "{count} commands")),
        (subagents > 0).then(|| t!(subagents => "{count} subagent" | "{count} subagents")),
    ];
    Sentence::list(things.into_iter().flatten())
}

fn caveats(analysis: &Analysis, passed_over: usize) -> Sentence {
    let left_out = (passed_over > 0).then(|| {
        t!(passed_over =>
            "{count} skill is left out here as a fixture, a translation, ignored by git or excluded."
                | "{count} skills are left out here as fixtures, translations, ignored by git or excluded."
        )
    });
    let tried =
        analysis.settings.is_trying().then(|| t!("These figures include choices in Budget that are not yet applied."));
    Sentence::paragraph(left_out.into_iter().chain(tried))
}
