//! What each step shows, in words.

use skillpeek_harness::{Caller, Harness};
use skillpeek_source::format::{plural, thousands};

use super::facts::Facts;
use super::{Kind, Step, Timeline};

fn tokens(count: usize) -> String {
    plural(count, "token")
}

impl Facts<'_> {
    pub fn about(&self, by: Caller) -> String {
        let (title, name) = (self.harness.title(), &self.name);
        match (by, &self.user_types) {
            (Caller::User, Some(typed)) if self.named.is_some() => format!("You type `{typed}`."),
            (Caller::User, _) => format!("You cannot start `{name}` by name in {title}."),
            (Caller::Model, _) if self.picked.is_some() => match self.crowded_out {
                Some(outcome) => format!("Among so many skills, the entry of `{name}` is now: {}.", outcome.label()),
                None => "The model picks, and at first picks wrong.".to_owned(),
            },
            (Caller::Model, _) => format!("The model cannot pick `{name}` in {title}: {}.", self.outcome.label()),
        }
    }

    pub fn about_subagent(&self) -> String {
        match self.fork.as_ref().or(self.subagent.as_ref()) {
            Some(name) => format!("`{name}` has a window of its own."),
            None => "It has a window of its own.".to_owned(),
        }
    }

    pub fn tell(&self, step: Step, timeline: &Timeline) -> String {
        let (name, lifetime) = (&self.name, &self.harness.profile().lifetime);
        let loads = self.named.is_some() || self.picked.is_some();
        match step {
            Step::Start => format!(
                "Before you type a word, the catalog takes {} of every request. Where it sits: {}",
                tokens(self.catalog.tokens + self.more_skills.as_ref().map_or(0, |more| more.tokens)),
                self.position,
            ),
            Step::Request => format!(
                "Your request shares the window with {} that you did not write. Add skills, and it sinks deeper.",
                tokens(timeline.manual.tokens_at(Step::Start)),
            ),
            Step::FirstPick | Step::RightPick | Step::Reference | Step::Script if !loads => {
                format!("{} never loads `{name}`, so nothing of it enters the window.", self.harness.title())
            }
            Step::FirstPick => self.tell_first_pick(),
            Step::RightPick => match timeline.wrong_pick {
                Some(price) => format!(
                    "The model notices, and loads `{name}`. Nothing is unloaded: with the assumed sizes, the wrong pick \
                     adds {} to every later request.",
                    tokens(price),
                ),
                None => "The model cannot pick this skill, so it cannot pick it wrongly either.".to_owned(),
            },
            Step::Reference => match &self.reference {
                Some(file) => format!(
                    "The body points at `{}`, and the model reads it. Until now its {} cost nothing.",
                    file.label,
                    tokens(file.tokens),
                ),
                None => "This skill points at no file to read, so nothing is added.".to_owned(),
            },
            Step::Script => match &self.script {
                Some(file) => format!(
                    "The model runs `{}`. Only the output enters the window, and never the {} of code.",
                    file.label,
                    tokens(file.tokens),
                ),
                None => "This skill runs no script. If it did, only the output would enter the window.".to_owned(),
            },
            Step::Subagent => format!(
                "A subagent fills {} of its own window, and only its answer comes back: {} as pasted text, or {} as \
                 the path of a file.{}",
                tokens(timeline.subagent.tokens_at(step)),
                thousands(timeline.pasted),
                thousands(timeline.by_file),
                if self.harness == Harness::ClaudeCode { "" } else { " Only Claude Code's subagents were checked." },
            ),
            Step::Turns => {
                format!("Turns pass, and the instructions drift towards the middle. {}", lifetime.after_turn)
            }
            Step::Compaction => {
                let unchecked = self.harness.profile().unverified.iter().any(|what| what.starts_with("Compaction"));
                format!(
                    "The older chat becomes a summary; files on disk are untouched. {}{}",
                    lifetime.after_compaction,
                    if unchecked { " This was not checked against the running program." } else { "" },
                )
            }
        }
    }

    fn tell_first_pick(&self) -> String {
        let manual = match (&self.named, &self.fork) {
            (None, _) => "",
            (Some(_), None) => "Named by you, the body lands right after the request. ",
            (Some(_), Some(_)) => "The skill is forked, so its body goes to a subagent's window. ",
        };
        let automatic = match (&self.picked, &self.near_miss) {
            (None, _) => String::new(),
            (Some(_), Some(rival)) => {
                format!("Left to choose, the model loads `{}` and makes a false start.", rival.label)
            }
            (Some(_), None) => format!(
                "Left to choose, the model loads a near miss and makes a false start. This folder offers no other \
                 skill, so we assume one of {}.",
                tokens(self.scenario.size(Kind::NearMiss)),
            ),
        };
        [manual, &automatic].concat().trim_end().to_owned()
    }
}
