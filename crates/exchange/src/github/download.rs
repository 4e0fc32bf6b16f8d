//! Fetching the files of a listed repository.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::once;

use serde::{Deserialize, Serialize};
use skillpeek_harness::known_files;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::limits::Tally;
use skillpeek_source::paths::{self, ancestors, extension, file_name, inside, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::symlink::{LinkState, Symlink, Symlinks};
use skillpeek_source::words::{self, fold};
use skillpeek_source::{File, Folder, t};

use super::needed::{Urgency, urgencies};
use super::{ImportError, Pinned};
use crate::intake::{Layout, Need, is_main_file};
use crate::symlinks::{Resolved, real_path, resolve};

/// A plain `GET`, with no headers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fetch {
    /// In the repository.
    pub path: String,
    pub url: String,
}

/// Gets what the verdicts rest on. Fetch all of [`Download::wanted`] in any order, and ask again until it is empty: a
/// symbolic link or an import can bring in more. The folder can then be shown while [`super::still_wanted`] arrives.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Download {
    pub pinned: Pinned,
    /// The file that the address named, by its path in the imported folder.
    pub open: Option<String>,
    /// GitHub's listing was cut short, so that skills or files may be missing.
    is_truncated: bool,
    /// The skill that the address named, until it is found.
    sought: Option<String>,
    /// The whole listing. A file is unread until it has been fetched.
    repository: Folder,
    /// The address names a file that belongs to no skill.
    alone: bool,
    /// Listed, but not served. They stay unread.
    refused: BTreeMap<String, ImportError>,
}

/// A file that the folder holds without its bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Absent {
    /// In the imported folder.
    pub path: String,
    /// `None` for a symbolic link, whose bytes are not the file's.
    pub url: Option<String>,
    /// `None` if it has not been asked for.
    pub refusal: Option<ImportError>,
}

impl Download {
    pub(super) fn new(
        pinned: Pinned,
        sought: Option<String>,
        repository: Folder,
        is_truncated: bool,
    ) -> Result<Self, ImportError> {
        let mut download =
            Self { pinned, open: None, is_truncated, sought, repository, alone: false, refused: BTreeMap::new() };
        download.locate().map(|()| download)
    }

    /// Narrows the pinned path to what the address means, as far as the files so far show that.
    fn locate(&mut self) -> Result<(), ImportError> {
        let (repository, written) = (&self.repository, self.pinned.path.clone());
        let path = real_path(repository, &written).ok_or_else(|| ImportError::NoPath(written.clone()))?;
        if let Some(link) = self.unread_link(&path) {
            return self.refused.get(link).cloned().map_or(Ok(()), Err);
        } else if repository.files.contains_key(&path) {
            let skill = Layout::of(repository.files.keys().map(String::as_str)).skill_holding(&path);
            self.open = inside(skill.unwrap_or(parent(&path)), &path).map(str::to_owned);
            self.alone = skill.is_none();
            self.pinned.path = skill.unwrap_or(&path).to_owned();
        } else if repository.under(&path).next().is_none() && !path.is_empty() {
            return Err(ImportError::NoPath(written));
        } else {
            self.pinned.path = path;
        }
        if let Some(dir) = self.sought.as_ref().and_then(|name| self.skill_called(name)) {
            (self.pinned.path, self.sought) = (dir.to_owned(), None);
        }
        Ok(())
    }

    /// The folder of that name, or else of the skill that gives itself that name. Of copies, the least hidden.
    fn skill_called(&self, name: &str) -> Option<&str> {
        let is_name = |other: &str| words::split(&fold(other)).eq(words::split(&fold(name)));
        let mains = self.repository.under(&self.pinned.path).filter(|(path, _)| is_main_file(path));
        let found = mains.filter_map(|(path, file)| {
            let by_folder = is_name(file_name(parent(path)));
            let is_meant = by_folder || Frontmatter::of(file).text("name").is_some_and(is_name);
            is_meant.then(|| (!by_folder, self.repository.is_link(path), path.starts_with('.'), path.len(), path))
        });
        found.min().map(|(.., path)| parent(path))
    }

    /// The first symbolic link on the way to `path` whose target is not known yet.
    fn unread_link(&self, path: &str) -> Option<&str> {
        let links = once(path).chain(ancestors(path)).filter_map(|at| self.repository.links.get_key_value(at));
        links
            .map(|(at, _)| at.as_str())
            .find(|at| self.repository.files.get(*at).is_some_and(|it| it.bytes().is_none()))
    }

    /// Each `SKILL.md` comes first.
    pub fn wanted(&mut self) -> Result<Vec<Fetch>, ImportError> {
        self.locate()?;
        let mut paths = BTreeSet::new();
        let top = real_path(&self.repository, &self.pinned.path).unwrap_or_default();
        if let Some(link) = self.unread_link(&top) {
            paths.insert(link);
        } else {
            let (files, links) = self.files()?;
            let first =
                files.iter().filter(|(found, urgency)| *urgency == Urgency::First && found.file.bytes().is_none());
            paths.extend(first.map(|(found, _)| found.source));
            // A link may lead through another that lies outside the folder.
            let dangling = links.values().filter(|link| link.state == LinkState::Dangling);
            paths.extend(dangling.filter_map(|link| self.unread_link(&paths::resolve(&top, &link.target))));
        }
        paths.retain(|path| !self.refused.contains_key(*path));
        let (mains, others): (Vec<&str>, Vec<&str>) = paths.into_iter().partition(|path| is_main_file(path));
        // Until the skill is found, most of the others would be fetched for nothing.
        let others = others.into_iter().filter(|_| self.sought.is_none() || mains.is_empty());
        let fetch = |path: &str| Fetch { path: path.to_owned(), url: self.pinned.raw_url(path) };
        Ok(mains.iter().copied().chain(others).map(fetch).collect())
    }

