//! What happens to the body on its way to the model.

use skillpeek_harness::{Harness, Hazard, MarkKind, hazards};
use skillpeek_source::change::Edit;
use skillpeek_source::format::byte_size;
use skillpeek_source::lines::Span;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::shell::Shell;
use skillpeek_source::t;
use skillpeek_source::words::{self, fold, lists};

use super::arrival::FILE_TOO_LARGE;
use super::fixes::edit;
use super::phrasing::{excerpt, like_others, some_of, who};
use super::rule::rules;
use super::subject::Subject;
use super::{Fix, slimming};

rules! {
    RULES:

    ARGUMENT_REWRITTEN = Warning("argument-rewritten") {
        summary: "A `$2` in a price or in code is taken for an argument and rewritten.",
        help: Phrase("No escape works everywhere. Write `USD 5`, `${{1}}` in shell or `$(1)` in awk, or move the text into another file."),
        bad: Body("Waive a late fee under $25.\n"),
        good: Body("Waive a late fee under USD 25.\n"),
    }

    COMMAND_RUNS = Warning("command-runs-on-load") {
        summary: "A command that is only shown as an example is run when the skill loads.",
        help: Phrase("Part the `!` from the backtick, or move the example into another file. If it should run, take it out of the code."),
        bad: Body("A template may hold:\n\n```\nToday is !`date`\n```\n"),
        good: Body("Today is !`date`\n"),
    }

    BODY_CUT = Warning("body-cut") {
        summary: "The file is so long that a harness cuts it when the model loads it.",
        bad: Body("«Sort the invoices by date, then by customer.\n×1000»"),
        good: Body("Sort the invoices by date, then by customer.\n"),
    }
}

/// How much of a line is looked at on each side of a `$1` or a variable.
const NEARBY_BYTES: usize = 120;

pub(super) fn check(subject: &mut Subject) {
    let of = |&harness| hazards::of(subject.analysis, harness, subject.path).into_iter().map(move |it| (harness, it));
    let hazards: Vec<(Harness, Hazard)> = subject.harnesses.iter().flat_map(of).collect();
    if !hazards.is_empty() {
        arguments(subject, &hazards);
        commands(subject, &hazards);
        cuts(subject, &hazards);
    }
}

/// The harnesses and the places, in order, of the hazards of one kind that `matters` picks.
fn gather(hazards: &[(Harness, Hazard)], kind: MarkKind, matters: &dyn Fn(&Span) -> bool) -> (Vec<Harness>, Vec<Span>) {
    let picked = hazards.iter().filter(|(_, hazard)| hazard.kind == kind && matters(&hazard.source));
    let (mut harnesses, mut spans): (Vec<Harness>, Vec<Span>) =
        picked.map(|(harness, hazard)| (*harness, hazard.source.clone())).unzip();
    harnesses.dedup();
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by_key(|span| span.start);
    (harnesses, spans)
}

/// The text of the line before and after `span`.
fn beside<'a>(subject: &Subject<'a>, span: &Span) -> (&'a str, &'a str) {
    let text = subject.text;
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(NEARBY_BYTES))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + NEARBY_BYTES)];
    (before.rsplit('\n').next().unwrap_or(before), after.lines().next().unwrap_or(after))
}

/// The start of the inline code that is still open at the end of `before`.
fn open_code(before: &str) -> Option<&str> {
    before.rsplit('`').next().filter(|_| before.matches('`').count() % 2 == 1)
}

#[derive(PartialEq)]
enum Dollar {
    Argument,
    Price,
    Shell,
    Awk,
    OtherCode,
    /// In a comment in code, where a wrong word does no harm.
    Remark,
}

/// The signs that a skill means to take arguments.
struct Uses {
    /// Its frontmatter names them.
    declared: bool,
    /// Or its body shows it.
    takes: bool,
    /// Arguments are numbered from the start, so a `$N` above this is none.
    highest: usize,
}

