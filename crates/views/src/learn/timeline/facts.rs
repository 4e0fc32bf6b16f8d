//! The real counts behind the timeline, from the same calls as the catalog and activation views.

use skillpeek_checks::tree::Usage;
use skillpeek_checks::wiring::{self, EdgeKind, NodeKind};
use skillpeek_checks::{Analysis, routing};
use skillpeek_harness::{Activation, Caller, Harness, Outcome, Skill};
use skillpeek_source::format::{in_words, plural};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::inside;

use super::Scenario;
use super::crowd::crowded;

pub const REPORT_FILE: &str = "notes/report.md";
const MOST_RIVALS: usize = 30;

pub struct Measured {
    pub label: String,
    pub tokens: usize,
}

pub struct Facts<'a> {
    pub harness: Harness,
    pub scenario: &'a Scenario,
    pub capacity: usize,
    pub name: String,
    pub main_file: String,
    pub outcome: Outcome,
    pub user_types: Option<String>,
    pub position: &'static str,
    pub catalog: Measured,
    pub more_skills: Option<Measured>,
    /// What the skill's entry comes to among those, if that differs.
    pub crowded_out: Option<Outcome>,
    pub instructions: Option<Measured>,
    /// The activation by the user.
    pub named: Option<Measured>,
    /// The activation by the model.
    pub picked: Option<Measured>,
    pub rivals: Vec<(String, String)>,
    pub near_miss: Option<Measured>,
    pub reference: Option<Measured>,
    pub script: Option<Measured>,
    /// The subagent that runs the skill itself.
    pub fork: Option<String>,
    /// The folder's own subagent that has most to do with the skill.
    pub subagent: Option<String>,
    pub subagent_prompt: Option<Measured>,
    pub preloaded: Vec<Measured>,
    /// An answer that only says where the report is.
    pub pointer: Measured,
}

impl<'a> Facts<'a> {
    /// `None` until the tokenizer has loaded.
    pub fn gather(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &'a Scenario) -> Option<Self> {
        let meter = analysis.meter(harness);
        let pointer = Measured {
            label: "Path of the report".to_owned(),
            tokens: meter.text(&format!("Done: see {REPORT_FILE}"))?,
        };
        let loaded = |skill: &Skill, activation: &Activation| {
            Some(Measured {
                label: skill.name.clone(),
                tokens: meter.parts(&activation.parts).filter(|_| !activation.refused)?,
            })
        };
        let catalog = analysis.catalog(harness);
        let verdict = catalog.verdicts.get(&skill.path)?;
        let catalog_tokens = meter.parts(&analysis.catalog_parts(harness))?;
        let more = scenario.more_skills.min(Scenario::MOST_SKILLS);
        let crowd = if more > 0 { crowded(analysis, harness, skill, more) } else { None };

        let instruction_files = analysis.instruction_files(harness);
        let instructions = instruction_files.iter().filter_map(|path| analysis.instruction_tokens(harness, path)).sum();

        let dir = skill.dir.as_deref().unwrap_or_default();
        let relative = |path: &str| inside(dir, path).unwrap_or(path).to_owned();
        let tree = analysis.tree(skill);
        let first = |usage| {
            let node = tree.files.iter().find(|node| node.hops == Some(1) && node.usage == usage && !node.binary)?;
            Some(Measured { label: relative(&node.path), tokens: meter.file(analysis.folder.files.get(&node.path)?)? })
        };

        let rivals = rivals(analysis, harness, skill, scenario);
        let chosen = scenario.near_miss.as_ref().filter(|path| rivals.iter().any(|(rival, _)| rival == *path));
        let near_miss = chosen.or(rivals.first().map(|(path, _)| path)).and_then(|path| analysis.skill(path));
        let [by_user, by_model] = [Caller::User, Caller::Model].map(|by| analysis.activation(harness, skill, by));

        let mut facts = Self {
            harness,
            scenario,
            capacity: harness.window(analysis.settings) as usize,
            name: skill.name.clone(),
            main_file: relative(&skill.path),
            outcome: verdict.outcome,
            user_types: verdict.user_types.clone(),
            position: harness.model(analysis.settings).position,
            catalog: Measured { label: "Catalog".to_owned(), tokens: catalog_tokens },
            more_skills: crowd.map(|(tokens, _)| Measured {
                label: plural(more, "more skill"),
                tokens: tokens.saturating_sub(catalog_tokens),
            }),
            crowded_out: crowd.map(|(_, outcome)| outcome).filter(|outcome| *outcome != verdict.outcome),
            instructions: (instructions > 0)
                .then(|| Measured { label: in_words(&instruction_files), tokens: instructions }),
            named: loaded(skill, &by_user),
            picked: loaded(skill, &by_model).filter(|_| verdict.model_can_invoke),
            near_miss: near_miss.and_then(|rival| loaded(rival, &analysis.activation(harness, rival, Caller::Model))),
            rivals,
            reference: first(Usage::Read),
            script: first(Usage::Run),
            fork: by_user.forked_into.or(by_model.forked_into),
            subagent: None,
            subagent_prompt: None,
            preloaded: Vec::new(),
            pointer,
        };
        if harness == Harness::ClaudeCode {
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
            let tokens = meter.parts(&analysis.preloaded(preloaded)?)?;
            self.preloaded.push(Measured { label: format!("{} (preloaded)", preloaded.name), tokens });
        }
        self.subagent = Some(graph.nodes[at].name.clone());
        let file = analysis.folder.files.get(graph.nodes[at].path.as_ref()?)?;
        let tokens = meter.text(file.text()?[Frontmatter::of(file).body.clone()].trim())?;
        self.subagent_prompt = Some(Measured { label: "Its own prompt".to_owned(), tokens });
        Some(())
    }
}

/// The other skills that the model can load: the closest description, the user's choice, then those sharing most words.
fn rivals(analysis: &Analysis, harness: Harness, skill: &Skill, scenario: &Scenario) -> Vec<(String, String)> {
    let (router, catalog) = (routing::router(analysis, None), analysis.catalog(harness));
    let own = router.listing(&skill.path);
    let closest = router.closest(&skill.path);
    let ranked = router.rank(own.map_or("", |own| &own.description));
    let first = [closest.as_ref().map(|pair| &pair.skills[1].path), scenario.near_miss.as_ref()];
    let mut rivals: Vec<(String, String)> = Vec::new();
    for path in first.into_iter().flatten().chain(ranked.iter().map(|ranked| &ranked.listing.path)) {
        let loadable =
            *path != skill.path && catalog.verdicts.get(path).is_some_and(|verdict| verdict.model_can_invoke);
        if loadable && rivals.len() < MOST_RIVALS && rivals.iter().all(|(known, _)| known != path) {
            rivals.extend(analysis.skill(path).map(|rival| (path.clone(), rival.name.clone())));
        }
    }
    rivals
}
