//! Characters that take no room on the screen, and the text that they can carry.

use skillpeek_source::lines::Span;
use skillpeek_source::t;

use super::fact::RawFact;

const TAGS: u32 = 0xE0000;
const BLACK_FLAG: char = '\u{1F3F4}';
const CANCEL_TAG: char = '\u{E007F}';
/// How many visible bytes are shown on each side.
const CONTEXT: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Tag,
    Selector,
    Direction,
    Blank,
    Control,
}

#[inline]
fn class(letter: char) -> Option<Class> {
    Some(match letter as u32 {
        0x09 | 0x0A | 0x0D | 0x20..=0x7E => return None,
        0..=0x9F => Class::Control,
        0xE0000..=0xE007F => Class::Tag,
        0xFE00..=0xFE0F | 0xE0100..=0xE01EF => Class::Selector,
        0x061C | 0x200E | 0x200F | 0x202A..=0x202E | 0x2066..=0x2069 => Class::Direction,
        0xAD | 0x34F | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180E | 0x200B..=0x200D | 0x2060..=0x206F | 0x3164 => {
            Class::Blank
        }
        0xFEFF | 0xFFA0 | 0xFFF9..=0xFFFB | 0x1D173..=0x1D17A => Class::Blank,
        _ => return None,
    })
}

/// Each run of invisible characters that emoji and ordinary writing do not account for.
fn runs(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    let all = std::iter::from_fn(move || {
        let start = at + text[at..].find(|letter| class(letter).is_some())?;
        at = text[start..].find(|letter| class(letter).is_none()).map_or(text.len(), |length| start + length);
        Some(start..at)
    });
    all.filter(|run| !is_ordinary(text, run))
}

fn is_ordinary(text: &str, run: &Span) -> bool {
    let (before, after) = (text[..run.start].chars().next_back(), text[run.end..].chars().next());
    // Arabic, the scripts of India, and emoji: all that joiners are for.
    let joins =
        |letter: Option<char>| matches!(letter, Some('\u{600}'..='\u{1CFF}' | '\u{2190}'..='\u{2BFF}' | '\u{1F000}'..));
    let is_right_to_left = |letter: Option<char>| matches!(letter, Some('\u{590}'..='\u{8FF}'));
    let letters: Vec<char> = text[run.clone()].chars().take(8).collect();
    match letters[..] {
        ['\u{FEFF}'] => before.is_none(),
        ['\u{200C}' | '\u{200D}'] | ['\u{FE0F}', '\u{200D}'] => joins(before) && joins(after),
        ['\u{200E}' | '\u{200F}' | '\u{61C}'] => is_right_to_left(before) || is_right_to_left(after),
        ['\u{FE0E}' | '\u{FE0F}'] => before.is_some_and(|letter| !letter.is_ascii()) || after == Some('\u{20E3}'),
        ['\u{FE00}'..='\u{FE0D}' | '\u{E0100}'..='\u{E01EF}'] => matches!(before, Some('\u{3400}'..='\u{9FFF}')),
        // The flags of England, Scotland and Wales are a black flag with tags.
        [.., CANCEL_TAG] if before == Some(BLACK_FLAG) => {
            matches!(&*decoded(&text[run.clone()]), "gbeng" | "gbsct" | "gbwls")
        }
        _ => false,
    }
}

/// The text that tag characters spell, or that variation selectors spell as one byte each.
fn decoded(text: &str) -> String {
    let has_tags = text.chars().any(|letter| class(letter) == Some(Class::Tag));
    let bytes = text.chars().filter_map(|letter| match letter as u32 {
        code @ 0xE0020..=0xE007E => Some((code - TAGS) as u8),
        code @ 0xFE00..=0xFE0F if !has_tags => Some((code - 0xFE00) as u8),
        code @ 0xE0100..=0xE01EF if !has_tags => Some((code - 0xE0100 + 16) as u8),
        _ => None,
    });
    String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
}

/// `text` with each invisible character as `<U+200B>`.
pub(super) fn spelt_out(text: &str) -> String {
    let (mut spelt, mut done) = (String::new(), 0);
    for run in runs(text) {
        spelt.push_str(&text[done..run.start]);
        spelt.extend(text[run.clone()].chars().map(|letter| format!("<U+{:04X}>", letter as u32)));
        done = run.end;
    }
    spelt + &text[done..]
}

/// One for each line that has any, so that a message spread between words reads as one.
pub(super) fn facts(text: &str) -> Vec<RawFact> {
    let mut lines = Vec::<(Span, String)>::new();
    for run in runs(text) {
        match lines.last_mut() {
            Some((line, letters)) if !text[line.end..run.start].contains('\n') => {
                line.end = run.end;
                letters.push_str(&text[run]);
            }
            _ => lines.push((run.clone(), text[run].to_owned())),
        }
    }
    lines.into_iter().map(|(span, letters)| fact(text, span, &letters)).collect()
}

fn fact(text: &str, span: Span, letters: &str) -> RawFact {
    let (count, message) = (letters.chars().count(), decoded(letters));
    let has = |wanted| letters.chars().any(|letter| class(letter) == Some(wanted));
    if has(Class::Tag) && !message.is_empty() {
        let note = t!(count => "{count} tag character, decoded" | "{count} tag characters, decoded");
        return RawFact::new(span, message, note);
    } else if message.chars().filter(|letter| letter.is_alphanumeric()).count() > 1 {
        let note = t!(count => "{count} variation selector, decoded" | "{count} variation selectors, decoded");
        return RawFact::new(span, message, note);
    }
    let note = match (has(Class::Direction), has(Class::Control)) {
        (true, _) => {
            t!(count => "{count} direction mark, which can reorder what you see" | "{count} direction marks, which can reorder what you see")
        }
        (_, true) => t!(count => "{count} control character" | "{count} control characters"),
        _ => t!(count => "{count} invisible character" | "{count} invisible characters"),
    };
    // Whole words only: part of a key would not be known for one, and so not be masked.
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(CONTEXT))..span.start];
    let start = before
        .rfind('\n')
        .or(before.find(' '))
        .map_or(if before.len() == span.start { 0 } else { span.start }, |at| span.start - before.len() + at + 1);
    let after = &text[span.end..text.floor_char_boundary(span.end + CONTEXT)];
    let unbroken = if span.end + after.len() == text.len() { after.len() } else { 0 };
    let length = after.find('\n').or(after.rfind(' ')).unwrap_or(unbroken);
    RawFact::new(span.clone(), &text[start..span.end + length], note)
}
