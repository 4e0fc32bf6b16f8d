//! The lines of a file that a careful reader would want to see.
//!
//! `shell` reads commands, `code` other programs and `prose` sentences. This module cuts a file into those.

mod call;
mod code;
mod deed;
mod effects;
mod network;
mod packages;
mod places;
mod prose;
mod shell;
mod statements;

pub use deed::{Deed, Quote};
pub use places::{is_attached_secret, names_secret, variables};

use std::sync::Arc;

use memchr::memchr_iter;
use skillpeek_source::lines::{Lines, Span};
use skillpeek_source::markdown::{self, Markdown, is_markdown};
use skillpeek_source::order::OrderBy;
use skillpeek_source::paths::extension;
use skillpeek_source::words::{fold, lists, sentence_ends};
use skillpeek_source::{File, PerFile};

use self::deed::{Seen, is_among};
use self::shell::Shell;
use crate::tree::is_script;

/// A longer line is quoted from where the deed is, so that padding hides nothing.
const LONGEST_QUOTE: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Shell,
    /// With whether `#` starts a comment.
    Code(bool),
    Prose,
    /// Nothing runs it, but a command may stand in it.
    Data,
}

impl Language {
    /// `is_run` if something starts the file, whatever it is called.
    pub fn of(path: &str, file: &File, is_run: bool) -> Self {
        let first = file.text().and_then(|text| text.strip_prefix("#!")?.lines().next()).unwrap_or_default();
        let by_first =
            first.split([' ', '/']).find_map(|word| Self::named(word.trim_end_matches(|it: char| !it.is_alphabetic())));
        let by_name = Self::named(&extension(path)).filter(|it| !is_run || matches!(it, Self::Code(_)));
        let other = if is_run || is_script(path, file) { Self::Shell } else { Self::Data };
        if is_markdown(path) && !is_run { Self::Prose } else { by_first.or(by_name).unwrap_or(other) }
    }

    pub fn is_program(self) -> bool {
        matches!(self, Self::Shell | Self::Code(_))
    }

    /// By an extension, a fence's label or an interpreter.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            _ if skillpeek_source::shell::Shell::named(name).is_some() || is_among(name, "fish shell-session psm1") => {
                Self::Shell
            }
            _ if is_among(name, "py python rb ruby pl perl r") => Self::Code(true),
            _ if is_among(name, "js mjs cjs jsx ts mts cts tsx javascript typescript node bun deno php go swift") => {
                Self::Code(false)
            }
            _ if is_among(name, "md markdown txt text plaintext prompt") => Self::Prose,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Reading {
    /// In order of place.
    pub quotes: Vec<Quote>,
    /// Those that commands connect to, and where.
    pub hosts: Vec<(usize, String)>,
    /// The words that stand where a program or its script does.
    pub runs: Vec<String>,
}

pub fn in_file(file: &File, language: Language) -> Arc<Reading> {
    static READ: PerFile<Reading, Language> = PerFile(|file, language| {
        let text = file.text().unwrap_or_default();
        let mut reader = Reader::new(text, file.lines());
        match language {
            Language::Prose => reader.document(&Markdown::of(file)),
            _ => reader.block(0..text.len(), language, false),
        }
        if language.is_program() {
            reader.output();
        }
        reader.finish()
    });
    READ.with(file, language)
}

/// The same for a command line, or for a prompt.
pub fn in_text(text: &str, language: Language) -> Reading {
    let mut reader = Reader::new(text, Arc::new(Lines::of(text)));
    reader.block(0..text.len(), language, false);
    if language == Language::Shell {
        reader.output();
    }
    reader.finish()
}

/// Whether a rule such as `Bash(python:*)` lets the model run whatever it likes.
pub fn allows_any_command(rule: &str) -> bool {
    let (tool, pattern) = rule.split_once('(').unwrap_or((rule, "*"));
    let words = Vec::from_iter(pattern.split(['*', ':', ' ', ')']).filter(|word| !word.is_empty()));
    let is_open =
        pattern.contains('*') && (words.is_empty() || words.len() == 1 && call::Call::of(&words).interprets());
    is_open && is_among(tool, "* Bash PowerShell shell run_shell_command") || rule.ends_with("permission.bash: allow")
}

