//! The disclosure tree, made by following references outward from the main file.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use skillpeek_harness::{Installation, Skill, known_files};
use skillpeek_source::File;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::paths::{file_name, inside, parent};

use super::broken::{Broken, BrokenFinder};
use super::index::{Entry, Index, Target};
use super::intent::MentionContext;
use super::launch::{self, Launch};
use super::mention::{Form, Mention, Place, Syntax};
use super::role::{self, Usage};
use super::scan::mentions;
use super::start::{Start, StartFinder};
use super::{passage, verbs};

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
    /// Paths in the Markdown files that are reached, whose start an install may not have.
    #[serde(skip)]
    pub starts: Vec<Start>,
    /// The commands there that start a script with no interpreter.
    #[serde(skip)]
    pub launches: Vec<Launch>,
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
    /// In the main file, the other places that give the same file's path.
    #[serde(skip)]
    pub repeats: Vec<Span>,
}

impl Reference {
    /// The same reference as it stands at `span`, one of its repeats in `file`.
    pub fn repeated(&self, file: &File, span: &Span) -> Self {
        let sentence = passage::sentence(file.text().unwrap_or_default(), span, Some(&Markdown::of(file)));
        let (from, to, line) = (self.from.clone(), self.to.clone(), file.lines().line(span.start));
        Self { from, to, span: span.clone(), line, sentence, repeats: Vec::new(), ..*self }
    }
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

pub(crate) fn of(installation: &Installation, skill: &Skill) -> Tree {
    let index = &Index::of(installation.folder, skill);
    let Some(main) = inside(index.root, &skill.path).and_then(|path| index.file(path)) else { return Tree::default() };
    let count = index.entries.len();
    let mut walk = Walk {
        index,
        finder: BrokenFinder::new(installation, skill, index),
        starts: StartFinder::new(installation, skill, index),
        launches: Vec::new(),
        main,
        edges: Vec::new(),
        ends: Vec::new(),
        hops: vec![None; count],
        via: vec![None; count],
        queue: vec![main],
        groups: FxHashSet::default(),
        named_in_main: FxHashMap::default(),
    };
    walk.hops[main] = Some(0);
    let mut next = 0;
    while let Some(&from) = walk.queue.get(next) {
        walk.visit(from);
        next += 1;
    }
    walk.mark_cycles();
    let files = walk.files();
    let (broken, outside) = walk.finder.finish();
    let (starts, launches) = (walk.starts.found, walk.launches);
    Tree { files, edges: walk.edges, broken, outside, starts, launches, relies_on: index.relied_on.take() }
}

struct Walk<'a> {
    index: &'a Index<'a>,
    finder: BrokenFinder<'a>,
    starts: StartFinder<'a>,
    launches: Vec<Launch>,
    main: usize,
    edges: Vec<Reference>,
    /// The two files of each edge. Edges from one file lie together.
    ends: Vec<(usize, usize)>,
    hops: Vec<Option<usize>>,
    via: Vec<Option<usize>>,
    queue: Vec<usize>,
    /// Folders and globs that have been followed. Once is enough, and more would be quadratic.
    groups: FxHashSet<String>,
    /// By file, each place where the main file's body gives its path.
    named_in_main: FxHashMap<usize, Vec<Span>>,
}

/// Of one file's mentions of another, the one that says the most.
struct BestMention<'m> {
    to: usize,
    mention: &'m Mention,
    span: Span,
    naming: Naming,
    usage: Usage,
    weightiest: Usage,
}

impl BestMention<'_> {
    /// The lowest says the most: a file's own path, in the body, with the use that weighs the most.
    fn rank(&self) -> [bool; 4] {
        let Mention { place, form, .. } = self.mention;
        [
            matches!(self.naming, Naming::Folder | Naming::Glob),
            *place == Place::Aside,
            *form == Form::Word,
            self.usage != self.weightiest,
        ]
    }
}

