//! What the sentence round a name says about it.

use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;

/// How far a sentence is read on either side of a name.
const REACH: usize = 90;
pub(super) const QUOTES: [char; 5] = ['`', '*', '"', '\'', '_'];
const VERBS: &str = "use uses using run runs invoke invokes invoking call calls calling delegate delegates delegating \
    dispatch dispatches dispatching spawn spawns spawning launch launches execute load ask hand have send start type \
    используй используйте вызови вызовите запусти запустите выполни поручи передай отдай";
const NEGATIONS: &str = "not never don't no without instead unlike cannot can't не";
const HEDGES: &str =
    "e.g example examples like such imagine suppose available installed exists optional optionally например";
/// A section that starts so is advice to the user, not a step for the model.
const ASIDES: [&str; 3] = ["next step", "related", "see also"];

pub(super) struct Sentence {
    /// In lower case, up to the name and after it.
    before: String,
    after: String,
    heading: String,
    is_fenced: bool,
}

impl Sentence {
    /// A table's cell counts as a sentence.
    pub fn round(name: &Span, text: &str, markdown: &Markdown) -> Self {
        const STOPS: [char; 3] = ['\n', '|', ';'];
        let before = text[text.ceil_char_boundary(name.start.saturating_sub(REACH))..name.start].rsplit(STOPS).next();
        let before = before.unwrap_or_default();
        let stop = before.rfind(". ").filter(|&stop| !before[..stop].ends_with("e.g"));
        let after = text[name.end..text.floor_char_boundary(name.end + REACH)].split(STOPS).next().unwrap_or_default();
        let heading = markdown.heading_over(name.start).map_or("", |heading| &text[heading.title.clone()]);
        Self {
            before: before[stop.map_or(0, |stop| stop + 2)..].to_lowercase(),
            after: after.split(". ").next().unwrap_or_default().to_lowercase(),
            heading: heading[..heading.floor_char_boundary(20)].to_lowercase(),
            is_fenced: markdown.fence_at(name.start).is_some(),
        }
    }

    /// It says to use the name. A fence shows usage or output, unless it spells out a call.
    pub fn tells(&self, is_call: bool) -> bool {
        // Chinese has no spaces to find its words by.
        let has_verb =
            || has_any(&self.before, VERBS) || ["使用", "调用"].iter().any(|verb| self.before.contains(verb));
        (is_call || !self.is_fenced && has_verb()) && !has_any(&self.before, NEGATIONS) && !self.before.contains('不')
    }

    pub fn is_aside(&self) -> bool {
        ASIDES.iter().any(|aside| self.heading.starts_with(aside))
    }

    /// The name is an example, or its author knows that it may be absent.
    pub fn hedges(&self) -> bool {
        let is_conditional = has_any(&self.after, "if when") && has_any(&self.after, HEDGES);
        has_any(&self.before, HEDGES) || is_conditional || self.heading.starts_with("example")
    }

    /// Whether `/name` is a command here, and not a route or a folder.
    pub fn has_command(&self, name: &str) -> bool {
        let before = self.before.trim_end_matches('/').trim_end_matches(QUOTES).strip_suffix(' ');
        let verb = before.and_then(|before| words(before).next_back()).unwrap_or_default();
        let noun = self.after.trim_start_matches(QUOTES).strip_prefix(' ').and_then(|after| words(after).next());
        let noun = noun.unwrap_or_default();
        let is_run = is_among(verb, "run rerun re-run running invoke invoking type execute вызови запусти")
            || is_among(verb, "use используй") && name.contains(['-', ':']);
        is_among(noun, "command skill slash")
            || is_run && !is_among(noun, "endpoint route path directory folder page flag option switch")
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"'-.".contains(c))
        .map(|word| word.trim_matches(['\'', '-', '.']))
        .filter(|word| !word.is_empty())
}

fn has_any(text: &str, list: &str) -> bool {
    words(text).any(|word| is_among(word, list))
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
