//! `--fix` and `--diff`.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::lint::{self, Finding, Fixed};
use skillpeek_harness::Settings;
use skillpeek_source::code_page::{self, CodePage};
use skillpeek_source::{Folder, t};

use super::options::Options;
use crate::disk::{Input, InputKind, can_make};
use crate::options::analyse;
use crate::patch;
use crate::terminal::{fail, note, print_exactly};

/// A file that `--fix` wrote.
pub struct Written {
    pub path: String,
    /// As the user would type it.
    pub shown: String,
}

/// Fixes each `PATH` on disk and reads it again, so that what is reported is what is there.
pub fn fix(
    options: &Options,
    settings: &Settings,
    inputs: &mut [Input],
    failure: &mut Option<ExitCode>,
) -> Result<Vec<Written>> {
    if let Some(archive) = inputs.iter().find(|input| input.kind == InputKind::Archive) {
        bail!(t!("--fix cannot change an archive; unpack {path} first", path = archive.path.to_string_lossy()));
    }
    let is_misread = |input: &&Input| options.configure(input, &analyse(&input.folder, settings)).0.has_faults;
    if let Some(input) = inputs.iter().find(is_misread) {
        let path = input.path.to_string_lossy();
        let error = anyhow!(t!("nothing is fixed, since the config for {path} cannot be understood", path));
        *failure = Some(fail(&error));
        return Ok(Vec::new());
    }
    if options.diff {
        return show(options, settings, inputs).map(|()| Vec::new());
    }
    let mut written = Vec::new();
    for input in inputs.iter_mut() {
        // One `PATH` may lie inside another.
        if !written.is_empty() {
            input.refresh(settings)?;
        }
        for result in input.write(input.rewrites(&fixed(options, settings, input)))? {
            match result {
                Ok(path) => written.push(Written { shown: input.shown(&path), path: input.place(&path).1 }),
                Err(error) => *failure = Some(fail(&error)),
            }
        }
    }
    if !written.is_empty() {
        inputs.iter_mut().try_for_each(|input| input.refresh(settings))?;
    }
    Ok(written)
}

fn show(options: &Options, settings: &Settings, inputs: &[Input]) -> Result<()> {
    let (mut text, mut seen) = (Vec::new(), HashSet::new());
    for input in inputs {
        let top = patch::top(&input.root);
        for rewrite in input.rewrites(&fixed(options, settings, input)) {
            match patch::of(input, &rewrite, &top) {
                _ if !seen.insert(input.real(&rewrite.from)) => {}
                Some(own) => text.extend(own),
                None => note(t!(
                    "{path} would change too, but is left out of the patch, which would show text shaped like a key",
                    path = input.shown(&rewrite.from)
                )),
            }
        }
    }
    note(match seen.len() {
        0 => t!("there is nothing to fix"),
        files => t!(files => "--fix would change {count} file" | "--fix would change {count} files"),
    });
    print_exactly(&text)
}

fn fixed(options: &Options, settings: &Settings, input: &Input) -> Fixed {
    let converted = options.encoding.map(|code_page| convert(options, settings, input, code_page));
    let analysis = analyse(converted.as_ref().unwrap_or(&input.folder), settings);
    let linter = lint::linter(&analysis, options.configure(input, &analysis).0);
    let notes = RefCell::new(BTreeSet::new());
    // A fix is made whole or not at all.
    let chosen = |finding: &Finding| {
        let Some(fix) = finding.fix.as_ref().filter(|_| options.asks_for(input, finding)) else { return false };
        let path = input.shown(&finding.path);
        let refusal = if !fix.changes.iter().all(can_make) {
            t!("{path} is not fixed, since this is only done by hand: {fix}", path, fix = fix.title)
        } else if !fix.changes.iter().all(|change| input.may_write(change.path(), change.destination())) {
            t!("{path} is not fixed: that would write outside what was given as PATH", path)
        } else {
            return true;
        };
        notes.borrow_mut().extend((!options.rules.is_empty() || fix.is_put_forward()).then(|| refusal.to_string()));
        false
    };
    let fixed = if options.rules.is_empty() { linter.fix_safely(&chosen) } else { linter.fix_on_request(&chosen) };
    notes.into_inner().into_iter().for_each(note);
    fixed
}

/// The folder with each file that is reported for its code page saved again as UTF-8. It shows how each then reads.
fn convert(options: &Options, settings: &Settings, input: &Input, code_page: CodePage) -> Folder {
    let (analysis, mut folder) = (analyse(&input.folder, settings), input.folder.clone());
    let paths = lint::linter(&analysis, options.configure(input, &analysis).0).in_code_pages();
    for path in paths.into_iter().filter(|path| input.covers(path)) {
        let Some(file) = code_page::converted(&folder.files[&path], &|bytes| code_page.decode(bytes)) else {
            note(t!("{path} cannot be in that code page, so it is not converted", path = input.shown(&path)));
            continue;
        };
        let sample = code_page::sample(file.text().unwrap_or_default());
        note(t!("{path} now reads “{sample}”", path = input.shown(&path), sample = masked_quote(Some(&file), &sample)));
        folder.files.insert(path, file);
    }
    folder
}
