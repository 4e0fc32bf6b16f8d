//! A body's longest sections, and moving one of them out of it.

use std::cmp::Reverse;

use skillpeek_source::change::Change;
use skillpeek_source::lines::{Span, line_end};
use skillpeek_source::markdown::Heading;
use skillpeek_source::paths::join;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, t};

use super::Fix;
use super::fixes::edit;
use super::language::{Language, body_language};
use super::phrasing::{excerpt, slug};
use super::subject::Subject;

/// Up to three, the longest first, each with the text below its heading. They are of the highest level that has several.
pub(super) fn longest_sections<'s>(subject: &'s Subject) -> Vec<(&'s Heading, Span)> {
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
pub(super) fn shorten(subject: &Subject) -> (Sentence, Option<Fix>) {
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
    let pointer = match body_language(subject) {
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
