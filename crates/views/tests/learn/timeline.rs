//! The timeline, against the catalog and the activation that the other views show.

use skillpeek_checks::Analysis;
use skillpeek_harness::{Caller, Harness, Settings, subagents};
use skillpeek_source::format::thousands;
use skillpeek_source::{File, Folder};
use skillpeek_views::learn::timeline::{self, Block, BlockKind, Scenario, Step, Timeline, Window};

use crate::{TOKENIZERS, exercises, public};

fn solution(id: &str) -> Folder {
    exercises().into_iter().find(|exercise| exercise.id == id).unwrap().solution
}

fn timeline(folder: &Folder, name: &str, harness: Harness, scenario: &Scenario) -> Timeline {
    let settings = Settings::default();
    let analysis = Analysis::new(folder, &settings, TOKENIZERS);
    timeline::timeline(&analysis, harness, analysis.skills().iter().find(|skill| skill.name == name).unwrap(), scenario)
        .unwrap()
}

fn block(window: &Window, kind: BlockKind) -> Option<&Block> {
    window.blocks.iter().find(|block| block.kind == kind)
}

fn tokens(window: &Window, kind: BlockKind) -> Option<usize> {
    block(window, kind).map(|block| block.tokens)
}

#[test]
fn its_figures_are_those_of_the_catalog_and_the_activation() {
    let folder = solution("confused-skills");
    let settings = Settings { arguments: "checkout is down".to_owned(), ..Settings::default() };
    let analysis = Analysis::new(&folder, &settings, TOKENIZERS);
    let [review, update] = analysis.skills() else { panic!("two skills") };
    for harness in Harness::REAL {
        let meter = analysis.meter(harness);
        let sent = |skill, by| meter.parts(&analysis.activation(harness, skill, by).parts);
        let Timeline { manual, automatic, named, picked, wrong_pick, .. } =
            timeline::timeline(&analysis, harness, update, &Scenario::default()).unwrap();
        for window in [&manual, &automatic] {
            let catalog = [BlockKind::Catalog, BlockKind::Bundled].into_iter().filter_map(|kind| tokens(window, kind));
            assert_eq!(Some(catalog.sum()), meter.parts(&analysis.catalog_parts(harness)));
        }
        let subagents = meter.parts(&subagents::list_parts(&analysis)).filter(|_| harness.profile().has_subagents);
        assert_eq!(tokens(&manual, BlockKind::Subagents), subagents);
        assert_eq!([named, tokens(&manual, BlockKind::Body)], [sent(update, Caller::User); 2]);
        assert_eq!([picked, tokens(&automatic, BlockKind::Body)], [sent(update, Caller::Model); 2]);
        assert_eq!(tokens(&automatic, BlockKind::NearMiss), sent(review, Caller::Model));
        for step in [Step::RightPick, Step::Turns] {
            let without_the_skill = |window: &Window, body: Option<usize>| window.tokens_at(step) - body.unwrap();
            assert_eq!(Some(without_the_skill(&automatic, picked) - without_the_skill(&manual, named)), wrong_pick);
        }
    }
}

#[test]
fn the_near_miss_is_the_closest_description_or_the_users_choice() {
    let (folder, mut scenario) = (solution("routing-rule"), Scenario::default());
    let near_miss = |scenario: &Scenario| {
        block(&timeline(&folder, "seed-data", Harness::Pi, scenario).automatic, BlockKind::NearMiss)
            .unwrap()
            .label
            .to_string()
    };
    assert_eq!(near_miss(&scenario), "db-migrations");
    scenario.near_miss = Some("slow-queries/SKILL.md".to_owned());
    assert_eq!(near_miss(&scenario), "slow-queries");
    scenario.near_miss = Some("gone/SKILL.md".to_owned());
    assert_eq!(near_miss(&scenario), "db-migrations");
}

#[test]
fn what_cannot_be_counted_is_an_assumption_that_can_be_changed() {
    let (folder, mut scenario) = (public("templates/funnel-analysis"), Scenario::default());
    scenario.set_size(BlockKind::NearMiss, Some(700));
    scenario.set_size(BlockKind::FalseStart, Some(40));
    let timeline = timeline(&folder, "funnel-analysis", Harness::Pi, &scenario);
    assert_eq!(timeline.wrong_pick, Some(740));
    let counted: Vec<String> =
        timeline.automatic.blocks.iter().filter(|it| !it.assumed).map(|it| it.label.to_string()).collect();
    assert_eq!(counted, ["Catalog", "funnel-analysis", "references/tables.md"]);
    assert_eq!(tokens(&timeline.automatic, BlockKind::Output), Some(scenario.size(BlockKind::Output)));
}

