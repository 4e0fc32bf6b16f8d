//! A comparison in words: one line, then what needs the reader with the worst first, then each skill.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_checks::audit::Section;
use skillpeek_checks::lint::Severity;
use skillpeek_checks::routing::TESTS_FILE;
use skillpeek_harness::{Cause, Harness, Outcome};
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{join, parent};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::facts::{Change, Comparison, EntryChange, Run, SkillChange, TestChange, Trend, VerdictChange};
use super::pairing::key;
use super::words;
use crate::diff::{self, Kind, Line};

/// So many points of one kind come first, and the rest after those of the other kinds, which they must not bury.
const LEADING: usize = 3;
/// Of the audit's facts about one skill that only act if the model chooses to.
const MOST_QUIET_RUNS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub tone: Tone,
    pub headline: Sentence,
    pub points: Vec<Point>,
    /// Each skill whose own files changed.
    pub details: Vec<Detail>,
    /// The lesser facts that belong to none of those.
    pub elsewhere: Vec<Point>,
    pub closing: Sentence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// It makes the comparison fail.
    Worse,
    /// A reviewer should see it.
    Notable,
    Plain,
    Better,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub tone: Tone,
    /// Code is set in backticks.
    pub text: Sentence,
    /// The author's own line.
    pub quote: Option<String>,
    /// A file of the new folder, and a line of it.
    pub place: Option<(String, Option<usize>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub path: String,
    pub change: Sentence,
    /// The lines of its entry that differ.
    pub entry: Vec<Line>,
    pub points: Vec<Point>,
}

/// Points by the main file of the skill that they are about, if they are about one.
type BySkill<'a> = BTreeMap<Option<&'a str>, Vec<Point>>;

/// The kinds of point, the worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Error,
    Verdict,
    Test,
    Gutted,
    Run,
    Hidden,
    Config,
    Removed,
    Withheld,
    NewTest,
    Warning,
}

const TOPICS: [Topic; 11] = {
    use Topic::*;
    [Error, Verdict, Test, Gutted, Run, Hidden, Config, Removed, Withheld, NewTest, Warning]
};

impl Topic {
    fn tone(self) -> Tone {
        if self <= Self::Test { Tone::Worse } else { Tone::Notable }
    }

    fn counted(self, count: usize) -> Sentence {
        match self {
            Self::Error => t!(count => "{count} new error" | "{count} new errors"),
            Self::Verdict => t!(count => "{count} skill with a worse verdict" | "{count} skills with a worse verdict"),
            Self::Test => t!(count => "{count} trigger test that now fails" | "{count} trigger tests that now fail"),
            Self::Gutted => {
                t!(count => "{count} description that lost its words" | "{count} descriptions that lost their words")
            }
            Self::Run => {
                t!(count => "{count} new hook, command or permission" | "{count} new hooks, commands or permissions")
            }
            Self::Hidden => t!(count => "{count} new key or hidden text" | "{count} new keys or hidden texts"),
            Self::Config => t!("a change in what is checked"),
            Self::Removed => t!(count => "{count} removed skill" | "{count} removed skills"),
            Self::Withheld => {
                t!(count => "{count} skill that the model gets less of" | "{count} skills that the model gets less of")
            }
            Self::NewTest => {
                t!(count => "{count} trigger test that is gone or fails from the start" | "{count} trigger tests that are gone or fail from the start")
            }
            Self::Warning => t!(count => "{count} new warning" | "{count} new warnings"),
        }
    }
}

impl Tone {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Worse => "✗",
            Self::Notable => "!",
            Self::Plain => "·",
            Self::Better => "✓",
        }
    }
}

impl Point {
    fn new(tone: Tone, text: Sentence) -> Self {
        Self { tone, text, quote: None, place: None }
    }

    fn of_run(run: &Run, tone: Tone, is_new: bool) -> Self {
        let (fact, text) = (&run.fact, words::run(run, is_new));
        let place = is_new.then(|| (fact.path.clone(), (!fact.is_file()).then_some(fact.line)));
        Self { tone, text, quote: (!fact.is_file() || !is_new).then(|| fact.excerpt.clone()), place }
    }
}

/// The points that come first, and how many things each topic's stand for.
#[derive(Default)]
struct Top {
    points: [Vec<Point>; TOPICS.len()],
    counts: [usize; TOPICS.len()],
}

impl Top {
    fn add(&mut self, topic: Topic, count: usize, text: Sentence, place: Option<(&str, Option<usize>)>) {
        let place = place.map(|(path, line)| (path.to_owned(), line));
        self.push(topic, count, Point { place, ..Point::new(topic.tone(), text) });
    }

