//! What the folder can run that it could not, and the reverse.

use std::mem::discriminant;

use skillpeek_checks::audit::{Fact, FactKind, Section};
use skillpeek_source::File;

use super::facts::Run;
use super::pairing::{Keys, Moves, Place, key, pair_off, unpaired};
use super::side::Side;

pub(super) fn changed(old: &Side, new: &Side, moves: &Moves) -> (Vec<Run>, Vec<Run>) {
    let [before, after] = [old, new].map(facts);
    let old_keys = Vec::from_iter(before.iter().map(|it| keys(old, *it, moves.old_place(old, &it.1.path))));
    let new_keys = Vec::from_iter(after.iter().map(|it| keys(new, *it, moves.new_place(new, &it.1.path))));
    let pairs = pair_off(&old_keys, &new_keys);
    let run = |side: &Side, (section, fact): (Section, &Fact)| {
        let skill = side.holder(&fact.path).map(|at| side.parts[at].path.to_owned());
        Run { skill, section, fact: fact.clone() }
    };
    let added = after.iter().zip(&pairs).filter(|(_, pair)| pair.is_none()).map(|(it, _)| run(new, *it));
    (added.collect(), unpaired(&pairs, before.len()).into_iter().map(|at| run(old, before[at])).collect())
}

fn facts<'s>(side: &'s Side) -> Vec<(Section, &'s Fact)> {
    let groups =
        side.audit.groups.iter().filter(|group| !group.section.is_folded() || group.section == Section::Scripts);
    groups.flat_map(|group| group.facts.iter().map(|fact| (group.section, fact))).collect()
}

fn keys(side: &Side, (section, fact): (Section, &Fact), place: Place) -> Keys {
    let text = side.analysis.folder.files.get(&fact.path).and_then(File::text).unwrap_or_default();
    let words = |text: &str| key(Vec::from_iter(text.split_whitespace()));
    let kind = (section as usize, discriminant(&fact.kind));
    let what = match fact.kind {
        // Any edit to a script that runs by itself is news.
        FactKind::Script if section.is_shown_whole() => words(text),
        _ if fact.is_file() => key(place),
        FactKind::Host => key(&fact.excerpt),
        // A text that was cut may differ further on.
        _ if fact.excerpt.ends_with('…') => key((text.get(fact.span.clone()).map(words), fact.note.to_string())),
        _ => key((&fact.excerpt, fact.note.to_string())),
    };
    vec![
        key((kind, what, place)),
        key((kind, what, place.part)),
        key((kind, what)).filter(|_| fact.kind == FactKind::Host),
    ]
}