#[test]
fn more_skills_go_through_the_harnesss_budget() {
    for (folder, name) in [(solution("first-skill"), "meeting-notes"), (solution("wiring"), "licence-policy")] {
        let added = |more_skills| {
            let mut scenario = Scenario::default();
            scenario.more_skills = more_skills;
            tokens(&timeline(&folder, name, Harness::ClaudeCode, &scenario).manual, BlockKind::MoreSkills).unwrap_or(0)
        };
        assert_eq!(added(0), 0);
        assert!((added(20) * 10).abs_diff(added(10) * 20) < added(20), "they grow in step while there is room");
        assert!(added(20) < added(500) && added(500) < added(20) * 10, "and then descriptions are dropped");
    }
}

#[test]
fn compaction_keeps_what_the_harness_keeps() {
    let mut folder = solution("split-monolith");
    let long = folder.text("SKILL.md").unwrap().to_owned() + &"Weigh the parcel again.\n".repeat(1_500);
    folder.files.insert("SKILL.md".to_owned(), File::new(long));
    for harness in Harness::REAL {
        let Timeline { manual, disk, .. } = timeline(&folder, "shipping-labels", harness, &Scenario::default());
        let kept = |kind| block(&manual, kind).unwrap().tokens_at(Step::Compaction);
        assert_eq!(kept(BlockKind::Body), if harness == Harness::ClaudeCode { 5_000 } else { 0 });
        assert_eq!(kept(BlockKind::Reference), 0);
        assert_eq!(kept(BlockKind::Request) > 0, harness == Harness::Codex);
        // The picture agrees with the harness's own sentence.
        let told = harness.profile().lifetime.after_compaction.to_string();
        match kept(BlockKind::Turns) {
            0 => assert!(!told.contains("tokens are kept"), "{told}"),
            latest => assert!(told.contains(&format!("{} tokens are kept", thousands(latest))), "{told}"),
        }
        assert_eq!(Some(kept(BlockKind::Catalog)), tokens(&manual, BlockKind::Catalog));
        assert!(disk.iter().any(|file| file.path == block(&manual, BlockKind::Reference).unwrap().label.to_string()));
    }
}

#[test]
fn a_manual_only_skill_cannot_be_picked_where_the_flag_works() {
    let folder = solution("manual-deploy");
    let [hidden, listed] =
        [Harness::Pi, Harness::Gemini].map(|it| timeline(&folder, "deploy-production", it, &Scenario::default()));
    assert!(hidden.named.is_some() && listed.picked.is_some());
    assert_eq!((hidden.picked, hidden.wrong_pick, tokens(&hidden.automatic, BlockKind::Body)), (None, None, None));
}

#[test]
fn a_subagent_has_its_own_catalog_and_preloads_and_only_its_answer_returns() {
    let (folder, mut scenario) = (solution("wiring"), Scenario::default());
    let pasted = timeline(&folder, "licence-policy", Harness::ClaudeCode, &scenario);
    assert_eq!(tokens(&pasted.subagent, BlockKind::Catalog), tokens(&pasted.manual, BlockKind::Catalog));
    assert_eq!(block(&pasted.subagent, BlockKind::Body).unwrap().label.to_string(), "licence-policy (preloaded)");
    assert_eq!(tokens(&pasted.manual, BlockKind::Work), None);
    scenario.by_file = true;
    let by_file = timeline(&folder, "licence-policy", Harness::ClaudeCode, &scenario);
    let saved = pasted.manual.tokens_at(Step::Turns) - by_file.manual.tokens_at(Step::Turns);
    assert_eq!(saved, pasted.pasted - pasted.by_file);
    assert_eq!(by_file.disk.len(), pasted.disk.len() + 1);
}

#[test]
fn a_forked_skill_lands_in_the_other_window_where_forks_exist() {
    let mut folder = solution("split-monolith");
    let forked = folder.text("SKILL.md").unwrap().replacen("\n", "\ncontext: fork\n", 1);
    folder.files.insert("SKILL.md".to_owned(), File::new(forked));
    for (harness, forks) in [(Harness::ClaudeCode, true), (Harness::Pi, false)] {
        let Timeline { manual, subagent, .. } = timeline(&folder, "shipping-labels", harness, &Scenario::default());
        for kind in [BlockKind::Body, BlockKind::Reference] {
            assert_eq!((block(&subagent, kind).is_some(), block(&manual, kind).is_some()), (forks, !forks));
        }
    }
}

#[test]
fn every_skill_has_a_timeline_that_fits_its_scale_once_it_can_be_counted() {
    let settings = Settings::default();
    for exercise in exercises() {
        let analysis = Analysis::new(&exercise.start, &settings, TOKENIZERS);
        for (skill, harness) in analysis.skills().iter().flat_map(|skill| Harness::ALL.map(|harness| (skill, harness)))
        {
            let timeline = timeline::timeline(&analysis, harness, skill, &Scenario::default()).unwrap();
            for (step, told) in Step::ALL.into_iter().zip(&timeline.story) {
                assert!(!told.is_empty() && timeline.automatic.tokens_at(step) <= timeline.scale(step));
            }
            let uncounted = Analysis::new(&exercise.start, &settings, |_| None);
            assert_eq!(timeline::timeline(&uncounted, harness, skill, &Scenario::default()), None);
        }
    }
}
