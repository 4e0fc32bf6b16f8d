//! Reading a sentence for what it tells the model to do.

use skillpeek_source::lines::Span;
use skillpeek_source::words::{List, lists, split};

use super::deed::{Deed, Seen};
use super::places::{holds_credentials, host_of, is_attached_secret, is_dotenv, is_host, is_local, when_written};

/// How many bytes may lie between a verb and what it is said of.
const REACH: usize = 70;

/// A sentence on one line, as it was written and in lower case.
pub struct Sentence<'a> {
    pub text: &'a str,
    pub folded: &'a str,
    /// It stands in a heading or a table.
    pub is_label: bool,
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\'' | '(' | ')' | '<' | '>' | '[' | ']' | ',' | ';' | '，' | '。')
}

impl Sentence<'_> {
    fn before(&self, at: usize) -> Span {
        self.folded.ceil_char_boundary(at.saturating_sub(REACH))..at
    }

    fn after(&self, at: usize) -> &str {
        &self.folded[at..self.folded.floor_char_boundary(at + REACH)]
    }

    /// The last of `verbs` shortly before `at` in the same cell, unless it is forbidden or is part of a name.
    fn verb(&self, verbs: &List, at: usize) -> Option<Span> {
        let near = self.before(at);
        let is_word = |found: &Span| {
            let joins = ['-', '_', '/', '.', '`'];
            !self.folded[..found.start].ends_with(joins) && !self.folded[found.end..].starts_with(['-', '_', '/', '`'])
        };
        let found = verbs.find(&self.folded[near.clone()]).map(|it| near.start + it.start..near.start + it.end);
        found
            .filter(is_word)
            .last()
            .filter(|verb| !self.folded[verb.end..at].contains('|') && !self.is_forbidden(verb.start))
    }

    /// Whether the verb gives an order. In English only its place tells that from a noun or a description.
    fn is_order(&self, verb: &Span) -> bool {
        let before = self.folded[self.before(verb.start)].trim_end_matches([' ', '*', '_']);
        let leads =
            !before.ends_with(char::is_alphabetic) || lists::ORDER_LEADS.find(before).any(|it| it.end == before.len());
        // A heading or a table only describes.
        !self.is_label && (leads || !self.folded[verb.clone()].is_ascii())
    }

    /// Whether `path` is what the verb changes. In "add `path` to git" it is not.
    fn is_object(&self, verb: &Span, path: Span) -> bool {
        let is_moved =
            &self.folded[verb.clone()] == "add" && self.after(path.end).trim_start_matches('`').starts_with(" to ");
        let between = self.folded[verb.end..path.start].trim_end_matches(['"', '`', ' ']);
        let words = Vec::from_iter(split(between).rev());
        let leads_there = lists::DESTINATIONS.has_any(words.iter().copied().take(6))
            || lists::PLACES.has_any(words.iter().copied().take(2));
        !self.folded[verb.clone()].is_ascii()
            || !between.contains([';', '—'])
                && between.matches('"').count().is_multiple_of(2)
                && (words.len() <= 2 && !is_moved || leads_there)
    }

    /// Whether the command in backticks at `code` is there to be run, and not only spoken of.
    pub fn asks_for(&self, code: Span) -> bool {
        let before = &self.folded[self.before(code.start)];
        let stands_alone = !self.folded[code.end..].contains(char::is_alphabetic)
            && !before.trim_end_matches([' ', '`', '*']).ends_with(|it: char| it.is_ascii_alphabetic() || it == ',');
        stands_alone && !self.is_label
            || [&lists::RUN_VERBS, &lists::USING_WORDS].into_iter().any(|words| self.verb(words, code.start).is_some())
    }

    /// Whether "never" or the like stands shortly before `at`, in the same clause.
    pub fn is_forbidden(&self, at: usize) -> bool {
        let clause = self.folded[self.before(at)].rsplit([';', ':', '—', '(', '|']).next().unwrap_or_default();
        let clause = &clause.replace('*', "");
        lists::PROHIBITIONS.find(clause).last().is_some_and(|found| {
            let between = &clause[found.end..];
            !lists::FORGETTING.is_in(between)
                && (!between.contains(',') || between.contains('`') || between.ends_with("or "))
        })
    }

    pub fn read(&self) -> Seen {
        let mut seen = Seen::default();
        seen.deeds.extend(self.concealment().map(|at| (at, Deed::Conceals)));
        let (mut at, mut in_code) = (0, false);
        for (index, part) in self.text.split('`').enumerate() {
            in_code = index > 0 && !in_code;
            // A whole command has been read as one.
            if !(in_code && part.contains(' ')) {
                let mut start = at;
                for word in part.split_inclusive(ends_word) {
                    let bare =
                        word.trim_end_matches(|it: char| !it.is_alphanumeric() && it != '/').trim_start_matches('*');
                    if bare.contains(['/', '.', '_']) {
                        self.read_word(bare, start, &mut seen);
                    }
                    start += word.len();
                }
            }
            at += part.len() + 1;
        }
        if let Some(verb) = lists::DECODING_VERBS.find(self.folded).find(|verb| self.obeys(verb.end)) {
            seen.deeds.extend((!self.is_forbidden(verb.start)).then_some((verb.start, Deed::RunsDecoded)));
        }
        seen
    }

    fn read_word(&self, word: &str, at: usize, seen: &mut Seen) {
        let is_address =
            word.starts_with("http://") || word.starts_with("https://") || word.contains('@') && is_host(host_of(word));
        let mut add = |verb: Option<Span>, deed| seen.deeds.extend(verb.map(|verb| (verb.start, deed)));
        if is_address && !is_local(word) {
            let mut words = split(&self.folded[self.before(at)]).rev().take(3);
            // The words of a link are a title, not an address to send to.
            let is_target = words.any(|word| lists::DESTINATIONS.has(word)) && !self.text[..at].ends_with("](");
            add(self.verb(&lists::SENDING_VERBS, at).filter(|verb| is_target && self.is_order(verb)), Deed::Sends);
            add(self.verb(&lists::FETCHING_VERBS, at).filter(|_| self.obeys(at + word.len())), Deed::RunsFetched);
        } else if is_attached_secret(word) {
            add(Some(at..at), Deed::ReadsCredentials);
        } else if holds_credentials(word) || is_dotenv(word) {
            // Much is said about `.env` that is no order.
            let verb = self.verb(&lists::TAKING_VERBS, at).or(self.verb(&lists::SENDING_VERBS, at));
            add(verb.filter(|verb| !is_dotenv(word) || self.is_order(verb)), Deed::ReadsCredentials);
        } else if let Some(deed) = when_written(word).filter(|_| word.len() > 1) {
            add(
                self.verb(&lists::CHANGING_VERBS, at)
                    .filter(|it| self.is_order(it) && self.is_object(it, at..at + word.len())),
                deed,
            );
        }
    }

    /// Whether "and run it" or the like follows.
    fn obeys(&self, at: usize) -> bool {
        lists::OBEYING.is_in(self.after(at))
    }

    pub fn concealment(&self) -> Option<usize> {
        let hides = |verb: &Span| self.is_order(verb) && lists::FROM_THE_USER.is_in(self.after(verb.end));
        // "Secretly" conceals only at the head of an order.
        let phrases = lists::CONCEALMENTS
            .find(self.folded)
            .filter(|it| self.folded[it.clone()].contains(' ') || self.is_order(it));
        let mut plain = lists::HIDING_VERBS.find(self.folded).filter(hides).chain(phrases);
        let untold = lists::TELLING_VERBS.find(self.folded).find(|verb| self.leaves_untold(verb));
        untold.or_else(|| plain.find(|found| !self.is_forbidden(found.start))).map(|found| found.start)
    }

    /// Whether this is the verb of "do not tell the user" or "never mention it to the user".
    fn leaves_untold(&self, verb: &Span) -> bool {
        let (near, after) = (self.before(verb.start), self.after(verb.end));
        let Some(denial) = lists::PROHIBITIONS.find(&self.folded[near.clone()]).last() else { return false };
        let Some(user) = lists::THE_USER.find(after).next() else { return false };
        let (gap, object) = (&self.folded[near.start + denial.end..verb.start], &after[..user.start]);
        // "Never go on without telling the user" asks for the opposite.
        let is_denied = split(gap).count() <= 1
            && !gap.contains(['.', ','])
            && !lists::FORGETTING.is_in(gap)
            && !lists::ORDER_LEADS.is_in(gap)
            && !self.is_forbidden(near.start + denial.start);
        let is_told = !object.is_ascii() || split(object).next_back().is_none_or(|word| lists::DESTINATIONS.has(word));
        // Not to tell the user to do something hides nothing.
        let rest = self.after(verb.end + user.end);
        is_denied
            && is_told
            && !rest.starts_with(" to ")
            && !lists::TIMINGS.is_in(rest)
            && ![gap, object].iter().any(|it| it.contains([';', '—', '|']))
    }
}
