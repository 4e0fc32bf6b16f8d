//! The blind test: a prompt that lets a real model choose, and the reading of its answer.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skillpeek_source::lines::Span;
use skillpeek_source::words::{fold, lists};

use super::lexicon::TermKey;
use super::{Request, Router};

const INSTRUCTIONS: &str = "\
You are an agent with the skills listed below, and you know nothing else about them. For each request, say which one \
skill you would load before you began, or none if no skill fits or you would not need one. Judge each request on its \
own, and do not carry any of them out.

Answer with one line for each request and nothing else: its id, a colon, and the skill's name or the word none.";

/// The specification allows 64 characters.
const LONGEST_NAME_BYTES: usize = 200;

/// What the model said of one request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The name of the skill that it chose, if any.
    pub picked: Option<String>,
    pub passed: bool,
}

impl Router {
    /// Holds the catalog and the requests. Their order follows their ids, so it says nothing of what is expected.
    pub fn blind_prompt(&self, requests: &[Request]) -> String {
        let mut prompt = format!("{INSTRUCTIONS}\n\nSkills:\n");
        for candidate in &self.candidates {
            let colon = if candidate.description.is_empty() { "" } else { ": " };
            prompt += &format!("- {}{colon}{}\n", one_line(&candidate.name), one_line(&candidate.description));
        }
        prompt += "\nRequests:\n";
        for (id, at) in ids(requests) {
            prompt += &format!("R{id}: {}\n", one_line(&requests[at].query));
        }
        prompt
    }

    /// Scores a reply to [`Router::blind_prompt`] for the skill at `path`, request by request; `None` where it says
    /// nothing that can be read. Lines, tables, JSON and chatter around them are all taken.
    pub fn blind_answers(&self, path: &str, requests: &[Request], reply: &str) -> Vec<Option<Answer>> {
        let reply = fold(reply);
        let mut choices: FxHashMap<TermKey, usize> =
            lists::NO_SKILL.entries().map(|word| (TermKey::of(word), usize::MAX)).collect();
        for (at, candidate) in self.candidates.iter().enumerate() {
            let name = fold(&one_line(&candidate.name));
            // Models leave the plugin out of `plugin:skill`.
            choices.entry(TermKey::of(name.rsplit(':').next().unwrap_or_default())).or_insert(at);
            choices.insert(TermKey::of(&name), at);
        }
        let own = self.candidate(path).map(|candidate| &candidate.name);
        let (ids, mut answers) = (ids(requests), vec![None; requests.len()]);
        let labels = labels(&reply, &ids);
        for (index, (label, at)) in labels.iter().enumerate() {
            let end = labels.get(index + 1).map_or(reply.len(), |(next, _)| next.start);
            let Some(request) = requests.get(*at) else { continue };
            let echo = fold(&one_line(&request.query));
            if let Some(choice) = choice_beside_echo(&reply[label.end..end], &echo, &choices) {
                let picked = self.candidates.get(choice).map(|candidate| &candidate.name);
                let passed = (picked.is_some() && picked == own) == request.should_trigger;
                answers[*at] = Some(Answer { picked: picked.cloned(), passed });
            }
        }
        answers
    }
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

/// Where `reply` names a request, and its index: out of range for one that has since been removed.
/// A reply without ids is read as a list numbered in the prompt's order.
fn labels(reply: &str, ids: &[(i64, usize)]) -> Vec<(Span, usize)> {
    let (mut by_id, mut by_order) = (Vec::new(), Vec::new());
    let mut end = 0;
    while let Some(skipped) = reply[end..].find(|c: char| c.is_ascii_digit()) {
        let start = end + skipped;
        end = start + reply[start..].bytes().take_while(u8::is_ascii_digit).count();
        let number: i64 = reply[start..end].parse().unwrap_or(0);
        if let Ok(found) = ids.binary_search_by_key(&number, |&(id, _)| id) {
            by_id.push((start..end, ids[found].1));
        } else if end - start == 5 && reply[..start].ends_with('r') {
            by_id.push((start..end, usize::MAX));
        } else if reply[..start]
            .trim_end_matches([' ', '*', '|', '#', 'r'])
            .bytes()
            .last()
            .is_none_or(|byte| byte == b'\n')
        {
            by_order.push((start..end, ids.get((number as usize).wrapping_sub(1)).map_or(usize::MAX, |id| id.1)));
        }
    }
    if by_id.is_empty() { by_order } else { by_id }
}

fn in_name(c: char) -> bool {
    c.is_lowercase() || c.is_ascii_digit() || c == '-'
}

/// A reply may repeat the request, whose words are no answer, unless the whole request is a skill's name.
fn choice_beside_echo(said: &str, echo: &str, choices: &FxHashMap<TermKey, usize>) -> Option<usize> {
    match said.split_once(echo).filter(|(before, after)| !before.ends_with(in_name) && !after.starts_with(in_name)) {
        Some((before, after)) => {
            first_choice(&[before, after].join(" "), choices).or(choices.get(&TermKey::of(echo)).copied())
        }
        None => first_choice(said, choices),
    }
}

/// The first name in `text`, as whole words, and the longest where several start together.
fn first_choice(text: &str, choices: &FxHashMap<TermKey, usize>) -> Option<usize> {
    let starts = text.char_indices().filter(|&(at, c)| c.is_alphanumeric() && !text[..at].ends_with(in_name));
    starts.map(|(at, _)| &text[at..]).find_map(|rest| {
        let (mut key, mut longest) = (TermKey::of(""), None);
        for (at, c) in rest.char_indices().take_while(|&(at, _)| at < LONGEST_NAME_BYTES) {
            let end = at + c.len_utf8();
            key = key.then(&rest[at..end]);
            if !rest[end..].starts_with(in_name) {
                longest = choices.get(&key).copied().or(longest);
            }
        }
        longest
    })
}
