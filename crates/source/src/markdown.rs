//! Where a Markdown file's headings, fences, links, code spans and comments are.
//!
//! A model reads the source, not a rendering, so this follows CommonMark except where an author plainly meant
//! otherwise. It builds no tree, which makes it several times as fast as a full parser.

use std::sync::Arc;

use memchr::{memchr, memchr3, memmem};
use pulldown_cmark::{Options, Parser};

use crate::frontmatter::Frontmatter;
use crate::lines::Span;
use crate::{File, PerFile};

/// How far a code span or a link's destination may run. It keeps an unclosed one from being searched for at length.
const INLINE_REACH: usize = 2_048;

/// Each list is in order of place. Nothing is taken from the frontmatter, a code block or a comment.
#[derive(Debug, Default)]
pub struct Markdown {
    /// At [`Frontmatter::body`], or at the top of the file if a renderer would not take the frontmatter for one.
    pub start: usize,
    pub headings: Vec<Heading>,
    pub fences: Vec<Fence>,
    /// Lines that are code by their indent alone.
    pub indented: Vec<Span>,
    /// Inline links, images and link definitions, in order of target.
    pub links: Vec<Link>,
    /// What lies between the backticks.
    pub code_spans: Vec<Span>,
    pub comments: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub level: u8,
    /// From the start of its line to the end of its text or underline.
    pub span: Span,
    pub title: Span,
    /// It lies in a list or a quotation.
    pub is_nested: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fence {
    /// Whole lines, with both fences.
    pub span: Span,
    /// Empty if none is given.
    pub language: Span,
    /// The lines between the fences.
    pub code: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub span: Span,
    pub label: Span,
    /// Without angle brackets or a title, and with any `#fragment`.
    pub target: Span,
    pub image: bool,
}

impl Markdown {
    /// Worked out once for each file.
    pub fn of(file: &File) -> Arc<Self> {
        static PARSED: PerFile<Markdown> = PerFile(|file, ()| Markdown::scan(file));
        PARSED.of(file)
    }

    fn scan(file: &File) -> Self {
        let (text, front) = (file.text().unwrap_or_default(), Frontmatter::of(file));
        // Further down, it is as likely a sample in a document about skills.
        let is_at_top = text[front.before.clone()].trim_ascii().is_empty();
        let is_exact = |fence: &Option<Span>| fence.clone().is_some_and(|fence| text[fence].trim_ascii_end() == "---");
        let is_frontmatter = is_at_top && is_exact(&front.open) && is_exact(&front.close);
        let found =
            Self { start: if is_frontmatter { front.body.start } else { front.before.start }, ..Self::default() };
        let last_comment_end = memmem::find_iter(text.as_bytes(), b"-->").last();
        let mut scanner = Scanner { text, last_comment_end, found, open: Vec::new(), may_nest: true };
        scanner.blocks();
        scanner.found
    }

    pub fn fence_at(&self, offset: usize) -> Option<&Fence> {
        let next = self.fences.partition_point(|fence| fence.span.end <= offset);
        self.fences.get(next).filter(|fence| fence.span.start <= offset)
    }

    /// The nearest heading that starts at or before `offset`.
    pub fn heading_over(&self, offset: usize) -> Option<&Heading> {
        self.headings[..self.headings.partition_point(|heading| heading.span.start <= offset)].last()
    }
}

/// The full parser, for rendering.
pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH)
}

pub fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, own)| ["md", "markdown", "mdx", "mdc"].iter().any(|known| known.eq_ignore_ascii_case(own)))
}

/// The line that starts at `start`, without trailing space, and where the next one starts.
fn line_at(text: &str, start: usize) -> (&str, usize) {
    let next = memchr(b'\n', &text.as_bytes()[start..]).map_or(text.len(), |at| start + at + 1);
    (text[start..next].trim_ascii_end(), next)
}

/// A line without its indent and its marks of quotation and list.
pub struct Content<'a> {
    pub text: &'a str,
    pub starts_item: bool,
}

pub fn content(line: &str) -> Content<'_> {
    let (mut rest, mut item) = (line.trim_ascii_start(), false);
    loop {
        let digits = rest.bytes().take(9).take_while(u8::is_ascii_digit).count();
        let mark = match &rest.as_bytes()[digits..] {
            [b'>', ..] if digits == 0 => 1,
            [b'-' | b'*' | b'+', b' ' | b'\t', ..] if digits == 0 => 2,
            [b'.' | b')', b' ' | b'\t', ..] if digits > 0 => digits + 2,
            _ => return Content { text: rest, starts_item: item },
        };
        item |= mark > 1;
        rest = rest[mark..].trim_ascii_start();
    }
}

fn run_of(byte: u8, bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&other| other == byte).count()
}

/// A line that opens or closes a fence.
#[derive(Clone, Copy)]
pub struct FenceLine<'a> {
    pub mark: u8,
    pub length: usize,
    /// What follows the marks.
    pub info: &'a str,
}

