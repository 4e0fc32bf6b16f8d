//! The bookkeeping that every harness's catalog needs: who was found, who was listed, and why the rest were not.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use crate::draft::{quote, with_loss};
use crate::installed::{MAIN_FILE, Place};
use crate::reading::{Reading, Source};
use crate::{
    Catalog, Cause, Entry, Harness, Installation, Mark, MarkKind, Marked, Outcome, PROJECT, Placement, Reason, Skill,
    Verdict,
};

/// A file that a harness has found and can load.
pub struct Found<'a> {
    pub path: &'a str,
    pub file: &'a File,
    /// The skills directory, such as `.claude/skills`.
    pub root: &'static str,
    /// The place of `root` in the harness's own order.
    pub rank: usize,
    /// The file's path below `root`.
    pub at: &'a str,
    /// The plugin that brings it, where the harness gets it that way.
    pub plugin: Option<&'a str>,
    pub reading: Arc<Reading>,
    /// What the harness calls it: at first the name in the file, or else its folder's.
    pub name: String,
    pub reasons: Vec<Reason>,
    pub user_types: Option<String>,
}

impl Found<'_> {
    pub fn folder_name(&self) -> &str {
        file_name(if self.at.contains('/') { parent(self.at) } else { self.root })
    }

    /// The absolute path of the file.
    pub fn location(&self) -> String {
        [PROJECT, "/", self.root, "/", self.at].concat()
    }

    pub fn is_hidden(&self) -> bool {
        self.reasons.iter().any(|reason| reason.outcome >= Outcome::Hidden)
    }

    pub fn name_span(&self) -> Option<Span> {
        Frontmatter::of(self.file).field("name").map(|field| field.value_span.clone())
    }

    pub fn note(&mut self, cause: Cause, outcome: Outcome, message: Sentence) {
        self.reasons.push(Reason::new(cause, outcome, message, None));
    }

    pub fn loses_name_to(&mut self, winner: &str, winning_file: &File) {
        self.reasons.push(if self.file.is(winning_file) {
            Reason::same_file(winner)
        } else {
            Reason::name_lost(&self.name, winner, self.name_span())
        });
    }

    /// An entry with the whole description between `before` and `after`.
    pub fn entry(&self, before: &str, after: &str) -> Entry {
        self.entry_with(before, &self.reading.shown.text, &self.reading.description, after)
    }

    /// The XML that the specification suggests, which three of the harnesses use.
    pub fn xml_entry(&self, name: &str, location: &str) -> Entry {
        let before = ["  <skill>\n    <name>", name, "</name>\n    <description>"].concat();
        self.entry(&before, &["</description>\n    <location>", location, "</location>\n  </skill>"].concat())
    }

    pub fn entry_with(&self, before: &str, shown: &str, description: &str, after: &str) -> Entry {
        Entry {
            path: self.path.into(),
            name: self.name.clone(),
            text: [before, shown, after].concat(),
            description: description.into(),
            description_at: before.len()..before.len() + shown.len(),
            cost: 0,
            varies: false,
        }
    }
}

/// Why a harness's search of a skills directory misses a file, if it does.
pub type Search<'s> = &'s dyn Fn(&Skill, &Place) -> Result<(), Reason>;

pub struct Listing<'a> {
    pub installation: &'a Installation<'a>,
    harness: Harness,
    pub catalog: Catalog,
}

impl<'a> Listing<'a> {
    pub fn new(installation: &'a Installation<'a>, harness: Harness) -> Self {
        Self { installation, harness, catalog: Catalog::default() }
    }

