//! One activation of a skill or a command that a harness has loaded.

use std::sync::Arc;

use skillpeek_source::File;
use skillpeek_source::paths::{file_name, inside, join, parent};

use super::{Context, Input, PROJECT, Reading};
use crate::contents::MAIN_FILE;
use crate::{Caller, Catalog, Verdict};

pub struct Call<'a> {
    pub context: Context<'a>,
    pub path: &'a str,
    pub input: Input<'a>,
    pub reading: Arc<Reading>,
    pub verdict: &'a Verdict,
    pub name: &'a str,
    /// The absolute path of the file.
    pub location: String,
    pub by: Caller,
    pub arguments: &'a str,
}

impl<'a> Call<'a> {
    /// `None` if the harness has not loaded the file at `path`.
    pub fn new(
        context: Context<'a>,
        catalog: &'a Catalog,
        path: &'a str,
        by: Caller,
        arguments: &'a str,
    ) -> Option<Self> {
        let (verdict, file) = (catalog.verdicts.get(path)?, context.folder.files.get(path)?);
        let at = match context.contents.skill_at(path).map(|index| &context.contents.places[index]) {
            Some(place) => join(place.root.unwrap_or(context.profile.project_root), &place.at),
            None => path.into(),
        };
        let (name, location) = (verdict.name.as_deref()?, join(PROJECT, &at));
        let (input, reading) = (Input::of(file), context.reading.of(file));
        Some(Self { context, path, input, reading, verdict, name, location, by, arguments })
    }

    /// The absolute path of the skill's folder.
    pub fn dir(&self) -> &str {
        parent(&self.location)
    }

    pub fn is_command(&self) -> bool {
        !self.context.is_skill(self.path)
    }

    /// Every file in the skill's folder, by its path from there.
    pub fn files(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        let dir = parent(self.path);
        self.context.folder.under(dir).filter_map(move |(path, file)| Some((inside(dir, path)?, file)))
    }

    /// Those that are not a `SKILL.md`.
    pub fn resources(&self) -> impl Iterator<Item = (&'a str, &'a File)> + use<'a> {
        self.files().filter(|(path, _)| file_name(path) != MAIN_FILE)
    }
}
