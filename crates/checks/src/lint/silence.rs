//! Comments that silence a finding. They are lint's alone: verdicts and the audit never look at them.

use std::sync::Arc;

use memchr::memmem;
use skillpeek_source::frontmatter::{Frontmatter, lines, next_line};
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::{Markdown, is_markdown};
use skillpeek_source::sentence::Sentence;
use skillpeek_source::{File, PerFile, t};

use super::Finding;
use super::phrasing::{excerpt, unknown};
use super::rule::rules;

rules! {
    RULES:

    BAD_COMMENT = Warning("bad-ignore-comment") {
        summary: "A `skillpeek-ignore` comment names no rule, or stands where a harness would take it for something else.",
        help: Phrase("Write `skillpeek-ignore RULE: reason` on the line above: after `#` in frontmatter and scripts, and between `<!--` and `-->` in Markdown."),
        origin: "Skillpeek",
        bad: Body("<!-- skillpeek-ignore dead-lnk: the build writes it -->\nRead [the rates](rates.md).\n"),
        good: Body("<!-- skillpeek-ignore dead-link: the build writes it -->\nRead [the rates](rates.md).\n"),
    }
}

const FOR_A_LINE: &str = "skillpeek-ignore";
const FOR_THE_FILE: &str = "skillpeek-ignore-file";
/// More than this are not read, which bounds the work for each finding.
const MOST_IN_A_FILE: usize = 1_000;

struct Comment {
    /// Of its first word.
    span: Span,
    rules: Vec<Span>,
    /// What it covers, or why it covers nothing.
    reach: Result<Span, Sentence>,
}

fn comments(path: &str, file: &File) -> Arc<Vec<Comment>> {
    static READ: PerFile<Vec<Comment>, bool> = PerFile(|file, is_markdown| {
        let starts = memmem::find_iter(file.text().unwrap_or_default().as_bytes(), "skillpeek-");
        starts.take(MOST_IN_A_FILE).filter_map(|at| comment(file, is_markdown, at)).collect()
    });
    READ.with(file, is_markdown(path))
}

pub(super) fn covers(file: &File, finding: &Finding) -> bool {
    let text = file.text().unwrap_or_default();
    let names_it = |comment: &&Comment| comment.rules.iter().any(|rule| text[rule.clone()] == finding.rule);
    // Nothing may stand above the opening `---`, so a finding about the file as a whole is silenced from anywhere.
    let is_about_file = || {
        let at_fence = |open: &Span| is_markdown(&finding.path) && finding.span.start <= open.end;
        // Nor above a `#!` line.
        let at_shebang = finding.span.start == 0 && text.starts_with("#!");
        finding.span.end == 0 || at_shebang || Frontmatter::of(file).open.as_ref().is_some_and(at_fence)
    };
    let reaches = |reach: &Span| reach.contains(&finding.span.start) || is_about_file();
    comments(&finding.path, file).iter().filter(names_it).any(|comment| comment.reach.as_ref().is_ok_and(reaches))
}

pub(super) fn check(path: &str, file: &File, rule_ids: fn() -> Vec<&'static str>) -> Vec<Finding> {
    let (text, mut findings) = (file.text().unwrap_or_default(), Vec::new());
    for Comment { span, rules, reach } in comments(path, file).iter() {
        let mut report = |span: &Span, why: &Sentence| {
            let message = t!("This comment does not do what it says: {why}.", why);
            findings.push(BAD_COMMENT.at(span.clone(), message).placed(path, Some(file)));
        };
        let ids = rule_ids();
        match (reach, rules.iter().find(|rule| !ids.contains(&&text[(*rule).clone()]))) {
            (Err(why), _) => report(span, why),
            (_, Some(rule)) => {
                report(rule, &unknown(&excerpt(&text[rule.clone()]), &ids, |word| t!("`{word}` is not a rule", word)))
            }
            _ if rules.is_empty() => report(span, &t!("it names no rule")),
            _ => {}
        }
    }
    findings
}