    fn push(&mut self, topic: Topic, count: usize, point: Point) {
        self.points[topic as usize].push(point);
        self.counts[topic as usize] += count;
    }

    fn counted(&self, tone: Tone) -> Sentence {
        let topics = TOPICS.into_iter().zip(self.counts).filter(|(topic, count)| topic.tone() == tone && *count > 0);
        Sentence::list(topics.map(|(topic, count)| topic.counted(count)))
    }

    fn headline(&self, changed: usize) -> (Tone, Sentence) {
        let (worse, notable) = (self.counted(Tone::Worse), self.counted(Tone::Notable));
        match (worse.is_empty(), notable.is_empty()) {
            (false, true) => (Tone::Worse, t!("This is worse: {worse}.", worse)),
            (false, false) => (Tone::Worse, t!("This is worse: {worse}. Also look at {notable}.", worse, notable)),
            (true, false) => (Tone::Notable, t!("Look at {notable}.", notable)),
            _ if changed == 0 => (Tone::Plain, t!("No skill has changed, and there is no new error or warning.")),
            _ => (
                Tone::Plain,
                t!(changed =>
                    "{count} skill has changed, with no new error or warning and no worse verdict or test." |
                    "{count} skills have changed, with no new error or warning and no worse verdict or test."
                ),
            ),
        }
    }

    fn in_order(self) -> Vec<Point> {
        let mut all = Vec::from_iter(self.points.into_iter().flat_map(|points| points.into_iter().enumerate()));
        all.order_by(|(nth, _)| *nth >= LEADING);
        all.into_iter().map(|(_, point)| point).collect()
    }
}

impl Comparison {
    /// Entries and tokens are shown for `harness` where it has them.
    pub fn summary(&self, harness: Harness) -> Summary {
        let mut top = Top::default();
        for finding in self.findings.iter().filter(|finding| finding.severity != Severity::Hint) {
            let topic = if finding.severity == Severity::Error { Topic::Error } else { Topic::Warning };
            top.add(topic, 1, words::finding(finding), Some((&finding.path, Some(finding.start.line))));
        }
        let (bystanders, edited): (Vec<_>, Vec<_>) = self.skills.iter().partition(|it| it.change == Change::Affected);
        let mut quiet = self.quiet_runs(&mut top);
        self.add_what_is_gone(&mut top);
        let (mut turns, mut details) = (verdicts(&self.skills, &mut top), Vec::new());
        for skill in edited {
            let mut points = turns.remove(&Some(&*skill.path)).unwrap_or_default();
            points.extend(own_points(skill, harness, &mut top));
            points.extend(quiet.remove(&Some(&*skill.path)).map(shortened).unwrap_or_default());
            let (path, change) = (skill.path.clone(), words::change(skill));
            let shown = reworded_entry(skill, harness);
            let other = shown.map(|entry| entry.harness).filter(|other| *other != harness);
            let whose = other.map(|other| t!("That is its entry in {other}.", other));
            points.splice(..0, whose.map(|text| Point::new(Tone::Plain, text)));
            details.push(Detail { path, change, entry: shown.map(differing_lines).unwrap_or_default(), points });
        }
        let mut elsewhere = Vec::from_iter(turns.into_values().flatten());
        elsewhere.extend(bystanders.iter().flat_map(|skill| tests(skill, &mut top)));
        elsewhere.extend(reworded(&bystanders));
        elsewhere.extend(shortened(quiet.into_values().flatten().collect()));
        top.counts[Topic::Verdict as usize] = self.skills.iter().filter(|skill| skill.arrives_worse()).count();
        top.counts[Topic::Withheld as usize] =
            self.skills.iter().filter(|it| it.verdicts.iter().any(is_withheld)).count();
        let (tone, headline) = top.headline(self.skills.len());
        Summary { tone, headline, points: top.in_order(), details, elsewhere, closing: self.closing() }
    }

    /// These make no finding, and take some away.
    fn add_what_is_gone(&self, top: &mut Top) {
        if self.has_new_config {
            top.add(Topic::Config, 1, t!("The config has changed, and each side is checked under its own."), None);
        }
        let names = Vec::from_iter(self.unchecked.iter().map(String::as_str));
        if !names.is_empty() {
            let text = t!(names.len() => "{names} is no longer checked." | "{names} are no longer checked.", names = words::names(&names));
            top.add(Topic::Config, 1, text, None);
        }
        let names = Vec::from_iter(self.skills.iter().filter(|it| it.change == Change::Removed).map(|it| &*it.name));
        if !names.is_empty() {
            let text = t!(names.len() => "{names} is removed." | "{names} are removed.", names = words::names(&names));
            top.add(Topic::Removed, names.len(), text, None);
        }
    }

