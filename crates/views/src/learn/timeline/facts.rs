//! The real counts behind the timeline, from the same calls as the catalog and activation views.

use serde::{Deserialize, Serialize};
use skillpeek_checks::tree::{Usage, local_path};
use skillpeek_checks::wiring::{self, EdgeKind, NodeKind};
use skillpeek_checks::{Analysis, routing};
use skillpeek_harness::{Activation, Caller, Harness, Outcome, Skill, instructions, subagents};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::sentence::{Hole, Sentence};

use super::Scenario;
use super::more_skills::{MoreSkills, more_skills};

pub const REPORT_FILE: &str = "notes/report.md";
const MOST_RIVALS: usize = 30;

/// A skill or a file, and its size.
pub struct Measured {
    pub name: String,
    pub tokens: usize,
}

/// A skill that the model could pick by mistake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub path: String,
    pub name: String,
}

pub struct Facts<'a> {
    pub harness: Harness,
    pub scenario: &'a Scenario,
    pub capacity: usize,
    pub name: String,
    pub main_file: String,
    pub outcome: Outcome,
    pub user_types: Option<String>,
    /// Where the catalog sits in a request.
    pub position: Sentence,
    pub catalog_tokens: usize,
    /// The part of the catalog that lists the harness's own skills.
    pub bundled_tokens: usize,
    pub subagent_list_tokens: usize,
    pub more_skills: Option<MoreSkills>,
    pub instruction_files: Vec<String>,
    pub instruction_tokens: usize,
    /// The tokens of the activation by the user.
    pub named: Option<usize>,
    /// The tokens of the activation by the model.
    pub picked: Option<usize>,
    pub rivals: Vec<Rival>,
    pub near_miss: Option<Measured>,
    pub reference: Option<Measured>,
    pub script: Option<Measured>,
    /// The subagent that runs the skill itself.
    pub fork: Option<String>,
    /// The folder's own subagent that has most to do with the skill.
    pub subagent: Option<String>,
    pub subagent_prompt_tokens: Option<usize>,
    pub preloaded: Vec<Measured>,
    /// Of an answer that only says where the report is.
    pub report_path_tokens: usize,
}

impl<'a> Facts<'a> {
    /// `None` until the tokenizer has loaded.
    pub fn gather(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &'a Scenario) -> Option<Self> {
        let meter = analysis.meter(harness);
        let loaded = |activation: &Activation| meter.parts(&activation.parts).filter(|_| !activation.refused);
        let catalog = analysis.catalog(harness);
        let verdict = catalog.verdicts.get(&skill.path)?;
        let catalog_tokens = meter.parts(&analysis.catalog_parts(harness))?;
        let more = scenario.more_skills.min(Scenario::MOST_SKILLS);
        let instruction_files = instructions::files(analysis, harness);
        let instruction_tokens =
            instruction_files.iter().filter_map(|path| instructions::tokens(analysis, harness, path)).sum();

        let relative = |path: &str| local_path(skill, path).to_owned();
        let tree = analysis.tree(skill);
        let first = |usage| {
            let node = tree.files.iter().find(|node| node.hops == Some(1) && node.usage == usage && !node.binary)?;
            Some(Measured { name: relative(&node.path), tokens: meter.file(analysis.folder.files.get(&node.path)?)? })
        };

        let rivals = rivals(analysis, harness, skill, scenario);
        let chosen = scenario.near_miss.as_ref().filter(|path| rivals.iter().any(|rival| rival.path == **path));
        let near_miss = chosen.or(rivals.first().map(|rival| &rival.path)).and_then(|path| analysis.skill(path));
        let [by_user, by_model] = [Caller::User, Caller::Model].map(|by| analysis.activation(harness, skill, by));

        let mut facts = Self {
            harness,
            scenario,
            capacity: analysis.window(harness) as usize,
            name: skill.name.clone(),
            main_file: relative(&skill.path),
            outcome: verdict.outcome,
            user_types: verdict.user_types.clone(),
            position: analysis.model(harness).position.fill(),
            catalog_tokens,
            bundled_tokens: meter.parts(&analysis.bundled_parts(harness))?.min(catalog_tokens),
            subagent_list_tokens: 0,
            more_skills: if more > 0 { more_skills(analysis, harness, skill, more, catalog_tokens) } else { None },
            instruction_files: instruction_files.into_iter().map(String::from).collect(),
            instruction_tokens,
            named: loaded(&by_user),
            picked: loaded(&by_model).filter(|_| verdict.model_can_invoke),
            near_miss: near_miss.and_then(|rival| {
                let tokens = loaded(&analysis.activation(harness, rival, Caller::Model))?;
                Some(Measured { name: rival.name.clone(), tokens })
            }),
            rivals,
            reference: first(Usage::Read),
            script: first(Usage::Run),
            fork: by_user.forked_into.or(by_model.forked_into),
            subagent: None,
            subagent_prompt_tokens: None,
            preloaded: Vec::new(),
            report_path_tokens: meter.text(&format!("Done: see {REPORT_FILE}"))?,
        };
        if harness.profile().has_subagents {
            facts.subagent_list_tokens = meter.parts(&subagents::list_parts(analysis))?;
            facts.find_subagent(analysis, skill);
        }
        Some(facts)
    }

