//! What the body's sentences say.

use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::words::{fold, lists};
use skillpeek_source::{File, PerFile, t};

use crate::lint::language::{Language, body_language, stretches};
use crate::lint::phrasing::{excerpt, like_others};
use crate::lint::rule::rules;
use crate::lint::subject::Subject;

rules! {
    RULES:

    FILLER = Hint("filler") {
        summary: "Much of the body tells the model what it would do anyway.",
        help: Phrase("Keep only what it would get wrong without being told."),
        origin: "Advice",
        bad: Body("You are a helpful assistant. Write clean code and follow best practices.\n"),
        good: Body("Amounts in the ledger are in cents, but the export takes dollars.\n"),
    }
}

/// A stock phrase or two in a long text cost next to nothing. One in so many bytes marks a text that is made of them.
const BYTES_A_PHRASE: usize = 500;

/// The stock phrases outside the body's code.
fn filler(file: &File) -> Vec<Span> {
    let (text, mut found) = (file.text().unwrap_or_default(), Vec::new());
    for stretch in stretches(&Markdown::of(file), &Frontmatter::of(file).body) {
        let folded = fold(&text[stretch.clone()]);
        let unquoted = lists::FILLER.find(&folded).filter(|phrase| !is_quoted(&folded, phrase.start));
        found.extend(unquoted.map(|phrase| stretch.start + phrase.start..stretch.start + phrase.end));
    }
    found
}

/// In quotation marks or backticks, a phrase is being talked about.
fn is_quoted(text: &str, at: usize) -> bool {
    let before = text[text.ceil_char_boundary(at.saturating_sub(200))..at].rsplit('\n').next().unwrap_or_default();
    before.matches(['"', '“', '”', '«', '»', '`']).count() % 2 == 1
}

pub(super) fn check(subject: &mut Subject) {
    static FOUND: PerFile<Vec<Span>> = PerFile(|file, ()| filler(file));
    let found = FOUND.of(subject.file);
    let Some((first, rest)) = found.split_first() else { return };
    if found.len() * BYTES_A_PHRASE < subject.front.body.len() || body_language(subject.file) == Language::Other {
        return;
    }
    let phrase = like_others(format!("“{}”", excerpt(&subject.text[first.clone()])), rest.len());
    let message = t!("{phrase} tells the model nothing new, and costs tokens at every activation.", phrase);
    subject.report(FILLER.at(first.clone(), message));
}
