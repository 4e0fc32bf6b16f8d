//! The calls to GitHub's API: which commit, and which files it has.

use serde::{Deserialize, Serialize};
use skillpeek_source::paths::{inside, join};
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder};

use super::address::escape;
use super::{Download, ImportError, Pinned, Reply, Target, is_commit};

/// Each guess at where a branch's name ends costs a call.
const MOST_PARTS_IN_A_BRANCH: usize = 5;

/// A `GET` with this one header, which needs no preflight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub url: String,
    pub accept: &'static str,
}

/// Send [`Import::request`] and hand back the reply, until that gives a [`Download`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    pinned: Pinned,
    skill: Option<String>,
    step: Step,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Step {
    /// Asks whether `revision` exists. The pinned path is what follows it in the address.
    Commit { revision: String },
    /// Lists the folder `dir`, whose Git object is `tree`.
    List { dir: String, tree: String, depth: Depth },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Depth {
    /// Everything, in the hope that it fits into one reply.
    Whole,
    /// It did not fit: one level, to find the next folder on the way.
    Level,
    /// Everything, and there is no smaller folder left to ask for.
    Last,
}

#[derive(Deserialize)]
struct Listing {
    tree: Vec<Listed>,
    #[serde(default)]
    truncated: bool,
}

#[derive(Deserialize)]
struct Listed {
    path: String,
    mode: String,
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    sha: String,
    #[serde(default)]
    size: u64,
}

/// `None` if there is another request to send.
type Progress = Result<Option<Download>, ImportError>;

impl Import {
    pub fn new(target: Target) -> Self {
        let (revision, path) = target.rest.split_once('/').unwrap_or((&target.rest, ""));
        let pinned = Pinned { owner: target.owner, repo: target.repo, commit: String::new(), path: path.to_owned() };
        let revision = if revision.is_empty() { "HEAD" } else { revision }.to_owned();
        let mut import = Self { pinned, skill: target.skill, step: Step::Commit { revision: revision.clone() } };
        if is_commit(&revision) {
            import.pin(revision);
        }
        import
    }

    fn pin(&mut self, commit: String) {
        self.step = Step::List { dir: String::new(), tree: commit.clone(), depth: Depth::Whole };
        self.pinned.commit = commit;
    }

    pub fn request(&self) -> Request {
        let repository = format!("https://api.github.com/repos/{}/{}", self.pinned.owner, self.pinned.repo);
        match &self.step {
            Step::Commit { revision } => Request {
                url: format!("{repository}/commits/{}", escape(revision)),
                accept: "application/vnd.github.sha",
            },
            Step::List { tree, depth, .. } => {
                let query = if *depth == Depth::Level { "" } else { "?recursive=1" };
                Request { url: format!("{repository}/git/trees/{tree}{query}"), accept: "application/vnd.github+json" }
            }
        }
    }

    pub fn reply(&mut self, reply: Reply) -> Progress {
        let unknown_revision = reply.status == 422 || (reply.status == 404 && reply.says("No commit found"));
        match (self.step.clone(), reply.status) {
            (Step::Commit { revision }, _) if unknown_revision => self.lengthen(&revision).map(|()| None),
            (_, 422) => Err(ImportError::NoRevision(self.pinned.commit.clone())),
            (_, 404) => Err(ImportError::NoRepository(format!("{}/{}", self.pinned.owner, self.pinned.repo))),
            (_, 409) => Err(ImportError::Empty),
            (Step::Commit { .. }, _) => {
                let commit = commit_in(&reply.into_body()?).ok_or(ImportError::Unreadable)?;
                self.pin(commit);
                Ok(None)
            }
            (Step::List { dir, tree, depth }, _) => self.listed(dir, tree, depth, reply),
        }
    }

    /// Takes the next part of the path for a part of the branch's name. Git allows no `a/b` beside a branch `a`, so
    /// the first name that exists is the one.
    fn lengthen(&mut self, revision: &str) -> Result<(), ImportError> {
        let path = &self.pinned.path;
        if path.is_empty() || revision.split('/').count() == MOST_PARTS_IN_A_BRANCH {
            return Err(ImportError::NoRevision(revision.split('/').next().unwrap_or(revision).to_owned()));
        }
        let (part, rest) = path.split_once('/').unwrap_or((path, ""));
        self.step = Step::Commit { revision: join(revision, part) };
        self.pinned.path = rest.to_owned();
        Ok(())
    }

    fn listed(&mut self, dir: String, tree: String, depth: Depth, reply: Reply) -> Progress {
        let listing: Listing = serde_json::from_slice(&reply.into_body()?).map_err(|_| ImportError::Unreadable)?;
        let goal = &self.pinned.path;
        if depth == Depth::Last || (depth == Depth::Whole && (!listing.truncated || dir == *goal)) {
            return Download::new(self.pinned.clone(), self.skill.clone(), files(&dir, &listing), listing.truncated)
                .map(Some);
        }
        // Too large to list whole: go down to the folder that was asked for, as far at a time as this listing shows.
        let on_the_way = listing.tree.iter().map(|entry| (join(&dir, &entry.path), entry)).filter(|(path, entry)| {
            entry.kind == "tree" && is_commit(&entry.sha) && (path == goal || inside(path, goal).is_some())
        });
        self.step = match on_the_way.filter(|(path, _)| path.len() > dir.len()).max_by_key(|(path, _)| path.len()) {
            Some((dir, entry)) => {
                let depth = if dir == *goal { Depth::Last } else { Depth::Level };
                Step::List { dir, tree: entry.sha.clone(), depth }
            }
            None if depth == Depth::Whole => Step::List { dir, tree, depth: Depth::Level },
            None if listing.tree.iter().any(|entry| join(&dir, &entry.path) == *goal) => {
                Step::List { dir, tree, depth: Depth::Last }
            }
            None => return Err(ImportError::NoPath(goal.clone())),
        };
        Ok(None)
    }
}

/// The bare hash that we ask for, or the whole commit if something on the way dropped our `Accept`.
fn commit_in(body: &[u8]) -> Option<String> {
    let whole: Option<serde_json::Value> = serde_json::from_slice(body).ok();
    let commit = whole.as_ref().and_then(|whole| whole["sha"].as_str()).or(str::from_utf8(body).ok())?.trim();
    is_commit(commit).then(|| commit.to_owned())
}

/// Every listed file, unread, by its path in the repository. Submodules have no files here.
fn files(dir: &str, listing: &Listing) -> Folder {
    let mut files = Folder::default();
    for entry in listing.tree.iter().filter(|entry| entry.kind == "blob") {
        let mut file = if entry.size == 0 { File::new("") } else { File::unread(entry.size) };
        (file.executable, file.mode_is_known) = (entry.mode == "100755", true);
        // Dependencies that were committed by mistake would be most of the download.
        let vendored = entry.path.split('/').any(|part| part == "node_modules");
        if Folder::is_safe_path(&entry.path) && !Folder::skips(&entry.path) && !vendored {
            let path = join(dir, &entry.path);
            files.links.extend((entry.mode == "120000").then(|| (path.clone(), Symlink::unknown(&path))));
            files.files.insert(path, file);
        }
    }
    files
}
