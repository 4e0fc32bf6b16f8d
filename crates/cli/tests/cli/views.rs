//! The commands that only show.

use serde_json::json;

use crate::{Desk, broken, each, run, sound};

#[test]
fn the_catalog_lists_entries_and_says_why_others_are_missing() {
    let desk = Desk::with([("s/tides/SKILL.md", &sound("tides")), ("s/ports/SKILL.md", &broken("ports"))]);
    let catalog = desk.json("catalog s --harness pi --as root");
    assert_eq!(each(&catalog["entries"], "name"), ["tides"]);
    assert!(each(&catalog["entries"], "text")[0].contains("Reads tides tables."));
    assert_eq!(
        [each(&catalog["unlisted"], "path"), each(&catalog["unlisted"], "outcome")],
        [["ports/SKILL.md"], ["dropped"]]
    );
    assert!(desk.run("catalog s --harness pi").out.contains(each(&catalog["unlisted"], "reason")[0]));
    assert!(!each(&desk.json("catalog s --context-window 100")["entries"], "text").concat().contains("tables"));
}

#[test]
fn a_dot_has_its_real_name() {
    let desk = Desk::with([("tides/SKILL.md", &sound("tides")), ("tides/refs/a.md", "")]);
    for (dir, path) in
        [("tides", "."), ("tides", "SKILL.md"), ("tides", "./SKILL.md"), ("tides/refs", ".."), ("", "tides/.")]
    {
        let catalog =
            run(desk.command(&format!("catalog {path} --harness pi --format json")).current_dir(desk.path(dir)));
        assert!(each(&catalog.json()["entries"], "text")[0].contains("/tides/SKILL.md"), "{path}");
    }
}

#[test]
fn arguments_may_be_empty_or_start_with_a_dash() {
    let desk = Desk::with([("a/SKILL.md", &(sound("a") + "Given <$ARGUMENTS>.\n"))]);
    for arguments in ["", "--dry-run -v", "--"] {
        let sent = run(desk.command("activate a --skill a --by user --format json --arguments").arg(arguments)).json();
        assert!(sent["parts"].to_string().contains(&format!("Given <{arguments}>.")), "{sent}");
    }
    desk.run("activate a --skill b").refuses("no skill is called “b”");
}

#[test]
fn the_tree_marks_what_is_reached() {
    let skill = sound("a") + "Read [this](refs/one.md) first.\nThen [that](refs/gone.md).\n";
    let desk = Desk::with([("a/SKILL.md", &skill), ("a/refs/one.md", "one two"), ("a/old.md", ""), ("b/SKILL.md", "")]);
    let tree = desk.json("tree a --tokenizer o200k");
    let files = tree["files"]
        .as_array()
        .unwrap()
        .iter()
        .skip(1)
        .map(|file| json!([file["path"], file["reached"], file["tokens"]]));
    assert_eq!(json!(files.collect::<Vec<_>>()), json!([["refs/one.md", true, 2], ["old.md", false, 0]]));
    let broken = &tree["broken"][0];
    assert_eq!(json!([broken["path"], broken["line"], broken["target"]]), json!(["SKILL.md", 7, "refs/gone.md"]));
    desk.run("tree .").refuses("choose a skill with --skill");
    assert!(desk.run("tree . --skill a").out.contains("Never reached"));
}

#[test]
fn the_tree_has_sections_and_levels_and_is_drawn() {
    let skill = sound("a") + "\n# Top\n\n## Inner\n\nRead [this](one.md) first.\n";
    let desk = Desk::with([("a/SKILL.md", &*skill), ("a/one.md", "one two")]);
    let tree = desk.json("tree a --harness codex");
    let [.., top, inner] = &tree["sections"].as_array().unwrap()[..] else { panic!("two sections") };
    let number = |value: &serde_json::Value| value.as_u64().unwrap();
    assert_eq!(json!([top["title"], inner["title"], tree["levels"]["on_demand"]]), json!(["Top", "Inner", 2]));
    assert_eq!(number(&top["tokens"]), number(&top["own_tokens"]) + number(&inner["tokens"]));

    let [light, dark] = ["", " --dark"].map(|more| desk.run(&format!("tree a --harness codex --format svg{more}")).out);
    for label in ["Inner", "one.md", &tree["levels"]["on_activation"].to_string()] {
        assert!(light.starts_with("<svg ") && light.contains(&format!(">{label}</text>")), "{label}");
    }
    assert!(light.contains("#ffffff") && !dark.contains("#ffffff"));
}

#[test]
fn tokens_are_counted_in_the_order_given() {
    let desk = Desk::with([("b.md", "hello world"), ("a.txt", "")]);
    let expected =
        json!([{"path": "b.md", "tokens": 2}, {"path": "a.txt", "tokens": 0}, {"path": "b.md", "tokens": 2}]);
    assert_eq!(desk.json("tokens b.md a.txt b.md --tokenizer o200k")["files"], expected);
    desk.write("logo.png", b"\x89PNG\0");
    desk.run("tokens logo.png").refuses("not a text file");
    desk.run("tokens b.md gone.md").refuses("gone.md");
}

#[test]
fn a_request_is_ranked_against_what_the_harness_sends() {
    let desk = Desk::with([("tides/SKILL.md", &broken("tides")), ("ports/SKILL.md", &sound("ports"))]);
    assert_eq!(each(&desk.json("match . --request tide")["ranking"], "name"), ["tides", "ports"]);
    assert_eq!(each(&desk.json("match . --request tide --harness pi")["ranking"], "name"), ["ports"]);
    assert!(desk.run("match . --request -tide").out.contains("not a model"));
}

#[test]
fn the_report_is_markdown() {
    let desk = Desk::with([("tides/SKILL.md", &broken("tides")), ("ports/SKILL.md", &sound("ports"))]);
    assert!(desk.run("report .").out.starts_with("## Skillpeek: 2 skills\n"));
    assert!(desk.run("report . --skill ports").out.contains("### 0 errors"));
}

#[test]
fn every_commands_help_has_examples() {
    let desk = Desk::with([]);
    for command in ["", "lint", "catalog", "activate", "tree", "tokens", "match", "report", "link", "pack"] {
        assert!(desk.run(&format!("{command} --help")).out.contains(&format!("  skillpeek {command}")), "{command}");
    }
}
