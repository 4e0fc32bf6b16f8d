//! Whether a text is in a language whose wording the advice can judge.

use skillpeek_source::File;
use skillpeek_source::frontmatter::Frontmatter;
use skillpeek_source::lines::Span;
use skillpeek_source::markdown::Markdown;
use skillpeek_source::words::{self, List, fold, lists};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    English,
    Russian,
    Other,
}

/// `None` if the text is too short to tell, as a few English words without a common one are.
pub(super) fn language_of(text: &str) -> Option<Language> {
    let text = fold(&text[..text.floor_char_boundary(1500)]);
    let (mut latin, mut russian, mut other) = (0, 0, 0);
    for letter in text.chars().filter(|c| c.is_alphabetic()) {
        match letter {
            'a'..='z' => latin += 1,
            'а'..='я' | 'ё' => russian += 1,
            // One of these marks Ukrainian, Serbian and the like, whose other letters are Russian's.
            '\u{400}'..='\u{52f}' => other += 40,
            // A Chinese character carries about as much as a word.
            '\u{2e80}'.. => other += 5,
            _ => other += 2,
        }
    }
    let count = |list: &List| words::split(&text).take(80).filter(|word| list.has(word)).count();
    if other * 20 > latin + russian {
        return Some(Language::Other);
    }
    // Russian technical text is full of Latin names.
    let (language, own) = if russian * 4 > latin {
        (Language::Russian, count(&lists::MARKS_RUSSIAN) + usize::from(text.contains(['ы', 'э', 'ё'])))
    } else {
        (Language::English, count(&lists::MARKS_ENGLISH))
    };
    match (own, count(&lists::MARKS_OTHER_LANGUAGE)) {
        (0, 0) => None,
        (own, foreign) if own > foreign * 2 => Some(language),
        _ => Some(Language::Other),
    }
}

pub(super) fn body_language(file: &File) -> Language {
    let text = file.text().unwrap_or_default();
    let opening: String = stretches(&Markdown::of(file), &Frontmatter::of(file).body)
        .flat_map(|stretch| text[stretch].chars())
        .take(1000)
        .collect();
    language_of(&opening).unwrap_or(if opening.is_ascii() { Language::English } else { Language::Other })
}

/// The parts of the body between its blocks of code.
pub(super) fn stretches(markdown: &Markdown, body: &Span) -> impl Iterator<Item = Span> {
    let fences = || markdown.fences.iter().filter(|fence| fence.span.start >= body.start);
    let starts = [body.start].into_iter().chain(fences().map(|fence| fence.span.end));
    starts.zip(fences().map(|fence| fence.span.start).chain([body.end])).map(|(start, end)| start..end)
}
