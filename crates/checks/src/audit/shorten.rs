//! Making a section short enough to read, by joining what repeats.

use rustc_hash::FxHashMap;
use skillpeek_harness::actions::ActionKind;
use skillpeek_source::order::OrderBy;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::fact::{Fact, FactKind};
use super::section::{Group, Section};

/// In bytes.
const LONGEST_ROW: usize = 300;
/// Of a hook's events, and of the scripts behind it.
const MOST_NAMED: usize = 3;
const TOOL: FactKind = FactKind::Action(ActionKind::Tool);

pub(super) fn shorten(group: &mut Group, most: usize) {
    let mut rows = join_repeats(join_tools(count_scripts(std::mem::take(&mut group.facts))));
    if matches!(group.section, Section::Chosen | Section::Unreached) {
        // A hundred installs must not push one download past the cut.
        rows.order_by(|row| row.deeds.first().copied());
    }
    group.more = rows.len().saturating_sub(most);
    rows.truncate(most);
    group.facts = rows;
}

fn add_note(row: &mut Fact, more: Sentence) {
    row.note = Sentence::separated([std::mem::take(&mut row.note), more], "; ");
}

/// Past the first few, the scripts behind one action are only counted. Their quoted lines stay.
fn count_scripts(facts: Vec<Fact>) -> Vec<Fact> {
    let mut rows = Vec::new();
    for own in facts.chunk_by(|_, next| next.via.is_some()) {
        let is_script = |fact: &Fact| fact.kind == FactKind::Script;
        let (total, mut seen) = (own.iter().filter(|fact| is_script(fact)).count(), 0);
        for mut fact in own.iter().cloned() {
            seen += usize::from(is_script(&fact));
            if is_script(&fact) && seen == MOST_NAMED && total > seen {
                add_note(&mut fact, t!(total - seen => "and {count} more script" | "and {count} more scripts"));
            }
            rows.extend((!is_script(&fact) || seen <= MOST_NAMED).then_some(fact));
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

/// One row for a command that a file gives for many events, and for tools or a line that many files have.
fn join_repeats(facts: Vec<Fact>) -> Vec<Fact> {
    const HOOK: FactKind = FactKind::Action(ActionKind::Hook);
    let (mut rows, mut places) = (Vec::<(Fact, usize)>::new(), FxHashMap::default());
    for own in facts.chunk_by(|_, next| next.via.is_some()) {
        let Fact { kind, path, excerpt, deeds, note, .. } = &own[0];
        // A text that was cut may differ further on.
        let may_join = matches!(*kind, HOOK | TOOL | FactKind::Quote) && !excerpt.ends_with('…');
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
