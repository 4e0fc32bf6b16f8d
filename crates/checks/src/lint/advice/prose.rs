//! What the body's sentences say, and leave unsaid.

use std::sync::Arc;

use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::words::{List, fold, lists};
use skillpeek_source::{File, PerFile, t};

use crate::lint::language::{Language, body_language, stretches};
use crate::lint::phrasing::{excerpt, like_others};
use crate::lint::rule::rules;
use crate::lint::subject::Subject;

rules! {
    RULES:

    FILLER = Hint("filler") {
        summary: "The body tells the model what it would do anyway.",
        help: Phrase("Keep only what it would get wrong without being told."),
        origin: "Advice",
        bad: Body("You are a helpful assistant. Write clean code and follow best practices.\n"),
        good: Body("Amounts in the ledger are in cents, but the export takes dollars.\n"),
    }

    NO_GOTCHAS = Hint("no-gotchas") {
        summary: "A body of over 200 lines warns of nothing.",
        help: Phrase("Add a “Gotchas” section with the mistakes that you have seen it make."),
        origin: "Advice",
        bad: Body("«Sort the invoices by date.\n×210»"),
        good: Body("«Sort the invoices by date.\n×210»\n## Gotchas\n\nA credit note has no date.\n"),
    }
}

const GOTCHA_LINES: usize = 200;

/// What the body says outside its code.
pub(super) struct Prose {
    filler: Vec<Span>,
    pub always_on: Option<Span>,
    lacks_gotchas: bool,
}

impl Prose {
    pub fn of(subject: &Subject) -> Arc<Self> {
        static READ: PerFile<Prose> = PerFile(|file, ()| Prose::read(file));
        READ.of(subject.file)
    }

    fn read(file: &File) -> Self {
        let (text, lines) = (file.text().unwrap_or_default(), file.lines());
        let body = Frontmatter::of(file).body.clone();
        let is_long = lines.line(text.len()) - lines.line(body.start) > GOTCHA_LINES;
        let mut prose = Self { filler: Vec::new(), always_on: None, lacks_gotchas: is_long };
        for stretch in stretches(&Markdown::of(file), &body) {
            let folded = fold(&text[stretch.clone()]);
            let said = |list: &'static List| {
                let unquoted = list.find(&folded).filter(|found| !is_quoted(&folded, found.start));
                unquoted.map(|found| stretch.start + found.start..stretch.start + found.end)
            };
            prose.lacks_gotchas = prose.lacks_gotchas && !lists::GOTCHAS.is_in(&folded);
            prose.always_on = prose.always_on.or_else(|| said(&lists::ALWAYS_IN_BODY).next());
            prose.filler.extend(said(&lists::FILLER));
        }
        prose
    }
}

/// In quotation marks or backticks, a phrase is being talked about.
fn is_quoted(text: &str, at: usize) -> bool {
    let before = text[text.ceil_char_boundary(at.saturating_sub(200))..at].rsplit('\n').next().unwrap_or_default();
    before.matches(['"', '“', '”', '«', '»', '`']).count() % 2 == 1
}

pub(super) fn check(subject: &mut Subject) {
    let prose = Prose::of(subject);
    if prose.filler.is_empty() && !prose.lacks_gotchas || body_language(subject) == Language::Other {
        return;
    }
    if let Some((first, rest)) = prose.filler.split_first() {
        let phrase = like_others(format!("“{}”", excerpt(&subject.text[first.clone()])), rest.len());
        let message = t!("{phrase} tells the model nothing new, and costs tokens at every activation.", phrase);
        subject.report(FILLER.at(first.clone(), message));
    }
    if prose.lacks_gotchas {
        let title = subject.markdown.headings.first().map(|heading| heading.span.clone());
        let span = title.unwrap_or_else(|| subject.line(subject.front.body.start));
        let message =
            t!("This long skill warns of nothing, though what tends to go wrong is what the model cannot know.");
        subject.report(NO_GOTCHAS.at(span, message));
    }
}
