//! The bookkeeping that every harness's catalog needs: who was found, who was listed, and why the rest were not.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::paths::{HOME, ancestors, inside, is_at_home, join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{PerFile, t};

use super::{Assignment, Context, Found, Frame, Message, Place, Reading, Root, Setting, SettingsFile, Wish};
use crate::contents::{MAIN_FILE, Position};
use crate::{Catalog, Cause, Entry, Model, Notice, NoticeKind, Outcome, Profile, Reason, Skill, Verdict};

/// What a harness's folder has to supply: its facts, and the steps of its story up to activation.
pub struct Behaviour {
    pub profile: Profile,
    /// Reads a skill's main file.
    pub reading: PerFile<Reading>,
    /// Finds the skills, settles their names and order, fits them to the budget, and writes what stands round them.
    pub list: fn(&mut CatalogBuilder),
    pub settings: Configurable,
}

/// What others need to know of a harness's settings. `list` applies them.
pub struct Configurable {
    pub files: &'static [&'static SettingsFile],
    /// The model that they choose, if not the default.
    pub model: fn(Context) -> Option<&'static Model>,
    /// The window that they leave that model.
    pub window: fn(Context) -> u32,
    /// The sites of the further folders and files in which they have it look for skills.
    pub named_places: fn(Context) -> Vec<String>,
    /// The setting that keeps a skill from the model, if there is one.
    pub switch: fn(&Wish) -> Option<Assignment>,
}

impl Configurable {
    pub const NONE: Self = Self {
        files: &[],
        model: |_| None,
        window: |context| context.window,
        named_places: |_| Vec::new(),
        switch: |_| None,
    };
}

/// Why a harness's search of a skills directory misses a file, if it does.
pub type Search<'s> = &'s dyn Fn(&Skill, &Place) -> Result<(), Reason>;

/// A file, or why the harness does not get as far as reading it.
type Reached<'a> = Result<Found<'a>, Reason>;

pub struct CatalogBuilder<'a> {
    pub context: Context<'a>,
    pub catalog: Catalog,
    /// What is written here stands before the next entry, or ends the catalog.
    pub frame: Message,
    /// Why the model is sent no catalog at all.
    pub withheld: Option<Reason>,
    before_entries: Vec<Message>,
}

impl<'a> CatalogBuilder<'a> {
    pub fn run(context: Context<'a>, list: fn(&mut CatalogBuilder)) -> (Catalog, Frame) {
        let (catalog, frame) = Default::default();
        let mut builder = Self { context, catalog, frame, withheld: None, before_entries: Vec::new() };
        list(&mut builder);
        builder.follow_settings();
        builder.join_linked();
        builder.before_entries.push(builder.frame);
        (builder.catalog, Frame(builder.before_entries))
    }

    /// Applies what the settings do to every skill alike.
    fn follow_settings(&mut self) {
        let Catalog { entries, verdicts, budget, notices } = &mut self.catalog;
        let stop =
            notices.iter().find(|notice| notice.kind == NoticeKind::Stops).map(|Notice { message, spot, .. }| {
                let message = t!("a mistake in `{path}` keeps it from starting: {message}", path = spot.path, message);
                Reason::dropped(Cause::NotStarted, message, None).caused_at(spot.clone())
            });
        if let Some(reason) = stop.or(self.withheld.take()) {
            (*entries, *budget, self.frame, self.before_entries) = Default::default();
            for verdict in verdicts.values_mut().filter(|verdict| verdict.name.is_some() || verdict.has(Cause::Budget))
            {
                verdict.reasons.retain(|reason| !matches!(reason.cause, Cause::Budget | Cause::NamesOnlyMode));
                let at = verdict.reasons.partition_point(|other| other.outcome > reason.outcome);
                verdict.reasons.insert(at, reason.clone());
                (verdict.outcome, verdict.entry, verdict.model_can_invoke) = (verdict.reasons[0].outcome, None, false);
                verdict.user_types.take_if(|_| reason.cause == Cause::NotStarted);
            }
        }
        if let Some(spot) = budget.as_ref().and_then(|budget| budget.set_at.as_ref()) {
            let reasons = verdicts.values_mut().flat_map(|verdict| &mut verdict.reasons);
            reasons.filter(|it| it.cause == Cause::Budget).for_each(|it| it.elsewhere = Some(Box::new(spot.clone())));
        }
    }

