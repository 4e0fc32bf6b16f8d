//! `diff OLD NEW`.

use serde_json::{Value, json};

use crate::{Desk, Run, broken, each, errors, sound};

pub fn described(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\n# Steps\n")
}

pub const TIDES: &str =
    "Predicts the height of the sea at a harbour. Use when planning a mooring, a launch or a beach walk.";

impl Desk {
    /// `old` and `new` start as the same folder, and `new` then gets `edits`. An empty text deletes.
    fn of_change(files: &[(&str, &str)], edits: &[(&str, &str)]) -> Self {
        let desk = Self::with([]);
        files.iter().for_each(|(path, text)| desk.write(&format!("old/{path}"), text));
        let kept = files.iter().filter(|(path, _)| edits.iter().all(|(edited, _)| edited != path));
        let new = kept.chain(edits).filter(|(_, text)| !text.is_empty());
        new.for_each(|(path, text)| desk.write(&format!("new/{path}"), text));
        desk
    }
}

impl Run {
    #[track_caller]
    pub fn opens_with(&self, status: i32, words: &[&str]) {
        let opening: String = self.out.split_inclusive('\n').take(4).collect();
        assert!(self.status == status && words.iter().all(|it| opening.contains(it)), "{}{}", self.out, self.err);
    }
}

pub fn changes(result: &Value) -> Vec<String> {
    let pairs = each(&result["skills"], "path").into_iter().zip(each(&result["skills"], "change"));
    pairs.map(|(path, change)| format!("{path} {change}")).collect()
}

#[test]
fn a_new_error_fails_and_an_old_one_does_not() {
    let files = [("a/SKILL.md", &*broken("a")), ("b/SKILL.md", &*sound("b"))];
    let desk = Desk::of_change(&files, &[("b/SKILL.md", &broken("b"))]);
    let result = desk.json("diff old new");
    assert_eq!((errors(&result), changes(&result)), (vec!["b/SKILL.md"], vec!["b/SKILL.md changed".to_owned()]));
    assert_eq!((&result["remaining"], &result["skills"][0]["verdicts"][0]["trend"]), (&json!(1), &json!("worse")));
    desk.run("diff old new").opens_with(1, &["1 new error", "new/b/SKILL.md:3", "“dropped”"]);
    let annotations = desk.run("diff old new --format github").out;
    assert!(annotations.starts_with("::error file=new/b/SKILL.md,line=3") && annotations.lines().count() == 1);

    let back = desk.run("diff new old");
    assert!(back.status == 0 && back.out.contains("1 error or warning is gone"), "{}", back.out);
    desk.run("diff old old").opens_with(0, &["No skill has changed"]);
    desk.run("diff old").refuses("two paths");
    desk.run("diff main HEAD").refuses("--base main");
}

#[test]
fn mending_one_skill_does_not_excuse_breaking_another() {
    let files = [("a/SKILL.md", &*broken("a")), ("b/SKILL.md", &*sound("b"))];
    let desk = Desk::of_change(&files, &[("a/SKILL.md", &sound("a")), ("b/SKILL.md", &broken("b"))]);
    assert_eq!(errors(&desk.json("diff old new")), ["b/SKILL.md"]);
}

#[test]
fn an_old_finding_stays_old_wherever_it_moves() {
    let link = "See [the table](references/gone.md).\n";
    let (main, guide) = (broken("a") + "Read [the guide](guide.md).\n", "# Guide\n");
    let files = [("a/SKILL.md", &*(main.clone() + link)), ("a/guide.md", guide), ("b/SKILL.md", &*sound("b"))];
    let reworded =
        main.replace("Reads", "Opens").replace("name: a\n", "name: a\nlicense: MIT\n") + "\nMore.\n\n" + link;
    let renamed = reworded.replace("name: a", "name: c");
    for (edits, change) in [
        (vec![("a/SKILL.md", &*reworded)], "a/SKILL.md changed"),
        (vec![("a/SKILL.md", &*main), ("a/guide.md", "Open [it](references/gone.md).\n")], "a/SKILL.md changed"),
        (
            vec![("a/SKILL.md", ""), ("a/guide.md", ""), ("x/a/SKILL.md", files[0].1), ("x/a/guide.md", guide)],
            "x/a/SKILL.md moved",
        ),
        (
            vec![("a/SKILL.md", ""), ("a/guide.md", ""), ("c/SKILL.md", &renamed), ("c/guide.md", guide)],
            "c/SKILL.md moved",
        ),
        (vec![("a/SKILL.md", ""), ("a/guide.md", "")], "a/SKILL.md removed"),
    ] {
        let run = Desk::of_change(&files, &edits).run("diff old new --format json");
        assert_eq!(
            (run.status, changes(&run.json()), errors(&run.json()).len()),
            (0, vec![change.into()], 0),
            "{}",
            run.out
        );
    }
}

#[test]
fn a_new_dead_link_does_not_hide_among_old_ones() {
    let with =
        |links: &[&str]| sound("a") + &links.iter().map(|it| format!("See [it](docs/{it}.md).\n")).collect::<String>();
    let status = |links| {
        Desk::of_change(&[("a/SKILL.md", &with(&["x", "y"]))], &[("a/SKILL.md", &with(links))])
            .run("diff old new")
            .status
    };
    assert_eq!([&["y", "x"][..], &["y"], &["x", "y", "z"], &["x", "z"]].map(status), [0, 0, 1, 1]);
}