impl Walk<'_> {
    fn visit(&mut self, from: usize) {
        let Entry { path, file, whole } = self.index.entries[from];
        let Some(text) = file.text().filter(|_| !path.contains("node_modules/")) else { return };
        let syntax = if from == self.main { Syntax::Markdown } else { Syntax::of(path, file) };
        let markdown = (syntax == Syntax::Markdown).then(|| Markdown::of(file));
        let mentions = mentions(file, syntax);
        if let Some(markdown) =
            markdown.as_deref().filter(|_| from == self.main || !(role::is_template(path) || role::is_for_people(path)))
        {
            mentions.iter().for_each(|mention| self.note(from, &MentionContext { text, markdown, mention }));
        }
        for BestMention { to, span, naming, usage, .. } in
            self.best_mentions(from, text, &mentions, markdown.as_deref())
        {
            if self.hops[to].is_none() {
                self.hops[to] = self.hops[from].map(|hops| hops + 1);
                self.via[to] = Some(self.edges.len());
                self.queue.push(to);
            }
            let mut repeats = self.named_in_main.remove(&to).unwrap_or_default();
            repeats.retain(|other| *other != span);
            self.edges.push(Reference {
                repeats,
                from: whole.to_owned(),
                to: self.index.entries[to].whole.to_owned(),
                line: file.lines().line(span.start),
                sentence: passage::sentence(text, &span, markdown.as_deref()),
                usage,
                span,
                naming,
                closes_cycle: false,
            });
            self.ends.push((from, to));
        }
    }

    /// How a path is written, whatever it leads to.
    fn note(&mut self, from: usize, context: &MentionContext) {
        match (context.mention.form, context.mention.place) {
            (_, Place::Aside | Place::Label) => {}
            (Form::Variable, _) => self.starts.consider_alone(from, context),
            (Form::Path, _) if context.text[context.mention.span.clone()].contains(['/', '\\']) => {
                self.starts.consider(from, context);
                self.launches.extend(launch::find(self.index, from, context));
            }
            _ => {}
        }
    }

    fn best_mentions<'m>(
        &mut self,
        from: usize,
        text: &str,
        mentions: &'m [Mention],
        markdown: Option<&Markdown>,
    ) -> Vec<BestMention<'m>> {
        let index = self.index;
        let dir = parent(index.entries[from].path);
        let (mut best, mut known) = (Vec::<BestMention>::new(), FxHashMap::default());
        for mention in
            mentions.iter().filter(|mention| mention.place != Place::Label && index.prefilter.may_match(text, mention))
        {
            let context = markdown.map(|markdown| MentionContext { text, markdown, mention });
            let Some(found) = index.find(dir, text, mention) else {
                if let Some(context) = &context {
                    self.finder.consider(from, context);
                }
                continue;
            };
            let is_import = matches!(mention.form, Form::Module | Form::Member(_));
            let (files, naming) = match found.target {
                Target::File(file) if is_import => (index.with_packages(file), Naming::Import),
                Target::File(file) => {
                    (vec![file], if mention.place == Place::Link { Naming::Link } else { Naming::Path })
                }
                Target::Several(files) => (files, Naming::Path),
                Target::Folder(_) if verbs::is_only_entered(text, mention.span.start) => continue,
                Target::Folder(folder)
                    if context.is_some_and(|context| self.finder.means_other_folder(from, &folder, &context)) =>
                {
                    continue;
                }
                Target::Folder(folder) if self.groups.insert(folder.clone()) => {
                    (index.under(&folder).collect(), Naming::Folder)
                }
                Target::Glob(pattern, files) if self.groups.insert(pattern.clone()) => (files, Naming::Glob),
                Target::Folder(_) | Target::Glob(..) => continue,
            };
            let span = mention.span.start.min(found.span.start)..mention.span.end;
            for to in files.into_iter().filter(|&to| to != from) {
                let is_by_path = matches!(naming, Naming::Link | Naming::Path) && mention.form == Form::Path;
                if from == self.main && is_by_path && mention.place != Place::Aside {
                    self.named_in_main.entry(to).or_default().push(span.clone());
                }
                if known.get(&to).is_some_and(|&at: &usize| best[at].rank() == [false; 4]) {
                    continue;
                }
                let (usage, weightiest) = (self.usage(from, to, text, mention), self.weightiest_usage(to));
                let reference = BestMention { to, mention, span: span.clone(), naming, usage, weightiest };
                let at = *known.entry(to).or_insert(best.len());
                match best.get_mut(at) {
                    Some(old) if reference.rank() < old.rank() => *old = reference,
                    Some(_) => {}
                    None => best.push(reference),
                }
            }
        }
        best
    }

    /// One reference that runs a script shows what it is for; one that reads anything else costs its tokens.
    fn weightiest_usage(&self, file: usize) -> Usage {
        let Entry { path, file, .. } = self.index.entries[file];
        if role::is_script(path, file) { Usage::Run } else { Usage::Read }
    }

    fn usage(&self, from: usize, to: usize, text: &str, mention: &Mention) -> Usage {
        let Entry { path, file, .. } = self.index.entries[to];
        let usual = role::usual_usage(path, file);
        let came_by = self.via[from].map_or(Usage::Read, |via| self.edges[via].usage);
        match mention.place {
            Place::Script | Place::Data if came_by != Usage::Read => {
                return if usual == Usage::Copied { usual } else { came_by };
            }
            Place::Script | Place::Data => return usual,
            // As in `license: See LICENSE.txt`, which is for whoever installs the skill.
            Place::Aside if usual == Usage::Read && role::is_housekeeping(path) => return Usage::Copied,
            _ if mention.form != Form::Path && mention.form != Form::Word => return Usage::Run,
            _ if verbs::is_in_command(text, mention.span.start) => return Usage::Run,
            _ => {}
        }
        match verbs::stated_usage(text, mention.span.start) {
            Some(Usage::Run) if role::is_script(path, file) => Usage::Run,
            Some(Usage::Read) if file.text().is_some() && usual != Usage::Run => Usage::Read,
            Some(Usage::Read) if file.text().is_some() && verbs::says_read(text, mention.span.start) => Usage::Read,
            Some(Usage::Copied) => Usage::Copied,
            _ => usual,
        }
    }

    /// An edge closes a cycle if it leads back to a file on the way to it.
    fn mark_cycles(&mut self) {
        let mut next_edge = vec![self.ends.len(); self.hops.len()];
        for (edge, &(from, _)) in self.ends.iter().enumerate().rev() {
            next_edge[from] = edge;
        }
        let mut on_the_way = vec![None; self.hops.len()];
        on_the_way[self.main] = Some(true);
        let mut way = vec![self.main];
        while let Some(&file) = way.last() {
            let edge = next_edge[file];
            let Some(&(_, to)) = self.ends.get(edge).filter(|(from, _)| *from == file) else {
                on_the_way[file] = Some(false);
                way.pop();
                continue;
            };
            next_edge[file] += 1;
            match on_the_way[to] {
                Some(is_on_it) => self.edges[edge].closes_cycle = is_on_it,
                None => {
                    on_the_way[to] = Some(true);
                    way.push(to);
                }
            }
        }
    }

    fn files(&self) -> Vec<TreeFile> {
        let entries = &self.index.entries;
        let mut children = vec![Vec::new(); entries.len()];
        let mut usages = vec![None; entries.len()];
        for (edge, &(from, to)) in self.ends.iter().enumerate() {
            children[from].extend((self.via[to] == Some(edge)).then_some(to));

            let Reference { usage, naming, .. } = self.edges[edge];
            if usages[to].is_none()
                || (usage == self.weightiest_usage(to) && !matches!(naming, Naming::Folder | Naming::Glob))
            {
                usages[to] = Some(usage);
            }
        }
        usages[self.main] = Some(Usage::Read);

        let mut is_not_ours = vec![false; entries.len()];
        for Entry { path, .. } in
            entries.iter().filter(|entry| entry.path.contains('/') && file_name(entry.path) == "SKILL.md")
        {
            is_not_ours[self.index.under(parent(path))].fill(true);
        }

        // A companion names files for its harness to show, such as an icon.
        let companions = known_files::companions().filter_map(|companion| self.index.file(companion.file));
        for file in companions.map(|at| entries[at].file) {
            for mention in mentions(file, Syntax::Data).iter() {
                let found = self.index.find("", file.text().unwrap_or_default(), mention);
                if let Some(Target::File(named)) = found.map(|found| found.target) {
                    is_not_ours[named] |= self.hops[named].is_none();
                }
            }
        }

        let (mut order, mut stack) = (Vec::with_capacity(entries.len()), vec![self.main]);
        while let Some(file) = stack.pop() {
            order.push(file);
            stack.extend(children[file].iter().rev());
        }
        order.extend((0..entries.len()).filter(|&file| self.hops[file].is_none()));
        let described = |at: usize| {
            let Entry { whole, path, file } = entries[at];
            TreeFile {
                path: whole.to_owned(),
                hops: self.hops[at],
                via: self.via[at],
                usage: usages[at].unwrap_or_else(|| role::usual_usage(path, file)),
                size: file.size(),
                binary: file.text().is_none(),
                housekeeping: at != self.main && (is_not_ours[at] || role::is_housekeeping(path)),
            }
        };
        order.into_iter().map(described).collect()
    }
}