    /// The skills directories that settings name, each with its site. One that we cannot see into gets a notice.
    pub fn named_roots<'l>(&mut self, named: impl IntoIterator<Item = (Setting<'l>, Option<String>)>) -> Vec<Root> {
        let roots = named.into_iter().map(|(setting, site)| setting.root(self.context, site));
        roots.filter_map(|root| root.map_err(|notice| self.catalog.notices.push(notice)).ok()).collect()
    }

    /// Leaves a linked skill one verdict, under its own path: that of the path which got furthest.
    fn join_linked(&mut self) {
        let (linked, Catalog { entries, verdicts, .. }) = (&self.context.contents.linked, &mut self.catalog);
        if linked.is_empty() {
            return;
        }
        let rank = |verdict: &Verdict| {
            let is_passed_by = |cause| verdict.has(cause) && verdict.entry.is_none();
            (is_passed_by(Cause::OutsideRoots), is_passed_by(Cause::SameFile), verdict.outcome)
        };
        let further = Vec::from_iter(verdicts.extract_if(.., |path, _| linked.own_path(path) != path));
        for (path, verdict) in further {
            let own = linked.own_path(&path).to_owned();
            if verdicts.get(&own).is_none_or(|other| rank(&verdict) < rank(other)) {
                verdicts.insert(own, Verdict { through: Some(path), ..verdict });
            }
        }
        for Verdict { through, reasons, .. } in verdicts.values_mut().filter(|it| !it.has(Cause::OutsideRoots)) {
            let remark = through.as_ref().map(|link| t!("it comes upon the skill through the link `{link}`", link));
            reasons.extend(remark.map(|remark| Reason::new(Cause::SameFile, Outcome::Whole, remark, None)));
        }
        entries.iter_mut().for_each(|entry| entry.path = linked.own_path(&entry.path).into());
    }

    /// The skills that `search` finds in one of `roots` and that load, in order of path. Every other skill gets its verdict,
    /// unless it can only come through a plugin.
    pub fn find(&mut self, roots: &[Root], search: Search) -> Vec<Found<'a>> {
        let Context { contents, plugins, .. } = self.context;
        let members: FxHashSet<&str> = plugins.members().map(|(_, member)| member.path.as_str()).collect();
        let is_for_plugins = |skill: &Skill, place: &Position| {
            place.is_moved && (plugins.govern_folder || members.contains(skill.path.as_str()))
        };
        let skills =
            contents.skills.iter().zip(&contents.places).filter(|(skill, place)| !is_for_plugins(skill, place));
        skills
            .filter_map(|(skill, place)| self.if_it_loads(&skill.path, self.reach(skill, place, roots, search)))
            .collect()
    }

    /// Hands back a file that was found and loads. Any other gets its verdict.
    pub fn if_it_loads(&mut self, path: &str, found: Reached<'a>) -> Option<Found<'a>> {
        match found {
            Ok(found) if found.reading.loads && !found.has(Cause::OtherPackage) => return Some(found),
            Ok(found) => self.settle(found, None),
            Err(reason) => self.refuse(path, reason),
        }
        None
    }

    /// Takes up a skill from the first of `roots` in which `search` finds it.
    pub fn reach(&self, skill: &'a Skill, place: &'a Position, roots: &[Root], search: Search) -> Reached<'a> {
        let profile = self.context.profile;
        if place.is_moved {
            let own = roots.iter().enumerate().find(|(_, root)| *root.dir == *profile.project_root);
            let (rank, root) =
                own.map_or_else(|| (0, Root::new("", profile.project_root)), |(at, it)| (at, it.clone()));
            return Ok(Found { rank, ..self.reach_in(skill, place, &root, &place.at, search)? });
        }
        let mut missed = None;
        for (rank, root) in roots.iter().enumerate().filter(|(_, root)| root.is_personal() == is_at_home(&place.at)) {
            match inside(&root.dir, &place.at).map(|at| self.reach_in(skill, place, root, at, search)) {
                Some(Ok(found)) => return Ok(Found { rank, ..found }),
                Some(Err(reason)) => _ = missed.get_or_insert(reason),
                None => {}
            }
        }
        missed.map_or_else(|| self.reach_elsewhere(skill, place, search), Err)
    }

    /// A skill outside the harness's roots may be in one that it has when it works in another folder.
    fn reach_elsewhere(&self, skill: &'a Skill, place: &'a Position, search: Search) -> Reached<'a> {
        let Context { profile, contents, .. } = self.context;
        let listed = |base, roots: &[&str]| Sentence::list(roots.iter().map(|root| format!("`{}`", join(base, root))));
        let outside = |message| Reason::not_found(Cause::OutsideRoots, message);
        if is_at_home(&place.at) {
            return Err(outside(t!("at home it reads only {roots}", roots = listed(HOME, profile.home_roots))));
        }
        let own = |kind: &&'static str| {
            let root = Root::new(place.package.as_ref()?, kind);
            Some((inside(&root.dir, &place.at)?, root))
        };
        let Some((at, root)) = profile.project_roots.iter().find_map(own) else {
            return Err(outside(t!("in a project it reads only {roots}", roots = listed("", profile.project_roots))));
        };
        let mut found = self.reach_in(skill, place, &root, at, search)?;
        let message = match root.base() {
            "" => t!("it is read only by a session that starts at the project's top"),
            dir if profile.follows_work && inside(&contents.cwd, dir).is_some() => {
                t!("it is loaded once the session touches a file in `{dir}`", dir)
            }
            dir => t!("it is read only by a session that starts in `{dir}`", dir),
        };
        found.note(Cause::OtherPackage, Outcome::Deferred, message);
        Ok(found)
    }

    fn reach_in(&self, skill: &'a Skill, place: &Position, root: &Root, at: &'a str, search: Search) -> Reached<'a> {
        if let Some(other) = &place.displaced_by {
            if self.context.folder.is_same_file(other, &skill.path) {
                return Err(Reason::same_file(other));
            }
            let message = t!("`{other}` has a folder of the same name and is installed instead", other);
            return Err(Reason::dropped(Cause::FolderClash, message, None).with_rival(other));
        }
        let is_skill = |dir| self.context.folder.files.contains_key(&join(dir, MAIN_FILE));
        let within_root = || ancestors(parent(&skill.path)).take(at.matches('/').count());
        let is_nested = place.is_nested && (place.is_moved || within_root().any(is_skill));
        search(skill, &Place { root, at, is_nested })?;
        let reading = self.context.reading.of(&self.context.folder.files[&skill.path]);
        self.open(&skill.path, root.clone(), at, reading)
    }

    /// Takes up the file at `path`, as it is being tried out.
    pub fn open(&self, path: &'a str, root: Root, at: &'a str, reading: Arc<Reading>) -> Reached<'a> {
        let (trial, own_path) = (self.context.trial, self.context.contents.linked.own_path(path));
        if self.context.folder.files[path].is_awaited(path) {
            let message = t!("its text has not been fetched, so nothing can be said of it");
            return Err(Reason::new(Cause::Unread, Outcome::Unknown, message, None));
        }
        let (file, name, reasons) = (&self.context.folder.files[path], String::new(), reading.reasons.clone());
        let mut found = Found {
            path,
            file,
            root,
            rank: 0,
            at,
            plugin: None,
            reading,
            name,
            reasons,
            user_types: None,
            varies: false,
        };
        let own_name = found.reading.name.clone().filter(|_| !self.context.profile.names_by_folder);
        found.name = own_name.unwrap_or_else(|| found.folder_name().into());
        if trial.switched_on.contains(own_path) {
            found.reasons.retain(|reason| !matches!(reason.cause, Cause::ManualOnly | Cause::ManualOnlyIgnored));
        }
        if trial.manual_only.contains(own_path) && self.context.profile.manual_only.is_some() && !found.is_hidden() {
            found.reasons.retain(|reason| reason.cause != Cause::ManualOnlyIgnored);
            found.note(Cause::ManualOnly, Outcome::Hidden, t!("it is made manual-only here, to try that out"));
        }
        Ok(found)
    }

    fn refuse(&mut self, path: &str, reason: Reason) {
        self.catalog.verdicts.insert(path.into(), Verdict::refusal(reason));
    }

    /// For a file that would load, but for `reason`. What else is wrong with it is still told.
    pub(super) fn settle_unloaded(&mut self, found: Found, reason: Reason) {
        let mut verdict = Verdict::refusal(reason);
        verdict.reasons.extend(found.reasons);
        self.catalog.verdicts.insert(found.path.into(), verdict);
    }

    /// Gives a skill its verdict, and its entry the next place in the catalog.
    pub fn settle(&mut self, found: Found, entry: Option<Entry>) {
        let location = found.location();
        let mut reasons: Vec<Reason> = Vec::with_capacity(found.reasons.len());
        for reason in found.reasons {
            reasons.insert(reasons.partition_point(|other| other.outcome >= reason.outcome), reason);
        }
        let outcome = reasons.first().map_or(Outcome::Whole, |reason| reason.outcome);
        // A skill that only the budget keeps out is still there for the user.
        let loads = outcome < Outcome::Dropped || found.reading.loads && found.user_types.is_some();
        let is_denied = reasons.iter().any(|reason| reason.cause == Cause::Denied);
        let verdict = Verdict {
            outcome,
            entry: entry.is_some().then_some(self.catalog.entries.len()),
            reasons,
            name: loads.then_some(found.name),
            location,
            through: None,
            model_can_invoke: outcome < Outcome::Hidden && !is_denied,
            user_types: found.user_types,
        };
        self.before_entries.extend(entry.is_some().then(|| std::mem::take(&mut self.frame)));
        self.catalog.entries.extend(entry);
        self.catalog.verdicts.insert(found.path.into(), verdict);
    }

    /// Keeps the first of the paths that symbolic links give to one file, and gives the others their verdicts.
    pub fn first_of_each_file(&mut self, mut found: Vec<Found<'a>>) -> Vec<Found<'a>> {
        let mut firsts: FxHashMap<_, &str> = FxHashMap::default();
        found.retain(|skill| {
            let first = *firsts.entry(self.context.folder.real_path(skill.path)).or_insert(skill.path);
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
                skill.loses_name_to(winner, self.context.folder);
                self.settle(skill, None);
            }
        }
        kept
    }
}