    fn find_subagent(&mut self, analysis: &Analysis, skill: &Skill) -> Option<()> {
        let (graph, meter) = (wiring::graph(analysis), analysis.meter(self.harness));
        let own = graph.nodes.iter().position(|node| node.path.as_ref() == Some(&skill.path))?;
        let working = || graph.edges.iter().filter(|edge| edge.fault.is_none());
        let neighbours = working().filter(|edge| edge.from == own).map(|edge| edge.to);
        let mut neighbours = neighbours.chain(working().filter(|edge| edge.to == own).map(|edge| edge.from));
        let at = neighbours.find(|&at| {
            let node = &graph.nodes[at];
            node.kind == NodeKind::Subagent && self.fork.as_ref().is_none_or(|fork| *fork == node.name)
        })?;
        for edge in working().filter(|edge| edge.from == at && edge.kind == EdgeKind::Preloads) {
            let Some(preloaded) = graph.nodes[edge.to].path.as_ref().and_then(|path| analysis.skill(path)) else {
                continue;
            };
            let tokens = meter.parts(&subagents::preloaded(analysis, preloaded)?)?;
            self.preloaded.push(Measured { name: preloaded.name.clone(), tokens });
        }
        self.subagent = Some(graph.nodes[at].name.clone());
        let file = analysis.folder.files.get(graph.nodes[at].path.as_ref()?)?;
        self.subagent_prompt_tokens = meter.text(file.text()?[Frontmatter::of(file).body.clone()].trim());
        Some(())
    }
}

/// The other skills that the model can load: the closest description, the user's choice, then those sharing most words.
fn rivals(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &Scenario) -> Vec<Rival> {
    let (router, catalog) = (routing::router(analysis, None), analysis.catalog(harness));
    let own = router.candidate(&skill.path);
    let closest = router.closest(&skill.path);
    let ranked = router.rank(own.map_or("", |own| &own.description));
    let first = [closest.as_ref().map(|pair| &pair.skills[1].path), scenario.near_miss.as_ref()];
    let mut rivals: Vec<Rival> = Vec::new();
    for path in first.into_iter().flatten().chain(ranked.iter().map(|ranked| &ranked.candidate.path)) {
        let loadable =
            *path != skill.path && catalog.verdicts.get(path).is_some_and(|verdict| verdict.model_can_invoke);
        if loadable && rivals.len() < MOST_RIVALS && rivals.iter().all(|known| known.path != *path) {
            rivals.extend(analysis.skill(path).map(|rival| Rival { path: path.clone(), name: rival.name.clone() }));
        }
    }
    rivals
}
