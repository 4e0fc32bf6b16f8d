//! Copilot CLI's plugins. It also installs Claude Code's, and forgives nearly everything in a manifest.

use skillpeek_source::config::Node;
use skillpeek_source::paths::{climbs_out, file_name, inside, join, resolve};

use super::settings;
use crate::contents::{MAIN_FILE, MARKETPLACE_MANIFEST, PLUGIN_MANIFEST};
use crate::prelude::*;

pub const MANIFESTS: &[&str] = &[".plugin/plugin.json", "plugin.json", ".github/plugin/plugin.json", PLUGIN_MANIFEST];
pub const MARKETPLACES: &[&str] =
    &["marketplace.json", ".plugin/marketplace.json", ".github/plugin/marketplace.json", MARKETPLACE_MANIFEST];
const INSTALLED: &str = "~/.copilot/installed-plugins";
const DIRECT: &str = "~/.copilot/installed-plugins/_direct";

pub fn install(context: Context) -> Plugins {
    let own =
        |paths| Manifest::first(context.folder, "", paths).filter(|_| context.contents.placement == Placement::Plugin);
    let plugins = match (own(MARKETPLACES), own(MANIFESTS)) {
        (Some(it), _) => Plugins::of_marketplace(context, &it, &["name", "owner", "plugins"], |entry| {
            let mut plugin = listed(context, "", PLUGIN_SITE, entry);
            plugin.suffer(spoiler(entry));
            plugin
        }),
        (None, Some(manifest)) => {
            Plugins::of_folder(load(context, manifest.text("name").unwrap_or("plugin"), "", PLUGIN_SITE))
        }
        (None, None) => Plugins::default(),
    };
    let mut plugins = plugins.with(at_home(context));
    plugins.relies_on.push(DIRECT.into());
    plugins
}

/// What in one entry makes it refuse the whole marketplace.
fn spoiler(Listed { manifest, id, map, .. }: Listed) -> Option<Fault> {
    let fault = |node: &Node, message| manifest.fault(FaultKind::Marketplace, node.span.clone(), message);
    let is_known = |source: &Node| {
        source.as_str().is_some()
            || matches!(source.get("source").and_then(Node::as_str), Some("github" | "url" | "git-subdir"))
    };
    if let Some(source) = map.get("source").filter(|source| !is_known(source)) {
        Some(fault(source, t!("`source` is neither a path nor a kind of source that it knows")))
    } else if let Some(author) = map.get("author").filter(|author| !author.is_map()) {
        Some(fault(
            author,
            t!("`{key}` is {kind}, not {wanted}", key = "author", kind = author.kind(), wanted = Phrase("a map")),
        ))
    } else {
        let name = map.get("name").filter(|_| !id.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c)))?;
        Some(fault(name, t!("a plugin's name may hold only ASCII letters, digits, `-` and `.`")))
    }
}

/// The marketplace is the folder `top`, which lies at `site`. Its plugins load from where they are.
fn listed(context: Context, top: &str, site: &str, entry: Listed) -> InstalledPlugin {
    let Some(written) = entry.map.get("source").and_then(Node::as_str) else {
        return entry.without_files(FaultKind::Remote);
    };
    let root = entry
        .manifest
        .map()
        .and_then(|map| map.at(&["metadata", "pluginRoot"])?.as_str())
        .filter(|_| !written.starts_with('.'));
    let path = resolve(&resolve("", root.unwrap_or_default()), written).into_owned();
    if climbs_out(&path) || top.is_empty() && !context.is_folder(&path) {
        return entry.without_files(FaultKind::Source);
    }
    load(context, entry.id, &join(top, &path), &join(site, &path))
}

fn load(context: Context, id: &str, dir: &str, site: &str) -> InstalledPlugin {
    let (folder, manifest) = (context.folder, Manifest::first(context.folder, dir, MANIFESTS));
    let map = manifest.as_ref().and_then(Manifest::map);
    let mut plugin =
        InstalledPlugin::new(id, manifest.as_ref().and_then(|it| it.text("name")).unwrap_or(id), dir, site);
    plugin.relies_on.extend(MANIFESTS.iter().chain(&[MAIN_FILE]).map(|path| join(dir, path)));
    let roots = |key: &str| match map.and_then(|map| map.get(key)) {
        Some(value) => {
            let paths = one_or_many(value).iter().filter_map(Node::as_str).map(|path| resolve("", path).into_owned());
            Vec::from_iter(paths.filter(|path| !climbs_out(path)))
        }
        None if key == "skills"
            && !context.is_folder(&join(dir, key))
            && folder.files.contains_key(&join(dir, MAIN_FILE)) =>
        {
            vec![String::new()]
        }
        None => vec![key.into()],
    };
    for root in roots("skills") {
        let top = join(dir, &root);
        plugin.add_skills(folder, &root, |at| is_outermost_skill(folder, &top, at));
    }
    for root in roots("commands").into_iter().map(|root| join(dir, &root)) {
        let files = files_in(folder, &root).filter(|at| !at.contains('/')).map(|at| join(&root, at));
        for path in files.chain([root.clone()]).filter(|path| folder.files.contains_key(path)) {
            let name = file_name(&path).strip_suffix(".md");
            plugin.members.extend(name.map(|name| Member::new(MemberKind::Adopted, &path, name.into())));
        }
        plugin.relies_on.extend((root != dir).then_some(root));
    }
    plugin.names_skills = map.is_some_and(|map| map.get("skills").is_some());
    plugin.skills_list = manifest.as_ref().zip(map).map(|(it, map)| it.slot(map, "skills", r#""./skills", "#));
    plugin
}

/// Those that the settings name, and those installed with no marketplace. Its own record of them is in a file that may
/// hold the user's token, and so is not read.
fn at_home(context: Context) -> Vec<InstalledPlugin> {
    let layers = settings::with_project(context);
    let named = |settings: &Vec<Setting>| {
        let (switch, folder) = (settings[0], context.folder);
        let (id, marketplace) = switch.key.split_once('@')?;
        let local = layers.get(&["extraKnownMarketplaces", marketplace, "source", "path"]).and_then(Setting::text);
        let copy = [INSTALLED, marketplace, id].join("/");
        let mut plugin = match local.and_then(|path| site("", path)) {
            Some(site) => {
                let top = context.path_of(&site)?;
                let manifest = Manifest::first(folder, top, MARKETPLACES);
                let entry = manifest.iter().flat_map(Listed::all).find(|entry| entry.id == id);
                let mut plugin = entry.map(|entry| listed(context, top, &site, entry)).unwrap_or_default();
                plugin.relies_on.extend(MARKETPLACES.iter().map(|path| join(top, path)));
                plugin
            }
            None => load(context, id, &copy, &copy),
        };
        if switch.as_bool() != Some(true) {
            plugin.switch_off(switch.spot());
        }
        Some(plugin)
    };
    let mut all =
        Vec::from_iter(merged(layers.all(&["enabledPlugins"]).flat_map(Setting::members)).iter().filter_map(named));

    let mut ids =
        Vec::from_iter(context.folder.under(DIRECT).filter_map(|(path, _)| inside(DIRECT, path)?.split('/').next()));
    ids.dedup();
    all.extend(ids.into_iter().map(|id| load(context, id, &join(DIRECT, id), &join(DIRECT, id))));
    all
}
