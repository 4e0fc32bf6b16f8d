//! A fix as steps that another program can take.

use skillpeek_checks::audit::masked_quote;
use skillpeek_source::File;
use skillpeek_source::change::{Change, Edit};

use super::Located;

/// One change, with its file before and after it.
pub struct Step<'a> {
    pub change: &'a Change,
    pub old: Option<File>,
    pub new: Option<File>,
}

/// None if the fix would write out a key, which is shown nowhere, and which masking would spoil.
pub fn steps<'a>(located: &'a Located) -> Vec<Step<'a>> {
    let changes = located.finding.fix.as_ref().map_or(&[][..], |fix| &fix.changes);
    let mut folder = located.input.folder.only(changes.iter().flat_map(|it| [it.path(), it.destination()]));
    let step = |change: &'a Change| {
        let old = folder.files.get(change.path()).cloned();
        folder.apply(std::slice::from_ref(change)).ok()?;
        let new = folder.files.get(change.destination()).cloned();
        let is_fit = |text: &str| masked_quote(new.as_ref(), text) == text;
        let is_fit = match change {
            Change::Edit { edits, .. } => edits.iter().all(|Edit { text, .. }| is_fit(text)),
            Change::Write { file, .. } => is_fit(file.text().unwrap_or_default()),
            _ => true,
        };
        is_fit.then_some(Step { change, old, new })
    };
    changes.iter().map(step).collect::<Option<_>>().unwrap_or_default()
}
