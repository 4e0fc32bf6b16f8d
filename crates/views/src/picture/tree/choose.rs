//! Which sections and files get a row of their own. The heaviest do, and the rest are folded into one row beside them.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;
use skillpeek_checks::tree::{Broken, Usage, enclosing, section_at};
use skillpeek_source::order::OrderBy;

use super::terms::{Group, Options, Target};
use crate::disclosure::Disclosure;

/// Files further from the main one than this share a row, which also bounds the recursion.
const MOST_HOPS: usize = 6;
/// Of one group that has been unfolded.
const MOST_UNFOLDED: usize = 500;

#[derive(Clone, Copy)]
struct Room {
    sections: usize,
    files: usize,
    unreached: usize,
}

const SMALL: Room = Room { sections: 6, files: 7, unreached: 2 };
const LARGE: Room = Room { sections: 28, files: 36, unreached: 8 };

/// Indexes are into the disclosure's lists.
#[derive(Clone)]
pub enum Item {
    Entry,
    Wrapper,
    /// With `is_open`, its subsections have rows of their own.
    Section {
        at: usize,
        is_open: bool,
    },
    Sections(Group, Vec<usize>),
    File(usize),
    /// The files `tops` with all that they lead to. With `are_more`, others of the group have their own rows.
    Files {
        group: Group,
        tops: Vec<usize>,
        are_more: bool,
    },
    Dead(usize),
    DeadOnes(Group, Vec<usize>),
    Outside(usize),
    Outsiders(Group, Vec<usize>),
}

pub struct Row {
    pub item: Item,
    /// How many sections lie round it, or how many files lead to it.
    pub depth: usize,
    /// The index of the row that holds it or leads to it.
    pub parent: Option<usize>,
    pub part: Part,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Entry,
    Body,
    Reached,
    Unreached,
}

/// What one section or file names.
#[derive(Clone, Default)]
struct Leads {
    files: Vec<usize>,
    dead: Vec<usize>,
    outside: Vec<usize>,
}

struct Chooser<'a> {
    disclosure: &'a Disclosure,
    options: &'a Options,
    room: Room,
    subsections: FxHashMap<Option<usize>, Vec<usize>>,
    of_section: Vec<Leads>,
    of_file: Vec<Leads>,
    /// How deep the sections are open, unless one is picked.
    open_depth: usize,
    /// The most rows for the files that one section or file leads to.
    most_leads: usize,
    most_hops: usize,
    rows: Vec<Row>,
}

/// In reading order: the entry, each section followed by what it leads to, and last what nothing leads to.
pub fn rows(disclosure: &Disclosure, options: &Options) -> Vec<Row> {
    let mut chooser = Chooser::new(disclosure, options);
    let limits = [36, 24, 16, 12, 9, 7, 6, 5, 4, 3, 2, 1].into_iter().filter(|most| *most <= chooser.room.files);
    // What the user has unfolded takes room of its own, so that nothing else folds up meanwhile.
    let plain = Options { picked: None, unfolded: Default::default(), ..options.clone() };
    let mut trial = Chooser::new(disclosure, &plain);
    for limit in limits.map(|most| (most, MOST_HOPS)).chain([(2, 1), (1, 1)]) {
        (trial.most_leads, trial.most_hops) = limit;
        (chooser.most_leads, chooser.most_hops) = limit;
        if trial.choose().iter().filter(|row| row.part == Part::Reached).count() <= trial.room.files {
            break;
        }
    }
    chooser.choose()
}

/// The file at `at` and all that hangs from it, which follows it in the tree's order.
pub fn branch(disclosure: &Disclosure, at: usize) -> Range<usize> {
    let files = &disclosure.tree.files;
    at..at
        + 1
        + files[at + 1..].iter().take_while(|file| files[at].hops.is_some() && file.hops > files[at].hops).count()
}

/// What the files cost if each is opened.
pub fn read_tokens(disclosure: &Disclosure, files: impl Iterator<Item = usize>) -> Option<usize> {
    files.filter(|&at| disclosure.tree.files[at].usage == Usage::Read).map(|at| disclosure.tokens[at]).sum()
}

