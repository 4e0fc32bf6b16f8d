//! An exercise, read from its folder. `docs/workshop.md` describes the files.

use serde::Deserialize;
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{Folder, t};

use super::check::Check;
use super::checker::find_skill;
use super::{Bilingual, FailedCheck, Language};

const PLAN_FILE: &str = "exercise.yaml";

/// What `exercise.yaml` holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Plan {
    pub order: u32,
    pub minutes: u32,
    /// The name of the learner's folder, if it is not the exercise's id.
    folder: Option<String>,
    /// The file to show first.
    pub open: Option<String>,
    /// The harnesses that matter here; all of them if empty.
    pub harnesses: Vec<Harness>,
    /// A model of the first of `harnesses`.
    model: Option<String>,
    /// Rules whose findings are the lesson, and so may remain.
    pub shows: Vec<String>,
    solution_removes: Vec<String>,
    pub goals: Vec<Goal>,
    pub hints: Vec<Bilingual>,
    pub takeaway: Bilingual,
}

/// Either something to do, with `checks`, or a question, with `choices`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub en: String,
    pub ru: String,
    #[serde(with = "serde_yaml::with::singleton_map_recursive")]
    pub checks: Vec<Check>,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    pub en: String,
    pub ru: String,
    pub right: bool,
    pub why: Bilingual,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    pub title: Bilingual,
    /// The text's first paragraph.
    pub summary: Bilingual,
    /// The text below its title.
    pub text: Bilingual,
    pub plan: Plan,
    pub start: Folder,
    pub solution: Folder,
    /// The exercise's own folder, from which all of this was read.
    pub source: Folder,
}

/// Every exercise in a folder of them. One with a mistake does not spoil the rest.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub exercises: Vec<Exercise>,
    pub invalid: Vec<Sentence>,
}

impl Course {
    pub fn read(folder: &Folder) -> Self {
        let mut ids: Vec<&str> = folder.files.keys().filter_map(|path| Some(path.split_once('/')?.0)).collect();
        ids.dedup();
        let mut course = Self::default();
        for id in ids {
            match Exercise::read(folder.subfolder(id)) {
                Ok(exercise) => course.exercises.push(exercise),
                Err(invalid) => course.invalid.push(invalid),
            }
        }
        course.exercises.sort_by_key(|exercise| exercise.plan.order);
        course
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.exercises.iter().position(|exercise| exercise.id == id)
    }
}

impl Exercise {
    /// The folder's name is the exercise's id.
    pub fn read(source: Folder) -> Result<Self, Sentence> {
        let id = source.name.clone();
        Self::assemble(source)
            .and_then(Self::validated)
            .map_err(|problem| t!("exercise “{id}”: {problem}", id, problem))
    }

    /// What the exercise opens with, and what its goals are always checked under.
    pub fn settings(&self) -> Settings {
        let Plan { harnesses, model, .. } = &self.plan;
        let mut settings = Settings::default();
        if let Some(first) = harnesses.first() {
            settings.ignored_harnesses.extend(Harness::REAL.into_iter().filter(|other| !harnesses.contains(other)));
            settings.models.extend(model.clone().map(|model| (*first, model)));
        }
        settings
    }

    fn assemble(source: Folder) -> Result<Self, Sentence> {
        let text = |path: &str| source.text(path).map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        let plan = text(PLAN_FILE).ok_or_else(|| t!("{file} is missing", file = PLAN_FILE))?;
        let plan: Plan =
            serde_yaml::from_str(&plan).map_err(|error| Sentence::verbatim(format!("{PLAN_FILE}: {error}")))?;

        let [en, ru] = ["en.md", "ru.md"].map(|path| match text(path) {
            Some(text) => {
                Lesson::read(&text).ok_or_else(|| t!("{path} must have a “# Title” line, then some text", path))
            }
            None => Ok(Lesson::default()),
        });
        let (en, ru) = (en?, ru?);

        let name = plan.folder.as_ref().unwrap_or(&source.name).clone();
        let start = Folder { name, ..source.subfolder("start") };
        let mut solution = start.clone();
        for path in &plan.solution_removes {
            solution.files.remove(path).ok_or_else(|| t!("solution-removes: start/{path} does not exist", path))?;
        }
        solution.files.extend(source.subfolder("solution").files);
        Ok(Self {
            id: source.name.clone(),
            title: Bilingual { en: en.title, ru: ru.title },
            summary: Bilingual { en: en.summary, ru: ru.summary },
            text: Bilingual { en: en.text, ru: ru.text },
            plan,
            start,
            solution,
            source,
        })
    }

