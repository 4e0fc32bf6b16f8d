//! The words of one choice: a name, and maybe a reason that leaves it standing.

use rustc_hash::FxHashMap;
use skillpeek_source::words::{fold, is_spaced_letter, is_unspaced, lists, split};

use super::super::lexicon::TermKey;

/// The specification allows 64 characters.
const LONGEST_NAME_BYTES: usize = 200;
/// They end a name and open its reason.
const BREAKS: [char; 14] = ['(', '[', '-', '–', '—', ':', ',', ';', '.', '#', '（', '：', '，', '。'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The first in the catalog with that name.
    Skill(usize),
    NoSkill,
    Unclear,
}

pub struct Names(FxHashMap<TermKey, Choice>);

/// Markup and punctuation that say nothing. A question mark, a cross and a strike-through are not among them.
pub fn is_mark(letter: char) -> bool {
    const OTHERS: &str = "/\\$>=→⇒|•+{})]）!✓✔✅\u{FE0F}";
    letter.is_whitespace() || BREAKS.contains(&letter) || is_wrapping(letter) || OTHERS.contains(letter)
}

/// Folded, and with the hyphens and apostrophes of a keyboard, for which some models print a typesetter's.
pub fn plain(text: &str) -> String {
    fold(text).replace(['\u{2010}', '\u{2011}'], "-").replace('’', "'")
}

fn is_wrapping(letter: char) -> bool {
    "*_`\"'“”‘«»".contains(letter)
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || is_wrapping(letter)
}

/// One word, a number or a sign after a name is a verdict on it, which may go either way: "rejected", "0.1", "❌".
fn is_prose(reason: &str) -> bool {
    let words = reason.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    reason.starts_with(char::is_alphanumeric) && (words.count() > 1 || reason.contains(is_unspaced))
}

fn runs_on(text: &str) -> bool {
    let is_letter = |letter: char| is_spaced_letter(letter) || letter.is_ascii_digit();
    text.strip_prefix(['-', '_', '.']).unwrap_or(text).starts_with(is_letter)
}

impl Names {
    pub fn of(names: impl Iterator<Item = String>) -> Self {
        let (mut whole, mut short) = (FxHashMap::default(), FxHashMap::default());
        for (at, name) in names.map(|name| plain(&name)).enumerate() {
            let own = *whole.entry(TermKey::of(&name)).or_insert(Choice::Skill(at));
            // Models leave the plugin out of `plugin:skill`, which will do unless two plugins have that skill.
            let known = short.entry(TermKey::of(name.rsplit(':').next().unwrap_or_default())).or_insert(own);
            *known = if *known == own { own } else { Choice::Unclear };
        }
        short.extend(whole);
        for word in lists::NO_SKILL.entries() {
            short.entry(TermKey::of(word)).and_modify(|it| *it = Choice::Unclear).or_insert(Choice::NoSkill);
        }
        Self(short)
    }

    /// The choice that `text` opens with, unless the rest takes it back or adds another.
    pub fn choice(&self, text: &str) -> Choice {
        let Some((choice, rest)) = self.after_leads(text) else { return Choice::Unclear };
        // A longer name, broken at the end of a line.
        let is_broken = rest.trim_end() == "-";
        let rest = rest.trim_start_matches(is_padding);
        let rest = rest.strip_prefix("skill").filter(|rest| !runs_on(rest)).unwrap_or(rest).trim_start();
        let reason = rest.trim_start_matches(is_mark);
        let is_open = rest.starts_with("..") || reason.starts_with(['…', '?']) || lists::WAVERINGS.opens(reason);
        let is_arrow = rest.trim_start_matches('-').starts_with('>');
        let is_set_off = (rest.starts_with(BREAKS) && !is_arrow) || lists::REASON_OPENINGS.opens(rest);
        let stands = match choice {
            _ if is_open || is_broken => false,
            _ if reason.is_empty() => true,
            Choice::NoSkill => self.leaves_none(reason, is_set_off),
            _ => is_set_off && is_prose(reason) && self.leaves_skill(reason, choice),
        };
        if stands { choice } else { Choice::Unclear }
    }

