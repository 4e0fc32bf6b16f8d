//! The disclosure tree: which files a skill leads the model to, and what each costs.

mod broken;
mod cost;
mod index;
mod intent;
mod mention;
mod near;
mod passage;
mod path;
mod program;
mod rename;
mod role;
mod script;
mod sieve;
mod stray;
mod verbs;
mod walk;

pub use cost::{Section, TaskCost, sections, task_cost};
pub use path::linked;
pub use program::Programs;
pub use rename::rename;
pub use role::is_script;

use serde::{Deserialize, Serialize};
use skillpeek_harness::Skill;
use skillpeek_source::lines::Span;

use crate::Analysis;

/// Paths are whole paths in the folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The main file, then what it reaches (depth first, each file once, below its nearest referrer), then the rest.
    pub files: Vec<Node>,
    /// One for each pair of files where the first is reached and names the second.
    pub edges: Vec<Edge>,
    /// Dead references in the Markdown files that are reached.
    pub broken: Vec<Broken>,
    /// References that leave the folder but work where the skill stands: to another skill, or to a file of its plugin
    /// or project.
    pub outside: Vec<Broken>,
    /// Files and folders beyond the skill's own whose being there decided what a path means.
    #[serde(skip)]
    pub relies_on: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub path: String,
    /// Steps from the main file, which is 0. `None` if nothing leads here.
    pub hops: Option<usize>,
    /// Index into [`Tree::edges`] of the reference that it hangs from.
    pub via: Option<usize>,
    pub usage: Usage,
    pub size: u64,
    pub binary: bool,
    /// For people or for the harness, not for the model: a licence, `agents/openai.yaml`. Unreached is no fault.
    pub housekeeping: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    /// Its text enters the context.
    Read,
    /// Only its output does.
    Run,
    Copied,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: String,
    pub to: String,
    pub span: Span,
    pub line: usize,
    /// The sentence that tells the model when to follow it.
    pub sentence: String,
    pub usage: Usage,
    pub naming: Naming,
    pub closes_cycle: bool,
}

/// How a reference names its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Naming {
    Link,
    /// By its path or its name, in prose or in code.
    Path,
    /// As a Python module.
    Import,
    /// Only by a folder that holds it.
    Folder,
    /// Only by a pattern such as `rules/*.md` or `ports/<port>.md`.
    Glob,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broken {
    pub path: String,
    /// The characters of `target`.
    pub span: Span,
    pub line: usize,
    /// As written.
    pub target: String,
    pub kind: Breakage,
    /// A Markdown link, which is surely meant as a reference.
    pub is_link: bool,
    /// What to write instead of `target`.
    pub near_match: Option<String>,
    /// The whole path of the file that was probably meant: the near match, or what lies outside the skill.
    pub meant: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Breakage {
    Missing,
    WrongCase,
    /// It exists in the repository or may do, but not once the skill is installed alone.
    LeavesFolder,
}

pub(crate) fn of(analysis: &Analysis, skill: &Skill) -> Tree {
    let index = index::Index::of(analysis.folder, skill);
    let main = skillpeek_source::paths::inside(index.root, &skill.path).and_then(|path| index.file(path));
    let tree = main.map(|main| walk::tree(&index, broken::Judge::new(analysis, skill, &index), main));
    tree.unwrap_or_default()
}
