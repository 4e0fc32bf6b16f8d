//! Why a skill does not trigger in one harness: the cause, how far it falls short, and the smallest remedy.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use skillpeek_checks::wiring::short_name;
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::{Budget, Cause, Harness, Installation, Outcome, Reason, Settings, Spot, Verdict};
use skillpeek_source::paths::{ancestors, file_name, is_at_home, parent};
use skillpeek_source::sentence::{Hole, Sentence, first_few};
use skillpeek_source::symlink::LinkState;
use skillpeek_source::t;

/// Each try works out a whole catalog, so only this many single steps are tried.
const MOST_TRIED: usize = 30;

#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    pub path: String,
    pub outcome: Outcome,
    pub cause: Sentence,
    pub cause_at: Option<Spot>,
    /// Where a limit is the cause.
    pub shortfall: Option<Sentence>,
    pub remedy: Sentence,
}

/// One for each skill or command that goes by `name`, the one that gets furthest first. Namesakes that lie where the
/// harness never looks are left out if there is another.
pub fn diagnose(analysis: &Analysis, harness: Harness, name: &str) -> Vec<Diagnosis> {
    let name = name.trim_start_matches(['/', '$']).trim_end_matches('/');
    let is_meant = |path: &str| {
        let known = Harness::REAL.iter().filter_map(|&it| analysis.catalog(it).verdicts.get(path)?.name.as_deref());
        let own = analysis.skill(path).into_iter().flat_map(|skill| [&skill.name].into_iter().chain(&skill.dir));
        known.chain(own.map(String::as_str)).chain([path]).any(|it| it == name || short_name(it) == name)
    };
    let mut meant = Vec::from_iter(analysis.catalog(harness).verdicts.iter().filter(|(path, _)| is_meant(path)));
    meant.sort_by_key(|(_, verdict)| (verdict.has(Cause::OutsideRoots), verdict.outcome));
    let in_sight = meant.iter().take_while(|(_, verdict)| !verdict.has(Cause::OutsideRoots)).count();
    meant.truncate(in_sight.max(1));
    if meant.is_empty() {
        return Vec::from_iter(without_main_file(analysis, name));
    }
    meant.into_iter().map(|(path, verdict)| of(analysis, harness, path, verdict)).collect()
}

/// What stands under `name` in a skills directory, and is no skill.
fn without_main_file(analysis: &Analysis, name: &str) -> Option<Diagnosis> {
    let is_meant = |path: &&str| file_name(path) == name && file_name(parent(path)) == "skills";
    let dangling = analysis.folder.links.iter().filter(|(_, link)| link.state == LinkState::Dangling);
    let (path, cause, remedy) = match dangling.map(|(path, _)| path.as_str()).find(is_meant) {
        Some(link) => (link, t!("it is a symbolic link that leads nowhere"), t!("Link it to the skill's folder anew.")),
        None => (
            analysis.folder.files.keys().flat_map(|path| ancestors(path)).find(is_meant)?,
            t!("its folder has no `SKILL.md`"),
            t!("Call its main file `SKILL.md`."),
        ),
    };
    Some(Diagnosis { path: path.into(), outcome: Outcome::NotFound, cause, cause_at: None, shortfall: None, remedy })
}

fn of(analysis: &Analysis, harness: Harness, path: &str, verdict: &Verdict) -> Diagnosis {
    let (path, outcome, cause_at) = (path.to_owned(), verdict.outcome, verdict.caused_at().cloned());
    let Some(reason) = verdict.main_reason() else {
        let cause = t!("the model gets its whole description, and chooses by that alone");
        let remedy =
            t!("Put the words that you use into the description. `skillpeek match` ranks them against the rest.");
        return Diagnosis { path, outcome, cause, cause_at, shortfall: None, remedy };
    };
    let (shortfall, remedy) = match &analysis.catalog(harness).budget {
        Some(budget) if reason.cause == Cause::Budget => {
            (Some(shortfall(budget)), room(analysis, harness, &path, verdict, budget))
        }
        _ => (None, remedy(analysis, harness, &path, verdict, reason)),
    };
    Diagnosis { path, outcome, cause: reason.message.clone(), cause_at, shortfall, remedy }
}

fn shortfall(Budget { wanted, limit, unit, .. }: &Budget) -> Sentence {
    let over = wanted.saturating_sub(*limit);
    t!("The catalog needs {wanted} {unit} and has {limit}, so {over} are missing.", wanted, unit, limit, over)
}

fn raise(budget: &Budget) -> Option<Sentence> {
    let setting = budget.enough.as_deref()?;
    Some(match &budget.set_at {
        Some(spot) => t!("Make room for all with `{setting}` in `{path}`.", setting, path = &*spot.path),
        None => t!("Make room for all with `{setting}` in its settings.", setting),
    })
}