    /// The choice that is all of `text`.
    pub fn bare(&self, text: &str) -> Option<Choice> {
        self.after_leads(text).filter(|(_, rest)| rest.chars().all(is_mark)).map(|(choice, _)| choice)
    }

    /// The choice that a line opens with or comes to, as in "or tides" and "Correction: tides".
    pub fn offered(&self, line: &str) -> Option<Choice> {
        let text = line.trim_start_matches(is_mark);
        let text = lists::WAVERINGS.find(text).next().filter(|it| it.start == 0).map_or(text, |it| &text[it.end..]);
        let is_set_off = |at: usize| text[..at].trim_end_matches(is_padding).ends_with(is_mark);
        let last =
            || self.all_in(text).last().filter(|(at, _)| is_set_off(*at)).and_then(|(at, _)| self.bare(&text[at..]));
        Some(self.choice(text)).filter(|choice| *choice != Choice::Unclear).or_else(last)
    }

    pub fn has_other(&self, text: &str, choice: Choice) -> bool {
        self.all_in(text).any(|(_, other)| other != choice)
    }

    /// A reason for none may well say which skill does not fit, but must not offer one.
    fn leaves_none(&self, reason: &str, is_set_off: bool) -> bool {
        let is_offer = |clause: &str| self.bare(clause).is_some_and(|other| other != Choice::NoSkill);
        let has_offer = reason.split(['(', ',', ';', ':', '.', '→', '>', '—']).any(is_offer);
        !self.has_other(reason, Choice::NoSkill) || (is_set_off && !has_offer && !lists::WAVERINGS.is_in(reason))
    }

    /// In a reason for a skill, a negation must be of another skill, and another skill must be negated: "not tides-pro".
    fn leaves_skill(&self, reason: &str, choice: Choice) -> bool {
        let negated =
            lists::NEGATIONS.find(reason).map(|it| reason.len() - reason[it.end..].trim_start_matches(is_mark).len());
        let others = self.all_in(reason).filter(|(_, other)| *other != choice).map(|(at, _)| at);
        negated.eq(others) && !reason.contains("n't")
    }

    /// Passes over "Skill:" or "I would load".
    fn after_leads<'t>(&self, mut text: &'t str) -> Option<(Choice, &'t str)> {
        loop {
            text = text.trim_start_matches(is_mark);
            if let Some(found) = self.opening(text) {
                return Some(found);
            }
            let lead = split(text).next().filter(|word| lists::CHOICE_LEADS.has(word))?;
            // In `skill-maker`, which is not in the catalog, no word is a lead.
            text = text.strip_prefix(lead).filter(|rest| !rest.starts_with('-'))?;
        }
    }

    /// The longest name that `text` opens with, and what follows it.
    fn opening<'t>(&self, text: &'t str) -> Option<(Choice, &'t str)> {
        let (mut key, mut longest) = (TermKey::of(""), None);
        for (at, letter) in text.char_indices().take_while(|&(at, _)| at < LONGEST_NAME_BYTES) {
            let (name, rest) = text.split_at(at + letter.len_utf8());
            key = key.then(&name[at..]);
            if !runs_on(rest) {
                longest = self.0.get(&key).map(|&choice| (choice, rest)).or(longest);
            }
        }
        longest
    }

    /// Each name in `text`, and where it starts.
    fn all_in(&self, text: &str) -> impl Iterator<Item = (usize, Choice)> {
        let mut end = 0;
        text.char_indices().filter_map(move |(at, letter)| {
            let is_inside = text[..at].ends_with(|it: char| is_spaced_letter(it) || it.is_ascii_digit() || it == '-');
            let (choice, rest) =
                (at >= end && letter.is_alphanumeric() && !is_inside).then(|| self.opening(&text[at..]))??;
            end = text.len() - rest.len();
            Some((at, choice))
        })
    }
}
