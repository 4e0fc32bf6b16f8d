//! One undo list for everything that changes a folder.
//!
//! A step is found by comparing the folder before and after, so every kind of change has its inverse without saying so.
//!
//! ```
//! use skillpeek_exchange::ViewState;
//! use skillpeek_exchange::history::{Direction, History};
//! use skillpeek_source::Folder;
//! use skillpeek_source::change::Change;
//!
//! let opened = Folder::new("tides", [("SKILL.md", "Read the tables.")]);
//! let (mut folder, mut state, mut history) = (opened.clone(), ViewState::default(), History::default());
//! history.apply(&mut folder, &mut state, "Deleted it.", &[Change::Remove { path: "SKILL.md".into() }], None)?;
//! history.travel(Direction::Undo, &mut folder, &mut state);
//! assert_eq!(folder, opened);
//! # Ok::<(), skillpeek_source::change::ChangeError>(())
//! ```

mod changed;
pub(crate) mod merge;
pub(crate) mod patch;
mod rebase;
pub(crate) mod step;

use std::collections::BTreeMap;
use std::sync::Arc;

use skillpeek_source::change::{Change, ChangeError, Edit};
use skillpeek_source::lines::Span;
use skillpeek_source::{File, Folder, t};

pub use self::changed::Changed;
use self::patch::Patch;
use self::step::{Cursor, Step};
pub use self::step::{Place, Trial};
use crate::ViewState;

/// At least this many steps can be undone.
pub const STEPS_KEPT: usize = 1_000;
/// Older steps go this many at a time, since a draft then has to store the rest again.
const STEPS_DROPPED: usize = 200;
/// Typing after a longer pause is a new step.
const PAUSE_MS: u64 = 1_000;

#[derive(Clone, Debug, Default)]
pub struct History {
    /// The first `done` of them lead back, and the rest forward.
    pub(crate) steps: Vec<Arc<Step>>,
    pub(crate) done: usize,
    /// The last keystroke and its time, if nothing has happened since.
    typing: Option<(Stroke, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// Strokes of one kind in one place make one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Insert,
    Delete,
    /// An input method goes on with the word that an `Insert` began, however long the user takes to choose it.
    Compose,
    /// A paste, a completion or the like, which is a step of its own.
    Other,
}

/// What the editor did to a file.
#[derive(Clone, Debug)]
pub struct Typed {
    pub path: String,
    pub edits: Vec<Edit>,
    pub stroke: Stroke,
    /// What was selected in the old text.
    pub selected: Span,
    /// In milliseconds.
    pub time: u64,
}

impl History {
    /// Typing in a file that is not there makes it.
    pub fn type_in(&mut self, folder: &mut Folder, typed: Typed) -> Result<(), ChangeError> {
        let Typed { path, edits, stroke, selected, time } = typed;
        let end = end_of(&edits);
        let starts_line = edits.iter().any(|edit| edit.text.contains('\n'));
        let make =
            (!folder.files.contains_key(&path)).then(|| Change::Write { path: path.clone(), file: File::new("") });
        let changes: Vec<_> = make.into_iter().chain([Change::Edit { path: path.clone(), edits }]).collect();
        let mut before = folder.clone();
        folder.apply(&changes).inspect_err(|_| folder.clone_from(&before))?;

        let label = t!("Typed in `{path}`.", path).to_string();
        let mut cursor = Cursor { path, before: end..end, after: selected };
        let composes = stroke == Stroke::Compose;
        let stroke = if composes { Stroke::Insert } else { stroke };
        if let Some((_, then)) = self.typing.filter(|(last, _)| *last == stroke && stroke != Stroke::Other)
            && let Some(last) = self.steps.last()
            && let Some(earlier) = last.cursor.as_ref().filter(|it| it.path == cursor.path)
            && (composes || time.saturating_sub(then) <= PAUSE_MS && earlier.before == cursor.after && !starts_line)
        {
            last.patch.apply(&mut before);
            cursor.after = earlier.after.clone();
            self.steps.pop();
            self.done -= 1;
        }
        let step = Step { label, patch: Patch::between(folder, &before), cursor: Some(cursor), ..Step::default() };
        self.typing = self.push(step).then_some((stroke, time));
        Ok(())
    }

