//! `test`, judged by the word ranking.

use serde_json::{Value, json};

use crate::diff::{TIDES, described};
use crate::{Desk, each, sound};

pub const TESTS: &str = r#"[
  {"query": "sea height at the harbour", "should_trigger": true, "note": "from a user"},
  {"query": "bread tables", "should_trigger": false},
  {"query": "", "should_trigger": true}
]"#;

pub fn harbour() -> Desk {
    let (tides, bread) = (described("tides", TIDES), sound("bread"));
    Desk::with([("tides/SKILL.md", &*tides), ("tides/evals/triggers.json", TESTS), ("bread/SKILL.md", &*bread)])
}

pub fn column(result: &Value, key: &str) -> Value {
    result["results"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn it_fails_when_a_request_goes_the_wrong_way() {
    let desk = harbour();
    let run = desk.run("test --format json");
    let result = run.json();
    assert_eq!((run.status, each(&result["results"], "skill")), (0, vec!["tides"; 2]));
    assert_eq!(each(&result["results"], "query"), ["sea height at the harbour", "bread tables"]);
    assert_eq!(["should_trigger", "triggered"].map(|key| column(&result, key)), [(); 2].map(|()| json!([true, false])));
    let run = desk.run("test --harness codex");
    assert!(run.status == 1 && run.err.contains("tides/SKILL.md: Codex sends only this skill's name"), "{}", run.err);

    desk.write("harbour/SKILL.md", described("harbour", "Sea height at the harbour."));
    let run = desk.run("test");
    assert!(
        run.status == 1 && run.out.contains("✗ “sea height at the harbour” should trigger it. It is number 2; harbour")
    );
    assert!(run.out.contains("1 of 2 as expected; 1 the wrong way."), "{}", run.out);
    assert_eq!(desk.run("test tides").status, 0);
}

#[test]
fn tests_that_cannot_be_read_or_found_never_pass() {
    let desk = harbour();
    desk.run("test bread").refuses("no trigger tests found");
    desk.write("bread/evals/triggers.json", "[\n{]");
    let run = desk.run("test --format json");
    run.refuses("bread/evals/triggers.json: this is not valid JSON");
    assert_eq!(column(&run.json(), "passed"), json!([true, true]));
    desk.write("bread/evals/triggers.json", r#"{"tags": [], "cases": [{"prompt": "bake"}]}"#);
    desk.run("test").refuses("not a list of requests");
    std::fs::remove_file(desk.path("bread/evals/triggers.json")).unwrap();
    std::os::unix::fs::symlink("gone.json", desk.path("bread/evals/triggers.json")).unwrap();
    desk.run("test").refuses("a link that cannot be followed");
    assert_eq!(desk.run("test --skill tides").status, 0);
    desk.write(".skillpeek.yaml", "exclude: [bread]\n");
    assert_eq!(desk.run("test").status, 0);
    desk.run("test --repeats 3").refuses("--judge");
}

#[test]
fn a_key_in_a_request_is_masked() {
    let (desk, key) = (harbour(), format!("ghp_{}", "a1B2c3D4e5F6".repeat(3)));
    desk.write("tides/evals/triggers.json", TESTS.replace("bread tables", &key));
    for out in [desk.run("test").out, desk.run("test --format json").out] {
        assert!(out.contains("ghp_") && !out.contains(&key[8..]), "{out}");
    }
}

#[test]
fn the_tests_travel_with_a_skill_that_lies_among_other_files() {
    let desk = harbour();
    desk.write("tides/src/main.rs", "fn main() {}");
    assert_eq!(each(&desk.json("link tides")["stayed"], "path"), ["src/main.rs"]);
}

#[test]
fn a_copy_for_another_harness_is_no_rival() {
    let desk = Desk::with([]);
    for root in [".claude", ".agents"] {
        desk.write(&format!("{root}/skills/tides/SKILL.md"), described("tides", TIDES));
        desk.write(&format!("{root}/skills/tides/evals/triggers.json"), TESTS);
    }
    assert_eq!(column(&desk.json("test"), "passed"), json!([true, true, true, true]));
}
