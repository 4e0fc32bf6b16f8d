//! `.skillpeek.yaml`: what a folder's owners want checked.

use std::collections::BTreeSet;

use serde_yaml::Value;
use skillpeek_harness::{Harness, Placement, Preset};
use skillpeek_source::paths::{inside, join};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, Folder, t};

use super::patterns::Patterns;
use super::phrasing;
use super::rule::rules;
use super::{Finding, Severity};

rules! {
    RULES:

    BAD_CONFIG = Error("bad-config") {
        summary: "The config file holds something that Skillpeek does not understand.",
        help: Phrase("Its keys are `off` (rule ids), `rules` (`error`, `warning`, `hint` or `off` for each id), `exclude` (paths and globs), `overrides`, `harnesses`, `token-ceiling`, `as` and `plugins`."),
        origin: "Skillpeek",
        bad: Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filer]\n")]),
        good: Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filler]\n")]),
    }
}

/// Ids of rules that are gone. A config that names one is still understood.
pub(super) const RETIRED: &[&str] = &["needs-neighbour", "no-gotchas", "risky-auto-invoke"];

/// Far more than any real config needs. The YAML library is slow on deep nesting.
const MOST_BYTES: u64 = 20_000;
const OFF: &str = "off";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    levels: Levels,
    /// Each is for some paths, and beats those before it.
    overrides: Vec<(Patterns, Levels)>,
    /// The harnesses that matter; all of them if absent.
    pub harnesses: Option<Vec<Harness>>,
    /// The most tokens that a catalog's entries may take.
    pub token_ceiling: Option<usize>,
    /// Folders and files that are neither reported on nor fixed.
    exclude: Patterns,
    /// More of those, which the caller adds, by their exact paths in the folder that is checked.
    pub passed_over: Vec<String>,
    /// The files that the caller did not ask about, and so drops the findings of.
    pub unasked: BTreeSet<String>,
    /// Where the folder that is checked lies, from the config's own.
    pub here: String,
    /// Some of the file could not be understood, so there is no telling what its owners want left alone.
    pub has_faults: bool,
}

/// Rule ids, each with its severity or with none if it is off. The last for a rule counts.
type Levels = Vec<(String, Option<Severity>)>;

/// The word to point at, and what is wrong with it.
type Problem = (String, Sentence);

impl Config {
    pub const FILE: &str = Preset::FILE;
    pub const FILES: [&str; 2] = Preset::FILES;
    pub const KEYS: [&str; 8] = ["as", "plugins", OFF, "rules", "exclude", "overrides", "harnesses", "token-ceiling"];

    /// The one at the top of `folder`.
    pub fn file_in(folder: &Folder) -> Option<(&'static str, &File)> {
        Preset::file_in(folder)
    }

    /// Whether the two ask for the same checks, whatever their callers have added.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        (&self.levels, &self.overrides, &self.exclude) == (&other.levels, &other.overrides, &other.exclude)
            && (&self.harnesses, self.token_ceiling) == (&other.harnesses, other.token_ceiling)
    }

    /// Whether the finding says that the config is not applied in full.
    pub fn is_fault(finding: &Finding) -> bool {
        finding.rule == BAD_CONFIG.id
    }

    pub(super) fn read(path: &str, file: &File, rule_ids: &[&str]) -> (Self, Vec<Finding>) {
        let text = file.text().unwrap_or_default();
        let (mut config, mut problems, mut fallback) = (Self::default(), Vec::new(), 0);
        let unmarked = text.trim_start_matches('\u{feff}');
        match (file.text().is_some() && file.size() <= MOST_BYTES).then(|| serde_yaml::from_str(unmarked)) {
            Some(Ok(Value::Null)) => {}
            Some(Ok(Value::Mapping(map))) => {
                for (key, value) in &map {
                    config.set(&word(key), value, rule_ids, &mut problems);
                }
            }
            Some(Ok(_)) => problems.push((String::new(), t!("it should be lines of `key: value`"))),
            Some(Err(error)) => {
                fallback = text.floor_char_boundary(error.location().map_or(0, |place| place.index()));
                problems.push((String::new(), t!("it is not valid YAML ({error})", error = error.to_string())));
            }
            None => problems.push((String::new(), t!("it is not a text file of at most 20 KB"))),
        }
        config.has_faults = !problems.is_empty();
        let findings = problems.into_iter().map(|(word, problem)| {
            let span =
                text.find(&word).filter(|_| !word.is_empty()).map_or(fallback..fallback, |at| at..at + word.len());
            BAD_CONFIG.at(span, t!("The config is not applied in full: {problem}.", problem)).placed(path, Some(file))
        });
        (config, findings.collect())
    }

    fn set(&mut self, key: &str, value: &Value, rule_ids: &[&str], problems: &mut Vec<Problem>) {
        match key {
            OFF | "rules" => self.levels.extend(levels(key, value, rule_ids, problems)),
            "overrides" => match value {
                Value::Null => {}
                Value::Sequence(all) => {
                    self.overrides.extend(all.iter().map(|it| one_override(it, rule_ids, problems)))
                }
                _ => problems.push((key.to_owned(), t!("`overrides` should be a list"))),
            },
            // These two are read with the folder, as a `Preset`.
            "as" => {
                _ = known(
                    value,
                    &Placement::ALL.map(Placement::id),
                    |word| t!("`{word}` is not a placement", word),
                    problems,
                )
            }
            "plugins" => {}
            "harnesses" => {
                let ids = Harness::REAL.map(Harness::id);
                let chosen = known(value, &ids, |word| t!("`{word}` is not a harness", word), problems);
                if words(value).is_empty() {
                    problems
                        .push((key.to_owned(), t!("`harnesses` should name some of {ids}", ids = Sentence::list(ids))));
                }
                self.harnesses = Some(chosen.iter().filter_map(|id| Harness::from_id(id)).collect());
                self.harnesses.take_if(|chosen| chosen.is_empty());
            }
            "token-ceiling" => {
                self.token_ceiling = word(value).replace(['_', ','], "").parse().ok();
                if self.token_ceiling.is_none() {
                    problems.push((key.to_owned(), t!("`token-ceiling` should be a whole number")));
                }
            }
            "exclude" => self.exclude = patterns(key, value, problems),
            _ => problems.push(unknown(key, &Self::KEYS, |word| t!("`{word}` is not one of its keys", word))),
        }
    }

    /// A config never hides its own faults by its paths.
    pub fn excludes(&self, path: &str) -> bool {
        self.passes_over(path) || !Self::FILES.contains(&path) && self.exclude.cover(&join(&self.here, path))
    }

    pub(super) fn passes_over(&self, path: &str) -> bool {
        self.passed_over.iter().any(|dir| dir == path || !dir.is_empty() && inside(dir, path).is_some())
    }

    /// `None` if its rule is off in its file.
    pub(super) fn severity(&self, finding: &Finding) -> Option<Severity> {
        let level = |levels: &Levels| levels.iter().rfind(|(rule, _)| *rule == finding.rule).map(|(_, level)| *level);
        let overridden = |(paths, levels): &(Patterns, Levels)| {
            level(levels).filter(|_| paths.cover(&join(&self.here, &finding.path)))
        };
        self.overrides
            .iter()
            .rev()
            .find_map(overridden)
            .or_else(|| level(&self.levels))
            .unwrap_or(Some(finding.severity))
    }
}