    fn validated(self) -> Result<Self, Sentence> {
        let Self { id, plan, start, .. } = &self;
        let plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        require(id.bytes().all(plain), t!("links name its folder, so use only a-z, 0-9 and hyphens"))?;
        require(!self.title.get(Language::En).is_empty(), t!("it needs a text, en.md or ru.md"))?;
        require(!start.files.is_empty(), t!("start/ is missing or empty"))?;
        require(plan.order > 0 && plan.minutes > 0, t!("exercise.yaml needs `order` and `minutes`"))?;
        require(!plan.goals.is_empty(), t!("exercise.yaml needs `goals`"))?;
        let only_questions = plan.goals.iter().all(|goal| goal.checks.is_empty());
        require(only_questions || self.solution != *start, t!("solution/ is missing, or changes nothing"))?;
        if let Some(path) = &plan.open {
            require(start.files.contains_key(path), t!("open: start/{path} does not exist", path))?;
        }
        if let Some(model) = &plan.model {
            let models = plan.harnesses.first().ok_or(t!("`model` needs `harnesses`"))?.models();
            let ids: Vec<&str> = models.iter().map(|model| model.id).collect();
            let unknown = t!("model: “{model}” is not one of {models}", model, models = ids.join(", "));
            require(ids.contains(&model.as_str()), unknown)?;
        }
        if let Some(id) = unknown_rule(&plan.shows) {
            return Err(t!("names “{id}”, which is not a lint rule", id));
        }
        let settings = self.settings();
        let solved = Analysis::new(&self.solution, &settings, |_| None);
        for (goal, number) in plan.goals.iter().zip(1..) {
            goal.validate(number, &solved)?;
        }
        Ok(self)
    }
}

impl Goal {
    /// `answer` is the number of the learner's choice, from 1.
    pub fn is_met(&self, failed: Option<&FailedCheck>, answer: usize) -> bool {
        failed.is_none()
            && (self.choices.is_empty()
                || self.choices.iter().zip(1..).any(|(it, number)| it.right && number == answer))
    }

    fn validate(&self, number: usize, solved: &Analysis) -> Result<(), Sentence> {
        let has_words = !self.en.is_empty() || !self.ru.is_empty();
        require(has_words, t!("goal {number} needs its words, under `en` or `ru`", number))?;
        let is_of_one_kind = self.checks.is_empty() != self.choices.is_empty();
        require(is_of_one_kind, t!("goal {number} needs either `checks` or `choices`", number))?;
        let answerable = self.choices.is_empty() || self.choices.iter().any(|choice| choice.right);
        require(answerable, t!("goal {number} has no choice with `right: true`", number))?;
        self.checks.iter().try_for_each(|check| match check {
            _ if let Some(name) = check.skill()
                && find_skill(solved, Some(name)).is_none() =>
            {
                Err(t!("goal {number} names the skill “{name}”, which the solution does not have", number, name))
            }
            Check::Lint { also } if let Some(id) = unknown_rule(also) => {
                Err(t!("goal {number} names “{id}”, which is not a lint rule", number, id))
            }
            Check::Routes { requests, .. } if requests.is_empty() => {
                Err(t!("goal {number} has `routes` with no requests", number))
            }
            Check::Text(text) if !text.is_of_a_skill() && !text.of.contains(['.', '/', '*']) => {
                let place = &text.of;
                Err(t!(
                    "goal {number} checks “{place}”, which is not description, body, skill or a path",
                    number,
                    place
                ))
            }
            _ => Ok(()),
        })
    }
}

/// What `en.md` or `ru.md` holds.
#[derive(Default)]
struct Lesson {
    title: String,
    summary: String,
    text: String,
}

impl Lesson {
    fn read(markdown: &str) -> Option<Self> {
        let (title, text) = markdown.trim().strip_prefix("# ")?.split_once('\n')?;
        let text = text.trim();
        let summary: Vec<&str> = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        Some(Self { title: title.trim().to_owned(), summary: summary.join(" "), text: text.to_owned() })
    }
}

fn require(holds: bool, problem: Sentence) -> Result<(), Sentence> {
    if holds { Ok(()) } else { Err(problem) }
}

fn unknown_rule(ids: &[String]) -> Option<&String> {
    ids.iter().find(|id| lint::rules().all(|rule| rule.id != *id))
}
