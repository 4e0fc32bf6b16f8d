//! Codex's plugins. It also installs Claude Code's, and turns their simplest commands into skills.

use std::collections::BTreeSet;

use skillpeek_source::change::Edit;
use skillpeek_source::config::Node;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{climbs_out, file_name, inside, join, resolve};

use super::settings::Config;
use super::walk::DEPTH;
use crate::contents::{MAIN_FILE, MARKETPLACE_MANIFEST, PLUGIN_MANIFEST};
use crate::prelude::*;

pub const MANIFESTS: &[&str] = &[".codex-plugin/plugin.json", PLUGIN_MANIFEST, ".cursor-plugin/plugin.json"];
pub const MARKETPLACE: &str = ".agents/plugins/marketplace.json";
const CACHE: &str = "~/.codex/plugins/cache";
/// Where installing puts the skills that it makes of commands.
const CONVERTED: &str = ".codex-plugin/migrated-command-skills";
/// The version of a plugin that gives none. We also take it for the marketplace of a plugin that comes without one.
const LOCAL: &str = "local";
/// A command is converted only if the skill is no longer than this, with the text that Codex puts round it.
const MOST_CONVERTED_BYTES: usize = 4_000;
const WRAPPING_BYTES: usize = 129;

pub fn install(context: Context) -> Plugins {
    let own = |paths: &[&str]| {
        Manifest::first(context.folder, "", paths).filter(|_| context.contents.placement == Placement::Plugin)
    };
    let plugins = match (own(&[MARKETPLACE, MARKETPLACE_MANIFEST]), own(MANIFESTS)) {
        (Some(marketplace), _) => {
            Plugins::of_marketplace(context, &marketplace, &["name", "plugins"], |it| listed(context, it))
        }
        (None, Some(_)) => Plugins::of_folder(copied(context, "", None)),
        (None, None) => Plugins::default(),
    };
    plugins.with(at_home(context))
}

fn listed(context: Context, entry: Listed) -> InstalledPlugin {
    let source = entry.map.get("source").unwrap_or(entry.map);
    let written = match source.get("source").and_then(Node::as_str) {
        None => source.as_str(),
        Some("local") => source.get("path").and_then(Node::as_str),
        // A repository at a relative address is this one.
        Some(_) => match source.get("url").and_then(Node::as_str) {
            Some(here @ ("." | "./")) if source.get("path").is_none() => Some(here),
            _ => return entry.without_files(FaultKind::Remote),
        },
    };
    let is_plain = |rest: &str| !rest.split('/').any(|part| matches!(part, "." | ".."));
    let dir = written
        .filter(|path| path.strip_prefix("./").is_some_and(is_plain) || *path == ".")
        .map(|path| resolve("", path));
    let Some(dir) = dir.filter(|dir| context.is_folder(dir)) else { return entry.without_files(FaultKind::Source) };
    let mut plugin = copied(context, &dir, Some(entry));
    if let Some(policy) = entry.map.at(&["policy", "installation"]).filter(|it| it.as_str() == Some("NOT_AVAILABLE")) {
        plugin.switch_off(entry.manifest.spot(policy.span.clone()));
    }
    plugin
}

