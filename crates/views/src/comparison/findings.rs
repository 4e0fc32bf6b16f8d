//! Which findings are new. An old one stays old when it moves to another line or file, or its words are edited.

use rustc_hash::FxHashSet;
use skillpeek_checks::lint::{self, Finding, Severity, is_about_catalog};
use skillpeek_source::File;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::order::OrderBy;

use super::pairing::{Keys, Moves, Place, key, pair_off, unpaired};
use super::side::Side;

/// Of a finding's line and its characters, no more are read.
const MOST_BYTES: usize = 1_000;

/// The new ones; then how many errors and warnings are gone, and how many stay.
pub(super) fn new_findings(old: &Side, new: &Side, moves: &Moves) -> (Vec<Finding>, usize, usize) {
    let old_keys = Vec::from_iter(old.findings.iter().map(|it| keys(old, it, moves.old_place(old, &it.path))));
    let new_keys = Vec::from_iter(new.findings.iter().map(|it| keys(new, it, moves.new_place(new, &it.path))));
    let pairs = pair_off(&old_keys, &new_keys);
    let mut known_targets = FxHashSet::default();
    for finding in &old.findings {
        let part = moves.old_place(old, &finding.path).part;
        known_targets.extend(finding.targets.iter().map(|target| key((part, &finding.rule, finding.severity, target))));
    }
    let (mut fresh, mut staying) = (Vec::new(), Vec::new());
    for (finding, pair) in new.findings.iter().zip(&pairs) {
        let (part, earlier) = (moves.new_place(new, &finding.path).part, pair.map(|at| &old.findings[at]));
        let is_known = |target| {
            known_targets.contains(&key((part, &finding.rule, finding.severity, target)))
                || earlier.is_some_and(|earlier| earlier.targets.contains(target))
        };
        let is_old = if finding.targets.is_empty() { earlier.is_some() } else { finding.targets.iter().all(is_known) };
        if is_old { &mut staying } else { &mut fresh }.push(finding);
    }
    let gone = Vec::from_iter(unpaired(&pairs, old.findings.len()).into_iter().map(|at| &old.findings[at]));
    let mut fresh = gathered(new, fresh);
    fresh.order_by(|finding| finding.severity);
    fresh.iter_mut().for_each(|finding| finding.mask_keys(new.analysis.folder));
    let count = |side, findings| gathered(side, findings).iter().filter(|it| it.severity != Severity::Hint).count();
    (fresh, count(old, gone), count(new, staying))
}

/// As `lint` lists them, so that the counts agree with its own.
fn gathered(side: &Side, findings: Vec<&Finding>) -> Vec<Finding> {
    let mut gathered = lint::linter(side.analysis, side.config.clone()).gather(findings.into_iter().cloned().collect());
    gathered.iter_mut().for_each(|finding| finding.fix = None);
    gathered
}

fn keys(side: &Side, finding: &Finding, place: Place) -> Keys {
    let file = side.analysis.folder.files.get(&finding.path);
    let text = file.and_then(File::text).unwrap_or_default();
    let start = |span| text.get(span).map_or("", |part: &str| part[..part.floor_char_boundary(MOST_BYTES)].trim());
    let line = file.map_or("", |file| start(file.lines().around(text, finding.span.start)));
    let (rule, quoted, message) =
        ((&finding.rule, finding.severity), start(finding.span.clone()), finding.message.to_string());
    // A message may give a size or a line, which any edit changes.
    let gist = Vec::from_iter(message.split(' ').filter(|word| word.contains(char::is_alphabetic)));
    let is_spanned = !finding.span.is_empty();
    vec![
        key((rule, place, line, &message)),
        // It has moved within its skill, or with its line or its file to anywhere.
        key((rule, place.part, quoted)).filter(|_| is_spanned && !quoted.is_empty()),
        key((rule, line, quoted)).filter(|_| is_spanned && line.contains(char::is_alphanumeric)),
        file.filter(|_| place.part.is_none()).and_then(|file| key((rule, file.size(), start(0..text.len())))),
        // Its text was edited, and the trouble stays.
        key((rule, place, &gist)),
        file.and_then(|file| anchor(file, finding)).and_then(|anchor| key((rule, place, anchor))),
        key((rule, place.part, &gist)).filter(|_| place.part.is_some()),
        key(rule).filter(|_| is_about_catalog(finding)),
    ]
}

/// The field that a finding is in, or nothing for the whole file. `None` for one in the text, which may have many.
fn anchor(file: &File, finding: &Finding) -> Option<String> {
    let (frontmatter, start) = (Frontmatter::of(file), finding.span.start);
    let field = frontmatter.fields.iter().rfind(|field| field.key_span.start <= start && start < frontmatter.yaml.end);
    field.map(|field| field.key.clone()).or((start == 0 && finding.span.is_empty()).then(String::new))
}