impl<'a> Chooser<'a> {
    fn new(disclosure: &'a Disclosure, options: &'a Options) -> Self {
        let Disclosure { tree, sections, .. } = disclosure;
        let (mut of_section, mut of_file) =
            (vec![Leads::default(); sections.len()], vec![Leads::default(); tree.files.len()]);
        let index = FxHashMap::from_iter(tree.files.iter().enumerate().map(|(at, file)| (&*file.path, at)));
        let mut add = |path: &str, offset: usize, list: fn(&mut Leads) -> &mut Vec<usize>, item: usize| {
            let leads = match index.get(path) {
                Some(0) => of_section.get_mut(section_at(sections, offset)),
                at => at.map(|&at| &mut of_file[at]),
            };
            leads.into_iter().for_each(|leads| list(leads).push(item));
        };
        for (at, edge) in tree.files.iter().enumerate().filter_map(|(at, file)| Some((at, &tree.edges[file.via?]))) {
            add(&edge.from, edge.span.start, |leads| &mut leads.files, at);
        }
        for (at, Broken { path, span, .. }) in tree.broken.iter().enumerate() {
            add(path, span.start, |leads| &mut leads.dead, at);
        }
        for (at, Broken { path, span, .. }) in tree.outside.iter().enumerate().filter(|_| !options.is_small) {
            add(path, span.start, |leads| &mut leads.outside, at);
        }

        let room = if options.is_small { SMALL } else { LARGE };
        let (mut subsections, mut at_depth) = (FxHashMap::<_, Vec<_>>::default(), [0; 6]);
        for (at, section) in sections.iter().enumerate() {
            let leads_nowhere = of_section[at].files.is_empty() && of_section[at].dead.is_empty();
            if !(options.is_small && section.is_frontmatter && !disclosure.sends_frontmatter && leads_nowhere) {
                subsections.entry(section.parent).or_default().push(at);
                at_depth[enclosing(sections, section.parent).count()] += usize::from(section.level > 0);
            }
        }
        let down_to = |depth: usize| at_depth[..=depth].iter().sum::<usize>();
        let open_depth =
            (1..6).take_while(|&depth| down_to(depth) <= room.sections || at_depth[depth - 1] == 1).count();
        let (most_leads, most_hops, rows) = (1, 1, Vec::new());
        Self { disclosure, options, room, subsections, of_section, of_file, open_depth, most_leads, most_hops, rows }
    }

    fn choose(&mut self) -> Vec<Row> {
        let Disclosure { tree, tokens, .. } = self.disclosure;
        self.push(Item::Entry, Part::Entry, None);
        if self.disclosure.added().is_some() {
            self.push(Item::Wrapper, Part::Body, None);
        }
        self.sections(None, None);
        let is_unreached = |&at: &usize| tree.files[at].hops.is_none() && !tree.files[at].housekeeping;
        let unreached = Vec::from_iter((0..tree.files.len()).filter(is_unreached));
        let (shown, folded) = self.fold(&Group::Unreached, &unreached, self.room.unreached, &|at| tokens[at]);
        let folded = folded.map(|tops| Item::Files { group: Group::Unreached, tops, are_more: true });
        for item in shown.into_iter().map(Item::File).chain(folded) {
            self.push(item, Part::Unreached, None);
        }
        std::mem::take(&mut self.rows)
    }

    fn push(&mut self, item: Item, part: Part, parent: Option<usize>) -> usize {
        let above = parent.map(|at| &self.rows[at]).filter(|row| row.part == part);
        self.rows.push(Row { item, depth: above.map_or(0, |row| row.depth + 1), parent, part });
        self.rows.len() - 1
    }

    /// Those of `items` that keep their rows, in their order, and the rest if there are any.
    fn fold(
        &self,
        group: &Group,
        items: &[usize],
        most: usize,
        weight: &dyn Fn(usize) -> Option<usize>,
    ) -> (Vec<usize>, Option<Vec<usize>>) {
        let most = if self.options.unfolded.contains(group) { MOST_UNFOLDED } else { most };
        if items.len() <= most {
            return (items.to_vec(), None);
        }
        let mut weighed = Vec::from_iter(items.iter().map(|&at| (Reverse(weight(at)), at)));
        weighed.order_by(|it| *it);
        let [shown, folded] = [&weighed[..most - 1], &weighed[most - 1..]].map(|part| {
            let mut part = Vec::from_iter(part.iter().map(|(_, at)| *at));
            part.order_by(|at| *at);
            part
        });
        (shown, Some(folded))
    }