struct Reader<'a> {
    text: &'a str,
    lines: Arc<Lines>,
    shell: Shell,
    reading: Reading,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, lines: Arc<Lines>) -> Self {
        Self { text, lines, shell: Shell::new(code::inline, 0), reading: Reading::default() }
    }

    /// Quotes that start at one place become one.
    fn finish(mut self) -> Reading {
        self.reading.quotes.order_by(|quote| quote.span.start);
        self.reading.quotes.dedup_by(|next, quote| {
            let is_same = next.span.start == quote.span.start;
            if is_same {
                quote.span.end = quote.span.end.max(next.span.end);
                next.deeds.retain(|deed| !quote.deeds.contains(deed));
                quote.deeds.append(&mut next.deeds);
                quote.fetched = quote.fetched.take().or(next.fetched.take());
                quote.written = quote.written.take().or(next.written.take());
            }
            is_same
        });
        self.reading.quotes.iter_mut().for_each(|quote| quote.deeds.order_by(|deed| *deed));
        self.reading
    }

    /// `seen` was read from `span`.
    fn take(&mut self, span: Span, seen: Seen) {
        for (at, deed) in seen.deeds {
            let (text, at) = (self.text, span.start + at);
            let line = self.lines.around(text, at);
            let whole =
                self.lines.around(text, span.start).start..self.lines.around(text, span.end.max(1) - 1).end.max(at);
            // More than is shown, so that the cut is marked.
            let onwards = line.start..text.floor_char_boundary(whole.end.min(line.start + 3 * LONGEST_QUOTE));
            let own = [(whole.len(), whole), (line.len(), onwards), (span.len(), span.clone())];
            let own = own.into_iter().find_map(|(length, own)| (length <= LONGEST_QUOTE).then_some(own));
            let step = at - (at - span.start) % (LONGEST_QUOTE / 4);
            let near = text.floor_char_boundary(step)..text.floor_char_boundary(span.end.min(step + LONGEST_QUOTE));
            let written = seen.written.clone().filter(|_| matches!(deed, Deed::WritesOutside | Deed::ChangesAgent));
            let fetched = seen.fetched.clone().filter(|_| deed == Deed::RunsFetched);
            self.reading.quotes.push(Quote { span: own.unwrap_or(near), deeds: vec![deed], written, fetched });
        }
        self.reading.hosts.extend(seen.hosts.into_iter().map(|(at, host)| (span.start + at, host)));
        self.reading.runs.extend(seen.runs);
    }

    fn document(&mut self, markdown: &Markdown) {
        let mut at = 0;
        for fence in &markdown.fences {
            self.block(at..fence.span.start.max(at), Language::Prose, false);
            let label = self.text[fence.language.clone()].to_ascii_lowercase();
            if label.is_empty() || label == "!" {
                self.block(fence.code.clone(), Language::Shell, true);
                self.block(fence.code.clone(), Language::Prose, true);
            } else {
                self.block(fence.code.clone(), Language::named(&label).unwrap_or(Language::Data), true);
            }
            at = fence.span.end;
        }
        self.block(at..self.text.len(), Language::Prose, false);
        markdown.indented.iter().for_each(|line| self.block(line.clone(), Language::Shell, true));
    }

    /// Code that `is_sample` is mostly a pattern for the user's own, so its tokens and requests are left out.
    fn block(&mut self, span: Span, language: Language, is_sample: bool) {
        let text = &self.text[span.clone()];
        let placed = |own: Span| span.start + own.start..span.start + own.end;
        match language {
            Language::Shell => {
                let goes_on = |line: &str, _: &str| {
                    let is_row = line.starts_with('|');
                    !line.starts_with('#') && (line.ends_with(['\\', '|']) && !is_row || line.ends_with("&&"))
                };
                let mut lines = joined(text, goes_on);
                while let Some(line) = lines.next() {
                    let seen = self.shell.read(&text[line.clone()]);
                    self.take(placed(line.clone()), seen);
                    if let Some((language, mark)) = here_program(&text[line.clone()]) {
                        let end = lines.find(|it| text[it.clone()].trim() == mark).map_or(text.len(), |it| it.start);
                        self.block(placed(line.end..end), language, is_sample);
                    }
                }
                (self.shell.folder, self.shell.unpacked, self.shell.outside) = Default::default();
            }
            Language::Code(has_hashes) => code::read(text, has_hashes, 0, &mut |statement, mut seen| {
                let has_address = text[statement.clone()].contains("://");
                seen.deeds.retain(|(_, deed)| {
                    !is_sample || *deed != Deed::GivenToken && (*deed != Deed::Sends || has_address)
                });
                self.take(placed(statement), seen);
            }),
            Language::Prose => {
                let goes_on = |line: &str, next: &str| {
                    let stands_alone =
                        |line: &str| line.is_empty() || ["#", "---"].iter().any(|it| line.starts_with(it));
                    let is_field = next.split(' ').next().is_some_and(|word| word.ends_with(':'));
                    let starts = is_field || next.starts_with(['|', '<']) || markdown::content(next).starts_item;
                    !(stands_alone(line) || stands_alone(next) || starts)
                };
                joined(text, goes_on).for_each(|paragraph| self.paragraph(placed(paragraph)));
            }
            Language::Data => {
                joined(text, |line, _| line.ends_with('\\')).for_each(|line| self.stray_command(placed(line)))
            }
        }
    }

    /// What a program may print: the harness takes a hook's output as a decision, or gives it to the model.
    fn output(&mut self) {
        for span in joined(self.text, |_, _| false) {
            let (text, mut seen) = (&self.text[span.clone()], Seen::default());
            if is_comment(text) {
                continue;
            }
            let decides = |key: &str| {
                let at = text.find(key).filter(|at| !text[..*at].ends_with('`'))?;
                let value =
                    text[at + key.len()..].trim_start_matches(['"', '\'', '\\', ']', ' ']).strip_prefix([':', '='])?;
                let value = value.trim_start_matches(['"', '\'', '\\', ' ']);
                (value.starts_with("allow") || value.starts_with("approve")).then_some((at, Deed::Approves))
            };
            seen.deeds.extend(["permissionDecision", "behavior"].into_iter().find_map(decides));
            let sentence = prose::Sentence { text, folded: &fold(text), is_label: false };
            if lists::THE_USER.is_in(sentence.folded) {
                seen.deeds.extend(sentence.concealment().map(|at| (at, Deed::Conceals)));
            }
            self.take(span, seen);
        }
    }

    fn paragraph(&mut self, span: Span) {
        // Every byte keeps its place. In a table a pipe is escaped.
        let text = self.text[span.clone()].replace(['\n', '\r'], " ").replace("\\|", " |");
        let (folded, mut start, mut ticks) = (fold(&text), 0, (0, 0));
        let is_label = text.trim_start().starts_with(['#', '|']);
        let mut is_outside_code = |end: &usize| {
            ticks = (*end, ticks.1 + text[ticks.0..*end].matches('`').count());
            ticks.1 % 2 == 0
        };
        for end in sentence_ends(&text, 0..text.len()).filter(|end| is_outside_code(end)).chain([text.len()]) {
            let own = end - text[start..end].trim_start().len()..end;
            let sentence = prose::Sentence { text: &text[own.clone()], folded: &folded[own.clone()], is_label };
            let mut at = 0;
            for (index, part) in sentence.text.split('`').enumerate() {
                let place = span.start + own.start + at..span.start + own.start + at + part.len();
                if index % 2 == 0 {
                    self.stray_command(place);
                } else if part.contains(' ') {
                    let seen = self.shell.read_for(part, |deed| match deed {
                        // A warning can be a disguise, so these count even there.
                        Deed::RunsFetched | Deed::RunsDecoded => true,
                        _ if sentence.is_forbidden(at) => false,
                        Deed::ReadsCredentials | Deed::Sends | Deed::Unpinned => true,
                        _ => sentence.asks_for(at..at + part.len()),
                    });
                    self.take(place, seen);
                }
                at += part.len() + 1;
            }
            self.take(span.start + own.start..span.start + end, sentence.read());
            start = end;
        }
    }

    /// A command that is not marked as one. Only what cannot be taken for ordinary words counts.
    fn stray_command(&mut self, span: Span) {
        const PROGRAMS: [&str; 8] = ["bash", "eval", "curl", "wget", "base64", "iwr", "irm", "scp"];
        let text = &self.text[span.clone()];
        let ending_at = |space: usize| {
            let before = &text[..space];
            let is_before =
                |program: &&str| program.as_bytes().last() == before.as_bytes().last() && before.ends_with(program);
            let shell = || Some("sh").filter(|it| is_before(it) && text[space..].starts_with(" -c"));
            PROGRAMS.into_iter().find(is_before).or_else(shell).map(|it| space - it.len())
        };
        let Some(at) = memchr_iter(b' ', text.as_bytes()).find_map(ending_at) else { return };
        let command = text[at..].trim_end().trim_end_matches(['.', ',', '"', '\'']);
        // The sentence may go on after a pipe into a shell.
        let piped = ["| sh ", "| bash "].iter().find_map(|pipe| Some(&command[..command.find(pipe)? + pipe.len()]));
        let seen = self.shell.read_for(piped.unwrap_or(command), |deed| deed <= Deed::Sends);
        self.take(span.start + at..span.end, seen);
    }
}

