//! Choosing what `lint` checks and fixes, and seeing a fix before it is made.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{Desk, broken, each, errors, run, sound};

const AGENT: &str = "---\nname: pilot\ndescription: Plans a passage.\ntools: read\n---\nPlan it.\n";

fn git(desk: &Desk, line: &str) {
    let done = run(Command::new("git").args(line.split(' ')).current_dir(desk.path("")));
    assert_eq!(done.status, 0, "{}", done.err);
}

#[test]
fn explain_tells_of_one_rule_or_lists_them() {
    let desk = Desk::with([]);
    let one = desk.run("explain invalid-yaml").out;
    for words in ["error[invalid-yaml]", "Use when: a bill is late", "# skillpeek-ignore invalid-yaml"] {
        assert!(one.contains(words), "{one}");
    }
    let (all, listed) = (desk.json("explain"), desk.run("explain").out);
    assert!(each(&all["rules"], "rule").iter().all(|id| listed.contains(id)) && listed.contains("dead-link"));
    desk.run("explain invalid-yml").refuses("but `invalid-yaml` is");
    desk.run("lint --rule invalid-yml").refuses("but `invalid-yaml` is");
    assert!(desk.run("explain risky-auto-invoke").out.contains("retired"));
}

#[test]
fn a_rule_gets_its_fixes_on_request_and_no_others() {
    let desk = Desk::with([
        (".claude/agents/pilot.md", AGENT),
        (".claude/agents/old.md", &AGENT.replace("pilot", "old")),
        (".claude/skills/a/SKILL.md", &broken("a")),
        (".skillpeek.yaml", "exclude: ['old.*']"),
    ]);
    assert!(desk.run("lint").out.contains("= --fix --rule tool-name-case: "));
    assert_eq!(each(&desk.json("lint --rule tool-name-case")["findings"], "rule"), ["tool-name-case"]);
    assert_eq!(desk.json("lint --fix --rule tool-name-case")["fixed"], json!([".claude/agents/pilot.md"]));
    assert_eq!(desk.read(".claude/agents/pilot.md"), AGENT.replace("read", "Read"));
    assert_eq!(desk.read(".claude/skills/a/SKILL.md"), broken("a"));
}

#[test]
fn git_applies_the_diff_to_the_same_end_as_fix() {
    let utf16 = Vec::from_iter(format!("\u{feff}{}", sound("e")).encode_utf16().flat_map(u16::to_le_bytes));
    let far_apart = broken("f") + &"Step.\n".repeat(9) + "[x](Notes.md)";
    let desk = || {
        let desk = Desk::with([
            ("skills/a/SKILL.md", &broken("a").replace('\n', "\r\n")),
            ("skills/b/skill.md", &broken("b")),
            ("skills/é \"x\"/c/SKILL.md", &format!("\u{feff}{}", sound("c"))),
            ("skills/d.md", &sound("d")),
            ("skills/f/SKILL.md", &far_apart),
            ("skills/f/notes.md", ""),
            ("skills/g/SKILL.md.txt", &sound("g")),
            ("skills/h/SKILL.md", &sound("h").replacen("\n---", "\ndisable-model-invocation: true\n---", 1)),
        ]);
        desk.write("skills/e/SKILL.md", &utf16);
        git(&desk, "init -q");
        git(&desk, "-c core.autocrlf=false add .");
        desk
    };
    let state = |desk: &Desk| {
        git(desk, "-c core.autocrlf=false add .");
        run(Command::new("git").args(["ls-files", "-s"]).current_dir(desk.path(""))).out
    };
    for rules in ["", "--rule loose-file,file-name,manual-only-ignored,invalid-yaml"] {
        let (patched, fixed) = (desk(), desk());
        let before = state(&patched);
        let patch = patched.command(&format!("lint --diff {rules}")).current_dir(patched.path("skills")).output();
        assert_eq!(state(&patched), before);
        patched.write(".git/fixes.patch", patch.unwrap().stdout);
        git(&patched, "-c core.autocrlf=false apply .git/fixes.patch");
        fixed.run(&format!("lint skills --fix {rules}"));
        assert_ne!(state(&fixed), before);
        assert_eq!(state(&patched), state(&fixed), "{rules}");
        assert_eq!(fixed.path("skills/d.md").exists(), rules.is_empty());
    }
}