    /// The skills that `search` finds and that load, in order of path. Every other skill gets its verdict.
    pub fn find(&mut self, search: Search) -> Vec<Found<'a>> {
        let installed = &self.installation.contents;
        let mut found = Vec::with_capacity(installed.skills.len());
        for (skill, place) in installed.skills.iter().zip(&installed.places) {
            match self.reach(skill, place, search) {
                Ok(skill) if skill.reading.loads => found.push(skill),
                Ok(skill) => self.settle(skill, None),
                Err(reason) => self.refuse(&skill.path, reason),
            }
        }
        found
    }

    pub fn reach(&self, skill: &'a Skill, place: &'a Place, search: Search) -> Result<Found<'a>, Reason> {
        let profile = self.harness.profile();
        let (rank, root) = match self.installation.placement() {
            Placement::Project if self.harness != Harness::Reference => {
                let mut roots = profile.project_roots.iter().copied().enumerate();
                roots.find(|(_, root)| place.root == Some(root)).ok_or_else(|| {
                    let roots = Sentence::list(profile.project_roots.iter().map(|root| format!("`{root}`")));
                    Reason::not_found(Cause::OutsideRoots, t!("in a project it reads only {roots}", roots))
                })?
            }
            _ => (0, place.root.unwrap_or(profile.project_root)),
        };
        let plugin = skill.plugin.as_deref().filter(|_| place.via_plugin && profile.loads_plugins);
        if let Some(other) = place.displaced_by.as_ref().filter(|_| plugin.is_none()) {
            let files = &self.installation.folder.files;
            if files[other].is(&files[&skill.path]) {
                return Err(Reason::same_file(other));
            }
            let message = t!("`{other}` has a folder of the same name and is installed instead", other);
            return Err(Reason::dropped(Cause::FolderClash, message, None).with_rival(other));
        }
        search(skill, place)?;
        let reading = self.harness.read(&self.installation.folder.files[&skill.path]);
        Ok(Found { rank, plugin, ..self.open(&skill.path, root, &place.at, reading)? })
    }

    /// Takes up the file at `path`, unless it is switched off.
    pub fn open(
        &self,
        path: &'a str,
        root: &'static str,
        at: &'a str,
        reading: Arc<Reading>,
    ) -> Result<Found<'a>, Reason> {
        let settings = self.installation.settings;
        if settings.switched_off.contains(path) {
            return Err(Reason::new(
                Cause::SwitchedOff,
                Outcome::Hidden,
                t!("it is switched off here, to try that out"),
                None,
            ));
        }
        let (file, reasons) = (&self.installation.folder.files[path], reading.reasons.clone());
        let mut found = Found {
            path,
            file,
            root,
            rank: 0,
            at,
            plugin: None,
            reading,
            name: String::new(),
            reasons,
            user_types: None,
        };
        found.name = found.reading.name.clone().unwrap_or_else(|| found.folder_name().into());
        if settings.manual_only.contains(path) && self.harness.profile().manual_only.is_some() && !found.is_hidden() {
            found.reasons.retain(|reason| reason.cause != Cause::ManualOnlyIgnored);
            found.note(Cause::ManualOnly, Outcome::Hidden, t!("it is made manual-only here, to try that out"));
        }
        Ok(found)
    }

    pub fn refuse(&mut self, path: &str, reason: Reason) {
        let verdict = Verdict {
            outcome: reason.outcome,
            entry: None,
            reasons: vec![reason],
            name: None,
            model_can_invoke: false,
            user_types: None,
        };
        self.catalog.verdicts.insert(path.into(), verdict);
    }

    /// Gives a skill its verdict, and its entry the next place in the catalog.
    pub fn settle(&mut self, found: Found, entry: Option<Entry>) {
        let mut reasons: Vec<Reason> = Vec::with_capacity(found.reasons.len());
        for reason in found.reasons {
            reasons.insert(reasons.partition_point(|other| other.outcome >= reason.outcome), reason);
        }
        let outcome = reasons.first().map_or(Outcome::Whole, |reason| reason.outcome);
        // A skill that only the budget keeps out is still there for the user.
        let loads = outcome < Outcome::Dropped || found.reading.loads && found.user_types.is_some();
        let verdict = Verdict {
            outcome,
            entry: entry.is_some().then_some(self.catalog.entries.len()),
            reasons,
            name: loads.then_some(found.name),
            model_can_invoke: outcome < Outcome::Hidden,
            user_types: found.user_types,
        };
        self.catalog.entries.extend(entry);
        self.catalog.verdicts.insert(found.path.into(), verdict);
    }

    /// Keeps the first of the paths that symbolic links give to one file, and gives the others their verdicts.
    pub fn first_of_each_file(&mut self, mut found: Vec<Found<'a>>) -> Vec<Found<'a>> {
        let mut firsts: FxHashMap<usize, &str> = FxHashMap::default();
        found.retain(|skill| {
            // One file has one reading.
            let first = *firsts.entry(Arc::as_ptr(&skill.reading).addr()).or_insert(skill.path);
            if first != skill.path {
                self.refuse(skill.path, Reason::same_file(first));
            }
            first == skill.path
        });
        found
    }

    /// Keeps the first skill of each name, and gives the others their verdicts.
    pub fn first_of_each_name(&mut self, found: Vec<Found<'a>>) -> Vec<Found<'a>> {
        let mut winners: FxHashMap<String, &str> = FxHashMap::default();
        let mut kept = Vec::with_capacity(found.len());
        for mut skill in found {
            let winner = *winners.entry(skill.name.clone()).or_insert(skill.path);
            if winner == skill.path {
                kept.push(skill);
            } else {
                skill.loses_name_to(winner, &self.installation.folder.files[winner]);
                self.settle(skill, None);
            }
        }
        kept
    }
}

/// Sorts by a key of bytes, keeping the order of equal keys. All the harnesses share this one instance of the sort.
pub fn sorted<T>(items: Vec<T>, key: &dyn Fn(&T) -> Vec<u8>) -> Vec<T> {
    let order = order(items.iter().map(key).collect());
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| items[index].take()).collect()
}

