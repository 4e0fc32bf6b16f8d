//! The tree as plain rows. They hold no offsets, so a keystroke changes, and redraws, only the few whose figures move.

use skillpeek_checks::tree::{Broken, TreeFile, Usage, enclosing};
use skillpeek_harness::meter::Tokens;
use skillpeek_source::format::{byte_size, thousands};
use skillpeek_source::paths::{file_name, inside, parent};
use skillpeek_views::disclosure::Disclosure;

use crate::say::say;
use crate::ui::{count, percent};

/// Where a path has more characters than this, folders get lines of their own.
const PATH_WIDTH: usize = 18;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Row {
    Folder {
        path: String,
        depth: usize,
    },
    File(FileRow),
    Section {
        title: String,
        depth: usize,
        tokens: String,
    },
    /// A reference to nothing, or with `is_dead` false to something that only this repository has.
    Broken {
        target: String,
        trouble: String,
        is_dead: bool,
        near_match: Option<String>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FileRow {
    pub path: String,
    /// Within the skill.
    pub name: String,
    pub shown: String,
    pub hops: usize,
    pub is_read: bool,
    pub cycles: bool,
    pub cost: String,
    pub about: String,
    /// Its tokens beside the largest file's, as a CSS width.
    pub share: String,
}

pub fn file_rows(it: &Disclosure, most: usize, wanted: fn(&TreeFile) -> bool) -> Vec<Row> {
    let largest = it.tokens.iter().flatten().copied().max().unwrap_or(0);
    let nodes = it.tree.files.iter().zip(&it.tokens).filter(|(node, _)| wanted(node)).take(most);
    let files: Vec<FileRow> = nodes.map(|(node, tokens)| file_row(it, node, *tokens, largest)).collect();
    let by_folder = files.iter().any(|file| file.name.chars().count() > PATH_WIDTH);
    let (mut rows, mut last_dir) = (Vec::new(), String::new());
    for mut file in files {
        let dir = parent(&file.name);
        if by_folder && last_dir != dir {
            dir.clone_into(&mut last_dir);
            rows.push(Row::Folder {
                path: format!("{}/", if dir.is_empty() { "." } else { dir }),
                depth: file.depth(),
            });
        }
        file.shown = if by_folder { file_name(&file.name) } else { &file.name }.to_owned();
        rows.push(Row::File(file));
    }
    rows
}

fn file_row(it: &Disclosure, node: &TreeFile, tokens: Tokens, largest: usize) -> FileRow {
    let name = it.skill.dir.as_ref().and_then(|dir| inside(dir, &node.path)).unwrap_or(&node.path);
    let (hops, counted) = (node.hops.unwrap_or(0), count(tokens, it.basis));
    let is_read = node.usage == Usage::Read && !node.binary;
    let (cost, about) = match node.usage {
        _ if node.binary => (byte_size(node.size).to_string(), name.to_owned()),
        Usage::Run if hops > 0 => {
            (say!("run"), say!("{name} is run, so only its output costs tokens ({counted} if read)", name, counted))
        }
        Usage::Copied if hops > 0 => {
            (say!("copied"), say!("{name} is copied, not read ({counted} tokens if read)", name, counted))
        }
        _ => (counted, say!("{name}: tokens by {tokenizer}", name, tokenizer = it.basis.label())),
    };
    FileRow {
        path: node.path.clone(),
        name: name.to_owned(),
        shown: String::new(),
        hops,
        is_read,
        cycles: it.tree.edges.iter().any(|edge| edge.closes_cycle && edge.from == node.path),
        cost,
        about,
        share: percent(tokens.filter(|_| is_read).unwrap_or(0), largest),
    }
}

pub fn section_rows(it: &Disclosure, most: usize) -> Vec<Row> {
    let rows = it.sections.iter().zip(&it.section_tokens).take(most).map(|(section, tokens)| Row::Section {
        title: section.title.to_string(),
        depth: enclosing(&it.sections, section.parent).count().min(3),
        tokens: count(tokens.whole, it.basis),
    });
    rows.collect()
}

/// What the harness adds to the main file, less what it leaves out.
pub fn wrapper(it: &Disclosure) -> Option<String> {
    difference(it.levels.on_activation.filter(|sent| *sent > 0)?, (*it.tokens.first()?)?)
}

impl FileRow {
    pub fn depth(&self) -> usize {
        self.hops.saturating_sub(1).min(4)
    }
}

pub fn broken_rows(references: &[Broken], most: usize, is_dead: bool) -> Vec<Row> {
    let row = |Broken { target, kind, near_match, .. }: &Broken| {
        let trouble = kind.word().to_string();
        Row::Broken { target: target.clone(), trouble, is_dead, near_match: near_match.clone() }
    };
    references.iter().take(most).map(row).collect()
}

/// `+12` or `−3`, if there is one.
pub fn difference(now: usize, before: usize) -> Option<String> {
    (now != before).then(|| format!("{}{}", if now > before { "+" } else { "−" }, thousands(now.abs_diff(before))))
}
