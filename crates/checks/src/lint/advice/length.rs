//! How much the body holds, and moving its longest sections out of it.

use std::cmp::Reverse;

use skillpeek_harness::TokenizerId;
use skillpeek_harness::meter::Loaded;
use skillpeek_source::change::Change;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::{Span, line_end};
use skillpeek_source::markdown::Heading;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, PerFile, t};

use super::prose::language;
use crate::lint::Fix;
use crate::lint::activation::BODY_CUT;
use crate::lint::arrival::FILE_TOO_LARGE;
use crate::lint::fixes::edit;
use crate::lint::language::Language;
use crate::lint::phrasing::{excerpt, slug};
use crate::lint::rule::rules;
use crate::lint::subject::Subject;

rules! {
    RULES:

    EMPTY_BODY = Hint("empty-body") {
        summary: "Nothing follows the frontmatter.",
        help: Phrase("Write the instructions below the frontmatter."),
        origin: "The specification",
        bad: Body(""),
        good: Body("Sort by date.\n"),
    }

    LONG_BODY = Hint("long-body") {
        summary: "The body is over 500 lines or 5,000 tokens (o200k).",
        origin: "The specification's advice",
        bad: Body("Never sort by name.\n\n## Tax codes\n\n«- A code.\n×500»\n## Dates\n\nUse UTC.\n"),
        good: Files(&[
            ("billing/SKILL.md", "…For a tax code, read `references/tax-codes.md`.\n"),
            ("billing/references/tax-codes.md", "«- A code.\n×500»"),
        ]),
    }
}

const MOST_LINES: usize = 500;
const MOST_TOKENS: usize = 5_000;

pub(super) fn check(subject: &mut Subject) {
    let (front, lines) = (subject.front.clone(), subject.file.lines());
    let body = subject.text[front.body.clone()].trim_end();
    if let Some(close) = front.close.clone().filter(|_| body.is_empty()) {
        let message = t!("The body is empty, so activating the skill tells the model nothing.");
        let finding = EMPTY_BODY.at(close, message);
        return subject.report(finding);
    }
    if subject.has(&BODY_CUT) || subject.has(&FILE_TOO_LARGE) {
        return;
    }
    let length = lines.line(front.body.start + body.len()) - lines.line(front.body.start) + 1;
    let message = if length > MOST_LINES {
        t!(length => "The body has {count} line, all loaded at every activation. The specification advises under {most}."
            | "The body has {count} lines, all loaded at every activation. The specification advises under {most}.",
            most = MOST_LINES)
    } else if let Some(tokens) = tokens(subject, body).filter(|&tokens| tokens > MOST_TOKENS) {
        t!(tokens => "The body has {count} o200k token, all loaded at every activation. The specification advises under {most}."
            | "The body has {count} o200k tokens, all loaded at every activation. The specification advises under {most}.",
            most = MOST_TOKENS)
    } else {
        return;
    };
    let span =
        longest_sections(subject).first().map_or(subject.line(front.body.start), |(heading, _)| heading.span.clone());
    let (help, fix) = shorten(subject);
    subject.report(LONG_BODY.at(span, message).help(help).fix(fix));
}

/// `None` if the body is plainly within the limit, which spares most runs the loading of a vocabulary.
fn tokens(subject: &Subject, body: &str) -> Option<usize> {
    fn body_of(file: &File) -> &str {
        file.text().unwrap_or_default()[Frontmatter::of(file).body.clone()].trim_end()
    }
    // Words take under a token for four bytes. Digits and punctuation take more, unless they repeat as in a table's rule.
    static MAY_BE_LONG: PerFile<bool> = PerFile(|file, ()| {
        let is_dense =
            |&[before, byte]: &[u8; 2]| (byte != before) & byte.is_ascii_graphic() & !byte.is_ascii_alphabetic();
        let dense: u32 = body_of(file).as_bytes().array_windows().map(|pair| u32::from(is_dense(pair))).sum();
        body_of(file).len() / 4 + dense as usize / 2 > MOST_TOKENS
    });
    static COUNT: PerFile<usize, Loaded> = PerFile(|file, Loaded(tokenizer)| tokenizer.count(body_of(file)));
    if body.len() <= MOST_TOKENS || !*MAY_BE_LONG.of(subject.file) {
        return None;
    }
    Some(*COUNT.with(subject.file, Loaded((subject.analysis.tokenizers)(TokenizerId::O200k)?)))
}

