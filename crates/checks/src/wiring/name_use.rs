//! The places where a body may name a skill, a command or a subagent. Whether it does depends on the folder.

use std::sync::Arc;

use memchr::{memchr_iter, memmem};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::{file_name, parent};
use skillpeek_source::words::{fold, is_spaced_letter, lists};
use skillpeek_source::{File, PerFile};

use super::context::{NameContext, QUOTES};

const LONGEST_NAME: usize = 130;
/// In "the a, b and c skills".
const MOST_LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameForm {
    /// `subagent_type: name`, `@agent-name`.
    AgentCall,
    /// `Skill(name)`, `skill: name`.
    SkillCall,
    /// `/name`.
    Slash,
    /// "the `name` subagent".
    Agent,
    /// "the `name` skill", or a link to its `SKILL.md`.
    Skill,
    /// `plugin:name`, or a name with a hyphen, set as code or in bold, or after "delegate" or "invoke".
    Bare,
}

impl NameForm {
    pub fn is_call(self) -> bool {
        matches!(self, Self::AgentCall | Self::SkillCall)
    }
}

#[derive(Debug)]
pub(crate) struct NameUse {
    /// The name alone.
    pub span: Span,
    pub form: NameForm,
    pub meaning: Meaning,
}

/// How surely the text says to start something of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Open,
    /// It may be a role or a plain word, so it is a fault only if it is a typo away from a name.
    Likely,
    /// It is a fault if nothing has that name.
    Sure,
}

impl NameUse {
    pub fn is_explicit(&self) -> bool {
        self.meaning == Meaning::Sure || self.form.is_call()
    }
}

/// In order of place, and worked out once for each file. Lint needs only those that can be faults, which are quicker to find.
pub(crate) fn name_uses(file: &File, only_explicit: bool) -> Arc<Vec<NameUse>> {
    static USES: PerFile<Vec<NameUse>, bool> = PerFile(|file, only_explicit| {
        let markdown = Markdown::of(file);
        let mut scan = Scan { text: file.text().unwrap_or_default(), markdown: &markdown, found: Vec::new() };
        scan.slashes();
        scan.nouns("gent", "a", NameForm::Agent);
        scan.nouns("kill", "s", NameForm::Skill);
        scan.handed_over();
        scan.after_nouns();
        if only_explicit {
            scan.found.retain(|used| used.meaning != Meaning::Open || used.form.is_call());
        } else {
            scan.bare();
            scan.set_apart();
        }
        scan.found.order_by(|used| (used.span.start, used.form as u8, used.meaning == Meaning::Open));
        scan.found.dedup_by_key(|used| used.span.start);
        scan.found
    });
    USES.with(file, only_explicit)
}

struct Scan<'a> {
    text: &'a str,
    markdown: &'a Markdown,
    found: Vec<NameUse>,
}

impl<'a> Scan<'a> {
    fn slashes(&mut self) {
        let (text, body) = (self.text, self.markdown.start);
        let starts_word = |c: char| c.is_whitespace() || "`*\"'([：（\u{feff}".contains(c);
        for at in memchr_iter(b'/', &text.as_bytes()[body..]).map(|at| body + at) {
            if !text[..at].chars().next_back().is_none_or(starts_word)
                || !text[at + 1..].starts_with(char::is_alphanumeric)
            {
                continue;
            }
            let name = self.name_at(at + 1);
            let after = &text[name.end..];
            let is_file = after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
            let is_pattern = after.starts_with(['-', ':', '_']) && after[1..].starts_with(['*', '{', '<', '[', '$']);
            if !is_file && !is_pattern && !after.starts_with(['/', '?', '=', '{', '<', '(']) {
                self.add(name, NameForm::Slash, Meaning::Sure);
            }
        }
    }

    /// `plugin:name`, and the words with a hyphen that closely follow a word such as "delegate".
    fn bare(&mut self) {
        let (text, body) = (self.text, self.markdown.start);
        for at in memchr_iter(b':', &text.as_bytes()[body..]).map(|at| body + at) {
            let start = if text[at + 1..].starts_with(char::is_alphanumeric) { self.name_before(at).start } else { at };
            if start < at && !text[..start].ends_with('/') {
                self.add(self.name_at(start), NameForm::Bare, Meaning::Open);
            }
        }
        let folded = fold(&text[body..]);
        let verbs = lists::HAND_OVER_VERBS.find(&folded).filter(|verb| folded[verb.end..].starts_with(' '));
        for at in verbs.chain(lists::NOUNS_BEFORE_NAMES.find(&folded)).map(|word| body + word.start) {
            let near = &text[at..text.floor_char_boundary(at + LONGEST_NAME)];
            for (space, _) in near.split(['.', '\n']).next().unwrap_or_default().match_indices(' ') {
                let name = self.name_at(at + space + 1);
                if text[name.clone()].contains('-') && !text[name.end..].starts_with('/') {
                    self.add(name, NameForm::Bare, Meaning::Open);
                }
            }
        }
    }