pub fn fence_line(content: &str) -> Option<FenceLine<'_>> {
    let mark = *content.as_bytes().first().filter(|mark| matches!(mark, b'`' | b'~'))?;
    let length = run_of(mark, content.as_bytes());
    let info = content[length..].trim_ascii_start();
    (length >= 3 && !(mark == b'`' && info.contains('`'))).then_some(FenceLine { mark, length, info })
}

struct Scanner<'a> {
    text: &'a str,
    last_comment_end: Option<usize>,
    found: Markdown,
    /// Each `[` that waits for its `]`.
    open: Vec<usize>,
    /// False once fences within a fence have failed to pair up.
    may_nest: bool,
}

impl Scanner<'_> {
    fn blocks(&mut self) {
        let (mut at, mut paragraph, mut in_list) = (self.found.start, None::<usize>, false);
        while at < self.text.len() {
            let (line, mut next) = line_at(self.text, at);
            let Content { text: content, starts_item: item } = content(line);
            let (end, indented) = (at + line.len(), line.starts_with("    ") || line.starts_with('\t'));
            let start = end - content.len();
            let interrupts = item || matches!(content.as_bytes(), [] | [b'#' | b'|', ..] | [b'<', b'!', ..]);
            let underline =
                matches!(line.as_bytes(), [mark @ (b'=' | b'-'), ..] if run_of(*mark, line.as_bytes()) == line.len());
            let fence = fence_line(content);
            if let Some(from) = paragraph.take_if(|_| interrupts || underline || fence.is_some()) {
                self.inline(from..at);
                if underline && !in_list {
                    self.underlined(from..at, end);
                }
            }
            if paragraph.is_none() && !line.is_empty() {
                in_list = item || (in_list && line.starts_with([' ', '\t']));
            }
            if let Some(fence) = fence {
                next = self.fence(at..next, start - at, fence, end - fence.info.len());
            } else if indented && !in_list && paragraph.is_none() {
                self.found.indented.push(at..end);
            } else if let Some(close) = self.comment_end(start) {
                self.found.comments.push(start..close);
                (paragraph, next) = (Some(close), line_at(self.text, close).1);
            } else if (!item && self.heading(at, start..end, in_list)) || content.starts_with('|') {
                self.inline(start..end);
            } else if paragraph.is_none() && !content.is_empty() && !underline && !self.definition(start..end) {
                paragraph = Some(start);
            }
            at = next;
        }
        self.inline(paragraph.unwrap_or(at)..at);
    }

    fn heading(&mut self, line_start: usize, content: Span, in_list: bool) -> bool {
        let text = &self.text[content.clone()];
        let level = run_of(b'#', text.as_bytes());
        if !(1..=6).contains(&level) || !matches!(text.as_bytes().get(level), None | Some(b' ' | b'\t')) {
            return false;
        }
        let title = text[level..].trim_ascii_start();
        let start = content.end - title.len();
        let unclosed = title.trim_end_matches('#');
        let title = if unclosed.is_empty() || unclosed.ends_with(' ') { unclosed.trim_ascii_end() } else { title };
        let (span, title) = (line_start..content.end, start..start + title.len());
        let is_nested = in_list || self.text[line_start..content.start].contains('>');
        self.found.headings.push(Heading { level: level as u8, span, title, is_nested });
        true
    }

    /// Only one line is taken for a title: after more, the author meant a rule.
    fn underlined(&mut self, paragraph: Span, end: usize) {
        let title = self.text[paragraph.clone()].trim_ascii_end();
        let starts_line = paragraph.start == self.found.start || self.text[..paragraph.start].ends_with('\n');
        if starts_line && !title.contains('\n') && !title.starts_with('<') {
            let level = if self.text[..end].ends_with('=') { 1 } else { 2 };
            let title = paragraph.start..paragraph.start + title.len();
            self.found.headings.push(Heading { level, span: paragraph.start..end, title, is_nested: false });
        }
    }

    /// Returns where the block ends.
    fn fence(&mut self, first_line: Span, indent: usize, opening: FenceLine, info_start: usize) -> usize {
        let FenceLine { mark, length, info } = opening;
        let language = info.split([' ', '\t', ',', '{', ':']).next().unwrap_or_default();
        // A Markdown template often holds fences as long as its own, which CommonMark would take for its end.
        let nests = self.may_nest && matches!(language, "markdown" | "md");
        let (mut at, mut depth) = (first_line.end, 0);
        let (code_end, end) = loop {
            let Some(hit) = memchr(mark, &self.text.as_bytes()[at..]) else { break (self.text.len(), self.text.len()) };
            let start = memchr::memrchr(b'\n', &self.text.as_bytes()[at..at + hit]).map_or(at, |end| at + end + 1);
            let (line, next) = line_at(self.text, start);
            let inner = line.trim_start_matches([' ', '\t', '>']);
            match fence_line(inner).filter(|fence| fence.mark == mark && fence.length >= length).map(|fence| fence.info)
            {
                Some("") if depth > 0 => depth -= 1,
                Some("") if line.len() - inner.len() < indent + 4 => break (start, next),
                Some(info) if nests && !info.is_empty() => depth += 1,
                _ => {}
            }
            at = next;
        };
        if nests && code_end == self.text.len() {
            self.may_nest = false;
            return self.fence(first_line, indent, opening, info_start);
        }
        let language = info_start..info_start + language.len();
        self.found.fences.push(Fence { span: first_line.start..end, language, code: first_line.end..code_end });
        end
    }

    /// `[label]: target`, with at most a title after it.
    fn definition(&mut self, span: Span) -> bool {
        let line = &self.text[span.clone()];
        let Some((label, rest)) = line.strip_prefix('[').and_then(|line| line.split_once("]:")) else { return false };
        let Some((target, after)) = self.destination(span.end - rest.len()..span.end) else { return false };
        let titled = matches!(self.text[after..span.end].trim_ascii_start().as_bytes(), [] | [b'"' | b'\'' | b'(', ..]);
        let defines = titled && !target.is_empty() && !label.starts_with('^') && !label.contains(']');
        if defines {
            let label = span.start + 1..span.start + 1 + label.len();
            self.found.links.push(Link { span, label, target, image: false });
        }
        defines
    }

    fn comment_end(&self, start: usize) -> Option<usize> {
        let rest = self.text[start..].strip_prefix("<!--").filter(|_| self.last_comment_end >= Some(start + 4))?;
        Some(start + 4 + memmem::find(rest.as_bytes(), b"-->")? + 3)
    }

    fn inline(&mut self, span: Span) {
        let bytes = &self.text.as_bytes()[..span.end];
        let (mut at, mut may_have_comment) = (span.start, true);
        self.open.clear();
        while at < span.end {
            let hit = if self.open.is_empty() {
                memchr3(b'`', b'[', b'<', &bytes[at..])
            } else {
                bytes[at..].iter().position(|byte| matches!(byte, b'`' | b'[' | b'<' | b']'))
            };
            let Some(hit) = hit.map(|hit| at + hit) else { return };
            at = hit + 1;
            match bytes[hit] {
                _ if bytes[..hit].ends_with(b"\\") && !bytes[..hit].ends_with(b"\\\\") => {}
                b'`' => at = self.code_span(hit..span.end),
                b'[' => self.open.push(hit),
                b']' => at = self.link(hit..span.end).unwrap_or(at),
                _ if may_have_comment && bytes[hit..].starts_with(b"<!--") => {
                    let close = memmem::find(&bytes[hit + 4..], b"-->").map(|close| hit + close + 7);
                    self.found.comments.extend(close.map(|close| hit..close));
                    (at, may_have_comment) = (close.unwrap_or(at), close.is_some());
                }
                _ => {}
            }
        }
    }

    /// Returns where to go on from.
    fn code_span(&mut self, rest: Span) -> usize {
        let bytes = &self.text.as_bytes()[..rest.end];
        let length = run_of(b'`', &bytes[rest.start..]);
        let start = rest.start + length;
        let (mut at, reach) = (start, rest.end.min(start + INLINE_REACH));
        while let Some(hit) = bytes.get(at..reach).and_then(|rest| memchr(b'`', rest)) {
            let run = run_of(b'`', &bytes[at + hit..]);
            if run == length {
                self.found.code_spans.push(start..at + hit);
                return at + hit + run;
            }
            at += hit + run;
        }
        start
    }

    /// `rest` starts at a `]`. Returns where the link ends, if it is one.
    fn link(&mut self, rest: Span) -> Option<usize> {
        let open = self.open.pop()?;
        let reach = self.text.floor_char_boundary(rest.end.min(rest.start + INLINE_REACH));
        self.text[rest.clone()].strip_prefix("](")?;
        let (target, after) = self.destination(rest.start + 2..reach)?;
        let mut tail = self.text[after..reach].trim_ascii_start();
        if let Some(quote) = tail.chars().next().filter(|quote| matches!(quote, '"' | '\'')) {
            tail = tail[1..].split_once(quote)?.1.trim_ascii_start();
        }
        let end = reach - tail.strip_prefix(')')?.len();
        let image = self.text[..open].ends_with('!');
        let (span, label) = (open - usize::from(image)..end, open + 1..rest.start);
        self.found.links.push(Link { span, label, target, image });
        Some(end)
    }

    /// The destination that `rest` starts with, and where it ends.
    fn destination(&self, rest: Span) -> Option<(Span, usize)> {
        let text = self.text[rest.clone()].trim_ascii_start();
        let start = rest.end - text.len();
        let bracketed =
            text.strip_prefix('<').and_then(|inner| Some((inner, memchr3(b'>', b'<', b'\n', inner.as_bytes())?)));
        if let Some((inner, length)) = bracketed.filter(|(inner, length)| !inner[length + 1..].starts_with('/')) {
            return inner[length..].starts_with('>').then_some((start + 1..start + 1 + length, start + length + 2));
        }
        let mut depth = 0;
        let ends = |byte: u8| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            byte.is_ascii_whitespace() || !(0..4).contains(&depth)
        };
        let end = start + text.bytes().position(ends).unwrap_or(text.len());
        Some((start..end, end))
    }
}
