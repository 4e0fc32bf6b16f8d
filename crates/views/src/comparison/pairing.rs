//! Telling which of the old things each new one is, although it has moved or been edited.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{file_name, inside};

use super::side::{Part, Side};

/// Of skills that nothing else has paired, since each is held against each.
const MOST_COMPARED: usize = 10_000;

/// The ways to know one thing, the surest first. `None` where a way does not apply to it.
pub(super) type Keys = Vec<Option<u64>>;

pub(super) fn key(value: impl Hash) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    Some(hasher.finish())
}

/// For each of `new`, its index in `old`. Nothing is paired twice, and all are tried by one way before any by the next.
pub(super) fn pair_off(old: &[Keys], new: &[Keys]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for way in 0..new.first().map_or(0, Vec::len) {
        let mut waiting: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (at, keys) in old.iter().enumerate().rev().filter(|(at, _)| !is_taken[*at]) {
            keys[way].into_iter().for_each(|key| waiting.entry(key).or_default().push(at));
        }
        for (pair, keys) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = keys[way].and_then(|key| waiting.get_mut(&key)?.pop());
            pair.iter().for_each(|at| is_taken[*at] = true);
        }
    }
    pairs
}

/// The indexes below `count` that `pairs` leaves alone.
pub(super) fn unpaired(pairs: &[Option<usize>], count: usize) -> Vec<usize> {
    let mut is_taken = vec![false; count];
    pairs.iter().flatten().for_each(|at| is_taken[*at] = true);
    (0..count).filter(|at| !is_taken[*at]).collect()
}

pub(super) struct Moves {
    /// For each new part, its index among the old.
    pub origins: Vec<Option<usize>>,
}

/// Where a file is, in terms that its skill's move leaves the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place<'p> {
    /// The index of its part among the old ones, or a number past those for a new part.
    pub part: Option<usize>,
    /// From that part's folder, and empty for its main file.
    pub path: &'p str,
}

impl Moves {
    pub fn between(old: &Side, new: &Side) -> Self {
        let [old_keys, new_keys] = [old, new].map(|side| Vec::from_iter(side.parts.iter().map(keys)));
        let mut origins = pair_off(&old_keys, &new_keys);
        let (gone, added) = (unpaired(&origins, old.parts.len()), origins.iter().filter(|it| it.is_none()).count());
        if added > 0 && gone.len() * added <= MOST_COMPARED {
            let mut gone = Vec::from_iter(gone.into_iter().map(|at| (at, traits(old, &old.parts[at]))));
            for (origin, part) in origins.iter_mut().zip(&new.parts).filter(|(origin, _)| origin.is_none()) {
                let own = traits(new, part);
                let likeness = gone.iter().enumerate().filter_map(|(at, (_, other))| {
                    let shared = own.intersection(other).count();
                    (shared > 2).then(|| (200 * shared / (own.len() + other.len()), at))
                });
                *origin = likeness.max().filter(|(percent, _)| *percent >= 50).map(|(_, at)| gone.remove(at).0);
            }
        }
        Self { origins }
    }

    pub fn old_place<'p>(&self, old: &Side, path: &'p str) -> Place<'p> {
        place(old, path, &|at| at)
    }

    pub fn new_place<'p>(&self, new: &Side, path: &'p str) -> Place<'p> {
        place(new, path, &|at| self.origins[at].unwrap_or(usize::MAX - at))
    }
}

fn place<'p>(side: &Side, path: &'p str, number: &dyn Fn(usize) -> usize) -> Place<'p> {
    let Some(at) = side.holder(path) else { return Place { part: None, path } };
    let part = &side.parts[at];
    let own = if part.path == path { "" } else { part.dir().and_then(|dir| inside(dir, path)).unwrap_or(path) };
    Place { part: Some(number(at)), path: own }
}

fn keys(part: &Part) -> Keys {
    let (text, frontmatter) = (part.file.text().unwrap_or_default(), Frontmatter::of(part.file));
    let filled = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).and_then(key);
    let field = |name| frontmatter.text(name).and_then(filled);
    vec![
        key(part.path),
        part.dir().and_then(key),
        key((part.name, text)),
        filled(text),
        key((part.name, part.skill.is_some())),
        field("name"),
        field("description"),
    ]
}

/// The lines of its main file that say something, and the names and sizes of its files.
fn traits(side: &Side, part: &Part) -> FxHashSet<Option<u64>> {
    let lines = part.file.text().unwrap_or_default().lines().filter(|line| line.contains(char::is_alphanumeric));
    let files = part.dir().into_iter().flat_map(|dir| side.analysis.folder.owned_by(dir));
    lines.map(|line| key(line.trim())).chain(files.map(|(path, file)| key((file_name(path), file.size())))).collect()
}