    fn sections(&mut self, inside: Option<usize>, parent: Option<usize>) {
        let Disclosure { sections, section_tokens, .. } = self.disclosure;
        let picked = if let Some(Target::Section(at)) = self.options.picked { Some(at) } else { None };
        let is_on_the_way = |at| enclosing(sections, picked.filter(|it| *it < sections.len())).any(|it| it == at);
        let depth = parent.map_or(0, |at| self.rows[at].depth + 1);
        let (group, all) = (Group::Sections(inside), self.subsections.get(&inside).cloned().unwrap_or_default());
        let weight = |at: usize| if is_on_the_way(at) { Some(usize::MAX) } else { section_tokens[at].whole };
        let (shown, folded) = self.fold(&group, &all, self.room.sections, &weight);
        for at in shown {
            let is_open = self.subsections.contains_key(&Some(at)) && (depth < self.open_depth || is_on_the_way(at));
            let row = self.push(Item::Section { at, is_open }, Part::Body, parent);
            let leads = if is_open { self.of_section[at].clone() } else { self.within(&[at]) };
            self.leads(Group::FromSection(at), &leads, row);
            if is_open {
                self.sections(Some(at), Some(row));
            }
        }
        if let Some(folded) = folded {
            let leads = self.within(&folded);
            let row = self.push(Item::Sections(group, folded), Part::Body, parent);
            self.leads(Group::FromSections(inside), &leads, row);
        }
    }

    /// What these sections and their subsections name.
    fn within(&self, tops: &[usize]) -> Leads {
        let (sections, mut all) = (&self.disclosure.sections, Leads::default());
        for at in tops.iter().flat_map(|&top| top..=section_at(sections, sections[top].whole.end - 1)) {
            all.files.extend(&self.of_section[at].files);
            all.dead.extend(&self.of_section[at].dead);
            all.outside.extend(&self.of_section[at].outside);
        }
        all
    }

    fn leads(&mut self, group: Group, leads: &Leads, parent: usize) {
        let disclosure = self.disclosure;
        let weight = |at| read_tokens(disclosure, branch(disclosure, at));
        let (shown, folded) = self.fold(&group, &leads.files, self.most_leads, &weight);
        let (mut hidden, are_more) = (folded.clone().unwrap_or_default(), !shown.is_empty());
        for at in shown {
            let (file, further) = (&disclosure.tree.files[at], Group::FromFile(disclosure.tree.files[at].path.clone()));
            let (row, leads) = (self.push(Item::File(at), Part::Reached, Some(parent)), self.of_file[at].clone());
            let is_unfolded = self.options.unfolded.contains(&further) && file.hops < Some(MOST_HOPS);
            if file.hops < Some(self.most_hops) || is_unfolded {
                self.leads(further, &leads, row);
            } else {
                hidden.extend(&leads.files);
                let rest = (!leads.files.is_empty()).then(|| Item::Files {
                    group: further.clone(),
                    tops: leads.files.clone(),
                    are_more: false,
                });
                rest.into_iter().for_each(|item| _ = self.push(item, Part::Reached, Some(row)));
                self.broken(&further, &leads.dead, &[], row);
            }
        }
        folded.into_iter().for_each(|tops| {
            _ = self.push(Item::Files { group: group.clone(), tops, are_more }, Part::Reached, Some(parent))
        });
        // A dead reference is never folded out of sight with the file that makes it.
        let beyond = hidden.into_iter().flat_map(|at| branch(disclosure, at)).flat_map(|at| &self.of_file[at].dead);
        let dead = Vec::from_iter(leads.dead.iter().chain(beyond).copied());
        let is_direct = dead.len() == leads.dead.len();
        if is_direct {
            self.broken(&group, &dead, &leads.outside, parent);
        } else {
            self.push(Item::DeadOnes(group.clone(), dead), Part::Reached, Some(parent));
            self.broken(&group, &[], &leads.outside, parent);
        }
    }

    fn broken(&mut self, group: &Group, dead: &[usize], outside: &[usize], parent: usize) {
        type Kinds = (fn(usize) -> Item, fn(Group, Vec<usize>) -> Item);
        let kinds: [Kinds; 2] = [(Item::Dead, Item::DeadOnes), (Item::Outside, Item::Outsiders)];
        for (items, (one, many)) in [dead, outside].into_iter().zip(kinds) {
            let (shown, folded) = self.fold(group, items, self.most_leads, &|_| None);
            for item in shown.into_iter().map(one).chain(folded.map(|folded| many(group.clone(), folded))) {
                self.push(item, Part::Reached, Some(parent));
            }
        }
    }
}
