//! A folder that is edited from both sides.

use fastrand::Rng;
use skillpeek_exchange::ViewState;
use skillpeek_exchange::draft::Head;
use skillpeek_exchange::history::Direction::{self, Redo, Undo};
use skillpeek_exchange::live::{self, Clash, Hold, Keep, Save, Stage};
use skillpeek_exchange::work::Work;
use skillpeek_source::change::Change;
use skillpeek_source::{File, Folder};

use crate::paths;

const MAIN: &str = "SKILL.md";

/// The page and the disk. It saves as the page does, leaving a file that is not as expected.
struct Desk {
    work: Work,
    state: ViewState,
    disk: Folder,
}

impl Desk {
    fn with<const N: usize>(files: [(&str, &str); N]) -> Self {
        let disk = Folder::new("tides", files);
        let work = Work { folder: disk.clone(), opened: disk.clone(), ..Work::default() };
        Self { work, state: ViewState::default(), disk }
    }

    fn change(&mut self, change: Change) {
        self.work.history.apply(&mut self.work.folder, &mut self.state, "", &[change], None).unwrap();
    }

    fn write(&mut self, path: &str, text: &str) {
        self.change(Change::Write { path: path.into(), file: File::new(text) });
    }

    fn rename(&mut self, from: &str, to: &str) {
        self.change(Change::Rename { from: from.into(), to: to.into() });
    }

    fn travel(&mut self, direction: Direction) -> bool {
        self.work.history.travel(direction, &mut self.work.folder, &mut self.state).is_some()
    }

    fn follow(&mut self) -> Vec<Clash> {
        live::follow(&mut self.work, &self.disk, &mut self.state).clashes
    }

    fn write_outside(&mut self, path: &str, text: &str) -> Vec<Clash> {
        self.disk.files.insert(path.into(), File::new(text));
        self.follow()
    }

    fn rename_outside(&mut self, from: &str, to: &str) -> Vec<Clash> {
        self.disk.apply(&[Change::Rename { from: from.into(), to: to.into() }]).unwrap();
        self.follow()
    }

    fn settle(&mut self, clash: &Clash, keep: Keep) {
        assert!(live::settle(&mut self.work, clash, keep, &mut self.state));
    }

    fn unsaved(&self) -> Vec<Save> {
        live::unsaved(&self.work.opened, &self.work.folder, &self.work.history)
    }

    fn save(&mut self) {
        let mut last_stage = Stage::Remove;
        for save in self.unsaved() {
            let on_disk = |path: &String| self.disk.files.get(path);
            let is_as_expected = match &save {
                Save::Move { from, to, expected } => on_disk(from) == Some(expected) && on_disk(to).is_none(),
                Save::Remove { path, expected } => on_disk(path) == Some(expected),
                Save::Write { path, expected, .. } => on_disk(path) == expected.as_ref(),
                Save::Hold { .. } => false,
            };
            if is_as_expected && save.stage() <= last_stage {
                save.record(&mut self.disk);
                save.record(&mut self.work.opened);
            } else {
                last_stage = last_stage.min(save.stage());
            }
        }
    }

    fn reload(&mut self) {
        let (steps, done) = self.work.steps();
        let head = Head { steps, done, ..Head::of(&self.work.folder) };
        let records = self.work.updates(&Work::default()).into_iter().map(|(name, file)| (name, file.unwrap()));
        self.work = Work::restore(&head, Folder { files: records.collect(), ..head.folder() });
    }

    fn text(&self, path: &str) -> &str {
        self.work.folder.text(path).unwrap_or("(absent)")
    }
}

#[test]
fn what_changes_on_disk_arrives_as_no_step_and_leaves_nothing_to_save() {
    let mut desk = Desk::with([(MAIN, "a\n"), ("old.md", "b\n")]);
    desk.disk = Folder::new("tides", [(MAIN, "c\n"), ("new.md", "d\n")]);
    assert!(live::follow(&mut desk.work, &desk.disk, &mut desk.state).has_changed);
    assert_eq!(desk.work.folder, desk.disk);
    assert!(desk.work.history.is_empty() && desk.unsaved().is_empty());
    assert!(!live::follow(&mut desk.work, &desk.disk, &mut desk.state).has_changed);
}

