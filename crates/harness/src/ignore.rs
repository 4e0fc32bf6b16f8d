//! `.gitignore` patterns, which pi obeys when it searches, OpenCode when it lists a skill's files, and we when sharing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skillpeek_source::paths::{ancestors, inside, join, parent};
use skillpeek_source::{Folder, PerFile};

pub const GIT_FILE: &str = ".gitignore";

/// By path, the patterns of the ignore files that stayed with a shared folder's sender.
pub type NotedPatterns = BTreeMap<String, Vec<String>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Git,
    /// It ignores letter case, anchors every pattern of a file below the top, and none of a single name at the top.
    Pi,
}

/// A path or a pattern, split at `/`.
type Parts = Vec<Vec<char>>;

fn parts(path: &str) -> Parts {
    path.split('/').map(|part| part.chars().collect()).collect()
}

struct Rule {
    line: String,
    glob: Parts,
    is_negated: bool,
    only_folders: bool,
    /// It holds a `/`, so it is matched against the whole path below its file.
    is_anchored: bool,
}

struct Rules {
    all: Vec<Rule>,
    /// Each rule's place under one name or ending that a path must have to match it, or else under the empty one.
    by_clue: FxHashMap<String, Vec<usize>>,
}

/// A name in lower case, and its ending from the last dot.
fn clues(name: &[char]) -> [String; 2] {
    let ending = name.iter().rposition(|c| *c == '.').unwrap_or_default();
    [name, &name[ending..]].map(|it| it.iter().map(char::to_ascii_lowercase).collect())
}

impl Rules {
    fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let rule = |line: &str| {
            let pattern = line.strip_prefix('!').unwrap_or(line);
            let path = pattern.strip_suffix('/').unwrap_or(pattern);
            Rule {
                line: line.to_owned(),
                glob: parts(path.trim_start_matches('/')),
                is_negated: pattern.len() < line.len(),
                only_folders: path.len() < pattern.len(),
                is_anchored: path.contains('/'),
            }
        };
        let lines = lines.map(str::trim_end).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let (all, mut by_clue) = (Vec::from_iter(lines.map(rule)), FxHashMap::<_, Vec<usize>>::default());
        for (at, rule) in all.iter().enumerate() {
            let spelt = rule.glob.iter().flat_map(|it| clues(it)).filter(|it| !it.contains(['*', '?', '[', ']', '\\']));
            let rarest = spelt.min_by_key(|clue| by_clue.get(clue).map_or(0, Vec::len));
            by_clue.entry(rarest.unwrap_or_default()).or_default().push(at);
        }
        Self { all, by_clue }
    }

    /// The last that `fits`, of those that could match `path`.
    fn last(&self, path: &Parts, fits: impl Fn(&Rule) -> bool) -> Option<&Rule> {
        let clues = path.iter().flat_map(|name| clues(name)).chain([String::new()]);
        let found = clues.filter_map(|clue| self.by_clue.get(&clue)?.iter().rfind(|at| fits(&self.all[**at])));
        found.max().map(|at| &self.all[*at])
    }

    /// Those of the file at `path`, or what was noted of them if it stayed with the folder's sender.
    fn at(folder: &Folder, noted: &NotedPatterns, path: &str) -> Option<Arc<Self>> {
        static READ: PerFile<Rules> =
            PerFile(|file, ()| Rules::of(file.text().unwrap_or_default().trim_start_matches('\u{feff}').lines()));
        match folder.files.get(path) {
            Some(file) => Some(READ.of(file)),
            None => Some(Arc::new(Self::of(noted.get(path)?.iter().map(String::as_str)))),
        }
    }
}

/// The patterns of the ignore file at `path` that any harness could apply to one of `entries`, which are whole paths
/// and whether each is a folder's.
pub fn patterns_for(folder: &Folder, noted: &NotedPatterns, path: &str, entries: &[(&str, bool)]) -> Vec<String> {
    let Some(rules) = Rules::at(folder, noted, path) else { return Vec::new() };
    let dir = parent(path);
    let entries: Vec<_> =
        entries.iter().filter_map(|&(path, is_folder)| Some((parts(inside(dir, path)?), is_folder))).collect();
    let readers = [Dialect::Git, Dialect::Pi].map(|dialect| Ignores { top: dir, dialect, ..Ignores::new(folder, &[]) });
    let applies = |rule: &&Rule| {
        readers.iter().any(|reader| entries.iter().any(|(path, is_folder)| reader.matches(rule, dir, path, *is_folder)))
    };
    rules.all.iter().filter(applies).map(|rule| rule.line.clone()).collect()
}