/// The plugin in `dir`, as installing copies it into the cache.
fn copied(context: Context, dir: &str, entry: Option<Listed>) -> InstalledPlugin {
    let manifest = Manifest::first(context.folder, dir, MANIFESTS);
    let text = |key| manifest.as_ref()?.text(key).filter(|text| !text.trim().is_empty());
    let id = entry.map(|entry| entry.id).or(text("name")).unwrap_or("plugin");
    let site = [CACHE, entry.map_or(LOCAL, |entry| entry.marketplace), id, text("version").unwrap_or(LOCAL)].join("/");
    let name = if manifest.is_some() { text("name").unwrap_or(file_name(&site)) } else { id };
    let mut plugin = InstalledPlugin::new(id, name, dir, &site);
    // An entry that says more than where the plugin is stands in for its manifest.
    let says_more = |entry: &Listed| {
        entry.map.members().iter().any(|it| !["name", "source", "policy", "category"].contains(&&*it.key))
    };
    let declared = match (&manifest, entry) {
        (Some(manifest), _) => {
            plugin.suffer(mistakes(manifest, id));
            plugin.relies_on.push(manifest.path.into());
            manifest.map().map(|map| (manifest, map))
        }
        (None, Some(entry)) if says_more(&entry) => Some((entry.manifest, entry.map)),
        (None, entry) => {
            let message = || t!("`{id}` has no `plugin.json`, and its entry gives nothing to make one of", id);
            plugin
                .suffer(entry.map(|entry| entry.manifest.fault(FaultKind::Plugin, entry.map.span.clone(), message())));
            None
        }
    };
    for root in folders(&mut plugin, declared, "skills") {
        add_skills(context, &mut plugin, &root);
    }
    // Installing copies no link.
    let is_linked = |path: &str| context.folder.is_linked_below(dir, path);
    for root in folders(&mut InstalledPlugin::default(), declared, "commands") {
        convert(context, &mut plugin, &join(dir, &root));
    }
    plugin.members.retain(|member| !is_linked(&member.path));
    plugin.names_skills = declared.is_some_and(|(_, map)| map.get("skills").is_some());
    plugin.skills_list = declared.map(|(manifest, map)| manifest.slot(map, "skills", r#""./skills", "#));
    plugin
}

fn mistakes(manifest: &Manifest, id: &str) -> Vec<Fault> {
    let Some(map) = manifest.map() else { return vec![manifest.unreadable(FaultKind::Plugin)] };
    let mistyped = |key| {
        let node = map.get(key).filter(|node| node.as_str().is_none() && node.value != Default::default())?;
        Some(manifest.not_text(FaultKind::Plugin, key, node))
    };
    let renamed =
        map.get("name").filter(|name| name.as_str().is_some_and(|name| !name.is_empty() && name != id)).map(|name| {
            let message = t!("its name is not `{id}`, which the marketplace calls it", id);
            let edits = vec![Edit { span: name.span.clone(), text: json_text(id) }];
            manifest
                .fault(FaultKind::Plugin, name.span.clone(), message)
                .offering(t!("Write `{text}`", text = id), edits)
        });
    let odd = map.get("name").filter(|_| !id.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)));
    let odd = odd.map(|name| {
        manifest.fault(
            FaultKind::Plugin,
            name.span.clone(),
            t!("a name may hold only ASCII letters, digits, `.`, `_` and `-`"),
        )
    });
    manifest
        .bom(FaultKind::Plugin)
        .into_iter()
        .chain(["name", "version", "description"].into_iter().filter_map(mistyped))
        .chain(renamed.or(odd))
        .collect()
}

/// The paths under `key` that it accepts, from the plugin's folder. With none, the folder of that name.
fn folders(plugin: &mut InstalledPlugin, declared: Option<(&Manifest, &Node)>, key: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    if let Some((manifest, value)) = declared.and_then(|(manifest, map)| Some((manifest, map.get(key)?))) {
        for (node, path) in one_or_many(value).iter().filter_map(|node| Some((node, node.as_str()?))) {
            if path.starts_with("./") && path != "./" && !path.split('/').any(|part| part == "..") {
                paths.insert(resolve("", path).into_owned());
                continue;
            }
            let message = t!("a path must start with `./` and lead to a folder inside the plugin");
            let (fault, meant) = (manifest.fault(FaultKind::Ignored, node.span.clone(), message), resolve("", path));
            let edits = vec![Edit { span: node.span.clone(), text: json_text(&format!("./{path}")) }];
            let can_mend = !meant.is_empty() && !climbs_out(&meant) && !path.starts_with(['.', '/']);
            plugin.faults.push(if can_mend { fault.mended(t!("Start it with `./`"), edits) } else { fault });
        }
    }
    if paths.is_empty() { BTreeSet::from([key.into()]) } else { paths }
}

