//! The findings in each `PATH`, and how much was looked at to get them.

use std::mem::ManuallyDrop;

use rayon::prelude::*;
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Config};
use skillpeek_harness::{Definition, Harness, Placement, Settings, Skill, known_files, set_up};
use skillpeek_source::paths::{ends_in, inside};
use skillpeek_source::sentence::{Hole, Sentence, first_few};
use skillpeek_source::t;

use super::inputs::{has_content, is_part};
use super::options::Options;
use crate::disk::Input;
use crate::findings::Located;
use crate::options::analyse;
use crate::terminal::note;

pub struct Checked<'a> {
    pub input: &'a Input,
    pub findings: Vec<Located<'a>>,
    pub skills: usize,
    pub commands: usize,
    pub subagents: usize,
    /// Those given as `PATH` that are none of the above, such as a reference or a manifest.
    pub other_files: usize,
    /// There is something here, although it may all be excluded.
    pub has_content: bool,
    pub placement: Placement,
    pub set_up: Sentence,
}

impl Checked<'_> {
    pub fn is_nothing(&self) -> bool {
        self.skills + self.commands + self.subagents + self.other_files == 0
    }
}

pub fn check<'a>(options: &Options, settings: &Settings, input: &'a Input) -> Checked<'a> {
    let analysis = ManuallyDrop::new(analyse(&input.folder, settings));
    let (config, mut findings) = options.configure(input, &analysis);
    // Each skill's findings need every catalog, so threads would otherwise queue for them one by one.
    Harness::REAL.par_iter().for_each(|&harness| _ = analysis.catalog(harness));
    let linter = lint::linter(&analysis, config.clone());
    let mut skills = linter.own_skills();
    let passed_over = analysis.contents.passed_over.len() + analysis.skills().len() - skills.len();
    if passed_over > 0 && input.named.is_empty() {
        note(t!(passed_over =>
            "passed over {count} skill in dependencies, fixtures or translations, or ignored by git; name a skill's folder to check it" |
            "passed over {count} skills in dependencies, fixtures or translations, or ignored by git; name a skill's folder to check it"
        ));
    }
    // A file outside every skill may be reached from any of them.
    if input.named.iter().all(|named| analysis.skill_holding(&named.path).is_some()) {
        skills.retain(|skill| input.covers(&skill.path) || holds_named(input, skill));
    }
    let (of_folder, mut found): (_, Vec<_>) =
        rayon::join(|| linter.folder(), || skills.par_iter().flat_map_iter(|skill| linter.skill(skill)).collect());
    // The rules on uploads are `pack`'s, unless they are asked for by name.
    if !options.rules.is_empty() {
        found.extend(skills.iter().flat_map(|skill| linter.upload(skill)));
    }
    let unreadable = linter.unreadable(&input.unreadable);
    found.retain(|finding| unreadable.iter().all(|other| other.path != finding.path));
    found.extend(of_folder.into_iter().chain(unreadable));
    found.retain(|finding| options.asks_for(input, finding) || Config::is_fault(finding));
    linter.prove(&mut found);
    findings.par_extend(linter.gather(found).into_par_iter().map(|finding| Located::new(input, finding)));

    let is_checked = |path: &str| input.covers(path) && !config.excludes(path);
    let count = |all: &[Definition]| all.iter().filter(|it| is_checked(&it.path)).count();
    Checked {
        input,
        skills: skills.iter().filter(|skill| is_checked(&skill.path)).count(),
        commands: count(&analysis.contents.commands),
        subagents: count(&analysis.contents.subagents),
        other_files: other_files(input, &analysis, &config, &findings),
        has_content: has_content(&analysis) || !input.named.is_empty() || !findings.is_empty(),
        findings,
        placement: analysis.placement(),
        set_up: set_up::line(&analysis),
    }
}

fn holds_named(input: &Input, skill: &Skill) -> bool {
    let (folder, Some(dir)) = (&input.folder, &skill.dir) else { return false };
    let holds = |path: &str| inside(dir, path).or(inside(&folder.real_path(dir), &folder.real_path(path))).is_some();
    input.named.iter().any(|named| holds(&named.path))
}

/// Counts those that some rule looks at, and says which no rule does.
fn other_files(input: &Input, analysis: &Analysis, config: &Config, findings: &[Located]) -> usize {
    if input.named.is_empty() {
        return analysis.plugin_files().filter(|_| analysis.is_empty()).count();
    }
    let known = [known_files::all(), Config::FILES.to_vec()].concat();
    let is_looked_at = |path: &str| {
        !config.excludes(path) && (is_part(analysis, path) || known.iter().any(|name| ends_in(path, name)))
            || findings.iter().any(|located| located.finding.path == path)
    };
    let files = input.named.iter().filter(|named| !named.is_dir);
    let (looked_at, idle): (Vec<_>, Vec<_>) = files.partition(|named| is_looked_at(&named.path));
    if !idle.is_empty() {
        let names = first_few(idle.iter().map(|named| named.typed.to_string_lossy().fill()), 3);
        note(t!("not checked, being excluded or no part of a skill, a command or a subagent: {names}", names));
    }
    let is_main = |path: &str| analysis.skill(path).is_some() || analysis.registry().at(path).is_some();
    let in_dirs = input.folder.files.keys().filter(|path| {
        input.named.iter().any(|named| named.is_dir && named.covers(&input.folder, path)) && is_looked_at(path)
    });
    looked_at.iter().map(|named| &named.path).chain(in_dirs).filter(|path| !is_main(path)).count()
}
