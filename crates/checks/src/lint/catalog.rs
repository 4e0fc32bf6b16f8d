//! Troubles of many skills together, which are reported once and not for each.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_harness::{Cause, Harness, Outcome, Placement, Skill};
use skillpeek_source::format::{in_words, plural, thousands};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::parent;

use super::config::BAD_CONFIG;
use super::phrasing::some_of;
use super::subject::{they, titles};
use super::{Config, Finding, Linter, Rule, Sample, Severity};

pub(super) const RULES: &[&Rule] = &[&OVERFLOW, &TOKEN_CEILING, &NO_ROOT, &OTHER_ROOT, &BAD_CONFIG];

const OVERFLOW: Rule = Rule {
    id: "catalog-overflow",
    severity: Severity::Warning,
    summary: "The skills together overflow a harness's catalog, so some lose their description or their entry.",
    origin: "Observed in the harnesses",
    bad: Sample::Files(&[("billing-#/SKILL.md (×120)", "…")]),
    good: Sample::Files(&[("billing-#/SKILL.md (×20)", "…")]),
}
.lean();

const TOKEN_CEILING: Rule = Rule {
    id: "token-ceiling",
    severity: Severity::Error,
    summary: "The catalog entries take more tokens than the ceiling that you set.",
    origin: "Your config",
    bad: Sample::Files(&[("billing-#/SKILL.md (×20)", "…"), (Config::FILE, "token-ceiling: 500\n")]),
    good: Sample::Files(&[("billing-#/SKILL.md (×2)", "…"), (Config::FILE, "token-ceiling: 500\n")]),
}
.lean();

const NO_ROOT: Rule = Rule {
    id: "outside-skills-directories",
    severity: Severity::Warning,
    summary: "In a project, skills lie where no chosen harness looks.",
    origin: "Observed in the harnesses",
    bad: Sample::Files(&[
        (".agents/skills/billing/SKILL.md", "…"),
        (".agents/skills/tax/SKILL.md", "…"),
        (".agents/skill/refunds/SKILL.md", "…"),
    ]),
    good: Sample::Files(&[(".agents/skills/billing/SKILL.md", "…"), (".agents/skills/refunds/SKILL.md", "…")]),
}
.lean();

const OTHER_ROOT: Rule = Rule {
    id: "one-harness-directory",
    severity: Severity::Hint,
    summary: "In a project, skills lie in a directory that only some of the chosen harnesses read.",
    origin: "Observed in the harnesses",
    bad: Sample::Files(&[(".claude/skills/billing/SKILL.md", "…")]),
    good: Sample::Files(&[(".claude/skills/billing/SKILL.md", "…"), (".agents/skills/billing/SKILL.md", "…")]),
}
.lean();

pub(super) fn check(linter: &Linter) -> Vec<Finding> {
    let overflows = linter.harnesses.iter().filter_map(|&harness| overflow(linter, harness));
    overflows.chain(ceiling(linter)).chain(outside_roots(linter)).collect()
}

/// At the description of the file at `path`.
fn finding(linter: &Linter, rule: &Rule, path: &str, message: String) -> Finding {
    let folder = linter.analysis.folder;
    let description =
        folder.files.get(path).and_then(|file| Some(Frontmatter::of(file).field("description")?.key_span.clone()));
    rule.at(folder, path, description.unwrap_or_default(), message)
}

fn overflow(linter: &Linter, harness: Harness) -> Option<Finding> {
    let catalog = linter.analysis.catalog(harness);
    let (budget, mut first, mut losses) = (catalog.budget.as_ref()?, None, Vec::new());
    for (outcome, loss) in [
        (Outcome::Dropped, "no entry at all"),
        (Outcome::NameOnly, "no description"),
        (Outcome::Cut, "a cut description"),
    ] {
        let losers = catalog.verdicts.iter().filter(|(path, verdict)| {
            verdict.reasons.iter().any(|reason| reason.cause == Cause::Budget && reason.outcome == outcome)
                && !linter.config.excludes(path)
        });
        let (paths, names): (Vec<&String>, Vec<&str>) =
            losers.map(|(path, verdict)| (path, verdict.name.as_deref().unwrap_or(path))).unzip();
        first = first.or(paths.first().copied());
        if !names.is_empty() {
            losses.push(format!("{} with {loss} ({})", thousands(names.len()), some_of(&names)));
        }
    }
    let (wanted, limit) = (thousands(budget.wanted), thousands(budget.limit));
    let message = format!(
        "Together these skills need {wanted} {} of {}'s catalog, which holds {limit}. That leaves {}.",
        budget.unit,
        harness.title(),
        in_words(losses)
    );
    let help = "Shorten the longest descriptions, make seldom-used skills manual-only, or install fewer at once.";
    Some(finding(linter, &OVERFLOW, first?, message).help(help).harnesses(&[harness]))
}

