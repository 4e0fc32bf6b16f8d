//! What the words round a name say about it.

use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::words::{self, fold, lists, sentence_ends};

/// How far a sentence is read on either side of a name.
const REACH: usize = 90;
/// How much of a heading is read.
const HEADING_START: usize = 40;

pub(super) const QUOTES: [char; 5] = ['`', '*', '"', '\'', '_'];

/// In lower case.
pub(super) struct NameContext {
    /// The sentence up to the name, and after it.
    before: String,
    after: String,
    heading: String,
    is_fenced: bool,
}

impl NameContext {
    /// A table's cell counts as a sentence, and so does a line unless it is wrapped.
    pub fn of(name: &Span, text: &str, markdown: &Markdown) -> Self {
        const BREAKS: [char; 3] = ['\n', '|', ';'];
        let is_fenced = markdown.fence_at(name.start).is_some();
        let near = &text[text.ceil_char_boundary(name.start.saturating_sub(REACH))..name.start];
        let mut start = near.rfind(BREAKS).map_or(0, |at| at + 1);
        if !is_fenced && near[..start].strip_suffix('\n').is_some_and(|above| is_wrapped(above, &near[start..])) {
            start = near[..start - 1].rfind(BREAKS).map_or(0, |at| at + 1);
        }
        let before = &near[start..];
        let after = text[name.end..text.floor_char_boundary(name.end + REACH)].split(BREAKS).next().unwrap_or_default();
        let heading = markdown.heading_over(name.start).map_or("", |heading| &text[heading.title.clone()]);
        Self {
            before: fold(&before[sentence_ends(before, 0..before.len()).next_back().unwrap_or(0)..]),
            after: fold(&after[..sentence_ends(after, 0..after.len()).next().unwrap_or(after.len())]),
            heading: fold(&heading[..heading.floor_char_boundary(HEADING_START)]),
            is_fenced,
        }
    }

    /// A fence shows usage or output, unless it spells out a call.
    pub fn says_to_start(&self, is_call: bool) -> bool {
        let order = self.order();
        let affirmed = lists::INSISTENCES.find(order).last().map_or(0, |phrase| phrase.end);
        (is_call || !self.is_fenced && lists::START_VERBS.has_any(words(order)))
            && !lists::NEGATIONS.has_any(words(&order[affirmed..]))
    }

    /// What stands before the name, without the condition in "if the tests do not pass, use".
    fn order(&self) -> &str {
        let rest = lists::CONDITIONS.find(&self.before).last().map(|word| &self.before[word.end..]);
        let order = rest.and_then(|rest| rest.split_once([',', ':'])).map(|(_, order)| order);
        order.filter(|order| lists::START_VERBS.has_any(words(order))).unwrap_or(&self.before)
    }

    /// It is advice to the user, not a step for the model.
    pub fn is_aside(&self) -> bool {
        lists::ASIDE_HEADINGS.opens(&self.heading)
    }

    /// The name is an example, or its author knows that it may be absent.
    pub fn hedges(&self) -> bool {
        let is_conditional = lists::CONDITIONS.has_any(words(&self.after)) && lists::HEDGES.has_any(words(&self.after));
        lists::HEDGES.has_any(words(&self.before)) || is_conditional || lists::EXAMPLE_HEADINGS.opens(&self.heading)
    }

    /// Whether `/name` is a command here, and not a route or a folder.
    pub fn has_command(&self, name: &str) -> bool {
        let before = self.before.trim_end_matches('/').trim_end_matches(QUOTES).strip_suffix(' ');
        let verb = before.and_then(|before| words(before).next_back());
        let noun = self.after.trim_start_matches(QUOTES).strip_prefix(' ').and_then(|after| words(after).next());
        let is_run =
            lists::COMMAND_VERBS.has_any(verb) || lists::WEAK_COMMAND_VERBS.has_any(verb) && name.contains(['-', ':']);
        lists::COMMAND_NOUNS.has_any(noun) || is_run && !lists::ROUTE_NOUNS.has_any(noun)
    }
}

/// Whether the sentence at the end of `above` goes on in `line`.
fn is_wrapped(above: &str, line: &str) -> bool {
    let above = above.rsplit('\n').next().unwrap_or(above).trim_end();
    let is_open = !above.starts_with('#') && above.ends_with(|c: char| c.is_lowercase() || c == ',');
    let line = line.trim_start();
    is_open
        && !line.starts_with("* ")
        && line.trim_start_matches(QUOTES).chars().next().is_none_or(|c| c.is_lowercase() || c == '/')
}

/// `don't`, `re-run` and `e.g` are one word each.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    const JOINERS: &[char] = &['\'', '-', '.'];
    words::split_keeping(text, JOINERS).map(|word| word.trim_matches(JOINERS)).filter(|word| !word.is_empty())
}
