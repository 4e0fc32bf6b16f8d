//! The exercises and templates under `public/`, the goals' checks, and the timeline.

mod answers;
mod authoring;
mod content;
mod timeline;

use std::path::Path;

use skillpeek_harness::Tokenizer;
use skillpeek_harness::meter::Tokenizers;
use skillpeek_source::{File, Folder};
use skillpeek_views::learn::{Course, Exercise, Language};

const TOKENIZERS: Tokenizers = |id| Some(Tokenizer::bundled(id));

fn public(dir: &str) -> Folder {
    fn add(folder: &mut Folder, dir: &Path, prefix: &str) {
        for entry in dir.read_dir().unwrap().map(Result::unwrap) {
            let path = format!("{prefix}{}", entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                add(folder, &entry.path(), &format!("{path}/"));
            } else if !Folder::skips(&path) {
                folder.files.insert(path, File::new(std::fs::read(entry.path()).unwrap()));
            }
        }
    }
    let mut folder = Folder { name: dir.rsplit('/').next().unwrap().to_owned(), ..Folder::default() };
    add(&mut folder, &Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public").join(dir), "");
    folder
}

fn exercises() -> Vec<Exercise> {
    let course = Course::read(&public("exercises"));
    assert_eq!(course.invalid, []);
    course.exercises
}

/// What the learner is told is still wrong.
fn unmet(exercise: &Exercise, attempt: &Folder) -> Vec<String> {
    exercise.check(attempt, TOKENIZERS, Language::En).into_iter().flatten().map(|failed| failed.message).collect()
}
