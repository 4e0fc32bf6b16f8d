//! Making a section short enough to read, by joining what repeats.

use rustc_hash::FxHashMap;
use skillpeek_harness::actions::ActionKind;
use skillpeek_source::order::OrderBy;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::deeds::Deed;
use super::fact::{Fact, FactKind};
use super::section::{Group, Section};

/// In bytes.
const LONGEST_ROW: usize = 300;
/// Of a hook's events, and of one kind of row behind it.
const MOST_NAMED: usize = 3;
const TOOL: FactKind = FactKind::Action(ActionKind::Tool);

pub(super) fn shorten(groups: &mut Vec<Group>, most: &dyn Fn(Section) -> usize) {
    let mut further = Vec::new();
    for group in groups.iter_mut() {
        group.facts = join_repeats(join_tools(first_few(std::mem::take(&mut group.facts), &mut further)));
        if matches!(group.section, Section::Chosen | Section::Unreached) {
            // A hundred installs must not push one download past the cut.
            group.facts.order_by(|row| row.deeds.first().copied());
        }
    }
    if !further.is_empty() {
        let at = groups.partition_point(|group| (group.section as usize) < Section::Further as usize);
        groups.insert(at, Group { section: Section::Further, facts: further, more: 0 });
    }
    for group in groups {
        group.more = group.facts.len().saturating_sub(most(group.section));
        group.facts.truncate(most(group.section));
    }
}

fn add_note(row: &mut Fact, more: Sentence) {
    row.note = Sentence::separated([std::mem::take(&mut row.note), more], "; ");
}

/// Behind one action, only the first scripts and the first lines of each everyday kind. The others are counted, and go to `further`.
fn first_few(facts: Vec<Fact>, further: &mut Vec<Fact>) -> Vec<Fact> {
    let mut rows = Vec::new();
    for own in facts.chunk_by(|_, next| next.via.is_some()) {
        // For each kind, how many there are and which row shows the last that is kept.
        let mut kinds: FxHashMap<Option<Deed>, (usize, usize)> = FxHashMap::default();
        for fact in own {
            let deed = fact.deeds.first().copied();
            let is_everyday =
                fact.kind == FactKind::Script || fact.kind == FactKind::Quote && deed > Some(Deed::Conceals);
            if is_everyday {
                let (count, last) = kinds.entry(deed).or_default();
                *count += 1;
                if *count > MOST_NAMED {
                    further.push(Fact { via: None, ..fact.clone() });
                    continue;
                }
                *last = rows.len();
            }
            rows.push(fact.clone());
        }
        for (count, last) in kinds.into_values().filter(|(count, _)| *count > MOST_NAMED) {
            add_note(&mut rows[last], t!("and {others} more like it", others = count - MOST_NAMED));
        }
    }
    rows
}

/// One row for the tools of one file.
fn join_tools(mut facts: Vec<Fact>) -> Vec<Fact> {
    facts.dedup_by(|next, row| {
        let joins = row.kind == TOOL && next.kind == TOOL && row.path == next.path && row.excerpt.len() < LONGEST_ROW;
        if joins {
            row.excerpt = format!("{}, {}", row.excerpt, next.excerpt);
            next.deeds.retain(|deed| !row.deeds.contains(deed));
            row.deeds.append(&mut next.deeds);
        }
        joins
    });
    facts
}

/// One row for a command that a file gives for many events, and for tools, a mode or a line that many files have.
fn join_repeats(facts: Vec<Fact>) -> Vec<Fact> {
    const HOOK: FactKind = FactKind::Action(ActionKind::Hook);
    const MODE: FactKind = FactKind::Action(ActionKind::PermissionMode);
    let (mut rows, mut places) = (Vec::<(Fact, usize)>::new(), FxHashMap::default());
    for own in facts.chunk_by(|_, next| next.via.is_some()) {
        let Fact { kind, path, excerpt, deeds, note, .. } = &own[0];
        // A text that was cut may differ further on.
        let may_join = matches!(*kind, HOOK | TOOL | MODE | FactKind::Quote) && !excerpt.ends_with('…');
        let key = (*kind == TOOL, Some(path).filter(|_| *kind == HOOK), excerpt, deeds);
        let place = if may_join { *places.entry(key).or_insert(rows.len()) } else { rows.len() };
        match rows.get_mut(place).filter(|_| own.len() == 1) {
            Some((row, others)) => {
                *others += 1;
                if *kind == HOOK && *others < MOST_NAMED {
                    add_note(row, note.clone());
                }
            }
            None => rows.extend(own.iter().map(|fact| (fact.clone(), 0))),
        }
    }
    let counted = |(mut row, others): (Fact, usize)| {
        match (row.kind, (others + 1).saturating_sub(MOST_NAMED)) {
            (HOOK, 0) => {}
            (HOOK, rest) => add_note(&mut row, t!(rest => "and on {count} more event" | "and on {count} more events")),
            _ if others > 0 => {
                add_note(&mut row, t!(others => "and in {count} more file" | "and in {count} more files"))
            }
            _ => {}
        }
        row
    };
    rows.into_iter().map(counted).collect()
}