fn remedy(analysis: &Analysis, harness: Harness, path: &str, verdict: &Verdict, reason: &Reason) -> Sentence {
    let profile = harness.profile();
    let linted = || {
        let findings = lint::in_skill(analysis, analysis.skill(path)?);
        let is_same = |it: &lint::Finding| reason.span.as_ref().is_none_or(|span| it.span.start == span.start);
        let mut own = findings.into_iter().filter(|it| it.harnesses.contains(&harness) && it.path == path);
        let finding = own.clone().find(is_same).or_else(|| own.next())?;
        let at = format!("{path}:{}", finding.start.line);
        Some(finding.fix.map_or(finding.help, |fix| t!("{fix}, at `{at}`.", fix = fix.title, at)))
    };
    match (reason.cause, &reason.elsewhere, &reason.rival, &verdict.user_types) {
        // Taking the line out would leave most plugins off.
        (Cause::NotInstalled, Some(spot), ..) => t!("Switch that plugin on; see `{at}`.", at = spot.to_string()),
        (_, Some(spot), ..) => t!("Change or remove what `{at}` says.", at = spot.to_string()),
        (Cause::NameClash | Cause::FolderClash, _, Some(rival), _) => {
            t!("Rename it, or remove `{rival}`.", rival = &**rival)
        }
        (Cause::ManualOnly, .., Some(command)) => {
            t!(
                "Type `{command}`, or take out {switch}.",
                command,
                switch = profile.manual_only.map(|how| how.fill()).unwrap_or_default()
            )
        }
        (Cause::NamesOnlyMode, ..) => {
            t!("Put `{setting}` into its settings.", setting = profile.descriptions_switch.unwrap_or_default())
        }
        (Cause::PathScoped, ..) => t!("Open a file that `paths` matches, or take `paths` out."),
        (Cause::OtherPackage, ..) => t!("Start the session there, or move the skill to the project's top."),
        (Cause::OutsideRoots, ..) => {
            let root = if is_at_home(path) { profile.home_root } else { profile.project_root };
            t!("Link or copy its folder into `{root}`.", root)
        }
        _ => linted().unwrap_or_else(|| t!("Mend that in `{path}`.", path)),
    }
}

/// What can be switched off in one step: a plugin, or a skill by itself.
struct Step<'a> {
    label: Sentence,
    paths: Vec<&'a str>,
    cost: usize,
    is_used: bool,
}

/// The least that gives the skill its whole entry. Each remedy is tried, since room that is made may go to another skill.
fn room(analysis: &Analysis, harness: Harness, path: &str, verdict: &Verdict, budget: &Budget) -> Sentence {
    let fits = |change: &dyn Fn(&mut Settings)| {
        let mut settings = analysis.settings.clone();
        change(&mut settings);
        let tried = Installation::new(analysis.folder, &settings, analysis.tokenizers);
        tried.catalog(harness).verdicts.get(path).is_some_and(|verdict| !verdict.has(Cause::Budget))
    };
    let without = |steps: &[Step]| {
        fits(&|it| it.switched_off.extend(steps.iter().flat_map(|step| &step.paths).map(|path| path.to_string())))
    };
    let mut steps = steps(analysis, harness, path, budget);
    steps.sort_by_key(|step| (step.is_used, Reverse(step.cost)));
    let (unused, used) = steps.split_at(steps.partition_point(|step| !step.is_used));
    // What the user calls is named only if the rest is not enough.
    let chosen = smallest(unused, &without)
        .or_else(|| fewest(unused, &without))
        .or_else(|| smallest(used, &without))
        .or_else(|| fewest(&steps, &without));
    let others = chosen.map(|steps| first_few(steps.iter().map(|step| step.label.clone()), 5));
    // One setting is less than several steps, but more than one: a larger catalog costs tokens in every request.
    let lasting = match (raise(budget).filter(|_| chosen.is_none_or(|steps| steps.len() > 1)), others) {
        (Some(raise), Some(others)) => Sentence::paragraph([raise, t!("Or switch off {others}.", others)]),
        (Some(raise), None) => raise,
        (None, Some(others)) => t!("Switch off {others}.", others),
        (None, None) => t!("Shorten its description: it does not fit even alone."),
    };
    let helps_to_use = harness.profile().favours_often_used && fits(&|it| _ = it.often_used.insert(path.into()));
    match verdict.user_types.as_ref().filter(|_| helps_to_use) {
        Some(command) => Sentence::paragraph([
            lasting,
            t!("Or use `{command}` more than the others: the most used keep theirs.", command),
        ]),
        None => lasting,
    }
}

/// Of `steps`, which come largest first, the smallest one that is enough.
fn smallest<'s, 'a>(steps: &'s [Step<'a>], is_enough: &dyn Fn(&[Step]) -> bool) -> Option<&'s [Step<'a>]> {
    steps.chunks(1).take(MOST_TRIED).rev().find(|step| is_enough(step))
}

/// The first few that are enough together.
fn fewest<'s, 'a>(steps: &'s [Step<'a>], is_enough: &dyn Fn(&[Step]) -> bool) -> Option<&'s [Step<'a>]> {
    let count = Vec::from_iter(0..=steps.len()).partition_point(|&count| !is_enough(&steps[..count]));
    steps.get(..count).filter(|steps| is_enough(steps))
}

fn steps<'a>(analysis: &'a Analysis, harness: Harness, spared: &str, budget: &Budget) -> Vec<Step<'a>> {
    let catalog = analysis.catalog(harness);
    let registry = analysis.registry();
    let plugin = |path: &str| registry.items[registry.at(path)?].node.plugin.as_deref();
    let mut steps: BTreeMap<(bool, &str), Step> = BTreeMap::new();
    // A plugin is switched off whole, so the skill's own is taken apart only where no setting makes room.
    let is_kept = |path: &str| budget.enough.is_some() && plugin(spared).is_some_and(|own| plugin(path) == Some(own));
    for entry in catalog.entries.iter().filter(|entry| entry.path != spared && !is_kept(&entry.path)) {
        let other = plugin(&entry.path).filter(|_| plugin(&entry.path) != plugin(spared));
        let label = other.map_or_else(|| t!("`{name}`", name = entry.name), |name| t!("the plugin `{name}`", name));
        let key = (other.is_some(), other.unwrap_or(&entry.path));
        let step = steps.entry(key).or_insert(Step { label, paths: Vec::new(), cost: 0, is_used: false });
        step.paths.push(&entry.path);
        step.cost += entry.cost;
        step.is_used |= entry.is_used;
    }
    steps.into_values().collect()
}
