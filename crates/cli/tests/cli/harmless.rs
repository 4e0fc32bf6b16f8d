//! What `--fix` must leave alone, and what it must mend in one way only.

use std::fs;

use serde_json::json;

use crate::{Desk, broken, errors, sound};

const DESCRIPTION: &str = "description: Sorts invoices. Use when a bill is late.";
const BODY: &str = "\n# Title\n\nDo the thing.\n";

/// In `text`, `D` on a line of its own is a sound description.
fn whole(text: &str) -> String {
    text.replace("\nD\n", &format!("\n{DESCRIPTION}\n"))
}

fn fenced(fields: &str) -> String {
    whole(&format!("---\nname: a\n{fields}\n---\n{BODY}"))
}

#[test]
fn what_has_two_readings_or_does_harm_is_only_offered() {
    let long_comment = format!("description: {}# {}", "Use when late. ".repeat(60), "trim this some day. ".repeat(20));
    let in_fences = [
        "description: Sorts: all\ndisable model invocation: true",
        "D\nwhen-to-use: late\nwhenToUse: later",
        "D\ndisallowedTools: Bash\ndisallowed_tools: Write",
        "D\ndisable_model_invocation: true\ndisableModelInvocation: false",
        "D\nargument_hint:\n  - file\n  - line",
        "description: Sorts invoices when late. #TODO shorten this",
        "description: Review: fetch the PR # given by the user and review it",
        &long_comment,
        "D\nallowed-tools: Bash(git add: *) #Bash(rm *) Write",
        "D\n  version: 1.0\n  author: Ann",
        "D\nversion = 1.2",
        "D\nmodel haiku",
        "license: MIT # approved by legal\nD\nlicense: MIT",
        "D\n{% if x %}\nmodel: haiku\n{% endif %}",
        "description: \"Sorts invoices when late.\",",
        "description: 'Use when it's late' # from Ann",
        "D\n<<<<<<< HEAD\ndisable-model-invocation: true\n=======\n>>>>>>> main",
        "D\n<!-- internal note, do not ship -->\nlicense: MIT",
        "description: Sorts invoices. disable-model-invocation: true",
    ];
    let without = [
        "name: a\nD\nallowed-tools:\n- Read\n- Grep\ndisable-model-invocation: true\n",
        "---\nname: a\nD\n\ndisable-model-invocation: true\n",
        "---\nname: a\nD\n\ndisable-model-invocation true\n",
        "## name: a description: Reviews code. Give it context: the diff and the ticket.\n",
        "| name | description |\n|---|---|\n| file | The file to sort |\n| line | The line |\n",
    ];
    for text in in_fences.map(fenced).into_iter().chain(without.map(|text| whole(text) + BODY)) {
        let desk = Desk::with([("a/SKILL.md", &text)]);
        let result = desk.json("lint a --fix");
        assert_eq!(desk.read("a/SKILL.md"), text);
        assert_eq!(result["findings"][0]["fix"]["safe"], false, "{text}");
    }
}

#[test]
fn a_doubted_fix_is_shown_with_its_reason() {
    let out = Desk::with([("a/SKILL.md", &fenced("D\nversion = 1.2"))]).run("lint a").out;
    assert!(out.contains("“version = 1.2” may belong elsewhere") && out.contains("+   version = 1.2"), "{out}");
    assert!(!out.contains("--fix mends"), "{out}");
}

#[test]
fn the_frontmatter_ends_after_its_last_field_and_code_fences_stay_paired() {
    let (code, flag) = ("\n```bash\nmake sort\n```\n", "disable-model-invocation: true");
    let (commented, custom) = (format!("D\n# safety\n# never auto\n{flag}"), format!("D\ncategory: finance\n{flag}"));
    for (before, after) in [
        (fenced(&commented).replace("\n---\n", "\n"), fenced(&commented)),
        (fenced(&custom).replace("---\n", ""), fenced(&custom)),
        (format!("```markdown\n{}{code}", fenced("D")), fenced("D") + code),
        (format!("```yaml\n{}{code}", fenced("D").replace("\n---\n", "\n---\n```\n")), fenced("D") + code),
        (
            fenced("description: &d Sorts\nwhen_to_use: *d\nargument-hint: [a] [b]"),
            fenced("description: &d Sorts\nwhen_to_use: *d\nargument-hint: \"[a] [b]\""),
        ),
    ] {
        let desk = Desk::with([("a/SKILL.md", &before)]);
        desk.run("lint a --fix");
        assert_eq!(desk.read("a/SKILL.md"), after);
    }
}

#[test]
fn letter_case_is_corrected_in_a_link_and_never_in_a_command() {
    let text = |link: &str| {
        sound("a")
            + &format!(
                "[t]({link}), `references/REPORT.md`\n\n```sh\ncp references/report.md references/Report.md\n```\n"
            )
    };
    let desk = Desk::with([("a/SKILL.md", &text("references/Report.md")), ("a/references/report.md", "x")]);
    desk.run("lint a --fix");
    assert_eq!(desk.read("a/SKILL.md"), text("references/report.md"));
}

#[test]
fn a_document_about_skills_is_not_made_one() {
    let desk = Desk::with([("skill.md", "# How to write a skill\n"), ("skills/a/SKILL.md", &sound("a"))]);
    let run = desk.run("lint --fix --format json");
    assert_eq!((run.status, &run.json()["fixed"], &run.json()["skills"]), (0, &json!([]), &json!(1)));
}