fn ceiling(linter: &Linter) -> Option<Finding> {
    let (analysis, ceiling) = (linter.analysis, linter.config.token_ceiling?);
    let (mut harnesses, mut counts) = (Vec::new(), Vec::new());
    for &harness in &linter.harnesses {
        let meter = analysis.meter(harness);
        let tokens: Option<usize> = analysis.catalog(harness).entries.iter().map(|entry| meter.text(&entry.text)).sum();
        if let Some(tokens) = tokens.filter(|&tokens| tokens > ceiling) {
            harnesses.push(harness);
            counts.push(format!("{} in {}", meter.basis.format(Some(tokens)), harness.title()));
        }
    }
    let entries = &analysis.catalog(*harnesses.first()?).entries;
    let longest =
        entries.iter().filter(|entry| !linter.config.excludes(&entry.path)).max_by_key(|entry| entry.text.len())?;
    let message =
        format!("The catalog entries are over the ceiling of {}: {}.", plural(ceiling, "token"), in_words(counts));
    let help = "Shorten the longest descriptions, starting with this one, or make seldom-used skills manual-only.";
    Some(finding(linter, &TOKEN_CEILING, &longest.path, message).help(help).harnesses(&harnesses))
}

/// Skills in one directory that the same harnesses miss.
struct Missed<'a> {
    dir: &'a str,
    harnesses: Vec<Harness>,
    skills: Vec<&'a Skill>,
}

fn missed<'a>(linter: &Linter<'a>) -> Vec<Missed<'a>> {
    let analysis = linter.analysis;
    let verdict = |harness: Harness, skill: &Skill| analysis.catalog(harness).verdicts.get(&skill.path);
    // A harness misses nothing if its own directory holds a copy.
    let mut loaded = FxHashSet::default();
    for &harness in &linter.harnesses {
        let skills =
            analysis.skills().iter().filter(|skill| verdict(harness, skill).is_some_and(|it| it.name.is_some()));
        loaded.extend(skills.map(|skill| (harness, skill.name.as_str())));
    }
    let (mut groups, mut places): (Vec<Missed>, _) = (Vec::new(), FxHashMap::default());
    for skill in analysis.skills().iter().filter(|skill| !linter.config.excludes(&skill.path)) {
        let misses = |harness: &Harness| {
            let reason = verdict(*harness, skill).and_then(|verdict| verdict.reasons.first());
            reason.is_some_and(|reason| reason.cause == Cause::OutsideRoots)
                && !loaded.contains(&(*harness, skill.name.as_str()))
        };
        let harnesses: Vec<Harness> = linter.harnesses.iter().copied().filter(misses).collect();
        let mut roots = Harness::REAL.iter().flat_map(|harness| harness.profile().project_roots);
        // A skills directory further down belongs to a project of its own.
        if harnesses.is_empty() || roots.any(|root| skill.path.contains(&format!("/{root}/"))) {
            continue;
        }
        let dir = parent(skill.dir.as_ref().unwrap_or(&skill.path));
        let at = *places.entry((dir, harnesses.clone())).or_insert(groups.len());
        match groups.get_mut(at) {
            Some(group) => group.skills.push(skill),
            None => groups.push(Missed { dir, harnesses, skills: vec![skill] }),
        }
    }
    groups
}

fn outside_roots(linter: &Linter) -> Vec<Finding> {
    let analysis = linter.analysis;
    if analysis.placement() != Placement::Project {
        return Vec::new();
    }
    let report = |Missed { dir, harnesses, skills }: &Missed| {
        let (rule, who) = if *harnesses == linter.harnesses {
            (&NO_ROOT, "No chosen harness looks".to_owned())
        } else {
            (&OTHER_ROOT, format!("{} not look", they(harnesses, "do")))
        };
        let names: Vec<&str> = skills.iter().map(|skill| skill.name.as_str()).collect();
        let message =
            format!("{who} in `{}/`, which holds {}.", if dir.is_empty() { "." } else { dir }, some_of(&names));
        let shared = ".agents/skills";
        let (sharing, apart): (Vec<Harness>, Vec<Harness>) =
            harnesses.iter().partition(|harness| harness.profile().project_roots.contains(&shared));
        let own = apart.iter().map(|harness| format!("`{}` for {}", harness.profile().project_root, harness.title()));
        let places = own.chain((!sharing.is_empty()).then(|| format!("`{shared}` for {}", titles(&sharing))));
        let help = format!(
            "To use them in this project, copy or link them into {}.",
            places.collect::<Vec<_>>().join(", and ")
        );
        rule.at(analysis.folder, &skills[0].path, 0..0, message).help(&help).harnesses(harnesses)
    };
    missed(linter).iter().map(report).collect()
}