    /// Sends to the top what acts without being chosen or cannot be seen, and gives the rest by skill.
    fn quiet_runs(&self, top: &mut Top) -> BySkill<'_> {
        let is_loud =
            |run: &Run| run.section.is_shown_whole() || matches!(run.section, Section::Hidden | Section::Keys);
        let mut quiet = BySkill::new();
        for run in &self.runs {
            match is_loud(run) {
                true => {
                    let topic = if run.section.is_shown_whole() { Topic::Run } else { Topic::Hidden };
                    top.push(topic, 1, Point::of_run(run, Tone::Notable, true));
                }
                false => quiet.entry(run.skill.as_deref()).or_default().push(Point::of_run(run, Tone::Plain, true)),
            }
        }
        let is_edited = |old: &Run| old.fact.is_file() && self.runs.iter().any(|new| new.fact.path == old.fact.path);
        for run in self.stopped.iter().filter(|run| is_loud(run) && !is_edited(run)) {
            quiet.entry(run.skill.as_deref()).or_default().push(Point::of_run(run, Tone::Plain, false));
        }
        quiet
    }

    fn closing(&self) -> Sentence {
        let (mended, remaining) = (self.mended, self.remaining);
        let sentences = [
            (mended > 0)
                .then(|| t!(mended => "{count} error or warning is gone." | "{count} errors or warnings are gone.")),
            (remaining > 0).then(|| {
                t!(remaining =>
                    "{count} error or warning was there before, and is not shown." |
                    "{count} errors or warnings were there before, and are not shown."
                )
            }),
            Some(self.set_up.clone()),
            self.old_set_up.as_ref().map(|old| t!("Before the change: {old}", old)),
        ];
        Sentence::paragraph(sentences.into_iter().flatten())
    }
}

fn shortened(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() > MOST_QUIET_RUNS + 1 {
        let more = points.split_off(MOST_QUIET_RUNS).len();
        let text = t!(more => "The audit differs in {count} more fact." | "The audit differs in {count} more facts.");
        points.push(Point::new(Tone::Plain, text));
    }
    points
}

/// One point for all harnesses in which a skill changes alike, and for all skills that do so through no fault of theirs.
/// Gives those that do not go to the top.
fn verdicts<'a>(skills: &'a [SkillChange], top: &mut Top) -> BySkill<'a> {
    let (mut groups, mut places) = (Vec::<(Vec<&SkillChange>, Vec<&VerdictChange>)>::new(), FxHashMap::default());
    for skill in skills {
        let turn = |verdict: &VerdictChange| (verdict.before, verdict.after, verdict.trend as usize, verdict.cause);
        let mut own = Vec::from_iter(&skill.verdicts);
        own.order_by(|verdict| std::cmp::Reverse((verdict.after, turn(verdict))));
        for alike in own.chunk_by(|one, other| turn(one) == turn(other)) {
            let harnesses = Vec::from_iter(alike.iter().map(|verdict| verdict.harness));
            let is_bystander = skill.change == Change::Affected;
            let blamed = (!is_bystander && alike[0].cause != Some(Cause::Budget)).then_some(&skill.path);
            let at = *places.entry(key((turn(alike[0]), harnesses, is_bystander, blamed))).or_insert(groups.len());
            match groups.get_mut(at) {
                Some((skills, _)) => skills.push(skill),
                None => groups.push((vec![skill], alike.to_vec())),
            }
        }
    }
    let mut plain = BySkill::new();
    for (skills, verdicts) in groups {
        let names = Vec::from_iter(skills.iter().map(|skill| &*skill.name));
        let (text, first) = (words::verdict(&names, skills[0].change == Change::Affected, &verdicts), verdicts[0]);
        let place = Some((&*skills[0].path, None)).filter(|_| skills.len() == 1);
        let own = plain.entry(place.map(|(path, _)| path)).or_default();
        match first.trend {
            Trend::Worse => top.add(Topic::Verdict, 0, text, place),
            Trend::Better => own.push(Point::new(Tone::Better, text)),
            Trend::Neutral if is_withheld(first) => top.add(Topic::Withheld, 0, text, place),
            Trend::Neutral => own.push(Point::new(Tone::Plain, text)),
        }
    }
    plain
}