#[test]
fn the_edits_in_json_and_sarif_make_the_same_fix() {
    let text = broken("a").replace("Reads", "Читает 😀");
    let desk = Desk::with([("a/SKILL.md", &text), ("b/SKILL.md", &format!("\u{feff}{}", sound("b")))]);
    let (result, sarif) = (desk.json("lint a"), desk.run("lint . --format sarif").json());
    let replacements = |at: usize| &sarif["runs"][0]["results"][at]["fixes"][0]["artifactChanges"][0]["replacements"];
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let offset = |line: &Value, column: &Value| {
        let start: usize = text.split_inclusive('\n').take(number(line) - 1).map(str::len).sum();
        start + text[start..].char_indices().nth(number(column) - 1).unwrap().0
    };
    let [mut by_json, mut by_sarif] = [text.clone(), text.clone()];
    for edit in result["findings"][0]["fix"]["edits"].as_array().unwrap().iter().rev() {
        let span = offset(&edit["line"], &edit["column"])..offset(&edit["end_line"], &edit["end_column"]);
        assert_eq!((&edit["path"], span.clone()), (&json!("SKILL.md"), number(&edit["start"])..number(&edit["end"])));
        by_json.replace_range(span, edit["text"].as_str().unwrap());
    }
    for edit in replacements(0).as_array().unwrap().iter().rev() {
        let at = &edit["deletedRegion"];
        let span = offset(&at["startLine"], &at["startColumn"])..offset(&at["endLine"], &at["endColumn"]);
        by_sarif.replace_range(span, edit["insertedContent"]["text"].as_str().unwrap());
    }
    let bom = &replacements(1)[0];
    assert_eq!(bom["deletedRegion"], json!({"byteOffset": 0, "byteLength": 3}));
    assert!(BASE64_STANDARD.decode(bom["insertedContent"]["binary"].as_str().unwrap()).unwrap().is_empty());
    desk.run("lint a --fix");
    assert_eq!([by_json, by_sarif], [desk.read("a/SKILL.md"), desk.read("a/SKILL.md")]);
}

#[test]
fn no_edit_or_diff_shows_a_key() {
    let key = ["ghp_", "Zq8xW3nB7vK2mT9cR4yL6hJ1dF5gS0aPeU7i"].concat();
    let desk = Desk::with([("a/SKILL.md", &broken("a").replace("tables", &key))]);
    for line in ["lint --format json", "lint --format sarif", "lint --diff"] {
        assert!(!desk.run(line).out.contains(&key[10..]), "{line}");
    }
    assert!(desk.run("lint --diff").err.contains("left out of the patch"));
}

#[test]
fn a_file_is_checked_as_part_of_its_repository() {
    let desk = Desk::with([
        (".git/HEAD", ""),
        (".claude/skills/a/SKILL.md", &(broken("a") + "When asked, read [more](references/more.md).\n")),
        (".claude/skills/a/references/more.md", "Read [the rest](rest.md).\n"),
        (".claude/skills/b/SKILL.md", &broken("b")),
        (".claude/agents/pilot.md", &AGENT.replace("tools: read", "allowed-tools: Read")),
        ("samples/c/SKILL.md", &broken("c")),
        ("drafts/d.md", &broken("d")),
        ("README.md", "[x](gone.md)"),
        ("src/main.rs", ""),
    ]);
    let reference = desk.json("lint .claude/skills/a/references/more.md");
    assert_eq!(errors(&reference), ["more.md"]);
    assert_eq!(reference["findings"][0]["root"], ".claude/skills/a/references");
    assert_eq!(errors(&desk.json("lint .claude/skills/a/SKILL.md")), ["SKILL.md", "references/more.md"]);
    for (path, error) in [
        (".claude/agents/pilot.md", "pilot.md"),
        (".claude/agents", "pilot.md"),
        ("samples/c/SKILL.md", "SKILL.md"),
        ("drafts/d.md", "d.md"),
    ] {
        assert!(errors(&desk.json(&format!("lint {path}"))).contains(&error), "{path}");
    }
    let others = desk.run("lint README.md src/main.rs --strict");
    assert!(others.status == 0 && others.out.contains("Nothing was checked.") && others.err.contains("README.md"));

    let inside =
        run(desk.command("lint more.md --format github").current_dir(desk.path(".claude/skills/a/references")));
    assert!(inside.out.starts_with("::error file=more.md,"), "{}", inside.out);
    assert_eq!(desk.run("lint .claude/agents/pilot.md README.md .claude/skills/b/SKILL.md --fix").status, 0);
    assert!(desk.read(".claude/skills/a/SKILL.md").starts_with(&broken("a")));
}

#[test]
fn a_fixture_is_checked_only_when_it_is_named() {
    let desk = Desk::with([(".git/HEAD", ""), ("skills/a/SKILL.md", &sound("a")), ("tests/b/SKILL.md", &broken("b"))]);
    assert_eq!(["lint", "lint tests/b", "lint tests/b/SKILL.md"].map(|line| desk.run(line).status), [0, 1, 1]);
}

#[test]
fn a_skill_given_by_its_file_meets_its_neighbours() {
    let other = sound("a").replace("Reads", "Writes");
    let desk = Desk::with([(".git/HEAD", ""), ("x/a/SKILL.md", &sound("a")), ("y/a/SKILL.md", &other)]);
    assert!(each(&desk.json("lint y/a/SKILL.md")["findings"], "rule").contains(&"name-clash"));
    assert_eq!(desk.run("lint y/a").status, 0);
}

