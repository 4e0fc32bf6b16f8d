//! The commands in the text of a skill or a command.

use skillpeek_harness::actions::{Action, ActionKind, Actions};
use skillpeek_harness::{Harness, Installation, MarkKind, Settings, hazards};
use skillpeek_source::Folder;
use skillpeek_source::order::OrderBy;

/// Asks each of `harnesses` about the file installed alone: a name clash or a setting here hides nothing.
pub(super) fn add(actions: &mut Actions, installation: &Installation, path: &str, root: &str, harnesses: &[Harness]) {
    const ALONE: &str = "SKILL.md";
    let file = &installation.folder.files[path];
    let text = file.text().unwrap_or_default();
    if !text.contains("!`") && !text.contains("`!") {
        return;
    }
    let folder = Folder { name: "skill".into(), files: [(ALONE.into(), file.clone())].into(), ..Folder::default() };
    let settings = Settings::default();
    let (alone, mut runs) = (Installation::new(&folder, &settings, installation.tokenizers), Vec::new());
    for &harness in harnesses {
        let hazards = hazards::of(&alone, harness, ALONE).into_iter().filter(|it| it.kind == MarkKind::WouldRun);
        runs.extend(hazards.map(|hazard| (hazard.source, harness)));
    }
    runs.order_by(|(span, _)| span.start);
    for (span, harness) in runs {
        let command = text[span.clone()].trim().trim_start_matches(['!', '`']).trim_end_matches('`').trim();
        actions.add(Action::new(ActionKind::Command, path, span, command.into(), root), harness);
    }
}
