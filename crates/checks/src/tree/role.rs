//! What a file is for, going by its path.

use serde::{Deserialize, Serialize};
use skillpeek_harness::known_files;
use skillpeek_source::File;
use skillpeek_source::markdown::is_markdown;
use skillpeek_source::paths::{file_name, parent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    /// Its text enters the context.
    Read,
    /// Only its output does.
    Run,
    Copied,
}

#[rustfmt::skip]
const SCRIPT_EXTENSIONS: &[&str] = &[
    "py", "sh", "js", "mjs", "cjs", "ts", "mts", "cts", "ps1", "psm1", "bash", "zsh", "fish", "bat", "cmd", "rb", "pl",
    "php", "lua", "r", "go", "swift", "applescript", "vbs",
];
/// Folders that only skills have.
pub(super) const SKILL_FOLDERS: &[&str] = &["references", "reference"];
/// Folders that skills and projects both have.
pub(super) const SHARED_FOLDERS: &[&str] = &["scripts", "assets", "examples", "templates", "resources"];
const TOOL_FOLDERS: &[&str] = &["scripts", "script", "bin", "tools", "hooks"];
const READING_FOLDERS: &[&str] = &["references", "reference", "examples", "example", "samples", "docs"];
const MATERIAL_FOLDERS: &[&str] = &["assets", "templates", "template", "boilerplate", "starter", "static"];
/// Names, without an extension, of what a repository keeps for people.
#[rustfmt::skip]
const PAPERWORK: &[&str] = &[
    "readme", "license", "licence", "copying", "notice", "changelog", "contributing", "authors", "code_of_conduct",
    "third_party_notices",
];
#[rustfmt::skip]
const TOOLING_FILES: &[&str] = &[
    "package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "tsconfig.json", "requirements.txt",
    "pyproject.toml", "uv.lock", "__init__.py", "metadata.json", "_meta.json", "Thumbs.db",
];
const TOOLING_FOLDERS: &[&str] = &["node_modules", "__pycache__", "venv", "evals", "tests", "test", "__tests__"];

/// Every project has these, so the name alone means the user's.
#[rustfmt::skip]
const EVERYDAY_NAMES: &[&str] = &[
    "README.md", "SKILL.md", "CLAUDE.md", "AGENTS.md", "CHANGELOG.md", "CONTRIBUTING.md", "package.json",
    "package-lock.json", "tsconfig.json", "pyproject.toml", ".gitignore", ".env", "__init__.py", "LICENSE",
];

pub(super) fn is_any(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| is_any(extension, extensions))
}

/// Whether `path` ends as a file's name does.
pub(super) fn has_file_extension(path: &str) -> bool {
    let is_extension = |text: &str| {
        text.len() <= 8
            && text.starts_with(char::is_alphabetic)
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    path.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
}

pub(super) fn is_everyday_name(name: &str) -> bool {
    is_any(name, EVERYDAY_NAMES)
}

/// The file's name without its last extension.
pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn is_in(path: &str, folders: &[&str]) -> bool {
    parent(path).split('/').any(|folder| is_any(folder, folders))
}

pub(super) fn has_script_extension(path: &str) -> bool {
    has_extension(path, SCRIPT_EXTENSIONS)
}

/// Whether the file is a program. The executable bit alone says little: some file systems set it on everything.
pub fn is_script(path: &str, file: &File) -> bool {
    has_script_extension(path)
        || (!is_markdown(path) && file.is_read() && file.bytes().is_some_and(|bytes| bytes.starts_with(b"#!")))
        || (!file_name(path).contains('.') && is_in(path, TOOL_FOLDERS))
}

/// Whether the file is a pattern for the model's output, so that the paths in it are the user's.
pub(super) fn is_template(path: &str) -> bool {
    let named_so = stem(path).split(['-', '_', '.']).any(|word| is_any(word, &["template", "sample", "example"]));
    named_so || is_in(path, MATERIAL_FOLDERS) || is_in(path, &["examples", "example", "samples", "expected_outputs"])
}

/// How a file is used when nothing says otherwise. `path` is relative to the skill, here and below.
pub(super) fn usual_usage(path: &str, file: &File) -> Usage {
    if is_markdown(path) {
        Usage::Read
    } else if is_in(path, MATERIAL_FOLDERS) || (file.size() > 0 && file.text().is_none()) {
        Usage::Copied
    } else if is_script(path, file) && !is_in(path, READING_FOLDERS) {
        Usage::Run
    } else {
        Usage::Read
    }
}

pub(super) fn is_housekeeping(path: &str) -> bool {
    let name = file_name(path);
    let first_word = name.split(['.', '-']).next().unwrap_or(name);
    known_files::is_companion(path)
        || path.split('/').any(|part| part.starts_with('.'))
        || (is_any(first_word, PAPERWORK)
            && (is_any(stem(name), PAPERWORK) || !first_word.contains(char::is_lowercase)))
        || name.ends_with("-OFL.txt")
        || TOOLING_FILES.contains(&name)
        || is_in(path, TOOLING_FOLDERS)
        || (has_script_extension(name) && (name.starts_with("test_") || stem(name).ends_with(".test")))
}

/// A record kept beside the skill, as the capitals of its name show: `SPEC.md`, `README.md`, `SKILL.ru.md`.
pub(crate) fn is_for_people(path: &str) -> bool {
    let name = file_name(path).split('.').next().unwrap_or_default();
    let is_in_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    is_in_capitals && !is_any(name, SKILL_FOLDERS) && !is_in(path, SKILL_FOLDERS)
}

/// Whether the file is of use only if the model is told of it. Data, pictures and samples serve scripts, tests and people too.
pub(crate) fn is_instructions(path: &str, file: &File) -> bool {
    let is_sample = path.split(['/', '-', '_', '.']).any(|word| {
        is_any(word.trim_end_matches('s'), &["sample", "example", "expected", "test", "fixture", "doc", "readme"])
    });
    let is_tool = parent(path) == "scripts" && is_script(path, file);
    // A leading `_` marks a part that a build or another script takes in.
    !is_sample && !file_name(path).starts_with('_') && (is_tool || is_markdown(path) && !is_for_people(path))
}
