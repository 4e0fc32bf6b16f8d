//! References between files, and the other readers of a skill's text: sections, the audit and the preview.
#![no_main]

use skillpeek_checks::{Analysis, audit, tree};
use skillpeek_fuzz::{analyse, assert_fits_file, input};
use skillpeek_harness::Skill;
use skillpeek_views::preview;

const PREVIEW_TAGS: &str =
    "a blockquote br code del em h3 h4 h5 h6 hr img li ol p pre span strong table tbody td th thead tr ul";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (folder, settings) = input(data);
    let analysis = analyse(&folder, &settings);
    for skill in analysis.skills() {
        check_skill(&analysis, skill);
    }
    for html in folder.files.keys().filter_map(|path| preview::preview(&analysis, path)) {
        for tag in html.split('<').skip(1) {
            let name = tag.trim_start_matches('/').split([' ', '>']).next();
            assert!(PREVIEW_TAGS.split(' ').any(|known| Some(known) == name), "<{tag}");
        }
    }
    for path in folder.files.keys().take(3) {
        if let Ok(tree::Renaming { changes, .. }) = tree::rename(&analysis, path, "billing/moved (é)/new name.md") {
            folder.clone().apply(&changes).expect("a rename applies");
        }
    }
});

fn check_skill(analysis: &Analysis, skill: &Skill) {
    let (folder, tree) = (analysis.folder, analysis.tree(skill));
    for node in &tree.files {
        assert!(folder.files.contains_key(&node.path));
        assert!(node.via.is_none_or(|edge| tree.edges[edge].to == node.path));
    }
    for edge in &tree.edges {
        assert_fits_file(folder, &edge.from, &edge.span);
    }
    for broken in tree.broken.iter().chain(&tree.outside) {
        assert_fits_file(folder, &broken.path, &broken.span);
    }
    for fact in audit::audit(analysis, Some(skill)).facts() {
        assert_fits_file(folder, &fact.path, &fact.span);
    }
    let text = folder.text(&skill.path).unwrap_or_default();
    let sections = tree::sections(&analysis.folder.files[&skill.path]);
    let joined: String = sections.into_iter().map(|section| &text[section.own]).collect();
    assert!(joined == text || text.trim_start_matches('\u{feff}').trim().is_empty(), "sections leave text out");
}