    /// Makes all of `changes` or none, as one step. With them, `trial` takes the place of Budget's choices.
    pub fn apply(
        &mut self,
        folder: &mut Folder,
        state: &mut ViewState,
        label: &str,
        changes: &[Change],
        trial: Option<Trial>,
    ) -> Result<(), ChangeError> {
        let mut after = folder.clone();
        after.apply(changes)?;
        let mut first_paths = BTreeMap::new();
        for change in changes {
            if let Change::Rename { from, to } = change {
                let first = first_paths.remove(from).unwrap_or(from);
                first_paths.insert(to, first);
            }
        }
        let moves = first_paths.into_iter().map(|(to, from)| (from.clone(), to.clone())).collect();
        self.push(Step { label: label.to_owned(), moves, trial, ..Step::default() }.arrive(folder, after, state));
        Ok(())
    }

    /// Makes the whole folder as it was `opened`, as one step.
    pub fn revert(&mut self, folder: &mut Folder, state: &mut ViewState, label: &str, opened: &Folder) {
        let moves = self.changed(opened, folder).into_iter().filter_map(|changed| match changed {
            Changed::Moved { from, to } => Some((to, from)),
            _ => None,
        });
        let step = Step { label: label.to_owned(), moves: moves.collect(), ..Step::default() };
        self.push(step.arrive(folder, opened.clone(), state));
    }

    /// `None` at either end of the list.
    pub fn travel(&mut self, direction: Direction, folder: &mut Folder, state: &mut ViewState) -> Option<Place> {
        let at = self.next(direction)?;
        let (step, mut after) = (self.steps[at].clone(), folder.clone());
        step.patch.apply(&mut after);
        self.steps[at] = Arc::new(step.arrive(folder, after, state));
        self.done = at + usize::from(direction == Direction::Redo);
        self.typing = None;
        Some(step.place(folder, state.file.as_deref()))
    }

    /// Gives their bytes to the unread files that a step would bring back, by [`File::identity`].
    pub fn fill_in(&mut self, arrived: &BTreeMap<usize, File>) {
        for step in &mut self.steps {
            for at in 0..step.patch.splices.len() {
                if let Some(read) = step.patch.splices[at].middle.as_ref().and_then(|it| arrived.get(&it.identity())) {
                    Arc::make_mut(step).patch.splices[at].middle = Some(read.clone());
                }
            }
        }
    }

    /// What would be undone or redone.
    pub fn label(&self, direction: Direction) -> Option<&str> {
        Some(&self.steps[self.next(direction)?].label)
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Every difference between the folder and the one that was `opened`.
    pub fn changed(&self, opened: &Folder, folder: &Folder) -> Vec<Changed> {
        let mut first_paths = BTreeMap::new();
        for step in &self.steps[..self.done] {
            let moves = step.moves.iter().map(|(new, old)| (new.as_str(), old.as_str()));
            let moved: Vec<_> = moves.map(|(new, old)| (new, first_paths.remove(old).unwrap_or(old))).collect();
            first_paths.extend(moved);
        }
        changed::list(opened, folder, &first_paths)
    }

    /// Brings a view from some time ago up to date with the moves that have been made or undone since.
    pub fn follow_moves(&self, folder: &Folder, state: &mut ViewState) {
        state.move_paths(&|path| Some(self.path_now(folder, path).to_owned()));
    }

    /// Where the file is that lay at `path` at some time.
    pub(crate) fn path_now<'a>(&'a self, folder: &Folder, mut path: &'a str) -> &'a str {
        let (done, undone) = self.steps.split_at(self.done);
        for step in done.iter().chain(undone.iter().rev()) {
            if folder.files.contains_key(path) {
                break;
            }
            path = step.moves.iter().find(|(_, left)| *left == path).map_or(path, |(now, _)| now);
        }
        path
    }

    pub(crate) fn of(steps: Vec<Arc<Step>>, done: usize) -> Self {
        Self { done: done.min(steps.len()), steps, typing: None }
    }

    fn next(&self, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Undo => self.done.checked_sub(1),
            Direction::Redo => (self.done < self.steps.len()).then_some(self.done),
        }
    }

    /// False if the step changes nothing, and so is left out.
    fn push(&mut self, step: Step) -> bool {
        if step.patch.is_empty() {
            return false;
        }
        self.steps.truncate(self.done);
        self.steps.push(Arc::new(step));
        if self.steps.len() >= STEPS_KEPT + STEPS_DROPPED {
            self.steps.drain(..STEPS_DROPPED);
        }
        (self.done, self.typing) = (self.steps.len(), None);
        true
    }
}

/// Where the last of `edits` ends once they are all made.
fn end_of(edits: &[Edit]) -> usize {
    let (added, removed) = edits.iter().fold((0, 0), |sum, edit| (sum.0 + edit.text.len(), sum.1 + edit.span.len()));
    (edits.iter().map(|edit| edit.span.end).max().unwrap_or(0) + added).saturating_sub(removed)
}
