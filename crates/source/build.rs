//! Makes a `static` of each list in `words/`, joined over the languages. A list that no file has then fails to compile,
//! and the page downloads each list only with the code that names it.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[derive(Default)]
struct List {
    comment: String,
    entries: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=words");
    let files: BTreeSet<PathBuf> =
        fs::read_dir("words")?.map(|file| Ok(file?.path())).collect::<std::io::Result<_>>()?;
    let mut lists = BTreeMap::new();
    for path in files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        read(&fs::read_to_string(path)?, &mut lists).map_err(|problem| format!("{}: {problem}", path.display()))?;
    }
    let declared = |(name, List { comment, entries }): (&String, &List)| {
        format!("#[doc = {comment:?}]\npub static {name}: List = List::new({:?});\n", entries.join("\n"))
    };
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lists.rs"), lists.iter().map(declared).collect::<String>())?)
}

fn read(text: &str, lists: &mut BTreeMap<String, List>) -> Result<(), String> {
    let (mut comment, mut list, mut named) = (String::new(), None, BTreeSet::new());
    for line in text.lines().map(str::trim) {
        if let Some(words) = line.strip_prefix('#') {
            comment.push_str(words);
            continue;
        }
        let comment = std::mem::take(&mut comment);
        if let Some(name) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            if !named.insert(name) {
                return Err(format!("two lists are called `{name}`"));
            }
            let name = name.to_uppercase().replace('-', "_");
            list = Some(lists.entry(name).or_insert(List { comment, entries: Vec::new() }));
            continue;
        }
        for entry in line.split('|').map(str::trim).filter(|entry| !entry.is_empty()) {
            if entry != entry.to_lowercase() || entry.starts_with('*') || entry.trim_end_matches('*').contains('*') {
                return Err(format!("`{entry}` must be in lower case, with a `*` only at its end"));
            }
            list.as_mut().ok_or_else(|| format!("`{entry}` is in no list"))?.entries.push(entry.to_owned());
        }
    }
    Ok(())
}
