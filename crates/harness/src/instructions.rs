//! `AGENTS.md`, `CLAUDE.md` and their kin: the project files that a harness puts into every request.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use skillpeek_source::File;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::paths::{inside, parent, resolve};

use crate::absent::Instructions;
use crate::meter::{Meter, Tokens};
use crate::{Harness, Installation, Placement, TokenizerId};

/// How one harness finds them, as observed with a marker in each file.
struct Habit {
    /// It reads every file of the first group of which any exists.
    groups: &'static [&'static [&'static str]],
    /// Folders whose Markdown files it reads too, but for those that the field limits to certain paths.
    rules: &'static [(&'static str, &'static str)],
    /// How many `@path` imports deep it goes.
    hops: usize,
    most_bytes: usize,
    skips_copies: bool,
}

const USUAL: Habit = Habit { groups: &[], rules: &[], hops: 0, most_bytes: usize::MAX, skips_copies: false };
const CLAUDE_RULES: (&str, &str) = (".claude/rules", "paths");

fn habit(harness: Harness) -> Habit {
    match harness {
        Harness::ClaudeCode => Habit {
            groups: &[&["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"], &["AGENTS.md", ".claude/AGENTS.md"]],
            rules: &[CLAUDE_RULES],
            hops: 4,
            ..USUAL
        },
        Harness::Codex => Habit { groups: &[&["AGENTS.override.md"], &["AGENTS.md"]], most_bytes: 32_768, ..USUAL },
        Harness::Pi => Habit { groups: &[&["AGENTS.override.md"], &["AGENTS.md"], &["CLAUDE.md"]], ..USUAL },
        Harness::OpenCode => Habit { groups: &[&["AGENTS.md"], &["CLAUDE.md"]], ..USUAL },
        Harness::Gemini => Habit { groups: &[&["GEMINI.md"]], hops: 5, ..USUAL },
        Harness::Copilot => Habit {
            groups: &[&[".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"]],
            rules: &[(".github/instructions", "applyTo"), CLAUDE_RULES],
            hops: 8,
            skips_copies: true,
            ..USUAL
        },
        _ => USUAL,
    }
}

/// The paths of the instruction files that `harness` sends with every request. Only a project has any.
pub fn files<'a>(installation: &'a Installation, harness: Harness) -> Vec<&'a str> {
    if installation.placement() != Placement::Project {
        return Vec::new();
    }
    let (habit, folder) = (habit(harness), installation.folder);
    let find = |path: &str| folder.files.get_key_value(path).map(|(path, file)| (path.as_str(), file));
    // A dropped `.claude` stands for the project round it.
    let base = if parent(harness.profile().project_root) == folder.name { folder.name.as_str() } else { "" };
    let mut read: Vec<&str> = noted(installation, harness).iter().map(|file| file.path.as_str()).collect();
    let known: FxHashSet<&str> = read.iter().copied().collect();
    let paths = |group: &'static [&'static str]| group.iter().filter_map(|path| inside(base, path));
    let is_present = |path: &str| find(path).is_some() || known.contains(path);
    let group = habit.groups.iter().find(|group| paths(group).any(is_present));
    let named = group.into_iter().flat_map(|group| paths(group)).filter_map(find);
    let mut waiting: VecDeque<_> = named.map(|(path, file)| (path, file, 0)).collect();
    for (dir, scope) in habit.rules {
        let rules = inside(base, dir).into_iter().flat_map(|dir| folder.under(dir));
        let always = rules.filter(|(path, file)| path.ends_with(".md") && !is_scoped(file, scope));
        waiting.extend(always.map(|(path, file)| (path, file, 0)));
    }
    let mut seen = FxHashSet::default();
    while let Some((path, file, hops)) = waiting.pop_front() {
        if !file.text().is_some_and(|text| seen.insert(if habit.skips_copies { text } else { path })) {
            continue;
        }
        read.extend((!known.contains(path)).then_some(path));
        // Copilot CLI reads `GEMINI.md` but does not follow its imports.
        if hops < habit.hops && (harness, path) != (Harness::Copilot, "GEMINI.md") {
            let imported = imports(file).into_iter().filter_map(|target| find(&resolve(parent(path), target)));
            waiting.extend(imported.map(|(path, file)| (path, file, hops + 1)));
        }
    }
    read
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
    let most_bytes = habit(harness).most_bytes;
    match file.text().filter(|text| text.len() > most_bytes) {
        Some(text) => meter.text(&text[..text.floor_char_boundary(most_bytes)]),
        None => meter.file(file),
    }
}

/// Those that the harness read where the folder was shared from.
fn noted<'a>(installation: &'a Installation, harness: Harness) -> &'a [Instructions] {
    installation.absent.instructions.get(&harness).map_or(&[], Vec::as_slice)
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
