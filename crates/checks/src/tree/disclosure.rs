//! The disclosure tree as a value.

use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;

use super::broken::Broken;
use super::role::Usage;

/// Paths are whole paths in the folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The main file, then what it reaches (depth first, each file once, below its nearest referrer), then the rest.
    pub files: Vec<TreeFile>,
    /// One for each pair of files where the first is reached and names the second.
    pub edges: Vec<Reference>,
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
pub struct TreeFile {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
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
