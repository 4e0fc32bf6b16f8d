//! Troubles of many skills together, which are reported once and not for each.

use rustc_hash::{FxHashMap, FxHashSet};
use skillpeek_harness::{Cause, Harness, Outcome, Placement, Session, Skill};
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::paths::{ancestors, file_name};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::editions::is_set_aside;
use super::phrasing::{some_of, who};
use super::rule::rules;
use super::scope::Scope;
use super::{Config, Finding, Rule};

rules! {
    RULES:

    OVERFLOW = Warning("catalog-overflow") {
        summary: "The skills together overflow a harness's catalog, so some lose their description or their entry.",
        help: Phrase("Shorten the longest descriptions, make seldom-used skills manual-only, or install fewer at once."),
        bad: Files(&[("billing-#/SKILL.md (×120)", "…")]),
        good: Files(&[("billing-#/SKILL.md (×20)", "…")]),
    }

    TOKEN_CEILING = Error("token-ceiling") {
        summary: "The catalog entries take more tokens than the ceiling that you set.",
        help: Phrase("Shorten the longest descriptions, starting with this one, or make seldom-used skills manual-only."),
        origin: "Your config",
        bad: Files(&[("billing-#/SKILL.md (×20)", "…"), (Config::FILE, "token-ceiling: 500\n")]),
        good: Files(&[("billing-#/SKILL.md (×2)", "…"), (Config::FILE, "token-ceiling: 500\n")]),
    }

    NO_ROOT = Warning("outside-skills-directories") {
        summary: "In a project, skills lie where no chosen harness looks.",
        bad: Files(&[
            (".agents/skills/billing/SKILL.md", "…"),
            (".agents/skills/tax/SKILL.md", "…"),
            (".agents/skill/refunds/SKILL.md", "…"),
        ]),
        good: Files(&[(".agents/skills/billing/SKILL.md", "…"), (".agents/skills/refunds/SKILL.md", "…")]),
    }

    OTHER_ROOT = Hint("one-harness-directory") {
        summary: "In a project, skills lie in a directory that only some of the chosen harnesses read.",
        bad: Files(&[(".claude/skills/billing/SKILL.md", "…")]),
        good: Files(&[(".claude/skills/billing/SKILL.md", "…"), (".agents/skills/billing/SKILL.md", "…")]),
    }
}

/// Whether the finding is about all entries together, so that the file which it points at is only one of many.
pub fn is_about_catalog(finding: &Finding) -> bool {
    [OVERFLOW.id, TOKEN_CEILING.id].contains(&&*finding.rule)
}

pub(super) fn check(scope: &Scope) -> Vec<Finding> {
    let sessions = |&harness: &Harness| scope.analysis.sessions(harness).iter().map(move |session| (harness, session));
    // The same skills overflow each catalog for one reason.
    let mut overflows: Vec<(&Option<String>, Finding)> = Vec::new();
    for (harness, session) in scope.harnesses.iter().flat_map(sessions) {
        let Some(finding) = overflow(scope, harness, session) else { continue };
        match overflows.iter_mut().find(|(plugin, _)| **plugin == session.plugin) {
            Some((_, first)) => {
                first.message = Sentence::paragraph([first.message.clone(), finding.message]);
                first.harnesses.push(harness);
            }
            None => overflows.push((&session.plugin, finding)),
        }
    }
    overflows.into_iter().map(|(_, finding)| finding).chain(ceiling(scope)).chain(outside_roots(scope)).collect()
}

/// At the description of the file at `path`.
fn finding(scope: &Scope, rule: &Rule, path: &str, message: Sentence) -> Finding {
    let file = scope.analysis.folder.files.get(path);
    let description = file.and_then(|file| Some(Frontmatter::of(file).field("description")?.key_span.clone()));
    rule.at(description.unwrap_or_default(), message).placed(path, file)
}

fn overflow(scope: &Scope, harness: Harness, Session { catalog, plugin, .. }: &Session) -> Option<Finding> {
    let (budget, mut first, mut losses) = (catalog.budget.as_ref()?, None, Vec::new());
    for outcome in [Outcome::Dropped, Outcome::NameOnly, Outcome::Cut] {
        let losers = catalog.verdicts.iter().filter(|(path, verdict)| {
            verdict.reasons.iter().any(|reason| reason.cause == Cause::Budget && reason.outcome == outcome)
                && !scope.config.excludes(path)
        });
        let (paths, names): (Vec<&String>, Vec<&str>) =
            losers.map(|(path, verdict)| (path, verdict.name.as_deref().unwrap_or(path))).unzip();
        first = first.or(paths.first().copied());
        let (count, names) = (names.len(), some_of(&names));
        losses.extend((count > 0).then(|| match outcome {
            Outcome::Dropped => t!("{count} with no entry at all ({names})", count, names),
            Outcome::NameOnly => t!("{count} with no description ({names})", count, names),
            _ => t!("{count} with a cut description ({names})", count, names),
        }));
    }
    let skills = plugin.as_ref().map_or(t!("these skills"), |plugin| t!("the skills of `{plugin}`", plugin));
    let message = t!(
        "Together {skills} need {wanted} {unit} of {harness}'s catalog, which holds {limit}. That leaves {losses}.",
        skills,
        wanted = budget.wanted,
        unit = budget.unit,
        harness,
        limit = budget.limit,
        losses = Sentence::list(losses)
    );
    Some(finding(scope, &OVERFLOW, first?, message).harnesses(&[harness]))
}

