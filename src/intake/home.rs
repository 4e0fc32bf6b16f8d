//! Puts a home folder beside the open one. Only what a session reads of it is opened.

use std::collections::BTreeSet;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use skillpeek_exchange::intake::Need;
use skillpeek_exchange::session;
use skillpeek_harness::settings_files::RealPlaces;
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::change::Change;
use skillpeek_source::paths::{is_at_home, join, upwards};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use super::local::{Listed, Reader, place};
use crate::engine::{Engine, Job};

/// One round: cuts down what was last read, and says what to read next.
#[derive(Serialize, Deserialize)]
pub struct GatherHome {
    paths: Vec<String>,
    settings: Settings,
    read: Folder,
    gathered: Gathered,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Gathered {
    home: Folder,
    sought: BTreeSet<String>,
}

impl Job for GatherHome {
    type Output = (Gathered, Vec<Need>);

    fn run(self, open: &Folder) -> Self::Output {
        let Gathered { mut home, sought: before } = self.gathered;
        for (path, file) in self.read.files {
            home.files.extend(session::kept(&path, file, &RealPlaces::default()).map(|file| (path, file)));
        }
        let mut whole = open.clone();
        whole.files.extend(home.files.clone());
        let sought = &session::sought(&whole, &self.settings, &Harness::REAL) | &before;
        let is_in = |places: &BTreeSet<String>, path: &str| upwards(path).any(|it| places.contains(it));
        let is_new = |path: &str| is_in(&sought, path) && !is_in(&before, path);
        let mut needs =
            session::needs(&Vec::from_iter(self.paths.iter().map(String::as_str).filter(|it| is_new(it)))).into_iter();
        let need = |path: &String| is_new(path).then(|| needs.next()).flatten().unwrap_or(Need::Nothing);
        let needs = self.paths.iter().map(need).collect();
        (Gathered { home, sought }, needs)
    }
}

/// `files` are those of a home folder, or of one harness's folder in it.
pub fn add(engine: Engine, files: Vec<web_sys::File>) {
    let workspace = engine.workspace;
    let (working, document) = (workspace.activity.working(), workspace.document_number.get_untracked());
    spawn_local(async move {
        match gather(engine, files).await {
            _ if workspace.document_number.get_untracked() != document => {}
            Ok(home) if home.files.is_empty() => workspace.notices.warn(t!(
                "That folder holds nothing that a harness reads at home. Choose your home folder, or one such as `.claude` in it."
            )),
            Ok(home) => {
                // It is no work of the user's, so it does not count as a change.
workspace.origin.write().opened.files.extend(home.files.clone());
let changes = Vec::from_iter(home.files.into_iter().map(|(path, file)| Change::Write { path, file }));
                workspace.apply(t!("Added the home folder as `~`, with only what decides a catalog."), &changes);
                workspace.adjust(|settings| settings.now = Some(js_sys::Date::now() as u64));
            }
            Err(trouble) => workspace.notices.warn(trouble),
        }
        drop(working);
    });
}

pub fn remove(engine: Engine) {
    let workspace = engine.workspace;
    let paths = Vec::from_iter(workspace.folder.read_untracked().files.keys().filter(|it| is_at_home(it)).cloned());
    workspace.apply(
        t!("Took the home folder away."),
        &Vec::from_iter(paths.into_iter().map(|path| Change::Remove { path })),
    );
}

async fn gather(engine: Engine, files: Vec<web_sys::File>) -> Result<Folder, Sentence> {
    let (name, files) = place(files);
    let top = session::place_at_home(&name);
    let files: Vec<(String, Listed)> = files.into_iter().map(|(path, file)| (join(&top, &path), file)).collect();
    let settings = engine.workspace.state.read_untracked().settings.clone();
    let (mut reader, mut gathered) = (Reader::default(), Gathered::default());
    loop {
        let (paths, read) = (files.iter().map(|(path, _)| path.clone()).collect(), std::mem::take(&mut reader.folder));
        let (so_far, needs) = engine.run(GatherHome { paths, settings: settings.clone(), read, gathered }).await?;
        if !needs.iter().any(|need| need.is_listed()) {
            return Ok(so_far.home);
        }
        reader.read(engine.workspace, &files, &needs).await?;
        gathered = so_far;
    }
}
