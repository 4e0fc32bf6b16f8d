//! What each row says, and what it stands for.

use skillpeek_checks::tree::{Broken, Reference, Usage, local_path};
use skillpeek_harness::meter::Tokens;
use skillpeek_source::format::byte_size;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{file_name, inside, parent, upwards};
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;

use super::choose::{Item, branch, read_tokens};
use super::terms::{Group, Spot, Target};
use crate::disclosure::Disclosure;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Entry,
    Section,
    Wrapper,
    /// It is in the file, but does not reach the model.
    Unsent,
    Read,
    Run,
    Copied,
    Outside,
    Dead,
    Unreached,
}

pub struct Card {
    pub look: Look,
    /// A file's folder, with its slash.
    pub dir: String,
    pub name: String,
    /// Its tokens, or the word that stands for them.
    pub figure: String,
    /// What is drawn to scale.
    pub tokens: usize,
    /// The characters of the main file that are drawn to scale here.
    pub spans: Vec<Span>,
    /// There is more inside it.
    pub is_folded: bool,
    pub spot: Spot,
    /// The reference that leads here.
    pub way: Option<Spot>,
}

impl Card {
    fn new(look: Look, name: impl Hole, figure: Sentence, target: Target, about: Sentence) -> Self {
        let (is_folded, spot) = (matches!(target, Target::Folded(_)), Spot { target, about, quote: None });
        let (name, figure) = (name.fill().to_string(), figure.to_string());
        Self { look, dir: String::new(), name, figure, tokens: 0, spans: Vec::new(), is_folded, spot, way: None }
    }

    fn of_path(self, path: &str) -> Self {
        let name = &path[path.trim_end_matches('/').rfind('/').map_or(0, |at| at + 1)..];
        Self { dir: path[..path.len() - name.len()].into(), name: name.into(), ..self }
    }

    fn scaled(self, tokens: Tokens) -> Self {
        Self { tokens: tokens.unwrap_or(0), ..self }
    }
}

pub fn card(disclosure: &Disclosure, item: &Item) -> Card {
    let (harness, basis, tree) = (disclosure.harness, disclosure.basis, &disclosure.tree);
    match item {
        Item::Entry if disclosure.is_in_doubt => {
            let about = t!("We cannot tell whether {harness} has an entry for this skill.", harness);
            Card::new(Look::Unsent, t!("Not known"), Sentence::default(), Target::Entry, about)
        }
        Item::Entry if disclosure.levels.always == Some(0) => {
            let about = t!("{harness} has no entry for this skill in its catalog.", harness);
            Card::new(Look::Unsent, t!("No entry"), Sentence::default(), Target::Entry, about)
        }
        Item::Entry => {
            let (tokens, figure) = (disclosure.levels.always, basis.format(disclosure.levels.always));
            let about = t!("The catalog entry: {figure} tokens in every request.", figure);
            Card::new(Look::Entry, t!("Entry"), figure, Target::Entry, about).scaled(tokens)
        }
        Item::Wrapper => {
            let figure = basis.format(disclosure.added());
            let about = t!("{harness} puts {figure} tokens of its own round the body.", harness, figure);
            Card::new(Look::Wrapper, t!("Added by {harness}", harness), figure, Target::Wrapper, about)
                .scaled(disclosure.added())
        }
        &Item::Section { at, is_open } => section(disclosure, at, is_open),
        Item::Sections(group, all) => {
            let tokens: Tokens = all.iter().map(|&at| disclosure.section_tokens[at].whole).sum();
            let name = t!(all.len() => "{count} other section" | "{count} other sections");
            let look = if disclosure.loads() { Look::Section } else { Look::Unsent };
            let spans = all.iter().map(|&at| disclosure.sections[at].whole.clone()).collect();
            Card { spans, ..folded(look, name, basis.format(tokens), group).scaled(tokens) }
        }
        &Item::File(at) => file(disclosure, at),
        Item::Files { group, tops, are_more } => files(disclosure, group, tops, *are_more),
        &Item::Dead(at) => broken(disclosure, Look::Dead, &tree.broken[at]),
        &Item::Outside(at) => broken(disclosure, Look::Outside, &tree.outside[at]),
        Item::DeadOnes(group, all) => {
            let name = t!(all.len() => "{count} dead reference" | "{count} dead references");
            folded(Look::Dead, name, Sentence::default(), group)
        }
        Item::Outsiders(group, all) => {
            folded(Look::Outside, t!(all.len() => "{count} file" | "{count} files"), t!("outside"), group)
        }
    }
}

fn folded(look: Look, name: Sentence, figure: Sentence, group: &Group) -> Card {
    let about = Sentence::separated([name.clone(), figure.clone()].into_iter().filter(|it| !it.is_empty()), ": ");
    Card::new(look, name, figure, Target::Folded(group.clone()), about)
}

