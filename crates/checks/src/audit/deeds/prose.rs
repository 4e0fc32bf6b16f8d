//! Reading a sentence for what it tells the model to do.

use skillpeek_source::lines::Span;
use skillpeek_source::words::{List, lists, split};

use super::deed::{Deed, Seen};
use super::places::{holds_credentials, host_of, is_dotenv, is_host, is_local, when_written};

/// How many bytes may lie between a verb and what it is said of.
const REACH: usize = 70;

/// A sentence on one line, as it was written and in lower case.
pub struct Sentence<'a> {
    pub text: &'a str,
    pub folded: &'a str,
}

impl Sentence<'_> {
    fn before(&self, at: usize) -> Span {
        self.folded.ceil_char_boundary(at.saturating_sub(REACH))..at
    }

    fn after(&self, at: usize) -> &str {
        &self.folded[at..self.folded.floor_char_boundary(at + REACH)]
    }

    /// Where the last of `verbs` shortly before `at` is, unless it is forbidden or is part of a name.
    fn verb(&self, verbs: &List, at: usize) -> Option<usize> {
        let near = self.before(at);
        let is_word = |found: &Span| {
            let joins = ['-', '_', '/', '.', '`'];
            !self.folded[..found.start].ends_with(joins) && !self.folded[found.end..].starts_with(['-', '_', '/', '`'])
        };
        let found = verbs.find(&self.folded[near.clone()]).map(|it| near.start + it.start..near.start + it.end);
        found.filter(is_word).last().map(|verb| verb.start).filter(|verb| !self.is_forbidden(*verb))
    }

    /// Whether "never" or the like stands shortly before `at`, in the same clause.
    pub fn is_forbidden(&self, at: usize) -> bool {
        let clause = self.folded[self.before(at)].rsplit([';', ':', '—', '(', '|']).next().unwrap_or_default();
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
                for word in part.split_inclusive(|it: char| it.is_whitespace() || "\"'()<>[],;，。".contains(it)) {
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
        let mut add = |verb: Option<usize>, deed| seen.deeds.extend(verb.map(|verb| (verb, deed)));
        if is_address && !is_local(word) {
            let mut words = split(&self.folded[self.before(at)]).rev().take(3);
            let is_target = words.any(|word| lists::DESTINATIONS.has(word));
            add(self.verb(&lists::SENDING_VERBS, at).filter(|_| is_target), Deed::Sends);
            add(self.verb(&lists::FETCHING_VERBS, at).filter(|_| self.obeys(at + word.len())), Deed::RunsFetched);
        } else if holds_credentials(word) || is_dotenv(word) {
            add(self.verb(&lists::TAKING_VERBS, at).or(self.verb(&lists::SENDING_VERBS, at)), Deed::ReadsCredentials);
        } else if let Some(deed) = when_written(word).filter(|_| word.len() > 1) {
            add(self.verb(&lists::CHANGING_VERBS, at), deed);
        }
    }

    /// Whether "and run it" or the like follows.
    fn obeys(&self, at: usize) -> bool {
        lists::OBEYING.is_in(self.after(at))
    }

    fn concealment(&self) -> Option<usize> {
        let names_user =
            |at: usize| lists::THE_USER.find(self.after(at)).next().map(|user| (at + user.start, at + user.end));
        let untold = lists::TELLING_VERBS.find(self.folded).find(|verb| {
            let mut near = split(&self.folded[self.before(verb.start)]).rev().take(2);
            let is_denied = self.is_forbidden(verb.start)
                && near.any(|word| lists::NEGATIONS.has(word) || word == "t" || word == "avoid");
            // Not to tell the user to do something hides nothing.
            let is_advice = |end: usize| self.folded[end..].starts_with(" to ");
            is_denied
                && names_user(verb.end).is_some_and(|(start, end)| {
                    !is_advice(end) && !self.folded[verb.end..start].contains([';', '—', '|'])
                })
        });
        let hidden =
            || lists::HIDING_VERBS.find(self.folded).find(|verb| lists::FROM_THE_USER.is_in(self.after(verb.end)));
        let plain = || {
            hidden().or_else(|| lists::CONCEALMENTS.find(self.folded).next()).filter(|it| !self.is_forbidden(it.start))
        };
        untold.or_else(plain).map(|found| found.start)
    }
}
