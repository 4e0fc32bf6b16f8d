//! The selected skill's requests, which are in its `evals/triggers.json`, and the model's reply, which the view keeps.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use skillpeek_checks::routing::{self, MOST_REQUESTS, Request, RequestEdit, Stamp};
use skillpeek_exchange::history::{Stroke, Typed};
use skillpeek_harness::Harness;
use skillpeek_source::change::{Change, Edit};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use crate::document::Workspace;
use crate::engine::Selection;

const WHOLE_DESCRIPTIONS: &str = "routing-whole";

/// What links and drafts carry for one skill beside its files, so a field may be added but never renamed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    /// Those of a skill with no folder, and those from before the page wrote the file.
    requests: Vec<Request>,
    /// Set once `requests` have been moved, to what the file held before. Undoing the move brings them back by it.
    moved_onto: Option<Vec<Request>>,
    /// A model's answer to the blind prompt.
    pub reply: String,
    /// Of the prompt that it answers, and of the last that was copied.
    pub answered: Option<Stamp>,
    pub copied: Option<Stamp>,
}

#[derive(Clone, Copy)]
pub struct Tester {
    pub workspace: Workspace,
    /// The skill under test.
    pub path: Memo<String>,
    /// Where its requests belong, if it has a folder.
    pub file_path: Memo<Option<String>>,
    /// `None` for whole descriptions.
    pub harness: Memo<Option<Harness>>,
    pub stored: Memo<Stored>,
    pub in_file: Memo<Result<Vec<Request>, Sentence>>,
    /// The stored requests that are not in the file.
    pub loose: Memo<Vec<Request>>,
    /// The loose ones, and then the file's.
    pub requests: Memo<Vec<Request>>,
    file: Memo<Option<File>>,
}

fn key(path: &str) -> String {
    format!("routing:{path}")
}

/// One character more or less is a keystroke.
fn stroke(old: &str, new: &str) -> Stroke {
    let adds_one = |short: &str, long: &str| {
        let same = short.chars().zip(long.chars()).take_while(|(one, other)| one == other).count();
        long.len() > short.len() && long.chars().skip(same + 1).eq(short.chars().skip(same))
    };
    match (adds_one(old, new), adds_one(new, old)) {
        (true, _) => Stroke::Insert,
        (_, true) => Stroke::Delete,
        _ => Stroke::Other,
    }
}

impl Tester {
    pub fn new() -> Self {
        let (workspace, selection) = (Workspace::get(), Selection::get());
        let path = Memo::new(move |_| selection.main_file());
        let file_path = Memo::new(move |_| routing::tests_path(selection.skill.read().as_ref()?));
        let harness =
            Memo::new(move |_| (!workspace.extra::<bool>(WHOLE_DESCRIPTIONS)).then(|| selection.harness.get()));
        let stored = Memo::new(move |_| workspace.extra::<Stored>(&key(&path.read())));
        let file = Memo::new(move |_| workspace.file(file_path.read().as_ref()?));
        let in_file = Memo::new(move |_| {
            file.read().as_ref().filter(|file| file.size() > 0).map_or(Ok(Vec::new()), routing::read_requests)
        });
        let loose = Memo::new(move |_| {
            let Stored { requests, moved_onto, .. } = &*stored.read();
            let are_loose = moved_onto.as_ref().is_none_or(|before| in_file.read().as_ref() == Ok(before));
            Vec::from_iter(requests.iter().take(if are_loose { MOST_REQUESTS } else { 0 }).cloned())
        });
        let requests = Memo::new(move |_| [loose.get(), in_file.get().unwrap_or_default()].concat());
        Self { workspace, path, file_path, harness, stored, in_file, loose, requests, file }
    }

    pub fn store(self, change: impl FnOnce(&mut Stored)) {
        let mut stored = self.stored.get_untracked();
        change(&mut stored);
        self.workspace.set_extra(&key(&self.path.get_untracked()), &stored);
        self.workspace.keep();
    }

