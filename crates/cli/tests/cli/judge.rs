//! `test --judge`, with shell scripts in place of a model.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::triggers::{TESTS, column, harbour};
use crate::{Desk, Run, run};

const ANSWER: &str = r"sed -n 's/^\(R[0-9]*\): sea.*/\1: tides/p; s/^\(R[0-9]*\): bread t.*/\1: none/p'";
/// Sets `n` to the number of this call.
const COUNT: &str = r#"echo >> "$SKILLPEEK_CWD/calls"; n=$(($(wc -l < "$SKILLPEEK_CWD/calls")))"#;
/// One child stays in the shell's process group, and one leaves it.
const HANG: &str = r#"sleep 60 & a=$!; perl -e 'setpgrp; sleep 60' & echo $a $! > "$SKILLPEEK_CWD/children"; wait"#;

impl Desk {
    fn judged_by(&self, script: &str, options: &str) -> Command {
        self.write("judge.sh", script);
        let mut command = self.command(&format!("test {options}"));
        command.args(["--judge", "sh judge.sh"]);
        command
    }

    fn judge(&self, script: &str, options: &str) -> Run {
        run(&mut self.judged_by(script, &format!("--format json {options}")))
    }

    fn children_are_gone(&self) -> bool {
        let is_gone = |id| {
            let state = run(Command::new("ps").args(["-o", "stat=", "-p", id])).out;
            state.trim().is_empty() || state.trim().starts_with('Z')
        };
        let children = self.read("children");
        soon(|| children.split_whitespace().all(is_gone))
    }
}

fn soon(holds: impl Fn() -> bool) -> bool {
    (0..400).any(|_| {
        sleep(Duration::from_millis(25));
        holds()
    })
}

#[test]
fn a_judge_that_answers_decides_and_sees_only_the_blind_prompt() {
    let desk = harbour();
    let run = desk.judge(&format!(r#"ls -A > "$SKILLPEEK_CWD/seen"; tee "$SKILLPEEK_CWD/prompt" | {ANSWER}"#), "");
    assert_eq!((run.status, column(&run.json(), "triggered")), (0, json!([true, false])), "{}", run.err);
    assert_eq!((run.err.trim(), desk.read("seen")), ("[1/1] Asking about tides", String::new()));
    let prompt = desk.read("prompt");
    assert!(prompt.contains("- bread: Reads") && !prompt.contains("should_trigger") && !prompt.contains("# Steps"));

    let run = desk.judge(&format!(r"printf '\033[1m'; {}", ANSWER.replace("tides", "bread")), "");
    assert_eq!(
        (run.status, column(&run.json(), "why")),
        (1, json!(["The model chose bread.", "The model chose no skill."]))
    );
}

#[test]
fn repeats_give_a_rate_that_must_reach_the_one_asked_for() {
    let judge = |second: &str, options: &str| {
        let script = format!("{COUNT}; if [ $n = 2 ]; then {second}; else {ANSWER}; fi");
        let run = harbour().judge(&script, &format!("--repeats 4 {options}"));
        (run.status, column(&run.json(), "rate"))
    };
    let wrong = ANSWER.replace("tides", "none");
    assert_eq!(judge(&wrong, ""), (0, json!([0.75, 0.0])));
    assert_eq!(judge(&wrong, "--rate 0.8").0, 1);
    assert_eq!([judge("exit 1", "").0, judge("exit 1", "--rate 1").0], [0, 2]);
}

#[test]
fn calls_are_split_and_spaced_as_asked() {
    let began = Instant::now();
    let run = harbour().judge(ANSWER, "--batch 1 --repeats 2 --per-minute 200");
    assert!(
        run.status == 0 && run.err.contains("[4/4]") && began.elapsed() >= Duration::from_millis(900),
        "{}",
        run.err
    );
}

#[test]
fn a_judge_that_rambles_gets_no_score() {
    let musing = r"sed -n 's/^\(R[0-9]*\):.*/\1: well, tides are fascinating/p'";
    for script in [musing, "echo I would go with tides, or bread.", "cat"] {
        let run = harbour().judge(script, "");
        run.refuses("no choice could be read");
        assert_eq!(column(&run.json(), "triggered"), json!([null, null]));
    }
    assert_eq!(harbour().judge(&format!("echo Sure!; {ANSWER}; echo; echo Note: bread is close."), "").status, 0);
    harbour().judge("yes tides", "").refuses("far more than an answer");
}

#[test]
fn a_judge_that_fails_is_quoted_and_not_asked_for_ever() {
    let calls = |script: &str| {
        let desk = harbour();
        desk.judge(&format!("{COUNT}; {ANSWER}; {script}"), "--repeats 9").refuses("3: no credit");
        desk.read("calls").len()
    };
    assert_eq!(calls("echo no credit >&2; exit 3"), 1);
    assert_eq!(calls("[ $n = 1 ] || { echo no credit >&2; exit 3; }"), 4);
    let silent = harbour().judge("echo log in first >&2", "--repeats 9");
    silent.refuses("nothing on standard output: log in first");
    assert!(!silent.err.contains("[2/9]"), "{}", silent.err);
    run(harbour().command("test").args(["--judge", "no-such-judge"])).refuses("not found");
}

#[test]
fn a_judge_that_hangs_is_ended_with_its_children() {
    let (desk, began) = (harbour(), Instant::now());
    // More than a pipe holds, which the judge never reads.
    desk.write("tides/evals/triggers.json", TESTS.replace("bread tables", &"bread ".repeat(30_000)));
    desk.judge(HANG, "--timeout 2").refuses("did not finish in 2 s");
    assert!(began.elapsed() < Duration::from_secs(30) && desk.children_are_gone());

    let desk = harbour();
    let run = desk.judge(&format!(r#"{ANSWER}; sleep 60 & echo $! > "$SKILLPEEK_CWD/children""#), "");
    assert!(run.status == 0 && desk.children_are_gone());
}

#[test]
fn an_interrupt_ends_the_judge_too() {
    let desk = harbour();
    let scratch = tempfile::tempdir().unwrap();
    let mut child = desk.judged_by(HANG, "").env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    assert!(soon(|| desk.path("children").metadata().is_ok_and(|it| it.len() > 0)));
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    assert!(child.wait().unwrap().code() == Some(130) && desk.children_are_gone());
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_the_command_names_is_found_where_it_was_typed() {
    let desk = harbour();
    desk.write("judge.sh", ANSWER);
    desk.write("my judge.sh", ANSWER);
    for line in ["cat|sh judge.sh; true", "(sh ./judge.sh)", "sh 'my judge.sh'", "sh \"judge.sh\""] {
        let run = run(desk.command("test").args(["--judge", line]));
        assert_eq!(run.status, 0, "{line}: {}", run.err);
    }
    run(desk.command("test").args(["--judge", "echo 'see judge.sh now'"])).refuses("“see judge.sh now”");
}

#[test]
fn no_file_in_the_folder_names_the_judge() {
    let desk = harbour();
    let command = format!("touch {}", desk.path("ran").display());
    desk.write(".skillpeek.yaml", format!("judge: {command}\n"));
    desk.write("tides/evals/triggers.json", format!(r#"{{"judge": "{command}", "queries": {TESTS}}}"#));
    assert!(desk.run("test").status == 0 && !desk.path("ran").exists());
}
