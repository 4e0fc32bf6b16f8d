//! What changed for each skill: its files, verdicts, entries, tokens and trigger tests.

use std::collections::BTreeMap;

use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::routing::{self, Request, Rewording};
use skillpeek_harness::{Entry, Harness, Verdict};
use skillpeek_source::File;
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{file_name, inside};
use skillpeek_source::sentence::Sentence;

use super::facts::{Change, EntryChange, SkillChange, TestChange, TokenChange, Trend, VerdictChange};
use super::pairing::{Moves, unpaired};
use super::side::{Part, Side};
use crate::levels::{self, Levels};

/// A part in its folder.
#[derive(Clone, Copy)]
struct Version<'v> {
    side: &'v Side<'v>,
    part: &'v Part<'v>,
}

pub(super) fn changed(old: &Side, new: &Side, moves: &Moves, counted: &[Harness]) -> Vec<SkillChange> {
    let before = |at: usize| Version { side: old, part: &old.parts[at] };
    let after = new.parts.iter().map(|part| Version { side: new, part });
    let staying = moves.origins.iter().zip(after).map(|(origin, after)| (origin.map(before), Some(after)));
    let removed = unpaired(&moves.origins, old.parts.len()).into_iter().map(|at| (Some(before(at)), None));
    let harnesses = &new.harnesses;
    let mut all = Vec::from_iter(staying.chain(removed).filter_map(|(old, new)| one(old, new, harnesses, counted)));
    all.order_by(|skill| skill.path.clone());
    all
}

fn one(old: Option<Version>, new: Option<Version>, harnesses: &[Harness], counted: &[Harness]) -> Option<SkillChange> {
    let Part { path, name, .. } = *new.or(old)?.part;
    let files = files(old, new);
    let change = match (old, new) {
        (None, _) => Change::Added,
        (_, None) => Change::Removed,
        (Some(old), _) if old.part.path != path || old.part.name != name => Change::Moved,
        _ if files.is_empty() => Change::Affected,
        _ => Change::Changed,
    };
    let verdicts = Vec::from_iter(harnesses.iter().filter_map(|&harness| verdict(old, new?, harness)));
    let entries = Vec::from_iter(harnesses.iter().filter_map(|&harness| entry(old, new, harness)));
    let (tests, tests_fault) = new.map(|new| tests(old, new)).unwrap_or_default();
    if change == Change::Affected && verdicts.is_empty() && entries.is_empty() && tests.is_empty() {
        return None;
    }
    let is_reworded = change != Change::Affected && entries.iter().any(|entry| entry.is_reworded);
    Some(SkillChange {
        path: path.to_owned(),
        name: name.to_owned(),
        change,
        from: old.map(|old| old.part.path.to_owned()).filter(|from| from != path),
        files,
        verdicts,
        entries,
        description: old.zip(new).filter(|_| is_reworded).and_then(|(old, new)| description(old, new)),
        tokens: tokens(old, new, counted),
        tests,
        tests_fault,
    })
}

impl<'v> Version<'v> {
    /// By their paths from its folder. Those of a skill inside it are that skill's.
    fn files(self) -> BTreeMap<&'v str, &'v File> {
        let Some(dir) = self.part.dir() else { return [(file_name(self.part.path), self.part.file)].into() };
        let analysis = self.side.analysis;
        let own = analysis.folder.owned_by(dir).filter(|(path, _)| analysis.skill_holding(path) == self.part.skill);
        own.filter_map(|(path, file)| Some((inside(dir, path)?, file))).collect()
    }

    fn verdict(self, harness: Harness) -> Option<&'v Verdict> {
        self.side.analysis.catalog(harness).verdicts.get(self.part.path)
    }

    fn entry(self, harness: Harness) -> Option<&'v Entry> {
        self.side.analysis.catalog(harness).entries.get(self.verdict(harness)?.entry?)
    }

    fn masked(self, text: &str) -> String {
        masked_quote(Some(self.part.file), text)
    }

    fn levels(self, harness: Harness) -> Option<Levels> {
        let (analysis, skill) = (self.side.analysis, self.part.skill?);
        Some(levels::levels(analysis, harness, skill, &analysis.tree(skill)))
    }

    fn requests(self) -> Result<Vec<Request>, Sentence> {
        self.part.skill.map_or(Ok(Vec::new()), |skill| routing::tests_of(self.side.analysis.folder, skill))
    }
}

fn files(old: Option<Version>, new: Option<Version>) -> Vec<String> {
    let [old, new] = [old, new].map(|version| version.map(Version::files).unwrap_or_default());
    let edited = new.iter().filter(|(path, file)| old.get(*path).is_none_or(|other| !is_same(file, other)));
    let gone = old.iter().filter(|(path, _)| !new.contains_key(*path));
    edited.chain(gone).map(|(path, _)| (*path).to_owned()).collect()
}