#[test]
fn edits_to_different_lines_are_merged() {
    for (base, ours, theirs, merged) in [
        ("a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"),
        ("\u{feff}a\r\nb\r\nc", "\u{feff}a\r\nb\r\nC", "\u{feff}A\r\nb\r\nc", "\u{feff}A\r\nb\r\nC"),
        ("a\nb\nc\n", "a\nx\nb\nc\n", "a\nB\nc\ny\n", "a\nx\nB\nc\ny\n"),
        ("a\nb\nc\n", "A\nb\n", "A\nB\nc\n", "A\nb\n"),
        ("a\nb\nc\nd\n", "A\nb\nc\n", "A\nb\nx\nc\nd\n", "A\nb\nx\nc\n"),
        ("a\r\nb\r\n", "a\r\nB", "a\r\nb\r\nc\r\n", "a\r\nB\r\nc\r\n"),
    ] {
        let mut desk = Desk::with([(MAIN, base)]);
        desk.write(MAIN, ours);
        // Changes that overlap without being the same are a clash, and ours stays whole.
        assert_eq!(desk.write_outside(MAIN, theirs).len(), usize::from(merged == ours), "{ours:?}");
        assert_eq!(desk.text(MAIN), merged);
        desk.save();
        assert_eq!(desk.disk.text(MAIN), Some(if merged == ours { theirs } else { merged }));
    }
}

#[test]
fn a_clash_outlasts_a_reload_and_each_way_out_can_be_undone_to_the_other_side() {
    let both = "<<<<<<< Skillpeek\nours\n=======\ntheirs\n>>>>>>> disk\nb\nC\n";
    let (ours, theirs) = ("ours\nb\nC\n", "theirs\nb\nC\n");
    for (keep, kept, undone) in [(Keep::Ours, ours, theirs), (Keep::Theirs, theirs, ours), (Keep::Both, both, ours)] {
        let mut desk = Desk::with([(MAIN, "a\nb\nc\n")]);
        desk.write(MAIN, "ours\nb\nc\n");
        desk.write_outside(MAIN, theirs);
        desk.reload();
        let clashes = desk.follow();
        desk.settle(&clashes[0], keep);
        assert_eq!((desk.text(MAIN).to_owned(), desk.follow()), (kept.to_owned(), vec![]));
        desk.save();
        assert_eq!(desk.disk.text(MAIN), Some(if keep == Keep::Ours { ours } else { theirs }));
        desk.travel(Undo);
        assert_eq!(desk.text(MAIN), undone);
    }
}

#[test]
fn a_clash_ends_by_itself_and_a_stale_one_is_not_settled() {
    let mut desk = Desk::with([(MAIN, "a\n")]);
    desk.write(MAIN, "ours\n");
    let clashes = desk.write_outside(MAIN, "theirs\n");
    desk.travel(Undo);
    assert!(!live::settle(&mut desk.work, &clashes[0], Keep::Ours, &mut desk.state));
    assert_eq!((desk.follow().len(), desk.text(MAIN)), (0, "theirs\n"));
}

#[test]
fn an_edit_clashes_with_a_deletion_and_two_new_files_with_each_other() {
    let mut desk = Desk::with([(MAIN, "a\n"), ("here.md", "b\n"), ("there.md", "c\n"), ("data", "\0a")]);
    desk.change(Change::Remove { path: "here.md".into() });
    for (path, text) in [("there.md", "ours\n"), ("new.md", "ours\n"), ("data", "\0b")] {
        desk.write(path, text);
    }
    desk.disk = Folder::new("tides", [(MAIN, "a\n"), ("here.md", "B\n"), ("new.md", "theirs\n"), ("data", "\0c")]);
    let (clashes, disk, ours) = (desk.follow(), desk.disk.clone(), desk.work.folder.clone());
    let found = Vec::from_iter(clashes.iter().map(|clash| (clash.path.as_str(), clash.is_text())));
    assert_eq!(found, [("data", false), ("here.md", false), ("new.md", true), ("there.md", false)]);
    desk.save();
    assert_eq!(desk.disk, disk);
    clashes.iter().for_each(|clash| desk.settle(clash, Keep::Ours));
    desk.save();
    assert_eq!(desk.disk, ours);
}