/// The ignore files that one search reads.
pub struct Ignores<'a> {
    pub folder: &'a Folder,
    /// In rising order of weight.
    pub file_names: &'a [&'a str],
    /// No file above this folder is read.
    pub top: &'a str,
    pub noted: &'a NotedPatterns,
    pub dialect: Dialect,
}

impl<'a> Ignores<'a> {
    /// As git reads them, in the whole folder.
    pub fn new(folder: &'a Folder, file_names: &'a [&'a str]) -> Self {
        Self { folder, file_names, top: "", noted: const { &NotedPatterns::new() }, dialect: Dialect::Git }
    }

    /// Whether the file at `path` is ignored, or a folder below `from` that holds it.
    pub fn hide(&self, from: &str, path: &str) -> bool {
        self.hider(from, path, None).is_some()
    }

    /// As [`Self::hide`], but a pattern that also hides the file `main` is about the whole of `from`, and does not count.
    pub fn single_out(&self, from: &str, main: &str, path: &str) -> bool {
        self.hide(from, path) && (!self.hide(self.top, main) || self.hider(from, path, Some(main)).is_some())
    }

    /// The ignore file that hides `path`, and its pattern. One that also hides `spared` does not count.
    pub(crate) fn hider(&self, from: &str, path: &str, spared: Option<&str>) -> Option<(String, String)> {
        let dirs = ancestors(path).take_while(|dir| dir.len() >= self.top.len());
        let files = dirs.flat_map(|dir| self.file_names.iter().rev().map(move |name| (dir, join(dir, name))));
        let nearest_first: Vec<_> =
            files.filter_map(|(dir, path)| Some((dir, Rules::at(self.folder, self.noted, &path)?, path))).collect();
        let hider = |entry: &str| {
            let (file, rule) = nearest_first.iter().find_map(|(dir, rules, file)| {
                let (below, spared) = (parts(inside(dir, entry)?), spared.and_then(|it| inside(dir, it)).map(parts));
                let rule = rules.last(&below, |rule| {
                    self.matches(rule, dir, &below, entry != path)
                        && (rule.is_negated || !spared.as_ref().is_some_and(|it| self.matches(rule, dir, it, false)))
                });
                Some((file, rule?))
            })?;
            (!rule.is_negated).then(|| (file.clone(), rule.line.clone()))
        };
        hider(path).or_else(|| ancestors(path).take_while(|dir| dir.len() > from.len()).find_map(hider))
    }

    fn matches(&self, rule: &Rule, dir: &str, path: &[Vec<char>], is_folder: bool) -> bool {
        let is_anchored =
            if self.dialect == Dialect::Pi { dir != self.top || rule.glob.len() > 1 } else { rule.is_anchored };
        let parts = if is_anchored { path } else { &path[path.len() - 1..] };
        let part_matches = |glob: &[Vec<char>], part: &Vec<char>| {
            let one = |glob: &[char], c: &char| one(glob, *c, self.dialect);
            wildcard(&glob[0], part, &|c| *c == '*', &one).then_some(1)
        };
        // `dir/**` is everything inside `dir`, not `dir` itself.
        let is_too_short = rule.glob.last().is_some_and(|last| *last == ['*', '*']) && parts.len() < rule.glob.len();
        (is_folder || !rule.only_folders)
            && !is_too_short
            && wildcard(&rule.glob, parts, &|part| *part == ['*', '*'], &part_matches)
    }
}

/// How much of `glob` matches the character `c`, if its start does.
fn one(glob: &[char], c: char, dialect: Dialect) -> Option<usize> {
    let same = |other: char| other == c || (dialect == Dialect::Pi && other.eq_ignore_ascii_case(&c));
    match glob {
        ['?', ..] => Some(1),
        ['\\', escaped, ..] => same(*escaped).then_some(2),
        ['[', class @ ..] if class.contains(&']') => {
            let class = &class[..class.iter().position(|c| *c == ']')?];
            let members = class.strip_prefix(&['!']).or(class.strip_prefix(&['^'])).unwrap_or(class);
            let in_range = members.windows(3).any(|range| range[1] == '-' && (range[0]..=range[2]).contains(&c));
            let is_member = in_range || members.iter().any(|member| *member != '-' && same(*member));
            (is_member == (members.len() == class.len())).then_some(class.len() + 2)
        }
        _ => same(*glob.first()?).then_some(1),
    }
}

/// `*` is any text and `?` any character.
pub(crate) fn matches_stars(pattern: &str, text: &str) -> bool {
    if !pattern.contains(['*', '?']) {
        return pattern == text;
    }
    let [pattern, text] = [pattern, text].map(|it| Vec::from_iter(it.chars()));
    wildcard(&pattern, &text, &|c| *c == '*', &|pattern, c| (pattern[0] == '?' || pattern[0] == *c).then_some(1))
}

/// As a shell does it: with `{a,b}` and `**`, and a leading dot must be spelt out.
pub(crate) fn matches_glob(pattern: &str, path: &str) -> bool {
    matches_glob_with(pattern, path, Dots::SpeltOut)
}

/// What a wildcard makes of a name's leading dot.
#[derive(Clone, Copy, PartialEq)]
pub enum Dots {
    SpeltOut,
    Matched,
}

pub fn matches_glob_with(pattern: &str, path: &str, dots: Dots) -> bool {
    const MOST_ALTERNATIVES: usize = 256;
    let (path, mut patterns) = (parts(path), vec![pattern.to_owned()]);
    for _ in 0..MOST_ALTERNATIVES {
        let Some(pattern) = patterns.pop() else { break };
        let braces = pattern.split_once('}').and_then(|(start, end)| Some((start.rsplit_once('{')?, end)));
        match braces.filter(|((_, choices), _)| choices.contains(',')) {
            Some(((start, choices), end)) => {
                patterns.extend(choices.split(',').take(MOST_ALTERNATIVES).map(|choice| [start, choice, end].concat()));
            }
            None if matches_parts(&parts(&pattern), &path, dots) => return true,
            None => {}
        }
    }
    false
}

fn matches_parts(globs: &Parts, path: &Parts, dots: Dots) -> bool {
    // For each length, whether the globs so far match that many parts.
    let mut reached = Vec::from_iter((0..=path.len()).map(|length| length == 0));
    for (index, glob) in globs.iter().enumerate() {
        let (before, is_deep) = (reached.clone(), *glob == ['*', '*']);
        reached[0] &= is_deep && index + 1 < globs.len();
        for (at, part) in path.iter().enumerate() {
            let is_seen = dots == Dots::Matched || part.first() != Some(&'.') || glob.first() == Some(&'.');
            reached[at + 1] = match is_deep {
                true => is_seen && (before[at] || reached[at]) || before[at + 1] && index + 1 < globs.len(),
                false => {
                    before[at] && is_seen && wildcard(glob, part, &|c| *c == '*', &|it, c| one(it, *c, Dialect::Git))
                }
            };
        }
    }
    reached[path.len()]
}

/// Matches with stars, going back only to the last one. `step` says how much of the pattern one item uses up.
fn wildcard<T>(
    pattern: &[T],
    items: &[T],
    is_star: &dyn Fn(&T) -> bool,
    step: &dyn Fn(&[T], &T) -> Option<usize>,
) -> bool {
    let (mut at, mut item, mut last_star) = (0, 0, None);
    while item < items.len() {
        if pattern.get(at).is_some_and(is_star) {
            at += 1;
            last_star = Some((at, item));
        } else if let Some(used) = pattern.get(at).and_then(|_| step(&pattern[at..], &items[item])) {
            (at, item) = (at + used, item + 1);
        } else if let Some((after_star, from)) = last_star {
            (at, item) = (after_star, from + 1);
            last_star = Some((at, item));
        } else {
            return false;
        }
    }
    pattern[at..].iter().all(is_star)
}
