//! Changes that are not the user's go under the history, so that no undo or redo can take them back.

use std::sync::Arc;

use skillpeek_source::Folder;

use super::History;
use super::merge::{Keep, Versions, put};
use super::patch::{Patch, is_same};
use super::step::Step;

impl History {
    /// Makes the steps, which lead from `old`, lead from `new`. What a step did to lines that have changed since is dropped.
    pub(crate) fn rebase(&mut self, old: &Folder, new: &Folder) {
        let (done, undone) = self.steps.split_at(self.done);
        let mut steps = rebased(&mut done.iter().rev(), old, new);
        steps.reverse();
        let forward = rebased(&mut undone.iter(), old, new);
        self.done = steps.len();
        self.steps = steps.into_iter().chain(forward).collect();
    }

    /// As if each file had always had the path that `renamed` gives it.
    pub(crate) fn rename(&mut self, renamed: &dyn Fn(&str) -> String) {
        for step in &mut self.steps {
            if step.patch.splices.iter().any(|splice| renamed(&splice.path) != splice.path) {
                let step = Arc::make_mut(step);
                let paths = step.patch.splices.iter_mut().map(|it| &mut it.path);
                paths.chain(step.cursor.as_mut().map(|it| &mut it.path)).for_each(|path| *path = renamed(path));
                step.moves = step.moves.iter().map(|(from, to)| (renamed(from), renamed(to))).collect();
            }
        }
    }
}

/// `steps` are in the order in which they would be taken.
fn rebased(steps: &mut dyn Iterator<Item = &Arc<Step>>, old: &Folder, new: &Folder) -> Vec<Arc<Step>> {
    let (mut old, mut new) = (old.clone(), new.clone());
    let rebased = steps.filter_map(|step| {
        let paths = || step.patch.splices.iter().map(|splice| splice.path.as_str());
        let is_untouched = paths().all(|path| match (old.files.get(path), new.files.get(path)) {
            (Some(old), Some(new)) => is_same(old, new),
            (old, new) => old.is_none() && new.is_none(),
        });
        let (base, theirs) = (old.only(paths()), new.only(paths()));
        step.patch.apply(&mut old);
        let mut step = step.clone();
        if !is_untouched {
            let mut ours = Folder { files: old.only(paths()).files, ..theirs.clone() };
            let step = Arc::make_mut(&mut step);
            let is_taken = |path: &String| theirs.files.contains_key(path) && !base.files.contains_key(path);
            for (from, to) in step.moves.extract_if(.., |_, to| is_taken(to)) {
                put(&mut ours.files, &from, base.files.get(&from).cloned());
                put(&mut ours.files, &to, None);
            }
            for versions in Versions::list(&base.files, &ours.files, &theirs.files, &step.moves) {
                put(&mut ours.files, &versions.path, versions.merged(Keep::Theirs).0);
            }
            (step.patch.splices, step.cursor) = (Patch::between(&theirs, &ours).splices, None);
        }
        step.patch.apply(&mut new);
        (!step.patch.is_empty()).then_some(step)
    });
    rebased.collect()
}