/// Up to three, the longest first, each with the text below its heading. They are of the highest level that has several.
fn longest_sections<'s>(subject: &'s Subject) -> Vec<(&'s Heading, Span)> {
    let headings = &subject.markdown.headings;
    let has_several = |level: &u8| headings.iter().filter(|heading| heading.level == *level).nth(1).is_some();
    let level = (1..=6).find(has_several).unwrap_or(2);
    let tops: Vec<&Heading> = headings.iter().filter(|heading| heading.level <= level).collect();
    let ends = tops.iter().skip(1).map(|next| next.span.start).chain([subject.text.len()]);
    let sections = tops.iter().zip(ends).filter(|(heading, _)| heading.level == level);
    let mut sections: Vec<(&Heading, Span)> =
        sections.map(|(heading, end)| (*heading, heading.span.end..end)).collect();
    sections.retain(|(_, text)| text.len() * 20 > subject.text.len());
    sections.sort_unstable_by_key(|(_, text)| (Reverse(text.len()), text.start));
    sections.truncate(3);
    sections
}

/// Which sections to move out, and a fix that moves the first of them.
pub(in crate::lint) fn shorten(subject: &Subject) -> (Sentence, Option<Fix>) {
    let (sections, lines) = (longest_sections(subject), subject.file.lines());
    let named = sections.iter().map(|(heading, text)| {
        let (title, length) =
            (excerpt(&subject.text[heading.title.clone()]), lines.line(text.end) - lines.line(text.start));
        t!(length => "“{title}” ({count} line)" | "“{title}” ({count} lines)", title)
    });
    let longest = t!(sections.len() => "The longest section is {sections}." | "The longest sections are {sections}.",
        sections = Sentence::list(named));
    let advice = t!("Move what only some tasks need into `references/`.");
    let help = if sections.is_empty() { advice } else { Sentence::paragraph([advice, longest]) };
    (help, sections.iter().find_map(|(heading, text)| move_section(subject, heading, text)))
}

fn move_section(subject: &Subject, heading: &Heading, section: &Span) -> Option<Fix> {
    let (text, title) = (subject.text, &subject.text[heading.title.clone()]);
    // These work only in the main file.
    if ["$ARGUMENTS", "${CLAUDE_", "!`", "```!", "\u{fffd}"].iter().any(|syntax| text[section.clone()].contains(syntax))
    {
        return None;
    }
    let (dir, stem) = (subject.skill.dir.as_ref()?, Some(slug(title)).filter(|stem| !stem.is_empty())?);
    let mut names = (1..10).map(|number| {
        if number == 1 { format!("references/{stem}.md") } else { format!("references/{stem}-{number}.md") }
    });
    let is_free = |name: &String| {
        let path = join(dir, name);
        subject.folder.check_free(&path).is_ok()
            && !subject.folder.under(dir).any(|(other, _)| other.eq_ignore_ascii_case(&path))
    };
    let name = names.find(is_free)?;

    let (start, end) = (heading.span.start, line_end(text));
    let is_relative =
        |target: &str| !target.is_empty() && !target.starts_with(['#', '/', '{', '$']) && !target.contains(':');
    let targets = subject.markdown.links.iter().map(|link| &link.target);
    let targets = targets.filter(|&target| section.contains(&target.start) && is_relative(&text[target.clone()]));
    let edits: Vec<_> = targets.map(|target| edit(target.start - start..target.start - start, "../")).collect();
    let file = File::new([text[start..section.end].trim_end(), end].concat()).edited(&edits)?;

    let link = format!("[{name}]({name})");
    let pointer = match language(subject) {
        Language::English => format!("When the task involves “{title}”, read {link}."),
        Language::Russian => format!("Если задача касается темы «{title}», прочитай {link}."),
        Language::Other => format!("{title}: {link}"),
    };
    let gap = if section.end < text.len() { end } else { "" };
    let edits = vec![edit(section.clone(), &[end, end, &pointer, end, gap].concat())];
    let changes =
        vec![Change::Edit { path: subject.path.to_owned(), edits }, Change::Write { path: join(dir, &name), file }];
    Some(Fix::new(t!("Move “{excerpt}” into {name}", name, excerpt = excerpt(title)), changes))
}
