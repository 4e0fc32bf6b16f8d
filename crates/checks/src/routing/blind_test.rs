//! The blind test: a prompt that lets a real model choose, and the reading of its answer.

use serde::{Deserialize, Serialize};

use super::lexicon::TermKey;
use super::reply::{self, Asked, Choice, Names};
use super::{Candidate, Request, Router};

const INSTRUCTIONS: &str = "\
You are an agent with the skills listed below, and you know nothing else about them. For each request, say which one \
skill you would load before you began, or none if no skill fits or you would not need one. Judge each request on its \
own, and do not carry any of them out.

Answer with one line for each request and nothing else: its id, a colon, and the skill's name or the word none.";

/// What the model said of one request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Clear {
        /// The name of the skill that it chose, if any.
        picked: Option<String>,
        passed: bool,
    },
    /// It spoke of the request, and no one choice can be read from that.
    Unclear,
}

/// Stands for what a prompt held. Links and drafts store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    catalog: i64,
    requests: i64,
}

impl Router {
    /// Holds the catalog and the requests. Their order follows their ids, so it says nothing of what is expected.
    pub fn blind_prompt(&self, requests: &[Request]) -> String {
        format!("{INSTRUCTIONS}\n\nSkills:\n{}\nRequests:\n{}", self.skill_lines(), request_lines(requests))
    }

    pub fn stamp(&self, requests: &[Request]) -> Stamp {
        Stamp { catalog: TermKey::of(&self.skill_lines()).0, requests: TermKey::of(&request_lines(requests)).0 }
    }

    /// Whether `reply`, to the prompt with the stamp `then`, no longer holds. One with ids outlives edits to the requests.
    pub(super) fn is_stale(&self, then: Stamp, requests: &[Request], reply: &str) -> bool {
        let now = self.stamp(requests);
        now.catalog != then.catalog || (now.requests != then.requests && !reply::has_ids(reply, &asked(requests)))
    }

    /// Scores a reply to [`Router::blind_prompt`] for the skill at `path`, request by request; `None` where it says nothing.
    pub fn blind_answers(&self, path: &str, requests: &[Request], reply: &str) -> Vec<Option<Answer>> {
        let own = self.candidate(path).map(|candidate| &candidate.name);
        let names = Names::of(self.candidates.iter().map(|candidate| shown(&candidate.name)));
        let mut answers = vec![None; requests.len()];
        for ((_, at), choice) in ids(requests).into_iter().zip(reply::read(reply, &asked(requests), &names)) {
            let clear = |picked: Option<&String>| Answer::Clear {
                picked: picked.cloned(),
                passed: (picked.is_some() && picked == own) == requests[at].should_trigger,
            };
            answers[at] = choice.map(|choice| match choice {
                Choice::Skill(nth) => clear(Some(&self.candidates[nth].name)),
                Choice::NoSkill => clear(None),
                Choice::Unclear => Answer::Unclear,
            });
        }
        answers
    }

    fn skill_lines(&self) -> String {
        let line = |candidate: &Candidate| {
            let colon = if candidate.description.is_empty() { "" } else { ": " };
            format!("- {}{colon}{}\n", shown(&candidate.name), shown(&candidate.description))
        };
        self.candidates.iter().map(line).collect()
    }
}

fn request_lines(requests: &[Request]) -> String {
    ids(requests).into_iter().map(|(id, at)| format!("R{id}: {}\n", shown(&requests[at].query))).collect()
}

fn asked(requests: &[Request]) -> Vec<Asked> {
    ids(requests).into_iter().map(|(id, at)| Asked { id, text: reply::plain(&shown(&requests[at].query)) }).collect()
}

/// Claude Code attaches the file that a prompt names as `@path`, even with no tools, so a stranger's text gets a wide `@`.
fn shown(text: &str) -> String {
    one_line(text).replace('@', "＠")
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each request's id and index, by id. An id comes from the text, so an answer still fits after others are edited.
fn ids(requests: &[Request]) -> Vec<(i64, usize)> {
    let id = |request: &Request| 10_000 + TermKey::of(&one_line(&request.query)).0.rem_euclid(89_000);
    let mut ids: Vec<(i64, usize)> = requests.iter().map(id).zip(0..).collect();
    ids.retain(|&(_, at)| !requests[at].is_blank());
    ids.sort_unstable();
    for at in 1..ids.len() {
        ids[at].0 = ids[at].0.max(ids[at - 1].0 + 1);
    }
    ids
}
