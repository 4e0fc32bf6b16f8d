//! The findings by rule, with one thing to do about each.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Doubt, FileDiff, Finding, Fix, Linter, Severity};
use skillpeek_source::change::Change;
use skillpeek_source::order::OrderBy;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

/// A rule may report some cases more mildly than others.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupKey {
    pub severity: Severity,
    pub rule: String,
}

impl GroupKey {
    fn has(&self, finding: &Finding) -> bool {
        finding.severity == self.severity && finding.rule == self.rule
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleGroup {
    pub key: GroupKey,
    /// The rule's.
    pub summary: String,
    /// As `lint` counts them, which makes one of a cause that many skills share.
    pub findings: usize,
    pub files: usize,
    /// How many places there are, and how many of them have a fix.
    pub places: usize,
    pub fixable: usize,
    /// What to do.
    pub advice: Sentence,
}

/// The changes that fix a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupFix {
    pub changes: Vec<Change>,
    /// Why the user should look first. `None` if every fix is proven harmless.
    pub caution: Option<Sentence>,
    /// What there is to look at.
    pub diffs: Vec<FileDiff>,
}

/// Their `findings` are still to be [counted](count).
pub(super) fn of(analysis: &Analysis, findings: &[Finding]) -> Vec<RuleGroup> {
    let mut by_key = BTreeMap::<_, Vec<&Finding>>::new();
    findings.iter().for_each(|finding| by_key.entry((finding.severity, &finding.rule)).or_default().push(finding));
    let group = |((severity, id), own): ((Severity, &String), Vec<&Finding>)| {
        let rule = lint::rule(id).ok().flatten();
        // Advice is wanted most where no fix helps.
        let mut first = own.iter().copied().find(|finding| finding.fix.is_none()).unwrap_or(own[0]).clone();
        first.mask_keys(analysis.folder);
        // Help on dead references goes on from a message that names them.
        if !first.targets.is_empty() {
            first.help = t!("Add what is missing, or take the references out.");
        }
        let is_shared = own.iter().all(|finding| finding.help == own[0].help && finding.targets.is_empty());
        let usual = rule.map(|rule| Sentence::from(rule.help)).filter(|help| !is_shared && !help.is_empty());
        RuleGroup {
            key: GroupKey { severity, rule: id.clone() },
            summary: rule.map_or("", |rule| rule.summary).into(),
            findings: 0,
            files: FxHashSet::from_iter(own.iter().map(|finding| &finding.path)).len(),
            places: own.len(),
            fixable: own.iter().filter(|finding| finding.fix.is_some()).count(),
            advice: usual.unwrap_or(first.help),
        }
    };
    let mut groups = Vec::from_iter(by_key.into_iter().map(group));
    groups.order_by(|group| (group.key.severity, Reverse(group.files)));
    groups
}

pub(super) fn count(groups: &mut [RuleGroup], gathered: &[Finding]) {
    for group in groups {
        group.findings = gathered.iter().filter(|finding| group.key.has(finding)).count();
    }
}

/// One for each place, with its fix proven.
pub fn findings_of(analysis: &Analysis, key: &GroupKey) -> Vec<Finding> {
    proven(&lint::linter(analysis, lint::config(analysis)), key)
}

fn proven(linter: &Linter, key: &GroupKey) -> Vec<Finding> {
    let mut findings = linter.findings(None);
    findings.retain(|finding| key.has(finding));
    linter.prove(&mut findings);
    findings
}

pub fn fix_of(analysis: &Analysis, key: &GroupKey) -> GroupFix {
    let linter = lint::linter(analysis, lint::config(analysis));
    let fixes = Vec::from_iter(proven(&linter, key).into_iter().filter_map(|finding| finding.fix));
    let doubted = |doubt: &Doubt| t!("Look before you apply it: {doubt}.", doubt = doubt.reason());
    let caution = fixes.iter().find_map(Fix::doubt).map(doubted).or_else(|| {
        (!fixes.iter().all(Fix::is_safe)).then(|| t!("Look before you apply it: it rests on a choice or a guess."))
    });
    let is_chosen = |finding: &Finding| key.has(finding);
    let fixed = if caution.is_some() { linter.fix_on_request(&is_chosen) } else { linter.fix_safely(&is_chosen) };
    // As moves, so that what is open or tried out follows them.
    let moves = fixed.moved.into_iter().map(|(to, from)| Change::Rename { from, to });
    let (mut changes, mut moved) = (Vec::from_iter(moves), analysis.folder.clone());
    if moved.apply(&changes).is_err() {
        changes.clear();
    }
    changes.extend(moved.changes_to(&fixed.folder));
    let caution = caution.map(|it| Sentence::paragraph([it].into_iter().chain(new_errors(analysis, &fixed.folder))));
    let diffs = if caution.is_some() { lint::preview(analysis.folder, &changes) } else { Vec::new() };
    GroupFix { changes, caution, diffs }
}

/// Fixes that are each sound may clash, as when two names are cut to the same.
fn new_errors(analysis: &Analysis, fixed: &Folder) -> Option<Sentence> {
    // Neither is given a vocabulary, so that they are judged alike.
    let [before, after] = [analysis.folder, fixed].map(|folder| {
        let analysis = Analysis::new(folder, analysis.settings, |_| None);
        let mut places = BTreeMap::<_, usize>::new();
        for finding in lint::linter(&analysis, lint::config(&analysis)).findings(None) {
            *places.entry(finding.rule).or_default() += usize::from(finding.severity == Severity::Error);
        }
        places
    });
    let grown = after.into_iter().filter(|(rule, errors)| errors > before.get(rule).unwrap_or(&0));
    let rules = Vec::from_iter(grown.map(|(rule, _)| t!("`{rule}`", rule)));
    (!rules.is_empty()).then(|| t!("Afterwards there are new errors of {rules}.", rules = Sentence::list(rules)))
}