    /// The code in "delegate to `name`".
    fn handed_over(&mut self) {
        for code in &self.markdown.code_spans {
            if self.name_at(code.start) != *code || !self.text[code.clone()].contains('-') {
                continue;
            }
            let lead = self.text[..code.start].trim_end_matches(['`', ' ']);
            let verb = self.name_before(lead.strip_suffix(" to").unwrap_or(lead).len());
            if lists::HAND_OVER_VERBS.has(&fold(&self.text[verb])) {
                self.add(code.clone(), NameForm::Bare, Meaning::Likely);
            }
        }
    }

    /// The name in "используй субагента a-b", for languages that put the noun first.
    fn after_nouns(&mut self) {
        let (text, body) = (self.text, self.markdown.start);
        if text.is_ascii() {
            return;
        }
        for noun in lists::NOUNS_BEFORE_NAMES.find(&fold(&text[body..])) {
            let after = text[body + noun.start..].trim_start_matches(char::is_alphabetic);
            let Some(quoted) = after.strip_prefix(' ') else { continue };
            let name = self.name_at(text.len() - quoted.trim_start_matches(QUOTES).len());
            if text[name.clone()].contains('-') && !text[name.end..].starts_with('/') {
                self.add(name, NameForm::Bare, Meaning::Likely);
            }
        }
    }

    /// The names next to "agent" or "skill". Searching for the word without its `initial` finds either case.
    fn nouns(&mut self, rest: &str, initial: &str, form: NameForm) {
        let (text, body) = (self.text, self.markdown.start);
        for at in memmem::find_iter(&text.as_bytes()[body..], rest).map(|at| body + at) {
            let start = at.saturating_sub(1);
            if !text.get(start..at).is_some_and(|letter| letter.eq_ignore_ascii_case(initial)) {
                continue;
            }
            let (before, after) = (&text[..start], &text[at + rest.len()..]);
            let before = ["sub", "Sub", "sub-"].iter().find_map(|sub| before.strip_suffix(sub)).unwrap_or(before);
            if before.ends_with(is_name_char) {
                continue;
            }
            if let Some(value) = after.strip_prefix("_type").filter(|_| before.len() < start) {
                self.argument(value, NameForm::AgentCall);
            } else if form == NameForm::Agent
                && before.strip_suffix('@').is_some_and(|lead| !lead.ends_with(is_name_char))
                && after.starts_with('-')
            {
                self.add(self.name_at(text.len() - after.len() + 1), NameForm::AgentCall, Meaning::Sure);
            } else if form == NameForm::Skill && after.starts_with(['(', ':', '=']) {
                // In a list of related skills, `Skill: name` is a label.
                let is_label = after.starts_with(':') && !after.starts_with(": \"") && !before.ends_with('(');
                let is_shown = is_label && self.markdown.fence_at(at).is_none();
                self.argument(after, if is_shown { NameForm::Skill } else { NameForm::SkillCall });
            } else if !after.starts_with(is_name_char) {
                self.beside(before, after, form);
            } else if after.strip_prefix('s').is_some_and(|after| !after.starts_with(is_name_char)) {
                self.listed(before, form);
            }
        }
    }

    /// The value in `: "name"`, `="name"` or `("name")`, where `rest` is the text from there to the end.
    fn argument(&mut self, rest: &str, form: NameForm) {
        let Some(value) = rest.trim_start_matches(QUOTES).trim_start_matches(' ').strip_prefix([':', '=', '(']) else {
            return;
        };
        let name = self.name_at(self.text.len() - value.trim_start_matches(['`', '*', '"', '\'', ' ']).len());
        // In `subagent_type: the role that fits`, the value is a description.
        let after = self.text[name.end..].trim_start_matches(' ');
        let is_whole = after.is_empty() || after.starts_with(['`', '"', '\'', ',', ')', '\r', '\n']);
        let is_call = form == NameForm::AgentCall || rest.starts_with('(') && &self.text[name.clone()] != "s";
        self.add(name, form, if is_whole && is_call { Meaning::Sure } else { Meaning::Likely });
    }