fn add_skills(context: Context, plugin: &mut InstalledPlugin, root: &str) {
    let is_found = |at: &str| {
        file_name(at) == MAIN_FILE
            && at.matches('/').count() <= DEPTH
            && !at.split('/').any(|part| part.starts_with('.'))
    };
    plugin.add_skills(context.folder, root, is_found);
}

/// A command becomes a skill if it has a description, is short, and asks for nothing to be filled in or run.
fn convert(context: Context, plugin: &mut InstalledPlugin, dir: &str) {
    let single = context.folder.files.get_key_value(dir).map(|(path, file)| (path.as_str(), file));
    for (path, file) in context.folder.under(dir).chain(single) {
        let Some(stem) = inside(dir, path).unwrap_or(file_name(path)).strip_suffix(".md") else { continue };
        let front = Frontmatter::of(file);
        let Some(description) = front.text("description").filter(|text| !text.trim().is_empty()) else { continue };
        let body = file.text().unwrap_or_default()[front.body.clone()].trim();
        let has_hole = ["$ARGUMENTS", "!`", "! `"].iter().any(|mark| body.contains(mark))
            || body.contains("{{") && body.contains("}}")
            || body.split('$').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            || body.split_whitespace().any(|word| word.len() > 1 && word.starts_with('@'));
        let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = format!("source-command-{}", Vec::from_iter(words).join("-").to_lowercase());
        let bytes = WRAPPING_BYTES + 2 * name.len() + stem.len() + description.len() + body.len();
        if !has_hole && file_name(stem) != "README" && bytes <= MOST_CONVERTED_BYTES {
            let head = format!("---\nname: {name}\ndescription: {}\n---\n", json_text(description));
            let searched = Some((join(&plugin.site, CONVERTED), join(&name, MAIN_FILE)));
            let member = Member::new(MemberKind::Adopted, path, name);
            plugin.members.push(Member { content: Some(File::new(head)), searched, ..member });
        }
    }
}

/// Those that `config.toml` names, each in the version `local` or else its highest.
fn at_home(context: Context) -> Vec<InstalledPlugin> {
    let config = Config::of(context);
    let load = |settings: &Vec<Setting>| {
        let (id, marketplace) = settings[0].key.split_once('@')?;
        let versions = [CACHE, marketplace, id].join("/");
        let found = files_in(context.folder, &versions)
            .filter_map(|at| at.split_once('/'))
            .filter(|it| MANIFESTS.contains(&it.1));
        let numbers = |version: &str| Vec::from_iter(version.split(['.', '-']).map(|part| part.parse::<u64>().ok()));
        let version =
            found.map(|(version, _)| version).max_by_key(|version| (*version == LOCAL, numbers(version), *version));
        let site = join(&versions, version.unwrap_or(LOCAL));
        let manifest = Manifest::first(context.folder, &site, MANIFESTS);
        let declared = manifest.as_ref().and_then(|manifest| Some((manifest, manifest.map()?)));
        let mut plugin = InstalledPlugin::new(
            id,
            manifest.as_ref().and_then(|it| it.text("name")).unwrap_or(file_name(&site)),
            &site,
            &site,
        );
        plugin.relies_on.push(versions);
        for root in folders(&mut plugin, declared, "skills")
            .into_iter()
            .chain([CONVERTED.into()])
            .filter(|_| declared.is_some())
        {
            add_skills(context, &mut plugin, &root);
        }
        if let Some(off) =
            settings.iter().filter_map(|it| it.at(&["enabled"])).next_back().filter(|it| it.as_bool() == Some(false))
        {
            plugin.switch_off(off.spot());
        }
        Some(plugin)
    };
    merged(config.layers.all(&["plugins"]).flat_map(Setting::members)).iter().filter_map(load).collect()
}

/// The directory whose alias the skill's path starts with: its marketplace's, if it is all that its plugin lists.
pub fn alias_root(skill: &Found, is_alone: bool) -> Root {
    let marketplace = inside(CACHE, &skill.root.dir).and_then(|rest| rest.split('/').next());
    match marketplace.filter(|_| is_alone) {
        Some(marketplace) => Root { dir: join(CACHE, marketplace).into(), ..skill.root },
        None => skill.root.clone(),
    }
}
