//! What the harnesses that install plugins have in common.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_source::change::Edit;
use skillpeek_source::config::Node;
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{ancestors, file_name, inside, join, parent, relative};
use skillpeek_source::{Folder, t};

use super::{CatalogBuilder, Context, Found, Manifest, Reading, Rewrite, Root, json_text, walk_order};
use crate::MarkKind;
use crate::contents::{Fault, FaultKind, InstalledPlugin, MAIN_FILE, Member, MemberKind};

/// The site at which a folder that is a plugin or a marketplace is taken to be.
pub const PLUGIN_SITE: &str = "~/plugin";
/// The [`Root::kind`] of a plugin's folder.
pub const IN_PLUGIN: &str = "plugin";

/// The files below `dir`, by their paths from there. The home folder is not part of the top.
pub fn files_in<'a>(folder: &'a Folder, dir: &'a str) -> impl Iterator<Item = &'a str> {
    folder.owned_by(dir).filter_map(move |(path, _)| inside(dir, path))
}

/// Whether `at`, a path below `dir`, is a `SKILL.md` that lies in no other skill and in no dot-folder.
pub fn is_outermost_skill(folder: &Folder, dir: &str, at: &str) -> bool {
    let is_skill = |above| folder.files.contains_key(&join(&join(dir, above), MAIN_FILE));
    file_name(at) == MAIN_FILE
        && !at.split('/').any(|part| part.starts_with('.'))
        && !ancestors(parent(at)).any(is_skill)
}

/// `path` as a manifest in `dir` names it, in JSON.
pub fn json_path(dir: &str, path: &str) -> String {
    json_text(&format!("./{}", relative(dir, path)))
}

/// The skills' folders by their names, to tell what a path that leads nowhere was meant for.
pub struct SkillFolders<'a>(FxHashMap<String, Vec<&'a str>>);

impl<'a> SkillFolders<'a> {
    pub fn of(folder: &'a Folder) -> Self {
        let mut by_name: FxHashMap<String, Vec<&str>> = FxHashMap::default();
        for path in files_in(folder, "").filter(|path| file_name(path) == MAIN_FILE && folder.real_path(path) == *path)
        {
            by_name.entry(file_name(parent(path)).to_lowercase()).or_default().push(parent(path));
        }
        Self(by_name)
    }

    /// For the path at `node` in the manifest of the plugin in `dir`.
    pub fn dead_path(&self, manifest: &Manifest, dir: &str, node: &Node) -> Fault {
        let (path, span) = (node.as_str().unwrap_or_default(), node.span.clone());
        let fault = manifest.fault(FaultKind::DeadPath, span.clone(), t!("`{path}` does not exist", path));
        let namesakes = self.0.get(&file_name(path.trim_end_matches('/')).to_lowercase());
        let mut namesakes = namesakes.into_iter().flatten().filter(|other| inside(dir, other).is_some());
        match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => {
                let title = t!("Point it at `./{path}`", path = relative(dir, only));
                fault.offering(title, vec![Edit { span, text: json_path(dir, only) }])
            }
            _ if manifest.written(&(0..span.start)).trim_end().ends_with(':') => fault,
            _ => fault.offering(t!("Remove the path"), vec![manifest.removing(&span)]),
        }
    }
}

impl InstalledPlugin {
    /// Adds the skills that a search of its folder `root` finds, which is given their paths from there.
    pub(crate) fn add_skills(&mut self, folder: &Folder, root: &str, is_found: impl Fn(&str) -> bool) {
        let (dir, site) = (join(self.dir.as_deref().unwrap_or_default(), root), join(&self.site, root));
        let mut found = Vec::from_iter(files_in(folder, &dir).filter(|at| is_found(at)));
        found.order_by(|at| walk_order(at));
        for at in found {
            let member = Member::new(MemberKind::Skill, &join(&dir, at), String::new());
            self.members.push(Member { searched: Some((site.clone(), at.into())), ..member });
        }
        self.relies_on.push(dir);
    }

    /// Puts its values for the placeholders in `text`.
    pub(crate) fn filling(&self, text: &str) -> Vec<Rewrite> {
        let rewrite = |(at, _)| {
            let (name, value) = self.placeholders.iter().find(|(name, _)| text[at..].starts_with(name.as_str()))?;
            let reason = t!("`{name}` is filled in for the plugin.", name);
            Some(Rewrite::new(at..at + name.len(), value, MarkKind::Substituted, reason))
        };
        text.match_indices("${").filter_map(rewrite).collect()
    }
}

impl<'a> CatalogBuilder<'a> {
    /// [`Self::find_in_plugins`] for a harness that lists only skills, and reads them all alike.
    pub fn find_skills_in_plugins(&mut self, own: &[Found]) -> Vec<Found<'a>> {
        let Context { folder, reading, .. } = self.context;
        let read = |member: &Member| reading.of(member.content.as_ref().unwrap_or(&folder.files[&member.path]));
        self.find_in_plugins(&[MemberKind::Skill, MemberKind::Adopted], own, &read)
    }

    /// Each plugin's members of some kinds, in order, where they load and are not among those found as the harness's `own`.
    /// The rest get their verdicts.
    pub fn find_in_plugins(
        &mut self,
        kinds: &[MemberKind],
        own: &[Found],
        read: &dyn Fn(&Member) -> Arc<Reading>,
    ) -> Vec<Found<'a>> {
        let (members, own) = (self.context.plugins.members(), FxHashSet::from_iter(own.iter().map(|skill| skill.path)));
        let (loaded, refused): (Vec<_>, Vec<_>) = members
            .filter(|(plugin, member)| {
                kinds.contains(&member.kind) && !plugin.is_passed_over && !own.contains(member.path.as_str())
            })
            .partition(|(plugin, _)| plugin.loads());
        let (mut found, mut paths, mut names) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for (plugin, member) in loaded.into_iter().chain(refused) {
            // Two plugins may share a folder. A skill then loads once, and anything else under each one's name.
            let (is_new, is_new_name) = (paths.insert(&member.path), names.insert((&member.path, &member.name)));
            if is_new || is_new_name && member.kind != MemberKind::Skill && plugin.loads() {
                found.extend(self.take_member(plugin, member, read(member)));
            }
        }
        found
    }

    fn take_member(
        &mut self,
        plugin: &'a InstalledPlugin,
        member: &'a Member,
        reading: Arc<Reading>,
    ) -> Option<Found<'a>> {
        let (site, at) = match &member.searched {
            Some((site, at)) => (site, at.as_str()),
            None => (&plugin.site, inside(plugin.dir.as_ref()?, &member.path)?),
        };
        let root = Root { dir: site.as_str().into(), kind: IN_PLUGIN };
        let opened = self.open(&member.path, root, at, reading);
        if member.kind == MemberKind::Adopted
            && !opened.as_ref().is_ok_and(|found| found.reading.loads && plugin.loads())
        {
            return None;
        }
        let mut found = self.if_it_loads(&member.path, opened)?;
        found.plugin = Some(&plugin.name);
        found.varies = member.varies;
        if !member.name.is_empty() {
            found.name.clone_from(&member.name);
        }
        let Some(refusal) = &plugin.refusal else { return Some(found) };
        self.settle_unloaded(found, refusal.clone());
        None
    }
}

/// The main files of the skills in the folders directly below `dir`, in order of path.
pub fn skills_below(folder: &Folder, dir: &str) -> Vec<String> {
    let is_main = |at: &&str| at.split_once('/').is_some_and(|(_, rest)| rest == MAIN_FILE);
    files_in(folder, dir).filter(is_main).map(|at| join(dir, at)).collect()
}