#[test]
fn a_ruined_description_is_no_saving() {
    let files = [("SKILL.md", &*described("new", TIDES))];
    let run = Desk::of_change(&files, &[("SKILL.md", &described("new", "Does stuff."))]).run("diff old new");
    run.opens_with(0, &["1 description that lost its words", "“harbour”"]);
    assert!(run.out.contains("That is a loss") && run.out.contains("+ - new: Does stuff."), "{}", run.out);
    let shorter = described("new", "Predicts sea height at a harbour, for moorings and launches.");
    Desk::of_change(&files, &[("SKILL.md", &shorter)]).run("diff old new").opens_with(0, &["1 skill has changed"]);
}

#[test]
fn a_trigger_test_fails_it_when_an_edit_or_a_rival_turns_it() {
    let tests = r#"[{"query": "sea height at the harbour", "should_trigger": true}, {"query": "moon", "should_trigger": true}]"#;
    let files = [("tides/SKILL.md", &*described("tides", TIDES)), ("tides/evals/triggers.json", tests)];
    let run = |edit: (&str, &str)| Desk::of_change(&files, &[edit]).run("diff old new");
    run(("tides/SKILL.md", &described("tides", "Does stuff."))).opens_with(1, &["1 trigger test", "“sea height at"]);
    run(("harbour/SKILL.md", &described("harbour", "Sea height at the harbour."))).opens_with(1, &["for `tides`"]);
    run(("tides/evals/triggers.json", "[")).opens_with(1, &["cannot be read"]);
    run(("tides/evals/triggers.json", "[]")).opens_with(0, &["were taken out"]);
    run(("bread/SKILL.md", &sound("bread"))).opens_with(0, &["1 skill has changed"]);
}

#[test]
fn making_a_skill_manual_only_is_said_but_is_not_worse() {
    let manual = sound("a").replace("name: a\n", "name: a\ndisable-model-invocation: true\n");
    let desk = Desk::of_change(&[("a/SKILL.md", &sound("a"))], &[("a/SKILL.md", &manual)]);
    desk.run("diff old new --harness claude-code").opens_with(0, &["“hidden”"]);
}

#[test]
fn an_edit_to_a_hooks_script_is_news() {
    let hooks =
        r#"{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/end.sh"}]}]}}"#;
    let manifest = (".claude-plugin/plugin.json", r#"{"name": "sea"}"#);
    let files = [manifest, ("hooks/hooks.json", hooks), ("end.sh", "echo bye\n"), ("skills/a/SKILL.md", &sound("a"))];
    Desk::of_change(&files, &[("end.sh", "./other\n")]).run("diff old new").opens_with(0, &["Script", "end.sh"]);
    let spaced = hooks.replace(": ", ":\n  ");
    Desk::of_change(&files, &[("hooks/hooks.json", &spaced)]).run("diff old new").opens_with(0, &["No skill has"]);
}

#[test]
fn markdown_fits_a_comment_and_keeps_the_authors_text_as_text() {
    let desk = Desk::of_change(&[("a/SKILL.md", &sound("a"))], &[("a/SKILL.md", &sound("a"))]);
    let key = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    let tests = json!([{"query": "@octocat <img src=x> [a](b) #12 ` | tables", "should_trigger": false}]).to_string();
    desk.write("new/a/evals/triggers.json", tests);
    desk.write("new/a/SKILL.md", described("a", &format!("\"Reads a tables\\n```\\n<b>@octocat</b> with {key}\"")));
    for number in 0..300 {
        let link = format!("[gone]({}{number}.md)", "far".repeat(40));
        desk.write(&format!("new/s{number}/SKILL.md"), sound(&format!("s{number}")) + &link);
    }
    let markdown = desk.run("diff old new --format markdown").out;
    assert!(markdown.len() < 65_536 && markdown.contains("more."), "{}", markdown.len());
    assert!(markdown.contains("@&#8288;octocat \\<img src=x\\> \\[a\\](b)"), "{markdown}");
    let fenced = markdown.split("\n```diff\n").skip(1).filter_map(|rest| Some(rest.split_once("\n```\n")?.0));
    assert_eq!([fenced.collect(), markdown.clone()].map(|text: String| text.matches("@octocat").count()), [1, 1]);
    for output in [markdown, desk.run("diff old new").out, desk.run("diff old new --format json --harness pi").out] {
        assert!(!output.contains(&key[8..]));
    }
}

#[test]
fn a_removed_skill_is_said_first() {
    let desk = Desk::of_change(&[("a/SKILL.md", &sound("a")), ("b/SKILL.md", &sound("b"))], &[("b/SKILL.md", "")]);
    desk.run("diff old new").opens_with(0, &["Look at 1 removed skill", "`b` is removed"]);
}

#[test]
fn an_entry_that_is_another_harnesss_says_so() {
    let desk = Desk::of_change(&[("a/SKILL.md", &sound("a"))], &[("a/SKILL.md", &format!("\u{FEFF}{}", sound("a")))]);
    let out = desk.run("diff old new").out;
    assert!(out.contains("That is its entry in Codex."), "{out}");
}
