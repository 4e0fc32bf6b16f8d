//! What "Fix all" promises for any folder, checked without the gate's own code. The `fixes` fuzz target uses this too.

use std::collections::BTreeSet;

use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::{Cause, Fields, Harness, Outcome, Settings, Tokenizer, claude_code_fields};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{file_name, join, parent};
use skillpeek_source::{File, Folder};

fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Analysis<'a> {
    Analysis::new(folder, settings, |id| Some(Tokenizer::bundled(id)))
}

pub fn hold(before: &Folder, after: &Folder, settings: &Settings) {
    if before == after {
        return;
    }
    let texts = |folder: &Folder| Vec::from_iter(folder.files.values().map(|file| file.text().map(str::to_owned)));
    let story = format!("{:?} became {:?}", texts(before), texts(after));
    let (old, new) = (analyse(before, settings), analyse(after, settings));
    assert!(lint::fix_all(&new, None) == *after, "the fixes do not settle: {story}");
    let moved =
        |path: &str| if after.files.contains_key(path) { path.to_owned() } else { join(parent(path), "SKILL.md") };
    for harness in Harness::REAL {
        for (path, was) in old.catalog(harness).verdicts.iter().filter(|(_, was)| was.outcome != Outcome::NotFound) {
            let is =
                new.catalog(harness).verdicts.get(&moved(path)).unwrap_or_else(|| panic!("{path} is lost: {story}"));
            let is_hidden = is.outcome == Outcome::Hidden && is.has(Cause::ManualOnly);
            assert!(is.outcome <= was.outcome || is_hidden, "{path} is worse in {harness:?}: {story}");
            assert!(!(was.has(Cause::ManualOnly) && is.model_can_invoke), "{harness:?} offers {path}: {story}");
        }
    }
    for (path, was) in &before.files {
        let is = &after.files[&moved(path)];
        if file_name(path).to_lowercase().ends_with(".md") {
            allows_no_more(was, is, &story);
        }
        assert!(value_letters(was).is_subset(&letters(is.text().unwrap_or_default())), "{path} loses words: {story}");
    }
}

/// Every harness that can hide the skill at `path` does, if it loads it at all.
pub fn hides(folder: &Folder, settings: &Settings, path: &str) {
    let analysis = analyse(folder, settings);
    for harness in Harness::REAL.into_iter().filter(|harness| harness.profile().manual_only.is_some()) {
        let verdict = analysis.catalog(harness).verdicts.get(path);
        assert!(verdict.is_none_or(|it| !it.model_can_invoke), "{harness:?} offers {:?}", folder.text(path));
    }
}

fn allows_no_more(was: &File, is: &File, story: &str) {
    let [was, is] = [was, is].map(|file| claude_code_fields(file).unwrap_or_default());
    let (was, is) = (Fields(&was), Fields(&is));
    assert!(is.names("allowed-tools").iter().all(|tool| was.names("allowed-tools").contains(tool)), "{story}");
    assert!(is.get("hooks").is_none() || is.get("hooks") == was.get("hooks"), "{story}");
    assert!(is.is_true("disable-model-invocation") || !was.is_true("disable-model-invocation"), "{story}");
}

/// Those outside keys, which may be respelt.
fn value_letters(file: &File) -> BTreeSet<char> {
    let mut text = file.text().unwrap_or_default().to_owned();
    Frontmatter::of(file).fields.iter().rev().for_each(|field| text.replace_range(field.key_span.clone(), ""));
    letters(&text)
}

/// But for those of the words that a flag may be written in.
fn letters(text: &str) -> BTreeSet<char> {
    text.to_lowercase().chars().filter(|c| c.is_alphanumeric() && !"yesnof01".contains(*c)).collect()
}
