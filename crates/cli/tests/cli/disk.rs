//! Folders as they are on real disks.

use std::fs;
use std::process::Command;

use crate::{Desk, broken, each, errors, sound};

#[test]
fn one_bad_file_spoils_nothing_else() {
    let desk = Desk::with([("r/a/SKILL.md", &sound("a")), ("r/b/SKILL.md", &broken("b")), ("r/c/keep", "")]);
    for (path, target) in [("a/up", ".."), ("a/self", "self"), ("a/b", "../b/a"), ("b/a", "../c"), ("c/b", "../c")] {
        desk.link(&format!("r/{path}"), target);
    }
    desk.link("r/a/dangling.md", "gone");
    assert!(
        Command::new("mkfifo").args([desk.path("r/c/SKILL.md"), desk.path("r/a/pipe.md")]).status().unwrap().success()
    );
    fs::File::create(desk.path("r/a/huge.md")).unwrap().set_len(600_000_000).unwrap();
    let result = desk.json("lint r");
    assert_eq!((errors(&result), result["skills"].as_u64()), (vec!["b/SKILL.md", "a/dangling.md"], Some(2)));
}

#[cfg(unix)]
#[test]
fn a_scripts_mode_is_read_from_the_disk() {
    use std::os::unix::fs::PermissionsExt;

    let desk =
        Desk::with([("a/SKILL.md", &*(sound("a") + "\nRun `./plot.sh brest`.\n")), ("a/plot.sh", "#!/bin/sh\n")]);
    assert!(desk.run("lint a").out.contains("warning[script-not-executable]"));
    fs::set_permissions(desk.path("a/plot.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    assert!(!desk.run("lint a").out.contains("warning["));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_read_and_fixed() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::with([]);
    let dir = desk.path("r").join(std::ffi::OsStr::from_bytes(b"caf\xE9")).join("a");
    fs::create_dir_all(&dir).unwrap();
    fs::write(dir.join("SKILL.md"), broken("a")).unwrap();
    assert_eq!(errors(&desk.json("lint r")), ["caf\u{FFFD}/a/SKILL.md"]);
    assert_eq!(desk.run("lint r --fix").status, 0);
}

#[test]
fn a_linked_folder_is_followed_under_the_links_name() {
    let desk = Desk::with([("store/x1/SKILL.md", &sound("tides"))]);
    desk.link("skills/tides", "../store/x1");
    for path in ["skills", "skills/tides", "skills/tides/", "skills/tides/SKILL.md"] {
        assert_eq!(each(&desk.json(&format!("catalog {path}"))["entries"], "name"), ["tides"], "{path}");
    }
}

#[test]
fn a_limit_is_named() {
    let desk = Desk::with([(&format!("deep/{}SKILL.md", "a/".repeat(101)), "")]);
    desk.run("lint deep").refuses("a/a/a/… is nested deeper than the limit of 100 levels");
    desk.write("large/SKILL.md", sound("large"));
    for at in 0..51 {
        fs::File::create(desk.path(&format!("large/{at}.bin"))).unwrap().set_len(600_000_000).unwrap();
    }
    desk.run("pack large").refuses("limit of 500 MB to read is passed at 0.bin");
}

#[test]
fn what_lies_outside_the_skills_passes_no_limit() {
    let desk = Desk::with([("p/skills/a/SKILL.md", &sound("a")), (&format!("p/{}x.txt", "a/".repeat(120)), "")]);
    for at in 0..60 {
        fs::File::create(desk.path(&format!("p/{at}.csv"))).unwrap().set_len(9_000_000).unwrap();
    }
    for line in ["lint p", "link p", "pack p"] {
        assert_eq!(desk.run(line).status, 0, "{line}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let steering = "\u{1B}]0;title\u{7}\u{9B}2J\u{202E}\r";
    let yaml = r#""tides \e[2J \x9B \u202E""#;
    let skill = format!("---\nname: {yaml}\ndescription: {yaml}\n---\n{steering} [a](gone{steering}.md) [b](no.md)\n");
    let desk =
        Desk::with([(&format!("r/a{steering}/SKILL.md"), &skill), (&format!("r/a{steering}/b{steering}.md"), "")]);
    let commands = [
        "lint r --hints",
        "catalog r",
        "activate r",
        "tree r",
        "match r --request tides",
        "report r",
        "link r",
        "pack r --force",
        "tree r --skill x",
    ];
    for command in commands {
        for format in ["text", "json", "sarif", "github"].iter().take(if command.starts_with("lint") { 4 } else { 2 }) {
            let run = crate::run(desk.command(&format!("{command} --format {format}")).env("CLICOLOR_FORCE", "1"));
            let all = run.out + &run.err;
            // What is left of our own styles is `m` after digits.
            let mut after_escapes = all.split('\u{1B}').skip(1);
            assert!(
                after_escapes
                    .all(|rest| rest.trim_start_matches(|c: char| "[;0123456789".contains(c)).starts_with('m'))
            );
            assert!(
                !all.is_empty() && !all.contains(['\u{7}', '\u{9B}', '\u{202E}', '\r']),
                "{command} {format}: {all:?}"
            );
        }
    }
}

#[test]
fn gemini_draws_an_empty_line_for_a_skill_whose_only_file_is_a_link() {
    let desk = Desk::with([("shelf/tides.md", &sound("tides"))]);
    desk.link(".agents/skills/tides/SKILL.md", "../../../shelf/tides.md");
    let sent = desk.json("activate . --as project --harness gemini --skill tides");
    assert!(
        crate::each(&sent["parts"], "text").concat().contains("/.agents/skills/tides/\n\n  </available_resources>")
    );
}
