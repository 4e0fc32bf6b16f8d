//! Patches, applied by the real git.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::history::History;
use skillpeek_exchange::patch::Patch;
use skillpeek_source::change::Change;
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder};

use crate::{SKILL, executable, random_folder};

fn patch_of(opened: &Folder, changes: &[Change]) -> (Patch, Folder) {
    let (mut folder, mut history) = (opened.clone(), History::default());
    history.apply(&mut folder, &mut ViewState::default(), "", changes, None).unwrap();
    (Patch::between(opened, &folder, &history.changed(opened, &folder)), folder)
}

fn count_files(dir: &Path) -> usize {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| if path.is_dir() { count_files(&path) } else { 1 }).sum()
}

#[track_caller]
fn git_makes(opened: &Folder, changes: &[Change]) {
    let (patch, folder) = patch_of(opened, changes);
    let (desk, shown) = (tempfile::tempdir().unwrap(), String::from_utf8_lossy(&patch.bytes));
    let dir = desk.path().join("folder");
    for (path, file) in &opened.files {
        fs::create_dir_all(dir.join(path).parent().unwrap()).unwrap();
        fs::write(dir.join(path), file.bytes().unwrap()).unwrap();
    }
    fs::write(desk.path().join("patch"), &patch.bytes).unwrap();
    let mut git = Command::new("git");
    git.current_dir(&dir).env("GIT_CEILING_DIRECTORIES", desk.path());
    let done = git.args(["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "../patch"]).output().unwrap();
    assert!(done.status.success() || shown.is_empty(), "{}\n{shown}", String::from_utf8_lossy(&done.stderr));
    for (path, file) in &folder.files {
        assert_eq!(fs::read(dir.join(path)).ok().as_deref(), file.bytes(), "{path}\n{shown}");
    }
    assert_eq!((count_files(&dir), patch.left_out), (folder.files.len(), Vec::new()), "{shown}");
}

fn write(path: &str, bytes: &[u8]) -> Change {
    Change::Write { path: path.into(), file: File::new(bytes) }
}

fn rename(from: &str, to: &str) -> Change {
    Change::Rename { from: from.into(), to: to.into() }
}

fn remove(path: &str) -> Change {
    Change::Remove { path: path.into() }
}

#[test]
fn git_takes_every_kind_of_change() {
    let picture = b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\xFF\n--- a\n\0";
    let files: [(&str, &[u8]); 9] = [
        ("SKILL.md", b"\xEF\xBB\xBFone\r\ntwo\r\nthree"),
        ("таблицы/high water.md", b"a\nb\n"),
        ("say \"when\"\t.md", b"a"),
        ("old.md", b"gone\n"),
        ("empty", b""),
        ("notes", b"becomes a folder\n"),
        ("map.png", picture),
        ("old.png", picture),
        ("wide.txt", b"\xFF\xFEa\0\n\0b\0"),
    ];
    let changes = [
        write("SKILL.md", b"\xEF\xBB\xBFone\r\n2\r\nthree\r\n"),
        rename("таблицы/high water.md", "潮 汐/low water.md"),
        write("潮 汐/low water.md", b"a\nc"),
        rename("say \"when\"\t.md", "when.md"),
        remove("old.md"),
        remove("empty"),
        remove("notes"),
        write("notes/new one.md", b"no end"),
        write("new empty", b""),
        write("map.png", &picture[..14]),
        remove("old.png"),
        write("new.png", picture),
        write("wide.txt", b"\xFF\xFEa\0\n\0c\0"),
        Change::Write { path: "run.sh".into(), file: executable("echo\n") },
    ];
    git_makes(&Folder::new("tides", files), &changes);
}

#[test]
fn git_turns_any_folder_into_any_other() {
    let mut rng = Rng::with_seed(19);
    for _ in 0..40 {
        let (opened, other) = (random_folder(&mut rng), random_folder(&mut rng));
        let mut changes = Vec::new();
        for ((path, old), (to, new)) in opened.files.iter().zip(&other.files) {
            let (old, new) = (old.bytes().unwrap(), new.bytes().unwrap());
            let cut = rng.usize(..=old.len());
            changes.push(write(path, &[&old[..cut], new, &old[rng.usize(cut..=old.len())..]].concat()));
            match rng.u8(..4) {
                0 => changes.push(rename(path, &format!("moved/{to}"))),
                1 => changes.extend([remove(path), write(&format!("new/{to}"), new)]),
                _ => {}
            }
        }
        git_makes(&opened, &changes);
    }
}

#[test]
fn a_patch_names_what_it_leaves_out_and_where_it_shows_a_key() {
    let key = format!("token: ghp_{}\n", "a1B2c3D4e5F6".repeat(3));
    let mut opened = Folder::new("tides", [("SKILL.md", SKILL), ("link.md", SKILL), ("keys.md", &key)]);
    opened.files.extend(["map.png", "chart.png"].map(|path| (path.to_owned(), File::unread(9))));
    opened.links.insert("link.md".into(), Symlink::unknown("link.md"));
    let changes = [
        Change::NameFolder { name: "seas".into() },
        remove("link.md"),
        remove("map.png"),
        remove("keys.md"),
        rename("chart.png", "assets/chart.png"),
        write("~/.claude/settings.json", b"{}"),
    ];
    let (patch, _) = patch_of(&opened, &changes);
    assert_eq!(patch.left_out, ["seas/", "link.md", "map.png"]);
    assert_eq!(patch.with_keys, ["keys.md"]);
    let shown = String::from_utf8(patch.bytes).unwrap();
    assert!(shown.contains("rename to assets/chart.png\n") && !shown.contains("settings"), "{shown}");
}
