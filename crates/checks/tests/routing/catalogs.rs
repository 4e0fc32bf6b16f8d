use skillpeek_checks::routing::Reply;
use skillpeek_checks::{Analysis, routing};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;

use crate::request;

const TIDES: &str = "tides/SKILL.md";

fn library(tides_frontmatter: &str) -> Folder {
    let tides = format!("---\nname: tides\n{tides_frontmatter}\n---\nThe body speaks of walruses.\n");
    Folder::new("skills", [(TIDES, &*tides), ("moons/SKILL.md", "---\nname: moons\ndescription: Names moons.\n---\n")])
}

fn finds(analysis: &Analysis, harness: Option<Harness>, query: &str) -> bool {
    routing::router(analysis, harness).trial(TIDES, &request(query, true)).triggers
}

#[test]
fn only_what_the_harness_sends_is_ranked() {
    let settings = Settings::default();
    let long = format!("description: {}harbours", "and so on ".repeat(160));
    for (frontmatter, harness, loss) in [
        ("description: Fixes issue #12 on harbours", Harness::Pi, "pi "),
        ("description: Use when: harbours", Harness::Pi, "pi does not list this skill: "),
        ("description: Harbours\ndisable-model-invocation: true", Harness::ClaudeCode, "Claude Code does not list"),
        (&long, Harness::ClaudeCode, "Claude Code cuts this description: "),
    ] {
        let folder = library(frontmatter);
        let analysis = Analysis::new(&folder, &settings, |_| None);
        assert!(finds(&analysis, None, "harbours"), "{frontmatter}");
        assert!(!finds(&analysis, Some(harness), "harbours"), "{frontmatter}");
        assert!(!finds(&analysis, None, "walruses"));
        let report = routing::report(&analysis, Some(harness), TIDES, &[], Reply::default());
        assert!(report.loss.as_ref().unwrap().to_string().starts_with(loss), "{report:?}");
    }
}

#[test]
fn when_to_use_counts_where_it_is_sent() {
    let (folder, settings) = (library("description: Seas.\nwhen_to_use: For harbours."), Settings::default());
    let analysis = Analysis::new(&folder, &settings, |_| None);
    let found =
        [None, Some(Harness::ClaudeCode), Some(Harness::Pi)].map(|harness| finds(&analysis, harness, "harbours"));
    assert_eq!(found, [true, true, false]);
}

#[test]
fn a_change_of_settings_reranks_the_same_files() {
    let folder = library("description: Harbours.");
    let tight = Settings { windows: [(Harness::ClaudeCode, 100)].into(), ..Settings::default() };
    let off = Settings { switched_off: [TIDES.to_owned()].into(), ..Settings::default() };
    for (settings, harness, found) in [
        (&tight, Some(Harness::ClaudeCode), false),
        (&Settings::default(), Some(Harness::ClaudeCode), true),
        (&tight, Some(Harness::ClaudeCode), false),
        (&off, None, false),
    ] {
        assert_eq!(finds(&Analysis::new(&folder, settings, |_| None), harness, "harbours"), found);
    }
}

#[test]
fn a_report_counts_what_went_as_expected_and_skips_blanks() {
    let (folder, settings) = (library("description: Harbours."), Settings::default());
    let analysis = Analysis::new(&folder, &settings, |_| None);
    let requests = [request("harbours", true), request(" ", true), request("moons", true)];
    let report = routing::report(&analysis, None, TIDES, &requests, Reply::default());
    assert_eq!((&*report.description, report.rivals, &report.tried[1]), ("Harbours.", 1, &None));
    let runs: Vec<_> = report.highlighted(0).into_iter().map(|(text, found)| (text, found.is_some())).collect();
    assert_eq!(runs, [("Harbours", true), (".", false)]);
    assert_eq!([report.tally, report.blind_tally].map(String::from), ["1 of 2 as expected", ""]);
    let stamp = Some(routing::router(&analysis, None).stamp(&requests));
    for (text, tally) in [
        ("1. tides\n2. moons", "The model chose as expected for 1 of 2."),
        ("1. tides\n2. hmm", "The model chose as expected for 1 of 1; 1 answer is unclear."),
        ("1. tides", "There is no score: 1 answer is unclear and 1 request had no answer."),
        ("Hello", "No answer to these requests could be read. Paste the model's whole reply."),
    ] {
        assert_eq!(
            routing::report(&analysis, None, TIDES, &requests, Reply { text, stamp }).blind_tally.to_string(),
            tally
        );
    }
}

#[test]
fn a_score_is_stale_once_the_prompt_has_changed_under_it() {
    let (folders, settings) = (["description: Harbours.", "description: Ports."].map(library), Settings::default());
    let [asked, edited] = [0, 1].map(|at| Analysis::new(&folders[at], &settings, |_| None));
    let (requests, others) = ([request("harbours", true)], [request("harbours", true), request("moons", true)]);
    let router = routing::router(&asked, None);
    let by_id = router.blind_prompt(&requests).lines().last().unwrap().replace("harbours", "tides");
    let report = |analysis: &Analysis, requests: &[_], text| {
        routing::report(analysis, None, TIDES, requests, Reply { text, stamp: Some(router.stamp(&others[..1])) })
    };
    assert!(!report(&asked, &requests, &by_id).is_stale && !report(&asked, &requests, "1. tides").is_stale);
    assert!(report(&edited, &requests, &by_id).blind_tally.to_string().contains("1 of 1. This score is stale"));
    let tally = report(&asked, &others, &by_id).blind_tally.to_string();
    assert_eq!(tally, "The model chose as expected for 1 of 1; 1 request had no answer.");
    assert!(report(&asked, &others[1..], "1. tides").is_stale);
}