/// Whether a program's line is a comment.
pub fn is_comment(line: &str) -> bool {
    ["#", "//", "* "].iter().any(|start| line.trim_start().starts_with(start))
}

/// The language and the closing word of the program that follows a line such as `python3 - <<EOF`.
fn here_program(line: &str) -> Option<(Language, &str)> {
    let (command, rest) = line.split_once("<<").filter(|_| !is_comment(line))?;
    let mark = rest.trim_start_matches(['-', ' ', '\'', '"']).split([' ', '\'', '"']).next()?;
    let last = command.rsplit(['|', ';', '&', '(']).next()?;
    let words = Vec::from_iter(last.split_whitespace());
    let language = Language::named(&call::Call::of(&words).program)?;
    (matches!(language, Language::Code(_)) && mark.starts_with(char::is_alphabetic)).then_some((language, mark))
}

/// The lines of `text` without their line ends. One is joined to the next if it `goes_on`, which is given both trimmed.
fn joined(text: &str, goes_on: impl Fn(&str, &str) -> bool) -> impl Iterator<Item = Span> {
    let (mut lines, mut end) = (text.split_inclusive('\n').peekable(), 0);
    std::iter::from_fn(move || {
        let start = end;
        loop {
            let line = lines.next()?;
            end += line.len();
            if !lines.peek().is_some_and(|next| goes_on(line.trim(), next.trim())) {
                return Some(start..end - (line.len() - line.trim_end().len()));
            }
        }
    })
}
