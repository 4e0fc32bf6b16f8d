//! Whether a text is in a language whose wording the advice can judge.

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