#[test]
fn a_code_page_is_the_users_choice() {
    let desk = Desk::with([]);
    let bytes = b"---\nname: a\ndescription: H\x94he. Use when asked.\n---\nGo.\n";
    desk.write("a/SKILL.md", bytes);
    assert!(desk.run("lint a --fix").out.contains("--encoding"));
    assert_eq!(fs::read(desk.path("a/SKILL.md")).unwrap(), bytes);
    desk.run("lint a --fix --encoding klingon").refuses("not a code page");
    assert_eq!(desk.run("lint a --fix --encoding cp850").status, 0);
    assert!(desk.read("a/SKILL.md").contains("Höhe"));
    desk.write("a/SKILL.md", [sound("a").replace("Reads", "Читает").as_bytes(), b"It\x92s late."].concat());
    assert!(desk.run("lint a --fix --encoding windows-1252").err.contains("now reads"));
    assert_eq!(desk.read("a/SKILL.md"), sound("a").replace("Reads", "Читает") + "It’s late.");
}

#[test]
fn a_config_that_cannot_be_understood_stops_every_fix() {
    let desk = Desk::with([
        ("p/tests/a/SKILL.md", &broken("a")),
        ("p/.skillpeek.yaml", "exclud: [tests]"),
        ("b/SKILL.md", &broken("b")),
    ]);
    for line in ["lint b p --fix", "lint p/tests --fix"] {
        desk.run(line).refuses("cannot be understood");
    }
    assert_eq!((desk.read("p/tests/a/SKILL.md"), desk.read("b/SKILL.md")), (broken("a"), broken("b")));
}

#[test]
fn a_folder_of_subagents_is_checked_and_fixed() {
    let desk =
        Desk::with([(".claude/agents/a.md", "---\nname: a\ndescription: Does it.\nallowed-tools: Read\n---\nHi\n")]);
    assert_eq!((desk.run("lint").status, desk.run("lint --fix").status), (1, 0));
    assert!(desk.read(".claude/agents/a.md").contains("\ntools: Read\n"));
}

#[test]
fn dependencies_are_checked_only_when_named() {
    for (dir, marker, content) in [
        (".venv/lib/pkg/b", ".venv/pyvenv.cfg", ""),
        ("node_modules/pkg/b", "package.json", "{}"),
        ("dist/skills/a", "package.json", "{}"),
        ("generated/a", ".gitignore", "generated/"),
        ("scratch/b", ".gitignore", "scratch"),
        ("third-party/kit/b", ".gitmodules", "[submodule \"kit\"]\n\tpath = third-party/kit\n"),
    ] {
        let (path, text) = (format!("{dir}/SKILL.md"), broken(&dir[dir.len() - 1..]));
        let desk = Desk::with([("skills/a/SKILL.md", &sound("a")), (&path, &text), (marker, content)]);
        let run = desk.run("lint . --fix");
        assert!(run.status == 0 && run.err.contains("passed over 1 skill"), "{dir}: {}{}", run.out, run.err);
        assert_eq!(desk.read(&path), text);
        assert_eq!(desk.json(&format!("lint {dir} --fix"))["fixed"], json!(["SKILL.md"]), "{dir}");
    }
}

#[test]
fn gits_rules_outside_the_path_count() {
    for (rules, line) in [(".gitignore", "lint skills --fix"), (".git/info/exclude", "lint --fix")] {
        let desk = Desk::with([
            ("skills/made/b/SKILL.md", &broken("b")),
            ("skills/a/SKILL.md", &sound("a")),
            (rules, "made/"),
        ]);
        assert_eq!((desk.run(line).status, desk.read("skills/made/b/SKILL.md")), (0, broken("b")));
        assert_eq!(desk.json("lint skills/made --fix")["fixed"], json!(["b/SKILL.md"]));
    }
}

#[test]
fn what_a_harness_loads_is_always_checked() {
    let path = ".claude/skills/a/SKILL.md";
    let desk = Desk::with([(path, &broken("a")), (".gitignore", ".claude/\n*.md\n")]);
    assert!(errors(&desk.json("lint")).contains(&path));
    desk.write(".gitmodules", "path = .claude/skills/a");
    assert!(errors(&desk.json("lint --fix")).contains(&path));
    assert_eq!(desk.read(path), broken("a"));
}

#[cfg(unix)]
#[test]
fn a_dependency_is_not_rewritten_through_a_link() {
    let desk = Desk::with([("node_modules/pkg/a/SKILL.md", &broken("a"))]);
    desk.link(".claude/skills/a", "../../node_modules/pkg/a");
    assert_eq!(desk.run("lint --fix").status, 1);
    assert_eq!(desk.read("node_modules/pkg/a/SKILL.md"), broken("a"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_whole_files_and_no_others() {
    let (desk, names) = (Desk::with([]), Vec::from_iter((0..300).map(|at| format!("s{at}"))));
    names.iter().for_each(|name| desk.write(&format!("{name}/SKILL.md"), sound(name).replace("name:", "Name:")));
    let is_fixed = |name: &String| desk.read(&format!("{name}/SKILL.md")) == sound(name);
    let mut child = desk.command("lint --fix --harness pi").stdout(std::process::Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() && !names.iter().step_by(10).any(is_fixed) {}
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    child.wait().unwrap();
    assert!(names.iter().any(is_fixed));
    for name in &names {
        assert_eq!(fs::read_dir(desk.path(name)).unwrap().count(), 1);
        assert!(desk.read(&format!("{name}/SKILL.md")).eq_ignore_ascii_case(&sound(name)));
    }
}
