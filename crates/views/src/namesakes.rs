//! Telling apart the things in a list that have one name.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_harness::Skill;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkillName {
    pub name: String,
    /// What tells it from the others of its name, if there are any.
    pub qualifier: Option<String>,
    pub path: String,
}

/// For each name with its plugin and its path: nothing if no other has that name, else its plugin, or else its path.
pub(crate) fn qualifiers<'a>(all: impl Iterator<Item = (&'a str, Option<&'a str>, &'a str)>) -> Vec<Option<String>> {
    let all = Vec::from_iter(all);
    let (mut by_name, mut by_plugin) = (FxHashMap::<_, usize>::default(), FxHashMap::<_, usize>::default());
    for &(name, plugin, _) in &all {
        *by_name.entry(name).or_default() += 1;
        *by_plugin.entry((name, plugin)).or_default() += 1;
    }
    let qualifier = |&(name, plugin, path): &(&str, Option<&str>, &str)| {
        let plugin = plugin.filter(|_| by_plugin[&(name, plugin)] == 1);
        let above = || path.rsplit_once(&format!("/{name}")).map_or(path, |(above, _)| above);
        (by_name[name] > 1).then(|| plugin.unwrap_or_else(above).to_owned())
    };
    all.iter().map(qualifier).collect()
}

pub(crate) fn of_skills<'a>(skills: impl Iterator<Item = &'a Skill> + Clone) -> Vec<SkillName> {
    let all = qualifiers(skills.clone().map(|it| (it.name.as_str(), it.plugin.as_deref(), it.path.as_str())));
    let named =
        |(skill, qualifier): (&Skill, _)| SkillName { name: skill.name.clone(), qualifier, path: skill.path.clone() };
    skills.zip(all).map(named).collect()
}
