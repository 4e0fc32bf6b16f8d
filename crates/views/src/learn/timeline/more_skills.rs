//! The catalog with more skills in it. They go through the harness's own model, so that its budget applies.

use skillpeek_checks::Analysis;
use skillpeek_harness::{Harness, Outcome, Placement, Skill};
use skillpeek_source::paths::join;
use skillpeek_source::{File, Folder};

/// As long as the median published description, 252 characters.
const TYPICAL: &str = "Checks the weekly figures of a team against the plan, explains the largest differences and drafts \
    a short report for its manager. Use when the user asks how a project is going, wants a status update, or has to \
    prepare for a planning or a budget meeting.";

pub struct LargerCatalog {
    pub tokens: usize,
    /// What becomes of the skill in it.
    pub outcome: Outcome,
}

/// The catalog with `more` typical skills added.
pub fn larger_catalog(analysis: &Analysis, harness: Harness, skill: &Skill, more: usize) -> Option<LargerCatalog> {
    let mut settings = analysis.settings.clone();
    settings.placement = Some(analysis.placement());

    // A skill at the top of the folder would hold the others inside itself, so it moves down a level.
    let top = analysis.skills().iter().find(|skill| skill.dir.as_deref() == Some(""));
    let moved = |path: &String| join(top.map_or("", |top| &top.name), path);
    for paths in [&mut settings.often_used, &mut settings.switched_off, &mut settings.manual_only] {
        for path in std::mem::take(paths) {
            paths.insert(moved(&path));
        }
    }
    let mut folder = Folder { name: analysis.folder.name.clone(), ..Folder::default() };
    for (path, file) in &analysis.folder.files {
        folder.files.insert(moved(path), file.clone());
    }

    let root = if analysis.placement() == Placement::Project { harness.profile().project_root } else { "" };
    for number in 0..more {
        // Budgets cut in catalog order, so the names are spread over the alphabet as real ones are.
        let name = format!("{}-typical-{number}", char::from(b'a' + (number * 7 % 26) as u8));
        let text = format!("---\nname: {name}\ndescription: {TYPICAL}\n---\n");
        folder.files.insert(join(root, &join(&name, "SKILL.md")), File::new(text));
    }

    let larger = Analysis::new(&folder, &settings, analysis.tokenizers);
    let outcome = larger.catalog(harness).verdicts.get(&moved(&skill.path)).map_or(Outcome::NotFound, |it| it.outcome);
    Some(LargerCatalog { tokens: larger.meter(harness).parts(&larger.catalog_parts(harness))?, outcome })
}
