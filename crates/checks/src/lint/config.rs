//! `.skillpeek.yaml`: what a folder's owners want checked.

use serde_yaml::Value;
use skillpeek_harness::{Harness, Placement, Preset};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use super::Finding;
use super::rule::rules;

rules! {
    RULES:

    BAD_CONFIG = Error("bad-config") {
        summary: "The config file holds something that Skillpeek does not understand.",
        help: Phrase("Its keys are `off` (rule ids), `harnesses`, `token-ceiling`, `exclude` (paths), `as` and `plugins`."),
        origin: "Skillpeek",
        bad: Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filer]\n")]),
        good: Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filler]\n")]),
    }
}

/// Ids of rules that are gone. A config that names one is still understood.
pub(super) const RETIRED: &[&str] = &["no-gotchas", "risky-auto-invoke"];

/// Far more than any real config needs. The YAML library is slow on deep nesting.
const MOST_BYTES: u64 = 20_000;
const KEYS: [&str; 6] = ["as", "plugins", "off", "harnesses", "token-ceiling", "exclude"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// Rule ids.
    pub off: Vec<String>,
    /// The harnesses that matter; all of them if absent.
    pub harnesses: Option<Vec<Harness>>,
    /// The most tokens that a catalog's entries may take.
    pub token_ceiling: Option<usize>,
    /// Folders and files that are neither reported on nor fixed.
    pub exclude: Vec<String>,
    /// Some of the file could not be understood, so there is no telling what its owners want left alone.
    pub has_faults: bool,
}

/// The word to point at, and what is wrong with it.
type Problem = (String, Sentence);

impl Config {
    pub const FILE: &str = Preset::FILE;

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
            "off" => self.off = known(value, rule_ids, |word| t!("`{word}` is not a rule", word), problems),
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
            "exclude" => {
                for path in words(value) {
                    let path = path.replace('\\', "/");
                    let plain = path.trim_start_matches("./").trim_end_matches("/**").trim_matches('/');
                    if plain.contains('*') {
                        problems
                            .push((path.clone(), t!("`{path}` is a pattern, and `exclude` takes plain paths", path)));
                    }
                    self.exclude.push(plain.to_owned());
                }
            }
            _ => problems.push(unknown(key, &KEYS, |word| t!("`{word}` is not one of its keys", word))),
        }
    }

    /// Letter case is ignored, as it is on the disks where such a path gets typed.
    pub(super) fn excludes(&self, path: &str) -> bool {
        let covers = |excluded: &String| {
            path.split_at_checked(excluded.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(excluded) && (rest.is_empty() || rest.starts_with('/'))
            })
        };
        self.exclude.iter().any(covers)
    }
}

fn known(value: &Value, choices: &[&str], refusal: fn(&str) -> Sentence, problems: &mut Vec<Problem>) -> Vec<String> {
    let (known, others): (Vec<_>, Vec<_>) = words(value).into_iter().partition(|word| choices.contains(&word.as_str()));
    problems.extend(others.iter().map(|word| unknown(word, choices, refusal)));
    known
}

fn unknown(word: &str, choices: &[&str], refusal: fn(&str) -> Sentence) -> Problem {
    let distance = |choice: &str| if choice.starts_with(word) { 1 } else { strsim::osa_distance(word, choice) };
    let nearest = choices.iter().min_by_key(|choice| distance(choice)).filter(|choice| distance(choice) <= 2);
    let with_guess = |choice| t!("{refusal}, but `{choice}` is", refusal = refusal(word), choice);
    (word.to_owned(), nearest.map_or_else(|| refusal(word), with_guess))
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
