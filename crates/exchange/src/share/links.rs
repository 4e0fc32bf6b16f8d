//! Which symbolic links go, and how much they tell.

use std::collections::BTreeMap;

use skillpeek_source::Folder;
use skillpeek_source::paths::{ancestors, join, parent, upwards};
use skillpeek_source::symlink::LinkState;

/// Those on the way to a file go with it. A dangling one goes where it is a fault of what is sent: in a skill, or beside one.
pub fn add_dangling(sent: &mut Folder, folder: &Folder) {
    for (path, link) in folder.links.iter().filter(|(_, link)| link.state == LinkState::Dangling) {
        let is_in_skill = ancestors(path).any(|dir| sent.files.contains_key(&join(dir, "SKILL.md")));
        if is_in_skill || (folder.name_of(parent(path)) == "skills" && sent.under(parent(path)).next().is_some()) {
            sent.links.insert(path.clone(), link.clone());
        }
    }
}

/// Numbers the targets outside the folder, which would tell how the sender's disk is laid out. What was one file still is.
pub fn hide_outside_targets(sent: &mut Folder) {
    let outside = sent.links.values().filter(|link| link.leads_outside());
    let numbers: BTreeMap<String, usize> = outside.map(|link| link.target.clone()).zip(1..).collect();
    for link in sent.links.values_mut() {
        let target = link.target.as_str();
        let outermost = upwards(target).filter_map(|at| numbers.get_key_value(at)).last();
        if let Some((at, number)) = outermost {
            link.target = format!("../{number}{}", &target[at.len()..]);
        }
    }
}
