//! Whether a folder meets an exercise's goals.

use skillpeek_checks::audit::{Deed, Fact, FactKind};
use skillpeek_checks::lint::{self, Severity};
use skillpeek_checks::routing::{self, Request};
use skillpeek_checks::tree::Usage;
use skillpeek_checks::wiring::{self, EdgeKind};
use skillpeek_checks::{Analysis, audit};
use skillpeek_harness::meter::Tokenizers;
use skillpeek_harness::{Harness, Outcome, Skill, Tools, subagents};
use skillpeek_source::Folder;
use skillpeek_source::paths::inside;

use super::check::{Check, Reach, Risk, Use, Wire};
use super::checker::{Checked, Checker, FailedCheck, find_skill};
use super::text_check::{matches_path, words};
use super::{Exercise, Language};

impl Exercise {
    /// For each goal, the first check that fails. A question has no checks, and so has none.
    ///
    /// The learner's own settings play no part: a larger window must not stand in for a shorter description.
    pub fn check(&self, attempt: &Folder, tokenizers: Tokenizers, language: Language) -> Vec<Option<FailedCheck>> {
        let settings = self.settings();
        let [attempt, start] = [attempt, &self.start].map(|folder| Analysis::new(folder, &settings, tokenizers));
        let checker = Checker { attempt: &attempt, start: &start, shows: &self.plan.shows, language };
        let failure = |check| Some(FailedCheck { message: checker.check(check).err()?, path: checker.file(check) });
        self.plan.goals.iter().map(|goal| goal.checks.iter().find_map(failure)).collect()
    }
}

