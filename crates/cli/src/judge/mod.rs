//! `--judge`: the user's own model, behind a command of theirs. It comes from that option alone, and never from a file.

mod processes;
mod shell;

use std::thread;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use skillpeek_checks::audit::masked_quote;
use skillpeek_checks::routing::{Answer, Request, Router, Votes};
use skillpeek_source::t;

use crate::terminal::{note, progress};

/// After so many failures in a row the judge is asked no more. One that has never worked gets no second try.
const MOST_FAILURES: usize = 3;
const QUOTED_BYTES: usize = 200;

#[derive(Args)]
#[command(next_help_heading = "A model as the judge")]
pub struct Judging {
    /// A shell command that reads a prompt and prints a model's reply [default: the word ranking judges]
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub judge: Option<String>,
    /// How often each request is asked
    #[arg(long, alias = "repeat", value_name = "N", default_value = "1", requires = "judge", value_parser = value_parser!(u16).range(1..=100))]
    repeats: u16,
    /// The share of those runs that must go as expected
    #[arg(long, value_name = "SHARE", default_value = "0.6", requires = "judge", value_parser = share)]
    pub rate: f64,
    /// How long one call may take, before the command and its children are ended
    #[arg(long, value_name = "SECONDS", default_value = "120", requires = "judge", value_parser = seconds)]
    timeout: Duration,
    /// The most requests in one prompt; a small model does best with 1
    #[arg(long, value_name = "N", default_value = "20", requires = "judge", value_parser = value_parser!(u16).range(1..))]
    batch: u16,
    /// The most calls in a minute [default: one straight after another]
    #[arg(long, value_name = "N", requires = "judge", value_parser = value_parser!(u32).range(1..))]
    per_minute: Option<u32>,
}

fn share(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|it| *it > 0. && *it <= 1.).ok_or(t!("give a number above 0 and up to 1").into())
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or(t!("give a number of seconds above 0").into())
}

pub struct Judge<'a> {
    command: &'a str,
    options: &'a Judging,
    calls: usize,
    planned: usize,
    /// In a row.
    failures: usize,
    last_call: Option<Instant>,
}

impl<'a> Judge<'a> {
    /// `counts` says how many requests each skill has.
    pub fn new(options: &'a Judging, counts: impl Iterator<Item = usize>) -> Option<Self> {
        let planned =
            counts.map(|count| count.div_ceil(options.batch.into())).sum::<usize>() * usize::from(options.repeats);
        Some(Self { command: options.judge.as_ref()?, options, calls: 0, planned, failures: 0, last_call: None })
    }

    /// One for each request.
    pub fn votes(&mut self, router: &Router, path: &str, requests: &[Request]) -> Vec<Votes> {
        let (mut votes, size) = (vec![Votes::default(); requests.len()], self.options.batch.into());
        let name = router.candidate(path).map_or(path, |candidate| &candidate.name);
        for (batch, votes) in requests.chunks(size).zip(votes.chunks_mut(size)) {
            let prompt = router.blind_prompt(batch);
            for _ in 0..self.options.repeats {
                let reply = self.ask(name, &prompt);
                let answers = router.blind_answers(path, batch, reply.as_deref().unwrap_or_default());
                if let Some(reply) =
                    reply.filter(|_| !answers.iter().any(|it| matches!(it, Some(Answer::Clear { .. }))))
                {
                    note(t!("no choice could be read in the reply “{reply}”", reply = opening(&reply)));
                }
                votes.iter_mut().zip(answers).for_each(|(votes, answer)| votes.0.push(answer));
            }
        }
        votes
    }

    fn ask(&mut self, name: &str, prompt: &str) -> Option<String> {
        if self.has_given_up() {
            return None;
        }
        if let Some((last, most)) = self.last_call.zip(self.options.per_minute) {
            thread::sleep((Duration::from_secs(60) / most).saturating_sub(last.elapsed()));
        }
        (self.calls, self.last_call) = (self.calls + 1, Some(Instant::now()));
        progress(t!("[{call}/{planned}] Asking about {name}", call = self.calls, planned = self.planned, name));
        let reply = shell::run(self.command, prompt, self.options.timeout);
        self.failures = if reply.is_ok() { 0 } else { self.failures + 1 };
        if let Err(error) = &reply {
            note(t!("the judge failed: {why}", why = masked_quote(None, &format!("{error:#}"))));
        }
        if self.has_given_up() && self.calls < self.planned {
            note(t!("the judge is asked no more"));
        }
        reply.ok()
    }

    fn has_given_up(&self) -> bool {
        self.failures >= self.calls.clamp(1, MOST_FAILURES)
    }
}

fn opening(reply: &str) -> String {
    let reply = masked_quote(None, &Vec::from_iter(reply.split_whitespace()).join(" "));
    let end = reply.floor_char_boundary(QUOTED_BYTES);
    reply[..end].to_owned() + if end < reply.len() { "…" } else { "" }
}
