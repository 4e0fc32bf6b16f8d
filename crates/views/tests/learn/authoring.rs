//! What a teacher meets when adding an exercise, and what a learner's browser keeps.

use skillpeek_source::{File, Folder};
use skillpeek_views::learn::{Course, Exercise, Language, Progress};

use crate::{public, unmet};

const SKILL: &str = "---\nname: price-list\ndescription: Quotes our prices. Use when asked what a thing costs.\n---\n\n\
    Round each price up to a whole number.\n";

/// The sample in the manual.
fn plan() -> &'static str {
    include_str!("../../../../docs/workshop.md").split("```yaml\n").nth(1).unwrap().split("```").next().unwrap()
}

fn folder(plan: &str) -> Folder {
    let solved = format!("{SKILL}All of them are in euros.\n");
    let text = "# Prices\n\nOne fact\nis missing.\n\nAdd it.\n";
    Folder::new(
        "prices",
        [("exercise.yaml", plan), ("en.md", text), ("start/SKILL.md", SKILL), ("solution/SKILL.md", &solved)],
    )
}

fn problem(folder: Folder) -> String {
    Exercise::read(folder).unwrap_err().to_string()
}

#[test]
fn adding_the_manuals_folder_adds_a_working_exercise_in_its_place() {
    let mut all = public("exercises");
    all.files.extend(folder(plan()).files.into_iter().map(|(path, file)| (format!("prices/{path}"), file)));
    all.files.insert("unfinished/en.md".to_owned(), File::new("# Soon\n\nNot yet.\n"));
    let course = Course::read(&all);
    assert_eq!(
        course.invalid.iter().map(|invalid| invalid.to_string()).collect::<Vec<_>>(),
        ["exercise “unfinished”: exercise.yaml is missing"]
    );
    let at = course.position("prices").unwrap();
    assert!(course.position("gotchas") < Some(at) && Some(at) < course.position("split-monolith"));
    let exercise = &course.exercises[at];
    assert_eq!(
        (exercise.title.get(Language::Ru), exercise.summary.get(Language::En)),
        ("Prices", "One fact is missing.")
    );
    assert_eq!(unmet(exercise, &exercise.start), ["Body: nothing like “euro” yet."]);
    assert_eq!(unmet(exercise, &exercise.solution), [""; 0]);
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let mut saved = folder(plan());
    for path in ["exercise.yaml", "en.md"] {
        let text = format!("\u{feff}{}", saved.text(path).unwrap().replace('\n', "\r\n"));
        saved.files.insert(path.to_owned(), File::new(text));
    }
    let [saved, clean] = [saved, folder(plan())].map(|folder| Exercise::read(folder).unwrap());
    assert_eq!(
        format!("{:?}", (saved.title, saved.text, saved.plan)),
        format!("{:?}", (clean.title, clean.text, clean.plan))
    );
}

#[test]
fn a_mistake_in_the_plan_is_named() {
    for (from, to, told) in [
        ("keeps: 80", "keep: 80", "unknown field `keep`"),
        ("- outcome:", "- verdict:", "unknown variant `verdict`"),
        ("is: whole", "is: fine", "at line 9"),
        ("order: 55", "", "needs `order` and `minutes`"),
        (", right: true", "", "goal 2 has no choice with `right: true`"),
        ("outcome: { is: whole }", "lint: { also: [filer] }", "goal 1 names “filer”, which is not a lint rule"),
        ("of: body", "of: bdoy", "goal 1 checks “bdoy”"),
        ("of: body", "skill: prises, of: body", "goal 1 names the skill “prises”"),
        ("minutes: 5", "minutes: 5\nopen: README.md", "open: start/README.md does not exist"),
        ("minutes: 5", "minutes: 5\nharnesses: [pi]\nmodel: large", "model: “large” is not one of"),
        ("minutes: 5", "minutes: 5\nsolution-removes: [old.md]", "start/old.md does not exist"),
    ] {
        let problem = problem(folder(&plan().replace(from, to)));
        assert!(problem.starts_with("exercise “prices”: ") && problem.contains(told), "{problem}");
    }
}

#[test]
fn a_missing_file_is_named() {
    for (path, told) in
        [("en.md", "needs a text"), ("start/SKILL.md", "start/ is"), ("solution/SKILL.md", "solution/ is")]
    {
        let mut folder = folder(plan());
        folder.files.remove(path);
        assert!(problem(folder).contains(told), "{path}");
    }
}

#[test]
fn stored_progress_still_reads() {
    const FROZEN: &str = r#"{"version":1,"language":"ru","done":["first-skill","gotchas"]}"#;
    let mut progress = Progress::from_json(FROZEN).unwrap();
    assert_eq!(
        (progress.language, progress.is_done("gotchas"), progress.is_done("wiring")),
        (Some(Language::Ru), true, false)
    );
    progress.finish("gotchas");
    assert_eq!(progress.to_json(), FROZEN);
    assert_eq!(Progress::from_json(r#"{"version":2,"done":[]}"#), None);
    assert_eq!(Progress::from_json(r#"{"version":1,"do"#), None);
}
