//! Saying in a sentence or two what one cause does in each harness.

use skillpeek_harness::Outcome::{Altered, Cut, Dropped, Hidden, NameOnly, NotFound, Whole};
use skillpeek_harness::{Cause, Harness, Reason};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use crate::lint::phrasing::{excerpt, who};
use crate::lint::subject::Subject;

/// A harness, and why the skill does not arrive whole in it.
pub(super) type Hit = (Harness, Reason);

#[derive(PartialEq)]
enum Effect {
    NotFound,
    Dropped,
    Hidden,
    Cut,
    StillOffered,
    LosesFields,
    Garbled,
    Undescribed,
    DescribedAs(String),
}

/// The harnesses that one thing happens to, for one reason.
struct Clause<'a> {
    harnesses: Vec<Harness>,
    /// `None` where the reason itself tells what happens.
    effect: Option<Effect>,
    why: &'a Reason,
}

pub(super) fn message(subject: &Subject, hits: &[Hit]) -> Sentence {
    let mut clauses: Vec<Clause> = Vec::new();
    for outcome in [NotFound, Dropped, Hidden, NameOnly, Cut, Altered, Whole] {
        for (harness, why) in hits.iter().filter(|(_, reason)| reason.outcome == outcome) {
            let effect = effect(subject, *harness, why);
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
    Sentence::paragraph(sentences)
}

fn effect(subject: &Subject, harness: Harness, reason: &Reason) -> Option<Effect> {
    Some(match (reason.outcome, reason.cause) {
        (NotFound, _) => Effect::NotFound,
        (Dropped, _) => Effect::Dropped,
        (Hidden, _) => Effect::Hidden,
        (Cut, Cause::DescriptionTooLong) | (Whole, Cause::NameClash) => return None,
        (Cut, _) => Effect::Cut,
        (Whole, Cause::FieldType) => Effect::StillOffered,
        (Whole, _) => Effect::LosesFields,
        (_, Cause::Encoding) => Effect::Garbled,
        _ => match excerpt(&subject.analysis.description(harness, subject.path).unwrap_or_default()) {
            listed if listed.is_empty() => Effect::Undescribed,
            listed => Effect::DescribedAs(listed),
        },
    })
}

fn told(clause: &Clause) -> Option<Sentence> {
    let (n, who) = (clause.harnesses.len(), who(&clause.harnesses));
    Some(match clause.effect.as_ref()? {
        Effect::NotFound if clause.harnesses == Harness::REAL => t!("No harness finds this skill"),
        Effect::NotFound => t!(n => "{who} does not find this skill" | "{who} do not find this skill", who),
        Effect::Dropped => t!(n => "{who} drops this skill" | "{who} drop this skill", who),
        Effect::Hidden => t!(n => "{who} leaves it out of the catalog" | "{who} leave it out of the catalog", who),
        Effect::Cut => t!(n => "{who} cuts the description short" | "{who} cut the description short", who),
        Effect::StillOffered => {
            t!(n => "{who} offers it to the model anyway" | "{who} offer it to the model anyway", who)
        }
        Effect::LosesFields => t!(n => "{who} loses some of its fields" | "{who} lose some of its fields", who),
        Effect::Garbled => t!(n => "{who} garbles the description" | "{who} garble the description", who),
        Effect::Undescribed => t!(n => "{who} lists it with no description" | "{who} list it with no description", who),
        Effect::DescribedAs(text) => {
            t!(n => "{who} describes it as “{text}”" | "{who} describe it as “{text}”", who, text)
        }
    })
}

/// Of clauses that share their reason.
fn sentence(clauses: &[Clause]) -> Sentence {
    let (first, mut effects) = (&clauses[0], Vec::from_iter(clauses.iter().filter_map(told)));
    let why = first.why.message_for(first.harnesses.len());
    match effects.pop() {
        None => t!("In {harnesses}, {why}.", harnesses = Sentence::list(&first.harnesses), why),
        Some(effect) if effects.is_empty() => t!("{effect}: {why}.", effect, why),
        Some(last) => t!("{effects}, and {last}: {why}.", effects = Sentence::separated(effects, ", "), last, why),
    }
}
