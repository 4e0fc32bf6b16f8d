//! What other programs call: Claude Code's hook, and a shell's completions.

use std::fs::File;

use serde_json::json;

use crate::{Desk, Run, broken, run, sound};

fn hear(desk: &Desk, event: &str) -> Run {
    desk.write("event", event);
    run(desk.command("hook").stdin(File::open(desk.path("event")).unwrap()))
}

/// What the model is told after it has written the file.
fn after_editing(desk: &Desk, path: &str) -> String {
    let answer = hear(desk, &json!({"tool_name": "Edit", "tool_input": {"file_path": desk.path(path)}}).to_string());
    assert_eq!(answer.status, 0, "{}", answer.err);
    if answer.out.is_empty() {
        return String::new();
    }
    let output = &answer.json()["hookSpecificOutput"];
    assert_eq!(output["hookEventName"], "PostToolUse");
    output["additionalContext"].as_str().unwrap().to_owned()
}

#[test]
fn the_hook_hands_back_the_findings_of_the_edited_file_alone() {
    let desk = Desk::with([
        (".git/HEAD", ""),
        ("skills/tides/SKILL.md", &broken("tides")),
        ("skills/moon/SKILL.md", &(sound("moon") + "Read [the phases](references/фазы%20луны.md).\n")),
        ("skills/moon/references/фазы луны.md", "Then read [the table](table.md).\n"),
        ("skills/sun/SKILL.md", &sound("sun")),
    ]);
    let told = after_editing(&desk, "skills/tides/SKILL.md");
    assert!(told.contains("error[invalid-yaml]") && told.contains("SKILL.md:3:") && !told.contains("moon"), "{told}");
    assert!(!told.contains('\x1B'));
    let told = after_editing(&desk, "skills/moon/references/фазы луны.md");
    assert!(told.contains("table.md") && !told.contains("tides"), "{told}");
    assert_eq!(after_editing(&desk, "skills/sun/SKILL.md"), "");
    assert_eq!(desk.read("skills/tides/SKILL.md"), broken("tides"));
}

#[test]
fn the_hook_is_quiet_about_files_that_are_no_part_of_a_skill() {
    let post = "---\nname: My post\ndescription: News: none\n---\nSee [this](gone.md).\n";
    let others = [
        ("src/main.rs", "fn main() {}"),
        ("README.md", "See [this](gone.md)."),
        ("docs/agents/post.md", post),
        ("a.zip", "PK"),
    ];
    for is_repository in [true, false] {
        let desk = Desk::with(others);
        if is_repository {
            desk.write(".git/HEAD", "");
            desk.write("skills/tides/SKILL.md", broken("tides"));
        }
        for path in others.map(|(path, _)| path).into_iter().chain(["skills/gone/SKILL.md"]) {
            assert_eq!(after_editing(&desk, path), "", "{path}");
        }
    }
    let desk = Desk::with([]);
    assert_eq!(hear(&desk, r#"{"tool_input": {"command": "ls"}}"#).out, "");
    hear(&desk, "SKILL.md").refuses("not the event of a hook");
}

#[test]
fn the_hook_checks_a_lone_skill_and_a_subagent_and_keeps_a_long_list_short() {
    let links = String::from_iter((0..14).map(|number| format!("Read [this](part-{number}/notes.md).\n")));
    let desk = Desk::with([
        ("tides/SKILL.md", &(broken("tides") + &links)),
        ("project/.claude/agents/pilot.md", "---\nname: pilot\n---\nSteer.\n"),
    ]);
    let told = after_editing(&desk, "tides/SKILL.md");
    assert_eq!(told.matches("-->").count(), 10, "{told}");
    assert!(told.ends_with("There are 5 more findings."), "{told}");
    assert!(after_editing(&desk, "project/.claude/agents/pilot.md").contains("description"));
}

#[test]
fn each_shell_has_completions_and_bash_offers_a_harness() {
    let desk = Desk::with([]);
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(desk.run(&format!("completions {shell}")).out.contains("token-ceiling"), "{shell}");
    }
    if cfg!(unix) {
        desk.write("script", desk.run("completions bash").out);
        let press_tab = "source ./script; COMP_WORDS=(skillpeek catalog --harness cod); COMP_CWORD=3
            _skillpeek skillpeek cod --harness; echo ${COMPREPLY[@]}";
        let mut bash = std::process::Command::new("bash");
        assert_eq!(run(bash.current_dir(desk.path("")).args(["-c", press_tab])).out, "codex\n");
    }
}
