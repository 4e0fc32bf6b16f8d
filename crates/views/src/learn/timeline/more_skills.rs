//! The catalog with more skills in it. They go through the harness's own model, so that its budget applies.

use skillpeek_checks::Analysis;
use skillpeek_harness::{Harness, Outcome, Placement, Skill};
use skillpeek_source::paths::join;
use skillpeek_source::symlink::Symlink;
use skillpeek_source::{File, Folder};

/// As long as the median published description, 252 characters.
const TYPICAL: &str = "Checks the weekly figures of a team against the plan, explains the largest differences and drafts \
    a short report for its manager. Use when the user asks how a project is going, wants a status update, or has to \
    prepare for a planning or a budget meeting.";

/// The skills that the scenario imagines beside the folder's.
pub struct MoreSkills {
    pub count: usize,
    /// What they add to the catalog.
    pub tokens: usize,
    /// What becomes of the skill's own entry among them.
    pub outcome: Outcome,
}

/// Adds `count` typical skills to a catalog that takes `before` tokens.
pub fn more_skills(
    analysis: &Analysis,
    harness: Harness,
    skill: &Skill,
    count: usize,
    before: usize,
) -> Option<MoreSkills> {
    let mut settings = analysis.settings.clone();
    settings.placement = Some(analysis.placement());

    // A skill at the top of the folder would hold the others inside itself, so it moves down a level.
    let top = analysis.skills().iter().find(|skill| skill.dir.as_deref() == Some(""));
    let moved = |path: &String| join(top.map_or("", |top| &top.name), path);
    for paths in
        [&mut settings.often_used, &mut settings.switched_off, &mut settings.manual_only, &mut settings.switched_on]
    {
        *paths = paths.iter().map(moved).collect();
    }
    let files = analysis.folder.files.iter().map(|(path, file)| (moved(path), file.clone())).collect();
    let links = analysis.folder.links.iter();
    let links = links.map(|(path, link)| (moved(path), Symlink { target: moved(&link.target), ..*link })).collect();
    let mut folder = Folder { name: analysis.folder.name.clone(), files, links };

    let root = if analysis.placement() == Placement::Project { harness.profile().project_root } else { "" };
    for number in 0..count {
        // Budgets cut in catalog order, so the names are spread over the alphabet as real ones are.
        let name = format!("{}-typical-{number}", char::from(b'a' + (number * 7 % 26) as u8));
        let text = format!("---\nname: {name}\ndescription: {TYPICAL}\n---\n");
        folder.files.insert(join(root, &join(&name, "SKILL.md")), File::new(text));
    }

    let larger = Analysis::new(&folder, &settings, analysis.tokenizers);
    let outcome = larger.catalog(harness).verdicts.get(&moved(&skill.path)).map_or(Outcome::NotFound, |it| it.outcome);
    let tokens = larger.meter(harness).parts(&larger.catalog_parts(harness))?.saturating_sub(before);
    Some(MoreSkills { count, tokens, outcome })
}
