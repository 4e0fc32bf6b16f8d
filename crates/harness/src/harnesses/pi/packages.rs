//! pi's packages: folders whose `package.json` names their skills under `pi`, or that have them in `skills/`.

use skillpeek_source::config::Node;
use skillpeek_source::paths::{HOME, climbs_out, file_name, inside, is_at_home, join, parent, resolve, upwards};

use super::settings;
use crate::contents::MAIN_FILE;
use crate::ignore::matches_glob;
use crate::prelude::*;

const MANIFEST: &str = "package.json";

pub fn install(context: Context) -> Plugins {
    let own = Manifest::open(context.folder, MANIFEST).filter(|it| it.map().is_some_and(|map| map.get("pi").is_some()));
    let own = own.filter(|_| context.contents.placement == Placement::Plugin);
    let plugins = own.map(|_| Plugins::of_folder(load(context, "", PLUGIN_SITE)));
    let layers = settings::layers(context);
    let installed = layers.all(&["packages"]).rev().flat_map(Setting::items).filter_map(|entry| {
        let site =
            place(parent(entry.site()), entry.at(&["source"]).unwrap_or(entry).text()?).filter(|site| site != HOME)?;
        let mut plugin = load(context, context.path_of(&site)?, &site);
        if let Some(filter) = entry.at(&["skills"]) {
            let (patterns, dir) =
                (Vec::from_iter(filter.items().filter_map(Setting::text)), plugin.dir.clone().unwrap_or_default());
            if patterns.is_empty() {
                plugin.switch_off(filter.spot());
            }
            plugin.members.retain(|member| passes(&patterns, inside(&dir, &member.path).unwrap_or_default()));
        }
        Some(plugin)
    });
    plugins.unwrap_or_default().with(installed)
}

/// Where installing puts the package that the settings in the site `dir` call `source`.
fn place(dir: &str, source: &str) -> Option<String> {
    let without_version = |name: &str| {
        name.char_indices().skip(1).find(|(_, c)| "@#".contains(*c)).map_or(name, |(at, _)| &name[..at]).to_owned()
    };
    if let Some(name) = source.strip_prefix("npm:") {
        return Some([dir, "npm/node_modules", &without_version(name)].join("/"));
    }
    let Some(address) = source.split_once("://").map(|(_, rest)| rest).or(source.strip_prefix("git:")) else {
        return site(dir, source).filter(|site| is_at_home(site) || !climbs_out(site));
    };
    let login = address.split('/').next().and_then(|host| host.rfind('@')).map_or(0, |at| at + 1);
    let address = without_version(&address[login..].replace(':', "/"));
    Some([dir, "git", address.trim_end_matches(".git")].join("/"))
}

fn load(context: Context, dir: &str, site: &str) -> InstalledPlugin {
    let (folder, manifest) = (context.folder, Manifest::open(context.folder, &join(dir, MANIFEST)));
    let name = manifest.as_ref().and_then(|it| it.text("name")).unwrap_or(file_name(site));
    let mut plugin = InstalledPlugin::new(name, name, dir, site);
    plugin.relies_on.push(join(dir, MANIFEST));
    let declared = manifest.as_ref().and_then(|it| Some((it, it.map()?.get("pi").filter(|own| own.is_map())?)));
    let entries = match declared.map(|(it, own)| (it, own.get("skills"))) {
        Some((_, Some(list))) if list.is_list() => list.items().iter().filter_map(Node::as_str).collect(),
        Some((_, None)) => Vec::new(),
        Some((manifest, Some(other))) => {
            let message =
                t!("`{key}` is {kind}, not {wanted}", key = "skills", kind = other.kind(), wanted = Phrase("a list"));
            plugin.faults.push(manifest.fault(FaultKind::Ignored, other.span.clone(), message));
            vec!["skills"]
        }
        None => vec!["skills"],
    };
    let (exclusions, entries): (Vec<&str>, Vec<&str>) =
        entries.into_iter().partition(|it| it.starts_with(['!', '+', '-']));
    for entry in entries.into_iter().map(|entry| resolve("", entry)).filter(|entry| !climbs_out(entry)) {
        let root = entry.find(['*', '?']).map_or(&*entry, |at| parent(&entry[..at]));
        let (top, first) = (join(dir, root), plugin.members.len());
        if folder.files.contains_key(&top) {
            let kind = if file_name(root) == MAIN_FILE { MemberKind::Skill } else { MemberKind::Adopted };
            plugin.members.push(Member::new(kind, &top, String::new()));
        }
        let is_matched = |at: &str| root == entry || upwards(&join(root, at)).any(|it| matches_glob(&entry, it));
        plugin.add_skills(folder, root, |at| {
            is_outermost_skill(folder, &top, at) && !at.contains("node_modules/") && is_matched(at)
        });
        let is_loose = |at: &&str| at.ends_with(".md") && !at.contains('/') && !at.starts_with('.') && is_matched(at);
        let loose =
            files_in(folder, &top).filter(is_loose).filter(|_| !folder.files.contains_key(&join(&top, MAIN_FILE)));
        plugin.members.extend(loose.map(|at| Member::new(MemberKind::Adopted, &join(&top, at), String::new())));
        plugin.members[first..].order_by(|member| walk_order(&member.path));
    }
    plugin.members.retain(|member| passes(&exclusions, inside(dir, &member.path).unwrap_or_default()));
    plugin.names_skills = declared.is_some();
    plugin.skills_list = declared.map(|(manifest, own)| manifest.slot(own, "skills", ""));
    plugin
}

/// Whether the file at `path` in a package gets through: `!` and `-` exclude, `+` forces in, and the rest choose.
fn passes(patterns: &[&str], path: &str) -> bool {
    let names = [path, file_name(path), parent(path), file_name(parent(path))];
    let is_like = |pattern: &str| names.iter().any(|name| matches_glob(pattern.trim_start_matches("./"), name));
    let has = |sign: char| patterns.iter().filter_map(|pattern| pattern.strip_prefix(sign)).any(is_like);
    let mut choices = patterns.iter().filter(|pattern| !pattern.starts_with(['!', '+', '-'])).peekable();
    !has('-') && (has('+') || !has('!') && (choices.peek().is_none() || choices.any(|pattern| is_like(pattern))))
}