#[test]
fn a_file_that_is_emptied_and_written_again_keeps_what_was_added_at_either_end() {
    for (ours, merged) in [("a\nb\nc\nmine\n", "a\nB\nc\nmine\n"), ("mine\na\nb\nc\n", "mine\na\nB\nc\n")] {
        let mut desk = Desk::with([(MAIN, "a\nb\nc\n")]);
        desk.write(MAIN, ours);
        assert_eq!((desk.write_outside(MAIN, "").len(), desk.text(MAIN)), (1, ours));
        assert_eq!((desk.write_outside(MAIN, "a\nB\nc\n").len(), desk.text(MAIN)), (0, merged));
    }
}

#[test]
fn save_adds_before_it_takes_away_unless_a_file_is_in_the_way() {
    let mut desk = Desk::with([(MAIN, "a\n"), ("gone.md", "b\n"), ("file", "c\n"), ("dir/a", "d\n"), ("X.md", "e\n")]);
    for path in ["gone.md", "file", "dir/a", "X.md"] {
        desk.change(Change::Remove { path: path.into() });
    }
    for path in [MAIN, "file/a", "dir", "x.md"] {
        desk.write(path, "new\n");
    }
    let order = ["X.md", "dir/a", "file", "dir", "file/a", "x.md", MAIN, "gone.md"];
    assert_eq!(Vec::from_iter(desk.unsaved().iter().map(Save::path)), order);
}

#[test]
fn undo_and_redo_never_take_back_an_outside_edit() {
    let mut desk = Desk::with([(MAIN, "a\nb\nc\n"), ("notes.md", "n\n")]);
    desk.write(MAIN, "a\nb\nC\n");
    desk.write(MAIN, "a\nB\nC\n");
    desk.save();
    desk.write("notes.md", "N\n");
    desk.travel(Undo);
    desk.write_outside("notes.md", "first\nn\n");
    desk.write_outside(MAIN, "new\na\ntheirs\nC\n");
    // The step on the line that they have changed since is gone.
    assert!(desk.travel(Undo) && !desk.travel(Undo));
    assert_eq!(desk.text(MAIN), "new\na\ntheirs\nc\n");
    while desk.travel(Redo) {}
    assert_eq!([desk.text(MAIN), desk.text("notes.md")], ["new\na\ntheirs\nC\n", "first\nN\n"]);
}

#[test]
fn edits_and_the_view_follow_a_file_that_moves_on_disk_but_not_into_a_backup() {
    let mut desk = Desk::with([("a/SKILL.md", "a\nb\n"), ("a/LICENSE", "MIT"), ("a/COPYING", "MIT")]);
    desk.write("a/SKILL.md", "A\nb\n");
    desk.write("a/LICENSE", "BSD");
    desk.state.file = Some("a/SKILL.md".into());
    desk.disk = Folder::new("tides", [("b/SKILL.md", "a\nb\n"), ("b/LICENSE", "MIT"), ("b/COPYING", "MIT")]);
    assert!(desk.follow().is_empty());
    assert_eq!(paths(&desk.work.folder), paths(&desk.disk));
    assert_eq!([desk.text("b/SKILL.md"), desk.text("b/LICENSE")], ["A\nb\n", "BSD"]);
    assert_eq!(desk.state.file.as_deref(), Some("b/SKILL.md"));

    let before = desk.disk.clone();
    assert_eq!(desk.rename_outside("b/SKILL.md", "b/SKILL.md~").len(), 1);
    assert!(live::may_be_midway(&before, &desk.disk) && !live::may_be_midway(&before, &before));
    desk.disk.files.remove("b/SKILL.md~");
    assert!(desk.write_outside("b/SKILL.md", "a\nB\n").is_empty());
    assert_eq!(desk.text("b/SKILL.md"), "A\nB\n");
    while desk.travel(Undo) {}
    assert_eq!(desk.work.folder, desk.disk);
}

#[test]
fn an_outside_edit_follows_a_file_that_moves_here_and_so_does_its_undo() {
    let mut desk = Desk::with([(MAIN, "s\n"), ("a.md", "a\nb\n")]);
    desk.rename("a.md", "b.md");
    desk.write("b.md", "A\nb\n");
    assert!(desk.write_outside("a.md", "a\nB\n").is_empty());
    assert!(matches!(desk.unsaved()[..], [Save::Move { .. }, Save::Write { .. }]));
    desk.save();
    assert_eq!(desk.disk, Folder::new("tides", [(MAIN, "s\n"), ("b.md", "A\nB\n")]));
    desk.write_outside("b.md", "A\nB\nc\n");
    while desk.travel(Undo) {}
    assert!(matches!(desk.unsaved()[..], [Save::Move { .. }, Save::Write { .. }]));
    desk.save();
    assert_eq!(desk.disk, Folder::new("tides", [(MAIN, "s\n"), ("a.md", "a\nB\nc\n")]));
}

