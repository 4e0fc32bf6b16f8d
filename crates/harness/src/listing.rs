//! One harness's catalog. Of a marketplace it is worked out for each plugin apart, or for those that are chosen.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::is_at_home;
use skillpeek_source::t;

use crate::contents::{InstalledPlugin, Plugins};
use crate::omissions::Omissions;
use crate::toolkit::{CatalogBuilder, Context, Frame};
use crate::{Catalog, Cause, Outcome, Reason, Verdict, unseen};

/// What one session is sent.
pub struct Session {
    /// The id of the plugin that is installed alone in it.
    pub plugin: Option<String>,
    pub catalog: Catalog,
    pub(crate) frame: Frame,
}

impl Session {
    fn run(plugin: Option<String>, context: Context, list: fn(&mut CatalogBuilder)) -> Self {
        let (mut catalog, frame) = CatalogBuilder::run(context, list);
        unseen::withhold_verdicts(&mut catalog, context);
        Self { plugin, catalog, frame }
    }
}

pub struct Listing {
    /// Never empty.
    pub sessions: Vec<Session>,
    /// Every verdict and entry of several sessions, with the budget of the fullest.
    merged: Option<Catalog>,
}

/// What is installed together, beside whatever is at home.
#[derive(Default)]
struct Group {
    plugin: Option<String>,
    plugins: Vec<Arc<InstalledPlugin>>,
    /// Indexes into the skills.
    skills: Vec<usize>,
}

impl Listing {
    /// `units` are the plugins that divide the folder: the harness's own, or another's if it has none.
    pub fn new(
        context: Context,
        list: fn(&mut CatalogBuilder),
        units: &Plugins,
        apart: bool,
        omissions: &Omissions,
    ) -> Self {
        let is_divided = units.offered().any(|it| it.is_passed_over) || apart && units.offered().nth(1).is_some();
        let at_home = Vec::from_iter(context.plugins.all.iter().filter(|plugin| !plugin.is_offered).cloned());
        let of_group = |Group { plugin, plugins, skills }| {
            let own = if context.plugins.govern_folder { plugins } else { Vec::new() };
            let all = if apart { [at_home.clone(), own].concat() } else { context.plugins.all.clone() };
            let plugins = Plugins { all, govern_folder: context.plugins.govern_folder, ..Plugins::default() };
            Session::run(
                plugin,
                Context { contents: &context.contents.part(&skills), plugins: &plugins, ..context },
                list,
            )
        };
        let sessions = if is_divided {
            groups(context, units, apart).into_iter().map(of_group).collect()
        } else {
            vec![Session::run(None, context, list)]
        };
        let mut listing = Self { sessions, merged: None };
        listing.merged = (listing.sessions.len() > 1).then(|| listing.merge());
        let catalog = listing.merged.as_mut().unwrap_or(&mut listing.sessions[0].catalog);
        for skill in context.contents.distinct_skills() {
            if !catalog.verdicts.contains_key(&skill.path) {
                let not_chosen = || {
                    let message = t!("it is not part of the chosen plugins");
                    Reason::new(Cause::NotInstalled, Outcome::Hidden, message, None)
                };
                let reason = omissions.reasons.get(&skill.path).cloned().unwrap_or_else(not_chosen);
                catalog.verdicts.insert(skill.path.clone(), Verdict::refusal(reason));
            }
        }
        listing
    }

    /// Gives a verdict to each of `paths` that has none for being left out of the folder.
    pub fn add_those_off<'p>(&mut self, paths: impl Iterator<Item = &'p String>) {
        let verdicts = &mut self.merged.as_mut().unwrap_or(&mut self.sessions[0].catalog).verdicts;
        for path in paths {
            if !verdicts.contains_key(path) {
                let message = t!("it is switched off here, to try that out");
                verdicts.insert(
                    path.clone(),
                    Verdict::refusal(Reason::new(Cause::SwitchedOff, Outcome::Hidden, message, None)),
                );
            }
        }
    }

    pub fn catalog(&self) -> &Catalog {
        self.merged.as_ref().unwrap_or(&self.sessions[0].catalog)
    }

    /// The first session that has the file at `path`, or else the fullest.
    pub fn session(&self, path: Option<&str>) -> &Session {
        let having = path.and_then(|path| self.sessions.iter().find(|it| it.catalog.verdicts.contains_key(path)));
        let size = |session: &&Session| {
            let Catalog { budget, entries, .. } = &session.catalog;
            budget.as_ref().map_or_else(|| entries.iter().map(|entry| entry.text.len()).sum(), |budget| budget.wanted)
        };
        having.or_else(|| self.sessions.iter().rev().max_by_key(size)).unwrap_or(&self.sessions[0])
    }

    fn merge(&self) -> Catalog {
        let mut merged =
            Catalog { entries: Vec::new(), verdicts: Default::default(), ..self.session(None).catalog.clone() };
        for Session { catalog, .. } in &self.sessions {
            let mut places = Vec::with_capacity(catalog.entries.len());
            for entry in &catalog.entries {
                places.push(merged.entries.len());
                merged.entries.extend((!merged.verdicts.contains_key(&entry.path)).then(|| entry.clone()));
            }
            for (path, verdict) in &catalog.verdicts {
                let moved = || Verdict { entry: verdict.entry.map(|at| places[at]), ..verdict.clone() };
                merged.verdicts.entry(path.clone()).or_insert_with(moved);
            }
        }
        merged
    }
}

/// A group for each plugin and one for the skills in none, or a single one of the chosen plugins.
fn groups(context: Context, units: &Plugins, apart: bool) -> Vec<Group> {
    let contents = context.contents;
    let members: FxHashSet<&str> = units.members().map(|(_, member)| contents.linked.own_path(&member.path)).collect();
    let (mut at_home, mut omitted) = (Vec::new(), FxHashMap::<Option<&str>, Vec<usize>>::default());
    for (at, skill) in contents.skills.iter().enumerate() {
        if is_at_home(&skill.path) {
            at_home.push(at);
        } else if contents.linked.own_path(&skill.path) == skill.path && !members.contains(skill.path.as_str()) {
            omitted.entry(skill.plugin.as_deref()).or_default().push(at);
        }
    }
    let mut groups = if apart { Vec::new() } else { vec![Group::default()] };
    for plugin in units.all.iter().filter(|plugin| plugin.is_offered && !plugin.is_passed_over) {
        groups.extend(apart.then(|| Group { plugin: Some(plugin.id.clone()), ..Group::default() }));
        let Some(group) = groups.last_mut() else { continue };
        group
            .skills
            .extend(plugin.skills().filter_map(|skill| contents.skill_at(contents.linked.own_path(&skill.path))));
        group.skills.extend(omitted.remove(&Some(plugin.name.as_str())).unwrap_or_default());
        group.plugins.push(plugin.clone());
    }
    if apart && !context.plugins.govern_folder {
        let mut rest = Vec::from_iter(omitted);
        rest.order_by(Clone::clone);
        groups.extend(rest.into_iter().map(|(name, skills)| Group {
            plugin: name.map(String::from),
            skills,
            plugins: Vec::new(),
        }));
    }
    for Group { skills, .. } in &mut groups {
        skills.extend(&at_home);
        skills.order_by(Clone::clone);
        skills.dedup();
    }
    groups
}
