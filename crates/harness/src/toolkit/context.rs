//! All that a harness sees.

use std::collections::BTreeSet;

use skillpeek_source::{Folder, PerFile};

use super::Reading;
use crate::ignore::{self, Ignores};
use crate::{Contents, Model, Profile};

/// Where a project is taken to be, in every path that is shown.
pub const PROJECT: &str = "/home/user/project";

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub folder: &'a Folder,
    pub contents: &'a Contents,
    pub profile: &'static Profile,
    pub reading: &'static PerFile<Reading>,
    pub model: &'static Model,
    pub window: u32,
    pub trial: Trial<'a>,
}

/// What the user is trying out. Skills are named by their paths.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub switched_off: &'a BTreeSet<String>,
    pub manual_only: &'a BTreeSet<String>,
    pub often_used: &'a BTreeSet<String>,
    pub descriptions_on: bool,
}

impl<'a> Context<'a> {
    /// Whether the file at `path`, which has a verdict, is a skill's and not a command's.
    pub fn is_skill(&self, path: &str) -> bool {
        self.contents.skill_at(path).is_some()
    }

    /// The harness's own ignore files, from the folder `top` down.
    pub fn ignores(&self, top: &'a str, dialect: ignore::Dialect) -> Ignores<'a> {
        let noted = &self.contents.noted_patterns;
        Ignores { folder: self.folder, file_names: self.profile.ignore_files, top, noted, dialect }
    }
}
