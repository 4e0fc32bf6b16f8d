//! What each step shows, in words.

use skillpeek_harness::Caller;
use skillpeek_source::sentence::{Hole, Sentence};
use skillpeek_source::t;

use super::facts::Facts;
use super::{BlockKind, Step, Window};

impl Facts<'_> {
    pub fn about(&self, by: Caller) -> Sentence {
        let (harness, name) = (self.harness, &self.name);
        match (by, &self.user_types) {
            (Caller::User, Some(typed)) if self.named.is_some() => t!("You type `{typed}`.", typed),
            (Caller::User, _) => t!("You cannot start `{name}` by name in {harness}.", name, harness),
            (Caller::Model, _) if self.picked.is_some() => match &self.more_skills {
                Some(more) if more.outcome != self.outcome => {
                    let outcome = more.outcome.label();
                    t!("Among so many skills, the entry of `{name}` is now: {outcome}.", name, outcome)
                }
                _ => t!("The model picks, and at first picks wrong."),
            },
            (Caller::Model, _) => {
                t!("The model cannot pick `{name}` in {harness}: {why}.", name, harness, why = self.outcome.label())
            }
        }
    }

    pub fn about_subagent(&self) -> Sentence {
        match self.fork.as_ref().or(self.subagent.as_ref()) {
            Some(name) => t!("`{name}` has a window of its own.", name),
            None => t!("It has a window of its own."),
        }
    }

    /// `main` is the window in which the model picks.
    pub fn tell(&self, step: Step, main: &Window, subagent: &Window) -> Sentence {
        let (harness, name, lifetime) = (self.harness, &self.name, &self.harness.profile().lifetime);
        let loads = self.named.is_some() || self.picked.is_some();
        match step {
            Step::Start => {
                let whole = t!(self.catalog_tokens + self.more_skills.as_ref().map_or(0, |more| more.tokens) =>
                    "Before you type a word, the catalog takes {count} token of every request." |
                    "Before you type a word, the catalog takes {count} tokens of every request."
                );
                let bundled = (self.bundled_tokens > 0).then(|| {
                    t!("The skills bundled with {harness} are {tokens} of that.", harness, tokens = self.bundled_tokens)
                });
                let position = t!("Where it sits: {position}", position = self.position);
                Sentence::paragraph([whole].into_iter().chain(bundled).chain([position]))
            }
            Step::Request => t!(main.tokens_at(Step::Start) =>
                "Your request shares the window with {count} token that you did not write. Add skills, and it \
                 sinks deeper." |
                "Your request shares the window with {count} tokens that you did not write. Add skills, and it \
                 sinks deeper."
            ),
            Step::FirstPick | Step::RightPick | Step::Reference | Step::Script if !loads => {
                t!("{harness} never loads `{name}`, so nothing of it enters the window.", harness, name)
            }
            Step::FirstPick => self.tell_first_pick(),
            Step::RightPick if self.picked.is_some() => Sentence::paragraph([
                t!("The model notices, and loads `{name}`.", name),
                t!(main.wasted_tokens() =>
                    "Nothing is unloaded: with the assumed sizes, the wrong pick adds {count} token to every later \
                     request." |
                    "Nothing is unloaded: with the assumed sizes, the wrong pick adds {count} tokens to every later \
                     request."
                ),
            ]),
            Step::RightPick => t!("The model cannot pick this skill, so it cannot pick it wrongly either."),
            Step::Reference => match &self.reference {
                Some(file) => t!(file.tokens =>
                    "The body points at `{path}`, and the model reads it. Until now its {count} token cost nothing." |
                    "The body points at `{path}`, and the model reads it. Until now its {count} tokens cost nothing.",
                    path = file.name,
                ),
                None => t!("This skill points at no file to read, so nothing is added."),
            },
            Step::Script => match &self.script {
                Some(file) => t!(file.tokens =>
                    "The model runs `{path}`. Only the output enters the window, and never the {count} token of code." |
                    "The model runs `{path}`. Only the output enters the window, and never the {count} tokens of code.",
                    path = file.name,
                ),
                None => t!("This skill runs no script. If it did, only the output would enter the window."),
            },
            Step::Subagent => self.tell_subagent(subagent),
            Step::Turns => Sentence::paragraph([
                t!("Turns pass, and the instructions drift towards the middle."),
                lifetime.after_turn.fill(),
            ]),
            Step::Compaction => {
                let told = [
                    t!("The older chat becomes a summary; files on disk are untouched."),
                    lifetime.after_compaction.fill(),
                ];
                let caveat =
                    lifetime.compaction_unverified.then(|| t!("This was not checked against the running program."));
                Sentence::paragraph(told.into_iter().chain(caveat))
            }
        }
    }

    fn tell_first_pick(&self) -> Sentence {
        let manual = self.named.map(|_| match self.fork {
            None => t!("Named by you, the body lands right after the request."),
            Some(_) => t!("The skill is forked, so its body goes to a subagent's window."),
        });
        let automatic = self.picked.map(|_| match &self.near_miss {
            Some(rival) => t!("Left to choose, the model loads `{name}` and makes a false start.", name = rival.name),
            None => Sentence::paragraph([
                t!("Left to choose, the model loads a near miss and makes a false start."),
                t!(self.scenario.size(BlockKind::NearMiss) =>
                    "This folder offers no other skill, so we assume one of {count} token." |
                    "This folder offers no other skill, so we assume one of {count} tokens."
                ),
            ]),
        });
        Sentence::paragraph(manual.into_iter().chain(automatic))
    }

    fn tell_subagent(&self, window: &Window) -> Sentence {
        let told = t!(window.tokens_at(Step::Subagent) =>
            "A subagent fills {count} token of its own window, and only its answer comes back: {pasted} as pasted \
             text, or {by_file} as the path of a file." |
            "A subagent fills {count} tokens of its own window, and only its answer comes back: {pasted} as pasted \
             text, or {by_file} as the path of a file.",
            pasted = self.scenario.size(BlockKind::Report),
            by_file = self.report_path_tokens,
        );
        let caveat = (!self.harness.profile().has_subagents).then(|| t!("Only Claude Code's subagents were checked."));
        Sentence::paragraph([told].into_iter().chain(caveat))
    }
}
