//! Which of the paths that lead nowhere are dead references.
//!
//! Most are not: they are the user's files, outputs, placeholders or examples. So a path is reported only with
//! evidence that it was meant as one of the skill's own files, and none against. [`super::intent`] reads the words.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use skillpeek_harness::{Installation, Skill, known_files};
use skillpeek_source::dependencies::may_be_built;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{self, ancestors, extension, file_name, inside, join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::index::{Entry, Index};
use super::intent::{self, Intent, MentionContext};
use super::mention::Place;
use super::near_match::NearMatcher;
use super::passage;
use super::role::{self, SHARED_FOLDERS, SKILL_FOLDERS};
use super::symlinks::is_broken_link;
use super::unresolved::Unresolved;
use super::written_path::Anchor;

/// A body this short has no room for examples of someone else's project.
const SMALL_SKILL_BYTES: usize = 3_000;
/// How many skills on each side are searched for a file that this one lacks.
const NEIGHBOURS: usize = 32;
const MOST_CANDIDATES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broken {
    pub path: String,
    /// The characters of `target`.
    pub span: Span,
    pub line: usize,
    /// As written.
    pub target: String,
    /// The sentence that holds it.
    pub sentence: String,
    pub kind: Breakage,
    /// A Markdown link, which is surely meant as a reference.
    pub is_link: bool,
    /// What to write instead of `target`.
    pub near_match: Option<String>,
    /// The whole path of the file that was probably meant: the near match, or what lies outside the skill.
    pub meant: Option<String>,
    /// What dead references with one cause share: the folder that is gone or has lost its files, or a misspelt path.
    #[serde(skip)]
    pub cause: String,
    /// The other places where its file gives the same path.
    #[serde(skip)]
    pub repeats: Vec<Broken>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Breakage {
    Missing,
    WrongCase,
    /// One of the path and the file's name has its accents as characters of their own.
    Decomposed,
    /// It exists in the repository or may do, but not once the skill is installed alone.
    LeavesFolder,
}

impl Breakage {
    /// Short enough to stand beside the path.
    pub fn word(self) -> Sentence {
        match self {
            Self::Missing => t!("missing"),
            Self::WrongCase => t!("wrong case"),
            Self::Decomposed => t!("other accents"),
            Self::LeavesFolder => t!("outside"),
        }
    }
}

impl Broken {
    pub fn fault(&self) -> Sentence {
        let target = &self.target;
        let fault = match self.kind {
            Breakage::Missing => t!("{target} is missing", target),
            Breakage::WrongCase => t!("{target} has the wrong letter case", target),
            Breakage::Decomposed => t!("{target} stores its accents another way", target),
            Breakage::LeavesFolder => t!("{target} leaves the skill's folder", target),
        };
        let suggestion = self.near_match.as_ref().map(|path| t!("did you mean {path}?", path));
        Sentence::separated([fault].into_iter().chain(suggestion), "; ")
    }
}

/// Collects one skill's dead references.
pub(super) struct BrokenFinder<'a> {
    installation: &'a Installation<'a>,
    skill: &'a Skill,
    index: &'a Index<'a>,
    near: NearMatcher<'a>,
    suspects: Vec<Suspect>,
    /// Where each file's reference to each path is in `suspects`.
    seen: FxHashMap<(usize, String), usize>,
    /// Paths that the skill somewhere makes, or shows to be optional.
    excused: FxHashSet<String>,
    /// Whether each file is about writing skills.
    teaching: FxHashMap<usize, bool>,
    /// Whether the main file speaks of one repository.
    about_a_project: OnceCell<bool>,
    candidates: usize,
}

/// It is dead unless the skill somewhere excuses its target.
struct Suspect {
    broken: Broken,
    /// Where it leads, relative to the skill.
    target: String,
}

impl<'a> BrokenFinder<'a> {
    pub fn new(installation: &'a Installation, skill: &'a Skill, index: &'a Index) -> Self {
        let (suspects, seen, excused, teaching, about_a_project, candidates) = Default::default();
        let near = NearMatcher::new(index);
        Self { installation, skill, index, near, suspects, seen, excused, teaching, about_a_project, candidates }
    }

    /// What is dead, and what leads outside but works where the skill stands.
    pub fn finish(self) -> (Vec<Broken>, Vec<Broken>) {
        let stands = |Suspect { broken, target }: &Suspect| {
            broken.is_link || broken.kind != Breakage::Missing || !self.excused.contains(target)
        };
        let found = self.suspects.iter().filter(|suspect| stands(suspect)).map(|suspect| suspect.broken.clone());
        found.partition(|broken| {
            broken.kind != Breakage::LeavesFolder || !broken.meant.as_ref().is_some_and(|path| self.comes_along(path))
        })
    }

    /// Whether `path` is another skill, or is installed with this one as part of its plugin or project.
    fn comes_along(&self, path: &str) -> bool {
        let holds_both = |dir| inside(dir, path).is_some() && inside(dir, &self.skill.path).is_some();
        let shares_plugin = || self.installation.contents.plugins.iter().any(|plugin| holds_both(&plugin.dir));
        file_name(path) == "SKILL.md"
            || self.index.folder.files.contains_key(&join(path, "SKILL.md"))
            || self.index.root.split('/').any(|folder| folder.starts_with('.'))
            || (self.skill.plugin.is_some() && shares_plugin())
            || (self.skill.plugin.is_none()
                && known_files::plugin_holding(self.index.folder, &self.skill.path).is_some_and(holds_both))
    }

    /// Takes a mention in the file `from` that names nothing in the skill.
    pub fn consider(&mut self, from: usize, context: &MentionContext) {
        let index = self.index;
        let Entry { whole, path: source, file } = index.entries[from];
        let Some(unresolved) = Unresolved::new(index, source, context) else { return };
        let is_link = unresolved.is_link();
        let other_case = self.near.in_other_case(unresolved.dir, &unresolved.path);
        let other_case = other_case.filter(|_| is_link || !role::is_everyday_name(&unresolved.path));
        let is_candidate = other_case.is_some() || unresolved.may_be_own(index);
        if !is_candidate || self.candidates > MOST_CANDIDATES || (!self.is_main(from) && role::is_template(source)) {
            return;
        }
        self.candidates += 1;
        let (target, intent) = (unresolved.target(index), context.intent());
        let whole_target = paths::resolve(index.root, &target);
        if ancestors(&whole_target).chain([&*whole_target, whole]).any(|at| is_broken_link(index.folder, at)) {
            return;
        }
        if intent == Intent::Absent {
            self.excused.insert(target.clone());
        }
        // The user's DESIGN.md is not our design.md.
        let is_namesake =
            !is_link && !unresolved.path.contains('/') && matches!(intent, Intent::Absent | Intent::Foreign);
        let verdict = match other_case {
            Some(meant) => (!is_namesake).then(|| (Breakage::WrongCase, Some(join(index.root, meant)))),
            None if let Some(meant) = self.near.in_other_composition(&target) => {
                Some((Breakage::Decomposed, Some(join(index.root, meant))))
            }
            None if intent::is_placeholder(&unresolved.path) => None,
            None => self.verdict(from, &unresolved, &target, context, intent),
        };
        let Some((kind, meant)) = verdict else { return };
        let broken = Broken {
            path: whole.to_owned(),
            span: context.mention.span.clone(),
            line: file.lines().line(context.mention.span.start),
            target: unresolved.written.to_owned(),
            sentence: passage::sentence(context.text, &context.mention.span, Some(context.markdown)),
            kind,
            is_link,
            near_match: meant.as_ref().and_then(|meant| Some(unresolved.corrected(inside(index.root, meant)?))),
            cause: self.cause(&target, meant.as_ref().and_then(|meant| inside(index.root, meant))).to_owned(),
            repeats: Vec::new(),
            meant,
        };
        let at = *self.seen.entry((from, target.clone())).or_insert(self.suspects.len());
        match self.suspects.get_mut(at) {
            Some(Suspect { broken: first, .. }) if is_link && !first.is_link => {
                let mut plain = std::mem::replace(first, broken);
                first.repeats.append(&mut plain.repeats);
                first.repeats.push(plain);
            }
            Some(first) => first.broken.repeats.push(broken),
            None => self.suspects.push(Suspect { broken, target }),
        }
    }

    /// Both paths are relative to the skill.
    fn cause<'t>(&self, target: &'t str, near: Option<&str>) -> &'t str {
        let is_gone = |dir: &&str| !dir.is_empty() && self.index.under(dir).is_empty();
        let is_misspelt = near.is_some_and(|near| file_name(near) != file_name(target));
        ancestors(target).filter(is_gone).last().unwrap_or(if is_misspelt { target } else { parent(target) })
    }

    fn is_main(&self, file: usize) -> bool {
        self.index.entries[file].whole == self.skill.path
    }

    /// What is wrong and which file was meant, if the path is a dead reference.
    fn verdict(
        &mut self,
        from: usize,
        unresolved: &Unresolved,
        target: &str,
        context: &MentionContext,
        intent: Intent,
    ) -> Option<(Breakage, Option<String>)> {
        let leaves = paths::climbs_out(target);
        // A command's arguments start from wherever it is run.
        if leaves && unresolved.anchor == Anchor::None && context.is_argument() {
            return None;
        }
        let whole = paths::resolve(self.index.root, target).into_owned();
        if leaves && self.index.is_there(&whole) {
            let is_meant = unresolved.is_link() || !matches!(intent, Intent::Absent | Intent::Illustrated);
            return is_meant.then_some((Breakage::LeavesFolder, Some(whole)));
        }
        let near = self.near.to(target).map(|near| join(self.index.root, near));
        let is_anchored = unresolved.anchor == Anchor::Skill;
        let is_dead = match (unresolved.place, intent) {
            // A sample skill's own fences can close the block that it stands in.
            (Place::Link, _) if near.is_none() && context.follows_markdown_sample() && self.teaches(from, context) => {
                unresolved.starts_in_own_folder(self.index)
            }
            (Place::Link, _) if unresolved.is_surely_own() || near.is_some() || leaves => {
                intent != Intent::Illustrated || !self.teaches(from, context)
            }
            (Place::Link, Intent::Absent | Intent::Foreign) => is_markdown(target),
            (Place::Link, _) => intent != Intent::Illustrated,
            _ if may_be_built(target) => false,
            (Place::CodeBlock, Intent::Illustrated | Intent::Foreign) => {
                is_anchored && unresolved.is_surely_own() && !self.teaches(from, context)
            }
            (_, Intent::Illustrated | Intent::Absent | Intent::Foreign) => false,
            _ if !is_anchored && self.teaches(from, context) => false,
            (place, _) if leaves => {
                let is_instruction = self.is_main(from) && place != Place::CodeBlock;
                intent == Intent::Followed && (is_anchored || is_instruction || is_markdown(target))
            }
            _ if unresolved.is_surely_own() => true,
            _ if near.is_some() => self.is_main(from) || unresolved.starts_in_own_folder(self.index),
            _ => self.is_main(from) && self.is_likely_own(unresolved, target, context, intent),
        };
        let kind = if leaves && near.is_none() { Breakage::LeavesFolder } else { Breakage::Missing };
        (is_dead && (leaves || !self.is_elsewhere(unresolved, target, context))).then_some((kind, near))
    }

    /// For a path in the main file into a folder such as `scripts`, which the user's project may have too.
    fn is_likely_own(&self, unresolved: &Unresolved, target: &str, context: &MentionContext, intent: Intent) -> bool {
        let extension = extension(target);
        let mut beside = self.index.entries[self.index.under(parent(target))].iter().take(100);
        let is_followed = intent == Intent::Followed;
        let is_small = context.text.len() - context.markdown.start < SMALL_SKILL_BYTES;
        // A project's own `scripts` are mostly shell, and a long skill often shows them.
        let is_typical = is_small || (is_followed && matches!(&*extension, "py" | "mjs" | "md"));
        intent == Intent::Listed
            || beside.any(|entry| role::has_extension(entry.path, &[&extension]))
            || (is_followed && unresolved.starts_in_own_folder(self.index))
            || (is_typical && !self.about_a_project.get_or_init(|| context.is_about_a_project()))
    }

    /// Whether a mention of what is also one of the skill's folders is about some other folder of that name.
    pub fn means_other_folder(&mut self, from: usize, folder: &str, context: &MentionContext) -> bool {
        let is_usual = SKILL_FOLDERS.contains(&folder) || SHARED_FOLDERS.contains(&folder);
        let is_bare = context.mention.span.len() <= folder.len() + 1;
        context.is_only_drawn(folder)
            || (is_usual && is_bare && self.teaches(from, context) && context.intent() != Intent::Followed)
    }

    /// Whether the file, or the whole skill, is about writing skills. Its paths are then those of other skills.
    fn teaches(&mut self, from: usize, context: &MentionContext) -> bool {
        let main = || self.index.folder.text(&self.skill.path).is_some_and(intent::teaches_skills);
        *self.teaching.entry(from).or_insert_with(|| intent::teaches_skills(context.text) || main())
    }

    /// Whether it is a file of the plugin, of the project or of a sibling skill.
    fn is_elsewhere(&self, unresolved: &Unresolved, target: &str, context: &MentionContext) -> bool {
        let (root, is_link) = (self.index.root, unresolved.is_link());
        let holds = |dir: &str| self.index.is_there(&join(dir, target));

        if root.is_empty() || unresolved.written.contains("CLAUDE_SKILL_DIR") || (is_link && !unresolved.dir.is_empty())
        {
            return false;
        }
        let mut above = ancestors(root);
        if is_link {
            // The model starts from the project's top, so a project's own skill may link from there.
            return above.any(|dir| root[dir.len()..].trim_start_matches('/').starts_with('.') && holds(dir));
        }
        let skills = self.installation.skills();
        let at = skills.partition_point(|skill| skill.path < self.skill.path);
        let neighbours = &skills[at.saturating_sub(NEIGHBOURS)..skills.len().min(at + NEIGHBOURS)];
        let holders: Vec<&Skill> = neighbours.iter().filter(|other| other.dir.as_deref().is_some_and(holds)).collect();
        // If several siblings have a file of this name, it is a convention of the plugin, and each needs its own.
        let is_the_plugins = matches!(holders[..], [only] if only.plugin.is_some() && only.plugin == self.skill.plugin);
        let names_holder =
            |word: &str| holds(&join(parent(root), word)) || holders.iter().any(|other| other.name == word);
        // A translation gives the install path of its original.
        let is_original = |other: &Skill| other.name == self.skill.name && other.dir.as_deref().is_some_and(holds);
        let is_the_originals = unresolved.written.contains("skills/") && skills.iter().any(is_original);
        is_the_originals || above.any(holds) || is_the_plugins || context.words().any(names_holder)
    }
}
