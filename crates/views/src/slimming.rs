//! What moving a section out, or folding a file in, would change and cost.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, FileDiff};
use skillpeek_checks::tree::{self, Broken, SectionMove};
use skillpeek_harness::meter::Tokens;
use skillpeek_harness::{Harness, MarkKind, Skill, hazards};
use skillpeek_source::change::Change;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::t;

use crate::levels::{activation_tokens, loading};

const NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    MoveOut(SectionMove),
    /// The file's whole path.
    FoldIn(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub changes: Vec<Change>,
    pub diffs: Vec<FileDiff>,
    pub before: TaskCosts,
    pub after: TaskCosts,
    /// What stops working, or starts to, because the text changes its file.
    pub cautions: Vec<Sentence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskCosts {
    pub with_it: Tokens,
    pub without_it: Tokens,
}

/// The error says why the step cannot be taken.
pub fn plan(analysis: &Analysis, harness: Harness, skill: &Skill, step: &Step) -> Result<Plan, Sentence> {
    let (changes, path) = match step {
        Step::MoveOut(asked) => {
            let path = join(skill.dir.as_deref().unwrap_or_default(), &asked.to);
            (tree::move_out(analysis.folder, skill, asked, "")?, path)
        }
        Step::FoldIn(path) => (tree::fold_in(analysis.folder, skill, &analysis.tree(skill), path)?, path.clone()),
    };
    let mut folder = analysis.folder.clone();
    folder.apply(&changes).map_err(|error| Sentence::verbatim(error.to_string()).on_its_own())?;
    let changed = Analysis::new(&folder, analysis.settings, analysis.tokenizers);
    let [old, new] = [analysis, &changed].map(|analysis| analysis.tree(skill));
    if let Step::MoveOut(SectionMove { to, .. }) = step {
        let written = |it: &&Broken| it.path == skill.path && old.broken.iter().all(|known| known.target != it.target);
        if let Some(broken) = new.broken.iter().find(written) {
            return Err(t!("The sentence names `{path}`, but the new file is `{to}`.", path = broken.target, to));
        } else if !new.edges.iter().any(|edge| edge.from == skill.path && edge.to == path) {
            return Err(t!("That would not lead the model to the file. Say “read `{to}`”.", to));
        }
    }
    let costs = |analysis: &Analysis| {
        let without_it = activation_tokens(analysis, harness, loading(analysis, harness, skill).as_ref());
        let file = analysis.folder.files.get(&path).map_or(Some(0), |file| analysis.meter(harness).file(file));
        TaskCosts { with_it: [without_it, file].into_iter().sum(), without_it }
    };
    Ok(Plan {
        diffs: lint::preview(analysis.folder, &changes),
        before: costs(analysis),
        after: costs(&changed),
        cautions: cautions(analysis, &changed, harness, skill),
        changes,
    })
}

fn cautions(before: &Analysis, after: &Analysis, harness: Harness, skill: &Skill) -> Vec<Sentence> {
    let [old, new] = [before, after].map(|analysis| {
        let text = analysis.folder.text(&skill.path).unwrap_or_default();
        Vec::from_iter(hazards::filled_in(analysis, &skill.path).into_iter().map(|span| &text[span]))
    });
    let lost = beyond(&old, &new).map(|(count, text)| {
        t!(count => "Claude Code fills in {text} only in the main file. In the new one it stays as it is typed."
            | "Claude Code fills in {text} only in the main file. In the new one they stay as they are typed.", text)
    });
    let gained = beyond(&new, &old)
        .map(|(_, text)| t!("In the main file, Claude Code will fill in or run {text} at every activation.", text));
    let [was_cut, is_cut] = [before, after]
        .map(|analysis| hazards::of(analysis, harness, &skill.path).iter().any(|it| it.kind == MarkKind::Cut));
    let cut = is_cut.then(|| match was_cut {
        false => t!("The body becomes so long that {harness} cuts it.", harness),
        true => t!("{harness} still cuts the body. These figures count only what arrives.", harness),
    });
    [lost, gained, cut].into_iter().flatten().collect()
}

/// The texts that `these` has more often than `those`: how many, and the first few by name.
fn beyond(these: &[&str], those: &[&str]) -> Option<(usize, Sentence)> {
    let mut counts = BTreeMap::<&str, isize>::new();
    for (texts, step) in [(these, 1), (those, -1)] {
        texts.iter().for_each(|text| *counts.entry(text).or_default() += step);
    }
    counts.retain(|_, count| *count > 0);
    let quoted = |text: &&str| Sentence::verbatim(format!("`{}`", lint::excerpt(text)));
    (!counts.is_empty()).then(|| (counts.len(), first_few(counts.keys().map(quoted), NAMED)))
}