    /// Types `query` into the request at `at`, or past the last into a new one.
    pub fn type_in(self, at: usize, query: String, should_trigger: bool) {
        let old = self.requests.read_untracked().get(at).map(|request| request.query.clone());
        let stroke = stroke(old.as_deref().unwrap_or_default(), &query);
        let (is_loose, at) = self.place(at);
        let edit = match old {
            Some(_) => RequestEdit::Reword(at, query),
            None => RequestEdit::Add(Request { query, should_trigger }),
        };
        self.edit(&edit, is_loose, &|path, mut edits| {
            // Strokes join into one step while the caret stays put, and a field has no caret in the file but its end.
            let end = self.file.read_untracked().as_ref().and_then(File::text).map_or(0, str::len);
            edits.extend((end > 0).then(|| Edit { span: end..end, text: String::new() }));
            self.workspace.type_in(Typed { path, edits, stroke, selected: end..end, time: js_sys::Date::now() as u64 })
        });
    }

    pub fn remove(self, at: usize) {
        let (is_loose, at) = self.place(at);
        self.step(&RequestEdit::Remove(at), is_loose, t!("Removed a request."));
    }

    pub fn add(self, requests: Vec<Request>, done: Sentence) {
        self.step(&RequestEdit::Merge(requests), self.file_path.read_untracked().is_none(), done);
    }

    pub fn move_to_file(self) {
        let (requests, before) = (self.loose.get_untracked(), self.in_file.get_untracked().ok());
        let done = t!("Moved the requests to `{file}`.", file = routing::TESTS_FILE);
        if self.step(&RequestEdit::Merge(requests.clone()), false, done) {
            let has_changed = self.in_file.get_untracked().ok() != before;
            self.store(|it| {
                (it.requests, it.moved_onto) = if has_changed { (requests, before) } else { Default::default() }
            });
        }
    }

    pub fn rank_in(self, harness: Option<Harness>) {
        self.workspace.set_extra(WHOLE_DESCRIPTIONS, &harness.is_none());
        self.workspace.state.update(|state| state.harness = harness.unwrap_or(state.harness));
    }

    /// Whether the request at `at` is loose, and its index among its own kind.
    fn place(self, at: usize) -> (bool, usize) {
        let in_file = at.checked_sub(self.loose.read_untracked().len());
        in_file.filter(|_| self.file_path.read_untracked().is_some()).map_or((true, at), |at| (false, at))
    }

    fn step(self, edit: &RequestEdit, is_loose: bool, done: Sentence) -> bool {
        self.edit(edit, is_loose, &|path, edits| {
            let is_new = self.file.read_untracked().is_none();
            let make = is_new.then(|| Change::Write { path: path.clone(), file: File::new("") });
            self.workspace.apply(done.clone(), &Vec::from_iter(make.into_iter().chain([Change::Edit { path, edits }])))
        })
    }

    fn edit(self, edit: &RequestEdit, is_loose: bool, make: &dyn Fn(String, Vec<Edit>) -> bool) -> bool {
        let (loose, file) = (self.loose.get_untracked(), self.file.get_untracked());
        let made = match self.file_path.get_untracked().filter(|_| !is_loose) {
            None => {
                edit.in_list(&loose).map(|requests| self.store(|it| (it.requests, it.moved_onto) = (requests, None)))
            }
            Some(path) => edit.in_file(file.as_ref()).and_then(|edits| {
                make(path, edits).then_some(()).ok_or(t!("`{file}` cannot be written", file = routing::TESTS_FILE))
            }),
        };
        // An undone move is forgotten, and a moved request that has been changed must not travel on unseen.
        if made.is_ok() && !is_loose && self.stored.read_untracked().moved_onto.is_some() {
            let in_file = self.in_file.get_untracked().unwrap_or_default();
            self.store(|it| match loose.is_empty() {
                true => it.requests.retain(|request| in_file.contains(request)),
                false => it.moved_onto = None,
            });
        }
        made.inspect_err(|error| self.workspace.notices.warn(t!("Nothing was changed: {error}.", error))).is_ok()
    }
}
