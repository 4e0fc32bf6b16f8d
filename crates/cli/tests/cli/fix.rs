use std::fs;

use serde_json::json;

use crate::{Desk, broken, errors, sound};

#[test]
fn fixes_keep_line_ends_and_settle() {
    let desk = Desk::with([("a/SKILL.md", &broken("a").replace('\n', "\r\n"))]);
    let first = desk.run("lint a --fix --format json");
    assert_eq!((first.status, &first.json()["fixed"]), (0, &json!(["SKILL.md"])));
    let fixed = desk.read("a/SKILL.md");
    assert!(fixed.contains("Use when: asked") && fixed.matches("\r\n").count() == fixed.matches('\n').count());
    assert_eq!(desk.json("lint a --fix")["fixed"], json!([]));
    assert_eq!(fs::read_dir(desk.path("a")).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_left() {
    let desk = Desk::with([("a/SKILL.md", &broken("a"))]);
    let mut permissions = fs::metadata(desk.path("a/SKILL.md")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("a/SKILL.md"), permissions).unwrap();
    desk.run("lint a --fix").refuses("read-only");
    assert_eq!(desk.read("a/SKILL.md"), broken("a"));
}

#[test]
fn paths_may_overlap() {
    let desk = Desk::with([("x/a/SKILL.md", &broken("a"))]);
    let fixed = desk.run("lint x x/a --fix");
    assert_eq!((fixed.status, fixed.err.as_str()), (0, ""));
}

#[test]
fn a_misnamed_file_is_moved() {
    let desk = Desk::with([("a/skill.md", &broken("a"))]);
    assert_eq!(desk.run("lint a --fix").status, 0);
    let names: Vec<_> = fs::read_dir(desk.path("a")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names, ["SKILL.md"]);
}

#[test]
fn one_file_as_the_path_is_the_only_file_written() {
    let desk = Desk::with([("a/SKILL.md", &broken("a")), ("a/b/SKILL.md", &broken("b")), ("c/skill.md", &sound("c"))]);
    let fixed = desk.run("lint a/SKILL.md c/skill.md --fix");
    assert_ne!(desk.read("a/SKILL.md"), broken("a"));
    assert_eq!(desk.read("a/b/SKILL.md"), broken("b"));
    assert_eq!(fs::read_dir(desk.path("c")).unwrap().next().unwrap().unwrap().file_name(), "skill.md");
    assert!(fixed.err.contains("that would write outside"), "{}", fixed.err);
}

#[test]
fn an_archive_is_refused_before_anything_is_written() {
    let desk = Desk::with([("a/SKILL.md", &broken("a"))]);
    desk.run("pack a");
    desk.run("lint a a.zip --fix").refuses("--fix cannot change an archive");
    assert_eq!(desk.read("a/SKILL.md"), broken("a"));
    assert_eq!(errors(&desk.json("lint a.zip")), ["SKILL.md"]);
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_and_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with([("a/SKILL.md", &broken("a"))]);
    fs::set_permissions(desk.path("a/SKILL.md"), fs::Permissions::from_mode(0o751)).unwrap();
    fs::hard_link(desk.path("a/SKILL.md"), desk.path("elsewhere.md")).unwrap();
    assert_eq!(desk.run("lint a --fix").status, 0);
    assert_eq!(fs::metadata(desk.path("a/SKILL.md")).unwrap().permissions().mode() & 0o777, 0o751);
    assert_eq!(desk.read("elsewhere.md"), broken("a"));
}

#[cfg(unix)]
#[test]
fn links_are_written_through_only_inside_the_path() {
    let outside = [("out/a.md", broken("a")), ("out/b/SKILL.md", broken("b")), ("out/c/skill.md", sound("c"))];
    let desk = Desk::with([("in/store/d/SKILL.md", &broken("d"))]);
    outside.iter().for_each(|(path, text)| desk.write(path, text));
    for (path, target) in [("a/SKILL.md", "../../out/a.md"), ("b", "../out/b"), ("c", "../out/c"), ("d", "store/d")] {
        desk.link(&format!("in/{path}"), target);
    }
    assert_eq!(desk.run("lint in --fix").status, 1);
    desk.run("lint in/a/SKILL.md --fix");
    outside.iter().for_each(|(path, text)| assert_eq!(desk.read(path), *text));
    assert!(desk.path("in/a/SKILL.md").is_symlink() && desk.path("in/d").is_symlink());
    assert_ne!(desk.read("in/store/d/SKILL.md"), broken("d"));
}
