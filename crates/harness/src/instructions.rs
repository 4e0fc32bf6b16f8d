//! `AGENTS.md`, `CLAUDE.md` and their kin: the project files that a harness puts into every request.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::paths::{file_name, inside, join, parent, resolve, upwards};
use skillpeek_source::{File, Folder};

use crate::left_behind::Instructions;
use crate::meter::{Meter, Tokens};
use crate::{Harness, Installation, Placement, Profile, RulesFolder, TokenizerId};

/// The paths of the instruction files that `harness` sends with every request. Only a project has any.
pub fn files<'a>(installation: &'a Installation, harness: Harness) -> Vec<&'a str> {
    if installation.placement() != Placement::Project {
        return Vec::new();
    }
    let noted = noted(installation, harness).iter().map(|file| file.path.as_str());
    let (folder, known) = (installation.folder, noted.clone().collect());
    let here = sought_beside(folder, harness, &installation.contents.cwd, &known).into_iter();
    noted.chain(here.filter(|path| !known.contains(path) && folder.files[*path].text().is_some())).collect()
}

/// Those that `harness` would open if `folder` were a project, whether or not their bytes are here yet.
pub fn sought(folder: &Folder, harness: Harness) -> Vec<&str> {
    sought_beside(folder, harness, "", &FxHashSet::default())
}

/// The `known` files count as present, though they may have stayed with the folder's sender.
fn sought_beside<'a>(folder: &'a Folder, harness: Harness, cwd: &str, known: &FxHashSet<&str>) -> Vec<&'a str> {
    let Profile { instructions, project_root, .. } = harness.profile();
    let find = |path: &str| folder.files.get_key_value(path).map(|(path, file)| (path.as_str(), file));
    // A dropped `.claude` stands for the project round it.
    let base = if parent(project_root) == folder.name { folder.name.as_str() } else { "" };
    let is_present = |path: &str| find(path).is_some() || known.contains(path);
    let mut waiting = VecDeque::new();
    for dir in Vec::from_iter(upwards(cwd)).into_iter().rev() {
        let here = |path: &&str| Some(join(dir, inside(base, path)?));
        let paths = |group: &[&str]| Vec::from_iter(group.iter().filter_map(here));
        let group = instructions.groups.iter().map(|group| paths(group)).find(|it| it.iter().any(|it| is_present(it)));
        waiting.extend(group.iter().flatten().filter_map(|path| find(path)).map(|(path, file)| (path, file, 0)));
        for RulesFolder { dir, scope_field } in instructions.rules {
            let rules = here(dir).into_iter().flat_map(|dir| folder.owned_by(&dir));
            let always = rules.filter(|(path, file)| path.ends_with(".md") && !is_scoped(file, scope_field));
            waiting.extend(always.map(|(path, file)| (path, file, 0)));
        }
    }
    let (mut sought, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some((path, file, depth)) = waiting.pop_front() {
        if !seen.insert(file.text().filter(|_| instructions.skips_copies).unwrap_or(path)) {
            continue;
        }
        sought.push(path);
        if depth < instructions.import_depth && !instructions.without_imports.contains(&file_name(path)) {
            let imported = imports(file).into_iter().filter_map(|target| find(&resolve(parent(path), target)));
            waiting.extend(imported.map(|(path, file)| (path, file, depth + 1)));
        }
    }
    sought
}

/// What one of [`files`] adds to every request, without the harness's own wrapping.
pub fn tokens(installation: &Installation, harness: Harness, path: &str) -> Tokens {
    counted(installation, harness, path, installation.meter(harness))
}

/// All that the results need of the instruction files of `harness`. A tokenizer that has not loaded gives no count.
pub fn sizes(installation: &Installation, harness: Harness) -> Vec<Instructions> {
    let measure = |path: &str| {
        let count = |id| {
            Some((id, counted(installation, harness, path, Meter::new(Some(id), installation.tokenizers))? as u32))
        };
        Instructions { path: path.to_owned(), tokens: TokenizerId::ALL.into_iter().filter_map(count).collect() }
    };
    files(installation, harness).into_iter().map(measure).collect()
}

fn counted(installation: &Installation, harness: Harness, path: &str, meter: Meter) -> Tokens {
    let Some(file) = installation.folder.files.get(path) else {
        return meter.counted(&noted(installation, harness).iter().find(|file| file.path == path)?.tokens);
    };
    let most_bytes = harness.profile().instructions.most_bytes;
    match file.text().filter(|text| text.len() > most_bytes) {
        Some(text) => meter.text(&text[..text.floor_char_boundary(most_bytes)]),
        None => meter.file(file),
    }
}

/// Those that the harness read where the folder was shared from.
fn noted<'a>(installation: &'a Installation, harness: Harness) -> &'a [Instructions] {
    installation.left_behind.instructions.get(&harness).map_or(&[], Vec::as_slice)
}

fn is_scoped(file: &File, key: &str) -> bool {
    Frontmatter::of(file).field(key).is_some_and(|field| !matches!(field.text.as_str(), "" | "**"))
}

/// Each `@path` that starts a word outside code.
fn imports(file: &File) -> Vec<&str> {
    let (text, markdown) = (file.text().unwrap_or_default(), Markdown::of(file));
    let is_code = |at: usize| {
        let next = markdown.code_spans.get(markdown.code_spans.partition_point(|code| code.end <= at));
        markdown.fence_at(at).is_some() || next.is_some_and(|code| code.start <= at)
    };
    let starts_word = |at: usize| text[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '\u{feff}');
    let signs = text.match_indices('@').map(|(at, _)| at).filter(|&at| starts_word(at) && !is_code(at));
    signs
        .filter_map(|at| text[at + 1..].split(char::is_whitespace).next())
        .filter(|path| !path.starts_with('/'))
        .collect()
}