    fn beside(&mut self, before: &str, after: &str, form: NameForm) {
        if let Some(name) = self.name_ending(before) {
            let lead = &self.text[..name.start];
            let has_article = lead.trim_end_matches(QUOTES).trim_end().ends_with("the");
            // "the `review` agent" could be any role, but "the `code-reviewer` subagent" is a name.
            let meaning = match (lead.ends_with('`'), self.text[name.clone()].contains('-')) {
                (true, true) if has_article => Meaning::Sure,
                (false, false) if !has_article => Meaning::Open,
                _ => Meaning::Likely,
            };
            self.add(name, form, meaning);
        }
        if let Some(quoted) = after.strip_prefix(' ').filter(|after| after.starts_with(QUOTES)) {
            self.add(self.name_at(self.text.len() - quoted.trim_start_matches(QUOTES).len()), form, Meaning::Likely);
        }
    }

    /// The names in "3 `a` agents" and "the a, b and c skills".
    fn listed(&mut self, mut before: &'a str, form: NameForm) {
        for _ in 0..MOST_LISTED {
            let Some(name) = self.name_ending(before) else { return };
            let lead = self.text[..name.start].trim_end_matches(QUOTES);
            let meaning = if self.text[name.clone()].contains('-') { Meaning::Likely } else { Meaning::Open };
            self.add(name, form, meaning);
            let joiners = [", and", ", or", " and", " or", ","];
            let Some(rest) = joiners.iter().find_map(|joiner| lead.trim_end().strip_suffix(joiner)) else { return };
            before = rest;
        }
    }

    /// The name at the end of `before`, which runs from the start of the text.
    fn name_ending(&self, before: &str) -> Option<Span> {
        let quoted = before.trim_end_matches([' ', '\t']);
        let quoted = quoted.strip_suffix('\n').unwrap_or(quoted).trim_end_matches('\r');
        let name = self.name_before(quoted.trim_end_matches(QUOTES).len());
        (!name.is_empty() && !self.text[..name.start].ends_with('/')).then_some(name)
    }

    /// Code spans, bold text and links that hold a name and nothing else.
    fn set_apart(&mut self) {
        let (text, markdown) = (self.text, self.markdown);
        let bold = memmem::find_iter(&text.as_bytes()[markdown.start..], "**").map(|at| markdown.start + at + 2);
        for start in markdown.code_spans.iter().map(|code| code.start).chain(bold) {
            let name = self.name_at(start);
            if text[name.end..].starts_with(['`', '*']) && text[name.clone()].contains('-') {
                self.add(name, NameForm::Bare, Meaning::Open);
            }
        }
        for link in &markdown.links {
            let target = &text[link.target.clone()];
            if file_name(target) == "SKILL.md" && !target.contains("://") {
                let end = link.target.start + parent(target).len();
                self.add(end - file_name(parent(target)).len()..end, NameForm::Skill, Meaning::Open);
            }
        }
    }

    /// `at_most` is what the characters themselves show; the sentence may still leave that in doubt.
    fn add(&mut self, span: Span, form: NameForm, at_most: Meaning) {
        let comments = &self.markdown.comments;
        let comment = comments.get(comments.partition_point(|comment| comment.end <= span.start));
        if span.is_empty() || comment.is_some_and(|comment| comment.start <= span.start) {
            return;
        }
        let is_sure = |context: NameContext| {
            (form != NameForm::Slash || context.has_command(&self.text[span.clone()]))
                && context.says_to_start(form.is_call())
                && !context.hedges()
        };
        let holds = at_most != Meaning::Open && is_sure(NameContext::of(&span, self.text, self.markdown));
        self.found.push(NameUse { span, form, meaning: if holds { at_most } else { Meaning::Open } });
    }

    fn name_at(&self, start: usize) -> Span {
        let rest = &self.text[start..self.text.floor_char_boundary(start + LONGEST_NAME)];
        let name = &rest[..rest.find(|c| !is_name_char(c) && c != ':').unwrap_or(rest.len())];
        start..start + name.trim_end_matches([':', '-', '_']).len()
    }

    fn name_before(&self, end: usize) -> Span {
        let start = self.text.ceil_char_boundary(end.saturating_sub(LONGEST_NAME));
        start + self.text[start..end].trim_end_matches(|c| is_name_char(c) || c == ':').len()..end
    }
}

/// Chinese runs straight on after a name, so its characters end one.
fn is_name_char(c: char) -> bool {
    is_spaced_letter(c) || c == '-' || c == '_'
}
