//! `.skillpeek.yaml`: what a folder's owners want checked.

use serde_yaml::Value;
use skillpeek_harness::Harness;
use skillpeek_source::format::in_words;
use skillpeek_source::{File, Folder};

use super::{Finding, Rule, Sample, Severity};

pub(super) const BAD_CONFIG: Rule = Rule {
    id: "bad-config",
    severity: Severity::Error,
    summary: "The config file holds something that Skillpeek does not understand.",
    origin: "Skillpeek",
    bad: Sample::Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filer]\n")]),
    good: Sample::Files(&[("billing/SKILL.md", "…"), (Config::FILE, "off: [filler]\n")]),
}
.lean();

/// Far more than any real config needs. The YAML library is slow on deep nesting.
const MOST_BYTES: u64 = 20_000;
const KEYS: [&str; 4] = ["off", "harnesses", "token-ceiling", "exclude"];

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
type Problem = (String, String);

impl Config {
    pub const FILE: &str = ".skillpeek.yaml";

    /// Whatever of the config can be understood, and a finding for each part that cannot. `path` labels the findings.
    pub fn read(path: &str, file: &File) -> (Self, Vec<Finding>) {
        let text = file.text().unwrap_or_default();
        let (mut config, mut problems, mut fallback) = (Self::default(), Vec::new(), 0);
        let unmarked = text.trim_start_matches('\u{feff}');
        match (file.text().is_some() && file.size() <= MOST_BYTES).then(|| serde_yaml::from_str(unmarked)) {
            Some(Ok(Value::Null)) => {}
            Some(Ok(Value::Mapping(map))) => {
                for (key, value) in &map {
                    config.set(&word(key), value, &mut problems);
                }
            }
            Some(Ok(_)) => problems.push((String::new(), "it should be lines of `key: value`".to_owned())),
            Some(Err(error)) => {
                fallback = text.floor_char_boundary(error.location().map_or(0, |place| place.index()));
                problems.push((String::new(), format!("it is not valid YAML ({error})")));
            }
            None => problems.push((String::new(), "it is not a text file of at most 20 KB".to_owned())),
        }
        config.has_faults = !problems.is_empty();
        let folder = Folder { name: String::new(), files: [(path.to_owned(), file.clone())].into() };
        let findings = problems.into_iter().map(|(word, problem)| {
            let span =
                text.find(&word).filter(|_| !word.is_empty()).map_or(fallback..fallback, |at| at..at + word.len());
            BAD_CONFIG
                .at(&folder, path, span, format!("The config is not applied in full: {problem}."))
                .help("Its keys are `off` (rule ids), `harnesses`, `token-ceiling` and `exclude` (paths).")
        });
        (config, findings.collect())
    }

    fn set(&mut self, key: &str, value: &Value, problems: &mut Vec<Problem>) {
        match key {
            "off" => {
                self.off = known(value, "a rule", &super::rules().map(|rule| rule.id).collect::<Vec<_>>(), problems)
            }
            "harnesses" => {
                let ids = Harness::REAL.map(Harness::id);
                let chosen = known(value, "a harness", &ids, problems);
                if words(value).is_empty() {
                    problems.push((key.to_owned(), format!("`harnesses` should name some of {}", in_words(ids))));
                }
                self.harnesses = Some(chosen.iter().filter_map(|id| Harness::from_id(id)).collect());
                self.harnesses.take_if(|chosen| chosen.is_empty());
            }
            "token-ceiling" => {
                self.token_ceiling = word(value).replace(['_', ','], "").parse().ok();
                if self.token_ceiling.is_none() {
                    problems.push((key.to_owned(), "`token-ceiling` should be a whole number".to_owned()));
                }
            }
            "exclude" => {
                for path in words(value) {
                    let plain = path.trim_start_matches("./").trim_end_matches("/**").trim_matches('/');
                    if plain.contains('*') {
                        problems
                            .push((path.clone(), format!("`{path}` is a pattern, and `exclude` takes plain paths")));
                    }
                    self.exclude.push(plain.to_owned());
                }
            }
            _ => problems.push(unknown(key, "one of its keys", &KEYS)),
        }
    }

    pub(super) fn excludes(&self, path: &str) -> bool {
        let covers = |excluded: &String| {
            path.strip_prefix(excluded).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.exclude.iter().any(covers)
    }
}

fn known(value: &Value, noun: &str, choices: &[&str], problems: &mut Vec<Problem>) -> Vec<String> {
    let (known, others): (Vec<_>, Vec<_>) = words(value).into_iter().partition(|word| choices.contains(&word.as_str()));
    problems.extend(others.iter().map(|word| unknown(word, noun, choices)));
    known
}

fn unknown(word: &str, noun: &str, choices: &[&str]) -> Problem {
    let distance = |choice: &str| if choice.starts_with(word) { 1 } else { strsim::osa_distance(word, choice) };
    let nearest = choices.iter().min_by_key(|choice| distance(choice)).filter(|choice| distance(choice) <= 2);
    let guess = nearest.map_or(String::new(), |choice| format!(", but `{choice}` is"));
    (word.to_owned(), format!("`{word}` is not {noun}{guess}"))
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
