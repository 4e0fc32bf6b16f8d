//! What gets installed together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use skillpeek_harness::actions::{self, Actions};
use skillpeek_harness::{Harness, Installation, InstalledPlugin, Placement, Skill, instructions};
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{ancestors, inside, is_at_home};
use skillpeek_source::sentence::{Sentence, first_few};
use skillpeek_source::t;

use super::excerpt::shown;
use super::on_load;
use crate::tree::is_for_people;

pub(super) struct Unit<'a> {
    /// Such as "the plugin `sea`".
    pub title: Sentence,
    pub is_whole_folder: bool,
    pub actions: Actions<'a>,
    /// From here on the actions are those of a folder as a project, which it is not taken to be.
    pub first_of_project: usize,
    /// What the model may come to read or run, each with its plugin's folder.
    pub texts: Vec<(&'a str, &'a str)>,
    /// The same for what it reads only if led there: a skill's README, or the instructions of a folder that is no project.
    pub spare: Vec<(&'a str, &'a str)>,
    /// The folders of its plugins.
    pub plugins: BTreeSet<&'a str>,
    /// The folders of all plugins.
    all_plugins: BTreeMap<&'a str, BTreeSet<Harness>>,
    /// The files that only other plugins bring.
    foreign: FxHashSet<&'a str>,
}

impl<'a> Unit<'a> {
    /// That of `skill`: its plugin, its project or itself. With none, the chosen plugins or else the whole folder.
    pub fn of(installation: &'a Installation, skill: Option<&'a Skill>) -> Self {
        let (folder, all_plugins) = (installation.folder, actions::plugin_folders(installation));
        let (offered, chosen) = (installation.offered_plugins(), installation.chosen_plugins());
        let brings =
            |plugin: &&InstalledPlugin| skill.is_some_and(|it| plugin.members.iter().any(|own| own.path == it.path));
        let wanted: Vec<&InstalledPlugin> = match skill {
            Some(_) => offered.clone().find(brings).into_iter().collect(),
            None => offered.clone().filter(|plugin| chosen.contains(&plugin.id)).collect(),
        };
        let mut plugins = BTreeSet::from_iter(wanted.iter().filter_map(|plugin| plugin.dir.as_deref()));
        if let Some(skill) = skill.filter(|skill| plugins.is_empty() && !is_at_home(&skill.path)) {
            plugins.extend(ancestors(&skill.path).find(|dir| all_plugins.contains_key(dir)));
        }
        let is_project = installation.placement() == Placement::Project;
        let alone = skill
            .filter(|it| plugins.is_empty() && it.dir.as_deref() != Some("") && (!is_project || is_at_home(&it.path)));
        let is_whole_folder = alone.is_none()
            && plugins.iter().all(|dir| dir.is_empty())
            && (wanted.is_empty() || offered.clone().count() == 1);
        let mut foreign = FxHashSet::default();
        if is_whole_folder {
            plugins.extend(all_plugins.keys());
        } else {
            foreign.extend(offered.flat_map(|plugin| &plugin.members).map(|member| &*member.path));
            wanted.iter().flat_map(|plugin| &plugin.members).for_each(|member| _ = foreign.remove(&*member.path));
        }
        let names = match wanted.is_empty() {
            true => Vec::from_iter(plugins.iter().map(|dir| folder.name_of(dir))),
            false => Vec::from_iter(wanted.iter().map(|plugin| &*plugin.id)),
        };
        let title = match alone {
            Some(skill) => t!("the skill `{name}`", name = shown(&skill.name)),
            None if is_whole_folder => t!("the whole folder"),
            None => {
                let listed = first_few(names.iter().map(|name| t!("`{name}`", name = shown(name))), 3);
                if names.len() == 1 {
                    t!("the whole plugin {listed}", listed)
                } else {
                    t!("the plugins {listed}", listed)
                }
            }
        };
        let (actions, texts, spare) = Default::default();
        let mut unit = Self {
            title,
            is_whole_folder,
            actions,
            first_of_project: usize::MAX,
            texts,
            spare,
            plugins,
            all_plugins,
            foreign,
        };
        unit.gather(installation, alone, skill.is_none());
        unit
    }

    /// The folder of the innermost plugin that holds `path`.
    pub fn plugin_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        ancestors(path).find(|dir| self.all_plugins.contains_key(dir))
    }

    fn gather(&mut self, installation: &'a Installation, alone: Option<&'a Skill>, has_remote: bool) {
        let (folder, contents) = (installation.folder, &installation.contents);
        let own = self.all_plugins.iter().filter(|(dir, _)| self.plugins.contains(*dir));
        self.actions.add_plugins(installation, &own.map(|(dir, harnesses)| (*dir, harnesses.clone())).collect());
        if has_remote || self.is_whole_folder {
            self.actions.add_remote_plugins(installation);
        }
        let holds = |unit: &Self, path: &str| match alone {
            Some(skill) => path == skill.path || skill.dir.as_ref().is_some_and(|dir| inside(dir, path).is_some()),
            None if is_at_home(path) || unit.foreign.contains(path) => false,
            None => unit.is_whole_folder || ancestors(path).any(|dir| unit.plugins.contains(dir)),
        };
        let skills = installation.skills().iter().map(|it| (&*it.path, it.dir.as_deref(), Some(&Harness::REAL[..])));
        let commands = contents.commands.iter().map(|it| (&*it.path, None, Some(&[Harness::ClaudeCode][..])));
        let subagents = contents.subagents.iter().map(|it| (&*it.path, None, None));
        for (path, dir, loaders) in skills.chain(commands).chain(subagents) {
            if holds(self, path) {
                let root = self.plugin_of(path).unwrap_or_default();
                self.actions.add_frontmatter(installation, path, root, loaders.is_none());
                on_load::add(&mut self.actions, installation, path, root, loaders.unwrap_or_default());
                self.texts.push((path, root));
                for (own, _) in dir.into_iter().flat_map(|dir| folder.owned_by(dir)) {
                    let is_spare = is_markdown(own) && dir.and_then(|dir| inside(dir, own)).is_some_and(is_for_people);
                    if is_spare { &mut self.spare } else { &mut self.texts }.push((own, root));
                }
            }
        }
        let mut others = Vec::from_iter(installation.plugin_files().filter(|path| holds(self, path)));
        if self.is_whole_folder {
            let is_project = installation.placement() == Placement::Project;
            let first = self.actions.all.len();
            self.actions.add_project(installation);
            self.first_of_project = if is_project { self.actions.all.len() } else { first };
            self.actions.add_inner_projects(installation);
            let read = Harness::REAL.into_iter().flat_map(|harness| instructions::files(installation, harness));
            if is_project { others.extend(read) } else { self.spare.extend(read.map(|path| (path, ""))) }
        }
        others.extend(&self.actions.instructions);
        others.order_by(|path| *path);
        let others = others.into_iter().filter(|path| folder.files.contains_key(*path));
        self.texts.extend(Vec::from_iter(others.map(|path| (path, self.plugin_of(path).unwrap_or_default()))));
    }
}