fn order(keys: Vec<Vec<u8>>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_unstable_by(|&a, &b| keys[a].cmp(&keys[b]).then(a.cmp(&b)));
    order
}

/// A key that puts paths in the order of a depth-first walk, each folder's entries in byte order.
pub fn walk_order(path: &str) -> Vec<u8> {
    path.bytes().map(|byte| if byte == b'/' { 0 } else { byte }).collect()
}

/// The rules of search that several harnesses share.
impl Place {
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.at.split('/').take(self.at.matches('/').count())
    }

    pub fn is_main_file(&self) -> Result<(), Reason> {
        match file_name(&self.at) {
            MAIN_FILE => Ok(()),
            name if name.eq_ignore_ascii_case(MAIN_FILE) => {
                Err(Reason::not_found(Cause::FileName, t!("the file is called `{name}`, not `SKILL.md`", name)))
            }
            _ => Err(Reason::not_found(Cause::LooseFile, t!("a skill must be a `SKILL.md` in a folder of its own"))),
        }
    }

    pub fn avoids(&self, is_skipped: fn(&str) -> bool) -> Result<(), Reason> {
        let Some(name) = self.folders().find(|name| is_skipped(name)) else { return Ok(()) };
        let reason = Reason::not_found(Cause::SkippedFolder, t!("it skips the folder `{name}`", name));
        Err(reason.or_of_several(t!("each skips the folder `{name}`", name)))
    }

    pub fn is_outermost(&self) -> Result<(), Reason> {
        let message = t!("it does not look for a skill inside another");
        self.inside.as_ref().map_or(Ok(()), |_| Err(Reason::not_found(Cause::InsideSkill, message)))
    }

    pub fn is_within(&self, depth: usize) -> Result<(), Reason> {
        if self.folders().count() <= depth {
            return Ok(());
        }
        self.is_outermost()?;
        let of_one = t!(depth => "it looks only {count} folder below the skills directory"
            | "it looks only {count} folders below the skills directory");
        let of_several = t!(depth => "each looks only {count} folder below the skills directory"
            | "each looks only {count} folders below the skills directory");
        Err(Reason::not_found(Cause::TooDeep, of_one).or_of_several(of_several))
    }
}

/// An entry with the marks of its description, of what the budget took from that, and of a changed name.
pub fn marked(installation: &Installation, harness: Harness, entry: &Entry) -> Marked {
    let file = &installation.folder.files[&entry.path];
    let (reading, source) = (harness.read(file), Source::of(file));
    let at = entry.description_at.clone();
    let mut marked = Marked::plain(&entry.text[..at.start]);
    let typed_name = source.author.text("name").filter(|typed| !marked.text.contains(typed.trim()));
    if let Some((typed, start)) = typed_name.zip(marked.text.find(&entry.name)) {
        marked.marks.push(Mark {
            range: start..start + entry.name.len(),
            kind: MarkKind::Substituted,
            reason: t!("The file says {name}, but this is the name that the model sees.", name = quote(typed)),
            source: source.value_span("name"),
        });
    }
    let sent = &entry.text[at.clone()];
    match reading.shown.text.strip_prefix(sent) {
        Some(lost) => {
            marked.append(reading.shown.slice(0..sent.len()));
            let reasons = &installation.catalog(harness).verdicts[&entry.path].reasons;
            let why = reasons.iter().find(|reason| matches!(reason.cause, Cause::Budget | Cause::NamesOnlyMode));
            marked.marks.extend(why.filter(|_| !lost.is_empty()).map(|why| Mark {
                range: at.end..at.end,
                kind: if sent.is_empty() { MarkKind::Lost } else { MarkKind::Cut },
                reason: with_loss(why.message.clone(), lost),
                source: source.value_span("description"),
            }));
        }
        None => marked.text.push_str(sent),
    }
    marked.text.push_str(&entry.text[at.end..]);
    marked
}
