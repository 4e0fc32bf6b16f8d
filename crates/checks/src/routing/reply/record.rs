//! A row of a table or an object in JSON: fields in any order, of which one is the choice.

use skillpeek_source::words::{lists, split};

use super::names::{Choice, Names, is_mark};

/// Only a field whose heading asks for the choice is read, so a reason or a request may name any skill.
pub fn by_heading(fields: &[(&str, &str)], names: &Names) -> Choice {
    let chosen = fields.iter().filter(|(heading, text)| asks_for_choice(heading) && !["true", "yes"].contains(text));
    // As in `{"skill": "tides", "triggered": false}` and `{"match": "tides", "action": "none"}`.
    let is_denied =
        fields.iter().any(|(_, text)| ["false", "no", "none", "n", "❌", "✗"].contains(&text.trim_matches(is_mark)));
    match agreed(chosen.map(|(_, text)| names.choice(text))) {
        Choice::Skill(_) if is_denied => Choice::Unclear,
        choice => choice,
    }
}

/// With no headings, one of several cells must be a name alone, and the others plainly no choice.
pub fn by_form(cells: &[&str], request: &str, names: &Names) -> Choice {
    let [others @ .., last] = cells else { return Choice::Unclear };
    let is_quoted = |cell: &str| request.contains(cell.trim_matches(|letter| is_mark(letter) || letter == '…'));
    let is_prose = |cell: &str| names.bare(cell).is_none() && cell.contains(' ');
    // A request that is cut down to one word may look like a name, so the last cell must then agree with it.
    let is_in_doubt = |cell: &str| is_quoted(cell) && cell != request && names.bare(cell).is_some();
    let chosen = others.iter().filter(|cell| is_in_doubt(cell) || !(is_quoted(cell) || is_prose(cell)));
    let last_counts = others.is_empty() || !is_prose(last) || others.iter().any(|cell| is_in_doubt(cell));
    agreed(chosen.chain(last_counts.then_some(last)).map(|cell| names.choice(cell)))
}

pub fn asks_for_choice(heading: &str) -> bool {
    // Folding has run `selectedSkill` together.
    let is_lead = |word: &str| {
        let rest = word.strip_prefix("skill").or(word.strip_suffix("skill"));
        lists::CHOICE_LEADS.has(word) || rest.is_some_and(|rest| lists::CHOICE_LEADS.has(rest))
    };
    split(heading).next().is_some() && split(heading).all(is_lead)
}

fn agreed(mut choices: impl Iterator<Item = Choice>) -> Choice {
    choices.next().filter(|first| choices.all(|other| other == *first)).unwrap_or(Choice::Unclear)
}