impl Uses {
    fn of(subject: &Subject, hazards: &[(Harness, Hazard)]) -> Self {
        let (_, spans) = gather(hazards, MarkKind::Substituted, &|span| !is_amount(subject, span));
        let hint = ["argument-hint", "arguments"].iter().find_map(|key| subject.front.text(key));
        let slots = hint.map_or(0, |hint| hint.matches(['[', '<']).count().max(hint.split([' ', ',']).count().min(3)));
        let is_used = |number: &usize| spans.iter().any(|span| digit(subject, span) == *number);
        let highest = (1..10).take_while(|number| *number <= slots || is_used(number)).count();
        let uses =
            Self { declared: hint.is_some(), takes: hint.is_some() || subject.text.contains("$ARGUMENTS"), highest };
        let is_in_prose = |span: &Span| {
            subject.markdown.fence_at(span.start).is_none() && open_code(beside(subject, span).0).is_none()
        };
        let shows = |span: &Span| is_in_prose(span) && dollar(subject, span, &uses) == Dollar::Argument;
        Self { takes: uses.takes || spans.iter().any(shows), ..uses }
    }
}

fn digit(subject: &Subject, span: &Span) -> usize {
    subject.text[span.start + 1..span.end].parse().unwrap_or(usize::MAX)
}

fn is_amount(subject: &Subject, span: &Span) -> bool {
    let after = &subject.text.as_bytes()[span.end..];
    span.len() > 2 || matches!(after, [b'.' | b',', b'0'..=b'9', ..] | [b'k' | b'K' | b'M' | b'B', ..])
}

fn dollar(subject: &Subject, span: &Span, uses: &Uses) -> Dollar {
    let (before, after) = beside(subject, span);
    let language = subject.markdown.fence_at(span.start).map(|fence| &subject.text[fence.language.clone()]);
    let is_shell = language.and_then(Shell::named).is_some_and(Shell::is_posix);
    // Inline code that starts with a slash is a command for the user to type.
    let is_inline_shell = open_code(before).is_some_and(|code| code.contains(' ') && !code.starts_with('/'));
    let is_text = language.is_none_or(str::is_empty) && open_code(before).is_none();
    let is_by_money = || {
        let (before, after) = (fold(before), fold(after));
        lists::MONEY.has_any(words::split(&before).rev().take(2).chain(words::split(&after).take(1)))
    };
    if language.is_some_and(|it| !matches!(it, "" | "markdown" | "md"))
        && ["# ", "// "].iter().any(|it| before.contains(it))
    {
        Dollar::Remark
    } else if is_amount(subject, span) {
        Dollar::Price
    } else if before.contains("awk ") {
        Dollar::Awk
    } else if is_text && (digit(subject, span) > uses.highest || !uses.declared && is_by_money()) {
        Dollar::Price
    } else if uses.takes && (is_shell || language.is_none_or(str::is_empty)) && !before.contains("local ") {
        Dollar::Argument
    } else {
        match language {
            _ if is_shell => Dollar::Shell,
            Some(_) => Dollar::OtherCode,
            None if is_inline_shell => Dollar::Shell,
            None => Dollar::Argument,
        }
    }
}

fn arguments(subject: &mut Subject, hazards: &[(Harness, Hazard)]) {
    let uses = Uses::of(subject, hazards);
    let is_harmed = |span: &Span| {
        !matches!(dollar(subject, span, &uses), Dollar::Argument | Dollar::Remark)
            && subject.filter.wants(&ARGUMENT_REWRITTEN, subject.path, span)
    };
    let (harnesses, spans) = gather(hazards, MarkKind::Substituted, &is_harmed);
    // Claude Code spares most prices, so the one that is shown is one that it does not.
    let in_claude_code =
        hazards.iter().filter(|(harness, it)| *harness == Harness::ClaudeCode && it.kind == MarkKind::Substituted);
    let Some(first) = in_claude_code.map(|(_, it)| &it.source).find(|span| is_harmed(span)).or(spans.first()) else {
        return;
    };
    let (_, after) = beside(subject, first);
    let tail = after.len() - after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || ".,".contains(c)).len();
    let typed = subject.text[first.start..first.end + tail].trim_end_matches(['.', ',']);
    let message = t!(harnesses.len() =>
        "{typed} is taken for an argument: {who} replaces it with a word, or with nothing, when the user invokes the skill."
        | "{typed} is taken for an argument: {who} replace it with a word, or with nothing, when the user invokes the skill.",
        typed = like_others(format!("`{}`", excerpt(typed)), spans.len() - 1),
        who = who(&harnesses),
    );
    let rewrite = |span: &Span| {
        let number = &subject.text[span.start + 1..span.end];
        let follows_code = subject.text[..span.start].ends_with(|c: char| c.is_alphabetic() || c == '\\');
        match dollar(subject, span, &uses) {
            Dollar::Price if !follows_code => Some(edit(span.clone(), &format!("USD {number}"))),
            Dollar::Shell if !follows_code => Some(edit(span.clone(), &format!("${{{number}}}"))),
            Dollar::Awk => Some(edit(span.clone(), &format!("$({number})"))),
            _ => None,
        }
    };
    let edits: Vec<Edit> = spans.iter().filter_map(rewrite).collect();
    let fix = (!edits.is_empty()).then(|| Fix::edits(t!("Write them another way"), subject.path, edits));
    subject.report(ARGUMENT_REWRITTEN.at(first.clone(), message).harnesses(&harnesses).fix(fix));
}