#[test]
fn a_config_above_applies_its_globs_from_its_own_folder() {
    let desk = Desk::with([
        ("x/a/SKILL.md", &broken("a")),
        ("x/b/SKILL.md", &broken("b")),
        ("x/c/SKILL.md", &broken("c")),
        (".skillpeek.yml", "exclude: ['*/a']\noverrides:\n  - paths: ['x/b*']\n    rules: {invalid-yaml: warning}"),
    ]);
    assert_eq!(errors(&desk.json("lint x")), ["c/SKILL.md"]);
    assert_eq!(["lint x/b", "lint x/b --strict"].map(|line| desk.run(line).status), [0, 1]);
    assert!(desk.run("lint x/a").out.contains("Nothing was checked."));
    assert_eq!(["lint x/a", "lint x/a --strict"].map(|line| desk.run(line).status), [0, 1]);
}

#[test]
fn what_was_not_checked_is_not_green() {
    let desk = Desk::with([
        ("misnamed/a/SKILL.md.txt", &broken("a")),
        ("excluded/skills/a/SKILL.md", &broken("a")),
        ("excluded/.skillpeek.yaml", "exclude: [skills]"),
        ("agents/.claude/agents/pilot.md", AGENT),
    ]);
    assert_eq!(errors(&desk.json("lint misnamed")), ["a/SKILL.md.txt"]);
    assert_eq!(errors(&desk.json("lint excluded")), [".skillpeek.yaml"]);
    for path in ["agents", "agents/.claude", "agents/.claude/agents", "agents/.claude/agents/pilot.md"] {
        assert!(desk.run(&format!("lint {path}")).out.contains("1 warning in 1 subagent."), "{path}");
    }
    assert!(desk.run("report agents").out.contains("tool-name-case"));
}

#[cfg(unix)]
#[test]
fn what_cannot_be_read_is_an_error_until_it_is_excluded() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let desk = Desk::with([("r/a/SKILL.md", &sound("a")), ("r/b/SKILL.md", &sound("b")), ("r/c/SKILL.md", "x")]);
    let allow = |path, mode| fs::set_permissions(desk.path(path), fs::Permissions::from_mode(mode)).unwrap();
    // Root reads everything, so then a copy runs as nobody.
    run(Command::new("cp").arg(env!("CARGO_BIN_EXE_skillpeek")).arg(desk.path("skillpeek")));
    let lint = || {
        let mut command = Command::new(desk.path("skillpeek"));
        if fs::metadata(desk.path("r")).unwrap().uid() == 0 {
            command.uid(65534);
        }
        run(command.args(["lint", "r", "--format", "json"]).current_dir(desk.path("")))
    };
    [("", 0o755), ("r/b", 0), ("r/c/SKILL.md", 0)].into_iter().for_each(|(path, mode)| allow(path, mode));
    let unread = lint();
    desk.write("r/.skillpeek.yaml", "exclude: [b, c]");
    let excluded = lint();
    allow("r/b", 0o755);
    assert_eq!((unread.status, errors(&unread.json()), excluded.status), (1, vec!["b", "c/SKILL.md"], 0));
}

#[test]
fn a_file_has_its_own_share_of_a_cause() {
    let desk = Desk::with([
        (".git/HEAD", ""),
        ("a/SKILL.md", &(sound("a") + "When asked, read [more](more.md) and [this](old/x.md).\n")),
        ("a/more.md", "Read [the rest](old/y.md).\n"),
        ("a/new/x.md", ""),
        ("a/new/y.md", ""),
    ]);
    assert_eq!(errors(&desk.json("lint")), ["a/SKILL.md"]);
    assert_eq!(errors(&desk.json("lint a/more.md")), ["more.md"]);
    assert_eq!(desk.run("lint a/more.md --fix --rule dead-link").status, 0);
    assert!(desk.read("a/more.md").contains("new/y.md") && desk.read("a/SKILL.md").contains("old/x.md"));
}

#[test]
fn sarif_names_the_other_files_of_a_finding() {
    let text = |name| sound(name) + "When asked, read [this](../docs/gone.md).\n";
    let desk = Desk::with([("a/SKILL.md", &text("a")), ("b/SKILL.md", &text("b"))]);
    let others = &desk.run("lint --format sarif").json()["runs"][0]["results"][0]["relatedLocations"];
    assert_eq!(*others, json!([{"physicalLocation": {"artifactLocation": {"uri": "b/SKILL.md"}}}]));
}

#[test]
fn an_upload_is_checked_when_its_rule_is_named() {
    let desk = Desk::with([("a/SKILL.md", &sound("a")), ("a/more.zip", "")]);
    assert_eq!(each(&desk.json("lint --rule upload-files")["findings"], "rule"), ["upload-files"]);
    assert!(!each(&desk.json("lint")["findings"], "rule").contains(&"upload-files"));
}

#[test]
fn a_zip_with_backslashes_is_said_to_be_refused() {
    let desk = Desk::with([("tides/SKILL.md", &sound("tides"))]);
    desk.run("pack tides -o good.zip");
    let mut bytes = std::fs::read(desk.path("good.zip")).unwrap();
    while let Some(at) = bytes.windows(6).position(|part| part == b"tides/") {
        bytes[at + 5] = b'\\';
    }
    desk.write("windows.zip", bytes);
    assert!(desk.run("lint windows.zip").err.contains("claude.ai refuses"));
    desk.run("pack windows.zip -o again.zip");
    let again = desk.run("lint again.zip");
    assert_eq!((again.status, &*again.err), (0, ""));
}
