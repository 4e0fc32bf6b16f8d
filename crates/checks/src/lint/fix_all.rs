//! Proving fixes safe, and applying those that are.

use skillpeek_harness::Skill;
use skillpeek_source::Folder;
use skillpeek_source::code_page::{self, Decode};

use super::gate::{self, Proposal, Purpose, Review};
use super::{Finding, Fix, Linter, Standing};
use crate::Analysis;

/// A round makes one change to a frontmatter, and none has this many slips that can be mended.
const MOST_ROUNDS: usize = 40;

impl Linter<'_> {
    /// Sends each fix whose intent is plain through the gate. Until then none is safe.
    pub fn prove(&self, findings: &mut [Finding]) {
        self.review(findings);
    }

    /// The folder after every safe fix, in one skill or in all, repeated until none is left.
    pub fn fix_all(&self, only: Option<&Skill>) -> Folder {
        let Some(mut folder) = self.fix_once(only) else { return self.analysis.folder.clone() };
        for _ in 1..MOST_ROUNDS {
            let analysis = Analysis::new(&folder, self.analysis.settings, self.analysis.tokenizers);
            let Some(fixed) = crate::lint::linter(&analysis, self.config.clone()).fix_once(only) else { break };
            folder = fixed;
        }
        folder
    }

    /// The folder with each skill that is reported for its code page saved again as UTF-8. The user has chosen `decode`,
    /// so there is nothing to prove.
    pub fn converted(&self, decode: Decode) -> Folder {
        let mut folder = self.analysis.folder.clone();
        let findings = self.own_skills().into_iter().flat_map(|skill| self.skill(skill));
        for finding in findings.filter(|it| it.needs_code_page() && self.may_rewrite(&it.path)) {
            let file = code_page::converted(&folder.files[&finding.path], decode);
            folder.files.extend(file.map(|file| (finding.path, file)));
        }
        folder
    }

    fn fix_once(&self, only: Option<&Skill>) -> Option<Folder> {
        let mut findings: Vec<Finding> = match only {
            // A fix may rename the main file, so a skill is known by its folder.
            Some(only) => {
                let is_same = |skill: &&Skill| skill.path == only.path || only.dir.is_some() && skill.dir == only.dir;
                self.analysis.skills().iter().filter(is_same).flat_map(|skill| self.skill(skill)).collect()
            }
            None => self.own_skills().into_iter().flat_map(|skill| self.skill(skill)).chain(self.folder()).collect(),
        };
        self.review(&mut findings)
    }

    fn review(&self, findings: &mut [Finding]) -> Option<Folder> {
        let fixes = findings.iter_mut().filter_map(|finding| finding.fix.as_mut());
        let fixes: Vec<&mut Fix> = fixes.filter(|fix| fix.standing == Standing::Plain).collect();
        let proposals: Vec<Proposal> = fixes.iter().map(|fix| fix.changes.as_slice()).collect();
        let Review { results, folder } = gate::review(self, &proposals, Purpose::Mend);
        for (fix, result) in fixes.into_iter().zip(results) {
            fix.standing = result.map_or_else(Standing::Doubted, |()| Standing::Safe);
        }
        folder
    }
}
