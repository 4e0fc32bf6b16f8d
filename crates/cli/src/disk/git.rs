//! Asking git for what it has stored. Only its plumbing is used, and only to read, so no hook, filter, driver or monitor
//! that the repository configures is run, nothing is fetched, and neither the index nor the work tree is written.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use skillpeek_source::t;

use crate::terminal::note;

/// A hook that runs us has these set for its own repository, which `PATH` need not be in.
const PLACES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

pub struct Repository {
    /// With no links in it.
    pub top: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    File,
    Executable,
    Link,
    Submodule,
}

#[derive(PartialEq, Eq)]
pub struct Object {
    pub mode: Mode,
    pub id: String,
}

/// By their paths from the top.
pub type Objects = BTreeMap<String, Object>;

impl Repository {
    pub fn holding(dir: &Path) -> Result<Self> {
        let asked = Self { top: dir.to_owned() }.ask(&["rev-parse", "--show-cdup"], "");
        let up =
            asked.with_context(|| t!("--base needs a git repository round {path}", path = dir.to_string_lossy()))?;
        Ok(Self { top: dir.join(String::from_utf8_lossy(&up).trim_end()).canonicalize()? })
    }

    /// The commit at which `HEAD` left `name`, so that what has happened there since is not taken for our change.
    pub fn fork_point(&self, name: &str) -> Result<String> {
        let is_shallow = || self.line(&["rev-parse", "--is-shallow-repository"]).is_some_and(|answer| answer == "true");
        let commit = |name: &str| self.line(&["rev-parse", "--verify", "--quiet", name]);
        let named = (!name.starts_with('-')).then(|| commit(&format!("{}^{{commit}}", commit(name)?))).flatten();
        let Some(named) = named else {
            bail!(match commit(&format!("refs/remotes/origin/{name}")) {
                Some(_) => t!("git knows no commit called `{name}`; did you mean `origin/{name}`?", name),
                None if is_shallow() => t!(
                    "git knows no commit called `{name}` in this shallow clone; fetch it first, or give actions/checkout `fetch-depth: 0`",
                    name
                ),
                None => t!("git knows no commit called `{name}`; check the name, or fetch it first", name),
            });
        };
        // While a merge is under way, the disk already has what it brings.
        let merged = commit("MERGE_HEAD");
        let fork = self.line(&["merge-base", &named, "HEAD", merged.as_deref().unwrap_or("HEAD")]);
        match &fork {
            Some(fork) if *fork != named => {
                note(t!(
                    "compared with {commit}, where this branch left `{name}`",
                    name,
                    commit = fork[..10].to_owned()
                ));
            }
            None if is_shallow() => {
                note(t!(
                    "this shallow clone does not show where the branch left `{name}`, so it is compared with `{name}` itself",
                    name
                ));
            }
            _ => {}
        }
        Ok(fork.unwrap_or(named))
    }

    pub fn tree(&self, commit: &str) -> Result<Objects> {
        let listing = self.ask(&["ls-tree", "-r", "-z", "--full-tree", commit], "")?;
        Ok(records(&listing).map(|([mode, _, id], path)| (path, Object::new(&mode, id))).collect())
    }

    /// And the paths in it that a sparse checkout leaves out.
    pub fn index(&self) -> Result<(Objects, Vec<String>)> {
        let (mut objects, mut skipped) = (Objects::new(), Vec::new());
        for ([tag, mode, id], path) in records(&self.ask(&["ls-files", "-t", "--stage", "-z"], "")?) {
            skipped.extend((tag == "S").then(|| path.clone()));
            objects.insert(path, Object::new(&mode, id));
        }
        Ok((objects, skipped))
    }

    /// The files under `dir` that `git add` would take in.
    pub fn new_files(&self, dir: &str) -> Result<BTreeSet<String>> {
        let within = format!(":(top,literal){dir}");
        let listing = self.ask(&["ls-files", "--others", "--exclude-standard", "-z", "--", &within], "")?;
        Ok(String::from_utf8_lossy(&listing).split_terminator('\0').map(String::from).collect())
    }

    /// Whether the disk's executable bits mean anything.
    pub fn trusts_modes(&self) -> bool {
        cfg!(unix) && self.line(&["config", "--bool", "core.fileMode"]).is_none_or(|answer| answer == "true")
    }

    pub fn sizes(&self, ids: &[&str]) -> Result<Vec<u64>> {
        let answers = self.blobs("--batch-check=%(objectsize)", ids)?;
        String::from_utf8_lossy(&answers).lines().map(size).collect()
    }

    /// The bytes as they are stored, with no filter or conversion.
    pub fn contents(&self, ids: &[&str]) -> Result<Vec<Vec<u8>>> {
        let answers = self.blobs("--batch=%(objectsize)", ids)?;
        let mut rest = answers.as_slice();
        let next = |_| {
            let head = rest.split(|byte| *byte == b'\n').next().unwrap_or_default();
            let (start, length) = (head.len() + 1, size(&String::from_utf8_lossy(head))? as usize);
            let bytes = rest.get(start..start + length).context(t!("git's answer was cut short"))?;
            rest = rest.get(start + length + 1..).unwrap_or_default();
            Ok(bytes.to_vec())
        };
        ids.iter().map(next).collect()
    }

    fn blobs(&self, option: &str, ids: &[&str]) -> Result<Vec<u8>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        self.ask(&["cat-file", "--buffer", option], &(ids.join("\n") + "\n")).with_context(not_here)
    }

    fn line(&self, arguments: &[&str]) -> Option<String> {
        Some(String::from_utf8(self.ask(arguments, "").ok()?).ok()?.trim_end().to_owned())
    }

    fn ask(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>> {
        let mut git = Command::new("git");
        PLACES.into_iter().for_each(|variable| _ = git.env_remove(variable));
        // A partial clone would fetch what it lacks, by commands of its config. Older gits know only the second variable.
        git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none").env("GIT_OPTIONAL_LOCKS", "0");
        git.arg("-C").arg(&self.top).args(["--no-pager", "-c", "core.fsmonitor="]).args(arguments);
        let started = git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.context(t!("git could not be started"))?;
        let stdin = child.stdin.take();
        let Output { status, stdout, stderr } = thread::scope(|scope| {
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
            child.wait_with_output()
        })?;
        ensure!(status.success(), Vec::from_iter(String::from_utf8_lossy(&stderr).split_whitespace()).join(" "));
        Ok(stdout)
    }
}

impl Object {
    fn new(mode: &str, id: String) -> Self {
        let mode = match mode {
            "100755" => Mode::Executable,
            "120000" => Mode::Link,
            "160000" => Mode::Submodule,
            _ => Mode::File,
        };
        Self { mode, id }
    }
}

/// The first three words of each, and the path after its tab.
fn records(listing: &[u8]) -> impl Iterator<Item = ([String; 3], String)> {
    listing.split(|byte| *byte == 0).filter_map(|record| {
        let record = String::from_utf8_lossy(record);
        let (words, path) = record.split_once('\t')?;
        let mut words = words.split(' ').map(String::from);
        Some(([words.next()?, words.next()?, words.next()?], path.to_owned()))
    })
}

/// In place of a size, git says that the object is missing.
fn size(answer: &str) -> Result<u64> {
    answer.parse().ok().with_context(not_here)
}

fn not_here() -> String {
    t!("some files of that commit are not in this clone, and Skillpeek fetches nothing; clone it without `--filter`")
        .into()
}