/// Under `off` or `rules`.
fn levels(key: &str, value: &Value, rule_ids: &[&str], problems: &mut Vec<Problem>) -> Levels {
    let rules = |value, problems: &mut _| known(value, rule_ids, |word| t!("`{word}` is not a rule", word), problems);
    let mut levels = Levels::new();
    match value {
        _ if key == OFF => levels.extend(rules(value, problems).into_iter().map(|rule| (rule, None))),
        Value::Null => {}
        Value::Mapping(map) => {
            let choices = [&Severity::ALL.map(Severity::label)[..], &[OFF]].concat();
            for (rule, typed) in map {
                let (rules, typed) = (rules(rule, problems), word(typed));
                let level = Severity::ALL.into_iter().find(|severity| severity.label() == typed);
                if level.is_some() || typed == OFF {
                    levels.extend(rules.into_iter().map(|rule| (rule, level)));
                } else {
                    problems.push(unknown(&typed, &choices, |word| t!("`{word}` is not a severity", word)));
                }
            }
        }
        _ => problems.push((key.to_owned(), t!("`rules` should be lines of `rule: severity`"))),
    }
    levels
}

fn one_override(value: &Value, rule_ids: &[&str], problems: &mut Vec<Problem>) -> (Patterns, Levels) {
    let (mut paths, mut own, earlier) = (Patterns::default(), Levels::new(), problems.len());
    for (key, value) in value.as_mapping().into_iter().flatten() {
        match word(key).as_str() {
            "paths" => paths = patterns("paths", value, problems),
            key @ (OFF | "rules") => own.extend(levels(key, value, rule_ids, problems)),
            key => problems.push(unknown(key, &["paths", OFF, "rules"], |word| {
                t!("`{word}` is not one of an override's keys (`paths`, `off` and `rules`)", word)
            })),
        }
    }
    if paths == Patterns::default() && problems.len() == earlier {
        problems.push(("overrides".to_owned(), t!("each of the `overrides` needs its `paths`")));
    }
    (paths, own)
}

fn patterns(key: &str, value: &Value, problems: &mut Vec<Problem>) -> Patterns {
    let is_path = |value: &Value| matches!(value, Value::String(_) | Value::Number(_) | Value::Bool(_) | Value::Null);
    // Unquoted, `!old` is a tag to YAML, and `{a,b}` a map.
    if !value.as_sequence().map_or(is_path(value), |items| items.iter().all(is_path)) {
        problems.push((key.to_owned(), t!("`{key}` should be a list of paths, with each glob in quotes", key)));
    }
    Patterns::new(&match value {
        Value::String(glob) if glob.contains('{') => vec![glob.clone()],
        _ => words(value),
    })
}

fn known(value: &Value, choices: &[&str], refusal: fn(&str) -> Sentence, problems: &mut Vec<Problem>) -> Vec<String> {
    let (known, others): (Vec<_>, Vec<_>) = words(value).into_iter().partition(|word| choices.contains(&word.as_str()));
    problems.extend(others.iter().map(|word| unknown(word, choices, refusal)));
    known
}

fn unknown(word: &str, choices: &[&str], refusal: fn(&str) -> Sentence) -> Problem {
    (word.to_owned(), phrasing::unknown(word, choices, refusal))
}

/// A list, or one string with commas.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Sequence(items) => items.iter().map(word).collect(),
        _ => word(value).split(',').map(|word| word.trim().to_owned()).collect(),
    }
}

fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
        _ => "…".to_owned(),
    }
}