    pub fn receive(&mut self, fetch: &Fetch, body: Result<Vec<u8>, ImportError>) {
        match (body, self.repository.files.get_mut(&fetch.path)) {
            (Ok(body), Some(file)) => *file = file.with_bytes(body),
            (Err(refusal), _) => _ = self.refused.insert(fetch.path.clone(), refusal),
            (_, None) => {}
        }
    }

    /// What the user should know of a folder that is not quite what they asked for.
    pub fn remarks(&self) -> Vec<Sentence> {
        let address = self.pinned.label();
        let truncated = self.is_truncated.then(|| {
            t!(
                "{address} is too large for GitHub to list whole, so skills or files may be missing. \
                 Give the address of a folder inside it to get all of that folder.",
                address
            )
        });
        let missing = self
            .sought
            .iter()
            .map(|name| t!("No skill `{name}` was found, so all of {address} is shown.", name, address));
        truncated.into_iter().chain(missing).collect()
    }

    pub fn absent(&self) -> Result<Vec<Absent>, ImportError> {
        let absent = |Resolved { path, source, .. }| Absent {
            path,
            url: (!self.repository.is_link(source)).then(|| self.pinned.raw_url(source)),
            refusal: self.refused.get(source).cloned(),
        };
        let files = self.files()?.0.into_iter().map(|(found, _)| found);
        Ok(files.filter(|found| found.file.bytes().is_none()).map(absent).collect())
    }

    pub fn folder(&self) -> Result<Folder, ImportError> {
        let name = match (self.alone, file_name(&self.pinned.path)) {
            (true, _) => "",
            (false, "") => &self.pinned.repo,
            (false, name) => name,
        };
        let mut folder = Folder { name: name.to_owned(), ..Folder::default() };
        let (files, links) = self.files()?;
        let is_content = |path: &str| {
            // A plugin may have nothing but hooks or servers.
            let is_manifest = known_files::manifests().into_iter().any(|manifest| manifest == path);
            is_main_file(path) || is_manifest || (extension(path) == "md" && !is_for_people(path))
        };
        let content = || files.iter().map(|(found, _)| found).filter(|found| self.alone || is_content(&found.path));
        // With nothing read there is nothing to show.
        let refusal = files.iter().find_map(|(found, _)| self.refused.get(found.source));
        let has_bytes = |found: &Resolved| found.file.bytes().is_some();
        match refusal {
            Some(refusal) if !content().any(has_bytes) => return Err(refusal.clone()),
            _ if content().next().is_some() => {}
            _ if self.is_truncated => return Err(ImportError::Truncated(self.pinned.label())),
            _ => return Err(ImportError::NoSkills(self.pinned.label())),
        }
        folder.files.extend(files.into_iter().map(|(found, _)| (found.path, found.file)));
        folder.links = links;
        // A link that was not fetched is no part of the folder.
        folder.links.retain(|path, link| *link != Symlink::unknown(path) || folder.files.contains_key(path));
        Ok(folder)
    }

    /// What the folder will hold, going by the links that have been fetched so far.
    fn files(&self) -> Result<(Vec<(Resolved<'_>, Urgency)>, Symlinks), ImportError> {
        let path = &self.pinned.path;
        if let Some((source, file)) = self.repository.files.get_key_value(path) {
            let urgency = if File::worth_reading(path, file.size()) { Urgency::First } else { Urgency::OnDemand };
            let found = Resolved { path: file_name(path).to_owned(), source, file: file.clone() };
            return Ok((vec![(found, urgency)], Symlinks::new()));
        }
        let (files, links) = resolve(&self.repository, path)?;
        let mut folder = Folder { name: file_name(path).to_owned(), links, ..Folder::default() };
        folder.files.extend(files.iter().map(|found| (found.path.clone(), found.file.clone())));
        let (urgencies, mut tally, mut kept) = (urgencies(&folder), Tally::default(), Vec::new());
        for found in files {
            let Some(&urgency) = urgencies.get(found.path.as_str()) else { continue };
            // Whatever its name, a link holds only the path of its target.
            let is_first = self.repository.is_link(found.source)
                || urgency == Urgency::Later && self.open.as_ref() == Some(&found.path);
            let need = if urgency == Urgency::OnDemand { Need::NameAndSize } else { Need::Bytes };
            need.admit(&found.path, found.file.size(), &mut tally)?;
            kept.push((found, if is_first { Urgency::First } else { urgency }));
        }
        Ok((kept, folder.links))
    }
}

/// `README.md`, `CHANGELOG.md`, `AGENTS.md` and the like.
fn is_for_people(path: &str) -> bool {
    !file_name(path).trim_end_matches(".md").contains(|c: char| c.is_ascii_lowercase())
}
