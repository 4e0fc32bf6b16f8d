//! How much the body holds.

use skillpeek_harness::TokenizerId;
use skillpeek_harness::meter::Loaded;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::{File, PerFile, t};

use crate::lint::Finding;
use crate::lint::activation::BODY_CUT;
use crate::lint::arrival::FILE_TOO_LARGE;
use crate::lint::rule::rules;
use crate::lint::slimming::shorten;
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
        summary: "The body is a fifth or more over the advised 500 lines or 5,000 tokens (o200k).",
        origin: "The specification's advice",
        bad: Body("Never sort by name.\n\n## Examples\n\n«- A code.\n×600»\n## Dates\n\nUse UTC.\n"),
        good: Files(&[
            ("billing/SKILL.md", "…For a tax code, read `references/tax-codes.md`.\n"),
            ("billing/references/tax-codes.md", "«- A code.\n×600»"),
        ]),
    }
}

const MOST_LINES: usize = 500;
const MOST_TOKENS: usize = 5_000;

/// The limits are round figures, and to get just under one gains nothing.
fn is_well_over(count: usize, limit: usize) -> bool {
    count >= limit + limit / 5
}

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
    let message = if is_well_over(length, MOST_LINES) {
        t!(length => "The body has {count} line, all loaded at every activation. The specification advises under {most}."
            | "The body has {count} lines, all loaded at every activation. The specification advises under {most}.",
            most = MOST_LINES)
    } else if let Some(tokens) = tokens(subject, body).filter(|&tokens| is_well_over(tokens, MOST_TOKENS)) {
        t!(tokens => "The body has {count} o200k token, all loaded at every activation. The specification advises under {most}."
            | "The body has {count} o200k tokens, all loaded at every activation. The specification advises under {most}.",
            most = MOST_TOKENS)
    } else {
        return;
    };
    let span = subject.line(front.body.start + body.len() - body.trim_start().len());
    let (help, fix) = shorten(subject);
    subject.report(LONG_BODY.at(span, message).help(help).fix(fix));
}

/// Whether the finding is mended by moving sections out, which the author may want to choose.
pub fn wants_slimming(finding: &Finding) -> bool {
    [LONG_BODY.id, BODY_CUT.id].contains(&&*finding.rule)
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
