//! One step of the history. Taking it gives the step that leads back, so undo and redo are the same thing.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_source::lines::Span;

use super::patch::Patch;
use crate::ViewState;

/// Drafts store this, so a field may be added but never renamed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Step {
    /// What the user did, as it was put to them.
    pub label: String,
    pub patch: Patch,
    /// The new path of each file that moves.
    pub moves: BTreeMap<String, String>,
    pub trial: Option<Trial>,
    pub cursor: Option<Cursor>,
}

/// The choices that Budget is trying out, which applying them uses up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    pub switched_off: BTreeSet<String>,
    pub manual_only: BTreeSet<String>,
    pub switched_on: BTreeSet<String>,
}

impl Trial {
    pub fn of(Settings { switched_off, manual_only, switched_on, .. }: &Settings) -> Self {
        Self { switched_off: switched_off.clone(), manual_only: manual_only.clone(), switched_on: switched_on.clone() }
    }
}

/// What is selected on either side of a step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cursor {
    pub path: String,
    pub before: Span,
    pub after: Span,
}

/// Where a step that has been taken is to be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// With what to select in it.
    File(String, Option<Span>),
    Budget,
    /// No file that it changed is left.
    Folder,
}

impl Step {
    /// Puts `after` in the folder's place, and does the rest of this step. Gives the way back.
    pub fn arrive(&self, folder: &mut Folder, after: Folder, state: &mut ViewState) -> Self {
        let before = std::mem::replace(folder, after);
        let trial = self.trial.as_ref().map(|_| Trial::of(&state.settings));
        state.move_paths(&|path| Some(self.moves.get(path).map_or(path, String::as_str).to_owned()));
        if let Some(Trial { switched_off, manual_only, switched_on }) = self.trial.clone() {
            state.settings = Settings { switched_off, manual_only, switched_on, ..std::mem::take(&mut state.settings) };
        }
        Self {
            label: self.label.clone(),
            patch: Patch::between(folder, &before),
            moves: self.moves.iter().map(|(from, to)| (to.clone(), from.clone())).collect(),
            trial,
            cursor: self.cursor.clone().map(|it| Cursor { path: it.path, before: it.after, after: it.before }),
        }
    }

    /// Of several files, the one that is `open` is the one to see.
    pub fn place(&self, folder: &Folder, open: Option<&str>) -> Place {
        if self.trial.is_some() {
            return Place::Budget;
        }
        if let Some(Cursor { path, after, .. }) = &self.cursor {
            return Place::File(path.clone(), Some(after.clone()));
        }
        let left = || self.patch.splices.iter().filter_map(|splice| Some((splice, folder.files.get(&splice.path)?)));
        match left().find(|(splice, _)| Some(splice.path.as_str()) == open).or_else(|| left().next()) {
            Some((splice, file)) => Place::File(splice.path.clone(), splice.start_in(file).map(|at| at..at)),
            None => Place::Folder,
        }
    }
}
