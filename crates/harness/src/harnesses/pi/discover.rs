//! Which files pi takes for skills: those in its own directories and in the places that its settings name.

use rustc_hash::FxHashSet;
use skillpeek_source::paths::{file_name, inside, join, parent};

use super::settings::{self, Scope};
use crate::contents::MAIN_FILE;
use crate::prelude::*;
use crate::{Skill, ignore};

pub const OWN_ROOT: &str = ".pi/skills";
pub const AGENTS_ROOT: &str = ".agents/skills";
/// The kind of a root that stands for single files, which a setting names.
const NAMED_FILES: &str = "files";

pub fn named_places(context: Context) -> Vec<String> {
    let layers = settings::layers(context);
    let of = |is_personal| Vec::from_iter(Scope::of(&layers, is_personal).places().filter_map(|(_, site)| site));
    [of(false), of(true)].concat()
}

/// A root, and which scope it belongs to.
struct Source {
    is_personal: bool,
    is_named: bool,
}

/// In the order of the catalog, each file once, without those that a setting excludes.
pub fn all<'a>(builder: &mut CatalogBuilder<'a>, layers: &Layers) -> Vec<Found<'a>> {
    let context = builder.context;
    let scopes = [false, true].map(|is_personal| Scope::of(layers, is_personal));
    // A file belongs to the first of these that has it, although all of the project's are listed before the home's.
    let (mut roots, mut sources, mut files) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut add = |more: Vec<Root>, is_personal, is_named| {
        sources.extend(more.iter().map(|_| Source { is_personal, is_named }));
        roots.extend(more);
    };
    for (scope, is_personal) in scopes.iter().zip([false, true]) {
        let named = builder.named_roots(scope.places()).into_iter().map(|root| match context.file(&root.dir) {
            Some((path, _)) => {
                files.insert(path);
                Root { dir: parent(&root.dir).into(), kind: NAMED_FILES }
            }
            None => root,
        });
        add(named.collect(), is_personal, true);
    }
    add([vec![Root::new(&context.contents.cwd, OWN_ROOT)], context.roots_upwards(AGENTS_ROOT)].concat(), false, false);
    add(context.profile.home_roots.iter().map(|kind| Root::at_home(kind)).collect(), true, false);

    let search = |skill: &Skill, place: &Place| match place.root.kind {
        NAMED_FILES if files.contains(skill.path.as_str()) => Ok(()),
        NAMED_FILES => Err(Reason::not_found(Cause::OutsideRoots, t!("the settings name only other files there"))),
        _ => search(context, skill, place),
    };
    let mut found = builder.find(&roots, &search);
    let others = context.contents.other_markdown.iter();
    let others = others.filter_map(|(skill, place)| builder.reach(skill, place, &roots, &search).ok());
    let others = others.chain(loose_files(builder, &roots, &files));
    found.extend(others.filter(|it| it.reading.loads && !it.has(Cause::OtherPackage) && file_name(it.at) != MAIN_FILE));
    found.order_by(|skill| (sources[skill.rank].is_personal, skill.rank, walk_order(skill.at)));

    let mut kept = Vec::new();
    for mut skill in builder.first_of_each_file(found) {
        let Source { is_personal, is_named } = sources[skill.rank];
        let scope = &scopes[usize::from(is_personal)];
        match scope.filter(&skill.location(), if is_named { scope.dir } else { parent(&skill.root.dir) }, is_named) {
            Some(reason) => {
                skill.switch_off(reason);
                builder.settle(skill, None);
            }
            None => kept.push(skill),
        }
    }
    kept
}

/// The Markdown files at the top of named roots, as far as nothing else takes them for skills.
fn loose_files<'a>(builder: &CatalogBuilder<'a>, roots: &[Root], named: &FxHashSet<&str>) -> Vec<Found<'a>> {
    let (context, mut found) = (builder.context, Vec::new());
    let mut seen = FxHashSet::from_iter(context.contents.other_markdown.iter().map(|(skill, _)| skill.path.as_str()));
    for (rank, root) in roots.iter().enumerate().filter(|(_, root)| [NAMED_ROOT, NAMED_FILES].contains(&root.kind)) {
        let Some(dir) = context.path_of(&root.dir) else { continue };
        let is_searched = root.kind == NAMED_ROOT && !context.folder.files.contains_key(&join(dir, MAIN_FILE));
        for (path, file) in context.folder.under(dir).filter(|(path, _)| path.ends_with(".md")) {
            let at = inside(dir, path).unwrap_or_default();
            let is_taken =
                if root.kind == NAMED_FILES { named.contains(path) } else { is_searched && !at.starts_with('.') };
            if is_taken && !at.contains('/') && context.contents.skill_at(path).is_none() && seen.insert(path) {
                let opened = builder.open(path, root.clone(), at, context.reading.of(file));
                found.extend(opened.map(|opened| Found { rank, ..opened }));
            }
        }
    }
    found
}

fn search(context: Context, skill: &Skill, place: &Place) -> Result<(), Reason> {
    place.avoids(|name| name.starts_with('.') || name == "node_modules")?;
    place.is_outermost()?;
    let name = file_name(place.at);
    let takes_any_name = place.at.contains('/') == (place.root.kind == AGENTS_ROOT);
    if !(takes_any_name && name.ends_with(".md") && !name.starts_with('.')) {
        place.is_main_file()?;
    }
    let is_collection = context.contents.placement.installs_each_skill() && !place.root.is_personal();
    let own_dir = parent(&skill.path);
    let top =
        if is_collection { own_dir } else { skill.path[..skill.path.len() - place.at.len()].trim_end_matches('/') };
    if let Some((file, pattern)) = context.ignores(top, ignore::Dialect::Pi).hider(top, &skill.path, None) {
        return Err(Reason::not_found(Cause::IgnoreFile, t!("`{pattern}` in `{file}` excludes it", pattern, file)));
    }
    Ok(())
}
