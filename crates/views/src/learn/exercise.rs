//! An exercise, read from its folder. `docs/workshop.md` describes the files.

use serde::{Deserialize, Serialize};
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;

use super::Obstacle;
use super::check::Check;

const PLAN_FILE: &str = "exercise.yaml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ru,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Ru];

    pub fn id(self) -> &'static str {
        self.pick("en", "ru")
    }

    /// The text in this language, or in the other if there is none.
    pub fn pick<'a>(self, en: &'a str, ru: &'a str) -> &'a str {
        if en.is_empty() || (self == Self::Ru && !ru.is_empty()) { ru } else { en }
    }
}

/// Markdown in each language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    pub en: String,
    pub ru: String,
}

impl Words {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.ru)
    }
}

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
    pub hints: Vec<Words>,
    pub takeaway: Words,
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
    pub why: Words,
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    pub title: Words,
    /// The text's first paragraph.
    pub summary: Words,
    /// The text below its title.
    pub text: Words,
    pub plan: Plan,
    pub start: Folder,
    pub solution: Folder,
    /// The exercise's own folder, from which all of this was read.
    pub source: Folder,
}

/// A mistake in an exercise's folder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("exercise “{id}”: {problem}")]
pub struct Mistake {
    pub id: String,
    pub problem: String,
}

/// Every exercise in a folder of them. One with a mistake does not spoil the rest.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub exercises: Vec<Exercise>,
    pub mistakes: Vec<Mistake>,
}

impl Course {
    pub fn read(folder: &Folder) -> Self {
        let mut ids: Vec<&str> = folder.files.keys().filter_map(|path| Some(path.split_once('/')?.0)).collect();
        ids.dedup();
        let mut course = Self::default();
        for id in ids {
            match Exercise::read(folder.subfolder(id)) {
                Ok(exercise) => {
                    let at = course.exercises.partition_point(|other| other.plan.order <= exercise.plan.order);
                    course.exercises.insert(at, exercise);
                }
                Err(mistake) => course.mistakes.push(mistake),
            }
        }
        course
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.exercises.iter().position(|exercise| exercise.id == id)
    }
}

impl Exercise {
    /// The folder's name is the exercise's id.
    pub fn read(source: Folder) -> Result<Self, Mistake> {
        let id = source.name.clone();
        Self::assemble(source).and_then(Self::validated).map_err(|problem| Mistake { id, problem })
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

    fn assemble(source: Folder) -> Result<Self, String> {
        let text = |path: &str| source.text(path).map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        let plan = text(PLAN_FILE).ok_or_else(|| format!("{PLAN_FILE} is missing"))?;
        let plan: Plan = serde_yaml::from_str(&plan).map_err(|error| format!("{PLAN_FILE}: {error}"))?;

        let [en, ru] = ["en.md", "ru.md"].map(|path| match text(path) {
            Some(text) => split_text(&text).ok_or_else(|| format!("{path} must have a “# Title” line, then some text")),
            None => Ok(Default::default()),
        });
        let (mut en, mut ru) = (en?, ru?);
        let [title, summary, text] =
            [0, 1, 2].map(|part| Words { en: std::mem::take(&mut en[part]), ru: std::mem::take(&mut ru[part]) });

        let name = plan.folder.as_ref().unwrap_or(&source.name).clone();
        let start = Folder { name, ..source.subfolder("start") };
        let mut solution = start.clone();
        for path in &plan.solution_removes {
            solution.files.remove(path).ok_or_else(|| format!("solution-removes: start/{path} does not exist"))?;
        }
        solution.files.extend(source.subfolder("solution").files);
        Ok(Self { id: source.name.clone(), title, summary, text, plan, start, solution, source })
    }

    fn validated(self) -> Result<Self, String> {
        let Self { id, plan, start, .. } = &self;
        let plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        require(id.bytes().all(plain), "links name its folder, so use only a-z, 0-9 and hyphens")?;
        require(!self.title.get(Language::En).is_empty(), "it needs a text, en.md or ru.md")?;
        require(!start.files.is_empty(), "start/ is missing or empty")?;
        require(plan.order > 0 && plan.minutes > 0, "exercise.yaml needs `order` and `minutes`")?;
        require(!plan.goals.is_empty(), "exercise.yaml needs `goals`")?;
        let only_questions = plan.goals.iter().all(|goal| goal.checks.is_empty());
        require(only_questions || self.solution != *start, "solution/ is missing, or changes nothing")?;
        if let Some(path) = &plan.open {
            require(start.files.contains_key(path), &format!("open: start/{path} does not exist"))?;
        }
        if let Some(model) = &plan.model {
            let models = plan.harnesses.first().ok_or("`model` needs `harnesses`")?.models();
            let ids: Vec<&str> = models.iter().map(|model| model.id).collect();
            require(ids.contains(&model.as_str()), &format!("model: “{model}” is not one of {}", ids.join(", ")))?;
        }
        known_rules(&plan.shows)?;
        let settings = self.settings();
        let solved = Analysis::new(&self.solution, &settings, |_| None);
        for (goal, number) in plan.goals.iter().zip(1..) {
            goal.validate(&solved).map_err(|problem| format!("goal {number} {problem}"))?;
        }
        Ok(self)
    }
}

impl Goal {
    /// `answer` is the number of the learner's choice, from 1.
    pub fn is_met(&self, obstacle: Option<&Obstacle>, answer: usize) -> bool {
        obstacle.is_none()
            && (self.choices.is_empty()
                || self.choices.iter().zip(1..).any(|(it, number)| it.right && number == answer))
    }

    fn validate(&self, solved: &Analysis) -> Result<(), String> {
        require(!self.en.is_empty() || !self.ru.is_empty(), "needs its words, under `en` or `ru`")?;
        require(self.checks.is_empty() != self.choices.is_empty(), "needs either `checks` or `choices`")?;
        let answerable = self.choices.is_empty() || self.choices.iter().any(|choice| choice.right);
        require(answerable, "has no choice with `right: true`")?;
        self.checks.iter().try_for_each(|check| {
            if let Some(name) = check.skill() {
                let exists = solved.skills().iter().any(|skill| skill.name == name);
                require(exists, &format!("names the skill “{name}”, which the solution does not have"))?;
            }
            match check {
                Check::Lint { also } => known_rules(also),
                Check::Routes { requests, .. } => require(!requests.is_empty(), "has `routes` with no requests"),
                Check::Text(text) => require(
                    text.is_of_a_skill() || text.of.contains(['.', '/', '*']),
                    &format!("checks “{}”, which is not description, body, skill or a path", text.of),
                ),
                _ => Ok(()),
            }
        })
    }
}

/// The title, the first paragraph, and everything below the title.
fn split_text(text: &str) -> Option<[String; 3]> {
    let (title, rest) = text.trim().strip_prefix("# ")?.split_once('\n')?;
    let rest = rest.trim();
    let summary: Vec<&str> = rest.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
    Some([title.trim().to_owned(), summary.join(" "), rest.to_owned()])
}

fn require(holds: bool, problem: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

fn known_rules(ids: &[String]) -> Result<(), String> {
    ids.iter().try_for_each(|id| {
        require(lint::rules().any(|rule| rule.id == id), &format!("names “{id}”, which is not a lint rule"))
    })
}