fn ceiling(scope: &Scope) -> Option<Finding> {
    let (analysis, ceiling) = (scope.analysis, scope.config.token_ceiling?);
    let (mut harnesses, mut counts) = (Vec::new(), Vec::new());
    for &harness in &scope.harnesses {
        let meter = analysis.meter(harness);
        let tokens: Option<usize> =
            analysis.session(harness, None).catalog.entries.iter().map(|entry| meter.text(&entry.text)).sum();
        if let Some(tokens) = tokens.filter(|&tokens| tokens > ceiling) {
            harnesses.push(harness);
            counts.push(t!("{tokens} in {harness}", tokens = meter.basis.format(Some(tokens)), harness));
        }
    }
    let entries = &analysis.session(*harnesses.first()?, None).catalog.entries;
    let longest =
        entries.iter().filter(|entry| !scope.config.excludes(&entry.path)).max_by_key(|entry| entry.text.len())?;
    let message = t!(ceiling => "The catalog entries are over the ceiling of {count} token: {counts}." | "The catalog entries are over the ceiling of {count} tokens: {counts}.", counts = Sentence::list(counts));
    Some(finding(scope, &TOKEN_CEILING, &longest.path, message).harnesses(&harnesses))
}

/// Skills in one directory that the same harnesses miss.
struct Missed<'a> {
    dir: &'a str,
    harnesses: Vec<Harness>,
    skills: Vec<&'a Skill>,
}

fn missed<'a>(scope: &Scope<'a>) -> Vec<Missed<'a>> {
    let analysis = scope.analysis;
    let verdict = |harness: Harness, skill: &Skill| analysis.catalog(harness).verdicts.get(&skill.path);
    // A harness misses nothing if its own directory holds a copy.
    let mut loaded = FxHashSet::default();
    for &harness in &scope.harnesses {
        let skills =
            analysis.skills().iter().filter(|skill| verdict(harness, skill).is_some_and(|it| it.name.is_some()));
        loaded.extend(skills.map(|skill| (harness, skill.name.as_str())));
    }
    let (mut groups, mut places): (Vec<Missed>, _) = (Vec::new(), FxHashMap::default());
    for skill in
        analysis.skills().iter().filter(|skill| !scope.config.excludes(&skill.path) && !is_set_aside(analysis, skill))
    {
        let misses = |harness: &Harness| {
            let reason = verdict(*harness, skill).and_then(|verdict| verdict.reasons.first());
            reason.is_some_and(|reason| reason.cause == Cause::OutsideRoots)
                && !loaded.contains(&(*harness, skill.name.as_str()))
        };
        let harnesses: Vec<Harness> = scope.harnesses.iter().copied().filter(misses).collect();
        let mut roots = Harness::REAL.iter().flat_map(|harness| harness.profile().project_roots);
        let is_nested = || {
            skill
                .dir
                .as_ref()
                .is_some_and(|dir| analysis.skill_holding(dir).is_some_and(|outer| outer.dir.as_deref() != Some("")))
        };
        // A skills directory further down belongs to a project of its own.
        if harnesses.is_empty() || is_nested() || roots.any(|root| skill.path.contains(&format!("/{root}/"))) {
            continue;
        }
        // However the skills are sorted below it, one directory is one thing to move.
        let above = || ancestors(skill.dir.as_ref().unwrap_or(&skill.path));
        let dir =
            above().filter(|dir| file_name(dir) == "skills").last().or_else(|| above().next()).unwrap_or_default();
        let at = *places.entry((dir, harnesses.clone())).or_insert(groups.len());
        match groups.get_mut(at) {
            Some(group) => group.skills.push(skill),
            None => groups.push(Missed { dir, harnesses, skills: vec![skill] }),
        }
    }
    groups
}

fn outside_roots(scope: &Scope) -> Vec<Finding> {
    let analysis = scope.analysis;
    if analysis.placement() != Placement::Project {
        return Vec::new();
    }
    let report = |Missed { dir, harnesses, skills }: &Missed| {
        let names = some_of(&Vec::from_iter(skills.iter().map(|skill| skill.name.as_str())));
        let dir = if dir.is_empty() { "." } else { dir };
        let (rule, message) = if *harnesses == scope.harnesses {
            (&NO_ROOT, t!("No chosen harness looks in `{dir}/`, which holds {names}.", dir, names))
        } else {
            let message = t!(harnesses.len() => "{who} does not look in `{dir}/`, which holds {names}." | "{who} do not look in `{dir}/`, which holds {names}.", who = who(harnesses), dir, names);
            (&OTHER_ROOT, message)
        };
        let shared = ".agents/skills";
        let (sharing, apart): (Vec<Harness>, Vec<Harness>) =
            harnesses.iter().partition(|harness| harness.profile().project_roots.contains(&shared));
        let place =
            |root: &str, users: &[Harness]| t!("`{root}` for {harnesses}", root, harnesses = Sentence::list(users));
        let own = apart.iter().map(|harness| place(harness.profile().project_root, &[*harness]));
        let places = own
            .chain((!sharing.is_empty()).then(|| place(shared, &sharing)))
            .reduce(|one, other| t!("{one}, and {other}", one, other));
        let help =
            t!("To use them in this project, copy or link them into {places}.", places = places.unwrap_or_default());
        rule.at(0..0, message).placed(&skills[0].path, None).help(help).harnesses(harnesses)
    };
    missed(scope).iter().map(report).collect()
}