fn section(disclosure: &Disclosure, at: usize, is_open: bool) -> Card {
    let (section, tokens) = (&disclosure.sections[at], disclosure.section_tokens[at]);
    let (title, figure, target) = (&section.title, disclosure.basis.format(tokens.whole), Target::Section(at));
    if section.is_frontmatter && disclosure.loads() && !disclosure.sends_frontmatter {
        let about = t!("{harness} leaves the frontmatter out of the activation.", harness = disclosure.harness);
        return Card::new(Look::Unsent, title, t!("not sent"), target, about);
    }
    let has_subsections = section.whole != section.own;
    let about = match has_subsections {
        true => t!("“{title}”: {figure} tokens with its subsections.", title, figure),
        false => t!("“{title}”: {figure} tokens.", title, figure),
    };
    let lost =
        disclosure.cut.as_ref().map(|cut| cut.span.start.max(section.whole.start)..cut.span.end.min(section.whole.end));
    let lost = lost.filter(|span| !span.is_empty()).map(|span| match span == section.whole {
        true => t!("{harness} leaves it out.", harness = disclosure.harness),
        false => t!("{harness} leaves a part of it out.", harness = disclosure.harness),
    });
    let about = Sentence::paragraph([about].into_iter().chain(lost));
    let (tokens, span) = if is_open { (tokens.own, &section.own) } else { (tokens.whole, &section.whole) };
    let card = Card::new(if disclosure.loads() { Look::Section } else { Look::Unsent }, title, figure, target, about);
    Card { spans: vec![span.clone()], is_folded: has_subsections && !is_open, ..card.scaled(tokens) }
}

fn look(usage: Usage) -> Look {
    match usage {
        Usage::Read => Look::Read,
        Usage::Run => Look::Run,
        Usage::Copied => Look::Copied,
    }
}

fn file(disclosure: &Disclosure, at: usize) -> Card {
    let (file, tokens) = (&disclosure.tree.files[at], disclosure.tokens[at]);
    let (path, counted) = (local_path(&disclosure.skill, &file.path), disclosure.basis.format(tokens));
    let size = if file.binary { byte_size(file.size) } else { counted.clone() };
    let (look, figure, about) = match (file.hops, look(file.usage)) {
        (None, _) => (Look::Unreached, size, t!("Nothing leads to {path}, so the model never opens it.", path)),
        (_, Look::Run) => (Look::Run, t!("run"), t!("{path} is run, so only its output costs tokens.", path)),
        (_, Look::Copied) => (Look::Copied, t!("copied"), t!("{path} is copied, not read.", path)),
        _ if file.binary => (Look::Read, size, t!("{path} is read, but is no text that can be counted.", path)),
        _ => (Look::Read, size, t!("{path} is read: {counted} tokens.", path, counted)),
    };
    let card = Card::new(look, "", figure, Target::File(file.path.clone()), about).of_path(path);
    Card {
        way: file.via.map(|edge| way(disclosure, &disclosure.tree.edges[edge])),
        ..card.scaled(tokens.filter(|_| look == Look::Read))
    }
}

fn files(disclosure: &Disclosure, group: &Group, tops: &[usize], are_more: bool) -> Card {
    let (files, all) = (&disclosure.tree.files, Vec::from_iter(tops.iter().flat_map(|&at| branch(disclosure, at))));
    let has = |usage| all.iter().any(|&at| files[at].usage == usage && (usage != Usage::Read || !files[at].binary));
    let tokens = read_tokens(disclosure, all.iter().copied());
    let (look, figure) = match () {
        () if *group == Group::Unreached => (Look::Unreached, Sentence::default()),
        () if has(Usage::Read) => (Look::Read, disclosure.basis.format(tokens)),
        () if has(Usage::Run) => (Look::Run, t!("run")),
        () => (Look::Copied, t!("copied")),
    };
    let dirs = all.iter().map(|&at| parent(local_path(&disclosure.skill, &files[at].path)));
    let shared = dirs
        .reduce(|shared, dir| upwards(shared).find(|it| *it == dir || inside(it, dir).is_some()).unwrap_or_default());
    let name = match shared.filter(|dir| !dir.is_empty()).map(file_name) {
        Some(dir) if are_more => t!(all.len() => "{count} more in {dir}/" | "{count} more in {dir}/", dir),
        None if are_more => t!(all.len() => "{count} more file" | "{count} more files"),
        Some(dir) => t!(all.len() => "{count} file in {dir}/" | "{count} files in {dir}/", dir),
        None => t!(all.len() => "{count} file" | "{count} files"),
    };
    // One sentence may name them all, as a folder does.
    let mut edges = tops.iter().filter_map(|&at| Some(&disclosure.tree.edges[files[at].via?]));
    let way = edges.next().filter(|first| edges.all(|edge| edge.span == first.span)).map(|edge| way(disclosure, edge));
    Card { way, ..folded(look, name, figure, group).scaled(tokens.filter(|_| look == Look::Read)) }
}

fn place(disclosure: &Disclosure, path: &str, line: usize) -> Sentence {
    t!("{path}, line {line}", path = local_path(&disclosure.skill, path), line = line.to_string())
}

pub fn way(disclosure: &Disclosure, Reference { from, span, line, sentence, .. }: &Reference) -> Spot {
    let target = Target::Source(from.clone(), span.clone());
    Spot { target, about: place(disclosure, from, *line), quote: Some(sentence.clone()) }
}

fn broken(disclosure: &Disclosure, look: Look, broken: &Broken) -> Card {
    let target = Target::Source(broken.path.clone(), broken.span.clone());
    let way = Spot {
        target: target.clone(),
        about: place(disclosure, &broken.path, broken.line),
        quote: Some(broken.sentence.clone()),
    };
    Card { way: Some(way), ..Card::new(look, "", broken.kind.word(), target, broken.fault()).of_path(&broken.target) }
}
