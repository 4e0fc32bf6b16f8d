//! Making a stranger's text safe to show.

use std::borrow::Cow;

/// `text` on one line, with a visible stand-in for each character that would steer a terminal or reorder the line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0'..='\x1F' => shown.extend(char::from_u32(CONTROL_PICTURES + u32::from(character))),
            _ if steers(character) => shown += &format!("<U+{:04X}>", u32::from(character)),
            _ => shown.push(character),
        }
    }
    Cow::Owned(shown)
}

/// The block of `␀`, `␛` and the like, in the order of ASCII.
const CONTROL_PICTURES: u32 = 0x2400;

/// Whether it is a control character, a line or paragraph separator, or a control of text direction.
pub fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
