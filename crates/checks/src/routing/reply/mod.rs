//! Reads a model's reply to the blind prompt. A choice counts only where the reply's form ties it to one request, and a
//! name that merely stands near an id never does.
//!
//! `json`, `table` and `lines` each find statements in their own form; `record` reads a row of fields, and `names` the words
//! of one choice. All of them see folded text.

mod json;
mod labels;
mod lines;
mod names;
mod record;
mod table;

use skillpeek_source::words::lists;

pub(super) use labels::Asked;
use labels::{Labels, Statement};
pub(super) use names::{Choice, Names, plain};

/// How programs set off a model's reasoning from its answer.
const THINKING: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("thinking...\n", "...done thinking.")];

/// What the reply says of each of `asked`, if anything.
pub(super) fn read(reply: &str, asked: &[Asked], names: &Names) -> Vec<Option<Choice>> {
    let reply = answer_of(reply);
    let labels = Labels::of(&reply, asked);
    let (mut statements, rest) = json::read(&reply, &labels, names);
    let (rows, rest) = table::read(&rest, &labels, names);
    statements.extend(rows);
    statements.extend(lines::read(&rest, &labels, names));
    if let ([_], [], Some(choice)) = (asked, &*statements, names.bare(&reply)) {
        return vec![Some(choice)];
    }
    statements.sort_by_key(|statement| statement.offset);
    let mut said = vec![Said::Nothing; asked.len()];
    for statement in &statements {
        if let Some(said) = said.get_mut(statement.request) {
            *said = said.then(statement, names);
        }
    }
    // Numbers tell which request is meant only if there is one for each, and no other.
    let is_whole = !said.contains(&Said::Nothing) && statements.iter().all(|it| it.request < asked.len());
    let choice = |said| match said {
        Said::Nothing => None,
        Said::Chose(choice) if labels.are_ids || is_whole => Some(choice),
        _ => Some(Choice::Unclear),
    };
    said.into_iter().map(choice).collect()
}

/// Whether the reply names its requests, and does not just number them.
pub(super) fn has_ids(reply: &str, asked: &[Asked]) -> bool {
    Labels::of(&answer_of(reply), asked).are_ids
}

fn answer_of(reply: &str) -> String {
    let reply = plain(reply).replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "");
    let without = |text, (open, close): (&str, &str)| {
        let after = str::rsplit(text, close).next().unwrap_or_default();
        after.split(open).next().unwrap_or_default()
    };
    THINKING.into_iter().fold(&*reply, without).to_owned()
}

/// Of one request, so far.
#[derive(Clone, Copy, PartialEq)]
enum Said {
    Nothing,
    /// A model may think aloud before it answers.
    Mused,
    Chose(Choice),
}

impl Said {
    fn then(self, statement: &Statement, names: &Names) -> Self {
        // As in "Wait, R1 is wrong".
        let is_doubt = |before| lists::WAVERINGS.opens(&statement.text) || names.has_other(&statement.text, before);
        match (self, statement.choice) {
            (Self::Chose(before), Choice::Unclear) if !is_doubt(before) => self,
            (Self::Chose(before), now) if before != now => Self::Chose(Choice::Unclear),
            (_, Choice::Unclear) => Self::Mused,
            (_, now) => Self::Chose(now),
        }
    }
}
