//! What makes a word: its letters, their case, and its edges.

/// In lower case, with every offset kept. The few letters whose length in bytes would change stay as they are.
pub fn fold(text: &str) -> String {
    let mut folded = text.to_ascii_lowercase();
    let mut rest = text;
    while let Some(ascii) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let (at, mut letters) = (text.len() - rest.len() + ascii, rest[ascii..].chars());
        // Asking Unicode's tables is the slow part, so the commonest letters are spared it.
        if let Some(capital) = letters.next().filter(|letter| !matches!(letter, 'а'..='я') && letter.is_uppercase()) {
            let lower = capital.to_lowercase().next().filter(|lower| lower.len_utf8() == capital.len_utf8());
            folded.replace_range(at..at + capital.len_utf8(), lower.unwrap_or(capital).encode_utf8(&mut [0; 4]));
        }
        rest = letters.as_str();
    }
    folded
}

/// The runs of letters and digits.
pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    split_keeping(text, &[])
}

/// As [`split`], with `joiners` taken for letters.
pub fn split_keeping<'a>(text: &'a str, joiners: &[char]) -> impl DoubleEndedIterator<Item = &'a str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !joiners.contains(&letter)).filter(|word| !word.is_empty())
}

/// Chinese characters, kana and Hangul, which run straight on into the next word, path or name.
pub fn is_unspaced(letter: char) -> bool {
    matches!(letter as u32, 0x2E80..=0x9FFF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x3FFFF)
}

/// A digit, or a letter of a script that puts spaces between its words.
pub fn is_spaced_letter(letter: char) -> bool {
    !is_unspaced(letter) && letter.is_alphanumeric()
}

/// Whether one word runs on from `before` into `after`.
pub(super) fn runs_on(before: &str, after: &str) -> bool {
    before.ends_with(is_spaced_letter) && after.starts_with(is_spaced_letter)
}

/// Whether `folded` has what a list would write as `start*`.
pub fn has_word_starting(folded: &str, start: &str) -> bool {
    folded.match_indices(start).any(|(at, _)| !runs_on(&folded[..at], start))
}
