//! Reading each `PATH`: a folder by itself, and files as parts of the folder round them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Linter};
use skillpeek_exchange::archive::is_archive;
use skillpeek_exchange::intake::is_main_file;
use skillpeek_harness::{Cause, Harness, Placement, Settings};
use skillpeek_source::paths::{extension, file_name};
use skillpeek_source::t;

use super::options::Options;
use crate::disk::{Input, InputKind, Named, Purpose};
use crate::options::analyse;
use crate::terminal::note;

/// The folder that the first `PATH` is read in.
pub fn first_folder(options: &Options) -> PathBuf {
    in_context(&options.paths[0]).map_or_else(|| options.paths[0].clone(), |(top, _)| top)
}

pub fn read(options: &Options, settings: &Settings) -> Vec<Result<Input>> {
    // A repository is read once for all of its files.
    let mut wanted: Vec<(PathBuf, Vec<Named>)> = Vec::new();
    for path in &options.paths {
        let Some((top, named)) = in_context(path) else {
            wanted.push((path.clone(), Vec::new()));
            continue;
        };
        match wanted.iter_mut().find(|(other, all)| *other == top && !all.is_empty()) {
            Some((_, all)) => all.push(named),
            None => wanted.push((top, vec![named])),
        }
    }
    let reader = Reader { options, settings };
    let read = |(path, named): (PathBuf, Vec<Named>)| match named.is_empty() {
        true => vec![reader.whole(&path).map(|input| reader.widened(input))],
        false => reader.parts(&path, named),
    };
    let (mut inputs, mut seen) = (wanted.into_par_iter().flat_map_iter(read).collect::<Vec<_>>(), HashSet::new());
    let key = |it: &Input| (it.root.clone(), it.folder.name.clone(), it.kind.clone());
    inputs.retain(|input| input.iter().all(|input| !input.named.is_empty() || seen.insert(key(input))));
    inputs
}

fn in_context(path: &Path) -> Option<(PathBuf, Named)> {
    (path.is_file() && !is_archive(&path.to_string_lossy())).then(|| Named::in_context(path))?
}

struct Reader<'a> {
    options: &'a Options,
    settings: &'a Settings,
}

impl Reader<'_> {
    fn whole(&self, path: &Path) -> Result<Input> {
        let mut input = Input::read(path, Purpose::Analyse, self.options.encoding)?;
        self.options.setup.complete(&mut input, self.settings).map(|()| input)
    }

    /// A folder such as `.claude/agents` holds nothing until it is seen from above.
    fn widened(&self, input: Input) -> Input {
        let is_bare = input.kind == InputKind::Folder
            && !input.folder.files.keys().any(|path| is_main_file(path))
            && !has_content(&analyse(&input.folder, self.settings));
        let wider = || {
            let (top, named) = Named::in_context(&input.path).filter(|_| !input.root.join(".git").exists())?;
            let mut wider = self.whole(&top).ok()?;
            wider.named.push(named);
            let analysis = analyse(&wider.folder, self.settings);
            let is_part = wider.folder.files.keys().any(|path| wider.covers(path) && is_part(&analysis, path));
            drop(analysis);
            is_part.then_some(wider)
        };
        is_bare.then(wider).flatten().unwrap_or(input)
    }

    fn parts(&self, top: &Path, named: Vec<Named>) -> Vec<Result<Input>> {
        let mut input = match self.whole(top) {
            Ok(input) => input,
            Err(error) => {
                note(t!("each file is checked by itself: {error}", error = format!("{error:#}")));
                return named.iter().map(|it| self.whole(&it.typed)).collect();
            }
        };
        let analysis = analyse(&input.folder, self.settings);
        let linter = lint::linter(&analysis, self.options.configure(&input, &analysis).0);
        let (apart, named): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|it| self.stands_apart(&analysis, &linter, it));
        drop(linter);
        drop(analysis);
        input.named = named;
        let together = (!input.named.is_empty()).then_some(Ok(input));
        together.into_iter().chain(apart.iter().map(|it| self.whole(&it.typed))).collect()
    }

    /// A skill that its repository makes no use of, such as a draft, a sample or a dependency's, is checked by itself.
    fn stands_apart(&self, analysis: &Analysis, linter: &Linter, named: &Named) -> bool {
        let path = named.path.as_str();
        if let Some(skill) = analysis.skill(path) {
            let is_unused = |harness: &Harness| {
                let causes = [Cause::OutsideRoots, Cause::OtherPackage, Cause::LeftOut, Cause::NotInstalled];
                let verdict = analysis.catalog(*harness).verdicts.get(&skill.path);
                verdict.is_none_or(|verdict| causes.into_iter().any(|cause| verdict.has(cause)))
            };
            return analysis.contents.is_ignored(analysis.folder, path)
                || lint::is_set_aside(analysis, skill)
                || Harness::REAL.iter().all(is_unused);
        }
        let is_skill_alone = || self.whole(&named.typed).is_ok_and(|it| !analyse(&it.folder, self.settings).is_empty());
        extension(file_name(path)) == "md"
            && !is_part(analysis, path)
            && is_skill_alone()
            && linter.folder().iter().all(|finding| finding.path != path)
    }
}

pub fn has_content(analysis: &Analysis) -> bool {
    !analysis.is_empty() || !analysis.contents.passed_over.is_empty() || analysis.placement() == Placement::Plugin
}

/// Whether the file is a skill's, a command or a subagent.
pub fn is_part(analysis: &Analysis, path: &str) -> bool {
    let mut others = analysis.contents.commands.iter().chain(&analysis.contents.subagents);
    analysis.skill_holding(path).is_some() || others.any(|it| it.path == path)
}