/// It is kept from the model on purpose, or it is new and finds no room.
fn is_withheld(verdict: &VerdictChange) -> bool {
    let is_less = |before| before <= Outcome::NameOnly && before < verdict.after;
    verdict.trend == Trend::Neutral && verdict.before.map_or(verdict.cause == Some(Cause::Budget), is_less)
}

fn own_points(skill: &SkillChange, harness: Harness, top: &mut Top) -> Vec<Point> {
    let mut points = Vec::new();
    if let Some(description) = skill.description.as_ref().filter(|description| !description.lost.is_empty()) {
        match description.is_gutted {
            true => top.add(Topic::Gutted, 1, words::gutted(&skill.name, &description.lost), Some((&skill.path, None))),
            false => points.push(Point::new(Tone::Plain, words::lost_words(&description.lost))),
        }
    }
    let is_loss = skill.is_gutted() || skill.arrives_worse() || skill.tests_worse();
    let counted = skill.tokens.iter().find(|tokens| tokens.harness == harness).or(skill.tokens.first());
    points.extend(counted.and_then(|tokens| words::tokens(tokens, is_loss)).map(|text| Point::new(Tone::Plain, text)));
    points.extend(tests(skill, top));
    points
}

fn tests(skill: &SkillChange, top: &mut Top) -> Vec<Point> {
    let (name, file) = (&skill.name, join(parent(&skill.path), TESTS_FILE));
    let place = Some((&*file, None));
    if let Some(fault) = &skill.tests_fault {
        top.add(Topic::Test, 1, t!("The trigger tests of `{name}` cannot be read: {fault}.", name, fault), place);
    }
    let those = |trend: Trend, passed: Option<bool>| {
        let tests: Vec<&TestChange> =
            skill.tests.iter().filter(|it| it.trend == trend && it.passed == passed).collect();
        (!tests.is_empty()).then(|| (tests.len(), words::requests(&tests)))
    };
    if let Some((count, requests)) = those(Trend::Worse, Some(false)) {
        let text = t!(count =>
            "{count} request for `{name}` now goes the wrong way: {requests}." |
            "{count} requests for `{name}` now go the wrong way: {requests}.",
            name, requests
        );
        top.add(Topic::Test, count, text, place);
    }
    if let Some((count, requests)) = those(Trend::Neutral, Some(false)) {
        let text = t!(count =>
            "{count} new request for `{name}` goes the wrong way: {requests}." |
            "{count} new requests for `{name}` go the wrong way: {requests}.",
            name, requests
        );
        top.add(Topic::NewTest, count, text, place);
    }
    if let Some((count, requests)) = those(Trend::Neutral, None) {
        let text = t!(count =>
            "{count} request for `{name}` was taken out: {requests}." | "{count} requests for `{name}` were taken out: {requests}.",
            name, requests
        );
        top.add(Topic::NewTest, count, text, None);
    }
    let better = those(Trend::Better, Some(true)).map(|(count, requests)| {
        let text = t!(count =>
            "{count} request for `{name}` now goes the right way: {requests}." |
            "{count} requests for `{name}` now go the right way: {requests}.",
            name, requests
        );
        Point::new(Tone::Better, text)
    });
    let added = those(Trend::Neutral, Some(true)).map(|(count, _)| {
        Point::new(Tone::Plain, t!(count => "{count} new trigger test passes." | "{count} new trigger tests pass."))
    });
    better.into_iter().chain(added).collect()
}

/// Those whose verdicts stand, and whose entries a budget cuts at another place, or a plugin names anew.
fn reworded(bystanders: &[&SkillChange]) -> Option<Point> {
    let reworded = bystanders.iter().filter(|skill| skill.verdicts.is_empty() && !skill.entries.is_empty());
    let names = Vec::from_iter(reworded.map(|skill| &*skill.name));
    let text = t!(names.len() =>
        "The entry of {names} changes too, with the same verdicts." | "The entries of {names} change too, with the same verdicts.",
        names = words::names(&names)
    );
    (!names.is_empty()).then(|| Point::new(Tone::Plain, text))
}

/// That of `harness`, or else of another.
fn reworded_entry(skill: &SkillChange, harness: Harness) -> Option<&EntryChange> {
    let reworded = || skill.entries.iter().filter(|entry| entry.is_reworded);
    reworded().find(|entry| entry.harness == harness).or(reworded().next())
}

fn differing_lines(entry: &EntryChange) -> Vec<Line> {
    let [before, after] =
        [&entry.before, &entry.after].map(|text| text.as_ref().map_or(String::new(), |text| format!("{text}\n")));
    let mut lines = diff::compare(&before, &after).lines;
    lines.retain(|line| matches!(line.kind, Kind::Removed | Kind::Added));
    lines
}