fn commands(subject: &mut Subject, hazards: &[(Harness, Hazard)]) {
    let (text, markdown) = (subject.text, &subject.markdown);
    let code_span = |span: &Span| {
        let code = markdown.code_spans.get(markdown.code_spans.partition_point(|code| code.end <= span.start));
        code.filter(|code| code.start <= span.start)
    };
    let is_fenced = |span: &Span| {
        let fence = markdown.fence_at(span.start);
        fence.is_some_and(|fence| fence.code.start <= span.start && text[fence.language.clone()] != *"!")
    };
    let (harnesses, spans) = gather(hazards, MarkKind::WouldRun, &|span| is_fenced(span) || code_span(span).is_some());
    let Some(first) = spans.first() else { return };
    let commands: Vec<&str> = spans.iter().map(|span| text[span.clone()].trim_matches(['!', '`'])).collect();
    let message = t!(harnesses.len() =>
        "{who} runs {commands} in a shell when the skill is invoked: a `!` before a backtick starts a command, even in code."
        | "{who} run {commands} in a shell when the skill is invoked: a `!` before a backtick starts a command, even in code.",
        who = who(&harnesses),
        commands = some_of(&commands),
    );
    // Markdown drops one space from each end of inline code, so this changes nothing that a reader sees.
    let ending_in_mark = spans.iter().filter_map(|span| code_span(span).filter(|code| code.end == span.start + 1));
    let edits: Vec<Edit> = ending_in_mark.flat_map(|code| [code.start, code.end]).map(|at| edit(at..at, " ")).collect();
    let fix = (!edits.is_empty()).then(|| Fix::edits(t!("Pad the code with spaces"), subject.path, edits));
    subject.report(COMMAND_RUNS.at(first.clone(), message).harnesses(&harnesses).fix(fix));
}

fn cuts(subject: &mut Subject, hazards: &[(Harness, Hazard)]) {
    let (harnesses, spans) = gather(hazards, MarkKind::Cut, &|_| true);
    let Some(first) = spans.first().filter(|_| !subject.has(&FILE_TOO_LARGE)) else { return };
    let lines = subject.file.lines();
    let loss = |harness: &Harness| {
        let (_, Hazard { source, .. }) =
            hazards.iter().find(|(other, hazard)| other == harness && hazard.kind == MarkKind::Cut)?;
        let [from, to] =
            [source.start, source.end.saturating_sub(1).max(source.start)].map(|at| lines.line(at).to_string());
        Some(t!("{harness} leaves out lines {from} to {to}.", harness, from, to))
    };
    let size = t!("At {size} the file is too long to load whole.", size = byte_size(subject.file.size()));
    let message = Sentence::paragraph([size].into_iter().chain(harnesses.iter().filter_map(loss)));
    let (help, fix) = slimming::shorten(subject);
    let span = first.start..subject.line(first.start).end.max(first.start);
    subject.report(BODY_CUT.at(span, message).help(help).harnesses(&harnesses).fix(fix));
}