/// Line ends are the checkout's, and a mode counts only where both sides know theirs.
fn is_same(one: &File, other: &File) -> bool {
    let has_same_content = match (one.text().zip(other.text()), one.bytes().zip(other.bytes())) {
        (Some((one, other)), _) => one == other || one.lines().eq(other.lines()),
        (_, Some((one, other))) => one == other,
        _ => one.size() == other.size(),
    };
    has_same_content && (one.executable == other.executable || !one.mode_is_known || !other.mode_is_known)
}

fn verdict(old: Option<Version>, new: Version, harness: Harness) -> Option<VerdictChange> {
    let (before, after) = (old.and_then(|old| old.verdict(harness)), new.verdict(harness)?);
    let lost = |verdict: &Verdict| verdict.loss().map(|_| verdict.outcome);
    let trend = match before {
        None if lost(after).is_none() => return None,
        None => Trend::Neutral,
        Some(before) if before.outcome == after.outcome => return None,
        Some(before) if after.outcome > before.outcome && lost(after).is_some() => Trend::Worse,
        Some(before) if after.outcome < before.outcome && lost(before).is_some() => Trend::Better,
        Some(_) => Trend::Neutral,
    };
    // Between two ways of not arriving there is nothing to choose.
    let never_arrives = |verdict: &Verdict| verdict.entry.is_none() && verdict.loss().is_some();
    let reason = after.main_reason();
    Some(VerdictChange {
        harness,
        before: before.map(|verdict| verdict.outcome),
        after: after.outcome,
        trend: if before.is_some_and(never_arrives) && never_arrives(after) { Trend::Neutral } else { trend },
        reason: reason.map(|reason| Sentence::verbatim(new.masked(&reason.message.to_string()))),
        cause: reason.map(|reason| reason.cause),
    })
}

fn entry(old: Option<Version>, new: Option<Version>, harness: Harness) -> Option<EntryChange> {
    let (before, after) = (old.and_then(|it| it.entry(harness)), new.and_then(|it| it.entry(harness)));
    let masked = |version: Option<Version>, entry: Option<&Entry>| Some(version?.masked(&entry?.text));
    (before.map(|it| &it.text) != after.map(|it| &it.text)).then(|| EntryChange {
        harness,
        before: masked(old, before),
        after: masked(new, after),
        is_reworded: before.map(|it| (&it.name, &it.description)) != after.map(|it| (&it.name, &it.description)),
    })
}

fn description(old: Version, new: Version) -> Option<Rewording> {
    let (before, after) = (old.side.router().candidate(old.part.path)?, new.side.router().candidate(new.part.path)?);
    let masked = routing::Candidate { description: old.masked(&before.description), ..before.clone() };
    (before.description != after.description).then(|| routing::rewording(&masked, after))
}

fn tokens(old: Option<Version>, new: Option<Version>, counted: &[Harness]) -> Vec<TokenChange> {
    let one = |&harness: &Harness| {
        let (before, after) = (old.and_then(|it| it.levels(harness)), new.and_then(|it| it.levels(harness)));
        let basis = new.or(old)?.side.analysis.meter(harness).basis;
        before.or(after).map(|_| TokenChange { harness, before, after, basis })
    };
    counted.iter().filter_map(one).collect()
}

/// Today's requests are tried on both catalogs, so that a request and the edit that breaks it may come together.
fn tests(old: Option<Version>, new: Version) -> (Vec<TestChange>, Option<Sentence>) {
    let (before, after) = match (old.map_or(Ok(Vec::new()), Version::requests), new.requests()) {
        (before, Ok(after)) => (before.unwrap_or_default(), after),
        (before, Err(fault)) => return (Vec::new(), before.is_ok().then_some(fault)),
    };
    let trial = |version: Version, request| version.side.router().trial(version.part.path, request);
    let gone = before.iter().filter(|request| !after.contains(request)).map(|request| (request, None));
    let tried = after.iter().map(|request| (request, Some(trial(new, request))));
    let changes = tried.chain(gone).filter_map(|(request, now)| {
        let (passed_before, passed) = (old.map(|old| trial(old, request).passed), now.as_ref().map(|it| it.passed));
        let trend = match (passed_before, passed) {
            (Some(true), Some(false)) => Trend::Worse,
            (Some(false), Some(true)) => Trend::Better,
            (_, Some(_)) if before.contains(request) => return None,
            _ => Trend::Neutral,
        };
        let (query, should_trigger) = (masked_quote(None, &request.query), request.should_trigger);
        // The reason quotes words of the request, which may be pieces of a key.
        let why = now.filter(|_| query == request.query).map(|trial| trial.summary);
        Some(TestChange { query, should_trigger, passed_before, passed, trend, why })
    });
    (changes.collect(), None)
}