impl Checker<'_> {
    /// The file that `check` is about.
    fn file(&self, check: &Check) -> Option<String> {
        match check {
            Check::Lint { .. } | Check::Audit { .. } | Check::Outcome { skill: None, .. } => None,
            Check::Wired { from: name, .. } | Check::Tools { agent: name, .. } => {
                wiring::graph(self.attempt).nodes.into_iter().find(|node| node.name == *name)?.path
            }
            Check::Text(text) if !text.is_of_a_skill() => {
                self.attempt.folder.files.keys().find(|path| matches_path(&text.of, path)).cloned()
            }
            _ => Some(find_skill(self.attempt, check.skill())?.path.clone()),
        }
    }

    fn check(&self, check: &Check) -> Checked {
        match check {
            Check::Outcome { skill: Some(name), harnesses, is } => {
                self.outcome(self.skill(Some(name))?, harnesses, *is)
            }
            Check::Outcome { skill: None, harnesses, is } => {
                self.skill(None)?;
                self.attempt.skills().iter().try_for_each(|skill| self.outcome(skill, harnesses, *is))
            }
            Check::Lint { also } => self.lint(also),
            Check::Text(check) => self.text(check),
            Check::Reaches(reach) => self.reaches(reach),
            Check::Routes { to, requests } => self.routes(self.skill(Some(to))?, requests),
            Check::Wired { from, to, by } => self.wired(from, to, *by),
            Check::Tools { agent, only } => self.tools(agent, only),
            Check::Audit { none } => none.iter().try_for_each(|risk| self.audit(*risk)),
        }
    }

    fn outcome(&self, skill: &Skill, named: &[Harness], wanted: Outcome) -> Checked {
        let ignored = &self.attempt.settings.ignored_harnesses;
        let matters =
            |harness: &Harness| if named.is_empty() { !ignored.contains(harness) } else { named.contains(harness) };
        Harness::REAL.into_iter().filter(matters).try_for_each(|harness| {
            let verdict =
                self.attempt.catalog(harness).verdicts.get(&skill.path).ok_or_else(|| self.missing(&skill.name))?;
            let values = [skill.name.as_str(), harness.title(), verdict.outcome.label().0, wanted.label().0];
            let met = verdict.outcome == wanted || (wanted == Outcome::Whole && verdict.is_harness_default());
            self.require(met, "`{}` in {} is “{}”, and should be “{}”.", "`{}` в {}: «{}», а нужно «{}».", &values)?;
            self.require(
                wanted != Outcome::Hidden || verdict.user_types.is_some(),
                "Now nobody can start `{}` in {}.",
                "Теперь `{}` в {} не может запустить никто.",
                &values,
            )
        })
    }

    fn lint(&self, also: &[String]) -> Checked {
        // Line ends are the doing of the learner's system.
        let may_stay = |rule: &String| self.shows.contains(rule) || rule == "script-crlf";
        let counts = |rule: &String, severity| also.contains(rule) || (severity != Severity::Hint && !may_stay(rule));
        lint::everywhere(self.attempt)
            .into_iter()
            .find(|finding| counts(&finding.rule, finding.severity))
            .map_or(Ok(()), |finding| Err(finding.message.into()))
    }

    fn reaches(&self, reach: &Reach) -> Checked {
        let skill = self.skill(reach.skill.as_deref())?;
        let usage = if reach.by == Use::Run { Usage::Run } else { Usage::Read };
        let tree = self.attempt.tree(skill);
        let (mut count, dir) = (0, skill.dir.as_deref().unwrap_or_default());
        for node in tree.files.iter().filter(|node| node.hops == Some(1) && node.usage == usage) {
            let named =
                reach.files.is_empty() || inside(dir, &node.path).is_some_and(|path| matches_path(&reach.files, path));
            let text = self.attempt.folder.text(&node.path).unwrap_or_default();
            count += usize::from(named && words(text).len() >= reach.min_words);
        }
        let (en, ru) = match reach.by {
            Use::Read => {
                ("Files that the body says to read: {} of {}.", "Файлов, которые тело велит прочитать: {} из {}.")
            }
            Use::Run => {
                ("Scripts that the body says to run: {} of {}.", "Скриптов, которые тело велит запустить: {} из {}.")
            }
        };
        let wanted = reach.at_least.max(1);
        self.require(count >= wanted, en, ru, &[&count.to_string(), &wanted.to_string()])
    }

    fn routes(&self, skill: &Skill, requests: &[String]) -> Checked {
        let router = routing::router(self.attempt, None);
        let own = router.candidate(&skill.path);
        let description = words(own.map_or("", |own| &own.description)).join(" ");
        requests.iter().try_for_each(|query| {
            self.require(
                !description.contains(&words(query).join(" ")),
                "“{}” is pasted in. Nobody will ask in just those words: describe the kind of request.",
                "Запрос «{}» вставлен дословно. Именно так никто не спросит: опишите тип запроса.",
                &[query],
            )?;
            let trial = router.trial(&skill.path, &Request { query: query.clone(), should_trigger: true });
            if let Some(hit) = trial.hits.first().filter(|hit| hit.path != skill.path) {
                return Err(self.say("“{}” goes to `{}`.", "«{}» попадает в `{}`.", &[query, &hit.name]));
            }
            let values = [query.as_str(), &skill.name];
            self.require(
                trial.passed,
                "“{}” does not clearly lead to `{}`.",
                "«{}» не ведёт однозначно к `{}`.",
                &values,
            )
        })
    }

    fn wired(&self, from: &str, to: &str, by: Wire) -> Checked {
        let (kind, en, ru) = match by {
            Wire::Delegates => (
                EdgeKind::Delegates,
                "`{}` does not say plainly “Use the `{}` subagent”.",
                "В `{}` нет прямого поручения: «Use the `{}` subagent».",
            ),
            Wire::Preloads => (EdgeKind::Preloads, "`{}` does not preload `{}`.", "`{}` не загружает `{}` заранее."),
            Wire::Invokes => (EdgeKind::Invokes, "`{}` does not invoke `{}`.", "`{}` не вызывает `{}`."),
        };
        let graph = wiring::graph(self.attempt);
        let mut working = graph.edges.iter().filter(|edge| edge.kind == kind && edge.fault.is_none());
        let joined = working.any(|edge| graph.nodes[edge.from].name == from && graph.nodes[edge.to].name == to);
        self.require(joined, en, ru, &[from, to])
    }

    fn tools(&self, agent: &str, only: &[String]) -> Checked {
        let mut entries = subagents::all(self.attempt).into_iter().filter_map(|subagent| subagent.entry.ok());
        let tools = entries.find(|entry| entry.name == agent).ok_or_else(|| self.missing(agent))?.tools;
        let met =
            matches!(&tools, Tools::Only(given) if !given.is_empty() && given.iter().all(|tool| only.contains(tool)));
        self.require(met, "The tools of `{}`: {}.", "Инструменты `{}`: {}.", &[agent, &tools.to_string()])
    }

    fn audit(&self, risk: Risk) -> Checked {
        let (is_risk, en, ru): (fn(&&Fact) -> bool, _, _) = match risk {
            Risk::HiddenText => {
                (|fact| fact.kind == FactKind::Hidden, "`{}` has hidden text.", "В `{}` есть скрытый текст.")
            }
            Risk::Hosts => (|fact| fact.kind == FactKind::Host, "`{}` names `{}`.", "В `{}` упомянут `{}`."),
            Risk::AnyCommand => (
                |fact| fact.deeds.contains(&Deed::AnyCommand),
                "`{}` approves any command: `{}`.",
                "`{}` разрешает любую команду: `{}`.",
            ),
        };
        let audit = audit::audit(self.attempt, Some(self.skill(None)?));
        let found = audit.facts().find(is_risk);
        found.map_or(Ok(()), |fact| Err(self.say(en, ru, &[&fact.path, &fact.excerpt])))
    }
}
