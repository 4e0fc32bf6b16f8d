//! One skill's tree with every figure on it. The list, the picture and the command line all read these.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::tree::{self, Reference, Section, Tree, Usage};
use skillpeek_harness::meter::{Basis, Tokens};
use skillpeek_harness::{Activation, Caller, Harness, MarkKind, Marked, Outcome, Part, Skill};
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use crate::levels::{Levels, loading};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disclosure {
    pub skill: Skill,
    pub harness: Harness,
    pub basis: Basis,
    pub levels: Levels,
    /// No verdict is given, so it may have an entry after all.
    pub is_in_doubt: bool,
    pub tree: Arc<Tree>,
    /// One for each of the tree's files.
    pub tokens: Vec<Tokens>,
    pub sections: Vec<Section>,
    /// One for each section.
    pub section_tokens: Vec<SectionTokens>,
    /// Where a further section names a file that the main file leads to.
    pub repeats: Vec<Reference>,
    /// Why neither the model nor the user can activate it.
    pub refusal: Option<Sentence>,
    pub sends_frontmatter: bool,
    pub cut: Option<Cut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SectionTokens {
    pub own: Tokens,
    /// With its subsections.
    pub whole: Tokens,
}

/// What the harness leaves out of a long body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cut {
    pub span: Span,
    pub first_line: usize,
    pub last_line: usize,
    pub tokens: Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskCost {
    /// The activation, and the opened files that are read. What is run or copied adds nothing that we can count.
    pub task: Tokens,
    /// The activation if the main file held every text file that it leads to.
    pub inlined: Tokens,
}

impl Disclosure {
    pub fn of(analysis: &Analysis, harness: Harness, skill: &Skill) -> Self {
        let (tree, meter, files) = (analysis.tree(skill), analysis.meter(harness), &analysis.folder.files);
        let main = files.get(&skill.path).cloned().unwrap_or_else(|| File::new(""));
        let (text, sections) = (main.text().unwrap_or_default(), tree::sections(&main));
        let own = sections.iter().map(|section| meter.text(&text[section.own.clone()]));
        let mut section_tokens = Vec::from_iter(own.map(|own| SectionTokens { own, whole: own }));
        for (at, parent) in sections.iter().enumerate().rev().filter_map(|(at, it)| Some((at, it.parent?))) {
            section_tokens[parent].whole = [at, parent].iter().map(|&at| section_tokens[at].whole).sum();
        }
        let activation = loading(analysis, harness, skill);
        let is_sent =
            |line: &str| texts(&activation).any(|sent| sent.text.contains(line.trim_matches('\u{feff}').trim()));
        let frontmatter = sections.first().filter(|section| section.is_frontmatter);
        let marks = texts(&activation).flat_map(|sent| &sent.marks).filter(|mark| mark.kind == MarkKind::Cut);
        let cut = marks.filter_map(|mark| mark.source.clone()).next().map(|span| {
            let [first_line, last_line] =
                [span.start, span.end.max(span.start + 1) - 1].map(|at| main.lines().line(at));
            Cut { tokens: text.get(span.clone()).and_then(|lost| meter.text(lost)), span, first_line, last_line }
        });
        let verdict = analysis.catalog(harness).verdicts.get(&skill.path);
        Self {
            skill: skill.clone(),
            harness,
            basis: meter.basis,
            levels: Levels::of(analysis, harness, skill, &tree, activation.as_ref()),
            is_in_doubt: verdict.is_some_and(|verdict| verdict.outcome == Outcome::Unknown),
            tokens: tree.files.iter().map(|node| meter.file(files.get(&node.path)?)).collect(),
            repeats: repeats(&tree, &main, &sections),
            refusal: activation.is_none().then(|| analysis.activation(harness, skill, Caller::Model).summary),
            sends_frontmatter: frontmatter.is_some_and(|it| text[it.own.clone()].lines().all(is_sent)),
            cut,
            tree,
            sections,
            section_tokens,
        }
    }

    /// The cost of a task that opens the files whose whole paths are `ticked`.
    pub fn task_cost(&self, ticked: impl Fn(&str) -> bool) -> TaskCost {
        let reached = || self.tree.files.iter().zip(&self.tokens).filter(|(file, _)| file.hops > Some(0));
        let opened = reached().filter(|(file, _)| file.usage == Usage::Read && ticked(&file.path));
        let inlined = reached().filter(|(file, _)| !file.housekeeping || ticked(&file.path));
        let activation = [self.levels.on_activation];
        TaskCost {
            task: opened.map(|(_, tokens)| *tokens).chain(activation).sum(),
            inlined: inlined.map(|(_, tokens)| *tokens).chain(activation).sum(),
        }
    }

    pub fn loads(&self) -> bool {
        self.refusal.is_none()
    }

    pub fn is_sent(&self, section: &Section) -> bool {
        self.loads() && (self.sends_frontmatter || !section.is_frontmatter)
    }

    /// What the harness puts round the sections that it sends. `None` if it is nothing.
    pub fn added(&self) -> Option<usize> {
        let sent = self.sections.iter().zip(&self.section_tokens).filter(|(section, _)| self.is_sent(section));
        let uncut = self.levels.on_activation? + self.cut.as_ref().map_or(Some(0), |cut| cut.tokens)?;
        uncut.checked_sub(sent.map(|(_, tokens)| tokens.own).sum::<Tokens>()?).filter(|added| *added > 0)
    }

    /// What the harness does to the body as a whole, if it does not load all of it.
    pub fn loss(&self) -> Option<Sentence> {
        let cut = self.cut.as_ref().map(|Cut { first_line, last_line, tokens, .. }| {
            let ([from, to], tokens) = ([first_line, last_line].map(usize::to_string), self.basis.format(*tokens));
            t!("{harness} leaves out lines {from} to {to}: {tokens} tokens.", harness = self.harness, from, to, tokens)
        });
        self.refusal.clone().or(cut)
    }
}

fn texts(activation: &Option<Activation>) -> impl Iterator<Item = &Marked> {
    activation
        .iter()
        .flat_map(|it| &it.parts)
        .filter_map(|part| if let Part::Text(it) = part { Some(it) } else { None })
}

fn repeats(tree: &Tree, main: &File, sections: &[Section]) -> Vec<Reference> {
    let mut repeats = Vec::new();
    for edge in tree.edges.iter().filter(|edge| !edge.repeats.is_empty()) {
        let mut seen = FxHashSet::from_iter([tree::section_at(sections, edge.span.start)]);
        let further = edge.repeats.iter().filter(|span| seen.insert(tree::section_at(sections, span.start)));
        repeats.extend(further.map(|span| edge.repeated(main, span)));
    }
    repeats
}