#[test]
fn a_move_is_not_undone_onto_a_file_that_has_taken_its_place() {
    let mut desk = Desk::with([("a.md", "ours\n")]);
    desk.rename("a.md", "b.md");
    desk.save();
    desk.write_outside("a.md", "theirs\n");
    assert!(!desk.travel(Undo));
    assert_eq!(desk.work.folder, desk.disk);
}

#[test]
fn save_leaves_what_was_never_read_and_what_is_not_the_folders() {
    let mut desk = Desk::with([(MAIN, "a\n")]);
    desk.disk.files.extend(["a.png", "b.png", "c.png"].map(|path| (path.to_owned(), File::unread(9))));
    desk.follow();
    desk.change(Change::Remove { path: "a.png".into() });
    desk.change(Change::Write { path: "b.png".into(), file: File::unread(9) });
    desk.rename("c.png", "d.png");
    desk.write(".GIT/hooks/pre-commit", "echo");
    desk.write("~/.claude/settings.json", "{}");
    desk.change(Change::NameFolder { name: "seas".into() });
    let held = desk.unsaved().into_iter().map(|save| match save {
        Save::Hold { path, why } => (path, Some(why)),
        other => (other.path().to_owned(), None),
    });
    let expected = [
        ("d.png", None),
        ("seas", Some(Hold::FolderName)),
        (".GIT/hooks/pre-commit", Some(Hold::Reserved)),
        ("a.png", Some(Hold::Unread)),
        ("b.png", Some(Hold::Unread)),
    ];
    assert_eq!(Vec::from_iter(held), expected.map(|(path, why)| (path.to_owned(), why)));
    assert!(desk.follow().is_empty() && desk.work.folder.files.contains_key("~/.claude/settings.json"));
}

/// Each side only ever adds lines of its own, so in the end the disk must have all of theirs, and all of ours not undone.
#[test]
fn no_order_of_edits_moves_undos_saves_and_reloads_loses_a_line() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let mut desk = Desk::with([("a", "a1\na2\na3\n"), ("b", "b1\nb2\nb3\n")]);
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        let all_text = |folder: &Folder| String::from_iter(folder.files.values().filter_map(File::text));
        for turn in 0..30 {
            let is_outside = rng.bool();
            let side = if is_outside { &desk.disk } else { &desk.work.folder };
            let (path, line) = (rng.choice(side.files.keys()).unwrap().clone(), format!("line {turn}.\n"));
            let mut lines = Vec::from_iter(side.text(&path).unwrap().split_inclusive('\n'));
            lines.insert(rng.usize(..=lines.len()), &line);
            let text = lines.concat();
            match (rng.u8(..8), is_outside) {
                (0, true) => _ = desk.rename_outside(&path, &format!("moved {turn}")),
                (0, false) => desk.rename(&path, &format!("moved {turn}")),
                (1, _) => desk.save(),
                (2, _) => desk.reload(),
                (3, _) => {
                    desk.travel(if is_outside { Undo } else { Redo });
                    let left = all_text(&desk.work.folder);
                    ours.retain(|line| left.contains(line));
                }
                (_, true) => {
                    desk.write_outside(&path, &text);
                    theirs.push(line);
                }
                (_, false) => {
                    desk.write(&path, &text);
                    ours.push(line);
                }
            }
            desk.follow();
            let (here, there) = (all_text(&desk.work.folder), all_text(&desk.disk));
            assert!(theirs.iter().all(|line| there.contains(line)), "seed {seed}, turn {turn}: {there}");
            assert!(ours.iter().all(|line| here.contains(line)), "seed {seed}, turn {turn}: {here}");
        }
        for clash in desk.follow() {
            let whole = if clash.ours.is_some() { Keep::Ours } else { Keep::Theirs };
            desk.settle(&clash, if clash.is_text() { Keep::Both } else { whole });
        }
        let merged = all_text(&desk.work.folder);
        assert!(theirs.iter().chain(&ours).all(|line| merged.contains(line)), "seed {seed}: {merged}");
    }
}