/// The one whose first word starts at `at`, unless that is prose or a sample.
fn comment(file: &File, is_markdown: bool, at: usize) -> Option<Comment> {
    let text = file.text()?;
    let line = file.lines().around(text, at);
    let (before, rest) = (text[line.start..at].trim_end(), &text[at..line.end]);
    let word = rest.split("-->").next()?.split(|c: char| !c.is_alphanumeric() && c != '-').next()?;
    let opener = ["<!--", "#", "//"].into_iter().find(|opener| before.ends_with(opener))?;
    let code = before[..before.len() - opener.len()].trim_start_matches('\u{feff}');
    let is_set_off = opener == "<!--" || code.is_empty() || code.ends_with([' ', '\t']);
    if !is_set_off || !word.starts_with(FOR_A_LINE) && !word.starts_with("skillpeek-disable") {
        return None;
    }
    let is_alone = code.trim().is_empty() && rest.split_once("-->").is_none_or(|(_, after)| after.trim().is_empty());
    let reach = if is_alone { line.start..below(text, line.end).end + 1 } else { line.start..line.end };
    let reach = if is_markdown { in_markdown(file, at, opener, reach)? } else { Ok(reach) };
    let reach = reach.and_then(|reach| match word {
        FOR_A_LINE => Ok(reach),
        FOR_THE_FILE => Ok(0..usize::MAX),
        _ => Err(t!("it should start with `{one}` or `{other}`", one = FOR_A_LINE, other = FOR_THE_FILE)),
    });
    Some(Comment { span: at..at + word.len(), rules: rule_words(text, at + word.len()..line.end), reach })
}

/// The next line that is neither blank nor such a comment.
fn below(text: &str, from: usize) -> Span {
    let is_content = |line: &Span| {
        let words = text[line.clone()].trim().trim_start_matches(['<', '!', '-', '#', '/', ' ']);
        let is_comment = words.starts_with(FOR_A_LINE) && words.split_once("-->").is_none_or(|it| it.1.is_empty());
        !text[line.clone()].trim().is_empty() && !is_comment
    };
    lines(text, next_line(text, from)..text.len()).find(is_content).unwrap_or(from..from)
}

/// Widens `reach` to the whole of a field or a block of code, which have no room for a comment inside.
fn in_markdown(file: &File, at: usize, opener: &str, reach: Span) -> Option<Result<Span, Sentence>> {
    let (front, markdown) = (Frontmatter::of(file), Markdown::of(file));
    let widened = |whole: Option<Span>| reach.start..whole.map_or(reach.end, |it| reach.end.max(it.end + 1));
    let field_at = |at| front.fields.iter().find(|field| field.span().contains(&at));
    let is_value = || {
        let field = front.fields.iter().rfind(|field| field.key_span.start < at)?;
        (field.value.as_str().is_some() && field.text.contains("skillpeek-") && at < field.span().end).then_some(field)
    };
    Some(if front.before.contains(&at) {
        Err(t!("above the opening `---` it hides the frontmatter"))
    } else if front.yaml.contains(&at) && opener != "#" {
        Err(t!("in frontmatter a comment starts with `#`"))
    } else if let Some(field) = is_value() {
        Err(t!("here it reads as part of `{key}`, so it belongs on the line above that", key = excerpt(&field.key)))
    } else if front.yaml.contains(&at) {
        let starting = front.fields.iter().find(|field| reach.contains(&field.key_span.start));
        Ok(widened(starting.filter(|_| field_at(at).is_none()).map(|field| field.span())))
    } else if markdown.comments.iter().any(|comment| comment.contains(&at)) {
        let starting = markdown.fences.iter().find(|fence| reach.contains(&fence.span.start));
        Ok(widened(starting.map(|fence| fence.code.clone())))
    } else if opener == "#" && markdown.headings.iter().any(|heading| heading.span.contains(&at)) {
        Err(t!("below the frontmatter, `#` starts a heading"))
    } else {
        return None;
    })
}

/// The words of `span`, up to the reason or the comment's end.
fn rule_words(text: &str, span: Span) -> Vec<Span> {
    let typed = text[span.clone()].trim_start_matches(':');
    let ends = ["--", ":", " - ", "—"].into_iter().filter_map(|end| typed.find(end));
    let (mut at, mut words) = (span.end - typed.len(), Vec::new());
    for word in typed[..ends.min().unwrap_or(typed.len())].split([' ', '\t', ',', '[', ']']) {
        words.extend((!word.is_empty()).then(|| at..at + word.len()));
        at += word.len() + 1;
    }
    words
}
