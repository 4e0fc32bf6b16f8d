//! Saying in a sentence or two what one cause does in each harness.

use skillpeek_harness::Outcome::{Altered, Cut, Dropped, Hidden, NameOnly, NotFound, Whole};
use skillpeek_harness::{Cause, Harness, Reason};

use super::Hit;
use crate::lint::phrasing::excerpt;
use crate::lint::subject::{Subject, they, titles};

/// The harnesses that one thing happens to, for one reason.
struct Clause<'a> {
    harnesses: Vec<Harness>,
    /// A verb in the plural and the rest. `None` where the reason itself tells what happens.
    effect: Option<(&'static str, String)>,
    why: &'a Reason,
}

pub(super) fn message(subject: &Subject, hits: &[Hit]) -> String {
    let mut clauses: Vec<Clause> = Vec::new();
    for outcome in [NotFound, Dropped, Hidden, NameOnly, Cut, Altered, Whole] {
        for (harness, reason) in hits.iter().filter(|(_, reason)| reason.outcome == outcome) {
            let (effect, why) = (effect(subject, *harness, reason), reason);
            match clauses.iter_mut().find(|clause| clause.effect == effect && clause.why.message == why.message) {
                Some(clause) => clause.harnesses.push(*harness),
                None => clauses.push(Clause { harnesses: vec![*harness], effect, why }),
            }
        }
    }
    let mut sentences = Vec::new();
    while let Some(why) = clauses.first().map(|clause| clause.why) {
        sentences
            .push(sentence(&clauses.extract_if(.., |clause| clause.why.message == why.message).collect::<Vec<_>>()));
    }
    sentences.join(" ")
}

fn effect(subject: &Subject, harness: Harness, reason: &Reason) -> Option<(&'static str, String)> {
    let (verb, rest) = match (reason.outcome, reason.cause) {
        (NotFound, _) => ("do", "not find this skill"),
        (Dropped, _) => ("drop", "this skill"),
        (Hidden, _) => ("leave", "it out of the catalog"),
        (Cut, Cause::DescriptionTooLong) | (Whole, Cause::NameClash) => return None,
        (Cut, _) => ("cut", "the description short"),
        (Whole, Cause::FieldType) => ("offer", "it to the model anyway"),
        (Whole, _) => ("lose", "some of its fields"),
        (_, Cause::Encoding) => ("garble", "the description"),
        _ => match excerpt(&subject.analysis.description(harness, subject.path).unwrap_or_default()) {
            listed if listed.is_empty() => ("list", "it with no description"),
            listed => return Some(("describe", format!("it as “{listed}”"))),
        },
    };
    Some((verb, rest.to_owned()))
}

/// Of clauses that share their reason.
fn sentence(clauses: &[Clause]) -> String {
    let told = |clause: &Clause| match &clause.effect {
        Some(("do", _)) if clause.harnesses == Harness::REAL => Some("No harness finds this skill".to_owned()),
        Some((verb, rest)) => Some(format!("{} {rest}", they(&clause.harnesses, verb))),
        None => None,
    };
    let (first, effects) = (&clauses[0], clauses.iter().filter_map(told).collect::<Vec<_>>());
    let why = first.why.message_for(first.harnesses.len());
    match effects.as_slice() {
        [] => format!("In {}, {why}.", titles(&first.harnesses)),
        [only] => format!("{only}: {why}."),
        [others @ .., last] => format!("{}, and {last}: {why}.", others.join(", ")),
    }
}
