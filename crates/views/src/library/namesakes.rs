//! Telling apart the things in a list that have one name.

use rustc_hash::FxHashMap;

/// For each name with its plugin and its path: nothing if no other has that name, else its plugin, or else its path.
pub(super) fn qualifiers<'a>(all: impl Iterator<Item = (&'a str, Option<&'a str>, &'a str)>) -> Vec<Option<String>> {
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

/// The same for the folder's skills.
pub(super) fn of_skills(skills: &[skillpeek_harness::Skill]) -> Vec<Option<String>> {
    qualifiers(skills.iter().map(|skill| (skill.name.as_str(), skill.plugin.as_deref(), skill.path.as_str())))
}
