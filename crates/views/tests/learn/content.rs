//! What must hold of every exercise and template, those added later included.

use serde_json::Value;
use skillpeek_checks::Analysis;
use skillpeek_checks::lint::{self, Finding, Severity};
use skillpeek_harness::Settings;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::{File, Folder};
use skillpeek_views::learn::{Exercise, Language};

use crate::{TOKENIZERS, exercises, public, unmet};

/// Links name these, so none may be renamed.
const PUBLISHED: [&str; 12] = [
    "first-skill",
    "will-it-load",
    "routing-rule",
    "confused-skills",
    "gotchas",
    "split-monolith",
    "script-and-judgement",
    "manual-deploy",
    "catalog-budget",
    "wiring",
    "orchestrator",
    "strangers-skill",
];

fn findings(folder: &Folder, settings: &Settings) -> Vec<Finding> {
    lint::everywhere(&Analysis::new(folder, settings, TOKENIZERS))
}

fn with_tasks() -> impl Iterator<Item = Exercise> {
    exercises().into_iter().filter(|exercise| exercise.plan.goals.iter().any(|goal| !goal.checks.is_empty()))
}

/// The solution, with each file that it changes rewritten from its frontmatter (if any) and its body.
fn rewritten(exercise: &Exercise, rewrite: impl Fn(&str, &str) -> String) -> Folder {
    let mut attempt = exercise.solution.clone();
    for (_, file) in attempt.files.iter_mut().filter(|(path, file)| exercise.start.files.get(*path) != Some(file)) {
        let (head, body) = file.text().unwrap().split_at(Frontmatter::of(file).body.start);
        *file = File::new(rewrite(head, body));
    }
    attempt
}

/// Every word that the checks look for, with no sentence around them.
fn keywords(exercise: &Exercise) -> String {
    fn gather(value: &Value, wanted: bool, words: &mut Vec<String>) {
        match value {
            Value::Object(map) => {
                map.iter().for_each(|(key, value)| gather(value, matches!(&**key, "has" | "requests" | "to"), words));
            }
            Value::Array(items) => items.iter().for_each(|item| gather(item, wanted, words)),
            Value::String(text) if wanted => words.extend(text.split(['|', ' ']).map(str::to_owned)),
            _ => {}
        }
    }
    let mut words = Vec::new();
    gather(&serde_yaml::from_str(exercise.source.text("exercise.yaml").unwrap()).unwrap(), false, &mut words);
    words.retain(|word| word.chars().count() > 4);
    words.join(" ")
}

#[test]
fn the_published_exercises_keep_their_ids_and_order_and_both_languages() {
    let published: Vec<Exercise> = exercises().into_iter().filter(|it| PUBLISHED.contains(&it.id.as_str())).collect();
    assert_eq!(published.iter().map(|exercise| &exercise.id).collect::<Vec<_>>(), PUBLISHED);
    for Exercise { id, title, text, plan, .. } in &published {
        assert!((5..=10).contains(&plan.minutes) && !plan.hints.is_empty(), "{id}");
        let choices = || plan.goals.iter().flat_map(|goal| &goal.choices);
        let words = [title, text, &plan.takeaway].into_iter().chain(&plan.hints).chain(choices().map(|it| &it.why));
        let pairs = words.map(|words| (&words.en, &words.ru)).chain(plan.goals.iter().map(|goal| (&goal.en, &goal.ru)));
        for (en, ru) in pairs.chain(choices().map(|choice| (&choice.en, &choice.ru))) {
            assert!(!en.is_empty() && ru.contains(|letter| ('А'..='я').contains(&letter)), "{id}: {en}");
        }
    }
}

#[test]
fn every_start_fails_alike_in_each_language_and_points_at_real_files() {
    for exercise in with_tasks() {
        assert!(!unmet(&exercise, &exercise.start).is_empty(), "{}", exercise.id);
        let [en, ru] = Language::ALL.map(|language| exercise.check(&exercise.start, TOKENIZERS, language));
        for (en, ru) in en.iter().zip(&ru) {
            assert_eq!(en.as_ref().map(|it| &it.path), ru.as_ref().map(|it| &it.path), "{}", exercise.id);
            assert!(en.iter().flat_map(|it| &it.path).all(|path| exercise.start.files.contains_key(path)));
        }
    }
}

#[test]
fn every_solution_passes_however_it_was_saved() {
    for exercise in exercises() {
        assert_eq!(unmet(&exercise, &exercise.solution), [""; 0], "{}", exercise.id);
        let windows = rewritten(&exercise, |head, body| [head, body].concat().replace('\n', "\r\n"));
        assert_eq!(unmet(&exercise, &windows), [""; 0], "{} with CRLF", exercise.id);
    }
}

#[test]
fn a_solution_has_only_the_errors_and_warnings_that_it_is_there_to_show() {
    for exercise in exercises() {
        let mut found = findings(&exercise.solution, &exercise.settings());
        found.retain(|finding| finding.severity != Severity::Hint);
        let mut rules: Vec<&String> = found.iter().map(|finding| &finding.rule).collect();
        rules.dedup();
        assert_eq!(rules, exercise.plan.shows.iter().collect::<Vec<_>>(), "{}: {found:#?}", exercise.id);
    }
}

#[test]
fn deleting_does_not_pass() {
    for exercise in with_tasks() {
        let no_files = Folder { name: exercise.start.name.clone(), ..Folder::default() };
        let emptied = rewritten(&exercise, |_, _| String::new());
        let no_bodies = rewritten(&exercise, |head, _| head.to_owned());
        for (how, attempt) in [("no files", no_files), ("empty files", emptied), ("no bodies", no_bodies)] {
            assert!(!unmet(&exercise, &attempt).is_empty(), "{} passes with {how}", exercise.id);
        }
    }
}

#[test]
fn stuffing_in_keywords_does_not_pass() {
    for exercise in with_tasks() {
        let heap = keywords(&exercise);
        let stuff = |line: &str| match line.starts_with("description:") {
            true => format!("description: \"Use when {heap}\"\n"),
            false => format!("{line}\n"),
        };
        let in_body = rewritten(&exercise, |head, _| format!("{head}\n## Gotchas\n\n{heap}\n"));
        let in_both = rewritten(&exercise, |head, body| head.lines().map(stuff).collect::<String>() + body + &heap);
        assert!(!unmet(&exercise, &in_body).is_empty(), "{} passes with a body of keywords", exercise.id);
        if exercise.source.text("exercise.yaml").unwrap().contains("of: description") {
            assert!(!unmet(&exercise, &in_both).is_empty(), "{} passes with a description of keywords", exercise.id);
        }
    }
}

#[test]
fn every_template_is_listed_and_has_no_finding_at_all() {
    let templates = public("templates");
    let index: Vec<Value> = serde_json::from_str(templates.text("index.json").unwrap()).unwrap();
    assert_eq!(index.len(), templates.files.keys().filter(|path| path.ends_with("/SKILL.md")).count());
    assert!(index.len() >= 10);
    for listed in index {
        assert!(listed["title"].is_string() && listed["about"].is_string());
        let template = templates.subfolder(listed["id"].as_str().unwrap());
        assert!(template.files.contains_key("SKILL.md"), "{listed}");
        assert_eq!(findings(&template, &Settings::default()), [], "{listed}");
    }
}
